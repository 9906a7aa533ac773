#include "games/scene.h"

#include "engine/angle.h"
#include "text/utf8.h"

#include <assert.h>
#include <stddef.h>
#include <string.h>

/* Kept for warnings and for things that can be hit, so that sparks never crowd out a ball. */
enum { RESERVED_SHAPES = 256 };

void scene_clear(Scene *scene)
{
    memset(scene, 0, offsetof(Scene, choice.remarks));
}

void scene_clear_banner(Scene *scene)
{
    scene->banner_count = 0;
    scene->headline[0] = '\0';
    scene->shows_notes = false;
}

void scene_add(Scene *scene, Shape shape)
{
    const bool matters = shape.kind >= SHAPE_BAND;
    if (scene->shape_count < SCENE_MAX_SHAPES - (matters ? 0 : RESERVED_SHAPES))
        scene->shapes[scene->shape_count++] = shape;
}

void scene_dot(Scene *scene, Role role, Vec at, char ascii_char)
{
    scene_add(scene, (Shape){SHAPE_DOT, role, at, .ascii_char = ascii_char});
}

void scene_line(Scene *scene, Role role, Vec at, Vec along)
{
    scene_add(scene, (Shape){SHAPE_LINE, role, at, .along = along});
}

void scene_ring(Scene *scene, Role role, Vec at, double radius, char ascii_char)
{
    scene_add(scene, (Shape){SHAPE_RING, role, at, radius, .ascii_char = ascii_char});
}

void scene_sphere(Scene *scene, Role role, Vec at, double radius)
{
    scene_add(scene, (Shape){SHAPE_SPHERE, role, at, radius});
}

void scene_glyph(Scene *scene, Role role, Vec at, uint32_t glyph, char ascii_char)
{
    scene_add(scene, (Shape){SHAPE_GLYPH, role, at, .glyph = glyph, .ascii_char = ascii_char});
}

void scene_halo(Scene *scene, Role role, Vec at, double radius, double strength)
{
    scene_add(scene, (Shape){SHAPE_HALO, role, at, radius, .strength = strength});
}

void scene_label(Scene *scene, Role role, Vec at, const char *text)
{
    if (scene->label_count == SCENE_MAX_LABELS)
        return;
    Label *label = &scene->labels[scene->label_count++];
    *label = (Label){role, at};
    utf8_format(label->text, sizeof label->text, "%s", text);
}

void scene_zoom(Scene *scene, Vec from, Vec to, double factor)
{
    static const Vec corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    /* After a zoom the frame is no longer where the walls are, so the walls are drawn as lines. */
    for (int i = 0; !scene->wraps && i + 1 < COUNT_OF(corners); i++)
        scene_line(scene, ROLE_FAINT, corners[i], vec_sub(corners[i + 1], corners[i]));
    scene->wraps = false;
    for (Shape *shape = scene->shapes; shape < scene->shapes + scene->shape_count; shape++) {
        shape->at = vec_step(to, vec_sub(shape->at, from), factor);
        /* Light grows less, or it would fill the arena. */
        shape->radius *= shape->kind <= SHAPE_FLASH ? sqrt(factor) : factor;
        if (shape->kind == SHAPE_TRAIL || (shape->kind >= SHAPE_LINE && shape->kind <= SHAPE_GLUE))
            shape->along = vec_scale(shape->along, factor);
    }
    for (int i = 0; i < scene->label_count; i++)
        scene->labels[i].at = vec_step(to, vec_sub(scene->labels[i].at, from), factor);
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

void scene_headline(Scene *scene, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    utf8_vformat(scene->headline, sizeof scene->headline, format, arguments);
    va_end(arguments);
}

/* Adds a line, and returns its caption. A full panel overwrites its last line. */
static Caption *add_line(Panel *panel, PanelLine line)
{
    panel->count = int_min(panel->count + 1, SCENE_PANEL_LINES);
    panel->lines[panel->count - 1] = line;
    return &panel->lines[panel->count - 1].caption;
}

void scene_panel(Panel *panel, Role role, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_caption(add_line(panel, (PanelLine){LINE_TEXT}), role, format, arguments);
    va_end(arguments);
}

void scene_panel_value(Panel *panel, const char *name, Role role, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_caption(add_line(panel, (PanelLine){LINE_TEXT, name}), role, format, arguments);
    va_end(arguments);
}

void scene_panel_number(Panel *panel, const char *name, Role role, int number, const char *beside)
{
    scene_caption(add_line(panel, (PanelLine){LINE_NUMBER, name, .number = number}), role, "%s",
                  beside);
}

void scene_panel_alert(Panel *panel, Role role, const char *text)
{
    scene_caption(add_line(panel, (PanelLine){LINE_ALERT}), role, " %s ", text);
}

void scene_panel_meter(Panel *panel, Role role, double share)
{
    add_line(panel, (PanelLine){LINE_METER, .caption.role = role, .share = clamp(share, 0, 1)});
}

void scene_panel_prose(Panel *panel, Role role, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_caption(add_line(panel, (PanelLine){LINE_PROSE}), role, format, arguments);
    va_end(arguments);
}

void scene_panel_legend(Panel *panel, const char *figure, Role role, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_caption(add_line(panel, (PanelLine){LINE_LEGEND, figure}), role, format, arguments);
    va_end(arguments);
}

void scene_panel_gap(Panel *panel)
{
    scene_panel(panel, ROLE_PLAIN, "%s", "");
}

void scene_panel_demote(Panel *panel, int first)
{
    for (int i = first; i < panel->count; i++)
        panel->lines[i].minor = true;
}

Card *scene_card(Scene *scene)
{
    assert(scene->choice.count < SCENE_MAX_CARDS);
    Card *card = &scene->choice.cards[scene->choice.count++];
    memset(card, 0, sizeof *card);
    return card;
}

void scene_remark(Scene *scene, Role role, const char *format, ...)
{
    if (scene->choice.remark_count == SCENE_MAX_REMARKS)
        return;
    va_list arguments;
    va_start(arguments, format);
    set_caption(&scene->choice.remarks[scene->choice.remark_count++], role, format, arguments);
    va_end(arguments);
}

void scene_note(Scene *scene, Role role, const char *name, const char *text)
{
    if (scene->note_count < SCENE_MAX_NOTES)
        scene->notes[scene->note_count++] = (Note){role, name, text};
}

void scene_tally(char out[SCENE_TEXT_SIZE], const char *mark, int count, int max_marks)
{
    utf8_format(out, SCENE_TEXT_SIZE, "%s", count ? "" : "-");
    if (count > max_marks)
        utf8_format(out, SCENE_TEXT_SIZE, "%s %d", mark, count);
    for (int i = 0; count <= max_marks && i < count; i++)
        utf8_append(out, SCENE_TEXT_SIZE, "%s", mark);
}

const char *scene_arrow(Vec direction)
{
    static const char *const arrows[] = {"→", "↗", "↑", "↖", "←", "↙", "↓", "↘"};
    return vec_is_zero(direction) ? "·" : arrows[angle_octant(direction)];
}
