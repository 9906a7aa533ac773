/* What every screen that shows a game has in common: its picture, and keys to inputs. */
#pragma once

#include "play/table.h"
#include "ui/app.h"
#include "ui/picture/stage.h"

/* Which seats are played from this keyboard. */
typedef struct {
    bool seats[SEATS_MAX];
} Locals;

/* Every person in the session. */
Locals board_everyone(const Session *session);

/* Draws the game alone into app->scene, for an arena that is `rows` high. */
void board_compose(App *app, const Table *table, Locals locals, int rows, bool vectors);

/* The keys of the local seats, and the bar. */
StageHints board_hints(const App *app, const Session *session, Locals locals);

/* Adds the countdown, the pause or what Enter will do to app->scene. */
void board_announce(App *app, const Table *table, Locals locals);

/* The seat whose input the event is, or NO_SEAT. */
int board_translate(const App *app, const Game *game, Locals locals, const Event *event,
                    Input *input);

/* Handles the keys for speed and vectors. */
bool board_watch_key(int action, Table *table, bool *vectors);

/* Adds a speed other than 1 to the title. */
void board_show_speed(App *app, const Table *table);
