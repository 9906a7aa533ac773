#include "ui/picture/banner.h"

#include "text/utf8.h"
#include "ui/picture/lettering.h"
#include "ui/picture/raster.h"

enum {
    /* In an arena with fewer rows than these, a banner's frame or headline would hide too much. */
    MIN_ROWS_FOR_BANNER_FRAME = 16,
    MIN_ROWS_FOR_HEADLINE = 20,
    FOCUS_WEIGHT = 100, /* hiding the scene's focus is as bad as hiding this many other things */
    WHOLE_TEXT_SIZE = SCENE_BANNER_LINES * SCENE_TEXT_SIZE,
};

/* Returns whether the box, or a cell next to it, shows the world point. */
static bool covers(Rect arena, Rect box, Vec point)
{
    const Vec top_left = raster_point(arena, box.x - 1, box.y - 1);
    const Vec bottom_right = raster_point(arena, box.x + box.width, box.y + box.height);
    return point.x > top_left.x && point.x < bottom_right.x && point.y < top_left.y &&
           point.y > bottom_right.y;
}

/* Counts the things that a banner in `box` would hide from the player. */
static int count_hidden(Rect arena, Rect box, const Scene *scene)
{
    int hidden = FOCUS_WEIGHT * covers(arena, rect_grown(box, 1), scene->focus);
    for (const Shape *shape = scene->shapes; shape < scene->shapes + scene->shape_count; shape++)
        if (shape->kind >= SHAPE_GLYPH && covers(arena, box, shape->at))
            hidden += shape->badge == BADGE_OWN ? FOCUS_WEIGHT : 1;
    return hidden;
}

/* Moves the box to the top or the bottom of the arena, whichever hides less. A banner with a
 * headline ignores the shapes, so that it does not jump while they move behind it. */
static Rect place_banner(Rect arena, Rect box, const Scene *scene)
{
    const bool inset = arena.height >= MIN_ROWS_FOR_BANNER_FRAME && !scene->banner_instructs;
    const int margin = inset ? (arena.height - 2 * box.height) / 5 : 0;
    Rect top = box;
    Rect bottom = box;
    top.y = arena.y + int_max(margin, 0);
    bottom.y = arena.y + arena.height - box.height - int_max(margin, 0);
    if (scene->headline[0])
        return scene->focus.y > 0.5 ? bottom : top;
    return count_hidden(arena, bottom, scene) < count_hidden(arena, top, scene) ? bottom : top;
}

/* A result gives up its large letters if it would otherwise hide what happened. */
static bool headline_hides_focus(Rect arena, const Scene *scene)
{
    const double room = greater(scene->focus.y, 1 - scene->focus.y) * arena.height;
    return scene->focus_explains && scene->banner_count + 2 + LETTERING_ROWS > room;
}

void banner_draw_over(Canvas *canvas, Rect arena, const Scene *scene)
{
    const Caption *title = &scene->banner[0];
    const bool framed = arena.height >= MIN_ROWS_FOR_BANNER_FRAME;
    const bool large = scene->headline[0] && arena.height >= MIN_ROWS_FOR_HEADLINE &&
                       !headline_hides_focus(arena, scene) && canvas->look->charset == CHARSET_ALL;
    const int headline_rows = large ? 1 + LETTERING_ROWS : 0;
    int width = large ? int_min(lettering_of(scene->headline).width + 2, arena.width - 4) : 0;
    for (int i = 0; i < scene->banner_count; i++)
        width = int_max(width, utf8_width(scene->banner[i].text) + 2 * (framed && i == 0));
    Rect box = {.width = int_min(width + 4, canvas->width),
                .height = scene->banner_count + headline_rows + framed};
    box.x = int_clamp(arena.x + (arena.width - box.width) / 2, 0, canvas->width - box.width);
    box = place_banner(arena, box, scene);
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

/* Appends the paragraph that starts at the line `first`, and returns the line after it. The lines
 * of an instruction run on for as long as they have one role. */
static int append_paragraph(const Scene *scene, int first, char text[WHOLE_TEXT_SIZE])
{
    int line = first;
    do
        utf8_append(text, WHOLE_TEXT_SIZE, "%s", scene->banner[line++].text);
    while (scene->banner_instructs && line < scene->banner_count &&
           scene->banner[line].role == scene->banner[first].role);
    return line;
}

static int lay_out_in_panel(Canvas *canvas, Rect area, const Scene *scene)
{
    const Pen bar = {scene->banner[0].role, STYLE_REVERSE};
    int rows = canvas_paragraph(canvas, (Rect){.width = area.width}, bar, scene->banner[0].text);
    canvas_strip(canvas, (Rect){area.x, area.y, area.width, rows}, bar, scene->banner[0].text);
    for (int line = 1; line < scene->banner_count;) {
        const Role role = scene->banner[line].role;
        char text[WHOLE_TEXT_SIZE] = "";
        line = append_paragraph(scene, line, text);
        rows += canvas_paragraph(
            canvas, (Rect){area.x, area.y + rows, area.width, area.height - rows}, pen(role), text);
    }
    return rows;
}

bool banner_suits_panel(const Scene *scene, int width)
{
    for (int i = 0; i < (scene->banner_instructs ? 1 : scene->banner_count); i++)
        if (utf8_width(scene->banner[i].text) > width)
            return false;
    return true;
}

int banner_rows_in_panel(const Scene *scene, int width)
{
    return lay_out_in_panel(&(Canvas){0}, (Rect){.width = width}, scene);
}

void banner_draw_in_panel(Canvas *canvas, Rect area, const Scene *scene)
{
    canvas_fill(canvas, area, COLOR_DEFAULT);
    lay_out_in_panel(canvas, area, scene);
}

static bool draw_in_rows_from(Canvas *canvas, Rect area, const Scene *scene, const char *lead,
                              int first)
{
    const Pen ink = {scene->banner[0].role, STYLE_REVERSE};
    char text[WHOLE_TEXT_SIZE];
    utf8_format(text, sizeof text, "%s", lead);
    for (int line = first; line < scene->banner_count;) {
        utf8_append(text, sizeof text, "%s", text[0] ? " · " : "");
        line = append_paragraph(scene, line, text);
    }
    const int rows = canvas_paragraph(canvas, (Rect){.width = area.width}, ink, text);
    if (rows == 0 || rows > (scene->banner_instructs ? area.height : 1))
        return false;
    canvas_strip(canvas, (Rect){area.x, area.y + area.height - rows, area.width, rows}, ink, text);
    return true;
}

bool banner_draw_in_rows(Canvas *canvas, Rect area, const Scene *scene)
{
    if (scene->banner_instructs)
        return draw_in_rows_from(canvas, area, scene, "", 0) ||
               draw_in_rows_from(canvas, area, scene, "", 1);
    return draw_in_rows_from(canvas, area, scene, scene->title.text, 0) ||
           draw_in_rows_from(canvas, area, scene, "", 0);
}
