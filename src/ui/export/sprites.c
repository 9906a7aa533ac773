#include "ui/export/sprites.h"

#include "engine/angle.h"
#include "text/hash.h"
#include "text/utf8.h"
#include "ui/picture/blocks.h"
#include "ui/picture/figures.h"

/* These are in the picture's units. A smaller thing is enlarged, or it would be hard to follow. */
enum { MIN_BALL = 14, MIN_DIGIT_BALL = 22, MIN_SHIP = 20, MIN_FIGURE = 20, MIN_ROCK = 10 };

enum { LABEL_SIZE = 28 };

/* A size that changes all the time has a sprite for each power of this, and is scaled between. */
#define SIZE_STEP 1.25

enum { SPARK_AGE = 10 }; /* the age at which an effect's sparks are made into its sprite */

/* A sparse scene must fit in 100 kB a minute, and each burst of sparks takes nearly 300 bytes. */
enum { MAX_FUEL_WITH_SPARKS = 20 };

/* Parts of a shape that have a sprite of their own, since they turn or change by themselves. */
typedef enum { PART_BODY, PART_FLAME, PART_SHIELD, PART_ARROW, PART_LABEL, PART_BURST } Part;

/* All that a sprite's SVG is written from. */
typedef struct {
    const Sprites *sprites;
    const Shape *shape;
    int radius, length;
    unsigned color;
    const Shape *halo; /* lies round the shape; NULL for none */
    Buffer *out;
} Sketch;

void sprites_write_escaped(const char *text, Buffer *out)
{
    while (*text) {
        const char *start = text;
        const uint32_t code = utf8_next(&text);
        if (code == '<' || code == '>' || code == '&' || code == '"')
            buffer_printf(out, "&#%u;", (unsigned)code);
        else if (utf8_printable(code) && code != 0xfffe && code != 0xffff)
            buffer_add(out, start, (size_t)(text - start));
        else
            buffer_put(out, "?");
    }
}

static void put_word(Buffer *out, Vec middle, int size, unsigned color, const char *text)
{
    buffer_printf(out, "<text class=\"m b\" x=\"%.0f\" y=\"%.0f\" font-size=\"%d\" fill=\"#%06x\">",
                  middle.x, middle.y + 0.35 * size, size, color);
    sprites_write_escaped(text, out);
    buffer_put(out, "</text>");
}

static void put_character(Buffer *out, Vec middle, int size, unsigned color, uint32_t code)
{
    char text[UTF8_MAX_BYTES + 1];
    utf8_encode(code, text);
    if (code != 0)
        put_word(out, middle, size, color, text);
}

static unsigned color_of(const Sketch *sketch, Role role)
{
    return sprites_color(sketch->sprites, role);
}

/* `dashes` is a pattern of lengths, or "none". */
static void put_ring(Buffer *out, int radius, unsigned color, int width, const char *dashes)
{
    buffer_printf(out,
                  "<circle class=\"l\" r=\"%d\" stroke=\"#%06x\" stroke-width=\"%d\" "
                  "stroke-dasharray=\"%s\"/>",
                  radius, color, width, dashes);
}

/* Begins a stroked path, up to its data. */
static void begin_stroke(Buffer *out, unsigned color, int width)
{
    buffer_printf(out, "<path class=\"l\" stroke=\"#%06x\" stroke-width=\"%d\" d=\"", color, width);
}

static void put_sphere(const Sketch *sketch)
{
    buffer_printf(sketch->out, "<circle r=\"%d\" fill=\"url(#b%d)\"/>", sketch->radius,
                  sketch->shape->role);
}

/* Writes the shape's character in the background's colour, for a body that it lies on. */
static void put_sign(const Sketch *sketch, int size)
{
    put_character(sketch->out, vec(0, 0), size, sketch->sprites->theme->background,
                  sketch->shape->glyph);
}

static void put_glow(Buffer *out, const Shape *glow, double scale)
{
    buffer_printf(out, "<circle r=\"%.0f\" fill=\"url(#g%d)\" opacity=\"%.1f\"/>",
                  scale * clamp(glow->radius, 0, 1) * SPRITES_ARENA, glow->role,
                  clamp(glow->strength, 0.1, 1));
}

static void write_halo(const Sketch *sketch)
{
    put_glow(sketch->out, sketch->shape, 1);
}

