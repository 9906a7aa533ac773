#include "ui/screens/campaign_map.h"

#include "text/utf8.h"
#include "ui/game/local_game.h"
#include "ui/picture/backdrop.h"
#include "ui/screens/menu_view.h"
#include "ui/screens/page.h"

enum {
    NODE_WIDTH = 5, /* a game's mark, three stars, and the line to the next */
    ROWS_WIDTH = 40,
    MAX_WIDTH = 110,
    MAX_HEIGHT = 36,
    DETAIL_ROWS = 4,
    MIN_PREVIEW_ROWS = 8,
};

typedef struct {
    MenuPreview preview;
    Campaign campaign;
    Mission mission; /* the mission at the index `shown` */
    int selected, shown;
    bool play_at_once; /* the next advance starts the selected mission */
    /* The layout of the chapters when they were last drawn, for mouse clicks. */
    Rect rows;
    int first_chapter, chapter_rows;
} CampaignMap;

static bool is_open(const CampaignMap *map, const App *app, int chapter)
{
    return progress_has_opened(&app->results.progress, &map->campaign, chapter);
}

static StarSet stars_of(const CampaignMap *map, const App *app, int index)
{
    return progress_stars(&app->results.progress, map->campaign.missions[index].source->name);
}

static int total_stars(const CampaignMap *map, const App *app)
{
    return progress_star_count(&app->results.progress, &map->campaign, 0, map->campaign.count);
}

static Transition play(CampaignMap *map, App *app)
{
    Error error;
    return go_into(app, mission_screen(app, &map->selected, &error), &error);
}

static Transition choose(CampaignMap *map, App *app)
{
    const int chapter = map->campaign.missions[map->selected].chapter;
    const int missing = map->campaign.chapters[chapter].stars_needed - total_stars(map, app);
    if (missing <= 0)
        return play(map, app);
    app_notify(app, "Earn %d more star%s, in any missions, to open this chapter.", missing,
               plural(missing));
    return go(GO_NOWHERE);
}

static void move(CampaignMap *map, int action)
{
    const Campaign *campaign = &map->campaign;
    const int chapter = campaign->missions[map->selected].chapter;
    if (action == MENU_LEFT || action == MENU_RIGHT) {
        map->selected = int_wrap(map->selected + (action == MENU_RIGHT ? 1 : -1), campaign->count);
        return;
    }
    const Chapter *to = &campaign->chapters[int_wrap(chapter + (action == MENU_DOWN ? 1 : -1),
                                                     campaign->chapter_count)];
    map->selected =
        to->first + int_min(map->selected - campaign->chapters[chapter].first, to->count - 1);
}

/* The first click selects, and the second plays. */
static Transition click(CampaignMap *map, App *app, const Event *event)
{
    const Rect rows = map->rows;
    if (event->x < rows.x || event->y < rows.y || event->y >= rows.y + rows.height)
        return go(GO_NOWHERE);
    const int chapter = map->first_chapter + (event->y - rows.y) / int_max(1, map->chapter_rows);
    const int place = (event->x - rows.x) / NODE_WIDTH;
    if (chapter >= map->campaign.chapter_count || place >= map->campaign.chapters[chapter].count)
        return go(GO_NOWHERE);
    const int before = map->selected;
    map->selected = map->campaign.chapters[chapter].first + place;
    return map->selected == before ? choose(map, app) : go(GO_NOWHERE);
}

static Transition handle(void *self, App *app, const Event *event)
{
    CampaignMap *map = self;
    const int action = app_action(app, MENU_ACTIONS, event);
    const int common = app_action(app, COMMON_ACTIONS, event);
    if (common == COMMON_MENU || common == COMMON_PAUSE)
        return go(GO_BACK);
    if (common_confirms(common))
        return choose(map, app);
    if (event->kind == EVENT_MOUSE_DOWN)
        return click(map, app, event);
    if (action == MENU_SCHOOL) {
        map->selected = 0;
        return play(map, app);
    }
    if (action < 0)
        return go(GO_UNHANDLED);
    move(map, action);
    return go(GO_NOWHERE);
}

static Transition advance(void *self, App *app, bool on_top)
{
    CampaignMap *map = self;
    const bool play_at_once = map->play_at_once;
    (void)on_top;
    map->play_at_once = false;
    return play_at_once ? play(map, app) : go(GO_NOWHERE);
}

