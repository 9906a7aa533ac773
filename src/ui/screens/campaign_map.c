#include "ui/screens/campaign_map.h"

#include "text/utf8.h"
#include "ui/game/local_game.h"
#include "ui/picture/backdrop.h"
#include "ui/screens/help.h"
#include "ui/screens/menu_view.h"
#include "ui/screens/page.h"
#include "ui/screens/star_chart.h"

#include <string.h>

enum {
    MAX_WIDTH = 140,
    MAX_HEIGHT = 48,
    SMALL_CARD_ROWS = 1 + MISSION_STARS, /* the title and the goals, with no frame */
    CARD_ROWS = MISSION_STARS + 2,
    LARGE_CARD_ROWS = 13, /* with a preview of the mission beside it */
    MIN_ROWS_FOR_FRAME = 22,
    MIN_ROWS_FOR_PREVIEW = 36,
    GOAL_COLUMNS = 22, /* the least that goals get beside the briefing */
    MIN_BRIEF_COLUMNS = 38,
};

typedef struct {
    MenuPreview preview;
    StarChart chart;
    Mission mission; /* the mission at the index `shown` */
    int shown;
    bool play_at_once; /* the next advance starts the selected mission */
} CampaignMap;

static const CampaignEntry *selected_entry(const CampaignMap *map)
{
    return &map->chart.campaign.missions[map->chart.selected];
}

/* Returns the first open mission with the fewest stars among `count` missions, or `first` if there
 * is none to improve. */
static int next_to_play(const StarChart *chart, int first, int count)
{
    for (int max_stars = 0; max_stars < MISSION_STARS; max_stars++)
        for (int i = first; i < first + count; i++)
            if (!star_chart_stars_missing(chart, chart->campaign.missions[i].chapter) &&
                stars_count(star_chart_stars(chart, i)) <= max_stars)
                return i;
    return first;
}

static void select_chapter(StarChart *chart, int number)
{
    const Chapter *chapter =
        &chart->campaign.chapters[int_wrap(number, chart->campaign.chapter_count)];
    chart->selected = next_to_play(chart, chapter->first, chapter->count);
}

static Transition play(CampaignMap *map, App *app)
{
    Error error;
    return go_into(app, mission_screen(app, &map->chart.selected, &error), &error);
}

static Transition choose(CampaignMap *map, App *app)
{
    const int missing = star_chart_stars_missing(&map->chart, selected_entry(map)->chapter);
    if (missing == 0)
        return play(map, app);
    app_notify(app, "Earn %d more star%s, in any missions, to open this chapter.", missing,
               plural(missing));
    return go(GO_NOWHERE);
}

/* The first click on a mission selects it, and the second plays it. */
static Transition click(CampaignMap *map, App *app, const Event *event)
{
    StarChart *chart = &map->chart;
    if (event_is_in(event, chart->moons[chart->selected]))
        return choose(map, app);
    for (int i = 0; i < chart->campaign.count; i++)
        if (event_is_in(event, chart->moons[i]))
            chart->selected = i;
    for (int i = 0; i < chart->campaign.chapter_count; i++)
        if (event_is_in(event, chart->planets[i]))
            select_chapter(chart, i);
    return go(GO_NOWHERE);
}

static Transition handle(void *self, App *app, const Event *event)
{
    CampaignMap *map = self;
    StarChart *chart = &map->chart;
    const int count = chart->campaign.count;
    const int action = app_action(app, MENU_ACTIONS, event);
    const int common = app_action(app, COMMON_ACTIONS, event);
    const int scrolled = page_scroll_rows(app, event, count, count);
    if (common == COMMON_MENU || common == COMMON_PAUSE)
        return go(GO_BACK);
    if (common_confirms(common))
        return choose(map, app);
    if (event->kind == EVENT_MOUSE_DOWN)
        return click(map, app, event);
    if (action == MENU_SCHOOL) {
        chart->selected = 0;
        return play(map, app);
    }
    if (action == MENU_LEFT || action == MENU_RIGHT)
        chart->selected = int_wrap(chart->selected + (action == MENU_RIGHT ? 1 : -1), count);
    else if (action == MENU_UP || action == MENU_DOWN)
        select_chapter(chart, selected_entry(map)->chapter + (action == MENU_DOWN ? 1 : -1));
    else if (scrolled != 0)
        chart->selected = int_clamp(chart->selected + scrolled, 0, count - 1);
    else
        return go(GO_UNHANDLED);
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
    if (map->shown == map->chart.selected)
        return;
    map->shown = map->chart.selected;
    mission_read(&map->mission, *selected_entry(map)->source, &ignored);
    const Setup setup = mission_setup(&map->mission, settings_person(&app->settings));
    menu_preview_show(&map->preview, &setup, setup.game->title);
}

