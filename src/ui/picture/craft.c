/* Balls and ships. The viewer's own has marks that nothing else has: an aura or reverse video, and
 * an arrowhead that shows where it is heading. */
#include "engine/angle.h"
#include "ui/picture/bodies.h"
#include "ui/picture/figures.h"

enum { SIGHT_MARKS = 3, HULL_HEADINGS = 24, COARSE_HULL_HEADINGS = 8 };

/* These are radii, in dots. */
#define MIN_SHIP 4.0       /* a smaller ship is enlarged, or its heading would not show */
#define MIN_OPEN_SHIP 6.0  /* a smaller outline is filled */
#define MIN_ASCII_HULL 8.0 /* a smaller ship in ASCII is a character and a line */
#define MIN_SOLID_BALL 3.1 /* a smaller ball is one character, except in a tall arena */
#define MIN_DIGIT_BALL 4.0 /* a smaller solid ball would be a square round its digit */
#define MIN_AURA 3.7       /* a smaller aura would not be round */
#define AURA_WIDTH 2.1     /* how far the aura reaches beyond its ball */

#define MIN_ROWS_FOR_SOLID_BALLS 36 /* in an arena this tall, one character is too small a ball */

/* `from` and `length` are in dots, against the thrust. A flame burns yellow, and then orange. */
static void draw_flame(const PlacedShape *body, double from, double length, double width)
{
    const Vec back = vec_scale(body->shape.thrust, -body->dot);
    Brush brush = {body->view, LAYER_GUIDE, ROLE_WARNING, 1, '~'};
    for (int i = 0; !vec_is_zero(back) && i < (int)length; i++) {
        const int spread = (int)(width * (1 - i / length));
        brush.role = body->look->detail.rich && 3 * i < length ? ROLE_FUEL : ROLE_WARNING;
        for (int side = -spread; side <= spread; side++)
            dots_plot(&brush,
                      bodies_dot_along(
                          body, vec_step(vec_scale(back, from + i), vec_left(back), side), 1));
    }
}

/* Draws a mark on each side of a craft, `gap` dots from its middle. */
static void draw_side_marks(const PlacedShape *body, Brush brush, int gap, const uint32_t marks[2],
                            const char ascii_marks[2])
{
    const Dot dot = dots_at(body->place);
    const bool reversed = body->shape.badge == BADGE_OWN && body->look->charset != CHARSET_ALL;
    for (int side = 0; side < 2; side++) {
        const Dot beside = {dot.x + (2 * side - 1) * gap, dot.y};
        brush.ascii_char = ascii_marks[side];
        dots_glyph(&brush, beside, marks[side],
                   reversed && brush.ascii_char != '<' && brush.ascii_char != '>' ? STYLE_REVERSE
                                                                                  : STYLE_NORMAL);
    }
}

static bool has_room_for_arrow(const PlacedShape *body, Dot dot)
{
    const Cell *cell = dots_cell(body->view, dot);
    return cell && cell->layer <= LAYER_LABEL;
}

/* Draws the arrowhead of a craft whose marks end `edge` dots from its middle. It gives way to fuel
 * by moving farther out, and to a wall by moving round to the side. */
static void draw_arrowhead(const PlacedShape *body, Vec heading, double edge)
{
    static const struct {
        double gap, degrees;
    } places[] = {{1.9}, {3.9}, {5.9}, {0}, {1.9, 45}, {1.9, -45}, {1.9, 90}, {1.9, -90}};
    for (int i = 0; i < COUNT_OF(places); i++) {
        const Vec direction = vec_rotate(heading, angle_direction(places[i].degrees));
        const Dot dot = bodies_dot_along(body, direction, (edge + places[i].gap) * body->dot);
        if (has_room_for_arrow(body, dot)) {
            bodies_draw_arrow((Brush){body->view, LAYER_GLYPH, ROLE_PLAIN, 1}, dot, heading);
            return;
        }
    }
}

/* ASCII has no slanted arrowheads, so a shaft leads to the head. At a wall the head goes beside
 * the craft. */