static void show_selected(CampaignMap *map, const App *app)
{
    Error ignored; /* campaign_load() has read it already */
    if (map->shown == map->selected)
        return;
    map->shown = map->selected;
    mission_read(&map->mission, *map->campaign.missions[map->shown].source, &ignored);
    const Setup setup = mission_setup(&map->mission, settings_person(&app->settings));
    menu_preview_show(&map->preview, &setup, map->mission.title);
}

/* Draws a mission's mark and stars. The line that joins it to the previous mission appears once
 * that mission has a star. */
static void draw_node(const CampaignMap *map, const App *app, Canvas *canvas, Rect place, int index)
{
    const CampaignEntry *entry = &map->campaign.missions[index];
    const char *mark = entry->game->mark ? entry->game->mark : entry->game->title;
    const bool selected = index == map->selected;
    const bool reached =
        index > map->campaign.chapters[entry->chapter].first && stars_of(map, app, index - 1);
    const StarSet stars = stars_of(map, app, index);
    const Pen chosen = {ROLE_ACCENT, STYLE_REVERSE};
    Role role = entry->opponent ? ROLE_BLUE : ROLE_RED;
    if (!is_open(map, app, entry->chapter))
        role = ROLE_FAINT;
    canvas_text(canvas, place.x, place.y, 1, pen(ROLE_FAINT), reached ? "─" : " ");
    if (selected)
        canvas_put(canvas, place.x, place.y, pen(ROLE_ACCENT), U'▸');
    canvas_text(canvas, place.x + 1, place.y, 1, selected ? chosen : pen(role),
                entry->opponent ? "○" : mark);
    canvas_text(canvas, place.x + 2, place.y, MISSION_STARS,
                selected ? chosen : pen(stars ? ROLE_FUEL : ROLE_FAINT), stars_text(stars));
}

static void draw_chapter(const CampaignMap *map, const App *app, Canvas *canvas, Rect line,
                         int number)
{
    const Chapter *chapter = &map->campaign.chapters[number];
    const int stars =
        progress_star_count(&app->results.progress, &map->campaign, chapter->first, chapter->count);
    const bool open = is_open(map, app, number);
    const int fitting = line.width / NODE_WIDTH;
    const bool selected = map->campaign.missions[map->selected].chapter == number;
    const int first =
        selected ? int_max(chapter->first, map->selected - fitting + 1) : chapter->first;
    char text[SCENE_TEXT_SIZE];
    if (selected && canvas->look->palette.tint != COLOR_DEFAULT)
        canvas_fill(canvas, (Rect){line.x - 1, line.y, line.width + 2, 2},
                    canvas->look->palette.tint);
    utf8_format(text, sizeof text, "%d %s", number + 1, chapter->title);
    canvas_text(canvas, line.x, line.y, line.width, open ? bold(ROLE_BLUE) : pen(ROLE_FAINT), text);
    if (open)
        utf8_format(text, sizeof text, "%d/%d ★", stars, MISSION_STARS * chapter->count);
    else
        utf8_format(text, sizeof text, "needs %d ★", chapter->stars_needed);
    canvas_text(canvas, line.x + line.width - utf8_length(text), line.y, line.width,
                pen(stars == MISSION_STARS * chapter->count ? ROLE_FUEL : ROLE_FAINT), text);
    for (int i = first; i < int_min(chapter->first + chapter->count, first + fitting); i++)
        draw_node(map, app, canvas, (Rect){line.x + (i - first) * NODE_WIDTH, line.y + 1}, i);
}

static void draw_chapters(CampaignMap *map, const App *app, Canvas *canvas, Rect area)
{
    const int count = map->campaign.chapter_count;
    const int chapter = map->campaign.missions[map->selected].chapter;
    map->rows = area;
    map->chapter_rows = area.height >= 3 * count - 1 ? 3 : 2;
    const int fitting =
        int_clamp((area.height + map->chapter_rows - 2) / map->chapter_rows, 1, count);
    map->first_chapter = int_clamp(map->first_chapter, chapter - fitting + 1, chapter);
    map->first_chapter = int_clamp(map->first_chapter, 0, count - fitting);
    for (int i = 0; i < fitting; i++)
        draw_chapter(map, app, canvas,
                     (Rect){area.x, area.y + i * map->chapter_rows, area.width, 1},
                     map->first_chapter + i);
}

