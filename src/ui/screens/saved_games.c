#include "ui/screens/saved_games.h"

#include "store/save.h"
#include "store/scoreboard.h"
#include "text/utf8.h"
#include "ui/screens/list.h"
#include "ui/screens/page.h"
#include "ui/screens/play.h"
#include "ui/screens/replay_viewer.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { SECTION_COUNT = 3 };

static const struct {
    const SaveFolder *kind;
    const char *value, *about;
} SECTIONS[SECTION_COUNT] = {
    {&FOLDER_REPLAYS, "replay", "watch a game that you played"},
    {&FOLDER_SAVES, "saved game", "go on from where you left it"},
    {&FOLDER_WATCHED, "pilots' replay", "a game that you watched"},
};

typedef struct {
    List list;
    Listing listings[SECTION_COUNT];
    bool shown;
} SavedGames;

void saved_games_describe(const SavedFile *item, char *out, size_t size)
{
    const time_t moment = (time_t)item->time;
    char when[LIST_TEXT_SIZE] = "";
    struct tm local;
    if (localtime_r(&moment, &local))
        strftime(when, sizeof when, "%d %b %H:%M:%S", &local);
    utf8_format(out, size, "%.*s, %s", (int)strcspn(item->name, "-."), item->name, when);
}

void saved_games_continue(App *app, const Listing *saves, int index)
{
    char path[FILE_PATH_SIZE];
    Session session;
    Error error;
    save_folder_item_path(saves, index, path);
    if (!save_load(&session, path, &error) ||
        !play_open(app, &session, (PlayOptions){.paused = true, .origin = path}, &error))
        app_warn(app, &error);
}

static void choose(const SavedGames *screen, App *app, const Row *row)
{
    char path[FILE_PATH_SIZE];
    Error error;
    save_folder_item_path(&screen->listings[row->kind], row->index, path);
    if (SECTIONS[row->kind].kind == &FOLDER_SAVES)
        saved_games_continue(app, &screen->listings[row->kind], row->index);
    else if (!viewer_open(app, path, &error))
        app_warn(app, &error);
}

static bool handle(void *self, App *app, const Event *event)
{
    SavedGames *screen = self;
    const ListResult result = list_event(&screen->list, app, event);
    if (result == LIST_BACK)
        app_pop(app, screen);
    else if (result == LIST_CHOSEN)
        choose(screen, app, &screen->list.rows[screen->list.selected]);
    return result != LIST_IGNORED;
}

static void fill(SavedGames *screen, const App *app)
{
    screen->list.count = 0;
    for (int section = 0; section < SECTION_COUNT; section++) {
        Listing *listing = &screen->listings[section];
        save_folder_list(&app->paths, SECTIONS[section].kind, listing);
        for (int i = 0; i < int_min(listing->count, SECTIONS[section].kind->capacity); i++) {
            Row *row = list_add(&screen->list, section, i, "", SECTIONS[section].about);
            saved_games_describe(&listing->items[i], row->label, sizeof row->label);
            utf8_format(row->value, sizeof row->value, "%s", SECTIONS[section].value);
        }
    }
}

static bool advance(void *self, App *app)
{
    SavedGames *screen = self;
    if (app_on_top(app, screen) && !screen->shown)
        fill(screen, app);
    screen->shown = app_on_top(app, screen);
    return false;
}

static void draw(void *self, App *app, Canvas *canvas)
{
    List *list = &((SavedGames *)self)->list;
    list_draw_page(list, app, canvas, "Replays and saved games", "open");
    if (list->count == 0)
        canvas_centre(canvas, list->area, pen(ROLE_PLAIN), "Nothing yet: play a game first.");
}

static const ScreenType SAVED_GAMES = {.event = handle, .advance = advance, .draw = draw};

void saved_games_open(App *app)
{
    app_push(app, &SAVED_GAMES, sizeof(SavedGames));
}

void saved_games_show_scores(App *app)
{
    Error error;
    Buffer text = {0};
    Scores *scores = scores_load(&app->paths, &error);
    if (!scores) {
        app_warn(app, &error);
        return;
    }
    scoreboard_write(scores, "=", &text);
    free(scores);
    page_open(app, "Scores", &text);
}
