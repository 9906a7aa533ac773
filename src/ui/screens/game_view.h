/* What every screen that shows a game has in common: its picture, and keys to inputs. */
#pragma once

#include "play/live_game.h"
#include "ui/app.h"
#include "ui/picture/game_layout.h"

/* Which seats are played from this keyboard. */
typedef struct {
    bool seats[SEATS_MAX];
} Locals;

/* Every person in the session. */
Locals game_view_everyone(const Session *session);

/* Draws the game alone into app->scene, for an arena that is `rows` high. */
void game_view_compose(App *app, const LiveGame *live, Locals locals, int rows, bool vectors);

/* The keys of the local seats, and the bar. */
LayoutHints game_view_hints(const App *app, const Session *session, Locals locals);

/* Adds the countdown, the pause or what Enter will do to app->scene. */
void game_view_announce(App *app, const LiveGame *live, Locals locals);

/* The seat whose input the event is, or NO_SEAT. */
int game_view_translate(const App *app, const Game *game, Locals locals, const Event *event,
                        Input *input);

/* Handles the keys for speed and vectors. */
bool game_view_watch_key(int action, LiveGame *live, bool *vectors);

/* Adds a speed other than 1 to the title. */
void game_view_show_speed(App *app, const LiveGame *live);
