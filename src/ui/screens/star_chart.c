#include "ui/screens/star_chart.h"

#include "text/utf8.h"
#include "ui/picture/bodies.h"
#include "ui/screens/page.h"

#include <stdlib.h>
#include <string.h>

enum {
    PLANET_COLUMNS = 8,   /* the least for each planet, with its name in two rows */
    PLANET_TEXT_ROWS = 3, /* that name, and the stars */
    MOON_TEXT_ROWS = 2,   /* a mission's name, and its stars */
    MIN_ROWS_FOR_CHAPTER_NAMES = 15,
    MIN_ROWS_FOR_SPHERES = 10, /* in fewer rows, a chapter's missions are signs */
    MIN_ROWS_FOR_LARGE_SPHERES = 15,
    MIN_COLUMNS_FOR_LARGE_PLANET = 72,
    DOTS_PER_DASH = 3,
};

typedef enum { PLACE_LOCKED, PLACE_OPEN, PLACE_DONE } PlaceState;

/* The part of a row of places that fits on the screen. */
typedef struct {
    int first, count;
} Span;

StarSet star_chart_stars(const StarChart *chart, int mission)
{
    return progress_stars(chart->progress, chart->campaign.missions[mission].source->name);
}

int star_chart_stars_missing(const StarChart *chart, int chapter)
{
    const Campaign *campaign = &chart->campaign;
    return int_max(0, campaign->chapters[chapter].stars_needed -
                          progress_star_count(chart->progress, campaign, 0, campaign->count));
}

static int selected_chapter(const StarChart *chart)
{
    return chart->campaign.missions[chart->selected].chapter;
}

static PlaceState mission_state(const StarChart *chart, int mission)
{
    if (star_chart_stars(chart, mission))
        return PLACE_DONE;
    return star_chart_stars_missing(chart, chart->campaign.missions[mission].chapter) ? PLACE_LOCKED
                                                                                      : PLACE_OPEN;
}

static PlaceState chapter_state(const StarChart *chart, int number)
{
    const Chapter *chapter = &chart->campaign.chapters[number];
    if (star_chart_stars_missing(chart, number))
        return PLACE_LOCKED;
    for (int i = chapter->first; i < chapter->first + chapter->count; i++)
        if (!star_chart_stars(chart, i))
            return PLACE_OPEN;
    return PLACE_DONE;
}

/* Returns the chapter before, on the way up the ladder. `number` must not be the first. */
static int chapter_before(const Campaign *campaign, int number)
{
    number--;
    while (campaign->chapters[number].aside)
        number--;
    return number;
}

static Role chapter_role(int chapter)
{
    static const Role roles[] = {ROLE_BLUE, ROLE_GREEN, ROLE_ORANGE, ROLE_VIOLET, ROLE_RED,
                                 ROLE_TEAL, ROLE_MINE,  ROLE_ROCK,   ROLE_PINK};
    return roles[chapter % COUNT_OF(roles)];
}

/* Splits a row of places into even pages, and returns the page with the place `selected`. Pages
 * repaint the screen less often than scrolling would. */
static Span page_of(int selected, int count, int fitting)
{
    const int pages = (count + int_max(1, fitting) - 1) / int_max(1, fitting);
    const int size = (count + pages - 1) / pages;
    const int first = selected / size * size;
    return (Span){first, int_min(size, count - first)};
}

/* Returns the height of planets and moons, given that of the area for a chapter's missions. */
static int body_rows(const Canvas *canvas, int height)
{
    if (!canvas->look->detail.rich || height < MIN_ROWS_FOR_SPHERES)
        return 1;
    return height < MIN_ROWS_FOR_LARGE_SPHERES ? 2 : 3;
}

/* Returns the cells of a round body, `rows` high, whose middle is at the column `x`. */
static Rect body_at(const Canvas *canvas, int x, int y, int rows)
{
    const int width = rows > 1 ? 2 * (int)(rows * canvas->look->cell_aspect / 2 + 0.5) : 1;
    return (Rect){x - width / 2, y, width, rows};
}

