#include "play/notes.h"

#include "text/json.h"
#include "text/utf8.h"

#include <assert.h>
#include <string.h>

#define MAX_COORDINATE 1e6 /* the arena spans 0 to 1 */

/* Five significant digits are far finer than any screen, and keep replays small. */
enum { COORDINATE_DIGITS = 5 };

static const char *const KINDS[] = {"line", "circle", "label", "clear", NULL};

static const struct {
    int values;
    const char *form;
} FORMS[] = {
    [MARK_LINE] = {4, "line X Y X Y [COLOR]"},
    [MARK_CIRCLE] = {3, "circle X Y RADIUS [COLOR]"},
    [MARK_LABEL] = {2, "label X Y TEXT"},
    [MARK_CLEAR] = {0, "clear"},
};

/* The first colour is the seat's own, and each of the others has a role in COLOR_ROLES. The
 * theme decides how a role looks. */
static const char *const COLORS[] = {"own",  "red",    "blue",   "green", "pink", "orange",
                                     "teal", "violet", "yellow", "white", "gray", NULL};
static const Role COLOR_ROLES[] = {ROLE_RED,  ROLE_BLUE,   ROLE_GREEN, ROLE_PINK,  ROLE_ORANGE,
                                   ROLE_TEAL, ROLE_VIOLET, ROLE_FUEL,  ROLE_PLAIN, ROLE_FAINT};
_Static_assert(COUNT_OF(COLORS) == COUNT_OF(COLOR_ROLES) + 2, "each colour has a role");

bool mark_read(Mark *mark, Reader *reader, int first)
{
    int kind = 0;
    if (reader->count <= first)
        return reader_fail(reader, "no shape; expected `line`, `circle`, `label` or `clear`");
    if (!reader_choice(reader, first, "shape", KINDS, &kind))
        return false;
    *mark = (Mark){(MarkKind)kind};
    const int rest = first + 1 + FORMS[kind].values;
    if (reader->count < rest || (kind != MARK_LABEL && reader->count > rest + (kind != MARK_CLEAR)))
        return reader_fail(reader, "expected `%s`", FORMS[kind].form);
    for (int i = 0; i < FORMS[kind].values; i++) {
        const bool radius = kind == MARK_CIRCLE && i == 2;
        if (!reader_real(reader, first + 1 + i, radius ? "sizes" : "coordinates",
                         radius ? 0 : -MAX_COORDINATE, radius ? 1 : MAX_COORDINATE,
                         &mark->values[i]))
            return false;
    }
    if (reader->count == rest)
        return true;
    if (kind != MARK_LABEL)
        return reader_choice(reader, rest, "color", COLORS, &mark->color);
    reader_text(reader, rest, mark->text, sizeof mark->text);
    return true;
}

bool mark_parse(Mark *mark, const char *line, Error *error)
{
    Reader reader;
    reader_start(&reader, (Source){NULL, line, strlen(line)}, error);
    if (!reader_next(&reader) || !mark_read(mark, &reader, 1))
        return false;
    /* Take the rest of the line as it is, with its spaces and any # or %. */
    if (mark->kind == MARK_LABEL) {
        const char *y = reader.words[3];
        const char *text = line + (y - reader.line) + strlen(y);
        utf8_format(mark->text, sizeof mark->text, "%s", text + strspn(text, " \t"));
    }
    return true;
}

void mark_write(const Mark *mark, Buffer *out)
{
    buffer_word(out, KINDS[mark->kind]);
    for (int i = 0; i < FORMS[mark->kind].values; i++)
        buffer_printf(out, " %.*g", COORDINATE_DIGITS, mark->values[i]);
    if (mark->kind == MARK_LABEL)
        buffer_word(out, mark->text);
    else if (mark->color)
        buffer_word(out, COLORS[mark->color]);
}

bool drawing_add(Drawing *drawing, const Mark *mark)
{
    const bool label = mark->kind == MARK_LABEL;
    if (mark->kind == MARK_CLEAR) {
        drawing->count = drawing->labels = 0;
        return true;
    }
    if (drawing->count == DRAWING_MAX_MARKS || (label && drawing->labels == DRAWING_MAX_LABELS))
        return false;
    drawing->marks[drawing->count++] = *mark;
    drawing->labels += label;
    return true;
}

