/* An event from the terminal: a key, the mouse, a paste, a loss of focus, or a reply to a query. */
#pragma once

#include "store/keymap.h"

/* A paste is cut at this size, which the longest code does not reach. */
enum { MAX_PASTE_BYTES = 1 << 18 };

typedef enum {
    EVENT_TAP, /* a key whose release will not be reported */
    EVENT_PRESS,
    EVENT_REPEAT,
    EVENT_RELEASE,
    EVENT_MOUSE_DOWN,
    EVENT_MOUSE_DRAG,
    EVENT_MOUSE_UP,
    EVENT_WHEEL_UP,
    EVENT_WHEEL_DOWN,
    EVENT_FOCUS_LOST,
    EVENT_PASTE,          /* a whole paste, if the terminal marks its two ends */
    EVENT_STATUS_REPLY,   /* answers CSI 5 n; this kind and all later ones are replies */
    EVENT_IDENTITY_REPLY, /* answers CSI c */
    EVENT_CURSOR_REPLY,   /* answers CSI 6 n; F3 with a modifier sends the same bytes */
    EVENT_COLOR_REPLY,    /* answers OSC 4 */
    EVENT_FEATURE_REPLY,  /* answers one of ui/terminal/questions.h; the decoder has its text */
} EventKind;

typedef struct {
    EventKind kind;
    Key key;
    Key base;         /* the key in the same place on a US keyboard, or KEY_NONE */
    int x, y;         /* the mouse's or the cursor's cell, from 0 */
    bool capital;     /* the key is a letter that was typed in upper case */
    const char *text; /* of a paste; valid only while the event is being handled */
} Event;

/* Returns whether a key went down, rather than repeating or going up. */
static inline bool event_is_key_down(const Event *event)
{
    return event->kind == EVENT_TAP || event->kind == EVENT_PRESS;
}
