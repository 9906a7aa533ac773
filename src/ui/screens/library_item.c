#include "ui/screens/library_item.h"

#include "text/utf8.h"
#include "ui/arcade/published.h"
#include "ui/editor/editor.h"
#include "ui/game/local_game.h"
#include "ui/picture/hints.h"
#include "ui/screens/document_view.h"
#include "ui/screens/field.h"
#include "ui/screens/page.h"
#include "ui/screens/sharing.h"

#include <ctype.h>
#include <stdlib.h>

enum { RENAME_COLUMNS = 44, RENAME_ROWS = 8, FIELD_ROWS = 3 };

typedef enum {
    ROW_PLAY,
    ROW_EDIT,
    ROW_SHARE,
    ROW_PUBLISH,
    ROW_RENAME,
    ROW_DELETE,
    ROW_KEEP, /* this row and the next confirm a deletion */
    ROW_DELETE_FOR_GOOD,
} RowKind;

typedef enum { STAGE_CHOOSING, STAGE_RENAMING, STAGE_CONFIRMING } Stage;

typedef struct {
    MenuPreview preview;
    List list;
    LibraryItem item;
    Document document;
    DocumentRecord record;
    Stage stage;
    Buffer name;        /* as typed so far */
    Error name_refused; /* an empty message unless it was */
} ItemScreen;

Transition library_item_share(App *app, const Document *document)
{
    Error error;
    return go_into_or_notify(
        app, document_validate(document, &error) ? code_screen(app, document, &error) : (Screen){0},
        &error);
}

Transition library_item_play(App *app, const LibraryItem *item)
{
    char path[FILE_PATH_SIZE];
    Document document = {0};
    Screen game = {0};
    Error error;
    if (library_path(&app->paths, item, path, &error) &&
        library_load(&app->paths, item, &document, &error))
        game = local_game_follow_file(document_play_screen(app, &document, &error), path);
    document_free(&document);
    return go_into_or_notify(app, game, &error);
}

Screen library_item_create(App *app, const Document *start, LibraryItem *item, Error *error)
{
    char path[FILE_PATH_SIZE];
    Document named = *start;
    if (app->paths.stores_nothing)
        return editor_screen(app, start, NULL, error);
    if (!library_claim(&app->paths, SHELF_OWN, start, item, path, error)) {
        error_prefix(error, "Cannot make a new %s", DOCUMENT_KINDS[start->kind]);
        *item = (LibraryItem){0};
        return (Screen){0};
    }
    utf8_format(named.name, sizeof named.name, "%s", item->name);
    const Screen editor = editor_screen(app, &named, path, error);
    if (!editor.self) {
        library_delete_if_blank(&app->paths, item);
        *item = (LibraryItem){0};
    }
    return editor;
}

static void add_actions(ItemScreen *screen, const App *app)
{
    List *list = &screen->list;
    const Game *game = document_map_game(screen->item.kind);
    const bool own = screen->item.shelf == SHELF_OWN;
    Row *first = list_add(list, ROW_PLAY, 0, "Play", screen->record.about);
    utf8_format(first->value, sizeof first->value, "%s", screen->record.brief);
    first->notable = screen->record.mastered;
    if (game && own)
        list_add(list, ROW_EDIT, 0, "Edit", "A changed map starts afresh, with no scores.");
    else if (game)
        list_add(list, ROW_EDIT, 0, "Edit a copy",
                 "The copy is your own, and this one stays as it is.");
    list_add(list, ROW_SHARE, 0, "Share", "Shows its code, for a friend to paste.");
    if (app->venue == VENUE_ARCADE && own && screen->item.kind == DOCUMENT_LEVEL)
        list_add(list, ROW_PUBLISH, 0, "Publish", "Lets everybody in this arcade play it.");
    list_add(list, ROW_RENAME, 0, "Rename", "Its scores and stars stay with it.")->heading = "";
    list_add(list, ROW_DELETE, 0, "Delete", "Asks first.");
}

/* Selects the row of that kind, if the stage has one. */
static Transition enter_stage(ItemScreen *screen, const App *app, Stage stage, RowKind selected)
{
    static const char *const warning = "Only its code can bring back what is deleted.";
    List *list = &screen->list;
    screen->stage = stage;
    list->count = 0;
    if (stage == STAGE_CONFIRMING) {
        list_add(list, ROW_KEEP, 0, "No, keep it", warning)->heading = "Delete it?";
        list_add(list, ROW_DELETE_FOR_GOOD, 0, "Yes, delete it", warning);
    } else {
        add_actions(screen, app);
    }
    for (int i = 0; i < list->count; i++)
        if (list->rows[i].kind == (int)selected)
            list->selected = i;
    return go(GO_NOWHERE);
}

static void refresh(void *self, App *app)
{
    ItemScreen *screen = self;
    Scores *scores = result_store_scores(&app->results);
    document_record_of_item(&screen->record, app, scores, &screen->item, &screen->document);
    free(scores);
    document_preview(&screen->preview, app, &screen->document);
    enter_stage(screen, app, STAGE_CHOOSING,
                (RowKind)screen->list.rows[screen->list.selected].kind);
}

