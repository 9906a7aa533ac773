#include "games/duel/ace/intent.h"

#include "engine/guard.h"

#define REACH (BALL_RADIUS + FUEL_RADIUS)
#define PROBE_SECONDS 0.06 /* for which its thrust is carried on, to see what that does */

/* These are the likeliest values for how pilots of many kinds really flew. A `slip` is the time
 * that the present thrust loses on a fuel, for each second that it is kept up. */
#define SLIP_SECONDS 0.55
#define SLIP_RANGE_SECONDS 0.6 /* nearer than this, little time is left to lose */
#define DETOUR_SHARE 0.3       /* of the rough model's allowance, which the slip partly covers */
#define BLOCKED_SECONDS 0.1
#define OVERSHOOT_SECONDS 4.2 /* for each unit by which it could not stop after the fuel */
#define BRAKING_RANGE_SECONDS 2.0
#define COST_OF_SECOND 5.0
#define COST_OF_SLIP 1.7
#define COST_OF_TRAILING 1.2 /* for each second by which we could be there first */

/* A pilot on its last burn thrusts within a few degrees of the quickest way. */
#define LUNGE_CHANCE 0.7
#define LUNGE_COST_OF_SLIP 300.0
#define LUNGE_COST_OF_SQUARE_SECOND 0.1

Intent intent_judge(const FuelMap *map, const Ball *opponent, Body own, int target)
{
    const Space *space = &map->space;
    const Vec fuel = map->at[target];
    const double soonest = TICK_SECONDS * burn_ticks_to(space, opponent->body, fuel, REACH);
    const double probe = lesser(PROBE_SECONDS, soonest / 4) + TICK_SECONDS;
    const Body later =
        burn_fly(space, opponent->body, vec_unit(opponent->acceleration), probe * TICKS_PER_SECOND);
    const double ticks = burn_ticks_to(space, later, fuel, REACH);
    const double slip = greater(0, probe + ticks * TICK_SECONDS - soonest) / probe;
    const Burn dash = burn_towards(later, fuel, (int)ticks);
    const bool blocked = !burn_is_clear(space, later, dash);
    const double overshoot =
        greater(0, -guard_clearance(space, burn_fly(space, later, dash.direction, dash.ticks)));
    Intent intent = {.soonest = soonest,
                     .arrival = fuel_map_first_leg(map, later, target),
                     .ours = fuel_map_first_leg(map, own, target).seconds};
    intent.seconds = soonest + SLIP_SECONDS * slip * lesser(1, soonest / SLIP_RANGE_SECONDS) +
                     DETOUR_SHARE * (intent.arrival.seconds - ticks * TICK_SECONDS) +
                     (BLOCKED_SECONDS * blocked + OVERSHOOT_SECONDS * overshoot) *
                         lesser(1, soonest / BRAKING_RANGE_SECONDS);
    intent.appeal = intent_odds(COST_OF_SECOND * intent.seconds + COST_OF_SLIP * slip +
                                COST_OF_TRAILING * greater(0, intent.seconds - intent.ours));
    if (!blocked)
        intent.lunge = LUNGE_CHANCE * intent_odds(LUNGE_COST_OF_SLIP * slip) *
                       intent_odds(LUNGE_COST_OF_SQUARE_SECOND * soonest * soonest);
    return intent;
}
