#include "ui/screens/menu.h"

#include "games/assets.h"
#include "games/duel/school.h"
#include "os/entropy.h"
#include "text/utf8.h"
#include "ui/picture/hints.h"
#include "ui/screens/friends.h"
#include "ui/screens/list.h"
#include "ui/screens/menu_preview.h"
#include "ui/screens/play.h"
#include "ui/screens/saved_games.h"
#include "ui/screens/settings.h"

enum { COLUMN_WIDTH = 30, COLUMN_HEIGHT = 23, SMALLEST_PREVIEW_ROWS = 12 };

typedef enum {
    ITEM_PLAY, /* these three have a game's number as their index */
    ITEM_RULES,
    ITEM_MAP,
    ITEM_SETTING,
    ITEM_FRIEND,
    ITEM_SCHOOL,
    ITEM_CONTINUE,
    ITEM_SAVED_GAMES,
    ITEM_SCORES,
    ITEM_SETTINGS,
    ITEM_QUIT,
} Item;

typedef struct {
    List list;
    MenuPreview preview;
    Listing saves;
    int rules[GAMES_MAX];
    int maps[GAMES_MAX]; /* 0 for the default, else one more than the asset's index */
    char latest_save[LIST_TEXT_SIZE];
    bool shown;
} Menu;

static const Source *chosen_map(const Menu *menu, int index)
{
    return menu->maps[index] ? assets_at(GAMES[index]->map_folder, menu->maps[index] - 1) : NULL;
}

static void add_choice(Menu *menu, Item item, int index, const char *label, const char *value)
{
    Row *row = list_add(&menu->list, (int)item, index, label, GAMES[index]->about);
    utf8_format(row->value, sizeof row->value, "%s", value);
    row->cycles = row->minor = true;
}

static void add_game(Menu *menu, const App *app, int index)
{
    const Game *game = GAMES[index];
    const Source *map = chosen_map(menu, index);
    list_add(&menu->list, ITEM_PLAY, index, game->title, game->about);
    if (game->seat_count > 1) {
        Row *row = list_add_setting(&menu->list, ITEM_SETTING, app, SETTING_OPPONENT);
        row->about = settings_opponent(&app->settings)->about;
        row->minor = true;
    }
    if (game->rules)
        add_choice(menu, ITEM_RULES, index, "rules", game->rules[menu->rules[index]]);
    if (game->map_kind)
        add_choice(menu, ITEM_MAP, index, game->map_kind, map ? map->name : game->default_map);
}

static void fill(Menu *menu, const App *app)
{
    List *list = &menu->list;
    const Row selected = list->rows[list->selected];
    list->count = 0;
    save_folder_list(&app->paths, &FOLDER_SAVES, &menu->saves);
    if (menu->saves.count > 0) {
        saved_games_describe(menu->saves.items, menu->latest_save, sizeof menu->latest_save);
        list_add(list, ITEM_CONTINUE, 0, "Continue", menu->latest_save);
    }
    for (int i = 0; GAMES[i]; i++)
        add_game(menu, app, i);
    list_add(list, ITEM_FRIEND, 0, "Duel a friend", "at this keyboard, or from another terminal");
    list_add(list, ITEM_SCHOOL, 0, SCHOOL_GAME.title, "learn to fly in a minute");
    if (!app->paths.stores_nothing) {
        list_add(list, ITEM_SAVED_GAMES, 0, "Replays and saves",
                 "the last games, kept by themselves");
        list_add(list, ITEM_SCORES, 0, "Scores", NULL);
    }
    list_add(list, ITEM_SETTINGS, 0, "Settings", "keys, assists and more");
    list_add_setting(list, ITEM_SETTING, app, SETTING_DISPLAY)->minor = true;
    list_add(list, ITEM_QUIT, 0, "Quit", NULL);
    /* The selection stays on its row as Continue comes and goes; at first that is the duel. */
    for (int i = 0; i < list->count; i++)
        if (list->rows[i].kind == selected.kind && list->rows[i].index == selected.index)
            list->selected = i;
}

static Setup setup_for(const Menu *menu, int index)
{
    return (Setup){
        .seed = entropy_seed(), .rules = menu->rules[index], .map = chosen_map(menu, index)};
}

static void play(App *app, const Game *game, Setup setup)
{
    const Pilot pilots[SEATS_MAX] = {app_person(app),
                                     pilot_builtin(settings_opponent(&app->settings))};
    play_start(app, game, &setup, pilots);
}

static void change(Menu *menu, App *app, const Row *row, int step)
{
    const int index = row->index;
    int count = 0;
    if (row->kind == ITEM_SETTING) {
        app_set(app, (Setting)index, settings_cycle(&app->settings, (Setting)index, step));
    } else if (row->kind == ITEM_RULES) {
        while (GAMES[index]->rules[count])
            count++;
        menu->rules[index] = int_wrap(menu->rules[index] + step, int_max(1, count));
    } else {
        while (assets_at(GAMES[index]->map_folder, count))
            count++;
        menu->maps[index] = int_wrap(menu->maps[index] + step, count + 1);
        if (GAMES[index] == menu->preview.live.session.game)
            menu_preview_start(&menu->preview, chosen_map(menu, index));
    }
}

