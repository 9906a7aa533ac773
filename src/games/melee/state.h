/* Melee's state, and simple queries on it. */
#pragma once

#include "engine/body.h"
#include "engine/rng.h"
#include "games/seats.h"
#include "text/schema.h"

enum {
    /* A longer round lets the best ball pull away, and a shorter one is won by luck. */
    MELEE_ROUND_TICKS = 120 * TICKS_PER_SECOND,
    /* A longer finale makes the play before it count for nothing. */
    MELEE_FINALE_TICKS = MELEE_ROUND_TICKS / 4,
    MELEE_LONGEST_TICKS = 180 * TICKS_PER_SECOND, /* of a map's round, and of revision 1's */
    /* A catch takes the bounty from the crown, which earns a point at each wage. The two about
     * cancel for a middling ball. With no wage the winner is a lottery, and with no bounty the
     * first leader runs away. */
    MELEE_BOUNTY = 2,
    MELEE_WAGE_TICKS = 500,
    /* Outside the ring the crown loses a point this often. Any faster, and one overshoot costs a
     * beginner the round. */
    MELEE_DRAIN_TICKS = 200,
    MELEE_MAX_FUEL = 5,  /* the most fuel that a ball can carry */
    MELEE_CAPACITY = 24, /* the most fuel, and the most mines, in the arena */
    MELEE_BOOST_TICKS = 50,
    MELEE_RECHARGE_TICKS = 400, /* between an empty ball's free boosts */
    /* A ball that has been full for this long loses a fuel. Otherwise it would be safe for ever,
     * and two full balls would end all play. */
    MELEE_LEAK_TICKS = 1000,
    MELEE_AWAY_TICKS = 200,
    MELEE_GONE = MELEE_AWAY_TICKS + 1, /* the `away` of a ball that has resigned; it stays so */
    MELEE_SHIELD_TICKS = 150,
    MELEE_FUEL_MARKER_TICKS = 150, /* how long a marker shows before a fuel appears */
    MELEE_MAX_COUNT = 99999,
};

enum {
    MELEE_BUTTON_BOOST = BUTTON_FIRST_FREE,
    /* During a boost, uses the usual thrust for this tick. */
    MELEE_BUTTON_EASE = 2 * BUTTON_FIRST_FREE,
};

/* A ball has twice the duel's radius, so that two balls touch when their digits do in an 80x24
 * window. */
#define MELEE_BALL_RADIUS 0.02
#define MELEE_FUEL_RADIUS 0.012
#define MELEE_MINE_RADIUS 0.05
#define MELEE_MIDDLE vec(0.5, 0.5)
#define MELEE_THRUST 0.14
#define MELEE_BOOST_THRUST (3 * MELEE_THRUST)

/* How the built-in pilot flies a ball. The first three are the game's rule sets, and only a
 * mission's map uses the rest. */
typedef enum {
    DIFFICULTY_EASY,
    DIFFICULTY_NORMAL,
    DIFFICULTY_HARD,
    DIFFICULTY_HIDER,
    DIFFICULTY_COLLECTOR,
    DIFFICULTY_CHASER,
    DIFFICULTY_IDLE,
    DIFFICULTY_LOYAL,
    DIFFICULTY_COUNT,
} Difficulty;

extern const char *const MELEE_DIFFICULTY_NAMES[];
extern const char *const MELEE_RULE_SET_NAMES[];

typedef struct {
    Body body;        /* while the ball is out of play, the place where it will come back */
    Vec acceleration; /* as applied in the previous tick */
    int fuel, points;
    /* The ticks left of a boost, until a free boost, out of play, and shielded. */
    int boost, recharge, away, shield;
    int full_ticks; /* ticks for which the ball has been full */
    int catcher;    /* the seat that last caught this ball; NO_SEAT after a crash */
    int catches, caught, crashes, boosts, bumps;
    Difficulty difficulty;
    bool crowned;     /* the ball had more points than any other at the end of the previous tick */
    int rams;         /* the catches that only a boost allowed */
    int cashed;       /* the fuel that catches have turned into points */
    int stolen, lost; /* the points taken from the crown, and lost as the crown */
} MeleeBall;

/* A fuel that has not appeared yet. */
typedef struct {
    Vec at;
    int ticks; /* ticks until the fuel can be taken */
} PendingFuel;

/* What is expected to have happened by the moment that is drawn ahead. It changes only the advice
 * in the picture. In a true state it is zero, and so the schema leaves it out. */
