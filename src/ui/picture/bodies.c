#include "ui/picture/bodies.h"

#include "engine/angle.h"
#include "ui/picture/solid.h"

enum { SHOT_TAIL_DOTS = 7, MAX_LEAN_TAILS = 6 };

enum { MAX_SHOT_STEP = 12, MAX_LEAN_SHOT_STEP = 20 }; /* in dots */

/* These are radii, in dots. */
#define MIN_OUTLINE 1.6      /* a smaller rock is filled */
#define MIN_FREE_SPHERE 3.4  /* a smaller sphere is aligned to cells, to stay round */
#define MIN_SOLID_SAUCER 5.0 /* a smaller saucer is a fixed sprite */
#define MIN_SOLID_ROCK 2.4   /* a smaller rock would be a square */

PlacedShape bodies_place(const Viewport *view, const Shape *shape)
{
    const Look *look = view->canvas->look;
    const bool by_cells = look->detail.by_cells && !vec_is_zero(shape->velocity);
    int step = shape->kind == SHAPE_SHIP ? 1 : look->detail.step;
    if (by_cells)
        step = fabs(shape->velocity.x) > fabs(shape->velocity.y) ? DOTS_ACROSS : DOTS_DOWN;
    PlacedShape body = {view,
                        look,
                        *shape,
                        dots_place(view, shape, step),
                        1.0 / (view->area.height * DOTS_DOWN),
                        {view, LAYER_BODY, shape->role, 1, shape->ascii_char}};
    body.shape.radius = clamp(shape->radius, 0, 1);
    if (!shape->ascii_char)
        body.brush.ascii_char = '#';
    if (by_cells)
        body.place = bodies_cell_middle(body.place);
    else if (!look->detail.rich || shape->kind >= SHAPE_SHIP) /* the outline then never varies */
        body.place = vec(floor(body.place.x) + 0.5, floor(body.place.y) + 0.5);
    return body;
}

Dot bodies_dot_along(const PlacedShape *body, Vec direction, double distance)
{
    return dots_at(vec_add(body->place, dots_offset(body->view, vec_scale(direction, distance))));
}

Vec bodies_cell_middle(Vec place)
{
    return vec(DOTS_ACROSS * (floor(place.x / DOTS_ACROSS) + 0.5),
               DOTS_DOWN * (floor(place.y / DOTS_DOWN) + 0.5));
}

Vec bodies_rounded_heading(Vec nose, int count)
{
    Vec nearest = nose;
    double best = 0;
    for (int i = 0; i < count; i++) {
        const Vec heading = angle_direction(360.0 * i / count);
        if (vec_dot(heading, nose) > best) {
            best = vec_dot(heading, nose);
            nearest = heading;
        }
    }
    return nearest;
}

void bodies_draw_outline(const PlacedShape *body)
{
    const Polygon outline = polygon_of(body->view, &body->shape);
    for (int i = 0; i < outline.count; i++)
        dots_line(body->brush, dots_at(vec_add(body->place, outline.corners[i])),
                  dots_at(vec_add(body->place, outline.corners[(i + 1) % outline.count])));
}

/* Fills the outline with dots. In ASCII a cell is filled if its middle is inside. */
void bodies_draw_filled(const PlacedShape *body)
{
    const bool ascii = body->look->charset == CHARSET_ASCII;
    const Dot step = ascii ? (Dot){DOTS_ACROSS, DOTS_DOWN} : (Dot){1, 1};
    Shape grown = body->shape;
    Vec least;
    Vec most;
    grown.radius += (ascii ? 0.4 : 0.1) * body->dot;
    const Polygon outline = polygon_of(body->view, &grown);
    polygon_bounds(&outline, &least, &most);
    const Dot first = dots_at(vec_add(body->place, least));
    const Dot last = dots_at(vec_add(body->place, most));
    dots_plot(&body->brush, dots_at(body->place));
    for (int y = first.y - int_wrap(first.y, step.y); y <= last.y; y += step.y) {
        double crossings[POLYGON_MAX_CORNERS];
        const int count = polygon_crossings(&outline, y + step.y / 2.0 - body->place.y, crossings);
        for (int x = first.x - int_wrap(first.x, step.x); x <= last.x; x += step.x) {
            int passed = 0;
            for (int i = 0; i < count; i++)
                passed += crossings[i] < x + step.x / 2.0 - body->place.x;
            if (passed % 2)
                dots_plot(&body->brush, (Dot){x, y});
        }
    }
}

void bodies_draw_solid(const PlacedShape *body)
{
    const Polygon outline = polygon_of(body->view, &body->shape);
    solid_draw(body->view, &body->shape, body->place, &outline);
}

void bodies_draw_arrow(Brush brush, Dot dot, Vec direction)
{
    const int octant = angle_octant(direction);
    brush.ascii_char = ">^^^<vvv"[octant];
    dots_glyph(&brush, dot, U"▶◥▲◤◀◣▼◢"[octant], STYLE_NORMAL);
}

