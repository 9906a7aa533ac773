/* usage: solve-duel MISSION [WIDTH [WAIT]]
 *
 * A beam search over the keys of play by hand, with one every WAIT hundredths of a second. A narrow
 * and slow one shows roughly what a person can do. */
#include "beam.h"
#include "engine/collide.h"
#include "engine/guard.h"
#include "games/duel/ace/race.h"
#include "games/duel/controls.h"

#define FUEL_SECONDS 6.0       /* the seconds that one fuel is worth */
#define ALLOWANCE_SECONDS 12.0 /* what all the keys or thrust that a star allows are worth */
#define HORIZON_SECONDS 8.0
#define LOST_RACE_SECONDS 100.0

static bool is_hopeless(const MissionPlay *play)
{
    return stars_count(attempt_open_stars(&play->attempt, play->session.state)) < MISSION_STARS;
}

/* Returns the seconds to reach the target at full thrust, if it keeps its velocity and nothing is
 * in the way. */
static double seconds_to(Body from, Body target)
{
    const Vec offset = vec_sub(target.pos, from.pos);
    const Vec drift = vec_sub(target.vel, from.vel);
    int twentieths = 0;
    for (; twentieths < 20 * HORIZON_SECONDS; twentieths++) {
        const double t = twentieths / 20.0;
        if (vec_length(vec_step(offset, drift, t)) <= BALL_RADIUS + DUEL_THRUST * t * t / 2)
            break;
    }
    return twentieths / 20.0 + vec_length(offset);
}

static double seconds_to_fuel(const Duel *duel)
{
    double least = duel->arena.fuel_count > 0 ? HORIZON_SECONDS : 0;
    for (int i = 0; i < duel->arena.fuel_count; i++)
        least = lesser(least, seconds_to(duel->balls[RED].body, (Body){duel->arena.fuel[i]}));
    return least;
}

/* Returns the seconds to win the race by the best order of the fuel. Going for the nearest fuel
 * would lose to a planner. */
static double seconds_to_win(const Duel *duel)
{
    const Body own = duel->balls[RED].body;
    FuelMap map;
    Opponent opponent;
    FuelOrder orders[MAX_FUEL_ORDERS];
    fuel_map_start(&map, duel, own.pos);
    forecast_observe(&opponent, &map, duel, RED);
    const int count = fuel_order_rank(&map, &opponent, own, fuel_needed_to_win(duel, RED), orders);
    return count > 0 ? orders[0].cost : LOST_RACE_SECONDS;
}

/* Returns the share of a star's allowance on the counter that has been spent. */
static double spent(const MissionPlay *play, const char *counter)
{
    const Condition *most = beam_wanted(play->attempt.mission, counter, false);
    return most && most->bound > 0 ? most->counter->read(&play->attempt.counts) / most->bound : 0;
}

/* Scores a play, roughly in seconds gained. */
static double worth(const MissionPlay *play)
{
    const Duel *duel = play->session.state;
    const Ball *red = &duel->balls[RED];
    const Ball *blue = &duel->balls[BLUE];
    const Space space = duel_space(duel);
    const double speed = vec_length(red->body.vel) / DUEL_THRUST;
    const bool hunts =
        !duel->solo && (beam_unmet(play, "wins", true) || beam_unmet(play, "catches", true) ||
                        beam_unmet(play, "victory", true));
    const bool races = hunts && !duel_race_decided(duel);
    const bool gathers = races || beam_unmet(play, "fuel", true) ||
                         beam_unmet(play, "lead", true) || beam_unmet(play, "fuel-needed", false) ||
                         beam_unmet(play, "fuel-left", false);
    double sum = 1000.0 * (red->rounds_won - blue->rounds_won);
    sum -= ALLOWANCE_SECONDS * (spent(play, "keys") + spent(play, "engine"));
    sum += races ? -seconds_to_win(duel) : FUEL_SECONDS * (red->fuel - blue->fuel / 2.0);
    if (hunts && !races && duel_lead(duel, RED) <= 0)
        sum -= 2 * LOST_RACE_SECONDS;
    if (play->attempt.mission->unguarded && guard_clearance(&space, red->body) < 0)
        sum -= 3 * FUEL_SECONDS;
    if (duel_lead(duel, RED) < 0)
        sum += lesser(seconds_to(blue->body, red->body), gathers ? 1.5 : HORIZON_SECONDS) - 1.5;
    /* Blue is kept from all fuel only by going for the one that is nearest to it. */
    const Condition *their_fuel = beam_wanted(play->attempt.mission, "their-fuel", false);
    const int theirs = collide_nearest(blue->body.pos, duel->arena.fuel, duel->arena.fuel_count);
    if (races && their_fuel && their_fuel->bound <= 1)
        return FUEL_SECONDS * red->fuel +
               FUEL_SECONDS * vec_distance(blue->body.pos, duel->arena.fuel[theirs]) -
               seconds_to(red->body, (Body){duel->arena.fuel[theirs]});
    /* A catch at rest is won by stopping, and letting blue come. */
    const Condition *slow = beam_wanted(play->attempt.mission, "speed", false);
    if (hunts && slow && slow->bound == 0 && duel_lead(duel, RED) > 0)
        return LOST_RACE_SECONDS - speed;
    if (gathers)
        return races ? sum : sum - seconds_to_fuel(duel);
    if (hunts && duel_lead(duel, RED) > 0)
        return sum + FUEL_SECONDS * (ARENA_CAPACITY - red->fuel) -
               seconds_to(red->body, blue->body);
    if (beam_unmet(play, "speed", true))
        return sum + speed;
    return beam_unmet(play, "speed", false) ? sum - speed : sum;
}

static bool are_alike(const MissionPlay *a, const MissionPlay *b)
{
    const Ball *first = &((const Duel *)a->session.state)->balls[RED];
    const Ball *second = &((const Duel *)b->session.state)->balls[RED];
    return first->fuel == second->fuel && spent(a, "keys") == spent(b, "keys") &&
           vec_distance(first->body.pos, second->body.pos) < 0.015 &&
           vec_distance(first->body.vel, second->body.vel) < 0.015;
}

int main(int argc, char **argv)
{
    int actions[STEERING_COAST + 1]; /* the directions and the brake come before coasting */
    for (int i = 0; i < COUNT_OF(actions); i++)
        actions[i] = i;
    const BeamGame game = {actions, COUNT_OF(actions), is_hopeless, worth, are_alike};
    return beam_main(&game, argc, argv);
}
