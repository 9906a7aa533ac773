/* The editor's cursor, its grid, and what it picks up and puts down. It knows of no key or screen.
 * A function that takes an Error refuses with a sentence for the player, and changes nothing. */
#pragma once

#include "games/edited_map.h"

/* A stroke is held by one end, to shape it, or whole, to move it. A point is always held whole. */
typedef enum { HOLD_FIRST_END, HOLD_SECOND_END, HOLD_WHOLE } Hold;

typedef struct {
    EditedMap map;
    Vec at;
    int grid;    /* an index into the grid's sizes */
    int pointed; /* the thing under the cursor, or NO_THING */
    Hold hold;   /* the part of that thing which is under the cursor */
    bool carrying;
    /* While carrying: where the cursor and the thing were when it was picked up. */
    Vec grip;
    MapPlace origin;
} MapCursor;

/* Puts the cursor in the middle. The map must be open. */
void map_cursor_start(MapCursor *cursor);

/* Returns the distance between the grid's lines. */
double map_cursor_spacing(const MapCursor *cursor);
void map_cursor_change_grid(MapCursor *cursor);

/* Moves the cursor, and what it carries, to the next line of the grid in a direction whose
 * components are -1, 0 or 1. */
void map_cursor_step(MapCursor *cursor, Vec direction);

/* Moves the cursor, and what it carries, to where the grid's lines cross nearest to the point. */
void map_cursor_go_to(MapCursor *cursor, Vec point);

/* Moves the cursor to the next thing. */
void map_cursor_go_to_next(MapCursor *cursor);

/* Finds what is under the cursor, after the map has been changed by other means. */
void map_cursor_look(MapCursor *cursor);

/* Adds a thing at the cursor. The second end of a stroke is then carried. */
bool map_cursor_add(MapCursor *cursor, const MapPart *part, Error *error);

/* These four work on the thing under the cursor. A copy is carried, and a mirror image is added on
 * the other side of the middle. */
bool map_cursor_pick_up(MapCursor *cursor, Error *error);
bool map_cursor_copy(MapCursor *cursor, Error *error);
bool map_cursor_mirror(MapCursor *cursor, Error *error);
bool map_cursor_delete(MapCursor *cursor, Error *error);

/* Whether a stroke is carried whose two ends are in one place, as when it has just been added. */
bool map_cursor_is_unfinished(const MapCursor *cursor);

/* Puts down what is carried, which ends a step of undo. */
bool map_cursor_put_down(MapCursor *cursor, Error *error);

/* Puts what is carried back where it was, or removes it if it is new. */
void map_cursor_put_back(MapCursor *cursor);