static void write_dot(const Sketch *sketch)
{
    buffer_printf(sketch->out, "<circle r=\"%d\" fill=\"#%06x\"/>", sketch->shape->large ? 6 : 4,
                  sketch->color);
}

static void write_ring(const Sketch *sketch)
{
    put_ring(sketch->out, sketch->radius, sketch->color, sketch->shape->large ? 6 : 4, "1 16");
}

static void write_alarm(const Sketch *sketch)
{
    begin_stroke(sketch->out, sketch->color, 6);
    buffer_put(sketch->out, "M6-14l14 14-14 14M24-14l14 14-14 14\"/>");
}

static void write_line(const Sketch *sketch)
{
    begin_stroke(sketch->out, sketch->color, 3);
    buffer_printf(sketch->out, "M0 0H%d\"/>", sketch->length);
}

/* A danger is filled, and more brightly as its time comes. */
static void write_zone(const Sketch *sketch)
{
    static const double fills[] = {
        [ZONE_WAITING] = 0.12, [ZONE_IMMINENT] = 0.3, [ZONE_ACTIVE] = 0.75};
    const Shape *zone = sketch->shape;
    const bool danger = zone->badge == BADGE_HUNTER;
    const bool beam = zone->kind == SHAPE_BAND && !danger;
    const int radius = int_max(sketch->radius, 2);
    buffer_printf(sketch->out,
                  "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"%d\" fill=\"#%06x\" "
                  "fill-opacity=\"%.2f\" stroke=\"#%06x\" stroke-width=\"3\"%s/>",
                  -radius, -radius, sketch->length + 2 * radius, 2 * radius, radius, sketch->color,
                  danger || beam ? fills[zone->stage] : 0.06, sketch->color,
                  zone->stage == ZONE_ACTIVE ? "" : " stroke-dasharray=\"14 10\"");
    if (danger && zone->kind == SHAPE_AREA && zone->stage != ZONE_ACTIVE)
        put_character(sketch->out, vec(0, 0), 44, sketch->color, '!');
}

static void write_well(const Sketch *sketch)
{
    begin_stroke(sketch->out, sketch->color, sketch->shape->badge == BADGE_HUNTER ? 6 : 3);
    for (int degrees = 0; degrees < 360; degrees += 45) {
        const Vec outwards = angle_direction(degrees);
        const Vec tip = vec_scale(outwards, sketch->radius - 12);
        const Vec left = vec_add(tip, vec_rotate(vec(12, 11), outwards));
        const Vec right = vec_add(tip, vec_rotate(vec(12, -11), outwards));
        buffer_printf(sketch->out, "M%.0f %.0f %.0f %.0f %.0f %.0f", left.x, left.y, tip.x, tip.y,
                      right.x, right.y);
    }
    buffer_put(sketch->out, "\" opacity=\".7\"/>");
    put_character(sketch->out, vec(0, 0), 44, sketch->color, sketch->shape->glyph);
}

static void write_arrival(const Sketch *sketch)
{
    const int reach = int_max(sketch->radius, 24);
    const char sign = sketch->shape->ascii_char;
    begin_stroke(sketch->out, sketch->color, 4);
    for (int corner = 0; corner < 4; corner++) {
        const int x = corner % 2 ? 1 : -1;
        const int y = corner / 2 ? 1 : -1;
        buffer_printf(sketch->out, "M%d %dV%dh%d", x * reach, y * (reach - 14), y * reach, -14 * x);
    }
    buffer_put(sketch->out, "\"/>");
    put_character(sketch->out, vec(0, 0), 34,
                  sign == '!' ? color_of(sketch, ROLE_WARNING) : sketch->color, (uint32_t)sign);
}

