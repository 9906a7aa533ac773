/* The list widget that menus embed: rows to choose from, by keys or mouse. */
#pragma once

#include "ui/screen.h"

/* The longest list is that of the settings, with a row for each binding and one to reset them. */
enum { LIST_CAPACITY = SETTING_COUNT + 1 + KEYMAP_CAPACITY, LIST_TEXT_SIZE = 64 };

typedef struct {
    char label[LIST_TEXT_SIZE];
    char value[LIST_TEXT_SIZE];
    const char *about;   /* may be NULL */
    const char *heading; /* on a line before it; if empty, a gap where there is room; or NULL */
    bool cycles;         /* left and right change the value */
    bool notable;        /* its value stands out, as that of one that cycles does */
    bool minor;          /* belongs to the row above */
    int kind, index;     /* the owner's to use */
} Row;

typedef struct {
    int row;
    bool heading; /* the row's, and not the row itself */
} ListLine;

/* Starts as {0}. */
typedef struct {
    Row rows[LIST_CAPACITY];
    int count, selected;
    bool folds; /* minor rows show only while they, or the row that they belong to, are selected */
    /* As it was last drawn. */
    Rect area;
    ListLine lines[2 * LIST_CAPACITY];
    int line_count, scroll;
} List;

typedef enum {
    LIST_IGNORED,
    LIST_MOVED,
    LIST_CHOSEN,
    LIST_PREVIOUS,
    LIST_NEXT,
    LIST_BACK
} ListResult;

/* A full list overwrites its last row. */
Row *list_add(List *list, int kind, int index, const char *label, const char *about);

/* Adds a row that shows a setting and cycles through its choices. */
Row *list_add_setting(List *list, int kind, const App *app, Setting setting);

ListResult list_event(List *list, const App *app, const Event *event);

/* Where a result leads that the list's owner has no use of its own for. */
Transition list_transition(ListResult result);

void list_draw(List *list, Canvas *canvas, Rect area);

/* What explains the selected row; empty if nothing does. */
const char *list_about(const List *list);

/* The list as a whole screen, with the explanation below it. */
typedef struct {
    const char *title;
    const char *verb;    /* says what choosing a row does */
    const char *heading; /* above the rows; may be NULL */
    int width;           /* of the rows; 0 for the usual */
    int side_width;      /* wanted beside them; 0 for nothing */
    int top_rows;        /* more to leave free above them */
} ListPage;

/* Returns the area beside the rows, which is empty if there is no room for it. */
Rect list_draw_page(List *list, const App *app, Canvas *canvas, ListPage page);
