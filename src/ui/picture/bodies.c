#include "ui/picture/bodies.h"

#include "engine/angle.h"
#include "ui/picture/solid.h"

enum { SIGHT_MARKS = 4, HULL_HEADINGS = 24 };

/* These are radii, in dots. */
#define MIN_OUTLINE 1.6      /* a smaller rock is filled */
#define MIN_SHIP 4.0         /* a smaller ship is enlarged, or its heading would not show */
#define MIN_SOLID_SHIP 4.5   /* MIN_SHIP for blocks, which are coarser than braille */
#define MIN_OPEN_SHIP 6.0    /* a smaller outline is filled */
#define MIN_ASCII_HULL 8.0   /* a smaller ship in ASCII is a character and a line */
#define MIN_FREE_SPHERE 3.4  /* a smaller sphere is aligned to cells, to stay round */
#define MIN_SOLID_BALL 3.1   /* a smaller ball is one character, except in a tall arena */
#define MIN_BADGED_BALL 4.0  /* a smaller ball would be a square round its digit */
#define MIN_SOLID_SAUCER 5.0 /* a smaller saucer is a fixed sprite */
#define MIN_SOLID_ROCK 2.4   /* a smaller rock would be a square */

#define MIN_ROWS_FOR_SOLID_BALLS 36 /* in an arena this tall, one character is too small a ball */

typedef struct {
    const Viewport *view;
    const Look *look;
    Shape shape;
    Vec place;  /* in dots */
    double dot; /* the height of one dot, in world units */
    Brush brush;
} PlacedShape;

static Dot dot_along(const PlacedShape *body, Vec direction, double distance)
{
    return dots_at(vec_add(body->place, dots_offset(body->view, vec_scale(direction, distance))));
}

/* Returns the middle of the cell that contains `place`, along one axis and in dots. */
static double middle_of(double place, int cell_dots)
{
    return cell_dots * (floor(place / cell_dots) + 0.5);
}

static void draw_outline(const PlacedShape *body)
{
    const Polygon outline = polygon_of(body->view, &body->shape);
    for (int i = 0; i < outline.count; i++)
        dots_line(body->brush, dots_at(vec_add(body->place, outline.corners[i])),
                  dots_at(vec_add(body->place, outline.corners[(i + 1) % outline.count])));
}

/* Fills the outline with dots. In ASCII a cell is filled if its middle is inside. */
static void draw_filled(const PlacedShape *body)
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

static void draw_solid(const PlacedShape *body)
{
    const Polygon outline = polygon_of(body->view, &body->shape);
    solid_draw(body->view, &body->shape, body->place, &outline);
}

static void draw_glyph(PlacedShape *body, Layer layer, Style style)
{
    body->brush.layer = layer;
    dots_glyph(&body->brush, dots_at(body->place), body->shape.glyph, style);
}

/* Draws the shape's glyph, which must be ASCII, in the middle of the shape. */
static void draw_sign(PlacedShape *body)
{
    body->brush.ascii_char = (char)body->shape.glyph;
    draw_glyph(body, LAYER_GLYPH, body->look->detail.rich ? STYLE_REVERSE : STYLE_NORMAL);
}

/* Draws the glyph in brackets, so that it looks like a pickup and not like text. */
static void draw_capsule(PlacedShape *body)
{
    static const uint32_t ends[][2] = {{'[', ']'}, {U'▐', U'▌'}};
    const Dot dot = dots_at(body->place);
    for (int side = 0; side < 2; side++)
        dots_glyph(&(Brush){body->view, LAYER_GLYPH, body->shape.role, 1, (char)ends[0][side]},
                   (Dot){dot.x + (2 * side - 1) * DOTS_ACROSS, dot.y},
                   ends[body->look->detail.rich][side], STYLE_NORMAL);
    draw_sign(body);
}

/* `from` and `length` are in dots, against the thrust. A flame burns yellow, and then orange. */
static void draw_flame(const PlacedShape *body, double from, double length, double width)
{
    const Vec back = vec_scale(body->shape.thrust, -body->dot);
    Brush brush = {body->view, LAYER_GUIDE, ROLE_WARNING, 1, '~'};
    for (int i = 0; !vec_is_zero(back) && i < (int)length; i++) {
        const int spread = (int)(width * (1 - i / length));
        brush.role = body->look->detail.rich && 3 * i < length ? ROLE_FUEL : ROLE_WARNING;
        for (int side = -spread; side <= spread; side++)
            dots_plot(
                &brush,
                dot_along(body, vec_step(vec_scale(back, from + i), vec_left(back), side), 1));
    }
}

