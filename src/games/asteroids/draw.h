/* What Asteroids looks like: the field and the panels (draw.c), and the effects (events.c). What
 * only a voyage has is drawn in voyage/, by draw_field.c, draw_panels.c and draw_cards.c. */
#pragma once

#include "games/asteroids/state.h"
#include "games/asteroids/voyage/upgrades.h"
#include "games/game.h"
#include "games/scene.h"

/* Each thing has a sign as well as a role, so that no two things differ by colour alone. */
typedef struct {
    Role role;
    char sign; /* drawn in the rock's middle; 0 for none. Iron's digit counts down with each hit. */
    char fill; /* the character that fills the rock in ASCII; 0 lets the look choose */
} RockStyle;

typedef struct {
    Role role;
    char sign;
} EnemyStyle;

enum {
    PICKUP_FADING_TICKS = 300, /* a pick-up blinks for this long before it vanishes */
    STALL_WARNING_TICKS = 300, /* the panel announces a saucer this long before it comes */
};

extern const Role SHIP_ROLES[MAX_SHIPS];
extern const RockStyle ROCK_STYLES[ROCK_KINDS];
extern const char PICKUP_SIGNS[PICKUP_KINDS];

extern const Role FAMILY_ROLES[FAMILY_COUNT];

EnemyStyle asteroids_enemy_style(const Enemy *enemy);

/* What the picture gives away of an enemy. */
typedef struct {
    char sign;    /* '!' if it attacks, '~' if it flees, 'z' if it is out of action; else another */
    bool cracked; /* it has lost two thirds of its armour */
    Shield shield;
} EnemyLook;

EnemyLook asteroids_enemy_look(const Enemy *enemy);

/* Whether a device is drawn as a zone, which shows its stage, and not as a figure. */
bool voyage_is_zone(const Device *device);
ZoneStage voyage_zone_stage(const Device *device);

/* Returns the groups of enemies that the panel counts as beaten in this wave. */
int voyage_groups_beaten(const Asteroids *field);

/* Converts ticks to seconds, rounding up, so that a countdown reaches 0 only when the time is
 * over. */
int asteroids_whole_seconds(int ticks);

/* Returns what follows the title: " demo" if the built-in pilot flies alone, and else nothing. */
const char *asteroids_demo_mark(const Asteroids *field, const SeatView *seat);

void asteroids_draw(const void *state, const View *view, Scene *scene);

/* Draws a voyage's sector, enemies and devices, and what its ships have besides their hulls. */
void voyage_draw_field(const Asteroids *field, const View *view, Scene *scene);

/* These draw the text of a voyage as that seat needs it: the panels and the last card, and the
 * cards of a choice. */
void voyage_draw_panels(const Asteroids *field, const View *view, int seat, Scene *scene);
void voyage_draw_cards(const Asteroids *field, const View *view, int seat, Scene *scene);

/* Lists the families of a set of upgrades, with the largest first, and returns their number. */
int voyage_families_by_size(UpgradeSet upgrades, Family families[FAMILY_COUNT]);

/* Whether the ship is fast enough to ram, and has an upgrade for which speed matters. */
bool voyage_is_at_speed(const Ship *ship);

/* Names what did the harm in a word or two, such as "lancer". */
const char *voyage_culprit(Harm harm);

/* Compares two successive states, and adds an effect for each thing that happened between them. */
void asteroids_add_effects(const void *before, const void *after, Effects *effects);
