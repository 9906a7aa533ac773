/* Melee's state, and the questions that everything else asks of it. */
#pragma once

#include "engine/body.h"
#include "engine/rng.h"
#include "engine/space.h"
#include "games/seats.h"
#include "text/schema.h"

enum {
    MELEE_ROUND_TICKS = 180 * TICKS_PER_SECOND,
    MELEE_MAX_FUEL = 5,  /* that a ball carries */
    MELEE_CAPACITY = 24, /* of the arena, for fuel and for mines */
    MELEE_BOOST_TICKS = 50,
    MELEE_RECHARGE_TICKS = 400, /* between an empty ball's free boosts */
    /* A full ball then loses a fuel. Or it would be safe for ever, and two would end all play. */
    MELEE_LEAK_TICKS = 1000,
    MELEE_AWAY_TICKS = 200,
    MELEE_SHIELD_TICKS = 150,
    MELEE_SPROUT_SHOWN_TICKS = 150, /* before a fuel can be taken */
    MELEE_MAX_COUNTED = 99999,
};

enum {
    MELEE_BUTTON_BOOST = BUTTON_FIRST_FREE,
    MELEE_BUTTON_EASE = 2 * BUTTON_FIRST_FREE, /* in a boost, the usual thrust for this tick */
};

/* A ball is twice the duel's, so that two touch when their digits do in a window of 80 by 24. */
#define MELEE_BALL_RADIUS 0.02
#define MELEE_FUEL_RADIUS 0.012
#define MELEE_MINE_RADIUS 0.05
#define MELEE_THRUST 0.14
#define MELEE_BOOST_THRUST (3 * MELEE_THRUST)

/* How the built-in pilot flies a ball. The first three are the levels, and the game's rule sets. */
typedef enum {
    MANNER_EASY,
    MANNER_NORMAL,
    MANNER_HARD,
    MANNER_HIDER,
    MANNER_COLLECTOR,
    MANNER_CHASER,
    MANNER_IDLE,
    MANNER_COUNT,
} Manner;

extern const char *const MELEE_MANNER_NAMES[];
extern const char *const MELEE_LEVEL_NAMES[];

typedef struct {
    Body body;        /* while it is away, where it will come back */
    Vec acceleration; /* of the previous tick */
    int fuel, points;
    int boost, recharge, away, shield; /* the ticks that are left of each */
    int full_for;                      /* ticks */
    int catcher;                       /* who sent it away last; NO_SEAT for a crash */
    int catches, caught, crashes, boosts, bumps;
    Manner manner;
} MeleeBall;

/* A fuel that is growing back. */
typedef struct {
    Vec at;
    int ticks; /* until it can be taken */
} Sprout;

typedef struct {
    uint64_t seed;
    Rng rng;
    Manner level;
    int tick; /* the number completed */
    int last_tick;
    int regrow_ticks; /* 0 if fuel does not grow back */
    bool fixed_fuel;  /* it grows back where it was, and not just anywhere */
    MeleeBall balls[SEATS_MAX];
    Vec mines[MELEE_CAPACITY];
    Vec fuel[MELEE_CAPACITY];
    Sprout sprouts[MELEE_CAPACITY];
    int ball_count, mine_count, fuel_count, sprout_count;
} Melee;

extern const Record MELEE_SCHEMA[];

/* 1 for the most points. Equals share a place. */
int melee_place(const Melee *melee, int seat);

/* NO_SEAT if several have the most points. */
int melee_leader(const Melee *melee);

static inline bool melee_over(const Melee *melee)
{
    return melee->tick >= melee->last_tick;
}

/* Whether it touches other balls. */
static inline bool melee_is_solid(const MeleeBall *ball)
{
    return ball->away == 0 && ball->shield == 0;
}

static inline bool melee_can_catch(const MeleeBall *hunter, const MeleeBall *prey)
{
    return hunter->fuel > prey->fuel && melee_is_solid(hunter) && melee_is_solid(prey);
}

static inline bool melee_can_boost(const MeleeBall *ball)
{
    return ball->away == 0 && ball->boost == 0 && (ball->fuel > 0 || ball->recharge == 0);
}

static inline Space melee_space(const Melee *melee)
{
    return (Space){melee->mines, melee->mine_count, MELEE_MINE_RADIUS, MELEE_BALL_RADIUS,
                   MELEE_THRUST};
}
