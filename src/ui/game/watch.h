/* The tools for studying pilots or a replay: single steps, the speed, going to a tick, and the
 * pilots' log and drawings. */
#pragma once

#include "play/live_game.h"
#include "ui/app.h"

typedef enum { LOG_IF_ANY, LOG_SHOWN, LOG_HIDDEN } LogChoice;

/* Whose log and drawings show. At first that is the first program's in a crowd, and otherwise
 * everybody's. */
typedef enum { FOLLOW_AS_AT_FIRST, FOLLOW_ONE, FOLLOW_ALL } Following;

/* Starts as {0}. */
typedef struct {
    bool vectors; /* velocity and thrust are drawn */
    bool drawings_hidden;
    LogChoice log;
    Following following;
    int followed;     /* the seat, for FOLLOW_ONE */
    bool asking;      /* the player is typing the number of a tick to go to */
    int digits, tick; /* typed so far */
    bool in_mission;  /* the game is drawn as in a mission, without its own goals and result */
} Watch;

/* Opens the log if a program flies and there are lines in it, unless the player has hidden it. The
 * lines of built-in pilots alone wait for the log's key. */
void watch_open_log_if_written(Watch *watch, const Session *session);

/* Returns whether the event was for one of these tools. */
bool watch_event(Watch *watch, const App *app, LiveGame *live, const Event *event);

/* Where the arena is drawn, which depends on whether the log shows. */
Rect watch_arena(const Watch *watch, const App *app);

/* Draws the game and the pilots' drawings into app->scene. */
void watch_compose(const Watch *watch, App *app, const LiveGame *live);

/* Adds the tick, the speed and any pause to the title of app->scene. */
void watch_show_clock(App *app, const LiveGame *live);

/* For a game that a person has paused: adds the last lines of the log to the right panel. */
void watch_show_last_lines(const Session *session, Scene *scene);

/* Puts app->scene on the canvas, with the log and any question. */
void watch_draw(const Watch *watch, App *app, Canvas *canvas, const Session *session,
                LayoutHints *hints);