static Dot middle_of(Rect rect)
{
    return (Dot){(2 * rect.x + rect.width) * DOTS_ACROSS / 2,
                 (2 * rect.y + rect.height) * DOTS_DOWN / 2 - 1};
}

/* Draws a leg of the route as an S-curve: whole if it has been travelled, and otherwise dotted. */
static void draw_leg(Canvas *canvas, Dot from, Dot to, bool travelled)
{
    const Viewport view = {canvas, {0, 0, canvas->width, canvas->height}};
    const int rise = to.y - from.y;
    const int steps = to.x - from.x + abs(rise);
    const int gap = travelled ? 1 : DOTS_PER_DASH;
    Brush brush = {&view, LAYER_GUIDE, travelled ? ROLE_FUEL : ROLE_FAINT, 1, rise ? '.' : '-'};
    Dot last = from;
    if (travelled)
        brush.ascii_char = '=';
    for (int i = 0; i <= steps; i++) {
        const double share = (double)i / int_max(1, steps);
        const Dot dot = {from.x + (int)lround((to.x - from.x) * share),
                         from.y + (int)lround(rise * share * share * (3 - 2 * share))};
        const int cells_across = dot.x / DOTS_ACROSS - last.x / DOTS_ACROSS;
        /* In ASCII a dot fills its cell, so two in one column would thicken the line. */
        if (canvas_is_ascii(canvas) ? cells_across < 1 + (rise && !travelled)
                                    : int_max(dot.x - last.x, abs(dot.y - last.y)) < gap)
            continue;
        dots_plot(&brush, dot);
        last = dot;
    }
}

static void draw_sphere(Canvas *canvas, Rect place, Role role)
{
    const Viewport view = {canvas, place};
    const PlacedShape body = bodies_place(&view, &(Shape){SHAPE_SPHERE, role, {0.5, 0.5}, 0.5});
    if (canvas->look->detail.rich)
        bodies_draw_solid(&body);
    else
        bodies_draw_filled(&body);
}

/* Draws a shaded sphere or, in a place of one row, a sign that shows the state. */
static void draw_place(Canvas *canvas, Rect place, Role role, PlaceState state)
{
    static const char *const marks[] = {
        [PLACE_LOCKED] = "(x)", [PLACE_OPEN] = "(○)", [PLACE_DONE] = "(●)"};
    if (state == PLACE_LOCKED)
        role = ROLE_FAINT;
    if (place.height > 1)
        draw_sphere(canvas, place, role);
    else
        canvas_text(canvas, place.x - 1, place.y, 3, pen(role), marks[state]);
}

/* Centres the text on a line that is cleared of the backdrop's stars. */
static void draw_label(Canvas *canvas, Rect line, Pen ink, const char *text)
{
    const int width = int_min(utf8_width(text), line.width);
    const int x = line.x + (line.width - width) / 2;
    canvas_put(canvas, x - 1, line.y, pen(ROLE_PLAIN), ' ');
    canvas_put(canvas, x + width, line.y, pen(ROLE_PLAIN), ' ');
    canvas_text(canvas, x, line.y, width, ink, text);
}

static void draw_chapter_text(const StarChart *chart, Canvas *canvas, Rect area, int number)
{
    const Chapter *chapter = &chart->campaign.chapters[number];
    const int missing = star_chart_stars_missing(chart, number);
    const bool locked = missing > 0;
    const int stars =
        progress_star_count(chart->progress, &chart->campaign, chapter->first, chapter->count);
    Pen ink = pen(locked ? ROLE_FAINT : ROLE_PLAIN);
    char text[SCENE_TEXT_SIZE];
    Rect line = {area.x, area.y, area.width, 1};
    if (number == selected_chapter(chart))
        ink = (Pen){chapter_role(number), STYLE_REVERSE};
    for (const char *rest = chapter->title; *rest && line.y < area.y + area.height - 1; line.y++) {
        const char *start = rest;
        canvas_line_length(start, area.width - 1, &rest);
        utf8_format(text, sizeof text, "%.*s", (int)(rest - start) - (rest[-1] == ' '), start);
        draw_label(canvas, line, ink, text);
    }
    line.y = area.y + area.height - 1;
    if (locked && chapter_state(chart, chapter_before(&chart->campaign, number)) == PLACE_LOCKED)
        utf8_format(text, sizeof text, "locked");
    else if (locked) /* this is the next chapter to open */
        utf8_format(text, sizeof text, "+%d ★", missing);
    else
        utf8_format(text, sizeof text, "%s %d/%d", stars ? "★" : "☆", stars,
                    MISSION_STARS * chapter->count);
    draw_label(canvas, line, pen(stars && !locked ? ROLE_FUEL : ROLE_FAINT), text);
}

