#include "ui/screens/menu.h"

#include "games/assets.h"
#include "games/registry.h"
#include "os/date.h"
#include "room/directory.h"
#include "store/achievements.h"
#include "store/library.h"
#include "store/summary.h"
#include "text/utf8.h"
#include "ui/arcade/arcade.h"
#include "ui/arcade/meeting.h"
#include "ui/arcade/menu_rows.h"
#include "ui/game/daily_view.h"
#include "ui/game/local_game.h"
#include "ui/screens/campaign_map.h"
#include "ui/screens/friends.h"
#include "ui/screens/hangar.h"
#include "ui/screens/level_picker.h"
#include "ui/screens/library_item.h"
#include "ui/screens/list.h"
#include "ui/screens/menu_view.h"
#include "ui/screens/page.h"
#include "ui/screens/paste.h"
#include "ui/screens/saved_games.h"
#include "ui/screens/settings.h"
#include "ui/screens/sharing.h"
#include "ui/screens/workshop.h"

#include <stdlib.h>

enum { RECORDS_COLUMNS = 60 };

/* The values of Menu.previewed that are not an index into GAMES. */
enum { PREVIEW_NOTHING = -1, PREVIEW_SAVE = -2 };

typedef enum {
    ITEM_PLAY, /* the rows of the first four kinds have an index into GAMES */
    ITEM_RULES,
    ITEM_SEATS,
    ITEM_MAP,
    ITEM_OPPONENT,
    ITEM_FRIEND,
    ITEM_CAMPAIGN,
    ITEM_DAILY,
    ITEM_CONTINUE,
    ITEM_ARCADE,
    ITEM_WORKSHOP,
    ITEM_SAVED_GAMES,
    ITEM_RECORDS,
    ITEM_SETTINGS,
    ITEM_QUIT,
} Item;

/* The map that a game's row has chosen from the library. */
typedef struct {
    LibraryItem item;
    Document document;
    Source source; /* its text is NULL unless such a map is chosen */
} OwnMap;

typedef struct {
    MenuPreview preview;
    List list;
    ChallengeBanner banner;
    int previewed;
    int open_rooms;
    Listing saves;
    int rule_sets[MAX_GAMES];
    int seat_counts[MAX_GAMES]; /* 0 for the game's usual number */
    int maps[MAX_GAMES];        /* 0 for the default, else one more than the asset's index */
    OwnMap own_maps[MAX_GAMES]; /* these come after the assets, and before the default */
    char latest_save[LIST_TEXT_SIZE], opponent[SCENE_TEXT_SIZE], daily[SCENE_TEXT_SIZE];
    bool rows_current;  /* no key or other screen has changed the rows since fill() */
    bool loaded;        /* no other screen has been on top since reload() */
    int arcade_version; /* Arcade.version when the rows were made */
} Menu;

/* Returns the index in GAMES of the game that has the ladder. Friends also play that one by
 * default. */
static int ladder_game(void)
{
    int index = 0;
    while (!game_has(GAMES[index], CAPABILITY_LADDER))
        index++;
    return index;
}

static const Source *chosen_map(const Menu *menu, int index)
{
    if (menu->own_maps[index].source.text)
        return &menu->own_maps[index].source;
    return menu->maps[index] ? assets_at(GAMES[index]->maps->folder, menu->maps[index] - 1) : NULL;
}

static int seat_count(const Menu *menu, int index)
{
    return menu->seat_counts[index] ? menu->seat_counts[index] : GAMES[index]->seats.usual;
}

static bool leads_to_hangar(const Menu *menu, int index)
{
    return voyage_is_chosen(GAMES[index], menu->rule_sets[index]);
}

static const char *about_game(const Menu *menu, int index)
{
    return leads_to_hangar(menu, index) ? GAMES[index]->voyage->about : GAMES[index]->about;
}

static Row *add_choice(Menu *menu, Item item, int index, const char *label, const char *value)
{
    Row *row = list_add(&menu->list, (int)item, index, label, about_game(menu, index));
    utf8_format(row->value, sizeof row->value, "%s", value);
    row->cycles = row->minor = true;
    return row;
}

static bool has_levels(const Game *game)
{
    return game->maps && game->maps->par;
}

static void add_opponent(Menu *menu, const App *app, const Game *game)
{
    const BuiltinPilot *pilot = settings_opponent(&app->settings, game).builtin;
    Row *row = list_add_setting(&menu->list, ITEM_OPPONENT, app, SETTING_OPPONENT);
    row->about = pilot->unranked ? pilot->about : menu->opponent;
    row->minor = true;
    utf8_format(menu->opponent, sizeof menu->opponent, "rung %d of the ladder: %s",
                game_rung(game, pilot), pilot->about);
}

