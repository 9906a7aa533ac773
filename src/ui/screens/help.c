#include "ui/screens/help.h"

#include "text/utf8.h"
#include "ui/screens/page.h"

enum { KEYS_COLUMNS = 13, ENTRY_COLUMNS = 38, ALL_ACTIONS = ACTIONS_MAX };

typedef struct {
    Buffer text;
    const Keymap *keymap;
    int columns; /* of entries */
    int column;
} Sheet;

static void end_row(Sheet *sheet)
{
    if (sheet->column > 0)
        buffer_put(&sheet->text, "\n");
    sheet->column = 0;
}

static void add_entry(Sheet *sheet, const char *keys, const char *about)
{
    char entry[SCENE_TEXT_SIZE];
    utf8_format(entry, sizeof entry, "%s%*s %s", keys, int_max(0, KEYS_COLUMNS - utf8_length(keys)),
                "", about);
    buffer_put(&sheet->text, entry);
    if (++sheet->column == sheet->columns)
        end_row(sheet);
    else
        buffer_printf(&sheet->text, "%*s", int_max(1, ENTRY_COLUMNS - utf8_length(entry)), "");
}

static void add_group(Sheet *sheet, const char *heading, const Action *group, int count, Hand hand)
{
    end_row(sheet);
    buffer_printf(&sheet->text, "%s=%s\n", sheet->text.size ? "\n" : "", heading);
    for (int i = 0; i < count && group[i].name; i++) {
        char keys[SCENE_TEXT_SIZE] = "";
        keymap_append_keys(keymap_binding(sheet->keymap, group, hand, i), keys, sizeof keys);
        if (keys[0])
            add_entry(sheet, keys, group[i].about);
    }
}

static void add_game(Sheet *sheet, const App *app, const Game *game, HelpKind kind)
{
    const Controls *controls = game->controls;
    for (const char *const *line = game->help; *line; line++)
        buffer_printf(&sheet->text, "%s\n", *line);
    if (kind == HELP_WATCH || kind == HELP_REPLAY) {
        add_group(sheet, "Watching", WATCH_ACTIONS,
                  kind == HELP_WATCH ? WATCH_STEP_BACK : ALL_ACTIONS, HAND_BOTH);
        return;
    }
    if (kind == HELP_TWO_PLAYERS) {
        add_group(sheet, game->seat_names[0], controls->actions, ALL_ACTIONS, HAND_LEFT);
        add_group(sheet, game->seat_names[1], controls->actions, ALL_ACTIONS, HAND_RIGHT);
    } else {
        add_group(sheet, "Keys", controls->actions, ALL_ACTIONS, HAND_BOTH);
    }
    if (controls->mouse && app->settings.values[SETTING_MOUSE])
        add_entry(sheet, "mouse", controls->mouse);
}

void help_open(App *app, const Game *game, HelpKind kind)
{
    Sheet sheet = {.keymap = &app->settings.keymap,
                   .columns = app->width >= 2 * ENTRY_COLUMNS + 4 ? 2 : 1};
    if (game)
        add_game(&sheet, app, game, kind);
    else
        add_group(&sheet, "In menus", MENU_ACTIONS, ALL_ACTIONS, HAND_BOTH);
    add_group(&sheet, "Everywhere", COMMON_ACTIONS, ALL_ACTIONS, HAND_BOTH);
    if (app->kiosk)
        add_entry(&sheet, "ctrl-l", "redraw");
    else
        add_entry(&sheet, "ctrl-z ctrl-l", "suspend, redraw");
    end_row(&sheet);
    page_open(app, game ? game->title : "Help", &sheet.text);
}
