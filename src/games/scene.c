#include "games/scene.h"

#include "engine/angle.h"
#include "text/utf8.h"

#include <stddef.h>
#include <string.h>

enum { RESERVED_SHAPES = 256 }; /* so that sparks never crowd out a ball or a mine */

void scene_clear(Scene *scene)
{
    memset(scene, 0, offsetof(Scene, shapes));
}

static void add(Scene *scene, Shape shape)
{
    const bool vital = shape.kind == SHAPE_GLYPH || shape.kind == SHAPE_DISC;
    if (scene->shape_count < SCENE_MAX_SHAPES - (vital ? 0 : RESERVED_SHAPES))
        scene->shapes[scene->shape_count++] = shape;
}

void scene_dot(Scene *scene, Role role, Vec at, char ascii_char)
{
    add(scene, (Shape){SHAPE_DOT, role, .ascii_char = ascii_char, .at = at});
}

void scene_line(Scene *scene, Role role, Vec at, Vec from, Vec to)
{
    add(scene, (Shape){SHAPE_LINE, role, .at = at, .from = from, .to = to});
}

void scene_disc(Scene *scene, Role role, Vec at, double radius, char ascii_char)
{
    add(scene, (Shape){SHAPE_DISC, role, .ascii_char = ascii_char, .at = at, .radius = radius});
}

void scene_ring(Scene *scene, Role role, Vec at, double radius, char ascii_char)
{
    add(scene, (Shape){SHAPE_RING, role, .ascii_char = ascii_char, .at = at, .radius = radius});
}

void scene_glyph(Scene *scene, Role role, Vec at, uint32_t glyph, char ascii_char)
{
    add(scene, (Shape){SHAPE_GLYPH, role, .glyph = glyph, .ascii_char = ascii_char, .at = at});
}

PRINTF_LIKE(3, 0)
static void set_caption(Caption *caption, Role role, const char *format, va_list arguments)
{
    caption->role = role;
    utf8_vformat(caption->text, sizeof caption->text, format, arguments);
}

void scene_caption(Caption *caption, Role role, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_caption(caption, role, format, arguments);
    va_end(arguments);
}

void scene_banner(Scene *scene, Role role, const char *format, ...)
{
    if (scene->banner_count == SCENE_BANNER_LINES)
        return;
    va_list arguments;
    va_start(arguments, format);
    set_caption(&scene->banner[scene->banner_count++], role, format, arguments);
    va_end(arguments);
}

void scene_panel(Panel *panel, Role role, const char *format, ...)
{
    if (panel->count == SCENE_PANEL_LINES)
        return;
    va_list arguments;
    va_start(arguments, format);
    set_caption(&panel->lines[panel->count++], role, format, arguments);
    va_end(arguments);
}

void scene_panel_gap(Panel *panel)
{
    scene_panel(panel, ROLE_PLAIN, "%s", "");
}

void scene_tally(char out[SCENE_TEXT_SIZE], const char *mark, int count, int most)
{
    utf8_format(out, SCENE_TEXT_SIZE, "%s", count ? "" : "-");
    if (count > most)
        utf8_format(out, SCENE_TEXT_SIZE, "%s %d", mark, count);
    for (int i = 0; count <= most && i < count; i++)
        utf8_append(out, SCENE_TEXT_SIZE, "%s", mark);
}

const char *scene_arrow(Vec direction)
{
    static const char *const arrows[] = {"→", "↗", "↑", "↖", "←", "↙", "↓", "↘"};
    return vec_is_zero(direction) ? "·" : arrows[angle_octant(direction)];
}
