/* usage: solve-asteroids MISSION [WIDTH [WAIT]]
 *
 * A beam search over the keys of play by hand, with one every WAIT hundredths of a second. A narrow
 * and slow one shows roughly what a person can do. */
#include "beam.h"
#include "engine/angle.h"
#include "engine/torus.h"
#include "games/asteroids/controls.h"
#include "games/asteroids/enemy_types.h"
#include "games/asteroids/rules.h"
#include "games/asteroids/sight.h"

#include <string.h>

enum {
    LONGEST_TICKS = 12000, /* a search that has got nowhere by then is given up */
    LOOK_TICKS = 100,      /* the time allowed for shots to land, and for threats to arrive */
    CHAIN_TICKS = 300,     /* the time allowed for a chain of blasts to end */
    WARNING_TICKS = 200, /* the time allowed for a voyage's enemies to strike, and its mines too */
};

/* In a voyage, the key for autofire stops the gun, and so is a part of play by hand. */
static const int ACTIONS[] = {ASTEROIDS_LEFT,    ASTEROIDS_RIGHT, ASTEROIDS_FORWARD,
                              ASTEROIDS_BACK,    ASTEROIDS_FIRE,  ASTEROIDS_HYPERSPACE,
                              ASTEROIDS_AUTOFIRE};

/* Sums, over the conditions of all stars, the share of each that is still to be met. Returns
 * INFINITY if a condition can no longer be met. */
static double shortfall(const MissionPlay *play, const Asteroids *field)
{
    const Mission *mission = play->attempt.mission;
    double sum = 0;
    for (const MissionGoal *goal = mission->goals; goal < mission->goals + MISSION_STARS; goal++) {
        for (const Condition *it = goal->conditions; it < goal->conditions + goal->count; it++) {
            if (condition_holds(it, field, &play->attempt.counts))
                continue;
            if (it->at_least)
                sum += 1 - it->counter->read(it->reads_play_counts
                                                 ? (const void *)&play->attempt.counts
                                                 : field) /
                               it->bound;
            else if (strcmp(it->counter->name, "rocks-left") != 0)
                return INFINITY;
        }
    }
    return sum;
}

static bool is_hopeless(const MissionPlay *play)
{
    return play->attempt.counts.ticks > LONGEST_TICKS || play->attempt.counts.target > 0 ||
           shortfall(play, play->session.state) == INFINITY;
}

/* Returns the aiming error, from 0 to 2, for the target that the nose points nearest to. */
static double aiming_error(const Asteroids *field)
{
    const Vec nose = angle_direction(field->ships[0].heading);
    Hazard hazards[MAX_HAZARDS];
    double least = 2;
    Vec aim;
    for (int i = sight_list_hazards(field, 0, hazards) - 1; i >= 0; i--)
        if (hazards[i].shootable && sight_lead(field, 0, &hazards[i], &aim))
            least = lesser(least, vec_distance(nose, vec_unit(aim)));
    return least;
}

static double distance_to_pickup(const Asteroids *field)
{
    double least = field->pickup_count > 0 ? 1 : 0.5;
    for (int i = 0; i < field->pickup_count; i++)
        least = lesser(
            least, vec_length(torus_offset(field->ships[0].body.pos, field->pickups[i].body.pos)));
    return least;
}

/* Returns the enemies' worth in shares of their armour, which falls as they are hurt. */
static double enemies_left(const Asteroids *field)
{
    double sum = 0;
    for (const Enemy *it = field->enemies; it < field->enemies + field->enemy_count; it++)
        if (enemy_type(it)->rank > RANK_MINION)
            sum += 1 - (double)it->hits / it->armour;
    return sum;
}

/* Scores a play of a voyage, as things will stand once every warning has been made good. */
static double voyage_worth(const MissionPlay *play)
{
    const Asteroids *now = play->session.state;
    Asteroids later = *now;
    if (asteroids_is_choosing(now))
        return 100.0 * now->ships[0].drafts - 1000 * shortfall(play, now);
    for (int tick = 0; tick < WARNING_TICKS && later.voyage.stage == STAGE_FLYING; tick++)
        asteroids_step(&later, &(Command){0});
    const bool awaits_boss = later.voyage.groups == 0;
    double sum = 1000 - 30 * (enemies_left(&later) + awaits_boss) - 5 * later.tally.harms -
                 30 * now->tally.harms;
    if (beam_wanted(play->attempt.mission, "wasted", false))
        sum -= 2 * later.tally.wasted;
    if (beam_wanted(play->attempt.mission, "shots", false))
        sum -= 2 * now->tally.shots;
    if (beam_wanted(play->attempt.mission, "pickups", true))
        sum += 6 * (later.tally.pickups - distance_to_pickup(&later));
    return sum - (now->unarmed ? 0 : aiming_error(now)) - 100 * lesser(shortfall(play, now), 3);
}

/* Scores a play, roughly in hits, as things will stand if no more keys come. */
static double worth(const MissionPlay *play)
{
    const Asteroids *now = play->session.state;
    if (asteroids_is_voyage(now))
        return voyage_worth(play);
    Asteroids later = *now;
    const bool thrifty = beam_wanted(play->attempt.mission, "shots", false);
    for (int tick = 0; tick < (thrifty ? CHAIN_TICKS : LOOK_TICKS); tick++)
        asteroids_step(&later, &(Command){0});
    const AsteroidsTally *tally = &later.tally;
    double sum = tally->rocks + 0.5 * tally->hits - 2 * tally->misses - 5 * tally->ships_lost;
    if (beam_wanted(play->attempt.mission, "saucers", true)) /* one rock may stand in the way */
        sum = lesser(tally->hits, IRON_ARMOUR) - 0.5 * tally->shots - 5 * tally->ships_lost;
    if (thrifty && later.rock_count > 0) /* waits for the one shot that clears the field */
        sum -= 100 * tally->shots;
    if (beam_wanted(play->attempt.mission, "pickups", true))
        sum += 6 * (tally->pickups - distance_to_pickup(&later));
    return sum - 0.2 * aiming_error(now) - 20 * lesser(shortfall(play, &later), 2);
}

static bool are_alike(const MissionPlay *a, const MissionPlay *b)
{
    const Asteroids *first = a->session.state;
    const Asteroids *second = b->session.state;
    const Ship *ship = first->ships;
    const Ship *other = second->ships;
    return first->tally.shots == second->tally.shots && ship->card == other->card &&
           ship->upgrades == other->upgrades && fabs(ship->heading - other->heading) < 5 &&
           vec_distance(ship->body.pos, other->body.pos) < 0.04 &&
           vec_distance(ship->body.vel, other->body.vel) < 0.04;
}

int main(int argc, char **argv)
{
    const BeamGame game = {ACTIONS, COUNT_OF(ACTIONS), is_hopeless, worth, are_alike};
    return beam_main(&game, argc, argv);
}
