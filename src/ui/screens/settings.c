#include "ui/screens/settings.h"

#include "games/registry.h"
#include "os/entropy.h"
#include "store/theme.h"
#include "ui/screens/key_settings.h"
#include "ui/screens/list.h"
#include "ui/screens/menu_view.h"

#include <string.h>

enum { ROWS_WIDTH = 39, PREVIEW_WIDTH = 60 };

typedef enum { ROW_SETTING, ROW_KEYS, ROW_RESET } RowKind;

typedef enum { GROUP_PICTURE, GROUP_CONTROLS, GROUP_DIFFICULTY, GROUP_LINK, GROUP_TERMINAL } Group;

static const char *const HEADINGS[] = {
    [GROUP_PICTURE] = "Picture and sound", [GROUP_CONTROLS] = "Controls",
    [GROUP_DIFFICULTY] = "Difficulty",     [GROUP_LINK] = "Connection",
    [GROUP_TERMINAL] = "Terminal",
};

typedef struct {
    MenuPreview preview; /* shows what the theme and the look do */
    List list;
} SettingsScreen;

static Group group_of(Setting setting)
{
    switch (setting) {
    case SETTING_THEME:
    case SETTING_LOOK:
    case SETTING_MOTION:
    case SETTING_BELL:
        return GROUP_PICTURE;
    case SETTING_LAYOUT:
    case SETTING_MOUSE:
    case SETTING_HOLDS:
        return GROUP_CONTROLS;
    case SETTING_GUARD:
    case SETTING_AIM:
    case SETTING_OPPONENT:
    case SETTING_FREE_TARGET:
        return GROUP_DIFFICULTY;
    case SETTING_PREDICT:
    case SETTING_FPS:
    case SETTING_RATE:
        return GROUP_LINK;
    default:
        return GROUP_TERMINAL;
    }
}

static void add_group(List *list, const App *app, Group group)
{
    Row *first = &list->rows[list->count];
    if (group == GROUP_CONTROLS) {
        list_add(list, ROW_KEYS, 0, "change the keys", "of each game, of replays and of menus");
        list_add(list, ROW_RESET, 0, "reset the keys", "back to this keyboard's defaults");
    }
    for (int setting = 0; setting < SETTING_COUNT; setting++) {
        if (group_of((Setting)setting) != group)
            continue;
        Row *row = list_add_setting(list, ROW_SETTING, app, (Setting)setting);
        if (setting == SETTING_COLORS && app->features.depth_is_fixed &&
            app_depth(app) > app->features.described)
            row->about = "this machine's ncurses sends only the colours that TERM describes";
    }
    first->heading = HEADINGS[group];
}

static void fill_rows(SettingsScreen *screen, const App *app)
{
    screen->list.count = 0;
    for (int group = 0; group < COUNT_OF(HEADINGS); group++)
        add_group(&screen->list, app, (Group)group);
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

static Transition handle(void *self, App *app, const Event *event)
{
    SettingsScreen *screen = self;
    const ListResult result = list_event(&screen->list, app, event);
    const Row *row = &screen->list.rows[screen->list.selected];
    Error error;
    menu_preview_wake(&screen->preview, app->now);
    if (result == LIST_CHOSEN && row->kind == ROW_KEYS)
        return go_into(app, key_settings_screen(&error), &error);
    if (result == LIST_CHOSEN && row->kind == ROW_RESET)
        reset_keys(app);
    else if (result == LIST_CHOSEN || result == LIST_NEXT || result == LIST_PREVIOUS)
        change(app, (Setting)row->index, result == LIST_PREVIOUS ? -1 : 1);
    return list_transition(result);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    SettingsScreen *screen = self;
    fill_rows(screen, app);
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
