/* usage: solve-melee MISSION [WIDTH [WAIT]]
 *
 * A beam search over the keys of play by hand, with one every WAIT hundredths of a second. A narrow
 * and slow one shows roughly what a person can do. */
#include "beam.h"
#include "engine/guard.h"
#include "games/melee/controls.h"
#include "games/melee/pilot.h"

#define FUEL_SECONDS 5.0 /* the seconds that one fuel is worth */
#define FEAT_SECONDS 20.0
#define FAR_SECONDS 5.0

static bool is_hopeless(const MissionPlay *play)
{
    static const char *const only_rise[] = {"time",   "guard", "caught", "crashes",
                                            "boosts", "bumps", "lost"};
    for (int i = 0; i < COUNT_OF(only_rise); i++)
        if (beam_unmet(play, only_rise[i], false))
            return true;
    return false;
}

/* A ball that cannot stop any more counts as wrecked. */
static double wrecking_worth(const Melee *melee)
{
    const Space space = melee_space(melee);
    const Body own = melee->balls[0].body;
    double nearest = FAR_SECONDS;
    double sum = 0;
    for (const MeleeBall *ball = melee->balls + 1; ball < melee->balls + melee->ball_count;
         ball++) {
        const bool doomed = guard_clearance(&space, ball->body) < 0;
        sum += FEAT_SECONDS * (ball->crashes + doomed);
        if (!doomed && ball->crashes == 0)
            nearest = lesser(nearest, melee_seconds_to(own, ball->body, MELEE_THRUST, 0.01));
    }
    return sum - nearest;
}

/* With no fuel to take, only a ram scores. A boost that misses costs the wait for the next. */
static double ramming_worth(const Melee *melee)
{
    const MeleeBall *own = melee->balls;
    const MeleeBall *crown = &melee->balls[int_max(0, melee_crown(melee))];
    const double seconds =
        melee_seconds_to(own->body, crown->body, MELEE_THRUST, MELEE_BALL_RADIUS);
    return FEAT_SECONDS * own->rams - FUEL_SECONDS * (own->boosts - own->rams - (own->boost > 0)) -
           own->boost * TICK_SECONDS -
           greater(seconds, own->boost ? 0 : own->recharge * TICK_SECONDS);
}

/* Scores a play, roughly in seconds gained. */
static double worth(const MissionPlay *play)
{
    const Melee *melee = play->session.state;
    const MeleeBall *own = melee->balls;
    const double to_fuel = melee_best_fuel(melee, 0, false).seconds;
    const double to_prey = melee_best_prey(melee, 0).seconds;
    const double to_hunter = melee_worst_hunter(melee, 0).seconds;
    if (beam_unmet(play, "their-crashes", true))
        return wrecking_worth(melee);
    if (melee->bounty > 0 && melee->fuel_count + melee->pending_count == 0 && !own->crowned)
        return ramming_worth(melee);
    if (melee->bounty == 0 && !beam_wanted(play->attempt.mission, "points", true))
        return lesser(to_hunter, 2) - own->boosts;
    return FUEL_SECONDS * (1.5 * own->points + own->fuel + own->stolen) + lesser(to_hunter, 1) -
           lesser(isinf(to_fuel) ? to_prey : to_fuel, FAR_SECONDS);
}

static bool are_alike(const MissionPlay *a, const MissionPlay *b)
{
    const MeleeBall *first = ((const Melee *)a->session.state)->balls;
    const MeleeBall *second = ((const Melee *)b->session.state)->balls;
    return first->fuel == second->fuel && vec_distance(first->body.pos, second->body.pos) < 0.025 &&
           vec_distance(first->body.vel, second->body.vel) < 0.025;
}

int main(int argc, char **argv)
{
    int actions[STEERING_COAST + 1]; /* the directions and the brake come before coasting */
    for (int i = 0; i < COUNT_OF(actions); i++)
        actions[i] = i == STEERING_COAST ? MELEE_BOOST : i;
    const BeamGame game = {actions, COUNT_OF(actions), is_hopeless, worth, are_alike};
    return beam_main(&game, argc, argv);
}
