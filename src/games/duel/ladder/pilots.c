#include "games/duel/ladder/pilots.h"

#include "engine/collide.h"
#include "engine/guard.h"
#include "engine/steer.h"
#include "games/duel/ace/ace.h"
#include "games/duel/ladder/tactics.h"
#include "games/duel/rules.h"
#include "text/utf8.h"

/* Rookie starts a second late, and changes its thrust only about as often as a person can. */
enum { ROOKIE_START_DELAY_TICKS = 100, ROOKIE_REACTION_TICKS = 35 };

/* These numbers, like all of classic, must not change: people measure their own pilots against
 * classic. */
/* Nearer than this to the other ball, classic leaves the race to hunt or flee. */
#define CLASSIC_ALARM_DISTANCE 0.12
#define CLASSIC_CRUISE 0.15

static const Pace ROOKIE_PACE = {0.062, 0.03};
static const Pace ROOKIE_FLEEING_PACE = {0.03, 0};

static Vec nearest_fuel(const Duel *duel, Vec pos)
{
    const Arena *arena = &duel->arena;
    return arena->fuel[collide_nearest(pos, arena->fuel, arena->fuel_count)];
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
    if (duel->tick >= ROOKIE_START_DELAY_TICKS && duel->tick % ROOKIE_REACTION_TICKS == 0)
        wish = rookie_wish(duel, seat);
    return (Command){.thrust = guard_thrust(&space, own->body, wish)};
}

static bool classic_races(const Duel *duel, int side)
{
    const bool close = collide_circles(duel->balls[RED].body.pos, duel->balls[BLUE].body.pos,
                                       CLASSIC_ALARM_DISTANCE);
    return !duel_race_decided(duel) && (duel_lead(duel, side) == 0 || !close);
}

static Vec classic_target(const Duel *duel, int side)
{
    const Space space = duel_space(duel);
    const Body own = duel->balls[side].body;
    const Body other = duel->balls[duel_other(side)].body;
    if (classic_races(duel, side))
        return nearest_fuel(duel, own.pos);
    return duel_lead(duel, side) > 0 ? steer_lead(&space, own, other)
                                     : steer_refuge(&space, own, other);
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

static char *add_reason(PilotReasons *reasons)
{
    return reasons->lines[reasons->count++];
}

static void explain_walls(Vec push, PilotReasons *reasons)
{
    const char *across = push.x > 0 ? "left" : "right";
    const char *along = push.y > 0 ? "bottom" : "top";
    if (push.x != 0 && push.y != 0)
        utf8_format(add_reason(reasons), PILOT_REASON_SIZE, "corner rule: brakes for the %s %s",
                    along, across);
    else if (!vec_is_zero(push))
        utf8_format(add_reason(reasons), PILOT_REASON_SIZE, "wall rule: brakes for the %s",
                    push.x != 0 ? across : along);
}

static void explain_mines(MineRules rules, PilotReasons *reasons)
{
    if (!rules.mine)
        return;
    utf8_format(add_reason(reasons), PILOT_REASON_SIZE, "mine rule: %s %.2f %.2f",
                rules.slow ? "steers round" : "backs away from", rules.mine->x, rules.mine->y);
    if (rules.stalling)
        utf8_format(add_reason(reasons), PILOT_REASON_SIZE, "mine rule: very near, so pushes on");
}

static void explain_classic(const void *state, int seat, PilotReasons *reasons)
{
    const Duel *duel = state;
    const Space space = duel_space(duel);
    const Body own = duel->balls[seat].body;
    if (classic_races(duel, seat)) {
        const Vec fuel = nearest_fuel(duel, own.pos);
        utf8_format(add_reason(reasons), PILOT_REASON_SIZE, "seeks fuel at %.2f %.2f", fuel.x,
                    fuel.y);
    } else {
        utf8_format(add_reason(reasons), PILOT_REASON_SIZE, "%s the other ball",
                    duel_lead(duel, seat) > 0 ? "hunts" : "flees from");
    }
    explain_walls(protect_walls(&space, own), reasons);
    explain_mines(protect_mine_rules(&space, own), reasons);
}

const BuiltinPilot DUEL_ROOKIE = {
    .name = "rookie", .about = "slow, and late to react", .fly = fly_rookie};
const BuiltinPilot DUEL_CLASSIC = {.name = "classic",
                                   .about = "quick, greedy, and can crash",
                                   .fly = fly_classic,
                                   .explain = explain_classic};

const BuiltinPilot *const DUEL_PILOTS[] = {
    &DUEL_ROOKIE, &DUEL_COWARD, &DUEL_THIEF, &DUEL_LURKER, &DUEL_CLASSIC,
    &DUEL_BULLY,  &DUEL_ACE,    &PILOT_IDLE, NULL,
};

/* The styles are tuned so that a careful person's score falls by about 16 points at each rung, and
 * each rung scores 60 to 90% against the one below (tests/bench/ladder.c). After any change here or
 * in a tactic, raise STYLE_REVISION, run that benchmark, and find new solutions to the missions. */
enum { STYLE_REVISION = 1 };

/* The coward is faster than the thief, to make up for all the fuel that it gives up. */
static const PilotStyle COWARD = {
    .reaction_ticks = 30,
    .max_speed = 0.122,
    .tactics = {tactic_back_away, tactic_retreat, tactic_chase, tactic_fetch},
};

/* With a longer range, the thief would be lured away by fuel that nobody meant to leave. */
static const PilotStyle THIEF = {
    .reaction_ticks = 25,
    .max_speed = 0.115,
    .range = 0.45,
    .tactics = {tactic_retreat, tactic_chase, tactic_loot, tactic_steal, tactic_fetch},
};

/* With a longer range, the lurker would take its bait before even the fastest ball. */
static const PilotStyle LURKER = {
    .reaction_ticks = 25,
    .max_speed = 0.128,
    .range = 0.15,
    .tactics = {tactic_hide, tactic_retreat, tactic_lurk, tactic_pounce, tactic_chase,
                tactic_fetch},
};

/* The bully plans its race, but loses races by charging. It dodges as quickly as ace does, which
 * earns it its draws against ace. */
static const PilotStyle BULLY = {
    .reaction_ticks = 8,
    .max_speed = 0.25,
    .planning = {.orders = 1, .trials = 8, .horizon = 3, .considers_opponent = true},
    .tactics = {tactic_hunt, tactic_charge, tactic_dodge, tactic_race},
};

/* Defines the pilot for a style. A BuiltinPilot's `fly` is not told which pilot it flies, so each
 * style needs a function of its own. */
#define STYLE_PILOT(STYLE, name, about)                                   \
    static Command fly_##STYLE(void *memory, const void *state, int seat) \
    {                                                                     \
        return style_fly(&(STYLE), memory, state, seat);                  \
    }                                                                     \
    const BuiltinPilot DUEL_##STYLE = {name,                              \
                                       about,                             \
                                       fly_##STYLE,                       \
                                       sizeof(StyleMemory),               \
                                       STYLE_MEMORY_SCHEMA,               \
                                       .revision = STYLE_REVISION}

STYLE_PILOT(COWARD, "coward", "runs away when you fly at it");
STYLE_PILOT(THIEF, "thief", "goes for fuel that you leave");
STYLE_PILOT(LURKER, "lurker", "dozes by a fuel; speed wakes it");
STYLE_PILOT(BULLY, "bully", "charges if it leads, or you stop");
