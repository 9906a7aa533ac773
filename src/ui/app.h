/* The screens, stacked, and what they share. It touches no terminal: loop.c brings it events and
 * the time, and takes its pictures away, and so can a test. */
#pragma once

#include "os/poll_set.h"
#include "play/pilot.h"
#include "store/paths.h"
#include "store/settings.h"
#include "ui/display.h"
#include "ui/event.h"

enum { APP_MAX_SCREENS = 6 };

typedef struct App App;

typedef enum {
    INTERRUPT_AWAY,         /* suspended, or covered by another screen */
    INTERRUPT_STALLED,      /* the link to the terminal has stopped */
    INTERRUPT_TOO_SMALL,    /* the window has become too small */
    INTERRUPT_LARGE_ENOUGH, /* and large enough again */
} Interruption;

/* A screen's own data is one block from malloc. All but `draw` may be NULL. */
typedef struct {
    /* False leaves the event to the keys that work everywhere. */
    bool (*event)(void *self, App *app, const Event *event);
    /* Called for covered screens too. Returns whether the picture moves with time. */
    bool (*advance)(void *self, App *app);
    void (*polls)(const void *self, PollSet *polls);
    void (*interrupt)(void *self, App *app, Interruption cause);
    void (*draw)(void *self, App *app, Canvas *canvas);
    void (*close)(void *self, App *app);
} ScreenType;

typedef struct {
    const ScreenType *type;
    void *self;
    bool closing;
} Screen;

struct App {
    Settings settings;
    Paths paths;
    TerminalFeatures features;
    int width, height;
    double now;
    Screen screens[APP_MAX_SCREENS];
    int depth;
    bool kiosk;       /* the player is a stranger: see --kiosk */
    int idle_seconds; /* without a key, after which the app quits; 0 for never */
    double touched_at;
    bool newcomer; /* has never played here, and is offered flight school */
    bool stale;    /* the picture needs drawing again */
    bool failed;   /* and `error` says why */
    Error error;
    char notice[ERROR_SIZE];
    double notice_until;
    Buffer exit_messages; /* lines for standard error, once the terminal is restored */
    Scene scene;          /* scratch space for whichever screen is drawing */
};

/* With the default settings, and keeping nothing. */
void app_init(App *app);

/* Closes every screen. `parting` stays, for the caller to print and free. */
void app_close(App *app);

/* Allocates a screen's data, zeroed, and puts the screen on top. NULL if the app has failed. */
void *app_push(App *app, const ScreenType *type, size_t size);

/* The screen closes once the call in progress has returned. */
void app_pop(App *app, const void *self);
void app_quit(App *app);
void app_fail(App *app, const Error *error);
bool app_on_top(const App *app, const void *self);

/* A message at the foot of the window, for a few seconds. */
void app_notify(App *app, const char *format, ...) PRINTF_LIKE(2, 3);

/* A notice that is also printed on leaving, so that it cannot be missed. */
void app_warn(App *app, const Error *error);

/* The same, for a failure to write the settings file. */
void app_warn_unstored(App *app, Error *error);

/* Changes a setting, here and in the file. */
void app_set(App *app, Setting setting, int value);

/* A person, with the assists that the settings ask for. */
Pilot app_person(const App *app);

bool app_ascii(const App *app);
bool app_too_small(const App *app);

/* The action that a key means in a group, or -1. Only repeating actions repeat. */
int app_action(const App *app, const Action *group, const Event *event);

void app_resize(App *app, int width, int height);
void app_interrupt(App *app, Interruption cause);
void app_event(App *app, const Event *event);

/* Returns whether the picture moves with time. */
bool app_advance(App *app, double now);
void app_add_polls(const App *app, PollSet *polls);
void app_draw(App *app, Canvas *canvas);