static void draw_ascii_arrow(const PlacedShape *body, Vec heading)
{
    const int octant = angle_octant(heading);
    const Vec step = angle_direction(45.0 * octant);
    const Dot cell = {DOTS_ACROSS * (int)lround(step.x), -DOTS_DOWN * (int)lround(step.y)};
    const Dot middle = dots_at(body->place);
    const Dot shaft = {middle.x + 2 * cell.x, middle.y + cell.y};
    const Dot head = {shaft.x + cell.x, shaft.y + cell.y};
    const Brush brush = {body->view, LAYER_LABEL, ROLE_PLAIN, 1, "-/|\\"[octant % 4]};
    const int inwards = middle.x < body->view->area.width * DOTS_ACROSS / 2 ? 1 : -1;
    const Dot places[] = {head, shaft, {middle.x + 2 * inwards * DOTS_ACROSS, middle.y}};
    int place = 0;
    while (place + 1 < COUNT_OF(places) && !has_room_for_arrow(body, places[place]))
        place++;
    dots_glyph(&brush, shaft, 0, STYLE_NORMAL);
    bodies_draw_arrow(brush, places[place], heading);
}

/* Draws the solid core of a ship's flame. `length` is in the ship's radii. */
static void draw_jet(const PlacedShape *ship, double length)
{
    const Vec corners[] = {{0.6, 0}, {0, 0.42}, {-length, 0}, {0, -0.42}};
    const Shape jet = {SHAPE_BALL, ROLE_FUEL, .radius = ship->shape.radius,
                       .along = ship->shape.along};
    const Vec root = dots_offset(ship->view, vec_scale(jet.along, -1.2 * jet.radius));
    const Polygon outline = polygon_turned(ship->view, &jet, corners, COUNT_OF(corners));
    solid_draw(ship->view, &jet, vec_add(ship->place, root), &outline);
}

static void draw_ascii_ship(PlacedShape body)
{
    const bool own = body.shape.badge == BADGE_OWN;
    body.brush.ascii_char = '@';
    dots_glyph(&body.brush, dots_at(body.place), 0, own ? STYLE_REVERSE : STYLE_NORMAL);
    draw_side_marks(&body, body.brush, DOTS_ACROSS, U"[]", "[]");
    draw_ascii_arrow(&body, body.shape.along);
}

static void draw_hull(PlacedShape body, double dots)
{
    const bool own = body.shape.badge == BADGE_OWN;
    body.brush.layer = LAYER_SHIP;
    /* In the lean look, the viewer's ship is the only solid thing. */
    if (body.look->detail.rich || (own && body.look->charset == CHARSET_ALL)) {
        Polygon outline;
        if (!figures_outline(body.view, &body.shape, &outline))
            outline = polygon_of(body.view, &body.shape);
        solid_draw(body.view, &body.shape, body.place, &outline);
    } else if (body.look->charset == CHARSET_ASCII && dots < MIN_ASCII_HULL) {
        draw_ascii_ship(body);
        return;
    } else if (dots < MIN_OPEN_SHIP) {
        bodies_draw_filled(&body);
    } else {
        bodies_draw_outline(&body);
    }
    /* Cells are too coarse for a sharp nose, so an arrowhead makes the point. */
    bodies_draw_arrow((Brush){body.view, LAYER_SHIP, own ? ROLE_PLAIN : body.shape.role, 1},
                      bodies_dot_along(&body, body.shape.along, SHIP_NOSE * body.shape.radius),
                      body.shape.along);
}

/* In a crowd, a friend's small ship is only a block and an arrowhead. */
static void draw_ship_token(PlacedShape *body)
{
    const Dot dot = dots_at(body->place);
    body->brush.layer = LAYER_SHIP;
    dots_glyph(&body->brush, dot, ' ', STYLE_REVERSE);
    draw_side_marks(body, body->brush, DOTS_ACROSS, U"▐▌", "[]");
    bodies_draw_arrow(body->brush, bodies_dot_along(body, body->shape.along, MIN_SHIP * body->dot),
                      body->shape.along);
}