/* Draws the chapters in a row. An area of one row has no room for their names. */
static void draw_planets(StarChart *chart, Canvas *canvas, Rect area)
{
    const int count = chart->campaign.chapter_count;
    const bool named = area.height > 1;
    const int rows = named ? area.height - PLANET_TEXT_ROWS : 1;
    const Span span =
        page_of(selected_chapter(chart), count, area.width / (named ? PLANET_COLUMNS : 4));
    for (int i = span.first; i < span.first + span.count; i++) {
        const int left = (i - span.first) * area.width / span.count;
        const int step = (i - span.first + 1) * area.width / span.count - left;
        const Rect column = {area.x + left, area.y, step, area.height};
        const Rect body = body_at(canvas, column.x + step / 2, area.y, rows);
        const Dot middle = middle_of(body);
        const int reach = (step + 1) * DOTS_ACROSS / 2; /* half of the way to a neighbour */
        if (i > 0)
            draw_leg(canvas, (Dot){middle.x - reach, middle.y}, middle,
                     chapter_state(chart, i - 1) == PLACE_DONE);
        if (i < count - 1)
            draw_leg(canvas, middle, (Dot){middle.x + reach, middle.y},
                     chapter_state(chart, i) == PLACE_DONE);
        draw_place(canvas, body, chapter_role(i), chapter_state(chart, i));
        if (named)
            draw_chapter_text(chart, canvas,
                              (Rect){column.x, area.y + rows, step, PLANET_TEXT_ROWS}, i);
        else if (i == selected_chapter(chart))
            canvas_at(canvas, body.x, body.y)->style = STYLE_REVERSE;
        chart->planets[i] = column;
    }
}

/* Draws the mission's name with its stars below. */
static void draw_mission_text(const StarChart *chart, Canvas *canvas, Rect area, int mission)
{
    const bool selected = mission == chart->selected;
    const Pen usual = pen(mission_state(chart, mission) == PLACE_LOCKED ? ROLE_FAINT : ROLE_PLAIN);
    const StarSet stars = star_chart_stars(chart, mission);
    char text[SCENE_TEXT_SIZE];
    utf8_format(text, sizeof text, selected ? "▸ %s " : " %s",
                chart->campaign.missions[mission].title);
    draw_label(canvas, area, selected ? (Pen){ROLE_ACCENT, STYLE_REVERSE} : usual, text);
    utf8_format(text, sizeof text, " ");
    for (int star = 0; star < MISSION_STARS; star++)
        utf8_append(text, sizeof text, "%s ", stars >> star & 1 ? "★" : "☆");
    draw_label(canvas, (Rect){area.x, area.y + 1, area.width, 1}, usual, text);
}

/* Returns the columns that each mission of the chapter needs for its name. */
static int name_columns(const Campaign *campaign, const Chapter *chapter)
{
    int widest = 0;
    for (int i = chapter->first; i < chapter->first + chapter->count; i++)
        widest = int_max(widest, utf8_width(campaign->missions[i].title));
    return widest + 3;
}

/* Places the missions' boxes high and low in turn, so that a name may be twice as wide as the step
 * from one to the next. Returns those that fit. */
