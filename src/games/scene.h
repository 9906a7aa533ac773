/* A picture of one moment: things in world coordinates and a little text. It says what each is, and
 * its role; how that is drawn, and in what colour, is for the look and the theme to say. It knows
 * nothing of cells or terminals. */
#pragma once

#include "engine/vec.h"
#include "text/util.h"

#include <stdint.h>

enum {
    SCENE_MAX_SHAPES = 2048,
    SCENE_MAX_LABELS = 16,
    SCENE_PANEL_LINES = 14,
    SCENE_BANNER_LINES = 8,
    SCENE_TEXT_SIZE = 112,
    SCENE_WORD_SIZE = 16,
};

/* Where dots of two roles share a cell, the later role colours it. */
typedef enum {
    ROLE_FAINT,
    ROLE_PLAIN,
    ROLE_ROCK,
    ROLE_MINE,
    ROLE_BLUE,
    ROLE_RED,
    ROLE_GREEN, /* this and the next five tell further seats apart */
    ROLE_PINK,
    ROLE_ORANGE,
    ROLE_TEAL,
    ROLE_VIOLET,
    ROLE_SILVER,
    ROLE_FUEL,
    ROLE_ACCENT,
    ROLE_WARNING,
    ROLE_COUNT,
} Role;

typedef enum {
    /* Decoration, which a look may thin out or leave out. */
    SHAPE_HALO,  /* steady light round a thing */
    SHAPE_FLASH, /* the light of an event */
    SHAPE_SPARK,
    SHAPE_TRAIL, /* one step of it */
    /* Guides. */
    SHAPE_DOT,
    SHAPE_RING, /* dotted */
    SHAPE_LINE,
    /* Things that can be hit. */
    SHAPE_PLATFORM, /* from `at` along `along`, as are the next three */
    SHAPE_ICE,
    SHAPE_SPRING,
    SHAPE_GLUE,
    SHAPE_BUMPER,
    SHAPE_SPHERE,
    SHAPE_ROCK,
    SHAPE_SAUCER,
    SHAPE_GLYPH, /* too small to have a shape */
    SHAPE_SHIP,
    SHAPE_BALL,
} ShapeKind;

/* Of a ball in a crowd, whose glyph is a digit that shows at any size: what it is to the viewer. */
typedef enum { BADGE_NONE, BADGE_PLAIN, BADGE_OWN, BADGE_HUNTER, BADGE_PREY } Badge;

/* What a kind has no use for stays zero. */
typedef struct {
    ShapeKind kind;
    Role role;
    Vec at;
    double radius;
    Vec along;       /* to the other end of a line or a step, or a ship's unit heading */
    Vec velocity;    /* lets a look move it in fewer and straighter steps */
    Vec thrust;      /* of a ship's or a ball's engine: a unit vector, or zero while it is off */
    double strength; /* of decoration, from 0 to 1 */
    int number;      /* picks a rock's outline, a flame's flicker, and which sparks are kept */
    uint32_t glyph;  /* of a glyph or a ball too small for a shape; a rock's or saucer's sign */
    char ascii_char; /* what stands for it in ASCII; 0 lets the look choose */
    bool marked; /* a ball that hunts or boosts, a large spark or saucer, or a glyph to be taken */
    bool hollow; /* so that two balls differ by more than colour */
    Badge badge;
} Shape;

/* A word beside a place. It is left out where it would hide anything. */
typedef struct {
    Role role;
    Vec at;
    char text[SCENE_WORD_SIZE];
} Label;

typedef struct {
    Role role;
    char text[SCENE_TEXT_SIZE];
} Caption;

typedef enum { LINE_TEXT, LINE_ALERT, LINE_NUMBER, LINE_METER } PanelLineKind;

typedef struct {
    PanelLineKind kind;
    const char *name; /* goes before the caption; may be NULL */
    Caption caption;
    int number;   /* of that kind of line, whose caption goes beside it */
    double share; /* of a meter, from 0 to 1 */
} PanelLine;

typedef struct {
    PanelLine lines[SCENE_PANEL_LINES];
    int count;
    Caption brief;  /* the gist, for windows too narrow for the panel */
    Caption footer; /* at the foot of the panel */
} Panel;

typedef struct {
    bool wraps; /* what crosses an edge shows at the opposite one */
    bool bell;  /* something has just happened that is worth a sound */
    Role frame;
    Caption title;
    Caption advice; /* in the place of the keys below the arena, unless there is a banner */
    int countdown;  /* a digit behind everything else; 0 for none */
    Panel left, right;
    Caption banner[SCENE_BANNER_LINES]; /* the first line is its title */
    int banner_count;
    char headline[SCENE_WORD_SIZE]; /* in large letters in the banner, if there is room */
    Vec focus;                      /* the banner keeps away from here above all */
    bool banner_at_edge;            /* since the player must see past it */
    /* What is in the arena comes last, so that it can be replaced by itself. */
    int label_count, shape_count;
    Label labels[SCENE_MAX_LABELS];
    Shape shapes[SCENE_MAX_SHAPES];
} Scene;

void scene_clear(Scene *scene);

/* Makes room for a banner that matters more than what the game has to say. */
void scene_clear_banner(Scene *scene);

/* A full scene drops further decoration and guides, and keeps its last places for things. */
void scene_add(Scene *scene, Shape shape);

void scene_dot(Scene *scene, Role role, Vec at, char ascii_char);
void scene_line(Scene *scene, Role role, Vec at, Vec along);
void scene_ring(Scene *scene, Role role, Vec at, double radius, char ascii_char);
void scene_sphere(Scene *scene, Role role, Vec at, double radius);
void scene_glyph(Scene *scene, Role role, Vec at, uint32_t glyph, char ascii_char);
void scene_halo(Scene *scene, Role role, Vec at, double radius, double strength);
void scene_label(Scene *scene, Role role, Vec at, const char *text);

/* Enlarges what is in the arena about the point `from`, and moves that point to `to`. */
void scene_zoom(Scene *scene, Vec from, Vec to, double factor);

void scene_caption(Caption *caption, Role role, const char *format, ...) PRINTF_LIKE(3, 4);
void scene_banner(Scene *scene, Role role, const char *format, ...) PRINTF_LIKE(3, 4);
void scene_headline(Scene *scene, const char *format, ...) PRINTF_LIKE(2, 3);

void scene_panel(Panel *panel, Role role, const char *format, ...) PRINTF_LIKE(3, 4);
void scene_panel_value(Panel *panel, const char *name, Role role, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* In large digits if there is room. `beside` may be empty. */
void scene_panel_number(Panel *panel, const char *name, Role role, int number, const char *beside);
void scene_panel_alert(Panel *panel, Role role, const char *text);
void scene_panel_meter(Panel *panel, Role role, double share);
void scene_panel_gap(Panel *panel);

/* `count` copies of the mark, or the mark and a number if there are more than `most`. */
void scene_tally(char out[SCENE_TEXT_SIZE], const char *mark, int count, int most);

/* The nearest of eight arrows, or a dot for no direction. */
const char *scene_arrow(Vec direction);