static void add_game(Menu *menu, const App *app, int index)
{
    const Game *game = GAMES[index];
    const Source *map = chosen_map(menu, index);
    list_add(&menu->list, ITEM_PLAY, index, game->title, about_game(menu, index));
    if (game == registry_game_with(CAPABILITY_LADDER))
        add_opponent(menu, app, game);
    if (game->rule_sets)
        add_choice(menu, ITEM_RULES, index, "rules", game->rule_sets[menu->rule_sets[index]]);
    if (game->seats.usual > 2) { /* built-in pilots fill the other seats */
        Row *row = add_choice(menu, ITEM_SEATS, index, "players", "");
        utf8_format(row->value, sizeof row->value, "%d", seat_count(menu, index));
    }
    if (!game->maps)
        return;
    Row *row = add_choice(menu, ITEM_MAP, index, game->maps->kind,
                          map ? map->name : game->maps->default_name);
    if (has_levels(game) && map)
        row->about = "choose from all levels, with par and your best";
}

static void add_campaign(List *list, const App *app)
{
    Row *row = list_add(list, ITEM_CAMPAIGN, 0, "Campaign",
                        "missions in all the games, from flight school on");
    const int stars = progress_all_stars(&app->results.progress);
    char key[KEY_NAME_SIZE];
    keymap_key_name(&app->settings.keymap, MENU_ACTIONS, WHOLE_KEYBOARD, MENU_SCHOOL, key);
    row->notable = app->newcomer;
    if (app->newcomer)
        utf8_format(row->value, sizeof row->value, "New here? Press %s", key);
    else if (stars > 0)
        utf8_format(row->value, sizeof row->value, "%d ★", stars);
}

/* After a longer title and medal, a long streak fits the row only with its unit cut short. */
enum { DAILY_ROOMY_COLUMNS = 16 };

static void add_daily(Menu *menu, const App *app)
{
    const DailyId today = daily_on(date_today());
    const DailyRules *rules = &DAILY_RULES[today.kind];
    const DailyResult *result = progress_day(&app->results.progress, today);
    const int streak = progress_streak(&app->results.progress, today.date);
    char wait[SCENE_WORD_SIZE];
    daily_time_to_next(wait);
    utf8_format(menu->daily, sizeof menu->daily, "%s; %s comes in %s", rules->about,
                daily_next_title(), wait);
    Row *row = list_add(&menu->list, ITEM_DAILY, 0, "Daily", menu->daily);
    row->notable = !result && streak > 0; /* the streak is at stake */
    utf8_format(row->value, sizeof row->value, "%s", rules->title);
    if (result)
        utf8_append(row->value, sizeof row->value, ", %s",
                    result->medal == MEDAL_NONE ? "done" : MEDAL_NAMES[result->medal]);
    if (streak >= 10 && utf8_width(row->value) > DAILY_ROOMY_COLUMNS)
        utf8_append(row->value, sizeof row->value, ", %d d", streak);
    else if (streak > 0)
        utf8_append(row->value, sizeof row->value, ", %d day%s", streak, plural(streak));
}

static void add_friends(List *list, int open_rooms)
{
    Row *row = list_add(list, ITEM_FRIEND, 0, "Friends",
                        "play together from several terminals, or at this keyboard");
    row->notable = true;
    if (open_rooms > 0)
        utf8_format(row->value, sizeof row->value, "%d room%s open", open_rooms,
                    plural(open_rooms));
}

static bool load_own_map(OwnMap *own, const App *app)
{
    Error ignored; /* the workshop says what is wrong with a map */
    const bool plays = library_load(&app->paths, &own->item, &own->document, &ignored) &&
                       document_validate(&own->document, &ignored);
    own->source = plays ? document_source(&own->document) : (Source){0};
    return plays;
}

/* Reads the open rooms and the player's results. Each game with levels then offers its first
 * unsolved level. */
static void reload(Menu *menu, App *app)
{
    Directory directory = {0};
    if (app->venue == VENUE_HOME)
        directory_list(&directory, ROOM_FRIENDS);
    menu->open_rooms = directory.count;
    result_store_load(&app->results);
    for (int i = 0; GAMES[i]; i++)
        if (has_levels(GAMES[i]))
            menu->maps[i] = 1 + level_picker_next(app, GAMES[i]);
        else if (menu->own_maps[i].source.text && !load_own_map(&menu->own_maps[i], app))
            menu->maps[i] = 0;
    menu->previewed = PREVIEW_NOTHING;
}

