/* Where a voyage goes, and on what terms: the kinds of sector, the prizes of routes, and the levels
 * of difficulty. */
#pragma once

#include "games/asteroids/state.h"

/* Any two obstacles are at least this far apart, and as far from the edges. Every ship and every
 * enemy but a boss fits through, so nothing can be out of reach. */
#define SECTOR_MIN_GAP 0.1

#define BOSS_PLACE ((Vec){0.5, 0.82})

typedef struct {
    const char *name;
    const char *about;
    const char *boss; /* the name of a row of ENEMY_TYPES */
    bool walled, mirrored;
    int rocks;      /* the large rocks that a wave begins with, and is topped up to */
    double start_y; /* the ships start side by side at this height */
    void (*generate)(Asteroids *field, Rng *rng); /* may be NULL */
    int since;                                    /* the first revision that has it; 0 for all */
} SectorType;

/* What taking a route gives, on arrival. */
typedef struct {
    const char *name;
    const char *about;
    int mending, hull, drafts;
    int group_size;    /* enemies added to each group */
    int score_percent; /* added to all points */
} Prize;

/* One level of difficulty adds these to the level before. */
typedef struct {
    const char *about;
    int shot_speed_percent, armour_percent, rest_percent, group_gap_percent;
    int rocks, hull, group_size, mending, boss_escorts;
    int waves_ahead; /* warnings and rests are as short as this many waves later */
} Hardship;

/* These two end with {0}. The first prize is that of the first sector, which nobody chooses. */
extern const SectorType SECTOR_TYPES[];
extern const Prize PRIZES[];
extern const Hardship HARDSHIPS[DIFFICULTY_LEVELS];

static inline const Leg *sectors_leg(const Asteroids *field)
{
    return &field->voyage.legs[asteroids_depth(field)];
}

static inline const SectorType *sectors_type(const Asteroids *field)
{
    return &SECTOR_TYPES[sectors_leg(field)->sector];
}

/* Returns the sum of the hardships up to the voyage's level. */
Hardship sectors_hardship(const Asteroids *field);

/* Returns the `number`th generator for one purpose, such as "offer". It depends only on the seed,
 * so two people on one seed meet the same voyage however they fly. */
Rng sectors_generator(const Asteroids *field, const char *purpose, int number);

/* Lays out the present sector afresh, the same each time. */
void sectors_generate(Asteroids *field);

/* Returns the place at which the seat's ship starts each wave. */
Vec sectors_start(const Asteroids *field, int seat);
