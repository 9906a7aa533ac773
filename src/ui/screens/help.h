/* How to play, with the keys as they are bound. */
#pragma once

#include "ui/app.h"

typedef enum { HELP_MENU, HELP_ONE_PLAYER, HELP_TWO_PLAYERS, HELP_WATCH, HELP_REPLAY } HelpKind;

/* `game` is NULL for HELP_MENU. */
void help_open(App *app, const Game *game, HelpKind kind);
