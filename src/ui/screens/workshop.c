#include "ui/screens/workshop.h"

#include "games/assets.h"
#include "os/entropy.h"
#include "text/utf8.h"
#include "ui/arcade/published.h"
#include "ui/screens/document_view.h"
#include "ui/screens/library_item.h"
#include "ui/screens/paste.h"

#include <stdlib.h>

enum { NO_ROW = -1 };

/* A list whose selected row stands for a document, which the preview shows. */
typedef struct {
    MenuPreview preview;
    List list;
    Document shown;
    int shown_row;
} PreviewedList;

/* Returns whether the selection has moved since the last call, and so `shown` must be loaded. */
static bool needs_loading(PreviewedList *view)
{
    const bool moved = view->shown_row != view->list.selected;
    view->shown_row = view->list.selected;
    return moved;
}

static void show_map(PreviewedList *view, const App *app, DocumentKind kind, Source map)
{
    Error ignored; /* the preview stays empty */
    document_free(&view->shown);
    document_of_source(&view->shown, kind, map, &ignored);
    document_preview(&view->preview, app, &view->shown);
}

static void draw_page(PreviewedList *view, App *app, Canvas *canvas, ListPage page, bool preview)
{
    page.width = WORKSHOP_LIST_WIDTH;
    page.side_width = WORKSHOP_SIDE_WIDTH;
    const Rect side = list_draw_page(&view->list, app, canvas, page);
    if (side.width > 0 && preview)
        menu_preview_draw(&view->preview, app, canvas, side);
}

static void close_view(void *self, App *app, bool last)
{
    menu_preview_close(self, app, last);
    document_free(&((PreviewedList *)self)->shown);
}

/* The screen that asks what a new map starts from. It stays beneath the editor, so that it can take
 * away a map that has been left blank. */

typedef enum { START_EMPTY, START_GENERATED, START_BUILT_IN } StartRow;

typedef struct {
    PreviewedList view;
    DocumentKind kind;
    bool editing;
    LibraryItem made; /* its file's name is empty unless there is one */
} StartPicker;

static void load_start(StartPicker *picker, const App *app)
{
    const GameMaps *maps = document_map_game(picker->kind)->maps;
    const Row *row = &picker->view.list.rows[picker->view.list.selected];
    Buffer text = {0};
    if (!needs_loading(&picker->view))
        return;
    if (row->kind == START_GENERATED)
        maps->generate(entropy_seed(), &text);
    show_map(&picker->view, app, picker->kind,
             row->kind == START_BUILT_IN
                 ? *assets_at(maps->folder, row->index)
                 : file_source(row->kind == START_EMPTY ? "empty" : maps->default_name, &text));
    buffer_free(&text);
}

static Transition handle_start(void *self, App *app, const Event *event)
{
    StartPicker *picker = self;
    List *list = &picker->view.list;
    if (picker->editing) /* the key came together with the one that closed the editor */
        return go(GO_BACK);
    const ListResult result = list_event(list, app, event);
    if (result != LIST_CHOSEN)
        return list_transition(result);
    load_start(picker, app);
    Document start = {picker->kind, .text = picker->view.shown.text};
    const bool copies = list->rows[list->selected].kind == START_BUILT_IN;
    library_invent_name(entropy_seed(), copies ? picker->view.shown.name : NULL, start.name);
    Error error;
    const Screen editor = library_item_create(app, &start, &picker->made, &error);
    picker->editing = editor.self;
    return go_into_or_notify(app, editor, &error);
}

static Transition leave_after_editing(void *self, App *app, bool on_top)
{
    (void)app;
    return go(on_top && ((StartPicker *)self)->editing ? GO_BACK : GO_NOWHERE);
}

static void close_start(void *self, App *app, bool last)
{
    const StartPicker *picker = self;
    if (picker->made.file[0])
        library_delete_if_blank(&app->paths, &picker->made);
    close_view(self, app, last);
}

static void draw_start(void *self, App *app, Canvas *canvas)
{
    StartPicker *picker = self;
    char title[LIST_TEXT_SIZE];
    utf8_format(title, sizeof title, "New %s", DOCUMENT_KINDS[picker->kind]);
    load_start(picker, app);
    draw_page(&picker->view, app, canvas, (ListPage){title, "edit"}, true);
}

static Screen start_screen(DocumentKind kind, Error *error)
{
    static const ScreenType type = {handle_start, draw_start, leave_after_editing,
                                    .close = close_start};
    const GameMaps *maps = document_map_game(kind)->maps;
    const Screen screen = screen_new(&type, sizeof(StartPicker), error);
    StartPicker *picker = screen.self;
    if (!picker)
        return screen;
    List *list = &picker->view.list;
    picker->kind = kind;
    picker->view.shown_row = NO_ROW;
    list_add(list, START_EMPTY, 0, "Start from nothing", "Opens the editor on an empty map.");
    if (maps->generate)
        list_add(list, START_GENERATED, 0, "Start from a random one",
                 "Opens the editor on a map that was laid out by chance.");
    for (int i = 0; assets_at(maps->folder, i); i++)
        list_add(list, START_BUILT_IN, i, assets_at(maps->folder, i)->name,
                 "Opens the editor on a copy of this map.")
            ->heading = i == 0 ? "Or from a copy of" : NULL;
    return screen;
}

/* The workshop itself. */

