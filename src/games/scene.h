/* A picture of one moment: shapes in world coordinates and a little text, tagged by role and not
 * by colour. It knows nothing of cells or terminals. */
#pragma once

#include "engine/vec.h"
#include "text/util.h"

#include <stdint.h>

enum {
    SCENE_MAX_SHAPES = 2048,
    SCENE_PANEL_LINES = 12,
    SCENE_BANNER_LINES = 5,
    SCENE_TEXT_SIZE = 112,
};

/* Where dots of two roles share a cell, the later role colours it. */
typedef enum {
    ROLE_FAINT,
    ROLE_PLAIN,
    ROLE_MINE,
    ROLE_BLUE,
    ROLE_RED,
    ROLE_FUEL,
    ROLE_ACCENT,
    ROLE_WARNING,
    ROLE_COUNT,
} Role;

typedef enum { SHAPE_DOT, SHAPE_LINE, SHAPE_DISC, SHAPE_RING, SHAPE_GLYPH } ShapeKind;

typedef struct {
    ShapeKind kind;
    Role role;
    uint32_t glyph;
    char ascii_char; /* what stands for it in ASCII; 0 lets the renderer choose */
    Vec at;          /* shapes that share this point move across the grid as one */
    Vec from, to;    /* a line's ends, relative to `at` */
    double radius;
} Shape;

typedef struct {
    Role role;
    char text[SCENE_TEXT_SIZE];
} Caption;

typedef struct {
    Caption lines[SCENE_PANEL_LINES];
    int count;
    Caption brief;  /* the gist, for windows too narrow for the panel */
    Caption footer; /* at the foot of the panel */
} Panel;

typedef struct {
    bool wraps; /* what crosses an edge shows at the opposite one */
    Caption title;
    Panel left, right;
    Caption banner[SCENE_BANNER_LINES];
    int banner_count;
    Vec focus; /* the banner keeps away from here */
    int shape_count;
    Shape shapes[SCENE_MAX_SHAPES];
} Scene;

void scene_clear(Scene *scene);

/* A full scene drops further dots and lines, and keeps its last places for discs and glyphs. */
void scene_dot(Scene *scene, Role role, Vec at, char ascii_char);
void scene_line(Scene *scene, Role role, Vec at, Vec from, Vec to);
void scene_disc(Scene *scene, Role role, Vec at, double radius, char ascii_char);
void scene_ring(Scene *scene, Role role, Vec at, double radius, char ascii_char); /* dotted */
void scene_glyph(Scene *scene, Role role, Vec at, uint32_t glyph, char ascii_char);

void scene_caption(Caption *caption, Role role, const char *format, ...) PRINTF_LIKE(3, 4);
void scene_banner(Scene *scene, Role role, const char *format, ...) PRINTF_LIKE(3, 4);
void scene_panel(Panel *panel, Role role, const char *format, ...) PRINTF_LIKE(3, 4);
void scene_panel_gap(Panel *panel);

/* `count` copies of the mark, or the mark and a number if there are more than `most`. */
void scene_tally(char out[SCENE_TEXT_SIZE], const char *mark, int count, int most);

/* The nearest of eight arrows, or a dot for no direction. */
const char *scene_arrow(Vec direction);