/* Each surface differs by more than its colour. */
static void write_platform(const Sketch *sketch)
{
    const ShapeKind kind = sketch->shape->kind;
    const int strokes = int_max(sketch->length / 14, 2);
    Buffer *out = sketch->out;
    begin_stroke(out, kind == SHAPE_SPRING ? sketch->sprites->theme->background : sketch->color,
                 kind == SHAPE_PLATFORM || kind == SHAPE_GLUE ? 12 : 16);
    buffer_printf(out, "M0 0H%d\"/>", sketch->length);
    if (kind == SHAPE_ICE) {
        begin_stroke(out, sketch->sprites->theme->background, 5);
        buffer_printf(out, "M0 0H%d\" opacity=\".6\"/>", sketch->length);
    } else if (kind == SHAPE_GLUE) {
        begin_stroke(out, sketch->color, 24);
        buffer_printf(out, "M0 0H%d\" stroke-dasharray=\"0 28\"/>", sketch->length);
    } else if (kind == SHAPE_SPRING) {
        begin_stroke(out, sketch->color, 5);
        for (int i = 0; i <= strokes; i++)
            buffer_printf(out, "%s%d %d", i > 0 ? " " : "M", i * sketch->length / strokes,
                          i % 2 ? 9 : -9);
        buffer_put(out, "\"/>");
    }
}

static void write_bumper(const Sketch *sketch)
{
    put_sphere(sketch);
    put_ring(sketch->out, sketch->radius * 6 / 10, sketch->sprites->theme->background, 7, "none");
}

/* A mine has studs and a fuse, which glows while the mine is a danger to the viewer. */
static void write_mine(const Sketch *sketch)
{
    const bool danger = sketch->shape->badge == BADGE_HUNTER;
    put_sphere(sketch);
    buffer_printf(sketch->out,
                  "<circle class=\"l\" r=\"%d\" stroke=\"#%06x\" stroke-width=\"8\" "
                  "pathLength=\"10\" stroke-dasharray=\"0 1\" opacity=\".7\"/>",
                  sketch->radius - 2, sketch->color);
    begin_stroke(sketch->out, color_of(sketch, ROLE_WARNING), danger ? 8 : 4);
    buffer_put(sketch->out, "M-8-8 8 8M8-8-8 8\"/>");
}

/* Writes a rock, a saucer or a ship, with the outline that it has in a terminal. */
static void write_outlined(const Sketch *sketch)
{
    const Viewport view = {.area = {0, 0, SPRITES_ARENA / DOTS_ACROSS, SPRITES_ARENA / DOTS_DOWN}};
    Shape shape = *sketch->shape;
    Polygon outline;
    shape.along = vec(1, 0);
    shape.radius = (double)sketch->radius / SPRITES_ARENA;
    if (shape.kind != SHAPE_SHIP || !figures_outline(&view, &shape, &outline))
        outline = polygon_of(&view, &shape);
    buffer_printf(sketch->out, "<path fill=\"url(#b%d)\" stroke=\"#%06x\" stroke-width=\"2\" d=\"",
                  shape.role, sketch->color);
    for (int i = 0; i < outline.count; i++)
        buffer_printf(sketch->out, "%s%.0f %.0f", i > 0 ? " " : "M", outline.corners[i].x,
                      outline.corners[i].y);
    buffer_put(sketch->out, "z\"/>");
    put_sign(sketch, int_clamp(sketch->radius + 6, 22, 44));
}

void sprites_write_figure(const Sprites *sprites, const char *name, Role role, Vec middle, int side,
                          Buffer *out)
{
    /* The drawing is made in units of half a cell's width, so a cell is 2 by 4. */
    const unsigned color = sprites_color(sprites, role);
    FigureDrawing drawing;
    figures_choose(name, FIGURE_MAX_COLUMNS, FIGURE_MAX_ROWS, &drawing);
    const int cells = drawing.width * drawing.height;
    buffer_printf(out,
                  "<g transform=\"translate(%.0f %.0f) scale(%.2f) translate(%d %d)\">"
                  "<path fill=\"#%06x\" d=\"",
                  middle.x, middle.y, 0.5 * side / int_max(drawing.width, 2 * drawing.height),
                  -drawing.width, -2 * drawing.height, color);
    for (int i = 0; i < cells; i++) {
        const uint32_t code = drawing.codes[i / drawing.width][i % drawing.width];
        const bool full = figures_is_hole(&drawing, code);
        for (int quadrant = 0; quadrant < 4; quadrant++)
            if (full || blocks_quadrants_in(code) >> quadrant & 1)
                buffer_printf(out, "M%d %dh1v2h-1z", i % drawing.width * 2 + quadrant % 2,
                              i / drawing.width * 4 + quadrant / 2 * 2);
    }
    buffer_put(out, "\"/><g transform=\"scale(.1)\">");
    for (int i = 0; i < cells; i++) {
        const int row = i / drawing.width;
        const uint32_t code = drawing.codes[row][i % drawing.width];
        if (code != ' ' && blocks_quadrants_in(code) == 0)
            put_character(out, vec(i % drawing.width * 20 + 10, row * 40 + 20), cells > 1 ? 34 : 44,
                          figures_is_hole(&drawing, code) ? sprites->theme->background : color,
                          code);
    }
    buffer_put(out, "</g></g>");
}