static void draw_heading(const CampaignMap *map, Canvas *canvas, Rect line)
{
    const Campaign *campaign = &map->chart.campaign;
    const int chapter = selected_entry(map)->chapter;
    const int stars = progress_star_count(map->chart.progress, campaign, 0, campaign->count);
    char text[SCENE_TEXT_SIZE];
    utf8_format(text, sizeof text, " Chapter %d: %s ", chapter + 1,
                campaign->chapters[chapter].title);
    canvas_text(canvas, line.x, line.y, line.width, bold(ROLE_PLAIN), text);
    utf8_format(text, sizeof text, " %s %d/%d ", stars ? "★" : "☆", stars,
                MISSION_STARS * campaign->count);
    canvas_text(canvas, line.x + line.width - utf8_width(text), line.y, line.width,
                pen(stars ? ROLE_FUEL : ROLE_FAINT), text);
}

/* Draws the mission's name, and then its game or what it takes to open it. */
static void draw_title(const CampaignMap *map, Canvas *canvas, Rect line)
{
    const CampaignEntry *entry = selected_entry(map);
    const int missing = star_chart_stars_missing(&map->chart, entry->chapter);
    char text[SCENE_TEXT_SIZE];
    utf8_format(text, sizeof text, " %s ", entry->title);
    const int used = canvas_text(canvas, line.x, line.y, line.width, bold(ROLE_ACCENT), text);
    if (missing > 0)
        utf8_format(text, sizeof text, "· needs %d more star%s ", missing, plural(missing));
    else if (entry->opponent)
        utf8_format(text, sizeof text, "· a duel against %s ", entry->opponent->name);
    else if (map->chart.campaign.chapters[entry->chapter].teaches_voyage)
        utf8_format(text, sizeof text, "· %s ", entry->game->voyage->title);
    else
        utf8_format(text, sizeof text, "· %s ", entry->game->title);
    canvas_text(canvas, line.x + used, line.y, line.width - used,
                pen(missing > 0 ? ROLE_WARNING : ROLE_FAINT), text);
}

/* Returns the columns that the widest goal takes. */
static int draw_goals(const CampaignMap *map, Canvas *canvas, Rect area)
{
    const StarSet stars = star_chart_stars(&map->chart, map->chart.selected);
    int widest = 0;
    for (int star = 0; star < MISSION_STARS; star++) {
        const Rect line = {area.x, area.y + star, area.width};
        char text[SCENE_TEXT_SIZE];
        utf8_format(text, sizeof text, "%s ", stars >> star & 1 ? "★" : "☆");
        goal_describe(&map->mission.goals[star], text, sizeof text);
        widest =
            int_max(widest, canvas_text(canvas, line.x, line.y, line.width, pen(ROLE_PLAIN), text));
    }
    return widest;
}

/* Draws as many whole sentences of the briefing as fit. A lesson has only steps, and shows its
 * last. */
static void draw_brief(const Mission *mission, const App *app, Canvas *canvas, Rect area)
{
    char text[HELP_TEXT_SIZE];
    help_name_keys(app, mission->setup.game,
                   mission->brief[0] ? mission->brief
                                     : mission->steps[int_max(0, mission->step_count - 1)].text,
                   text);
    while (canvas_paragraph(&(Canvas){0}, area, pen(ROLE_FAINT), text) > area.height) {
        size_t length = strlen(text) - 1;
        while (length > 0 && !(text[length - 1] == '.' && text[length] == ' '))
            length--;
        text[length] = '\0';
    }
    canvas_paragraph(canvas, area, pen(ROLE_FAINT), text);
}

