#include "ui/screens/saved_games.h"

#include "os/clock.h"
#include "store/save.h"
#include "store/score_challenge.h"
#include "store/summary.h"
#include "text/utf8.h"
#include "ui/game/local_game.h"
#include "ui/game/replay_viewer.h"
#include "ui/screens/code_screen.h"
#include "ui/screens/list.h"

#include <string.h>

enum { SECTION_COUNT = 4, PAGE_COLUMNS = 76, MIN_WIDE_COLUMNS = 80 };

static const struct {
    const SaveFolder *folder;
    const char *kind, *about;
    bool shared; /* a row may have a code */
} SECTIONS[SECTION_COUNT] = {
    {&FOLDER_REPLAYS, "replay", "watch a game that you played, or share its score as a challenge",
     true},
    {&FOLDER_SAVES, "save", "go on from where you left it, or share it with a friend", true},
    {&FOLDER_WATCHED, "watched", "a pilots' replay: a game that you watched"},
    {&FOLDER_GHOSTS, "best", "watch your best run of that daily"},
};

typedef struct {
    List list;
    Listing listings[SECTION_COUNT];
    bool wide; /* the rows have all their columns */
} SavedGames;

void saved_games_describe(const SavedFile *item, char *out, size_t size)
{
    char when[LIST_TEXT_SIZE];
    clock_format(when, sizeof when, "%d %b %H:%M:%S", item->time);
    utf8_format(out, size, "%.*s, %s", (int)strcspn(item->name, "-."), item->name, when);
}

/* The name of an automatic save begins with what it holds. */
int saved_games_find_voyage(const Listing *saves, const Game *game)
{
    const char *stem = game->rule_sets[game->voyage->rule_set];
    for (int i = 0; i < saves->count; i++)
        if (strncmp(saves->items[i].name, stem, strlen(stem)) == 0)
            return i;
    return -1;
}

Transition saved_games_continue(App *app, const Listing *saves, int index)
{
    char path[FILE_PATH_SIZE];
    Session session;
    Screen screen = {0};
    Error error;
    save_folder_item_path(saves, index, path);
    if (save_load(&session, path, &error))
        screen = local_game_screen(app, &session,
                                   (AutosaveOptions){.origin = path, .resumed = true}, &error);
    return go_into(app, screen, &error);
}

static Transition choose(const SavedGames *screen, App *app, const Row *row)
{
    const Listing *listing = &screen->listings[row->kind];
    char path[FILE_PATH_SIZE];
    Error error;
    if (SECTIONS[row->kind].folder == &FOLDER_SAVES)
        return saved_games_continue(app, listing, row->index);
    save_folder_item_path(listing, row->index, path);
    return go_into(app, replay_viewer_screen(app, path, &error), &error);
}

/* A save is shared as it is, and a replay as the challenge to beat its result. */
static Transition share(const SavedGames *screen, App *app, const Row *row)
{
    char path[FILE_PATH_SIZE];
    Buffer text = {0};
    Session session = {0};
    Document document = {0};
    Error error;
    save_folder_item_path(&screen->listings[row->kind], row->index, path);
    const bool read = file_read(path, &text, &error) || error_system(&error, "Cannot read it");
    const Source file = file_source("Cannot share it", &text); /* its name begins each message */
    const bool made =
        read &&
        (SECTIONS[row->kind].folder == &FOLDER_SAVES
             ? save_read(&session, file, &error) && document_of_session(&document, &session, &error)
             : score_challenge_of_replay(&document, file, app_public_name(app), &error));
    const Screen code = made ? code_screen(app, &document, &error) : (Screen){0};
    document_free(&document);
    session_close(&session);
    buffer_free(&text);
    return go_into_or_notify(app, code, &error);
}

static bool can_share(const List *list)
{
    return list->count > 0 && SECTIONS[list->rows[list->selected].kind].shared;
}