static void add_continue(Menu *menu, const App *app)
{
    save_folder_list(&app->paths, &FOLDER_SAVES, &menu->saves);
    if (menu->saves.count == 0)
        return;
    saved_games_describe(menu->saves.items, menu->latest_save, sizeof menu->latest_save);
    Row *row = list_add(&menu->list, ITEM_CONTINUE, 0, "Continue", menu->latest_save);
    if (saved_games_find_voyage(&menu->saves, registry_game_with(CAPABILITY_VOYAGE)) == 0) {
        char path[FILE_PATH_SIZE];
        save_folder_item_path(&menu->saves, 0, path);
        utf8_format(row->value, sizeof row->value, "%s", summary_of_save(path).result);
    }
}

static void add_games(Menu *menu, const App *app)
{
    for (int i = 0; GAMES[i]; i++)
        add_game(menu, app, i);
}

static void add_workshop(List *list, const App *app)
{
    Row *row = list_add(list, ITEM_WORKSHOP, 0, "Workshop",
                        "make levels and arenas, and swap them as codes");
    char key[KEY_NAME_SIZE];
    keymap_key_name(&app->settings.keymap, MENU_ACTIONS, WHOLE_KEYBOARD, MENU_WORKSHOP, key);
    utf8_format(row->value, sizeof row->value, "press %s", key);
}

static void add_last_rows(List *list, const App *app)
{
    if (!app->paths.stores_nothing) {
        list_add(list, ITEM_SAVED_GAMES, 0, "Replays and saves",
                 "the last games, kept by themselves");
        list_add(list, ITEM_RECORDS, 0, "Records", "your stars, medals, duels and best games");
    }
    list_add(list, ITEM_SETTINGS, 0, "Settings", "themes, keys, assists and more");
    list_add(list, ITEM_QUIT, 0, "Quit", NULL);
}

/* Returns the row that the next list_add() will fill. */
static Row *next_row(List *list)
{
    return &list->rows[list->count];
}

static void add_home_rows(Menu *menu, const App *app)
{
    List *list = &menu->list;
    add_continue(menu, app);
    add_games(menu, app);
    Row *second_group = next_row(list);
    add_campaign(list, app);
    add_daily(menu, app);
    add_friends(list, menu->open_rooms);
    add_workshop(list, app);
    Row *last_group = next_row(list);
    add_last_rows(list, app);
    second_group->heading = last_group->heading = "";
}

/* An arcade has more rows than can be taken in at a glance, so they are on three pages. */
static void add_arcade_rows(Menu *menu, const App *app)
{
    List *list = &menu->list;
    menu->arcade_version = app->arcade->version;
    add_continue(menu, app);
    add_campaign(list, app);
    add_daily(menu, app);
    add_workshop(list, app);
    menu_rows_add_multiplayer(list, app, ITEM_ARCADE);
    Row *games = next_row(list);
    add_games(menu, app);
    Row *more = next_row(list);
    menu_rows_add_account(list, app, ITEM_ARCADE);
    add_last_rows(list, app);
    list->rows[0].tab = "Start";
    games->tab = "Games";
    more->tab = "More";
}

/* Returns the first row of that kind and index, or `otherwise`. */
static int find_row(const List *list, int kind, int index, int otherwise)
{
    for (int i = 0; i < list->count; i++)
        if (list->rows[i].kind == kind && list->rows[i].index == index)
            return i;
    return otherwise;
}

static void fill(Menu *menu, App *app)
{
    List *list = &menu->list;
    const Row selected = list->rows[list->selected];
    const bool is_new = list->count == 0;
    list->count = 0;
    list->folds = true;
    if (app->venue == VENUE_ARCADE)
        add_arcade_rows(menu, app);
    else
        add_home_rows(menu, app);
    /* The selection stays on its row when other rows come and go. It goes back to where it started
     * if its row has gone. */
    list->selected = find_row(list, app->venue == VENUE_ARCADE ? ITEM_CAMPAIGN : ITEM_PLAY, 0, 0);
    if (!is_new)
        list->selected = find_row(list, selected.kind, selected.index, list->selected);
}

/* Returns the setup of the game at `index`, with the choices that its rows show. */
static Setup setup_for(const Menu *menu, const App *app, int index)
{
    Setup setup = sharing_setup(app, GAMES[index], chosen_map(menu, index));
    setup.rule_set = menu->rule_sets[index];
    setup.seat_count = seat_count(menu, index);
    return setup;
}