static void draw_rock(PlacedShape *body)
{
    const double dots = body->shape.radius / body->dot;
    if (!body->shape.ascii_char)
        body->brush.ascii_char = dots < 2.8 ? 'o' : '#';
    if (body->look->detail.rich) {
        body->shape.radius = greater(dots, MIN_SOLID_ROCK) * body->dot;
        draw_solid(body);
    } else if (body->look->charset == CHARSET_ASCII || dots < MIN_OUTLINE)
        draw_filled(body);
    else
        draw_outline(body);
    if (body->shape.glyph)
        draw_sign(body);
}

/* Draws a sprite that moves by whole cells. An outline this small would keep changing shape. */
static void draw_small_saucer(const PlacedShape *body)
{
    static const uint32_t rows[][6] = {U"▂▆ ▆▂", U" ▔▔▔ "};
    const Dot dot = dots_at(body->place);
    const Brush brush = {body->view, LAYER_SOLID, body->shape.role, 1};
    for (int y = 0; y < COUNT_OF(rows); y++)
        for (int x = 0; rows[y][x]; x++)
            if (rows[y][x] != ' ')
                dots_glyph(&brush, (Dot){dot.x + (x - 2) * DOTS_ACROSS, dot.y + y * DOTS_DOWN},
                           rows[y][x], STYLE_NORMAL);
}

static void draw_saucer(PlacedShape *body)
{
    if (body->look->detail.rich && body->shape.radius < MIN_SOLID_SAUCER * body->dot) {
        draw_small_saucer(body);
    } else if (body->look->detail.rich) {
        draw_solid(body);
    } else if (body->look->charset == CHARSET_ASCII) {
        body->brush.ascii_char = '=';
        draw_filled(body);
    } else {
        draw_outline(body);
    }
    /* A large saucer shows its glyph three times, like portholes. */
    const double middle = body->place.x;
    const double gap = DOTS_ACROSS * greater(2, floor(0.3 * body->shape.radius / body->dot));
    for (int i = -body->shape.large; i <= body->shape.large; i++) {
        body->place.x = middle + i * gap;
        draw_sign(body);
    }
}

/* Rounds a heading to one of HULL_HEADINGS, since every turn redraws the whole hull. */
static Vec hull_heading(Vec nose)
{
    Vec nearest = nose;
    double best = 0;
    for (int i = 0; i < HULL_HEADINGS; i++) {
        const Vec heading = angle_direction(360.0 * i / HULL_HEADINGS);
        if (vec_dot(heading, nose) > best) {
            best = vec_dot(heading, nose);
            nearest = heading;
        }
    }
    return nearest;
}

static void draw_hull(PlacedShape body, double dots)
{
    const Vec nose = hull_heading(body.shape.along);
    body.shape.along = nose;
    body.brush.layer = LAYER_SHIP;
    if (body.look->detail.rich) {
        draw_solid(&body);
    } else if (body.look->charset == CHARSET_ASCII && dots < MIN_ASCII_HULL) {
        dots_line(body.brush, dots_at(body.place), dot_along(&body, nose, body.shape.radius));
        body.brush.ascii_char = ">@^@<@v@"[angle_octant(nose)];
        draw_glyph(&body, LAYER_SHIP, STYLE_NORMAL);
    } else if (dots < MIN_OPEN_SHIP) {
        draw_filled(&body);
        dots_line(body.brush, dots_at(body.place), dot_along(&body, nose, 1.5 * body.shape.radius));
    } else {
        draw_outline(&body);
    }
}

/* Draws the solid core of a ship's flame. `length` is in the ship's radii. */
static void draw_jet(const PlacedShape *ship, double length)
{
    const Vec nose = hull_heading(ship->shape.along);
    const Vec corners[] = {{0.6, 0}, {0, 0.42}, {-length, 0}, {0, -0.42}};
    const Shape jet = {SHAPE_BALL, ROLE_FUEL, .radius = ship->shape.radius, .along = nose};
    const Vec root = dots_offset(ship->view, vec_scale(nose, -1.2 * jet.radius));
    const Polygon outline = polygon_turned(ship->view, &jet, corners, COUNT_OF(corners));
    solid_draw(ship->view, &jet, vec_add(ship->place, root), &outline);
}

