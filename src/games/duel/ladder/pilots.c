#include "games/duel/ladder/pilots.h"

#include "engine/collide.h"
#include "engine/guard.h"
#include "engine/protect.h"
#include "engine/steer.h"
#include "games/duel/ace/ace.h"
#include "games/duel/ladder/rivals.h"
#include "games/duel/rules.h"

/* Rookie starts a second late, and changes its thrust only about as often as a person can. */
enum { ROOKIE_DAZE_TICKS = 100, ROOKIE_REACTION_TICKS = 35 };

/* These, like all of classic, are fixed: others measure their pilots against it. */
#define CLASSIC_ALARM_DISTANCE 0.12 /* nearer than this, it leaves the race to hunt or flee */
#define CLASSIC_CRUISE 0.15

static const Pace ROOKIE_PACE = {0.062, 0.03};
static const Pace ROOKIE_FLEEING_PACE = {0.03, 0};

static Vec nearest_fuel(const Duel *duel, Vec pos)
{
    const Arena *arena = &duel->arena;
    return arena->fuel[collide_nearest(pos, arena->fuel, arena->fuel_count)];
}

static Command fly_idle(void *memory, const void *state, int seat)
{
    (void)memory, (void)state, (void)seat;
    return (Command){0};
}

static Vec rookie_wish(const Duel *duel, int side)
{
    const Space space = duel_space(duel);
    const Body own = duel->balls[side].body;
    const Body other = duel->balls[duel_other(side)].body;
    if (!duel_race_decided(duel))
        return steer_to(&space, own, nearest_fuel(duel, own.pos), ROOKIE_PACE);
    if (duel_lead(duel, side) > 0)
        return steer_to(&space, own, other.pos, ROOKIE_PACE);
    return steer_to(&space, own, steer_refuge(&space, own, other), ROOKIE_FLEEING_PACE);
}

static Command fly_rookie(void *memory, const void *state, int seat)
{
    (void)memory;
    const Duel *duel = state;
    const Space space = duel_space(duel);
    const Ball *own = &duel->balls[seat];
    Vec wish = own->acceleration;
    if (duel->tick >= ROOKIE_DAZE_TICKS && duel->tick % ROOKIE_REACTION_TICKS == 0)
        wish = rookie_wish(duel, seat);
    return (Command){.thrust = guard_thrust(&space, own->body, wish)};
}

static Vec classic_target(const Duel *duel, int side)
{
    const Space space = duel_space(duel);
    const Body own = duel->balls[side].body;
    const Body other = duel->balls[duel_other(side)].body;
    const int lead = duel_lead(duel, side);
    const bool close = collide_circles(own.pos, other.pos, CLASSIC_ALARM_DISTANCE);
    if (!duel_race_decided(duel) && (lead == 0 || !close))
        return nearest_fuel(duel, own.pos);
    return lead > 0 ? steer_lead(&space, own, other) : steer_refuge(&space, own, other);
}

static Command fly_classic(void *memory, const void *state, int seat)
{
    (void)memory;
    const Duel *duel = state;
    const Space space = duel_space(duel);
    const Body own = duel->balls[seat].body;
    const Vec target = classic_target(duel, seat);
    const Vec wish = steer_to(&space, own, target, (Pace){CLASSIC_CRUISE, CLASSIC_CRUISE / 2});
    return (Command){.thrust = protect_classic(&space, own, target, wish)};
}

const BuiltinPilot DUEL_IDLE = {
    .name = "idle", .about = "never moves", .fly = fly_idle, .unranked = true};
const BuiltinPilot DUEL_ROOKIE = {
    .name = "rookie", .about = "slow, and late to react", .fly = fly_rookie};
const BuiltinPilot DUEL_CLASSIC = {
    .name = "classic", .about = "quick, greedy, and can crash", .fly = fly_classic};

const BuiltinPilot *const DUEL_PILOTS[] = {
    &DUEL_ROOKIE, &DUEL_COWARD, &DUEL_THIEF, &DUEL_CLASSIC, &DUEL_LURKER,
    &DUEL_BULLY,  &DUEL_ACE,    &DUEL_IDLE,  NULL,
};