static Transition go_to_campaign(App *app, int mission)
{
    Error error;
    return go_into(app, campaign_map_screen(app, mission, &error), &error);
}

/* Makes the page of the player's stars, medals, ladder results and boards. */
static Screen records_screen(App *app, Error *error)
{
    Campaign campaign;
    Buffer text = {0};
    if (!campaign_load(&campaign, error))
        return (Screen){0};
    Scores *scores = result_store_scores(&app->results);
    if (!scores) {
        error_system(error, "scores");
        return (Screen){0};
    }
    result_store_load(&app->results);
    achievements_write((Achievements){scores, &app->results.progress, &campaign, date_today()}, "=",
                       &text);
    free(scores);
    return page_screen("Records", RECORDS_COLUMNS, &text, error);
}

/* Steps through the default, the built-in maps, and those maps of the library that play. The
 * library's levels are in the level picker instead. */
static void change_map(Menu *menu, const App *app, int index, int step)
{
    const GameMaps *maps = GAMES[index]->maps;
    const int first_own = 1 + assets_count(maps->folder);
    OwnMap *own = &menu->own_maps[index];
    int *chosen = &menu->maps[index];
    Library library = {0};
    library_list(&library, &app->paths);
    const int count = first_own + (has_levels(GAMES[index]) ? 0 : library.count);
    do {
        own->source.text = NULL;
        *chosen = int_wrap(*chosen + step, count);
        if (*chosen < first_own)
            break;
        own->item = library.items[*chosen - first_own];
    } while (own->item.kind != document_kind_of_maps(maps) || !load_own_map(own, app));
    library_free(&library);
}

static void change(Menu *menu, App *app, const Row *row, int step)
{
    const int index = row->index;
    if (row->kind == ITEM_OPPONENT) {
        app_set(app, (Setting)index, settings_cycle(&app->settings, (Setting)index, step));
    } else if (row->kind == ITEM_RULES) {
        menu->rule_sets[index] =
            int_wrap(menu->rule_sets[index] + step, game_rule_set_count(GAMES[index]));
    } else if (row->kind == ITEM_SEATS) {
        menu->seat_counts[index] =
            int_clamp(seat_count(menu, index) + step, int_max(2, GAMES[index]->seats.min),
                      GAMES[index]->seats.max);
    } else {
        change_map(menu, app, index, step);
    }
    if (row->kind != ITEM_OPPONENT)
        menu->previewed = PREVIEW_NOTHING;
}

static Transition play(const Menu *menu, App *app, int index, const Setup *setup)
{
    const OwnMap *own = &menu->own_maps[index];
    return own->source.text ? library_item_play(app, &own->item) : local_game_start(app, setup);
}

static Transition choose(Menu *menu, App *app, const Row *row)
{
    /* A row that has no game of its own passes on the ladder's game, as the menu has set it up. */
    const int game = row->kind <= ITEM_MAP ? row->index : ladder_game();
    const Setup setup = setup_for(menu, app, game);
    Error error;
    switch ((Item)row->kind) {
    case ITEM_MAP:
        if (has_levels(setup.game) && setup.map)
            return go_into(app, level_picker_screen(setup.game, menu->maps[row->index] - 1, &error),
                           &error);
        return play(menu, app, game, &setup);
    case ITEM_PLAY:
    case ITEM_RULES:
    case ITEM_SEATS:
    case ITEM_OPPONENT:
        if (voyage_is_chosen(setup.game, setup.rule_set))
            return go_into(app, hangar_screen(setup.game, &error), &error);
        return play(menu, app, game, &setup);
    case ITEM_FRIEND:
        return go_into(app, friends_screen(app, &setup, &error), &error);
    case ITEM_CAMPAIGN:
        return go_to_campaign(app, CAMPAIGN_NO_MISSION);
    case ITEM_DAILY:
        return go_into(app, daily_screen(app, daily_on(date_today()), &error), &error);
    case ITEM_CONTINUE:
        return saved_games_continue(app, &menu->saves, 0);
    case ITEM_ARCADE:
        return menu_rows_choose(app, row->index, &setup);
    case ITEM_WORKSHOP:
        return go_into(app, workshop_screen(&error), &error);
    case ITEM_SAVED_GAMES:
        return go_into(app, saved_games_screen(&error), &error);
    case ITEM_RECORDS:
        return go_into(app, records_screen(app, &error), &error);
    case ITEM_SETTINGS:
        return go_into(app, settings_screen(app, &error), &error);
    case ITEM_QUIT:
        return go(GO_QUIT);
    }
    return go(GO_NOWHERE);
}