/* Draws what the selected mission asks: the more rows the card has, the more it shows. */
static void draw_card(const CampaignMap *map, App *app, Canvas *canvas, Rect card)
{
    canvas_fill(canvas, card, canvas->look->palette.background);
    if (card.height == SMALL_CARD_ROWS) {
        draw_title(map, canvas, card);
        draw_goals(map, canvas, (Rect){card.x + 1, card.y + 1, card.width - 1});
        return;
    }
    if (card.height == LARGE_CARD_ROWS) {
        const int width = 2 + (int)lround((card.height - 2) * app->look.cell_aspect);
        card.width -= width + 1;
        menu_preview_draw(&map->preview, app, canvas,
                          (Rect){card.x + card.width + 1, card.y, width, card.height});
    }
    const int margin = card.height == LARGE_CARD_ROWS;
    Rect inside = {card.x + 2 + margin, card.y + 1 + margin, card.width - 4 - 2 * margin,
                   card.height - 2 - 2 * margin};
    canvas_frame(canvas, card, ROLE_FAINT);
    draw_title(map, canvas, (Rect){card.x + 1 + margin, card.y, card.width - 2 - margin, 1});
    const int taken = int_max(GOAL_COLUMNS, draw_goals(map, canvas, inside) + 2);
    if (inside.height > SMALL_CARD_ROWS)
        inside = (Rect){inside.x, inside.y + SMALL_CARD_ROWS, inside.width,
                        inside.height - SMALL_CARD_ROWS};
    else
        inside = (Rect){inside.x + taken, inside.y, inside.width - taken, inside.height};
    if (inside.width >= MIN_BRIEF_COLUMNS)
        draw_brief(&map->mission, app, canvas, inside);
}

static int card_rows(int height)
{
    if (height >= MIN_ROWS_FOR_PREVIEW)
        return LARGE_CARD_ROWS;
    return height >= MIN_ROWS_FOR_FRAME ? CARD_ROWS : SMALL_CARD_ROWS;
}

static void draw(void *self, App *app, Canvas *canvas)
{
    CampaignMap *map = self;
    const Keymap *keymap = &app->settings.keymap;
    const int width = int_min(canvas->width, MAX_WIDTH);
    const int height = int_min(canvas->height, MAX_HEIGHT);
    const Rect area = {(canvas->width - width) / 2, (canvas->height - height) / 2, width, height};
    const int top = area.y + 1 + (height > MIN_ROWS_FOR_FRAME);
    const int rows = card_rows(height);
    const Rect card = {area.x, area.y + height - 1 - rows, width, rows};
    Hints hints = {0};
    show_selected(map, app);
    backdrop_draw(canvas, (Rect){0, 0, canvas->width, canvas->height});
    draw_heading(map, canvas, area);
    star_chart_draw(&map->chart, canvas,
                    (Rect){area.x, top, width, card.y - top - (rows == LARGE_CARD_ROWS)});
    draw_card(map, app, canvas, card);
    hints_add_common(&hints, keymap, COMMON_CONFIRM, "play");
    hints_add_common(&hints, keymap, COMMON_MENU, "back");
    hints_add(&hints, "← →", "mission");
    hints_add(&hints, "↑ ↓", "chapter");
    hints_add_common(&hints, keymap, COMMON_QUIT, NULL);
    hints_draw_bar(canvas, (Rect){area.x, card.y + rows, width, 1}, &hints);
}

static const ScreenType MAP = {handle, draw, advance, .close = menu_preview_close};

Screen campaign_map_screen(App *app, int index, Error *error)
{
    const Screen screen = screen_new(&MAP, sizeof(CampaignMap), error);
    CampaignMap *map = screen.self;
    if (!map || !campaign_load(&map->chart.campaign, error))
        return screen_close(screen, app, false);
    StarChart *chart = &map->chart;
    result_store_load(&app->results);
    chart->progress = &app->results.progress;
    map->play_at_once = index != CAMPAIGN_NO_MISSION;
    chart->selected = map->play_at_once ? index : next_to_play(chart, 0, chart->campaign.count);
    map->shown = CAMPAIGN_NO_MISSION;
    return screen;
}

Screen campaign_map_at_voyage(App *app, Error *error)
{
    const Screen screen = campaign_map_screen(app, CAMPAIGN_NO_MISSION, error);
    CampaignMap *map = screen.self;
    for (int i = 0; map && i < map->chart.campaign.chapter_count; i++)
        if (map->chart.campaign.chapters[i].teaches_voyage)
            select_chapter(&map->chart, i);
    return screen;
}
