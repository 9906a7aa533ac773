/* The screens of an arcade's boards. The first lists the boards a section at a time, with the
 * selected board's leaders beside them. The second lists one board's entries, to watch or to
 * race. */
#pragma once

#include "arcade/boards.h"
#include "ui/screen.h"

/* Opens at the scores of that game, or at the first section if `game` is NULL. */
Screen board_list_screen(const Game *game, Error *error);

/* The board must have its id. */
Screen board_screen(const Board *board, Error *error);
