#include "ui/editor/map_settings.h"

#include "ui/editor/editor_view.h"
#include "ui/screens/list.h"

enum { LIST_WIDTH = 32, PICTURE_WIDTH = 44 };

typedef struct {
    MapCursor *cursor;
    List list;
} MapSettings;

static void fill(void *self, App *app)
{
    MapSettings *screen = self;
    const EditedMap *map = &screen->cursor->map;
    (void)app;
    screen->list.count = 0;
    for (const MapSetting *each = map->maps->editing->settings; each->keyword; each++) {
        Row *row = list_add(&screen->list, 0, 0, each->label, each->about);
        edited_map_format_setting(map, each, row->value);
        row->cycles = true;
    }
}

static Transition handle(void *self, App *app, const Event *event)
{
    MapSettings *screen = self;
    EditedMap *map = &screen->cursor->map;
    const ListResult result = list_event(&screen->list, app, event);
    if (app_action(app, EDIT_ACTIONS, event) == EDIT_SETTINGS ||
        (result == LIST_CHOSEN && event_is_key_down(event)))
        return go(GO_BACK);
    if (result == LIST_CHOSEN || result == LIST_NEXT || result == LIST_PREVIOUS) {
        edited_map_adjust(map, &map->maps->editing->settings[screen->list.selected],
                          result == LIST_PREVIOUS ? -1 : 1);
        edited_map_commit(map);
    }
    return list_transition(result);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    MapSettings *screen = self;
    fill(screen, app);
    const Rect side =
        list_draw_page(&screen->list, app, canvas,
                       (ListPage){"Setup", "done", .width = LIST_WIDTH, PICTURE_WIDTH});
    if (side.width > 0)
        editor_view_draw_map(screen->cursor, app, canvas, side);
}

Screen map_settings_screen(MapCursor *cursor, Error *error)
{
    static const ScreenType type = {handle, draw, .refresh = fill};
    const Screen screen = screen_new(&type, sizeof(MapSettings), error);
    if (screen.self)
        ((MapSettings *)screen.self)->cursor = cursor;
    return screen;
}
