/* The feed of what has lately been done in an arcade. It holds no text of any player's but names,
 * and those as they are now. */
#pragma once

#include "arcade/boards.h"

enum { FEATS_SHOWN = 12, FEAT_TEXT_SIZE = 2 * BOARD_TEXT_SIZE };

typedef struct {
    char name[PLAYER_NAME_SIZE];
    char text[FEAT_TEXT_SIZE]; /* goes after the name */
    int64_t at;
} Feat;

typedef struct {
    Feat items[FEATS_SHOWN]; /* the newest first */
    int count;
} FeatList;

/* Adds one, if the entry is among the first three. It goes when the entry does. */
void feats_add_entry(Database *database, const Board *board, const Entry *entry);

void feats_add_win(Database *database, int64_t winner, int64_t loser);
void feats_read(Database *database, FeatList *feats);