static void draw_ship(PlacedShape *body)
{
    const double least =
        lesser(body->look->detail.rich ? MIN_SOLID_SHIP : MIN_SHIP, 0.06 / body->dot);
    const double dots = greater(body->shape.radius / body->dot, least);
    const double spacing = greater(2.5 * body->dot, 0.025);
    const int flicker = body->look->motion ? body->shape.number % 3 : 1;
    const bool forwards = vec_dot(body->shape.thrust, body->shape.along) > 0;
    const bool jet = forwards && body->look->detail.rich;
    body->shape.radius = dots * body->dot;
    if (jet)
        draw_jet(body, 1.2 + 0.25 * flicker);
    draw_hull(*body, dots);
    draw_flame(body, dots * (forwards && !jet ? 0.5 : 1.7), dots * (1.3 + 0.3 * flicker),
               dots * 0.45);
    /* A hull a few dots long shows its heading only roughly; the sight shows it exactly. */
    for (int i = 1; i <= SIGHT_MARKS; i++)
        dots_plot(&(Brush){body->view, LAYER_GUIDE, body->shape.role, 1, '.'},
                  dot_along(body, body->shape.along, 1.5 * body->shape.radius + i * spacing));
}

/* Draws a mark on each side of a hunter. The marks' layer is below fuel, so they hide no fuel. */
static void draw_hunter_marks(const PlacedShape *body, int gap)
{
    const Dot dot = dots_at(body->place);
    const Role role = body->shape.role;
    dots_glyph(&(Brush){body->view, LAYER_LABEL, role, 1, '<'}, (Dot){dot.x - gap, dot.y}, U'‹',
               STYLE_NORMAL);
    dots_glyph(&(Brush){body->view, LAYER_LABEL, role, 1, '>'}, (Dot){dot.x + gap, dot.y}, U'›',
               STYLE_NORMAL);
}

static void draw_ball(PlacedShape *body)
{
    const double dots = greater(body->shape.radius / body->dot, MIN_SOLID_BALL);
    const bool large =
        body->look->charset != CHARSET_ASCII &&
        (dots > MIN_SOLID_BALL || body->view->area.height >= MIN_ROWS_FOR_SOLID_BALLS);
    if (body->look->detail.rich && body->look->detail.spark_gap == 1)
        draw_flame(body, large ? dots + 1 : 2.5, large ? 1.6 * dots : 2, 0.4 * dots * large);
    if (large && body->look->detail.rich) {
        body->shape.radius = dots * body->dot;
        if (dots < MIN_FREE_SPHERE)
            body->place =
                vec(middle_of(body->place.x, DOTS_ACROSS), middle_of(body->place.y, DOTS_DOWN));
        draw_solid(body);
        body->shape.glyph = U'●'; /* in reverse video this is a hole */
        if (body->shape.hollow)
            draw_glyph(body, LAYER_BALL, STYLE_REVERSE);
    } else if (large && dots > MIN_SOLID_BALL) {
        if (body->shape.hollow)
            draw_outline(body);
        else
            draw_filled(body);
    } else {
        /* Bold costs bytes, and only a ring gains from it. */
        const bool thickened = body->look->detail.rich && body->shape.hollow;
        draw_glyph(body, LAYER_BALL, thickened ? STYLE_BOLD : STYLE_NORMAL);
    }
    if (body->shape.hunting)
        draw_hunter_marks(body, large && (body->look->detail.rich || dots > MIN_SOLID_BALL)
                                    ? (int)dots / DOTS_ACROSS * DOTS_ACROSS + DOTS_ACROSS
                                    : DOTS_ACROSS);
}

/* Draws a badge's mark on each side of a ball. Marks round other players' balls never hide fuel. */
static void draw_badge_marks(const PlacedShape *body, int gap)
{
    static const struct {
        uint32_t glyphs[2];
        char ascii_chars[2];
    } marks[] = {
        [BADGE_OWN] = {{U'▐', U'▌'}, {'[', ']'}},
        [BADGE_HUNTER] = {{U'◄', U'►'}, {'<', '>'}},
        [BADGE_PREY] = {{'(', ')'}, {'(', ')'}},
    };
    const Badge badge = body->shape.badge;
    const Dot dot = dots_at(body->place);
    Brush brush = {body->view, LAYER_LABEL, body->shape.role, 1};
    if (badge == BADGE_OWN)
        brush.layer = LAYER_GLYPH;
    else
        brush.role = badge == BADGE_HUNTER ? ROLE_WARNING : ROLE_ACCENT;
    for (int side = 0; side < 2 && badge != BADGE_PLAIN; side++) {
        brush.ascii_char = marks[badge].ascii_chars[side];
        dots_glyph(&brush, (Dot){dot.x + (2 * side - 1) * gap, dot.y}, marks[badge].glyphs[side],
                   STYLE_NORMAL);
    }
}

