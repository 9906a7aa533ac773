/* A pilot that is described by data: human limits, and a list of tactics (tactics.h). */
#pragma once

#include "engine/body.h"
#include "engine/steer.h"
#include "games/duel/ace/race.h"

enum {
    STYLE_MAX_TACTICS = 6,
    STYLE_MAX_WAIT_TICKS = DUEL_TICKS / 2, /* no tactic delays the hunt beyond this tick */
};

typedef struct PilotStyle PilotStyle;

typedef struct {
    Route route;
    Rng rng;
    Vec wish;     /* the thrust until the next decision, used while there is no route */
    Vec expected; /* the velocity that the last thrust should have given the ball */
} StyleMemory;

/* What a tactic is given, and what it fills in. */
typedef struct {
    const PilotStyle *style;
    const Duel *duel;
    int side;
    Space space;
    Body own, other;
    double distance; /* between the two balls */
    int lead;
    bool race_won, race_lost; /* the race is decided, whoever takes the remaining fuel */
    StyleMemory *memory;
    Vec wish;
    /* The route in `memory` is flown, and `wish` is for when the route runs out. */
    bool follows_route;
} Decision;

/* A tactic fills in the decision and returns true, or returns false if it does not apply now. */
typedef bool (*Tactic)(Decision *decision);

struct PilotStyle {
    int reaction_ticks;  /* the time from one decision to the next */
    double max_speed;    /* the speed limit, except on a planned route */
    PlanEffort planning; /* the effort of tactic_race() */
    double range;        /* the reach of tactic_loot() or of tactic_lurk() */
    /* The first that applies is used; if none does, the ball stops. */
    Tactic tactics[STYLE_MAX_TACTICS];
};

extern const SchemaLine STYLE_MEMORY_SCHEMA[];

/* Sets the wish that steers round mines to the target, at the style's top speed. */
void decision_head_for(Decision *decision, Vec target, double arrival_speed);

Command style_fly(const PilotStyle *style, StyleMemory *memory, const Duel *duel, int side);