static void write_figure(const Sketch *sketch)
{
    const Shape *shape = sketch->shape;
    Buffer *out = sketch->out;
    FigureDrawing drawing;
    figures_choose(shape->figure, FIGURE_MAX_COLUMNS, FIGURE_MAX_ROWS, &drawing);
    /* A ship's device stays small, since its radius is its reach and not its size. */
    const int radius =
        shape->badge == BADGE_HUNTER || drawing.height > 1 ? sketch->radius : MIN_FIGURE;
    buffer_put(out, shape->dim ? "<g opacity=\".4\">" : "<g>");
    sprites_write_figure(sketch->sprites, shape->figure, shape->role, vec(0, 0), radius * 12 / 5,
                         out);
    buffer_put(out, "</g>");
    if (shape->cracked) {
        begin_stroke(out, sketch->sprites->theme->background, 4);
        buffer_printf(out, "M%d %dL-8 4 6 0 %d %d\"/>", -radius, radius, radius, -radius);
    }
    if (shape->shield == SHIELDED_ALL_ROUND)
        put_ring(out, radius * 3 / 2 + 4, color_of(sketch, ROLE_ACCENT), 4, "none");
    put_character(out, vec(0, -radius - 22), 36,
                  color_of(sketch, shape->ascii_char == '!' ? ROLE_WARNING : ROLE_PLAIN),
                  (uint32_t)shape->ascii_char);
}

static void write_shield(const Sketch *sketch)
{
    const int radius = sketch->radius * 3 / 2 + 4;
    begin_stroke(sketch->out, color_of(sketch, ROLE_ACCENT), 6);
    buffer_printf(sketch->out, "M%d %da%d %d 0 0 1 0 %d\"/>", radius * 35 / 100, -radius * 94 / 100,
                  radius, radius, radius * 188 / 100);
}

static void write_arrow(const Sketch *sketch)
{
    buffer_printf(sketch->out, "<path fill=\"#%06x\" d=\"M%d-12l20 12-20 12z\"/>",
                  color_of(sketch, ROLE_WARNING), sketch->radius * 3 / 2 + 10);
}

static void write_glyph(const Sketch *sketch)
{
    const uint32_t glyph = sketch->shape->glyph;
    if (sketch->shape->boxed) {
        buffer_printf(sketch->out,
                      "<rect x=\"-24\" y=\"-17\" width=\"48\" height=\"34\" rx=\"17\" "
                      "fill=\"#%06x\"/>",
                      sketch->color);
        put_sign(sketch, 28);
    } else if (glyph >= U'◆' && glyph <= U'◈') { /* fuel matters too much to be left to a font */
        buffer_printf(sketch->out,
                      "<path fill=\"#%06x\" fill-opacity=\"%d\" stroke=\"#%06x\" "
                      "stroke-width=\"3\" d=\"M0-15 11 0 0 15-11 0z\"/>",
                      sketch->color, glyph != U'◇', sketch->color);
    } else {
        put_character(sketch->out, vec(0, 0), 38, sketch->color, glyph);
    }
}

static void write_shot(const Sketch *sketch)
{
    const bool hostile = sketch->shape->badge == BADGE_HUNTER;
    begin_stroke(sketch->out, sketch->color, hostile ? 8 : 5);
    buffer_printf(sketch->out, "M0 0h-26\" opacity=\".4\"/><circle r=\"%d\" fill=\"#%06x\"/>",
                  hostile ? 9 : 5, sketch->color);
}

static bool has_digit(const Shape *ball)
{
    return ball->glyph >= '0' && ball->glyph <= '9';
}