/* Draws four corners round the player's ball: among solid balls, reverse video does not
 * stand out. */
static void draw_own_frame(const PlacedShape *body, int across, int down)
{
    static const uint32_t corners[2][2] = {{U'┏', U'┓'}, {U'┗', U'┛'}};
    const Dot dot = dots_at(body->place);
    const Brush brush = {body->view, LAYER_LABEL, ROLE_PLAIN, 1, '+'};
    for (int y = 0; y < 2; y++)
        for (int x = 0; x < 2; x++)
            dots_glyph(&brush, (Dot){dot.x + (2 * x - 1) * across, dot.y + (2 * y - 1) * down},
                       corners[y][x], STYLE_NORMAL);
}

/* Puts the player's square brackets in reverse video, or they would look like round ones. */
static void reverse_brackets(const PlacedShape *body)
{
    const Dot dot = dots_at(body->place);
    for (int x = -1; x <= 1; x++) {
        Cell *cell = dots_cell(body->view, (Dot){dot.x + x * DOTS_ACROSS, dot.y});
        if (cell && (x == 0 || cell->code == '[' || cell->code == ']'))
            cell->style = STYLE_REVERSE;
    }
}

static void draw_badged_ball(PlacedShape *body)
{
    const bool own = body->shape.badge == BADGE_OWN;
    const bool rich = body->look->detail.rich;
    const bool large =
        body->look->charset != CHARSET_ASCII && body->shape.radius > MIN_SOLID_BALL * body->dot;
    const double dots = greater(body->shape.radius / body->dot, MIN_BADGED_BALL);
    body->shape.radius = dots * body->dot;
    if (body->shape.boosting)
        draw_flame(body, large ? dots + 1 : 3, large ? 3 * dots : 6, large ? 0.6 * dots : 1.5);
    if (large) /* centres the ball on a cell, so that the digit is in its middle */
        body->place =
            vec(middle_of(body->place.x, DOTS_ACROSS), middle_of(body->place.y, DOTS_DOWN));
    if (large && rich)
        draw_solid(body);
    else if (large && own)
        draw_filled(body);
    else if (large)
        draw_outline(body);
    const int gap = DOTS_ACROSS * (large ? 1 + (int)(dots / DOTS_ACROSS) : 1);
    if (large && own)
        draw_own_frame(body, gap, DOTS_DOWN * (int)(dots / DOTS_DOWN + 0.75));
    else
        for (int i = 0; i <= large; i++)
            draw_badge_marks(body, gap + i * DOTS_ACROSS);
    draw_glyph(body, LAYER_BALL, own || (large && rich) ? STYLE_REVERSE : STYLE_BOLD);
    if (own && !large && body->look->charset != CHARSET_ALL)
        reverse_brackets(body);
}

void bodies_draw(const Viewport *view, const Shape *shape)
{
    const Look *look = view->canvas->look;
    const int step = shape->kind == SHAPE_SHIP ? 1 : look->detail.step;
    PlacedShape body = {view,
                        look,
                        *shape,
                        dots_place(view, shape, step),
                        1.0 / (view->area.height * DOTS_DOWN),
                        {view, LAYER_BODY, shape->role, 1, shape->ascii_char}};
    body.shape.radius = clamp(shape->radius, 0, 1);
    if (!shape->ascii_char)
        body.brush.ascii_char = '#';
    if (!look->detail.rich || shape->kind >= SHAPE_SHIP) /* the outline then never varies */
        body.place = vec(floor(body.place.x) + 0.5, floor(body.place.y) + 0.5);
    else if (shape->kind == SHAPE_SPHERE && shape->radius < MIN_FREE_SPHERE * body.dot)
        body.place =
            vec(middle_of(body.place.x, DOTS_ACROSS), DOTS_DOWN * round(body.place.y / DOTS_DOWN));
    if (shape->kind == SHAPE_GLYPH && shape->boxed)
        draw_capsule(&body);
    else if (shape->kind == SHAPE_GLYPH)
        draw_glyph(&body, LAYER_GLYPH, STYLE_NORMAL);
    else if (shape->kind == SHAPE_SAUCER)
        draw_saucer(&body);
    else if (shape->kind == SHAPE_SHIP)
        draw_ship(&body);
    else if (shape->kind == SHAPE_BALL && shape->badge != BADGE_NONE)
        draw_badged_ball(&body);
    else if (shape->kind == SHAPE_BALL)
        draw_ball(&body);
    else if (shape->kind == SHAPE_ROCK)
        draw_rock(&body);
    else if (look->detail.rich)
        draw_solid(&body);
    else
        draw_filled(&body);
}
