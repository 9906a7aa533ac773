/* The screen of one board, from which an entry's replay is watched or its ghost is raced. */
#pragma once

#include "arcade/boards.h"
#include "ui/screens/list.h"

Screen entry_list_screen(const Board *board, Error *error);

/* The rank, the name and the result, in so many columns. */
void entry_list_format(const Board *board, const Entry *entry, int width, char out[LIST_TEXT_SIZE]);
