/* The editor's picture: the map with its cursor, the keys, and what is wrong with the map. */
#pragma once

#include "ui/app.h"
#include "ui/editor/map_cursor.h"

/* What the editor can be told: an EditAction, or one of these. */
enum { NO_ORDER = -1, ORDER_REDO = MAX_ACTIONS, ORDER_FIRST_PART };

enum { EDITOR_MAX_BUTTONS = 24 };

typedef struct {
    Caption title;
    int tool;        /* the part that a click adds */
    bool searching;  /* the solver is at work */
    double progress; /* the solver's, from 0 to 1 */
    Caption answer;  /* to the latest key; it shows in place of the usual advice */
    /* The lines that a click gives an order by, as they were last drawn. */
    struct {
        Rect area;
        int order;
    } buttons[EDITOR_MAX_BUTTONS];
    int button_count;
} EditorView;

void editor_view_draw(EditorView *view, const MapCursor *cursor, App *app, Canvas *canvas);

/* Draws only the map, in a frame that fits the area. */
void editor_view_draw_map(const MapCursor *cursor, App *app, Canvas *canvas, Rect area);

/* Returns the order of the button that the mouse is on, or NO_ORDER. */
int editor_view_order_at(const EditorView *view, const Event *event);
