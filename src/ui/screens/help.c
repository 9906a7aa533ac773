#include "ui/screens/help.h"

#include "ui/screens/page.h"

enum { HELP_WIDTH = 80, ALL_ACTIONS = ACTIONS_MAX };

typedef struct {
    Buffer text;
    const Keymap *keymap;
    const Mission *mission; /* NULL, or the one whose assists alone are listed */
} Sheet;

static void add_entry(Sheet *sheet, const char *keys, const char *about)
{
    buffer_printf(&sheet->text, "%s\t%s\n", keys, about);
}

static void add_group(Sheet *sheet, const char *heading, const Action *group, int count, int seat)
{
    buffer_printf(&sheet->text, "%s=%s\n", sheet->text.size ? "\n" : "", heading);
    for (int i = 0; i < count && group[i].name; i++) {
        char keys[SCENE_TEXT_SIZE] = "";
        const Binding *binding = keymap_binding(sheet->keymap, group, seat, i);
        if (binding)
            keymap_append_keys(binding, keys, sizeof keys);
        if (keys[0] && (!sheet->mission || mission_allows(sheet->mission, group[i].kind)))
            add_entry(sheet, keys, group[i].about);
    }
}

/* `game` may be NULL. */
static Sheet begin(const App *app, const char *preface, const Game *game)
{
    Sheet sheet = {.keymap = &app->settings.keymap};
    buffer_put(&sheet.text, preface);
    for (int i = 0; game && game->help[i]; i++)
        buffer_printf(&sheet.text, "%s\n", game->help[i]);
    return sheet;
}

static Screen finish(Sheet *sheet, const App *app, const char *title, Error *error)
{
    add_group(sheet, "Everywhere", COMMON_ACTIONS, ALL_ACTIONS, WHOLE_KEYBOARD);
    add_entry(sheet, "ctrl-l", "redraw");
    if (app->venue == VENUE_HOME)
        add_entry(sheet, "ctrl-z", "suspend");
    return page_screen(title, HELP_WIDTH, &sheet->text, error);
}

Screen help_for_menus(const App *app, Error *error)
{
    Sheet sheet = begin(app, "", NULL);
    add_group(&sheet, "In menus", MENU_ACTIONS, ALL_ACTIONS, WHOLE_KEYBOARD);
    return finish(&sheet, app, "Help", error);
}

static Sheet add_keys(Sheet sheet, const App *app, const Game *game, SeatSet local)
{
    const Controls *controls = game->controls;
    const int people = seats_count(local);
    const bool mouse = controls->mouse && !(sheet.mission && sheet.mission->by_hand);
    if (people == 0)
        add_group(&sheet, "Watching", WATCH_ACTIONS, WATCH_STEP_BACK, WHOLE_KEYBOARD);
    if (people == 1)
        add_group(&sheet, "Keys", controls->actions, ALL_ACTIONS, WHOLE_KEYBOARD);
    for (int seat = 0; people > 1 && seat < SEATS_MAX; seat++)
        if (seats_have(local, seat))
            add_group(&sheet, game->seats.names[seat], controls->actions, ALL_ACTIONS, seat);
    if (people > 0 && mouse && app->settings.values[SETTING_MOUSE])
        add_entry(&sheet, "mouse", controls->mouse);
    return sheet;
}

Screen help_for_game(const App *app, const Game *game, SeatSet local, Error *error)
{
    Sheet sheet = add_keys(begin(app, "", game), app, game, local);
    return finish(&sheet, app, game->title, error);
}

Screen help_for_mission(const App *app, const Mission *mission, const char *advice, Error *error)
{
    const Game *game = mission->setup.game;
    Buffer preface = {0};
    buffer_put(&preface, advice);
    if (game->controls->automatic)
        buffer_put(&preface, "By hand means without the key that flies or aims for you.\n");
    if (mission_counts(mission, "guard"))
        buffer_put(&preface, "Guard counts the times that it steers you off a wall or a mine.\n");
    /* How a game is won against others would only mislead somebody who flies alone. */
    const bool alone = mission->setup.seat_count == 1 && game->seats.usual > 1;
    buffer_printf(&preface, "\n=%s\n", alone ? "Flying" : game->title);
    for (int i = alone; game->help[i]; i++)
        buffer_printf(&preface, "%s\n", game->help[i]);
    Sheet sheet = begin(app, buffer_text(&preface), NULL);
    sheet.mission = mission;
    sheet = add_keys(sheet, app, game, seat_bit(0));
    buffer_free(&preface);
    return finish(&sheet, app, mission->title, error);
}

Screen help_for_replay(const App *app, const Game *game, Error *error)
{
    Sheet sheet = begin(app, "", game);
    add_group(&sheet, "Watching", WATCH_ACTIONS, ALL_ACTIONS, WHOLE_KEYBOARD);
    return finish(&sheet, app, game->title, error);
}
