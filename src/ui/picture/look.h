/* Everything that decides how a scene is drawn, besides the size of the window: the characters, the
 * level of detail, and the theme's colours as near as the terminal can show them. */
#pragma once

#include "store/theme.h"

#include <stdbool.h>

typedef enum {
    CHARSET_ALL,
    CHARSET_NARROW, /* braille and ASCII only: most other symbols would be two cells wide */
    CHARSET_ASCII,
} Charset;

/* The finest characters with which solid shapes may be drawn: a cell has 2x2, 2x3 or 2x4 parts. */
typedef enum { CELLS_BLOCKS, CELLS_SEXTANTS, CELLS_OCTANTS } SolidCells;

/* Each level sends fewer bytes than the one before. The last two are the lean look. */
typedef enum {
    DETAIL_FULL,
    DETAIL_NO_HALOS,
    DETAIL_COARSE,
    DETAIL_FLAT,
    DETAIL_LEAN,
    DETAIL_BARE,
    DETAIL_LEVELS,
} DetailLevel;

typedef struct {
    bool rich; /* a painted arena and solid shapes; otherwise outlines in braille */
    bool halos;
    bool flashes;
    bool stars;
    int spark_gap; /* one spark in this many is drawn; 0 for none */
    double trail;  /* the share of a trail's length that is drawn */
    int shades;    /* the number of shades on a moving solid */
    int step;      /* moving things jump by this many dots */
    bool by_cells; /* they jump by whole cells, and so keep their characters */
} Detail;

extern const Detail DETAILS[DETAIL_LEVELS];

/* Returns `detail`, with no more in what moves than a rich `level` has. The look and the backdrop
 * stay, so the change repaints nothing that stands still. */
Detail detail_coarsened(Detail detail, DetailLevel level);

/* COLOR_DEFAULT, or COLOR_NUMBERED plus a colour's number, or COLOR_DIRECT plus an Rgb. */
typedef uint32_t Color;
enum {
    COLOR_DEFAULT = 0,
    COLOR_NUMBERED = 1 << 24,
    COLOR_DIRECT = 2 << 24,
    COLOR_VALUE = 0xffffff /* masks the number or the Rgb */
};

typedef enum { DEPTH_NONE, DEPTH_16, DEPTH_256, DEPTH_RGB } ColorDepth;

/* More fades make a trail smoother, but each one repaints every cell of the trail once more. */
enum { PALETTE_FADES = 3, PALETTE_SHADES = 13 };

/* A theme's colours, converted for one colour depth. */
typedef struct {
    Theme theme;
    ColorDepth depth;
    bool rich;
    bool on_light;           /* the arena's background is light */
    Color background;        /* behind the arena and the title; COLOR_DEFAULT if not painted */
    Color tint;              /* a second background, slightly different from the first */
    Color cloud;             /* the ink of a nebula that is drawn in shade characters */
    Color danger;            /* the background of a place that is about to be struck */
    Color hazes[ROLE_COUNT]; /* like `cloud`, in the hue of each role */
    Color white;             /* for the viewer's ball, whose aura is dark in every theme */
    Color own[ROLE_COUNT];   /* for the terminal's own background */
    Color fades[ROLE_COUNT][PALETTE_FADES];   /* for the painted background, from faint to full */
    Color shades[ROLE_COUNT][PALETTE_SHADES]; /* for solids, from shadow to highlight */
} Palette;

#define USUAL_CELL_ASPECT 2.0

typedef struct {
    Charset charset;
    Detail detail;
    bool motion;        /* effects that move or flash are wanted */
    double cell_aspect; /* a cell's height over its width */
    Palette palette;
    SolidCells cells;
    bool without_curses; /* the picture goes to a file, so the locale has no say in it */
} Look;

/* Converts the theme's colours. It returns at once if the arguments are those of the last call. */
void palette_set(Palette *palette, const Theme *theme, ColorDepth depth, bool rich);

/* Returns the role's foreground colour on the background `back`. `strength` is from 0 to 1. */
Color palette_ink(const Palette *palette, Color back, Role role, double strength);

/* Returns the colour of a solid, where `light` is from 0 for shadow to 1 for highlight. */
Color palette_shade(const Palette *palette, Role role, double light);
