/* A scene describes one moment of a game: shapes in world coordinates, and a little text. It says
 * what each thing is and which role it plays. The look decides how things are drawn, and the theme
 * their colours, so a scene knows nothing of cells or terminals. */
#pragma once

#include "engine/vec.h"
#include "text/util.h"

#include <stdint.h>

enum {
    SCENE_MAX_SHAPES = 2048,
    SCENE_MAX_LABELS = 16,
    SCENE_PANEL_LINES = 22,
    SCENE_BANNER_LINES = 14,
    SCENE_MAX_CARDS = 3,
    SCENE_MAX_REMARKS = 4,
    SCENE_MAX_NOTES = 32,
    SCENE_TEXT_SIZE = 112,
    SCENE_WORD_SIZE = 16,
};

/* The part that a thing plays, for which the theme gives a colour. Where dots of two roles share a
 * cell, the role that is later in this list colours the cell. */
typedef enum {
    ROLE_FAINT,
    ROLE_PLAIN,
    ROLE_ROCK,
    ROLE_MINE,
    ROLE_BLUE,
    ROLE_RED,
    ROLE_GREEN, /* this role and the next five are the colours of further seats */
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
    SHAPE_FLASH, /* the brief light of an event */
    SHAPE_SPARK,
    SHAPE_TRAIL, /* one segment of a trail */
    /* Guides, such as a predicted path. */
    SHAPE_DOT,
    SHAPE_RING,  /* a dotted circle */
    SHAPE_ALARM, /* something dangerous will come in here, and fly `along` */
    SHAPE_LINE,
    /* Zones. With BADGE_HUNTER a zone is a warning, which every look shows in full. */
    SHAPE_BAND,    /* all within `radius` of the line from `at` to `at` + `along` */
    SHAPE_AREA,    /* a disc */
    SHAPE_WELL,    /* things are pulled towards this point */
    SHAPE_ARRIVAL, /* a thing of this radius will appear here */
    /* Things that can be hit. */
    SHAPE_PLATFORM, /* this and the next three are lines from `at` to `at` + `along` */
    SHAPE_ICE,
    SHAPE_SPRING,
    SHAPE_GLUE,
    SHAPE_BUMPER,
    SHAPE_SPHERE,
    SHAPE_ROCK,
    SHAPE_SAUCER,
    SHAPE_FIGURE, /* a thing that the look knows by name; with BADGE_HUNTER, an enemy */
    SHAPE_GLYPH,  /* a thing so small that one character stands for it */
    SHAPE_SHOT,
    SHAPE_SHIP,
    SHAPE_BALL,
} ShapeKind;

/* What a thing is to the viewer. A hunter is a danger, and prey is wanted. BADGE_PLAIN is a rival
 * who is neither, and BADGE_NONE means that the viewer does not play. */
typedef enum { BADGE_NONE, BADGE_PLAIN, BADGE_OWN, BADGE_HUNTER, BADGE_PREY } Badge;

typedef enum { ZONE_WAITING, ZONE_IMMINENT, ZONE_ACTIVE } ZoneStage;

typedef enum { SHIELDED_NOWHERE, SHIELDED_IN_FRONT, SHIELDED_ALL_ROUND } Shielded;

/* Members that a kind of shape does not use stay zero. */
typedef struct {
    ShapeKind kind;
    Role role;
    Vec at;
    double radius;
    /* The vector to the other end of a line or a trail's segment; a ball's velocity; or the unit
     * heading of a ship, a figure, a shot or an alarm. */
    Vec along;
    Vec velocity;    /* lets a look move the shape in fewer and straighter steps */
    Vec thrust;      /* a ship's or a ball's unit direction of thrust; zero with the engine off */
    double strength; /* the brightness of a decoration, from 0 to 1 */
    /* Picks a rock's outline, a flame's flicker, and which sparks are kept. For a shot that has a
     * velocity, it is the number of such shots in the scene. */
    int number;
    /* The character for a glyph or a tiny ball, or the sign on a rock or a saucer. */
    uint32_t glyph;
    /* The character to use in ASCII; 0 lets the look choose. For a figure or an arrival it is the
     * sign of its state, in every look, and `!` is a warning. */
    char ascii_char;
    bool hunting : 1;  /* marks a duel's hunter, for spectators or two players */
    bool boosting : 1; /* a ball has a boost's flame */
    bool large : 1;    /* a spark, a dot or a ring is bold, or a saucer is the mothership */
    bool boxed : 1;    /* a glyph is drawn in a capsule, as a thing to fly to */
    bool dim : 1;      /* a figure is out of action */
    bool cracked : 1;  /* a figure is badly damaged */
    bool crowned : 1;  /* a ball wears a crown */
    bool hollow;       /* a ball is drawn as a ring, so that two balls differ by more than colour */
    Badge badge;
    union {
        ZoneStage stage;
        Shielded shield; /* a figure's */
    };
    const char *figure; /* a figure's or a ship's name, which must outlive the scene */
} Shape;

/* A word beside a point of the arena. It is left out if it would hide anything. */
typedef struct {
    Role role;
    Vec at;
    char text[SCENE_WORD_SIZE];
} Label;

