#include "ui/arcade/news.h"

#include "os/clock.h"
#include "text/utf8.h"
#include "ui/arcade/arcade.h"

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, AGE_SIZE = 24, AGE_COLUMNS = 7 };

bool news_has_any(const App *app)
{
    const Visit *visit = &app->arcade->visit;
    return visit->visitors.count > 1 || visit->news.count > 0;
}

void news_format_age(int64_t date, char *out, size_t size)
{
    const long seconds = (long)((int64_t)clock_date() - date);
    if (seconds < MINUTE)
        utf8_format(out, size, "now");
    else if (seconds < HOUR)
        utf8_format(out, size, "%ld min", seconds / MINUTE);
    else if (seconds < DAY)
        utf8_format(out, size, "%ld h", seconds / HOUR);
    else
        utf8_format(out, size, "%ld d", seconds / DAY);
}

static void draw_at_right(Canvas *canvas, Rect line, Role role, const char *text)
{
    const int length = int_min(utf8_width(text), line.width);
    canvas_text(canvas, line.x + line.width - length, line.y, length, pen(role), text);
}

int news_draw_items(const App *app, Canvas *canvas, Rect area)
{
    const NewsList *news = &app->arcade->visit.news;
    int y = area.y + 1;
    if (news->count == 0 || area.height < 3)
        return 0;
    canvas_text(canvas, area.x, area.y, area.width, bold(ROLE_BLUE), "Lately");
    for (const NewsItem *item = news->items; item < news->items + news->count; item++) {
        char text[PLAYER_NAME_SIZE + NEWS_TEXT_SIZE];
        char age[AGE_SIZE];
        const Rect place = {area.x, y, area.width - AGE_COLUMNS, area.y + area.height - y};
        utf8_format(text, sizeof text, "%s %s", item->name, item->text);
        if (canvas_paragraph(&(Canvas){0}, place, pen(ROLE_PLAIN), text) > place.height)
            break;
        news_format_age(item->at, age, sizeof age);
        draw_at_right(canvas, (Rect){area.x, y, area.width, 1}, ROLE_FAINT, age);
        y += canvas_paragraph(canvas, place, pen(ROLE_PLAIN), text);
        canvas_text(canvas, place.x, place.y, place.width, pen(ROLE_FUEL), item->name);
    }
    return y - area.y;
}

static void draw_visitor(Canvas *canvas, Rect line, const Visitor *visitor)
{
    const bool playing = visitor->activity >= ACTIVITY_ALONE;
    canvas_put(canvas, line.x, line.y, pen(playing ? ROLE_GREEN : ROLE_FAINT),
               playing ? U'●' : U'○');
    const int taken =
        3 + canvas_text(canvas, line.x + 2, line.y, line.width - 2, pen(ROLE_PLAIN), visitor->name);
    draw_at_right(canvas, (Rect){line.x + taken, line.y, line.width - taken, 1},
                  playing ? ROLE_ACCENT : ROLE_FAINT, visitor->doing);
}

/* Lists the other visitors, those who are playing first. Returns the rows used. */
static int draw_others(const Visit *visit, Canvas *canvas, Rect area)
{
    const Visitors *visitors = &visit->visitors;
    const int others = visitors->count - 1;
    const int max_rows = others > area.height ? area.height - 1 : others;
    char more[SCENE_TEXT_SIZE];
    int rows = 0;
    if (others <= 0)
        return canvas_paragraph(canvas, area, pen(ROLE_FAINT),
                                "Only you, for now. The boards have ghosts to race.");
    for (int playing = 1; playing >= 0; playing--)
        for (const Visitor *each = visitors->items; each < visitors->items + visitors->count;
             each++)
            if (rows < max_rows && each->socket != visit->self.socket &&
                (each->activity >= ACTIVITY_ALONE) == playing)
                draw_visitor(canvas, (Rect){area.x, area.y + rows++, area.width, 1}, each);
    utf8_format(more, sizeof more, "and %d more", others - rows);
    if (rows < others)
        canvas_text(canvas, area.x + 2, area.y + rows++, area.width - 2, pen(ROLE_FAINT), more);
    return rows;
}

/* Returns the rows used, including the two of the frame. */
static int draw_inside(const App *app, Canvas *canvas, Rect area)
{
    const Visit *visit = &app->arcade->visit;
    const Rect inside = {area.x + 2, area.y + 1, area.width - 4, area.height - 2};
    const int share = visit->news.count > 0 ? inside.height / 2 : inside.height;
    const int others = draw_others(visit, canvas, (Rect){inside.x, inside.y, inside.width, share});
    const int items = news_draw_items(
        app, canvas,
        (Rect){inside.x, inside.y + others + 1, inside.width, inside.height - others - 1});
    return 2 + others + (items > 0) + items;
}

int news_rows(const App *app, int width)
{
    return draw_inside(app, &(Canvas){0}, (Rect){.width = width, .height = app->height});
}

void news_draw(const App *app, Canvas *canvas, Rect area)
{
    canvas_fill(canvas, area, canvas->look->palette.background);
    canvas_frame(canvas, area, ROLE_FAINT);
    canvas_title(canvas, area, pen(ROLE_FAINT), "here now");
    draw_inside(app, canvas, area);
}
