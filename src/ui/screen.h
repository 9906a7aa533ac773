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
    GO_UNHANDLED, /* stays, and passes the event to the keys that work on every screen */
    GO_INTO,      /* opens another screen above this one */
    GO_INSTEAD,   /* closes this one and any above it, and opens another in its place */
    GO_BACK,      /* closes this one and any above it; the menu opens if none is left */
    GO_QUIT,
} TransitionKind;

typedef struct {
    TransitionKind kind;
    Screen screen; /* the screen to open, for GO_INTO and GO_INSTEAD */
} Transition;

/* All but `event` and `draw` may be NULL. */
struct ScreenType {
    Transition (*event)(void *self, App *app, const Event *event);
    void (*draw)(void *self, App *app, Canvas *canvas);
    /* Advances the screen to app->now. Covered screens are advanced too, so that a room
     * continues. */
    Transition (*advance)(void *self, App *app, bool on_top);
    /* Whether the picture changes with time alone; if not, the program sleeps. */
    bool (*moving)(const void *self, const App *app);
    void (*add_polls)(const void *self, PollSet *polls);
    void (*interrupt)(void *self, App *app, Interruption cause);
    /* Frees what `self` holds. `last` is true if no screen stays open beneath this one. */
    void (*close)(void *self, App *app, bool last);
    /* Reads what the screen lists. It is called when the screen opens, and whenever the screens
     * above it have closed, since they may have changed what is stored. */
    void (*refresh)(void *self, App *app);
};

/* Makes a screen whose `self` is `size` zeroed bytes. */
Screen screen_new(const ScreenType *type, size_t size, Error *error);

/* Closes and frees the screen. Returns a screen with no `self`, for a failed constructor to
 * return. */
Screen screen_close(Screen screen, App *app, bool last);

static inline Transition go(TransitionKind kind)
{
    return (Transition){kind};
}

/* Goes into the screen or, if making it failed, stays and warns of the error. */
Transition go_into(App *app, Screen screen, const Error *error);

/* Like go_into(), but shows the error only as a notice. Use it for an ordinary refusal, such as a
 * full room, which is not worth printing on exit. */
Transition go_into_or_notify(App *app, Screen screen, const Error *error);

/* Quits, and makes the program fail with the error. */
Transition go_fail(App *app, const Error *error);