static void write_ball(const Sketch *sketch)
{
    static const Role badges[] = {
        [BADGE_OWN] = ROLE_PLAIN, [BADGE_HUNTER] = ROLE_WARNING, [BADGE_PREY] = ROLE_ACCENT};
    const Shape *ball = sketch->shape;
    const int radius = sketch->radius;
    Buffer *out = sketch->out;
    put_sphere(sketch);
    if (has_digit(ball))
        put_sign(sketch, 32);
    else if (ball->hollow)
        buffer_printf(out, "<circle r=\"%d\" fill=\"#%06x\"/>", radius * 4 / 10,
                      (unsigned)sketch->sprites->theme->background);
    if (ball->badge >= BADGE_OWN)
        put_ring(out, radius + 6, color_of(sketch, badges[ball->badge]), 3, "none");
    if (ball->hunting) {
        begin_stroke(out, sketch->color, 4);
        buffer_printf(out, "M%d-10l9 10-9 10M%d-10l-9 10 9 10\"/>", radius + 9, -radius - 9);
    }
    if (ball->crowned)
        buffer_printf(out, "<path fill=\"#%06x\" d=\"M-17 %dl-5-26 13 12 9-18 9 18 13-12-5 26z\"/>",
                      color_of(sketch, ROLE_FUEL), -radius - 6);
}

/* The flame points against the x axis, which is the direction of the thrust. */
static void write_flame(const Sketch *sketch)
{
    static const Role roles[] = {ROLE_WARNING, ROLE_FUEL};
    const int radius = sketch->radius;
    const int length = radius * (sketch->shape->boosting ? 11 : 6) / 2;
    for (int i = 0; i < COUNT_OF(roles); i++) {
        const int half = radius * (7 - 3 * i) / 10;
        buffer_printf(sketch->out, "<path fill=\"#%06x\" d=\"M0 0Q%d %d %d 0Q%d %d 0 0\"/>",
                      color_of(sketch, roles[i]), -radius, -2 * half, -length * (10 - 3 * i) / 10,
                      -radius, 2 * half);
    }
}

typedef void (*Writer)(const Sketch *sketch);

/* The effects' own shapes have no row. */
static const struct {
    Writer write;
    Plane plane;
    int min_radius;
    bool turns;     /* to the shape's `along` */
    bool stretches; /* its radius or its length may change all the time */
    bool spans;     /* its `along` leads to its other end */
} KINDS[] = {
    [SHAPE_HALO] = {write_halo, PLANE_GLOW},
    [SHAPE_DOT] = {write_dot, PLANE_ZONE},
    [SHAPE_RING] = {write_ring, PLANE_ZONE, .stretches = true},
    [SHAPE_ALARM] = {write_alarm, PLANE_SIGN, .turns = true},
    [SHAPE_LINE] = {write_line, PLANE_ZONE, .turns = true, .stretches = true, .spans = true},
    [SHAPE_BAND] = {write_zone, PLANE_ZONE, .turns = true, .stretches = true, .spans = true},
    [SHAPE_AREA] = {write_zone, PLANE_ZONE, .stretches = true},
    [SHAPE_WELL] = {write_well, PLANE_ZONE},
    [SHAPE_ARRIVAL] = {write_arrival, PLANE_ZONE},
    [SHAPE_PLATFORM] = {write_platform, PLANE_TERRAIN, .turns = true, .spans = true},
    [SHAPE_ICE] = {write_platform, PLANE_BODY, .turns = true, .spans = true},
    [SHAPE_SPRING] = {write_platform, PLANE_BODY, .turns = true, .spans = true},
    [SHAPE_GLUE] = {write_platform, PLANE_BODY, .turns = true, .spans = true},
    [SHAPE_BUMPER] = {write_bumper, PLANE_TERRAIN},
    [SHAPE_SPHERE] = {write_mine, PLANE_TERRAIN, MIN_ROCK},
    [SHAPE_ROCK] = {write_outlined, PLANE_TERRAIN, MIN_ROCK},
    [SHAPE_SAUCER] = {write_outlined, PLANE_BODY, MIN_SHIP},
    [SHAPE_FIGURE] = {write_figure, PLANE_BODY, MIN_FIGURE},
    [SHAPE_GLYPH] = {write_glyph, PLANE_BODY},
    [SHAPE_SHOT] = {write_shot, PLANE_CRAFT, .turns = true},
    [SHAPE_SHIP] = {write_outlined, PLANE_CRAFT, MIN_SHIP, .turns = true},
    [SHAPE_BALL] = {write_ball, PLANE_CRAFT, MIN_BALL},
};

