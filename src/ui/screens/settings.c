#include "ui/screens/settings.h"

#include "games/registry.h"
#include "os/entropy.h"
#include "store/theme.h"
#include "text/utf8.h"
#include "ui/screens/list.h"
#include "ui/screens/menu_view.h"

#include <string.h>

enum { ROWS_WIDTH = 39, PREVIEW_WIDTH = 60 };

typedef enum { ROW_SETTING, ROW_RESET, ROW_BINDING } RowKind;

static const char *const HEADINGS[SETTING_COUNT] = {
    [SETTING_THEME] = "Picture and sound",
    [SETTING_MOUSE] = "Terminal and link",
    [SETTING_GUARD] = "Duel",
    [SETTING_LAYOUT] = "Keys",
};

typedef struct {
    MenuPreview preview; /* shows what the theme and the look do */
    List list;
    bool awaiting_key; /* the next key goes to the selected binding */
} SettingsScreen;

static void fill_rows(SettingsScreen *screen, const App *app)
{
    const Keymap *keymap = &app->settings.keymap;
    List *list = &screen->list;
    list->count = 0;
    for (int setting = 0; setting < SETTING_COUNT; setting++) {
        Row *row = list_add_setting(list, ROW_SETTING, app, (Setting)setting);
        row->heading = HEADINGS[setting];
        if (setting == SETTING_COLORS && app->features.depth_is_fixed &&
            app_depth(app) > app->features.described)
            row->about = "this machine's ncurses sends only the colours that TERM describes";
    }
    list_add(list, ROW_RESET, 0, "reset the keys", "back to this keyboard's defaults");
    for (int i = 0; i < keymap->count; i++) {
        const Binding *binding = &keymap->bindings[i];
        Row *row =
            list_add(list, ROW_BINDING, i, binding->name, binding->group[binding->action].about);
        row->minor = true;
        keymap_append_keys(binding, row->value, sizeof row->value);
        if (screen->awaiting_key && list->selected == list->count - 1) {
            utf8_format(row->value, sizeof row->value, "press a key");
            row->about = "A key that it has already is removed. Esc changes nothing.";
        }
    }
}

/* Copies `old` to `keys`, with `key` removed if it was there and otherwise added at the front. */
static void toggle_key(const Key *old, Key key, Key keys[BINDING_KEYS])
{
    int count = 1;
    keys[0] = key;
    for (int i = 0; i < BINDING_KEYS; i++)
        if (old[i] == key)
            count = 0;
    for (int i = 0; i < BINDING_KEYS && count < BINDING_KEYS; i++)
        if (old[i] != key)
            keys[count++] = old[i];
    while (count < BINDING_KEYS)
        keys[count++] = KEY_NONE;
}

static void rebind(App *app, int index, Key key)
{
    Keymap *keymap = &app->settings.keymap;
    const Keymap before = *keymap;
    Key keys[BINDING_KEYS];
    toggle_key(keymap->bindings[index].keys, key, keys);
    keymap_bind(keymap, index, keys);
    for (int i = 0; i < keymap->count; i++) {
        if (keymap->bindings[i].keys[0] == KEY_NONE && before.bindings[i].keys[0] != KEY_NONE) {
            app_notify(app, "That is the last key of %s: give it another first.",
                       keymap->bindings[i].name);
            *keymap = before;
            return;
        }
    }
    for (int i = 0; i < keymap->count; i++) {
        if (memcmp(before.bindings[i].keys, keymap->bindings[i].keys, sizeof keys) == 0)
            continue;
        app->config.waiting.bindings[i] = true;
        if (i != index)
            app_notify(app, "The key was taken from %s.", keymap->bindings[i].name);
    }
}

static void reset_keys(App *app)
{
    ConfigChanges *changes = &app->config.waiting;
    keymap_reset(&app->settings.keymap, app->settings.keymap.layout);
    app_notify(app, "The keys are back to their defaults.");
    changes->forget_bindings = true;
    memset(changes->bindings, 0, sizeof changes->bindings);
}

static void change(App *app, Setting setting, int step)
{
    ThemeNames themes;
    if (setting != SETTING_THEME) {
        app_set(app, setting, settings_cycle(&app->settings, setting, step));
        return;
    }
    theme_list(&app->paths, &themes);
    const int index = choice_find(themes.names, app->settings.theme);
    app_set_theme(app, themes.names[index < 0 ? 0 : int_wrap(index + step, themes.count)]);
}

static Transition navigate(SettingsScreen *screen, App *app, const Event *event)
{
    const ListResult result = list_event(&screen->list, app, event);
    const Row *row = &screen->list.rows[screen->list.selected];
    if (result == LIST_CHOSEN && row->kind == ROW_RESET)
        reset_keys(app);
    else if (result == LIST_CHOSEN && row->kind == ROW_BINDING)
        screen->awaiting_key = true;
    else if (result == LIST_CHOSEN || result == LIST_NEXT || result == LIST_PREVIOUS)
        change(app, (Setting)row->index, result == LIST_PREVIOUS ? -1 : 1);
    return list_transition(result);
}

static Transition handle(void *self, App *app, const Event *event)
{
    SettingsScreen *screen = self;
    char name[KEY_NAME_SIZE];
    Transition transition = go(GO_NOWHERE);
    menu_preview_wake(&screen->preview, app->now);
    if (!screen->awaiting_key) {
        transition = navigate(screen, app, event);
    } else if (event_is_key_down(event) && key_name(event->key, name)) {
        screen->awaiting_key = false;
        if (event->key != KEY_ESCAPE)
            rebind(app, screen->list.rows[screen->list.selected].index, event->key);
    }
    return transition;
}

static void draw(void *self, App *app, Canvas *canvas)
{
    SettingsScreen *screen = self;
    fill_rows(screen, app); /* a new layout's keys may have been loaded since the last event */
    const Rect side =
        list_draw_page(&screen->list, app, canvas,
                       (ListPage){"Settings", "change", .width = ROWS_WIDTH, PREVIEW_WIDTH});
    if (side.width > 0)
        menu_preview_draw(
            &screen->preview, app, canvas,
            (Rect){side.x, side.y, side.width, int_min(side.height, PREVIEW_WIDTH / 2)});
}

static const ScreenType SETTINGS = {handle, draw, menu_preview_advance, menu_preview_moving,
                                    .close = menu_preview_close};

Screen settings_screen(const App *app, Error *error)
{
    const Screen screen = screen_new(&SETTINGS, sizeof(SettingsScreen), error);
    SettingsScreen *self = screen.self;
    if (self) {
        fill_rows(self, app);
        menu_preview_start(&self->preview,
                           (Setup){registry_game_with(CAPABILITY_LADDER), .seed = entropy_seed()});
        menu_preview_wake(&self->preview, app->now);
    }
    return screen;
}