static void draw_ship(PlacedShape *body)
{
    const Vec aim = body->shape.along;
    const double dots = greater(body->shape.radius / body->dot, lesser(MIN_SHIP, 0.06 / body->dot));
    const double spacing = greater(3 * body->dot, 0.025);
    const bool coarse = body->look->detail.by_cells;
    const int flicker = body->look->motion && !coarse ? body->shape.number % 3 : 1;
    const bool forwards = vec_dot(body->shape.thrust, aim) > 0;
    const bool jet = forwards && body->look->detail.rich;
    body->shape.radius = dots * body->dot;
    /* The hull shows its heading only roughly; the sight shows it exactly. */
    for (int i = coarse ? SIGHT_MARKS : 1; i <= SIGHT_MARKS; i++)
        dots_plot(&(Brush){body->view, LAYER_GUIDE, body->shape.role, 1, '.'},
                  bodies_dot_along(body, aim, SHIP_NOSE * body->shape.radius + i * spacing));
    body->shape.along = bodies_rounded_heading(aim, coarse ? COARSE_HULL_HEADINGS : HULL_HEADINGS);
    if (jet)
        draw_jet(body, 1.2 + 0.25 * flicker);
    draw_hull(*body, dots);
    if (!vec_is_zero(body->shape.thrust) && !(coarse && jet)) {
        draw_flame(body, dots * (forwards && !jet ? 0.5 : 1.7), dots * (1.3 + 0.3 * flicker),
                   dots * 0.45);
    } else if (body->look->detail.rich && !coarse) { /* an idling engine marks the tail */
        body->shape.thrust = body->shape.along;
        draw_flame(body, dots * 0.9, dots * 0.9, dots * 0.4);
    }
}

static bool has_digit(const Shape *ball)
{
    return ball->glyph >= '0' && ball->glyph <= '9';
}

/* Returns the radius in dots of a ball that is drawn as a disc, or 0 if it is one character. */
static double disc_radius(const PlacedShape *body)
{
    const double dots = body->shape.radius / body->dot;
    const bool tall = body->view->area.height >= MIN_ROWS_FOR_SOLID_BALLS &&
                      body->look->detail.rich && !has_digit(&body->shape);
    if (body->look->charset == CHARSET_ASCII || (dots <= MIN_SOLID_BALL && !tall))
        return 0;
    return greater(dots, has_digit(&body->shape) ? MIN_DIGIT_BALL : MIN_SOLID_BALL);
}

static double aura_radius(const PlacedShape *body)
{
    return greater(MIN_AURA,
                   AURA_WIDTH + greater(disc_radius(body), body->shape.radius / body->dot));
}

void craft_draw_aura(const Viewport *view, const Shape *shape)
{
    PlacedShape body = bodies_place(view, shape);
    if (shape->badge != BADGE_OWN || !body.look->detail.rich)
        return;
    body.shape = (Shape){SHAPE_HALO, shape->role, .radius = aura_radius(&body) * body.dot};
    body.place = bodies_cell_middle(body.place);
    bodies_draw_solid(&body);
}

/* What each badge puts on both sides of a ball. Its colour replaces the ball's own. */
static const struct {
    Role role;
    uint32_t marks[2];
    char ascii_marks[2];
} BADGES[] = {
    [BADGE_OWN] = {ROLE_PLAIN, U"▐▌", "[]"},
    [BADGE_HUNTER] = {ROLE_WARNING, U"◄►", "!!"},
    [BADGE_PREY] = {ROLE_ACCENT, U"◖◗", "()"},
};

/* Draws the marks of a ball's badge, or those of a ball that hunts. They hide no fuel. */
static void draw_ball_marks(const PlacedShape *body, double disc)
{
    const Badge badge = body->shape.badge;
    const int gap = DOTS_ACROSS * (1 + (int)(disc / DOTS_ACROSS));
    const bool has_aura = badge == BADGE_OWN && body->look->detail.rich;
    const bool marked = badge >= BADGE_OWN && !(has_aura && (disc > 0 || !has_digit(&body->shape)));
    Brush brush = {body->view, LAYER_LABEL, body->shape.role, 1};
    if (body->shape.hunting)
        draw_side_marks(body, brush, gap + DOTS_ACROSS * marked, U"‹›", "<>");
    if (marked) {
        brush.role = BADGES[badge].role;
        draw_side_marks(body, brush, gap, BADGES[badge].marks, BADGES[badge].ascii_marks);
    } else if (badge < BADGE_OWN && disc == 0 && has_digit(&body->shape) &&
               body->look->charset == CHARSET_ALL) {
        draw_side_marks(body, brush, gap, badge == BADGE_NONE ? U"◖◗" : U"⠰⠆", "  ");
    }
}