/* Draws the shape's glyph, which must be ASCII, in the middle of the shape. */
static void draw_sign(const PlacedShape *body)
{
    dots_glyph(&(Brush){body->view, LAYER_GLYPH, body->shape.role, 1, (char)body->shape.glyph},
               dots_at(body->place), body->shape.glyph,
               body->look->detail.rich ? STYLE_REVERSE : STYLE_NORMAL);
}

/* Draws the glyph in brackets, so that it looks like a pickup and not like text. */
static void draw_capsule(const PlacedShape *body)
{
    static const uint32_t ends[][2] = {{'[', ']'}, {U'▐', U'▌'}};
    const Dot dot = dots_at(body->place);
    for (int side = 0; side < 2; side++)
        dots_glyph(&(Brush){body->view, LAYER_GLYPH, body->shape.role, 1, (char)ends[0][side]},
                   (Dot){dot.x + (2 * side - 1) * DOTS_ACROSS, dot.y},
                   ends[body->look->detail.rich][side], STYLE_NORMAL);
    draw_sign(body);
}

static void draw_glyph(PlacedShape *body)
{
    body->brush.layer = LAYER_GLYPH;
    if (body->shape.boxed)
        draw_capsule(body);
    else
        dots_glyph(&body->brush, dots_at(body->place), body->shape.glyph, STYLE_NORMAL);
}

/* A mine has a fuse in its middle, which glows while the mine is a danger to the viewer. */
static void draw_sphere(PlacedShape *body)
{
    const bool danger = body->shape.badge == BADGE_HUNTER;
    if (!body->look->detail.rich) {
        body->brush.ascii_char = 'X';
        bodies_draw_filled(body);
        return;
    }
    if (body->shape.radius < MIN_FREE_SPHERE * body->dot)
        body->place =
            vec(bodies_cell_middle(body->place).x, DOTS_DOWN * round(body->place.y / DOTS_DOWN));
    else /* so that the fuse is in the middle */
        body->place.x = (body->place.x + bodies_cell_middle(body->place).x) / 2;
    bodies_draw_solid(body);
    if (body->shape.radius >= MIN_FREE_SPHERE * body->dot)
        dots_glyph(&(Brush){body->view, LAYER_LABEL, ROLE_WARNING, 1}, dots_at(body->place), U'×',
                   danger ? STYLE_REVERSE : STYLE_NORMAL);
}

/* Ends each row of an ASCII rock in round brackets, so that rocks which touch stay apart. */
static void draw_ascii_rock(PlacedShape *body)
{
    const double radius = body->shape.radius / body->dot;
    const double stretch = dots_offset(body->view, vec(body->dot, 0)).x;
    const Dot middle = dots_at(body->place);
    Brush brush = {body->view, LAYER_SOLID, body->shape.role, 1};
    for (int row = -(int)radius / DOTS_DOWN - 1; row <= (int)radius / DOTS_DOWN + 1; row++) {
        const int y = middle.y + row * DOTS_DOWN;
        const double height = bodies_cell_middle(vec(0, y)).y - body->place.y;
        const double half = stretch * sqrt(greater(0, radius * radius - height * height));
        const int first = (int)lround((body->place.x - half) / DOTS_ACROSS);
        const int count = int_max((int)lround(half), row == 0 ? 2 : 0);
        for (int i = 0; count > 1 && i < count; i++) {
            brush.ascii_char = body->brush.ascii_char;
            if (i == 0 || i == count - 1)
                brush.ascii_char = "()"[i > 0];
            dots_glyph(&brush, (Dot){(first + i) * DOTS_ACROSS, y}, 0, STYLE_NORMAL);
        }
    }
}

/* Draws a small rock in two cells of one row, which is the cheapest thing to move. */
static void draw_pebble(const PlacedShape *body)
{
    static const uint32_t chips[][3] = {U"▟▛", U"▜▙"};
    const uint32_t *codes = body->look->detail.rich ? chips[body->shape.number % 2 != 0] : U"⢾⡷";
    const Dot dot = dots_at(body->place);
    for (int i = 0; i < 2; i++)
        dots_glyph(&(Brush){body->view, LAYER_SOLID, body->shape.role, 1},
                   (Dot){dot.x + i * DOTS_ACROSS, dot.y}, codes[i], STYLE_NORMAL);
}

static void draw_rock(PlacedShape *body)
{
    const double dots = body->shape.radius / body->dot;
    if (body->look->detail.by_cells && body->look->charset == CHARSET_ALL &&
        dots < MIN_SOLID_ROCK) {
        draw_pebble(body);
    } else if (body->look->detail.rich) {
        body->shape.radius = greater(dots, MIN_SOLID_ROCK) * body->dot;
        bodies_draw_solid(body);
    } else if (body->look->charset == CHARSET_ASCII) {
        draw_ascii_rock(body);
    } else if (dots < MIN_OUTLINE || body->look->detail.by_cells) {
        bodies_draw_filled(body);
    } else {
        bodies_draw_outline(body);
    }
    if (body->shape.glyph)
        draw_sign(body);
}

