#include "ui/picture/banner.h"

#include "text/utf8.h"
#include "ui/picture/lettering.h"
#include "ui/picture/raster.h"

enum { ROOMY_ROWS = 16, HEADLINE_ROWS = 20, FOCUS_WEIGHT = 100 };

static bool covers(Rect arena, Rect box, Vec point)
{
    const Vec top_left = raster_point(arena, box.x - 1, box.y - 1);
    const Vec bottom_right = raster_point(arena, box.x + box.width, box.y + box.height);
    return point.x > top_left.x && point.x < bottom_right.x && point.y < top_left.y &&
           point.y > bottom_right.y;
}

/* How much of what a player needs would lie under it. */
static int count_hidden(Rect arena, Rect box, const Scene *scene)
{
    int hidden = FOCUS_WEIGHT * covers(arena, rect_grown(box, 1), scene->focus);
    for (const Shape *shape = scene->shapes; shape < scene->shapes + scene->shape_count; shape++)
        hidden += shape->kind >= SHAPE_GLYPH && covers(arena, box, shape->at);
    return hidden;
}

/* At the top or the bottom. A result stays where it is, whatever still moves behind it. */
static Rect place(Rect arena, Rect box, const Scene *scene)
{
    const bool inset = arena.height >= ROOMY_ROWS && !scene->banner_at_edge;
    const int margin = inset ? (arena.height - 2 * box.height) / 5 : 0;
    Rect top = box;
    Rect bottom = box;
    top.y = arena.y + int_max(margin, 0);
    bottom.y = arena.y + arena.height - box.height - int_max(margin, 0);
    if (scene->headline[0])
        return scene->focus.y > 0.5 ? bottom : top;
    return count_hidden(arena, bottom, scene) < count_hidden(arena, top, scene) ? bottom : top;
}

void banner_draw(Canvas *canvas, Rect arena, const Scene *scene)
{
    const Caption *title = &scene->banner[0];
    const bool framed = arena.height >= ROOMY_ROWS; /* in a small arena that would hide too much */
    const bool large =
        scene->headline[0] && arena.height >= HEADLINE_ROWS && canvas->look->charset == CHARSET_ALL;
    const int headline_rows = large ? 1 + LETTERING_ROWS : 0;
    int width = large ? int_min(lettering_of(scene->headline).width + 2, arena.width - 4) : 0;
    for (int i = 0; i < scene->banner_count; i++)
        width = int_max(width, utf8_length(scene->banner[i].text) + 2 * (framed && i == 0));
    Rect box = {.width = int_min(width + 4, canvas->width),
                .height = scene->banner_count + headline_rows + framed};
    box.x = int_clamp(arena.x + (arena.width - box.width) / 2, 0, canvas->width - box.width);
    box = place(arena, box, scene);
    canvas_fill(canvas, box, canvas->look->palette.background);
    if (framed)
        canvas_frame(canvas, box, title->role);
    canvas_title(canvas, box, bold(title->role), title->text);
    if (large)
        lettering_draw(canvas, (Rect){box.x + 2, box.y + 2, box.width - 4, LETTERING_ROWS},
                       title->role, scene->headline, true);
    for (int i = 1; i < scene->banner_count; i++)
        canvas_centre(canvas, (Rect){box.x + 1, box.y + headline_rows + i, box.width - 2, 1},
                      pen(scene->banner[i].role), scene->banner[i].text);
}
