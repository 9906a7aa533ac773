/* What all screens share: the settings, the window's size, the time, and notices to the player. */
#pragma once

#include "store/paths.h"
#include "store/settings.h"
#include "ui/display.h"
#include "ui/event.h"

typedef struct {
    Settings settings;
    Paths paths;
    TerminalFeatures features;
    int width, height; /* in cells */
    double now;        /* in seconds; 0 until the first turn of the loop */

    bool kiosk;       /* the player is a stranger: see --kiosk */
    int idle_seconds; /* without a key, after which the app quits; 0 for never */
    bool newcomer;    /* has never played here, and is offered flight school */
    bool stale;       /* the picture needs drawing again */
    bool failed;      /* and `error` says why */
    Error error;

    char notice[ERROR_SIZE];
    double notice_until;
    Buffer exit_messages; /* lines for standard error, once the terminal is restored */

    Scene scene; /* scratch space for whichever screen is drawing */
} App;

/* With the default settings, and storing nothing. */
void app_init(App *app);

/* Sets the time, and takes down a notice that has shown for long enough. */
void app_set_time(App *app, double now);

/* A message at the foot of the window, for a few seconds. */
void app_notify(App *app, const char *format, ...) PRINTF_LIKE(2, 3);
void app_draw_notice(const App *app, Canvas *canvas);

/* A notice that is also printed on leaving, so that it cannot be missed. */
void app_warn(App *app, const Error *error);

/* The same, for a failure to write the settings file. */
void app_warn_unstored(App *app, Error *error);

/* Changes a setting, here and in the file. */
void app_set(App *app, Setting setting, int value);

bool app_ascii(const App *app);
bool app_too_small(const App *app);

/* The action that a key means in a group, or -1. Only repeating actions repeat. */
int app_action(const App *app, const Action *group, const Event *event);