static void draw_disc(PlacedShape body, double dots)
{
    body.shape.radius = dots * body.dot;
    if (body.look->detail.rich)
        bodies_draw_solid(&body);
    else if (body.shape.badge == BADGE_OWN || !(body.shape.hollow || has_digit(&body.shape)))
        bodies_draw_filled(&body);
    else
        bodies_draw_outline(&body);
}

/* Draws the character in the middle of a ball. */
static void draw_ball_glyph(const PlacedShape *body, bool on_disc)
{
    const Shape *ball = &body->shape;
    const bool rich = body->look->detail.rich;
    const bool own = ball->badge == BADGE_OWN;
    const Brush brush = {body->view, LAYER_BALL, ball->role, 1, ball->ascii_char};
    const Dot dot = dots_at(body->place);
    if (has_digit(ball) || (own && !rich && !on_disc)) {
        const bool filled = own || (rich && (on_disc || ball->badge != BADGE_PLAIN));
        dots_glyph(&brush, dot, ball->glyph, filled ? STYLE_REVERSE : STYLE_BOLD);
    } else if (on_disc) {
        if (rich && ball->hollow) /* in reverse video this is a hole */
            dots_glyph(&brush, dot, U'●', STYLE_REVERSE);
    } else {
        dots_glyph(&brush, dot, ball->glyph, rich && ball->hollow ? STYLE_BOLD : STYLE_NORMAL);
    }
    Cell *cell = dots_cell(body->view, dot);
    if (cell && own && rich && !on_disc && !has_digit(ball))
        cell->fore = body->look->palette.white;
}

/* Draws a crown just above a ball, or below one that is at the top of the arena. It hides no
 * fuel. */
static void draw_crown(const PlacedShape *body, double disc)
{
    const int gap = DOTS_DOWN * (1 + (int)(disc / DOTS_DOWN));
    Dot dot = dots_at(body->place);
    dot.y += dot.y < gap ? gap : -gap;
    for (int i = 0; i < 3; i++)
        dots_glyph(&(Brush){body->view, LAYER_LABEL, ROLE_FUEL, 1, "\\W/"[i]},
                   (Dot){dot.x + (i - 1) * DOTS_ACROSS, dot.y}, U"▙♛▟"[i], STYLE_BOLD);
}

static void draw_ball(PlacedShape *body)
{
    const Badge badge = body->shape.badge;
    const bool own = badge == BADGE_OWN;
    const double disc = disc_radius(body);
    const double edge = own && body->look->detail.rich ? aura_radius(body) : greater(disc, 2.5);
    if (body->shape.boosting)
        draw_flame(body, edge, greater(6, 3 * disc), greater(1.5, 0.6 * disc));
    else if (body->look->detail.rich && body->look->detail.spark_gap == 1 &&
             !has_digit(&body->shape))
        draw_flame(body, edge, greater(2, 1.6 * disc), 0.4 * disc);
    body->place = bodies_cell_middle(body->place);
    const Vec heading = vec_scale(vec_unit(body->shape.along), own);
    if (!vec_is_zero(heading) && body->look->charset == CHARSET_ALL)
        draw_arrowhead(body, heading, edge);
    else if (!vec_is_zero(heading))
        draw_ascii_arrow(body, heading);
    if ((badge >= BADGE_OWN && has_digit(&body->shape)) || (own && disc > 0))
        body->shape.role = body->brush.role = BADGES[badge].role;
    if (disc > 0)
        draw_disc(*body, disc);
    draw_ball_marks(body, disc);
    if (body->shape.crowned)
        draw_crown(body, disc);
    draw_ball_glyph(body, disc > 0);
}

void craft_draw(const Viewport *view, const Shape *shape)
{
    PlacedShape body = bodies_place(view, shape);
    const bool token = body.look->detail.by_cells && body.look->charset == CHARSET_ALL &&
                       shape->badge != BADGE_OWN && body.shape.radius < MIN_SHIP * body.dot;
    if (shape->kind == SHAPE_BALL)
        draw_ball(&body);
    else if (token)
        draw_ship_token(&body);
    else
        draw_ship(&body);
}