static void draw_details(const CampaignMap *map, const App *app, Canvas *canvas, Rect area)
{
    const Mission *mission = &map->mission;
    const BuiltinPilot *opponent = map->campaign.missions[map->selected].opponent;
    const StarSet stars = stars_of(map, app, map->selected);
    char text[SCENE_TEXT_SIZE];
    const int used =
        canvas_text(canvas, area.x, area.y, area.width, bold(ROLE_ACCENT), mission->title);
    if (opponent)
        utf8_format(text, sizeof text, " · a series against %s: %s", opponent->name,
                    opponent->about);
    else
        utf8_format(text, sizeof text, " · %s", mission->setup.game->title);
    canvas_text(canvas, area.x + used, area.y, area.width - used, pen(ROLE_FAINT), text);
    for (int star = 0; star < MISSION_STARS; star++) {
        const bool earned = stars >> star & 1;
        utf8_format(text, sizeof text, "%s ", earned ? "★" : "·");
        goal_describe(&mission->goals[star], text, sizeof text);
        canvas_text(canvas, area.x, area.y + 1 + star, area.width,
                    pen(earned ? ROLE_FUEL : ROLE_PLAIN), text);
    }
}

static void draw(void *self, App *app, Canvas *canvas)
{
    CampaignMap *map = self;
    const Keymap *keymap = &app->settings.keymap;
    char title[SCENE_TEXT_SIZE];
    Hints hints = {0};
    show_selected(map, app);
    backdrop_draw(canvas, (Rect){0, 0, canvas->width, canvas->height});
    utf8_format(title, sizeof title, "Campaign · %d of %d ★", total_stars(map, app),
                MISSION_STARS * map->campaign.count);
    const Rect area = page_frame(canvas, title, MAX_WIDTH, MAX_HEIGHT);
    const int margin = area.height > 2 * map->campaign.chapter_count + DETAIL_ROWS + 2;
    const Rect rows = {area.x, area.y + margin, int_min(ROWS_WIDTH, area.width),
                       area.height - DETAIL_ROWS - 1 - margin};
    const Rect side = {rows.x + rows.width + 2, rows.y, area.width - rows.width - 2, rows.height};
    draw_chapters(map, app, canvas, rows);
    if (int_min(side.height, side.width / 2) >= MIN_PREVIEW_ROWS)
        menu_preview_draw(&map->preview, app, canvas, side);
    draw_details(map, app, canvas,
                 (Rect){area.x, rows.y + rows.height + 1, area.width, DETAIL_ROWS});
    hints_add_common(&hints, keymap, COMMON_CONFIRM, "play");
    hints_add(&hints, "←↑↓→", "choose");
    hints_add_common(&hints, keymap, COMMON_MENU, NULL);
    hints_add_common(&hints, keymap, COMMON_QUIT, NULL);
    hints_draw_bar(canvas, (Rect){area.x, area.y + area.height, area.width, 1}, &hints);
}

static const ScreenType MAP = {handle, draw, advance, .close = menu_preview_close};

/* Returns the first of the open missions with the fewest stars, or 0 if all are complete. */
static int next_to_play(const CampaignMap *map, const App *app)
{
    for (int max_stars = 0; max_stars < MISSION_STARS; max_stars++)
        for (int i = 0; i < map->campaign.count; i++)
            if (is_open(map, app, map->campaign.missions[i].chapter) &&
                stars_count(stars_of(map, app, i)) <= max_stars)
                return i;
    return 0;
}

Screen campaign_map_screen(App *app, int index, Error *error)
{
    const Screen screen = screen_new(&MAP, sizeof(CampaignMap), error);
    CampaignMap *map = screen.self;
    if (!map || !campaign_load(&map->campaign, error))
        return screen_close(screen, app, false);
    result_store_load(&app->results);
    map->play_at_once = index != CAMPAIGN_NO_MISSION;
    map->selected = map->play_at_once ? index : next_to_play(map, app);
    map->shown = CAMPAIGN_NO_MISSION;
    return screen;
}
