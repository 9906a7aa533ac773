/* What a person expects of the next two seconds of a voyage, after one look at the screen. The look
 * is inexact, and takes in nothing that the screen does not show. Time is counted in beats, at each
 * of which one key can be pressed. */
#pragma once

#include "games/asteroids/controls.h"
#include "games/asteroids/voyage/upgrades.h"

enum { BEAT_TICKS = 25, BEATS = 8, MAX_DANGERS = 48, MAX_QUARRIES = 48 };

#define BEAT_SECONDS (BEAT_TICKS * TICK_SECONDS)

typedef enum { DANGER_SOLID, DANGER_SHOT, DANGER_AREA, DANGER_LINE } DangerKind;

/* A danger during one beat: a disc that moves between two places, or a line that joins them. */
typedef struct {
    DangerKind kind;
    Vec from, to;
    double reach;  /* the distance at which it harms the ship */
    double margin; /* the further distance at which it is still a worry */
    double weight; /* 1 for what costs a point of hull */
} Danger;

/* A rock or an enemy. */
typedef struct {
    Body body;
    double radius;
    int id;
    const Enemy *enemy; /* NULL for a rock */
} Quarry;

/* The ship's place at the start of each beat. It is not wrapped at the edges. */
typedef struct {
    Vec at[BEATS + 1];
} Course;

typedef struct {
    const Asteroids *field;
    const Ship *ship;
    Rng *rng;
    Fit fit;
    double heading; /* once the keys that are already pressed have done their work */
    Course coast;   /* the course if no more keys are pressed */
    int quarry_count;
    Quarry quarries[MAX_QUARRIES];
    int danger_counts[BEATS];
    Danger dangers[BEATS][MAX_DANGERS];
} Outlook;

void outlook_take(Outlook *outlook, const Asteroids *field, int seat,
                  const AsteroidsControls *controls, Rng *rng);

/* Returns how far a tap of thrust has moved a ship after some beats, for each unit of thrust. */
double outlook_tap_distance(int beats);

/* Returns how surely the mark harms a ship that flies between two places in the mark's beat: 0 for
 * a wide miss, 1 for a touch, and a little more for a square hit. */
double outlook_harm(const Outlook *outlook, const Danger *mark, Vec from, Vec to);