/* Converts an offset in the world. A wild value from a file is bounded. */
static Vec offset_of(Vec offset)
{
    return vec(clamp(offset.x, -3, 3) * SPRITES_ARENA, -clamp(offset.y, -3, 3) * SPRITES_ARENA);
}

static Vec point_of(Vec point)
{
    return vec_add(vec(0, SPRITES_ARENA), offset_of(point));
}

static uint64_t hash_numbers(uint64_t hash, const int numbers[], int count)
{
    for (int i = 0; i < count; i++)
        hash = hash_word(hash, (uint64_t)numbers[i]);
    return hash;
}

/* Returns a number that is the same for two parts that look alike. */
static uint64_t hash_looks(const Sketch *sketch, Part part)
{
    const Shape *shape = sketch->shape;
    const bool body = part == PART_BODY;
    const int always[] = {(int)part,        sketch->radius,
                          sketch->length,   (int)shape->kind,
                          (int)shape->role, part == PART_FLAME && shape->boosting};
    const int of_body[] = {shape->kind == SHAPE_ROCK ? shape->number : 0,
                           (int)lround(10 * clamp(shape->strength, 0, 1)),
                           (int)shape->glyph,
                           shape->ascii_char,
                           shape->hunting,
                           shape->large,
                           shape->boxed,
                           shape->dim,
                           shape->cracked,
                           shape->crowned,
                           shape->hollow,
                           (int)shape->badge,
                           (int)shape->stage};
    uint64_t hash = hash_text(HASH_START, shape->figure ? shape->figure : "");
    hash = hash_numbers(hash, always, COUNT_OF(always));
    if (body)
        hash = hash_numbers(hash, of_body, COUNT_OF(of_body));
    if (body && sketch->halo)
        hash = hash_word(hash_word(hash, sketch->halo->role),
                         (uint64_t)lround(clamp(sketch->halo->radius, 0, 1) * SPRITES_ARENA));
    return hash;
}

/* Places a sprite that reaches that far from its position. Where the arena wraps, a copy comes in
 * at the opposite edge. It is the copy's track that goes on, so nothing is seen to jump. */
static void place_wrapped(Sprites *sprites, Placement placement, double reach, bool wraps)
{
    const Vec at = placement.at;
    const double middle = SPRITES_ARENA / 2.0;
    for (int y = -wraps; y <= wraps; y++) {
        for (int x = -wraps; x <= wraps; x++) {
            placement.at = vec_step(at, vec(x, y), SPRITES_ARENA);
            if ((x == 0 || fabs(placement.at.x - middle) < middle + reach) &&
                (y == 0 || fabs(placement.at.y - middle) < middle + reach))
                animation_place(sprites->animation, placement);
        }
    }
}

static void place_part(Sprites *sprites, Sketch sketch, Part part, Writer write,
                       Placement placement, bool wraps)
{
    placement.sprite = hash_looks(&sketch, part);
    sketch.out = animation_define(sprites->animation, placement.sprite);
    if (sketch.out && sketch.halo && part == PART_BODY)
        put_glow(sketch.out, sketch.halo, 1);
    if (sketch.out)
        write(&sketch);
    place_wrapped(sprites, placement, 1.6 * sketch.radius, wraps);
}

/* Rounds a size to a power of SIZE_STEP, and returns the scale that makes up for that. */
static double round_size(double size, int *rounded)
{
    *rounded = (int)lround(pow(SIZE_STEP, round(log(greater(size, 1)) / log(SIZE_STEP))));
    return size / *rounded;
}