static Transition edit(ItemScreen *screen, App *app)
{
    char path[FILE_PATH_SIZE];
    const bool own = screen->item.shelf == SHELF_OWN;
    LibraryItem copy;
    Screen editor = {0};
    Error error;
    if (!own)
        editor = library_item_create(app, &screen->document, &copy, &error);
    else if (library_path(&app->paths, &screen->item, path, &error))
        editor = editor_screen(app, &screen->document, path, &error);
    return editor.self && !own ? (Transition){GO_INSTEAD, editor}
                               : go_into_or_notify(app, editor, &error);
}

static Transition choose(ItemScreen *screen, App *app, RowKind row)
{
    const Document *document = &screen->document;
    Error error;
    /* The file may have been changed outside since it was read. */
    if (row <= ROW_PUBLISH && !library_load(&app->paths, &screen->item, &screen->document, &error))
        return go_into_or_notify(app, (Screen){0}, &error);
    switch (row) {
    case ROW_PLAY:
        return library_item_play(app, &screen->item);
    case ROW_EDIT:
        return edit(screen, app);
    case ROW_SHARE:
        return library_item_share(app, document);
    case ROW_PUBLISH:
        return published_offer(app, document);
    case ROW_RENAME:
        app_dismiss_notice(app);
        buffer_clear(&screen->name);
        screen->name_refused = (Error){0};
        return enter_stage(screen, app, STAGE_RENAMING, ROW_RENAME);
    case ROW_DELETE:
        app_dismiss_notice(app);
        return enter_stage(screen, app, STAGE_CONFIRMING, ROW_KEEP);
    case ROW_KEEP:
        return enter_stage(screen, app, STAGE_CHOOSING, ROW_DELETE);
    case ROW_DELETE_FOR_GOOD:
        break;
    }
    return library_delete(&app->paths, &screen->item, &error)
               ? go(GO_BACK)
               : go_into_or_notify(app, (Screen){0}, &error);
}

static Transition handle_rename(ItemScreen *screen, App *app, const Event *event)
{
    const Key key = event_is_key_down(event) ? event->key : KEY_NONE;
    if (key == KEY_ESCAPE || (key == KEY_RETURN && screen->name.size == 0))
        return enter_stage(screen, app, STAGE_CHOOSING, ROW_RENAME);
    if (key != KEY_NONE)
        screen->name_refused = (Error){0};
    if (key == KEY_RETURN && library_rename(&app->paths, &screen->item, buffer_text(&screen->name),
                                            &screen->name_refused))
        refresh(screen, app);
    else
        field_type(&screen->name, LIBRARY_NAME_BYTES, event);
    return go(GO_NOWHERE);
}

static Transition handle(void *self, App *app, const Event *event)
{
    ItemScreen *screen = self;
    if (screen->stage == STAGE_RENAMING)
        return handle_rename(screen, app, event);
    const ListResult result = list_event(&screen->list, app, event);
    if (result == LIST_CHOSEN)
        return choose(screen, app, (RowKind)screen->list.rows[screen->list.selected].kind);
    if (screen->stage == STAGE_CONFIRMING && result == LIST_BACK)
        return choose(screen, app, ROW_KEEP);
    if (screen->stage == STAGE_CHOOSING && list_asks_to_share(app, event))
        return choose(screen, app, ROW_SHARE);
    return list_transition(result);
}

static void draw_rename(const ItemScreen *screen, Canvas *canvas)
{
    const Rect area = page_frame(canvas, screen->item.name, RENAME_COLUMNS, RENAME_ROWS);
    const int below = area.y + 1 + FIELD_ROWS;
    Error refused = screen->name_refused;
    Hints hints = {0};
    refused.message[0] = (char)toupper((unsigned char)refused.message[0]);
    canvas_text(canvas, area.x, area.y, area.width, pen(ROLE_PLAIN), "Type its new name.");
    field_draw(canvas, (Rect){area.x, area.y + 1, area.width, FIELD_ROWS},
               buffer_text(&screen->name));
    canvas_paragraph(canvas, (Rect){area.x, below, area.width, area.y + area.height - below},
                     pen(ROLE_WARNING), refused.message);
    hints_add(&hints, "enter", "rename");
    hints_add(&hints, "esc", "back");
    hints_draw_bar(canvas, (Rect){area.x, area.y + area.height, area.width, 1}, &hints);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    ItemScreen *screen = self;
    if (screen->stage == STAGE_RENAMING) {
        draw_rename(screen, canvas);
        return;
    }
    const Rect side = list_draw_page(
        &screen->list, app, canvas,
        (ListPage){screen->item.name, "choose", NULL, WORKSHOP_LIST_WIDTH, WORKSHOP_SIDE_WIDTH});
    if (side.width > 0)
        menu_preview_draw(&screen->preview, app, canvas, side);
}

static void close_item(void *self, App *app, bool last)
{
    ItemScreen *screen = self;
    menu_preview_close(self, app, last);
    document_free(&screen->document);
    buffer_free(&screen->name);
}

Screen library_item_screen(const LibraryItem *item, Error *error)
{
    static const ScreenType type = {handle, draw, .close = close_item, .refresh = refresh};
    const Screen screen = screen_new(&type, sizeof(ItemScreen), error);
    if (screen.self)
        ((ItemScreen *)screen.self)->item = *item;
    return screen;
}
