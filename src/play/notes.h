/* What the pilot programs of a game have told whoever watches: the end of their logs, and their
 * drawings. A live game fills it from the programs, and a replay from its file. */
#pragma once

#include "games/contest.h"
#include "play/drawing.h"

enum { NOTES_LINES = 128, NOTES_LINES_A_TICK = 20, NOTES_LINE_SIZE = 200 };

typedef struct {
    int tick, seat;
    char text[NOTES_LINE_SIZE];
} LogLine;

/* Starts as {0}, and has no pointers. */
typedef struct {
    LogLine lines[NOTES_LINES]; /* a ring: see notes_line() */
    long line_count;            /* since the game began */
    Drawing drawings[CONTEST_SEATS];

    /* Of the step that is being asked for or, until the next is, has just been taken. */
    int tick;
    long first_line;
    int logged[CONTEST_SEATS];
    bool redrawn[CONTEST_SEATS];
    bool stepped;
} Notes;

/* Call before adding anything for that tick; calling again does no harm. */
void notes_open_tick(Notes *notes, int tick);

/* Past NOTES_LINES_A_TICK, one more line says that the rest is left out. */
void notes_log(Notes *notes, int seat, const char *text);

/* A seat's first mark in a tick begins a new drawing. False if there is no room for it. */
bool notes_draw(Notes *notes, int seat, const Mark *mark);

/* One of the last NOTES_LINES, by its number from 0. */
static inline const LogLine *notes_line(const Notes *notes, long number)
{
    return &notes->lines[number % NOTES_LINES];
}
