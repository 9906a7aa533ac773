#include "ui/screens/catalog.h"

#include "text/utf8.h"
#include "ui/game/game_view.h"
#include "ui/screens/list.h"
#include "ui/screens/page.h"

enum {
    PAGE_COLUMNS = 80,
    PAGE_ROWS = 32,
    WIDE_LIST_COLUMNS = 26,
    NARROW_LIST_COLUMNS = 18,
    MIN_WIDE_COLUMNS = 60,
    MIN_PICTURE_ROWS = 6,
    FACT_NAME_COLUMNS = 10,
};

typedef struct {
    List list; /* of one section; a row's index is its item's */
    Tabs tabs;
    const Game *game;
} Catalog;

static CatalogSection section_of(const Catalog *catalog)
{
    return (CatalogSection)catalog->tabs.selected;
}

/* A ship or a level is described even while it is locked. */
static bool is_secret(const App *app, CatalogSection section, const CatalogItem *item)
{
    return section < CATALOG_SHIPS && !progress_knows(&app->results.progress, section, item);
}

static void fill(Catalog *catalog, const App *app)
{
    const CatalogSection section = section_of(catalog);
    List *list = &catalog->list;
    const char *family = NULL;
    CatalogItem item;
    list->count = list->selected = list->scroll = 0;
    for (int i = 0; (item = catalog->game->voyage->item(section, i)).name[0]; i++) {
        const bool known = progress_knows(&app->results.progress, section, &item);
        Row *row = list_add(list, 0, i, is_secret(app, section, &item) ? "?" : item.name, NULL);
        row->heading = item.family != family ? item.family : NULL;
        row->dimmed = !known;
        family = item.family;
        if (known && list->rows[list->selected].dimmed) /* the first that is known is selected */
            list->selected = i;
    }
}

static Transition handle(void *self, App *app, const Event *event)
{
    Catalog *catalog = self;
    const int tab = tabs_event(&catalog->tabs, app, event);
    if (tab == NO_TAB)
        return list_transition(list_event(&catalog->list, app, event));
    catalog->tabs.selected = tab;
    fill(catalog, app);
    return go(GO_NOWHERE);
}

/* Takes the rows from the top of the area. */
static void use_rows(Rect *area, int rows)
{
    rows = int_min(rows, area->height);
    area->y += rows;
    area->height -= rows;
}

static void draw_fact(Canvas *canvas, Rect *area, bool wide, const char *name, const char *text)
{
    char line[2 * SCENE_TEXT_SIZE];
    const int indent = wide ? FACT_NAME_COLUMNS : 0;
    if (area->height == 0)
        return;
    utf8_format(line, sizeof line, "%s %s", name, text);
    const int rows = canvas_paragraph(
        canvas, (Rect){area->x + indent, area->y, area->width - indent, area->height},
        pen(ROLE_PLAIN), wide ? text : line);
    canvas_text(canvas, area->x, area->y, area->width, pen(ROLE_BLUE), name);
    use_rows(area, rows);
}

static void draw_picture(const Catalog *catalog, App *app, Canvas *canvas, Rect area)
{
    const Game *game = catalog->game;
    const Setup setup = {game, .rule_set = game->voyage->rule_set, .seed = 1};
    const Effects none = {0};
    Rect arena = game_layout_square(rect_grown(area, -1), app->look.cell_aspect);
    Session session;
    Error ignored; /* the page does without its picture */
    if (arena.height < MIN_PICTURE_ROWS || !session_start(&session, &setup, &ignored))
        return;
    const double zoom = game->voyage->pose(session.state, section_of(catalog),
                                           catalog->list.rows[catalog->list.selected].index);
    if (zoom > 0) {
        arena.x = area.x + 1;
        game_view_compose(app, (GameView){&session, &none}, (int)(arena.height * zoom));
        scene_zoom(&app->scene, vec(0.5, 0.5), vec(0.5, 0.5), zoom);
        scene_clear_banner(&app->scene);
        app->scene.title = (Caption){0};
        app->scene.label_count = 0;
        app->scene.backdrop = zoom > 1 ? NULL : app->scene.backdrop;
        game_layout_draw_arena(canvas, arena, &app->scene);
    }
    session_close(&session);
}

static void draw_item(const Catalog *catalog, App *app, Canvas *canvas, Rect area, bool wide)
{
    const CatalogSection section = section_of(catalog);
    const CatalogItem item =
        catalog->game->voyage->item(section, catalog->list.rows[catalog->list.selected].index);
    if (is_secret(app, section, &item)) {
        canvas_paragraph(canvas, area, pen(ROLE_FAINT), "You have not met this one yet.");
        return;
    }
    canvas_text(canvas, area.x, area.y, area.width, bold(item.role), item.name);
    use_rows(&area, 1);
    use_rows(&area, canvas_paragraph(canvas, area, pen(ROLE_PLAIN), item.about) + wide);
    if (!progress_knows(&app->results.progress, section, &item))
        draw_fact(canvas, &area, wide, "to open", item.feat);
    for (int i = 0; i < item.fact_count; i++)
        if (item.facts[i].kind != FACT_REPEAT)
            draw_fact(canvas, &area, wide, item.facts[i].name, item.facts[i].text);
    use_rows(&area, 1);
    draw_picture(catalog, app, canvas, area);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    Catalog *catalog = self;
    const CatalogSection section = section_of(catalog);
    char title[SCENE_TEXT_SIZE];
    Hints hints = {0};
    utf8_format(title, sizeof title, "Catalogue · %d of %d %s %s",
                progress_count_known(&app->results.progress, catalog->game->voyage, section),
                catalog->list.count, CATALOG_SECTION_NAMES[section],
                section < CATALOG_SHIPS ? "met" : "open");
    Rect area = page_frame(canvas, title, PAGE_COLUMNS, PAGE_ROWS);
    const bool wide = area.width >= MIN_WIDE_COLUMNS;
    const int columns = wide ? WIDE_LIST_COLUMNS : NARROW_LIST_COLUMNS;
    hints_add(&hints, "← →", "page");
    hints_add_common(&hints, &app->settings.keymap, COMMON_MENU, "back");
    hints_add_common(&hints, &app->settings.keymap, COMMON_QUIT, NULL);
    hints_draw_bar(canvas, (Rect){area.x, area.y + area.height, area.width, 1}, &hints);
    tabs_draw(&catalog->tabs, canvas, area);
    use_rows(&area, 2);
    list_draw(&catalog->list, canvas, (Rect){area.x, area.y, columns - 1, area.height});
    draw_item(catalog, app, canvas,
              (Rect){area.x + columns, area.y, area.width - columns, area.height}, wide);
}

Screen catalog_screen(const App *app, const Game *game, Error *error)
{
    static const ScreenType type = {handle, draw};
    const Screen screen = screen_new(&type, sizeof(Catalog), error);
    Catalog *catalog = screen.self;
    if (!catalog)
        return screen;
    catalog->game = game;
    for (int section = 0; section < CATALOG_SECTIONS; section++)
        catalog->tabs.titles[catalog->tabs.count++] = CATALOG_SECTION_TITLES[section];
    fill(catalog, app);
    return screen;
}
