/* Draws the things that can be hit, except Bounce's terrain, at any size and in any look.
 * bodies.c has what floats about, and craft.c what is flown. */
#pragma once

#include "ui/picture/dots.h"

/* A shape, with all that is needed to draw it. */
typedef struct {
    const Viewport *view;
    const Look *look;
    Shape shape;
    Vec place;  /* in dots */
    double dot; /* the height of one dot, in world units */
    Brush brush;
} PlacedShape;

/* Draws a sphere, a rock, a saucer, a glyph, a shot or an alarm. */
void bodies_draw(const Viewport *view, const Shape *shape);

/* Draws a ship or a ball. */
void craft_draw(const Viewport *view, const Shape *shape);

/* Draws the light round the viewer's own ball. It goes under everything else. */
void craft_draw_aura(const Viewport *view, const Shape *shape);

/* The rest are the parts that shapes are drawn with. */

PlacedShape bodies_place(const Viewport *view, const Shape *shape);

/* Returns the dot that lies `distance` from the shape, in world units. */
Dot bodies_dot_along(const PlacedShape *body, Vec direction, double distance);

/* Returns the middle of the cell that contains a place, in dots. */
Vec bodies_cell_middle(Vec place);

/* Rounds a heading to one of `count`, since every turn redraws the whole thing. */
Vec bodies_rounded_heading(Vec nose, int count);

/* These draw the shape's outline in dots, fill it with dots, and fill it with shaded blocks. */
void bodies_draw_outline(const PlacedShape *body);
void bodies_draw_filled(const PlacedShape *body);
void bodies_draw_solid(const PlacedShape *body);

/* Draws an arrowhead that points in the nearest of eight directions. */
void bodies_draw_arrow(Brush brush, Dot dot, Vec direction);