static void choose(Menu *menu, App *app, const Row *row)
{
    switch ((Item)row->kind) {
    case ITEM_PLAY:
    case ITEM_RULES:
    case ITEM_MAP:
        play(app, GAMES[row->index], setup_for(menu, row->index));
        break;
    case ITEM_SETTING:
        if (row->index == SETTING_OPPONENT)
            play(app, GAMES[0], setup_for(menu, 0));
        else
            change(menu, app, row, 1);
        break;
    case ITEM_FRIEND:
        friends_open(app, setup_for(menu, 0));
        break;
    case ITEM_SCHOOL:
        app->newcomer = false;
        play(app, &SCHOOL_GAME, (Setup){0});
        break;
    case ITEM_CONTINUE:
        saved_games_continue(app, &menu->saves, 0);
        break;
    case ITEM_SAVED_GAMES:
        saved_games_open(app);
        break;
    case ITEM_SCORES:
        saved_games_show_scores(app);
        break;
    case ITEM_SETTINGS:
        preferences_open(app);
        break;
    case ITEM_QUIT:
        app_quit(app);
        break;
    }
}

static bool handle(void *self, App *app, const Event *event)
{
    Menu *menu = self;
    const ListResult result = list_event(&menu->list, app, event);
    const Row *row = &menu->list.rows[menu->list.selected];
    menu_preview_wake(&menu->preview, app->now);
    if (app_action(app, MENU_ACTIONS, event) == MENU_SCHOOL)
        choose(menu, app, &(Row){.kind = ITEM_SCHOOL});
    else if (result == LIST_CHOSEN)
        choose(menu, app, row);
    else if (result == LIST_NEXT || result == LIST_PREVIOUS)
        change(menu, app, row, result == LIST_NEXT ? 1 : -1);
    menu->shown = false;
    return result != LIST_IGNORED;
}

static bool advance(void *self, App *app)
{
    Menu *menu = self;
    const bool on_top = app_on_top(app, menu);
    if (on_top && !menu->shown) { /* a key, or another screen, may have changed the rows */
        fill(menu, app);
        menu_preview_wake(&menu->preview, app->now);
    }
    menu->shown = on_top;
    return on_top && !app_too_small(app) && menu_preview_advance(&menu->preview, app->now);
}

static void draw_column(Menu *menu, const App *app, Canvas *canvas, Rect area)
{
    const bool tall = area.height > menu->list.count + 6;
    char offer[SCENE_TEXT_SIZE];
    char key[KEY_NAME_SIZE];
    Rect line = {area.x, area.y + (area.height >= COLUMN_HEIGHT), area.width, 1};
    canvas_centre(canvas, line, bold(ROLE_PLAIN), "S P A C E B A L L S");
    canvas_put(canvas, line.x + 2, line.y, pen(ROLE_RED), U'●');
    canvas_put(canvas, line.x + line.width - 4, line.y, pen(ROLE_BLUE), U'○');
    line.y++;
    keymap_key_name(&app->settings.keymap, MENU_ACTIONS, HAND_BOTH, MENU_SCHOOL, key);
    utf8_format(offer, sizeof offer, "New here? %s: flight school", key);
    if (app->newcomer)
        canvas_centre(canvas, line, bold(ROLE_ACCENT), offer);
    line.y += 1 + tall;
    list_draw(&menu->list, canvas,
              (Rect){area.x, line.y, area.width, area.y + area.height - line.y});
}

static void draw(void *self, App *app, Canvas *canvas)
{
    Menu *menu = self;
    const Keymap *keymap = &app->settings.keymap;
    const int height = canvas->height - 1;
    const int beside = int_min(height - 2, (canvas->width - COLUMN_WIDTH - 4) / 2);
    Rect column = {0, 0, COLUMN_WIDTH, int_min(height, COLUMN_HEIGHT)};
    column.y = (height - column.height) / 2;
    if (beside >= SMALLEST_PREVIEW_ROWS) {
        column.x = (canvas->width - COLUMN_WIDTH - 2 * beside - 3) / 2;
        menu_preview_draw(
            &menu->preview, app, canvas,
            (Rect){column.x + COLUMN_WIDTH + 2, (height - beside) / 2, 2 * beside, beside});
    } else { /* behind the menu, as far as it shows */
        const int rows = int_min(height - 2, canvas->width / 2 - 1);
        column.x = (canvas->width - COLUMN_WIDTH) / 2;
        menu_preview_draw(&menu->preview, app, canvas,
                          (Rect){canvas->width / 2 - rows, (height - rows) / 2, 2 * rows, rows});
        canvas_box(canvas, (Rect){column.x - 1, column.y - 1, column.width + 2, column.height + 2},
                   ROLE_FAINT);
    }
    draw_column(menu, app, canvas, column);
    Hints hints = {0};
    hints_add_common(&hints, keymap, COMMON_CONFIRM, "play");
    hints_add_common(&hints, keymap, COMMON_QUIT, NULL);
    hints_add_common(&hints, keymap, COMMON_ASCII,
                     canvas->ascii ? "braille" : "ASCII, if no shapes show");
    hints_add_common(&hints, keymap, COMMON_HELP, NULL);
    hints_draw_bar(canvas, (Rect){0, height, canvas->width, 1}, &hints);
}

static void close_menu(void *self, App *app)
{
    (void)app;
    menu_preview_close(&((Menu *)self)->preview);
}

static const ScreenType MENU = {
    .event = handle, .advance = advance, .draw = draw, .close = close_menu};

void menu_open(App *app)
{
    Menu *menu = app_push(app, &MENU, sizeof *menu);
    if (!menu)
        return;
    fill(menu, app);
    menu_preview_start(&menu->preview, NULL);
}

void menu_return(App *app, const void *screen)
{
    const bool first = app->screens[0].self == screen;
    app_pop(app, screen);
    if (first)
        menu_open(app);
}
