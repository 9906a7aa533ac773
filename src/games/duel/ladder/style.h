/* A pilot made of parts: a person's limits, and a list of tactics (tactics.h). */
#pragma once

#include "engine/steer.h"
#include "games/duel/ace/race.h"

enum {
    STYLE_MAX_TACTICS = 6,
    STYLE_PATIENCE_TICKS = DUEL_TICKS / 2, /* no tactic puts off the hunt for longer */
};

typedef struct Style Style;

typedef struct {
    Route route;
    Rng rng;
    Vec wish;     /* held until the next decision, and flown while there is no route */
    Vec expected; /* the velocity that its last thrust should have given it */
} StyleMemory;

/* What a tactic is given, and what it fills in. */
typedef struct {
    const Style *style;
    const Duel *duel;
    int side;
    Space space;
    Body own, other;
    double distance; /* between the two */
    int lead;
    bool race_won, race_lost; /* whoever takes the fuel that is left */
    StyleMemory *memory;
    Vec wish;
    bool follows_route; /* the one in the memory; the wish is then for when that runs out */
} Decision;

/* False if the tactic does not apply just now. */
typedef bool (*Tactic)(Decision *decision);

struct Style {
    int reaction_ticks; /* from one decision to the next */
    double top_speed;   /* except on a planned route */
    Effort planning;    /* for tactic_race() */
    double range;       /* at which the other ball sets off tactic_shy() or tactic_lurk() */
    Tactic tactics[STYLE_MAX_TACTICS]; /* the first that applies is flown; with none, it stops */
};

extern const Record STYLE_MEMORY_SCHEMA[];

/* Sets the wish that steers round mines to the target, at the style's top speed. */
void decision_head_for(Decision *decision, Vec target, double arrival_speed);

Command style_fly(const Style *style, StyleMemory *memory, const Duel *duel, int side);
