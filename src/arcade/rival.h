/* The ghost of an entry on a board: its replay, played beside a live game that began the same. */
#pragma once

#include "arcade/boards.h"
#include "store/replay.h"

/* Starts as {0}, with no ghost. It must not be moved. */
typedef struct {
    Buffer text;
    Replay replay;
    Entry entry;
    Board board;
    uint64_t start; /* the hash of the first state */
    bool flying;    /* in the game that is on */
} Rival;

/* Takes over the text. Close it even if this fails. */
bool rival_open(Rival *rival, const Board *board, const Entry *entry, Buffer *text, Error *error);
void rival_close(Rival *rival);

/* A new game from the ghost's first state, with the person in its seat. */
bool rival_start_game(const Rival *rival, Pilot person, Pilot others, Session *session,
                      Error *error);

/* Call when a game begins. The ghost flies if it began the same. */
void rival_line_up(Rival *rival, const Session *session);

/* Call after every step. */
void rival_step(Rival *rival);

void rival_draw(const Rival *rival, Scene *scene);