static Span place_moons(StarChart *chart, Rect area, int height)
{
    const Chapter *chapter = &chart->campaign.chapters[selected_chapter(chart)];
    const int columns = name_columns(&chart->campaign, chapter);
    const Span span = page_of(chart->selected - chapter->first, chapter->count,
                              1 + 2 * (area.width - columns) / columns);
    const int width = int_max(columns, 2 * area.width / (span.count + 1));
    const int drop = int_min(area.height - height, 2 * height);
    const int top = area.y + (area.height - height - drop) / 2;
    for (int i = 0; i < span.count; i++)
        chart->moons[chapter->first + span.first + i] =
            (Rect){area.x + i * (area.width - width) / int_max(1, span.count - 1),
                   top + i % 2 * drop, width, height};
    return (Span){chapter->first + span.first, span.count};
}

/* A high moon is below its name and a low one above, so that the route crosses no text. */
static Rect moon_in(const Canvas *canvas, Rect box, bool high)
{
    return body_at(canvas, box.x + box.width / 2, box.y + (high ? MOON_TEXT_ROWS : 0),
                   box.height - MOON_TEXT_ROWS);
}

/* Draws the selected chapter's missions, on a route that starts at `from`. */
static void draw_moons(StarChart *chart, Canvas *canvas, Rect area, Dot from)
{
    const int number = selected_chapter(chart);
    const int rows = body_rows(canvas, area.height);
    const Span span = place_moons(chart, area, rows + MOON_TEXT_ROWS);
    const int end = span.first + span.count;
    bool travelled = span.first > chart->campaign.chapters[number].first
                         ? mission_state(chart, span.first - 1) == PLACE_DONE
                         : chapter_state(chart, number) != PLACE_LOCKED;
    for (int i = span.first; i < end; i++) {
        const Dot to = middle_of(moon_in(canvas, chart->moons[i], (i - span.first) % 2 == 0));
        draw_leg(canvas, from, to, travelled);
        from = to;
        travelled = mission_state(chart, i) == PLACE_DONE;
    }
    if (end < chart->campaign.count)
        draw_leg(canvas, from, (Dot){(area.x + area.width) * DOTS_ACROSS, middle_of(area).y},
                 travelled);
    for (int i = span.first; i < end; i++) {
        const Rect box = chart->moons[i];
        const bool high = (i - span.first) % 2 == 0;
        const PlaceState state = mission_state(chart, i);
        draw_place(canvas, moon_in(canvas, box, high),
                   state == PLACE_DONE ? ROLE_FUEL : chapter_role(number), state);
        draw_mission_text(chart, canvas, (Rect){box.x, box.y + (high ? 0 : rows), box.width, 1}, i);
    }
}

/* Draws the selected chapter's planet, half out of the picture, and the missions that lead on. */
static void draw_chapter(StarChart *chart, Canvas *canvas, Rect area)
{
    const int number = selected_chapter(chart);
    const bool locked = chapter_state(chart, number) == PLACE_LOCKED;
    const Dot start = {area.x * DOTS_ACROSS, middle_of(area).y};
    if (area.height >= MIN_ROWS_FOR_SPHERES && area.width >= MIN_COLUMNS_FOR_LARGE_PLANET &&
        !canvas_is_ascii(canvas)) {
        Rect planet = body_at(canvas, 0, area.y, area.height);
        planet.x = int_max(planet.x, area.x - planet.width / 2);
        draw_sphere(canvas, planet, locked ? ROLE_FAINT : chapter_role(number));
        area.width -= planet.x + planet.width - area.x;
        area.x = planet.x + planet.width;
    }
    draw_moons(chart, canvas, area, start);
}

void star_chart_draw(StarChart *chart, Canvas *canvas, Rect area)
{
    const int rows = body_rows(canvas, area.height * 2 / 3);
    const int above = area.height >= MIN_ROWS_FOR_CHAPTER_NAMES ? rows + PLANET_TEXT_ROWS : 1;
    const int gap = area.height - above > MIN_ROWS_FOR_SPHERES ? int_max(1, rows - 1) : 0;
    memset(chart->planets, 0, sizeof chart->planets);
    memset(chart->moons, 0, sizeof chart->moons);
    draw_planets(chart, canvas, (Rect){area.x, area.y, area.width, above});
    draw_chapter(chart, canvas,
                 (Rect){area.x, area.y + above + gap, area.width, area.height - above - gap});
}