/* Draws a sprite that moves by whole cells. An outline this small would keep changing shape. */
static void draw_small_saucer(const PlacedShape *body)
{
    static const uint32_t rows[][6] = {U"▂▆ ▆▂", U" ▔▔▔ "};
    static const char ascii_rows[][6] = {"<= =>", "     "};
    const bool ascii = body->look->charset == CHARSET_ASCII;
    const int row_count = body->look->detail.by_cells ? 1 : COUNT_OF(rows);
    const Dot dot = dots_at(body->place);
    Brush brush = {body->view, ascii ? LAYER_LABEL : LAYER_SOLID, body->shape.role, 1};
    for (int y = 0; y < row_count; y++) {
        for (int x = 0; rows[y][x]; x++) {
            brush.ascii_char = ascii_rows[y][x];
            if (ascii ? brush.ascii_char != ' ' : rows[y][x] != ' ')
                dots_glyph(&brush, (Dot){dot.x + (x - 2) * DOTS_ACROSS, dot.y + y * DOTS_DOWN},
                           rows[y][x], STYLE_NORMAL);
        }
    }
}

static void draw_saucer(PlacedShape *body)
{
    const bool ascii = body->look->charset == CHARSET_ASCII;
    body->brush.ascii_char = '=';
    const bool outlined = !ascii && !body->look->detail.rich &&
                          (!body->look->detail.by_cells || body->look->charset != CHARSET_ALL);
    if (!outlined && body->shape.radius < MIN_SOLID_SAUCER * body->dot)
        draw_small_saucer(body);
    else if (body->look->detail.rich)
        bodies_draw_solid(body);
    else if (ascii)
        bodies_draw_filled(body);
    else
        bodies_draw_outline(body);
    /* A large saucer shows its glyph three times, like portholes. */
    const double middle = body->place.x;
    const double gap = DOTS_ACROSS * greater(2, floor(0.3 * body->shape.radius / body->dot));
    for (int i = -body->shape.large; i <= body->shape.large; i++) {
        body->place.x = middle + i * gap;
        draw_sign(body);
    }
}

/* Shots are fast, and many would cost more bytes than all else. So an enemy's moves by whole cells,
 * and a ship's in jumps that grow with their number. */
static void place_in_swarm(PlacedShape *body)
{
    const Detail *detail = &body->look->detail;
    const Shape *shot = &body->shape;
    const Viewport bounded = {body->view->canvas, body->view->area};
    const int thrift = 1 + detail->step + detail->by_cells + 3 * !detail->rich;
    int step = fabs(shot->velocity.x) > fabs(shot->velocity.y) ? DOTS_ACROSS : DOTS_DOWN;
    if (shot->badge != BADGE_HUNTER)
        step = int_clamp(thrift * shot->number / 3, step,
                         detail->rich ? MAX_SHOT_STEP : MAX_LEAN_SHOT_STEP);
    const Vec jumped = dots_place(body->view, shot, step);
    body->place = bodies_cell_middle(dots_cell(&bounded, dots_at(jumped)) ? jumped : body->place);
}

/* An enemy's shot is a whole cell of light with a tail. Any other shot is a speck. */
static void draw_shot(PlacedShape *body)
{
    if (!vec_is_zero(body->shape.velocity))
        place_in_swarm(body);
    const Vec course = body->shape.along;
    const Dot dot = dots_at(body->place);
    Brush brush = {body->view, LAYER_GLYPH, body->shape.role, 1, "-/|\\"[angle_octant(course) % 4]};
    if (body->shape.badge != BADGE_HUNTER) {
        dots_glyph(&brush, dot, U'•', STYLE_NORMAL);
        return;
    }
    const Detail *detail = &body->look->detail;
    const bool tailed = !detail->by_cells && (detail->rich || body->shape.number <= MAX_LEAN_TAILS);
    for (int i = 1; tailed && i <= SHOT_TAIL_DOTS; i++)
        dots_plot(&(Brush){body->view, LAYER_LINE, body->shape.role, 1, '.'},
                  bodies_dot_along(body, course, -i * body->dot));
    brush.ascii_char = 'X';
    brush.layer = LAYER_SHOT;
    dots_glyph(&brush, dot, U'✱', STYLE_REVERSE);
}

static void draw_alarm(const PlacedShape *body)
{
    const Vec inwards = body->shape.along;
    const Brush brush = {body->view, LAYER_LABEL, body->shape.role, 1, '!'};
    const double cell = (fabs(inwards.x) > fabs(inwards.y) ? DOTS_ACROSS : DOTS_DOWN) * body->dot;
    dots_glyph(&brush, dots_at(body->place), '!', STYLE_BOLD);
    bodies_draw_arrow(brush, bodies_dot_along(body, inwards, cell), inwards);
}

void bodies_draw(const Viewport *view, const Shape *shape)
{
    PlacedShape body = bodies_place(view, shape);
    if (shape->kind == SHAPE_SPHERE)
        draw_sphere(&body);
    else if (shape->kind == SHAPE_ROCK)
        draw_rock(&body);
    else if (shape->kind == SHAPE_SAUCER)
        draw_saucer(&body);
    else if (shape->kind == SHAPE_SHOT)
        draw_shot(&body);
    else if (shape->kind == SHAPE_ALARM)
        draw_alarm(&body);
    else
        draw_glyph(&body);
}
