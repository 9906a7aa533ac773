/* What watching pilots and watching a replay have in common: the speed, the tick's number, asking
 * for a tick to go to, and the pilots' log and drawings. */
#pragma once

#include "ui/screens/game_view.h"

typedef enum { LOG_IF_ANY, LOG_SHOWN, LOG_HIDDEN } LogChoice;

/* Starts as {0}. */
typedef struct {
    bool vectors;
    bool drawings_hidden;
    LogChoice log;
    bool asking; /* for a tick */
    int digits, tick;
} Watch;

typedef enum {
    WATCH_IGNORED,
    WATCH_HANDLED,
    WATCH_TICK_CHOSEN, /* the screen should go to watch->tick */
} WatchResult;

/* Opens the log if there is one, unless it has been put away. */
void watch_notice_log(Watch *watch, const Session *session);

/* Handles the keys that need nothing of the screen but its clock. Give it each event first. */
WatchResult watch_event(Watch *watch, const App *app, const Session *session, GameClock *clock,
                        const Event *event);

/* Draws the game and the pilots' drawings into app->scene. */
void watch_compose(const Watch *watch, App *app, const Session *session, const Effects *effects);

/* Adds the tick and the speed to its title. */
void watch_show_tick(App *app, const Session *session, const GameClock *clock);

/* Adds any question to it, and lays it out. */
void watch_draw(const Watch *watch, App *app, Canvas *canvas, const Session *session,
                LayoutHints *hints);