typedef struct {
    int ticks;
    int fuel_change[MAX_SEATS];
    SeatSet caught;
    bool taken[MELEE_CAPACITY];
    int taker[MELEE_CAPACITY]; /* the seat, for each fuel that is taken */
} MeleeForecast;

typedef struct {
    uint64_t seed;
    Rng rng;
    Difficulty default_difficulty; /* the rule set, which each new ball gets */
    int tick;                      /* the number of ticks completed */
    int last_tick;
    int regrow_ticks; /* the time until a taken fuel is replaced; 0 for never */
    bool fixed_fuel;  /* a new fuel appears where the taken one was, and not at a random place */
    int bounty;       /* the points that a catch takes from the crown; 0 if there is no crown */
    int finale_ticks; /* the length of the finale, which ends the round; 0 for none */
    MeleeBall balls[MAX_SEATS];
    Vec mines[MELEE_CAPACITY];
    Vec fuel[MELEE_CAPACITY];
    PendingFuel pending_fuel[MELEE_CAPACITY];
    int ball_count, mine_count, fuel_count, pending_count;
    MeleeForecast forecast;
} Melee;

extern const SchemaLine MELEE_SCHEMA[];

/* Returns the seat's place, where 1 has the most points. Seats with equal points share a place.
 * Those that have resigned share the last. */
int melee_place(const Melee *melee, int seat);

/* Returns the seat with the most points that has not resigned, or NO_SEAT in a tie. */
int melee_leader(const Melee *melee);

/* Puts the crown on the leader, if the rules have one. */
void melee_award_crown(Melee *melee);

/* Returns the seat that wears the crown, or NO_SEAT. */
int melee_crown(const Melee *melee);

/* Returns the radius of the ring round the middle of the arena at that tick. Before the finale
 * there is no ring, and the radius is INFINITY. */
double melee_ring_radius(const Melee *melee, int tick);

static inline bool melee_is_gone(const MeleeBall *ball)
{
    return ball->away == MELEE_GONE;
}

/* Whether every ball has resigned, which ends the round at once. */
static inline bool melee_is_deserted(const Melee *melee)
{
    int seat = 0;
    while (seat < melee->ball_count && melee_is_gone(&melee->balls[seat]))
        seat++;
    return seat == melee->ball_count;
}

static inline bool melee_over(const Melee *melee)
{
    return melee->tick >= melee->last_tick;
}

/* Returns the ticks until the finale, which are negative once it has begun. */
static inline int melee_ticks_to_finale(const Melee *melee)
{
    return melee->last_tick - melee->finale_ticks - melee->tick;
}

static inline bool melee_in_finale(const Melee *melee)
{
    return melee->finale_ticks > 0 && melee_ticks_to_finale(melee) <= 0;
}

/* Before the finale, a place is neither inside the ring nor outside it. */
static inline bool melee_outside_ring(const Melee *melee, Vec at)
{
    return melee_in_finale(melee) &&
           vec_distance(at, MELEE_MIDDLE) > melee_ring_radius(melee, melee->tick);
}

static inline bool melee_inside_ring(const Melee *melee, Vec at)
{
    return melee_in_finale(melee) && !melee_outside_ring(melee, at);
}

/* Whether the ball can catch, be caught and bump: it is in play and has no shield. */
static inline bool melee_is_solid(const MeleeBall *ball)
{
    return ball->away == 0 && ball->shield == 0;
}

/* Whether the ball's boost beats the other's fuel: the other is the crown, and is not boosting. */
static inline bool melee_rams(const MeleeBall *ball, const MeleeBall *other)
{
    return other->crowned && other->boost == 0 && ball->boost > 0;
}

/* Whether a touch would be the hunter's catch, if both balls were solid. */
static inline bool melee_outranks(const MeleeBall *hunter, const MeleeBall *prey)
{
    return melee_rams(hunter, prey) || (hunter->fuel > prey->fuel && !melee_rams(prey, hunter));
}

static inline bool melee_can_catch(const MeleeBall *hunter, const MeleeBall *prey)
{
    return melee_outranks(hunter, prey) && melee_is_solid(hunter) && melee_is_solid(prey);
}

/* Whether the ball is the crown, and is losing points for being outside the ring. */
static inline bool melee_is_draining(const Melee *melee, const MeleeBall *ball)
{
    return ball->crowned && melee_is_solid(ball) && melee_outside_ring(melee, ball->body.pos);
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
