/* Turns the shapes and effects of a scene into the sprites of an SVG, each with its place. */
#pragma once

#include "games/effects.h"
#include "ui/export/animation.h"

enum { SPRITES_ARENA = 1000 }; /* the arena's side, in the picture's units */

/* Starts as {0}, but for the first three members. */
typedef struct {
    Animation *animation;
    const Theme *theme; /* must have a background */
    bool lean;          /* leaves out halos, trails and sparks */
    bool crowded;       /* there has been so much fuel that only explosions get sparks */
    unsigned roles;     /* a bit for each role whose gradients are needed */
    Scene sparks;       /* scratch space */
} Sprites;

/* Places what is in the arena, for the next frame. The scene's trails and sparks move in steps, so
 * smooth ones are made from the effects instead. */
void sprites_place(Sprites *sprites, const Scene *scene, const Effects *effects);

/* Appends the gradients that the placed sprites refer to. */
void sprites_write_gradients(const Sprites *sprites, Buffer *out);

/* Appends the largest drawing of a figure, within a square of that side round a point. */
void sprites_write_figure(const Sprites *sprites, const char *name, Role role, Vec middle, int side,
                          Buffer *out);

static inline unsigned sprites_color(const Sprites *sprites, Role role)
{
    return sprites->theme->roles[role].painted;
}

/* Appends the text as XML's character data. What XML or a terminal would not take becomes '?'. */
void sprites_write_escaped(const char *text, Buffer *out);