/* The index of a ROW_NEW is a DocumentKind, and that of a ROW_ITEM is into the library. */
typedef enum { ROW_NEW, ROW_PASTE, ROW_PUBLISHED, ROW_ITEM } WorkshopRow;

typedef struct {
    PreviewedList view;
    Library library;
    DocumentRecord record; /* of the selected item */
    double newest;         /* when the library had last changed, as of the last listing */
    bool listed;
    char summary[LIST_TEXT_SIZE];
} Workshop;

static void add_commands(List *list, const App *app)
{
    list_add(list, ROW_NEW, DOCUMENT_LEVEL, "New level",
             "Build a level of ramps and bumpers, and send it to a friend.");
    list_add(list, ROW_NEW, DOCUMENT_ARENA, "New arena",
             "Lay out the fuel and the mines of a duel.");
    list_add(list, ROW_PASTE, 0, "Paste a code",
             "Play a map, a mission, a challenge or a save from a friend.");
    if (app->venue == VENUE_ARCADE)
        list_add(list, ROW_PUBLISHED, 0, "Published levels",
                 "Play the levels that people have made in this arcade.");
}

/* An item that has been made, changed or received since the last listing becomes the selection. */
static void add_items(Workshop *workshop, App *app)
{
    List *list = &workshop->view.list;
    Scores *scores = workshop->library.count > 0 ? result_store_scores(&app->results) : NULL;
    const double seen = workshop->newest;
    for (int i = 0; i < workshop->library.count; i++) {
        const LibraryItem *item = &workshop->library.items[i];
        const bool first = i == 0 || item[-1].shelf != item->shelf;
        document_record_of_item(&workshop->record, app, scores, item, &workshop->view.shown);
        Row *row = list_add(list, ROW_ITEM, i, item->name, workshop->record.about);
        utf8_format(row->value, sizeof row->value, "%s", workshop->record.brief);
        row->notable = workshop->record.mastered;
        row->heading = first ? SHELF_TITLES[item->shelf] : NULL;
        if (workshop->listed && first && item->changed_at > seen)
            list->selected = list->count - 1;
        workshop->newest = greater(workshop->newest, item->changed_at);
    }
    free(scores);
}

static void refresh(void *self, App *app)
{
    Workshop *workshop = self;
    List *list = &workshop->view.list;
    result_store_load(&app->results);
    library_list(&workshop->library, &app->paths);
    list->count = 0;
    add_commands(list, app);
    add_items(workshop, app);
    list->selected = int_min(list->selected, list->count - 1);
    workshop->view.shown_row = NO_ROW;
    workshop->listed = true;
    workshop->summary[0] = '\0';
    if (app->paths.stores_nothing)
        utf8_format(workshop->summary, sizeof workshop->summary,
                    "Nothing is kept here: copy codes.");
    else if (workshop->library.left_out > 0)
        utf8_format(workshop->summary, sizeof workshop->summary, "Not listed: %d older file%s",
                    workshop->library.left_out, plural(workshop->library.left_out));
}

/* A row that makes a new map shows the last built-in one, as an example. */
static void load_selected(Workshop *workshop, App *app)
{
    PreviewedList *view = &workshop->view;
    const Row *row = &view->list.rows[view->list.selected];
    if (!needs_loading(view))
        return;
    if (row->kind == ROW_NEW) {
        const char *folder = document_map_game((DocumentKind)row->index)->maps->folder;
        show_map(view, app, (DocumentKind)row->index, *assets_at(folder, assets_count(folder) - 1));
        view->preview.caption = "for example";
    } else if (row->kind == ROW_ITEM) {
        Scores *scores = result_store_scores(&app->results);
        document_record_of_item(&workshop->record, app, scores,
                                &workshop->library.items[row->index], &view->shown);
        free(scores);
        document_preview(&view->preview, app, &view->shown);
    }
}

static Screen open_row(const Workshop *workshop, App *app, const Row *row, Error *error)
{
    if (row->kind == ROW_NEW)
        return start_screen((DocumentKind)row->index, error);
    if (row->kind == ROW_PASTE)
        return paste_screen(error);
    if (row->kind == ROW_PUBLISHED)
        return published_screen(app, error);
    return library_item_screen(&workshop->library.items[row->index], error);
}

static Transition handle(void *self, App *app, const Event *event)
{
    Workshop *workshop = self;
    List *list = &workshop->view.list;
    const ListResult result = list_event(list, app, event);
    const Row *row = &list->rows[list->selected];
    Error error;
    if (result == LIST_CHOSEN)
        return go_into_or_notify(app, open_row(workshop, app, row, &error), &error);
    if (row->kind == ROW_ITEM && list_asks_to_share(app, event)) {
        load_selected(workshop, app);
        return library_item_share(app, &workshop->view.shown);
    }
    return result == LIST_IGNORED ? paste_event(app, event) : list_transition(result);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    Workshop *workshop = self;
    const int kind = workshop->view.list.rows[workshop->view.list.selected].kind;
    load_selected(workshop, app);
    draw_page(&workshop->view, app, canvas,
              (ListPage){"Workshop", "open", workshop->summary, .shares = kind == ROW_ITEM},
              kind == ROW_NEW || kind == ROW_ITEM);
}

static void close_workshop(void *self, App *app, bool last)
{
    close_view(self, app, last);
    library_free(&((Workshop *)self)->library);
}

Screen workshop_screen(Error *error)
{
    static const ScreenType type = {handle, draw, .close = close_workshop, .refresh = refresh};
    return screen_new(&type, sizeof(Workshop), error);
}
