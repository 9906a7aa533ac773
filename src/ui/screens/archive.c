#include "ui/screens/archive.h"

#include "store/save.h"
#include "store/scoreboard.h"
#include "text/utf8.h"
#include "ui/screens/list.h"
#include "ui/screens/page.h"
#include "ui/screens/play.h"
#include "ui/screens/viewer.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SHELVES = 3 };

static const struct {
    const Shelf *shelf;
    const char *value, *about;
} SECTIONS[SHELVES] = {
    {&SHELF_REPLAYS, "replay", "watch a game that you played"},
    {&SHELF_SAVES, "saved game", "go on from where you left it"},
    {&SHELF_WATCHED, "pilots' replay", "a game that you watched"},
};

typedef struct {
    List list;
    Listing listings[SHELVES];
    bool shown;
} Archive;

void archive_describe(const ShelfItem *item, char *out, size_t size)
{
    const time_t moment = (time_t)item->time;
    char when[LIST_TEXT_SIZE] = "";
    struct tm local;
    if (localtime_r(&moment, &local))
        strftime(when, sizeof when, "%d %b %H:%M:%S", &local);
    utf8_format(out, size, "%.*s, %s", (int)strcspn(item->name, "-."), item->name, when);
}

void archive_continue(App *app, const Listing *saves, int index)
{
    char path[FILE_PATH_SIZE];
    Session session;
    Error error;
    shelf_item_path(saves, index, path);
    if (!save_load(&session, path, &error) ||
        !play_open(app, &session, (PlayOptions){.paused = true, .origin = path}, &error))
        app_warn(app, &error);
}

static void choose(const Archive *archive, App *app, const Row *row)
{
    char path[FILE_PATH_SIZE];
    Error error;
    shelf_item_path(&archive->listings[row->kind], row->index, path);
    if (SECTIONS[row->kind].shelf == &SHELF_SAVES)
        archive_continue(app, &archive->listings[row->kind], row->index);
    else if (!viewer_open(app, path, &error))
        app_warn(app, &error);
}

static bool handle(void *self, App *app, const Event *event)
{
    Archive *archive = self;
    const ListResult result = list_event(&archive->list, app, event);
    if (result == LIST_BACK)
        app_pop(app, archive);
    else if (result == LIST_CHOSEN)
        choose(archive, app, &archive->list.rows[archive->list.selected]);
    return result != LIST_IGNORED;
}

static void fill(Archive *archive, const App *app)
{
    archive->list.count = 0;
    for (int section = 0; section < SHELVES; section++) {
        Listing *listing = &archive->listings[section];
        shelf_list(&app->places, SECTIONS[section].shelf, listing);
        for (int i = 0; i < int_min(listing->count, SECTIONS[section].shelf->capacity); i++) {
            Row *row = list_add(&archive->list, section, i, "", SECTIONS[section].about);
            archive_describe(&listing->items[i], row->label, sizeof row->label);
            utf8_format(row->value, sizeof row->value, "%s", SECTIONS[section].value);
        }
    }
}

static bool advance(void *self, App *app)
{
    Archive *archive = self;
    if (app_on_top(app, archive) && !archive->shown)
        fill(archive, app);
    archive->shown = app_on_top(app, archive);
    return false;
}

static void draw(void *self, App *app, Canvas *canvas)
{
    List *list = &((Archive *)self)->list;
    list_draw_page(list, app, canvas, "Replays and saved games", "open");
    if (list->count == 0)
        canvas_centre(canvas, list->area, pen(ROLE_PLAIN), "Nothing yet: play a game first.");
}

static const ScreenType ARCHIVE = {.event = handle, .advance = advance, .draw = draw};

void archive_open(App *app)
{
    app_push(app, &ARCHIVE, sizeof(Archive));
}

void archive_show_scores(App *app)
{
    Error error;
    Buffer text = {0};
    Scores *scores = scores_load(&app->places, &error);
    if (!scores) {
        app_warn(app, &error);
        return;
    }
    scoreboard_write(scores, "=", &text);
    free(scores);
    page_open(app, "Scores", &text);
}
