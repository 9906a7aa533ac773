/* The editor's cursor, its grid, and what it picks up and puts down. It knows of no key or screen.
 * A function that takes an Error refuses with a sentence for the player, and changes nothing. */
#pragma once

#include "games/edited_map.h"

/* A stroke is held by one end, to shape it, or whole, to move it. A point is always held whole. */
typedef enum { HOLD_FIRST_END, HOLD_SECOND_END, HOLD_WHOLE } Hold;

typedef struct {
    EditedMap map;
    Vec cursor;
    int grid;    /* an index into the grid's sizes */
    int pointed; /* the thing under the cursor, or NO_THING */
    Hold hold;   /* the part of that thing which is under the cursor */
    bool carrying;
    /* While carrying: where the cursor and the thing were when it was picked up. */
    Vec grip;
    MapPlace origin;
} DrawingBoard;

/* Puts the cursor in the middle. The map must be open. */
void drawing_board_start(DrawingBoard *board);

/* Returns the distance between the grid's lines. */
double drawing_board_spacing(const DrawingBoard *board);
void drawing_board_change_grid(DrawingBoard *board);

/* Moves the cursor, and what it carries, to the next line of the grid in a direction whose
 * components are -1, 0 or 1. */
void drawing_board_step(DrawingBoard *board, Vec direction);

/* Moves the cursor, and what it carries, to where the grid's lines cross nearest to the point. */
void drawing_board_go_to(DrawingBoard *board, Vec point);

/* Moves the cursor to the next thing. */
void drawing_board_go_to_next(DrawingBoard *board);

/* Finds what is under the cursor, after the map has been changed by other means. */
void drawing_board_look(DrawingBoard *board);

/* Adds a thing at the cursor. The second end of a stroke is then carried. */
bool drawing_board_add(DrawingBoard *board, const MapPart *part, Error *error);

/* These four work on the thing under the cursor. A copy is carried, and a mirror image is added on
 * the other side of the middle. */
bool drawing_board_pick_up(DrawingBoard *board, Error *error);
bool drawing_board_copy(DrawingBoard *board, Error *error);
bool drawing_board_mirror(DrawingBoard *board, Error *error);
bool drawing_board_delete(DrawingBoard *board, Error *error);

/* Whether a stroke is carried whose two ends are in one place, as when it has just been added. */
bool drawing_board_is_unfinished(const DrawingBoard *board);

/* Puts down what is carried, which ends a step of undo. */
bool drawing_board_put_down(DrawingBoard *board, Error *error);

/* Puts what is carried back where it was, or removes it if it is new. */
void drawing_board_put_back(DrawingBoard *board);
