/* A theme's colours, as near as a terminal of some depth can show them. */
#pragma once

#include "store/theme.h"

/* The terminal's default is 0. Any other is one of these bits, with a number or an Rgb. */
typedef uint32_t Color;
enum {
    COLOR_DEFAULT = 0,
    COLOR_NUMBERED = 1 << 24,
    COLOR_DIRECT = 2 << 24,
    COLOR_VALUE = 0xffffff
};

typedef enum { DEPTH_NONE, DEPTH_16, DEPTH_256, DEPTH_RGB } ColorDepth;

/* Each further fade is one more repainting of every cell of a trail. */
enum { PALETTE_FADES = 3, PALETTE_SHADES = 13 };

typedef struct {
    Theme theme;
    ColorDepth depth;
    bool rich;
    Color background;      /* of the arena and the title; the default unless they are painted */
    Color tint;            /* stands out from it a little */
    Color own[ROLE_COUNT]; /* on the terminal's own background */
    Color fades[ROLE_COUNT][PALETTE_FADES];   /* on the painted one, from faint to full */
    Color shades[ROLE_COUNT][PALETTE_SHADES]; /* from shadow to highlight */
} Palette;

/* Costs nothing if it is set up like that already. */
void palette_set(Palette *palette, const Theme *theme, ColorDepth depth, bool rich);

/* For drawing on `back`. `strength` is from 0 to 1. */
Color palette_ink(const Palette *palette, Color back, Role role, double strength);

/* `light` is from 0 to 1. */
Color palette_shade(const Palette *palette, Role role, double light);

/* Needs at least DEPTH_256, and at that depth searches the whole palette. */
Color palette_nearest(const Palette *palette, Rgb rgb);