void drawing_write_json(const Drawing *drawing, const char *key, Buffer *out)
{
    json_begin_array(out, key);
    for (const Mark *mark = drawing->marks; mark < drawing->marks + drawing->count; mark++) {
        json_begin_object(out, NULL);
        json_begin_array(out, KINDS[mark->kind]);
        for (int i = 0; i < FORMS[mark->kind].values; i++)
            json_rounded(out, NULL, mark->values[i], COORDINATE_DIGITS);
        json_end_array(out);
        if (mark->kind == MARK_LABEL)
            json_string(out, "text", mark->text);
        else
            json_string(out, "color", COLORS[mark->color]);
        json_end_object(out);
    }
    json_end_array(out);
}

/* `part` is a range along a line, whose ends are 0 and 1. This narrows it to where the line is
 * inside the arena on one axis. */
static void clip(double from, double along, double part[2])
{
    if (along != 0) {
        part[0] = greater(part[0], lesser(-from / along, (1 - from) / along));
        part[1] = lesser(part[1], greater(-from / along, (1 - from) / along));
    } else if (from < 0 || from > 1) {
        part[1] = -1;
    }
}

static void show_line(Vec from, Vec to, Role role, Scene *scene)
{
    const Vec along = vec_sub(to, from);
    double part[2] = {0, 1};
    clip(from.x, along.x, part);
    clip(from.y, along.y, part);
    if (part[0] <= part[1])
        scene_line(scene, role, vec_step(from, along, part[0]),
                   vec_scale(along, part[1] - part[0]));
}

void drawing_show(const Drawing *drawing, Role own, Scene *scene)
{
    for (const Mark *mark = drawing->marks; mark < drawing->marks + drawing->count; mark++) {
        const Role role = mark->color ? COLOR_ROLES[mark->color - 1] : own;
        const Vec at = vec(mark->values[0], mark->values[1]);
        const double outside = greater(fabs(at.x - 0.5), fabs(at.y - 0.5)) - 0.5;
        if (mark->kind == MARK_LINE)
            show_line(at, vec(mark->values[2], mark->values[3]), role, scene);
        else if (mark->kind == MARK_CIRCLE && outside <= mark->values[2])
            scene_ring(scene, role, at, mark->values[2], 'o');
        else if (mark->kind == MARK_LABEL && outside <= 0)
            scene_label(scene, role, at, mark->text);
    }
}

_Static_assert(NOTES_LINES > MAX_SEATS * (NOTES_MAX_LINES_PER_TICK + 1),
               "no line of the current tick is ever dropped");
_Static_assert(NOTES_LINES <= UINT8_MAX, "an index into the lines fits in a byte");

void notes_open_tick(Notes *notes, int tick)
{
    notes->tick = tick;
    if (!notes->stepped)
        return;
    notes->stepped = false;
    notes->first_line = notes->line_count;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        notes->logged[seat] = 0;
        notes->redrawn[seat] = false;
    }
}

/* Returns the place for one more line. In a full log that is the oldest line of the seat that has
 * the most, so that a chatty program pushes out only its own. */
static LogLine *add_line(Notes *notes)
{
    const long number = notes->line_count++;
    if (number < NOTES_LINES) {
        notes->order[number] = (uint8_t)number;
        return &notes->lines[number];
    }
    int chattiest = 0;
    for (int seat = 1; seat < MAX_SEATS; seat++)
        if (notes->kept[seat] > notes->kept[chattiest])
            chattiest = seat;
    size_t oldest = 0;
    while (notes->lines[notes->order[oldest]].seat != chattiest)
        oldest++;
    const uint8_t index = notes->order[oldest];
    memmove(notes->order + oldest, notes->order + oldest + 1, NOTES_LINES - 1 - oldest);
    notes->order[NOTES_LINES - 1] = index;
    notes->kept[chattiest]--;
    return &notes->lines[index];
}

void notes_log(Notes *notes, int seat, const char *text)
{
    assert(seat >= 0 && seat < MAX_SEATS);
    if (notes->logged[seat] > NOTES_MAX_LINES_PER_TICK)
        return;
    LogLine *line = add_line(notes);
    notes->kept[seat]++;
    line->tick = notes->tick;
    line->seat = seat;
    utf8_format(line->text, sizeof line->text, "%s",
                notes->logged[seat]++ < NOTES_MAX_LINES_PER_TICK ? text
                                                                 : "(more, which --log-dir keeps)");
}

bool notes_draw(Notes *notes, int seat, const Mark *mark)
{
    assert(seat >= 0 && seat < MAX_SEATS);
    if (!notes->redrawn[seat])
        drawing_add(&notes->drawings[seat], &(Mark){MARK_CLEAR});
    notes->redrawn[seat] = true;
    return drawing_add(&notes->drawings[seat], mark);
}
