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

/* LINE_LOST covers every ending that is not the player's choice, such as a signal. */
typedef enum { LINE_ALIVE, LINE_STALLED, LINE_LOST } LineState;

typedef struct {
    Settings settings;
    Paths paths;
    ConfigWriter config;
    bool layout_changed; /* the settings file's bindings must be applied to the new layout */
    TerminalFeatures features;
    int width, height; /* in cells */
    /* The remote terminal may claim any size, so the size is capped to bound memory and work. */
    int max_width, max_height;
    Theme theme;
    DetailLevel detail;        /* the highest detail that the link allows */
    DetailLevel moving_detail; /* and that the budget allows for what moves */
    bool rgb_fits; /* the link has room for RGB colour, which the terminal has offered */
    Look look;     /* derived from the members above by app_update_look() */
    double now;    /* in seconds; 0 until the first turn of the loop */

    PlayerName name;   /* the player's name in a room */
    uint64_t identity; /* tells a room that this is the same player again; 0 to go by the name */
    /* This program's path, if a friend cannot run it by name; else empty. */
    char program[FILE_PATH_SIZE];

    LineState line; /* of the connection to the terminal */
    /* A steady estimate of the seconds from a frame being drawn to the arrival of a key that
     * answers it at once. It includes the time spent in a slow link's queue, and is 0 while
     * unknown. */
    double round_trip;
    /* The terminal answers status queries, so a dead connection can be detected. */
    bool terminal_answers;
    /* Set this to have the loop query the terminal. It is cleared when the answer arrives. */
    bool query_terminal;
    /* The picture shows the effect of a key, so it is sent without waiting for the next frame. */
    bool redraw_at_once;

    Venue venue;
    Arcade *arcade;    /* NULL unless the venue is VENUE_ARCADE */
    int idle_seconds;  /* the app quits after this long without input; 0 for never */
    bool newcomer;     /* the player has never played here, and is offered flight school */
    bool needs_redraw; /* the picture needs drawing again */
    bool failed;       /* the program must exit with `error` */
    Error error;

    char notice[ERROR_SIZE];
    double notice_until;
    uint64_t notice_count; /* of the notices so far, which tells a new one from the old */
    Buffer exit_messages;  /* lines for standard error, once the terminal is restored */
    /* Printed after those lines, for the player to send to a friend. */
    char share_line[SCENE_TEXT_SIZE];
    Buffer long_code; /* the last code that did not fit the window, which is printed likewise */
    Buffer clipboard; /* text for the terminal's clipboard, until the loop has sent it */
    /* The screen that was drawn last leaves the mouse to the terminal, for selecting or pasting. */
    bool frees_mouse;
    bool notice_stays; /* the notice belongs to no screen, so leaving one does not remove it */

    /* These are large, and take no memory until they are used. */
    Scene scene; /* scratch space for whichever screen is drawing */
    ResultStore results;
} App;

/* Gives the app the default settings. It stores nothing until its paths are set. */
void app_init(App *app);
void app_become_kiosk(App *app, int idle_seconds);

/* Sets the time, and removes a notice that has been shown for long enough. */
void app_set_time(App *app, double now);

/* Shows a message at the bottom of the window for a few seconds. */
void app_notify(App *app, const char *format, ...) PRINTF_LIKE(2, 3);

/* Removes the notice, since the player has moved on, unless it is one that stays. */
void app_dismiss_notice(App *app);

/* Shows the error as a notice that stays, and prints it again on exit so that it cannot be missed.
 */
void app_warn(App *app, const Error *error);

/* Calls app_warn(). This is a callback for the lower layers, which do not know the App type. */
void app_warn_callback(void *app, const Error *error);

/* Changes a setting, in memory and in the settings file. */
void app_set(App *app, Setting setting, int value);

/* Waits at most `seconds` for the job that writes the settings file, and then starts another if the
 * settings have changed since. */
void app_store_settings(App *app, double seconds);

/* Starts to write any unstored settings and results. Call it before the program ends; the writing
 * may continue afterwards. */
void app_finish(App *app);

/* Changes the theme, in memory and in the settings file. If the theme does not load, only the name
 * in memory changes. */
void app_set_theme(App *app, const char *name);

/* Returns the colour depth that the settings ask for, or else the one that the terminal claims or
 * offers. */
ColorDepth app_depth(const App *app);

/* Returns whether it would change the colour depth if the terminal offered RGB. */
bool app_would_take_rgb(const App *app);

/* Returns the range of detail that the settings and the terminal allow. */
DetailLimits app_detail_limits(const App *app);
void app_update_look(App *app);

GameLayout app_layout(const App *app);
bool app_ascii(const App *app);
bool app_too_small(const App *app);

/* Returns the index of the action in `group` that the event's key is bound to, or -1. A key repeat
 * counts only for an ACTION_REPEATING. */
int app_action(const App *app, const Action *group, const Event *event);

/* Returns the player's name for a code that anybody may read. Only an arcade's names are public. At
 * home the name is that of the player's account, so this is empty. */
const char *app_public_name(const App *app);