static void place_shape(Sprites *sprites, const Shape *shape, const Shape *halo, bool wraps)
{
    const ShapeKind kind = shape->kind;
    const Vec along = offset_of(shape->along);
    const int min_radius =
        kind == SHAPE_BALL && has_digit(shape) ? MIN_DIGIT_BALL : KINDS[kind].min_radius;
    const double radius = greater(clamp(shape->radius, 0, 1) * SPRITES_ARENA, min_radius);
    const double length = KINDS[kind].spans ? vec_length(along) : 0;
    Sketch sketch = {sprites,
                     shape,
                     (int)lround(radius),
                     (int)lround(length),
                     sprites_color(sprites, shape->role),
                     halo};
    const Placement turned = {
        .plane = KINDS[kind].plane, .at = point_of(shape->at), .heading = vec_unit(along)};
    Placement body = turned;
    body.heading = vec_scale(body.heading, KINDS[kind].turns);
    if (KINDS[kind].stretches && KINDS[kind].spans)
        body.scale = vec(round_size(length, &sketch.length), 1);
    else if (KINDS[kind].stretches)
        body.scale = vec_scale(vec(1, 1), round_size(radius, &sketch.radius));
    wraps = wraps && !KINDS[kind].spans && kind != SHAPE_WELL && kind != SHAPE_ALARM;
    sprites->roles |= 1U << shape->role | (halo ? 1U << halo->role : 0);
    place_part(sprites, sketch, PART_BODY, KINDS[kind].write, body, wraps);
    if (kind == SHAPE_BALL || kind == SHAPE_SHIP)
        place_part(
            sprites, sketch, PART_FLAME, write_flame,
            (Placement){0, PLANE_BODY, MOTION_FLAME, body.at, vec_unit(offset_of(shape->thrust))},
            wraps);
    if (kind == SHAPE_FIGURE && shape->shield == SHIELDED_IN_FRONT)
        place_part(sprites, sketch, PART_SHIELD, write_shield, turned, wraps);
    if (kind == SHAPE_FIGURE && shape->ascii_char == '!' && !vec_is_zero(along))
        place_part(sprites, sketch, PART_ARROW, write_arrow, turned, wraps);
}

static void place_trail(Sprites *sprites, const Shape *craft, const Effects *effects, bool wraps)
{
    const Placement trail = {sprites_color(sprites, craft->role), PLANE_TRAIL, MOTION_TRAIL,
                             point_of(craft->at)};
    bool has_trail = false;
    for (int i = 0; i < EFFECTS_TRAILS; i++)
        has_trail =
            has_trail || (effects->trails[i].count > 0 && effects->trails[i].role == craft->role);
    if (has_trail)
        place_wrapped(sprites, trail, SPRITES_ARENA / 4.0, wraps);
}

/* Draws the sparks of an effect that flies along the x axis, as streaks away from its middle. */
static void write_burst(Sprites *sprites, Effect effect, Buffer *out)
{
    Scene *scene = &sprites->sparks;
    scene_clear(scene);
    effects_draw(&(Effects){.running = {effect}, .count = 1}, scene);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        bool begun = false;
        for (const Shape *it = scene->shapes; it < scene->shapes + scene->shape_count; it++) {
            const Vec at = offset_of(it->at);
            if (it->role != role || it->kind != SHAPE_SPARK)
                continue;
            if (!begun)
                begin_stroke(out, sprites_color(sprites, role), 3);
            begun = true;
            buffer_printf(out, "M%.0f %.0f %.0f %.0f", at.x, at.y, 0.85 * at.x, 0.85 * at.y);
        }
        buffer_put(out, begun ? "\"/>" : "");
    }
    for (const Shape *it = scene->shapes; it < scene->shapes + scene->shape_count; it++) {
        if (it->kind != SHAPE_FLASH)
            continue;
        sprites->roles |= 1U << it->role;
        put_glow(out, it, 0.6);
    }
}

static void place_burst(Sprites *sprites, const Effect *effect)
{
    const int hundredths = (int)lround(100 * clamp(effect->radius, 0, 1));
    const bool directed = !vec_is_zero(effect->direction);
    const int looks[] = {PART_BURST, (int)effect->kind, (int)effect->role,
                         hundredths, directed,          effect->no_flash};
    const uint64_t sprite = hash_numbers(HASH_START, looks, COUNT_OF(looks));
    Buffer *out = animation_define(sprites->animation, sprite);
    if (out)
        write_burst(sprites,
                    (Effect){effect->kind, effect->role, .radius = hundredths / 100.0,
                             .direction = vec(directed, 0), .age = SPARK_AGE,
                             .no_flash = effect->no_flash},
                    out);
    animation_place(sprites->animation,
                    (Placement){sprite, PLANE_SIGN, MOTION_BURST, point_of(effect->at),
                                vec_unit(offset_of(effect->direction))});
}

/* A label goes above its point, or below it at the top of the arena. It goes a row further for each
 * earlier label that is near. */