static Transition handle(void *self, App *app, const Event *event)
{
    Menu *menu = self;
    menu->rows_current = false;
    if (app->venue == VENUE_ARCADE) {
        const Transition answer = meeting_answer(&menu->banner, app, event);
        if (answer.kind != GO_UNHANDLED)
            return answer;
    }
    const ListResult result = list_event(&menu->list, app, event);
    const Row *row = &menu->list.rows[menu->list.selected];
    if (app_action(app, MENU_ACTIONS, event) == MENU_SCHOOL)
        return go_to_campaign(app, 0);
    if (app_action(app, MENU_ACTIONS, event) == MENU_WORKSHOP)
        return choose(menu, app, &(Row){.kind = ITEM_WORKSHOP});
    if (result == LIST_CHOSEN)
        return choose(menu, app, row);
    if (result == LIST_NEXT || result == LIST_PREVIOUS)
        change(menu, app, row, result == LIST_NEXT ? 1 : -1);
    /* The main menu ignores LIST_BACK. */
    return result == LIST_IGNORED ? paste_event(app, event) : go(GO_NOWHERE);
}

static int preview_wanted(const Menu *menu)
{
    const Row *row = &menu->list.rows[menu->list.selected];
    if (row->kind <= ITEM_MAP)
        return row->index;
    if (row->kind == ITEM_CONTINUE)
        return PREVIEW_SAVE;
    for (int i = 0; row->kind == ITEM_DAILY && GAMES[i]; i++)
        if (GAMES[i] == daily_game(daily_on(date_today()).kind))
            return i;
    /* A row with no game of its own leaves the picture as it is, which costs the link nothing. */
    return row->kind < ITEM_DAILY || menu->previewed < 0 ? ladder_game() : menu->previewed;
}

static void update_preview(Menu *menu, const App *app)
{
    const int wanted = preview_wanted(menu);
    char path[FILE_PATH_SIZE];
    if (wanted == PREVIEW_SAVE) {
        save_folder_item_path(&menu->saves, 0, path);
        menu_preview_load(&menu->preview, path);
    } else if (wanted != menu->previewed) {
        menu_preview_start(&menu->preview, setup_for(menu, app, wanted));
    }
    menu->previewed = wanted;
    menu_preview_wake(&menu->preview, app->now);
}

static Transition advance(void *self, App *app, bool on_top)
{
    Menu *menu = self;
    if (on_top && !menu->loaded)
        reload(menu, app);
    if (on_top && app->venue == VENUE_ARCADE)
        arcade_refresh(app);
    if (on_top && !menu->rows_current) { /* a key, or another screen, may have changed the rows */
        fill(menu, app);
        update_preview(menu, app);
    } else if (on_top && app->venue == VENUE_ARCADE &&
               menu->arcade_version != app->arcade->version) {
        fill(menu, app);
        app->needs_redraw = true;
    }
    menu->rows_current = menu->loaded = on_top;
    return menu_preview_advance(self, app, on_top);
}

static bool starts_game(const Row *row)
{
    return row->kind <= ITEM_OPPONENT || row->kind == ITEM_CONTINUE;
}

static const char *verb_for(const Row *row)
{
    if (starts_game(row))
        return "play";
    return row->kind == ITEM_QUIT ? "quit" : "open";
}

static void draw(void *self, App *app, Canvas *canvas)
{
    Menu *menu = self;
    const Row *row = &menu->list.rows[menu->list.selected];
    const Rect logo = menu_view_draw(app, canvas, &menu->list, &menu->preview,
                                     (MenuViewOptions){verb_for(row), true, !starts_game(row)});
    if (app->venue == VENUE_ARCADE)
        meeting_draw_challenge(&menu->banner, app, canvas, logo);
}

static void close_menu(void *self, App *app, bool last)
{
    Menu *menu = self;
    menu_preview_close(self, app, last);
    for (int i = 0; GAMES[i]; i++)
        document_free(&menu->own_maps[i].document);
}

static const ScreenType MENU = {handle, draw, advance, menu_preview_moving, .close = close_menu};

Screen menu_screen(App *app, Error *error)
{
    const Screen screen = screen_new(&MENU, sizeof(Menu), error);
    Menu *menu = screen.self;
    if (menu) {
        for (int i = 0; GAMES[i]; i++)
            menu->rule_sets[i] = voyage_or_default_rules(GAMES[i]);
        reload(menu, app);
        menu->loaded = true;
        fill(menu, app);
        update_preview(menu, app);
    }
    return screen;
}
