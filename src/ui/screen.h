/* What a screen provides. A screen never opens or closes one itself: it returns a Transition that
 * says where to go, and ui/screen_stack.h goes there. */
#pragma once

#include "os/poll_set.h"
#include "play/live_game.h"
#include "ui/app.h"

typedef struct ScreenType ScreenType;

/* A function that makes a screen returns one with no `self` if it fails. */
typedef struct {
    const ScreenType *type;
    void *self;
} Screen;

typedef enum {
    GO_NOWHERE,
    GO_UNHANDLED, /* nowhere, and the event is left to the keys that work everywhere */
    GO_INTO,      /* opens another screen above this one */
    GO_INSTEAD,   /* closes this one and any above it, and opens another in its place */
    GO_BACK,      /* closes this one and any above it; the menu opens if none is left */
    GO_QUIT,
} TransitionKind;

typedef struct {
    TransitionKind kind;
    Screen screen; /* of GO_INTO and GO_INSTEAD */
} Transition;

/* All but `event` and `draw` may be NULL. */
struct ScreenType {
    Transition (*event)(void *self, App *app, const Event *event);
    void (*draw)(void *self, App *app, Canvas *canvas);
    /* Catches up with app->now. Covered screens are called too, so that a room goes on. */
    Transition (*advance)(void *self, App *app, bool on_top);
    /* Whether the picture changes with time alone; if not, the program sleeps. */
    bool (*moving)(const void *self, const App *app);
    void (*add_polls)(const void *self, PollSet *polls);
    void (*interrupt)(void *self, App *app, Interruption cause);
    /* `last` if no screen stays open beneath it. */
    void (*close)(void *self, App *app, bool last);
    /* Reads what the screen lists. It is called when the screen opens, and whenever the screens
     * above it have closed, since they may have changed what is stored. */
    void (*refresh)(void *self, App *app);
};

/* With `size` zeroed bytes as its `self`. */
Screen screen_new(const ScreenType *type, size_t size, Error *error);

/* Closes and frees it. It returns a screen with no `self`, for a maker that has failed. */
Screen screen_close(Screen screen, App *app, bool last);

static inline Transition go(TransitionKind kind)
{
    return (Transition){kind};
}

/* Goes into the screen or, if making it failed, stays and warns of the error. */
Transition go_into(App *app, Screen screen, const Error *error);

/* The same for a failure that is nobody's fault, and not worth repeating on exit. */
Transition go_into_or_notify(App *app, Screen screen, const Error *error);

/* Quits, and makes the program fail with the error. */
Transition go_fail(App *app, const Error *error);
