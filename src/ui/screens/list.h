/* The list widget that menus embed: rows to choose from, by keys or mouse. */
#pragma once

#include "ui/screen.h"
#include "ui/screens/tabs.h"

/* The longest list is that of the keys, with a row for each binding. */
enum { LIST_CAPACITY = KEYMAP_CAPACITY, LIST_TEXT_SIZE = 96 };

typedef struct {
    char label[LIST_TEXT_SIZE];
    char value[LIST_TEXT_SIZE];
    const char *about; /* explains the row while it is selected; may be NULL */
    /* A line above the row, or NULL for none. An empty heading is a gap, and a short window
     * omits the last gaps. */
    const char *heading;
    /* The title of a page that starts at this row, or NULL. Only the selected row's page shows. If
     * any row has a tab, the first row must. */
    const char *tab;
    bool cycles;     /* left and right change the value */
    bool notable;    /* the value is highlighted */
    bool dimmed;     /* the label is faint */
    bool minor;      /* indented, as a child of the nearest row above that is not minor */
    int kind, index; /* for the screen that owns the list to identify the row */
} Row;

typedef struct {
    int row;
    bool heading; /* the line shows the row's heading instead of the row */
} ListLine;

/* Starts as {0}. */
typedef struct {
    Row rows[LIST_CAPACITY];
    int count, selected;
    bool folds;       /* minor rows are hidden unless they, a sibling or their parent is selected */
    int value_column; /* where values start, if they fit there; 0 to put them at the right */
    /* The layout when the list was last drawn, for scrolling and mouse clicks. */
    Tabs tabs;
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

/* Appends a row and returns it. If the list is full, the row replaces the last one. */
Row *list_add(List *list, int kind, int index, const char *label, const char *about);

/* Adds a row that shows a setting and cycles through its choices. */
Row *list_add_setting(List *list, int kind, const App *app, Setting setting);

ListResult list_event(List *list, const App *app, const Event *event);

/* Whether the event asks for the code of the selected row. */
bool list_asks_to_share(const App *app, const Event *event);

/* Returns the usual transition for a result that the screen does not handle itself. */
Transition list_transition(ListResult result);

void list_draw(List *list, Canvas *canvas, Rect area);

/* Returns the selected row's explanation, or an empty string. */
const char *list_about(const List *list);

/* The layout of a list that fills the screen, with the selected row's explanation below it. */
typedef struct {
    const char *title;
    const char *verb;    /* says what choosing a row does */
    const char *heading; /* above the rows; may be NULL */
    int width;           /* the columns for the rows; 0 for the usual width */
    int side_width;      /* the columns wanted beside the rows; 0 for none */
    int top_rows;        /* extra rows to leave free above the list */
    bool has_tabs;       /* the screen draws tabs of its own, which need a hint */
    bool shares;         /* the selected row has a code, whose key needs a hint */
} ListPage;

/* Returns the area beside the rows, which is empty if there is no room for it. */
Rect list_draw_page(List *list, const App *app, Canvas *canvas, ListPage page);