static Vec label_position(const Scene *scene, const Label *label)
{
    const double margin = 0.32 * LABEL_SIZE * (utf8_width(label->text) + 1);
    const Vec point = point_of(label->at);
    int rows = 2;
    for (const Label *other = scene->labels; other < label; other++) {
        const Vec gap = vec_sub(point_of(other->at), point);
        rows += fabs(gap.y) < LABEL_SIZE && fabs(gap.x) < 2 * margin;
    }
    return vec(clamp(point.x, margin, SPRITES_ARENA - margin),
               point.y + (point.y > (rows + 1) * LABEL_SIZE ? -rows : rows) * LABEL_SIZE);
}

static void place_label(Sprites *sprites, const Label *label, Vec at)
{
    const uint64_t sprite = hash_text(hash_word(PART_LABEL, label->role), label->text);
    Buffer *out = animation_define(sprites->animation, sprite);
    if (out) { /* an outline keeps it readable over whatever it crosses */
        buffer_printf(out, "<g stroke=\"#%06x\" stroke-width=\"6\" paint-order=\"stroke\">",
                      (unsigned)sprites->theme->background);
        put_word(out, vec(0, 0), LABEL_SIZE, sprites_color(sprites, label->role), label->text);
        buffer_put(out, "</g>");
    }
    animation_place(sprites->animation, (Placement){sprite, PLANE_SIGN, .at = at});
}

/* Such a halo becomes a part of the shape's sprite, which saves a track. */
static bool lies_round(const Shape *halo, const Shape *shape)
{
    return halo->kind == SHAPE_HALO && shape->kind >= SHAPE_SPHERE &&
           vec_equal(halo->at, shape->at);
}

static void place_bursts(Sprites *sprites, const Scene *scene, const Effects *effects)
{
    int fuel = 0;
    for (const Shape *shape = scene->shapes; shape < scene->shapes + scene->shape_count; shape++)
        fuel += shape->kind == SHAPE_GLYPH && shape->role == ROLE_FUEL;
    sprites->crowded = sprites->crowded || (scene->sparse && fuel > MAX_FUEL_WITH_SPARKS);
    for (const Effect *it = effects->running; it < effects->running + effects->count; it++)
        if (it->age >= 0 && it->kind != EFFECT_WORD &&
            (!sprites->crowded || it->kind == EFFECT_EXPLOSION))
            place_burst(sprites, it);
}

void sprites_place(Sprites *sprites, const Scene *scene, const Effects *effects)
{
    for (const Shape *shape = scene->shapes; shape < scene->shapes + scene->shape_count; shape++) {
        const Shape *halo = NULL;
        if (sprites->lean && shape->kind == SHAPE_HALO)
            continue;
        if (shape + 1 < scene->shapes + scene->shape_count && lies_round(shape, shape + 1))
            halo = shape++;
        if (KINDS[shape->kind].write)
            place_shape(sprites, shape, halo, scene->wraps);
        if (!sprites->lean && (shape->kind == SHAPE_BALL || shape->kind == SHAPE_SHIP))
            place_trail(sprites, shape, effects, scene->wraps);
    }
    if (!sprites->lean)
        place_bursts(sprites, scene, effects);
    for (int i = 0; i < scene->label_count; i++)
        place_label(sprites, &scene->labels[i], label_position(scene, &scene->labels[i]));
}

/* A body is lit from the top left, as in the rich look. A glow fades outwards. */
void sprites_write_gradients(const Sprites *sprites, Buffer *out)
{
    for (int role = 0; role < ROLE_COUNT; role++) {
        const RoleColors *colors = &sprites->theme->roles[role];
        const int last = colors->shade_count - 1;
        if (!(sprites->roles >> role & 1))
            continue;
        buffer_printf(out, "<radialGradient id=\"b%d\" cx=\".36\" cy=\".32\" r=\".72\">", role);
        for (int i = 0; i <= last; i++)
            buffer_printf(out, "<stop offset=\"%d%%\" stop-color=\"#%06x\"/>",
                          100 * i / int_max(last, 1), (unsigned)colors->shades[last - i]);
        buffer_printf(out, "</radialGradient>\n<radialGradient id=\"g%d\">", role);
        for (int i = 0; i <= 3; i++)
            buffer_printf(out, "<stop offset=\"%d%%\" stop-color=\"#%06x\" stop-opacity=\"%d%%\"/>",
                          100 * i / 3, (unsigned)colors->painted, 10 * (3 - i) * (3 - i));
        buffer_put(out, "</radialGradient>\n");
    }
}