static Transition handle(void *self, App *app, const Event *event)
{
    SavedGames *screen = self;
    const ListResult result = list_event(&screen->list, app, event);
    if (result == LIST_CHOSEN)
        return choose(screen, app, &screen->list.rows[screen->list.selected]);
    if (can_share(&screen->list) && list_asks_to_share(app, event))
        return share(screen, app, &screen->list.rows[screen->list.selected]);
    return list_transition(result);
}

static void fill(void *self, App *app)
{
    SavedGames *screen = self;
    screen->list.count = 0;
    for (int section = 0; section < SECTION_COUNT; section++) {
        Listing *listing = &screen->listings[section];
        save_folder_list(&app->paths, SECTIONS[section].folder, listing);
        const char *about =
            app->venue == VENUE_ARCADE && SECTIONS[section].folder == &FOLDER_REPLAYS
                ? "watch it, share its score as a challenge, or fetch it as a file or a film: see "
                  "Account"
                : SECTIONS[section].about;
        const int capacity =
            SECTIONS[section].folder->capacity +
            (SECTIONS[section].folder == &FOLDER_SAVES ? SAVE_FOLDER_MAX_RECEIVED : 0);
        for (int i = 0; i < int_min(listing->count, capacity); i++)
            list_add(&screen->list, section, i, "", about);
    }
}

static void add_column(char out[LIST_TEXT_SIZE], const char *text, int width)
{
    utf8_append_column(out, LIST_TEXT_SIZE, text, width);
    utf8_append(out, LIST_TEXT_SIZE, " ");
}

static void format_row(char out[LIST_TEXT_SIZE], const char *kind, const Summary *summary,
                       bool wide)
{
    out[0] = '\0';
    add_column(out, kind, wide ? 7 : 6);
    if (wide)
        add_column(out, summary->game, 9);
    add_column(out, summary->against, wide ? 17 : 9);
    add_column(out, summary->result, wide ? 15 : 10);
    utf8_append(out, LIST_TEXT_SIZE, "%s", summary->length);
}

/* Reads a row's file to fill in its text. There may be a hundred files, so this is called only for
 * rows near the selection. */
static void describe_row(const SavedGames *screen, Row *row, bool wide)
{
    const Listing *listing = &screen->listings[row->kind];
    char path[FILE_PATH_SIZE];
    save_folder_item_path(listing, row->index, path);
    const Summary summary = SECTIONS[row->kind].folder == &FOLDER_SAVES ? summary_of_save(path)
                                                                        : summary_of_replay(path);
    const bool received = save_folder_is_received(listing->items[row->index].name);
    format_row(row->label, received ? "friend" : SECTIONS[row->kind].kind, &summary, wide);
    row->value[0] = '\0';
    if (wide)
        clock_format(row->value, sizeof row->value, "%d %b %H:%M", listing->items[row->index].time);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    static const Summary columns = {"game", "playing", "result", "length"};
    SavedGames *screen = self;
    List *list = &screen->list;
    const bool wide = canvas->width >= MIN_WIDE_COLUMNS;
    char heading[LIST_TEXT_SIZE];
    if (wide != screen->wide)
        fill(screen, app);
    screen->wide = wide;
    for (int i = int_max(0, list->selected - canvas->height);
         i < int_min(list->count, list->selected + canvas->height); i++)
        if (!list->rows[i].label[0])
            describe_row(screen, &list->rows[i], wide);
    format_row(heading, "", &columns, wide);
    list_draw_page(list, app, canvas,
                   (ListPage){"Replays and saved games", "open", list->count ? heading : NULL,
                              PAGE_COLUMNS, .shares = can_share(list)});
    if (list->count == 0)
        canvas_centre(canvas, list->area, pen(ROLE_PLAIN), "Nothing yet: play a game first.");
}

static const ScreenType SAVED_GAMES = {handle, draw, .refresh = fill};

Screen saved_games_screen(Error *error)
{
    return screen_new(&SAVED_GAMES, sizeof(SavedGames), error);
}
