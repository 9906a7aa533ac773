/* A game beside its pilots' log, which takes the place of the panels. */
#pragma once

#include "play/notes.h"
#include "ui/picture/game_layout.h"

typedef struct {
    const char *name;
    Role role;
    int points;
    bool gone; /* its pilot has forfeited, and the game goes on */
} LogSeat;

typedef struct {
    const Notes *notes; /* may be NULL */
    int followed;       /* the seat whose lines show, or NO_SEAT for all */
    int seat_count;
    bool briefs_name_seats; /* the panels' summaries name two seats, one with ● and one with ○ */
    LogSeat seats[MAX_SEATS];
} LogPane;

/* Returns the cells inside the arena's frame. */
Rect log_pane_arena(int width, int height, double cell_aspect);

/* Draws the arena and the log. */
void log_pane_draw(Canvas *canvas, const Scene *scene, const LayoutHints *hints,
                   const LogPane *pane);