typedef struct {
    Role role;
    char text[SCENE_TEXT_SIZE];
} Caption;

typedef enum {
    LINE_TEXT,
    LINE_ALERT,
    LINE_NUMBER,
    LINE_METER,
    LINE_PROSE,  /* takes as many rows as it needs */
    LINE_LEGEND, /* starts with the icon of the figure that `name` names */
} PanelLineKind;

typedef struct {
    PanelLineKind kind;
    const char *name; /* goes before the caption; may be NULL */
    Caption caption;
    int number;   /* the value of a LINE_NUMBER, whose caption goes beside the number */
    double share; /* how full a LINE_METER is, from 0 to 1 */
    bool minor;   /* the line is shown only while the scene is at rest */
} PanelLine;

typedef struct {
    PanelLine lines[SCENE_PANEL_LINES];
    int count;
    Caption brief;  /* a one-line summary, for windows too narrow for the panel */
    Caption footer; /* the panel's bottom line */
} Panel;

typedef struct {
    Caption name;
    Caption kind;       /* goes above all else */
    const char *emblem; /* the name of a figure */
    Panel text;         /* its footer goes below all else */
} Card;

/* While a scene has cards, they take the place of the arena and the panels. The scene's title asks
 * the question, and the panels' summaries stay. */
typedef struct {
    int count;
    int pointed; /* the index of a card */
    int remark_count;
    Caption remarks[SCENE_MAX_REMARKS]; /* below the cards; the last are dropped first */
    Card cards[SCENE_MAX_CARDS];
} CardChoice;

/* An explanation that the player can ask for in a pause. Its texts must outlive the scene. */
typedef struct {
    Role role;
    const char *name, *text;
} Note;

/* What the arena's frame stands for. */
typedef enum { EDGES_PLAIN, EDGES_OPEN, EDGES_WALLS, EDGES_MIRRORS } Edges;

typedef struct {
    bool wraps;       /* a shape that crosses an edge also shows at the opposite edge */
    bool sparse;      /* few things ever move, so the picture is held to fewer bytes */
    bool bell;        /* something has just happened that is worth a sound */
    bool at_rest;     /* the game is paused, over or yet to start, so there is time to read */
    bool shows_notes; /* the notes lie over everything, with the banner for their title */
    Role frame;
    Edges edges;
    const char *backdrop; /* the name of the place, which the look may have a backdrop for */
    Vec wind;             /* the backdrop shows its direction */
    Caption title;
    Caption advice; /* replaces the key hints, unless a banner says why play has stopped */
    int countdown;  /* a large digit beside the arena; 0 for none */
    Panel left, right;
    Caption banner[SCENE_BANNER_LINES]; /* the first line is the banner's title */
    int banner_count;
    /* Makes the banner a result, which lies over the arena. It is shown in large letters. */
    char headline[SCENE_WORD_SIZE];
    Vec focus;             /* the point that the banner must try hardest not to cover */
    bool focus_explains;   /* it shows why the game ended, so it matters more than large letters */
    bool banner_instructs; /* the banner is an instruction, and goes beside the arena as prose */
    int note_count, label_count, shape_count;
    /* Only the counted parts of the rest are set, so a game that has no use for them costs no
     * memory. */
    CardChoice choice;
    Note notes[SCENE_MAX_NOTES];
    Label labels[SCENE_MAX_LABELS];
    Shape shapes[SCENE_MAX_SHAPES];
} Scene;

void scene_clear(Scene *scene);

/* Removes the game's banner and headline, to make room for a more important banner. */
void scene_clear_banner(Scene *scene);

/* Adds a shape. A nearly full scene drops decoration and guides, to keep room for things that can
 * be hit. */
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
/* Adds a number, in large digits if there is room. `beside` is text next to it, and may be
 * empty. */
void scene_panel_number(Panel *panel, const char *name, Role role, int number, const char *beside);
void scene_panel_alert(Panel *panel, Role role, const char *text);
void scene_panel_meter(Panel *panel, Role role, double share);
void scene_panel_prose(Panel *panel, Role role, const char *format, ...) PRINTF_LIKE(3, 4);
void scene_panel_legend(Panel *panel, const char *figure, Role role, const char *format, ...)
    PRINTF_LIKE(4, 5);
void scene_panel_gap(Panel *panel);

/* Makes the lines from the index `first` to the last one minor. */
void scene_panel_demote(Panel *panel, int first);

/* Adds an empty card to the scene's choice, which must have room for it. */
Card *scene_card(Scene *scene);
void scene_remark(Scene *scene, Role role, const char *format, ...) PRINTF_LIKE(3, 4);
void scene_note(Scene *scene, Role role, const char *name, const char *text);

/* Writes `count` copies of the mark, or one mark and the number if `count` is above `max_marks`. */
void scene_tally(char out[SCENE_TEXT_SIZE], const char *mark, int count, int max_marks);

/* Returns the nearest of eight arrows, or a dot for the zero vector. */
const char *scene_arrow(Vec direction);
