/* What all screens share: the settings, the window's size, the time, and notices to the player. */
#pragma once

#include "room/player_name.h"
#include "store/config.h"
#include "store/paths.h"
#include "store/result_store.h"
#include "store/settings.h"
#include "ui/detail_control.h"
#include "ui/event.h"
#include "ui/picture/game_layout.h"
#include "ui/terminfo.h"

typedef struct Arcade Arcade; /* see ui/arcade/arcade.h */

/* Where the program runs. Away from home the player is a stranger, who may not suspend the program,
 * run a command or name a path. */
typedef enum {
    VENUE_HOME,
    VENUE_KIOSK,  /* --kiosk: visitors share one account, and nothing of theirs is stored */
    VENUE_ARCADE, /* `arcade DIR`: a visitor's SSH key is their account */
} Venue;

typedef struct {
    Settings settings;
    Paths paths;
    ConfigWriter config;
    bool layout_changed; /* the file's own bindings are yet to go back on top of it */
    TerminalFeatures features;
    int width, height; /* in cells */
    /* A window's size is the peer's to claim, so it is capped to bound the memory and the work. */
    int max_width, max_height;
    Theme theme;
    DetailLevel detail; /* the most that the link allows */
    Look look;          /* follows from all of these; see app_update_look() */
    double now;         /* in seconds; 0 until the first turn of the loop */

    PlayerName name;              /* in a room */
    char program[FILE_PATH_SIZE]; /* its path, if a friend could not run it by name; else empty */

    bool terminal_answers; /* status queries, so that a dead line can be told from a live one */
    bool probing;          /* set it to have the terminal asked; it is cleared by the answer */
    bool prompted;         /* the picture answers a key, and need not wait for the next frame */

    Venue venue;
    Arcade *arcade;   /* NULL unless the venue is VENUE_ARCADE */
    int idle_seconds; /* without a key, after which the app quits; 0 for never */
    bool newcomer;    /* has never played here, and is offered flight school */
    bool stale;       /* the picture needs drawing again */
    bool failed;      /* and `error` says why */
    Error error;

    char notice[ERROR_SIZE];
    double notice_until;
    Buffer exit_messages;             /* lines for standard error, once the terminal is restored */
    char share_line[SCENE_TEXT_SIZE]; /* the last of them, for the player to paste to a friend */

    /* These are large, and take no memory until they are used. */
    Scene scene; /* scratch space for whichever screen is drawing */
    ResultStore results;
} App;

/* With the default settings, and storing nothing. */
void app_init(App *app);
void app_become_kiosk(App *app, int idle_seconds);

/* Sets the time, and takes down a notice that has shown for long enough. */
void app_set_time(App *app, double now);

/* A message at the foot of the window, for a few seconds. */
void app_notify(App *app, const char *format, ...) PRINTF_LIKE(2, 3);

/* A notice that is also printed on leaving, so that it cannot be missed. */
void app_warn(App *app, const Error *error);

/* app_warn(), for code that knows of no App. */
void app_warn_callback(void *app, const Error *error);

/* Changes a setting, here and in the file. */
void app_set(App *app, Setting setting, int value);

/* Hears whether the settings were written, waiting `seconds` at most, and starts on what has
 * changed since. */
void app_store_settings(App *app, double seconds);

/* Call before the program ends, which the writing of settings and results may outlast. */
void app_finish(App *app);

/* Changes the theme, here and in the file. If it does not load, only its name changes. */
void app_set_theme(App *app, const char *name);

/* What the settings ask for, or else what the terminal claims. */
ColorDepth app_depth(const App *app);

/* The levels that the settings and the terminal allow. */
DetailLimits app_detail_limits(const App *app);
void app_update_look(App *app);

GameLayout app_layout(const App *app);
bool app_ascii(const App *app);
bool app_too_small(const App *app);

/* The action that a key means in a group, or -1. Only repeating actions repeat. */
int app_action(const App *app, const Action *group, const Event *event);
