#include "games/asteroids/counters.h"

#include "games/asteroids/score.h"

/* Defines a counter's function, from an expression in `field`. */
#define READER(name, value)               \
    static double name(const void *state) \
    {                                     \
        const Asteroids *field = state;   \
        return value;                     \
    }

READER(score, field->score)
READER(wave, field->wave)
READER(waves, field->feats.waves)
READER(rocks, field->feats.rocks)
READER(rocks_left, field->rock_count)
READER(saucers, field->feats.saucers)
READER(motherships, field->feats.motherships)
READER(shots, field->feats.shots)
READER(hits, field->feats.hits)
READER(misses, field->feats.misses)
READER(streak, field->feats.best_streak)
READER(multiplier, score_multiplier(field, field->feats.best_streak))
READER(ships_lost, field->feats.ships_lost)
READER(pickups, field->feats.pickups)
READER(jumps, field->feats.jumps)
READER(turning, (double)field->feats.turning_ticks / TICKS_PER_SECOND)
READER(thrusting, (double)field->feats.thrusting_ticks / TICKS_PER_SECOND)

const Counter ASTEROIDS_COUNTERS[] = {
    {"score", score, "score #+", "score max #", "score nothing"},
    {"wave", wave, "reach wave #", "by wave #", NULL},
    {"waves", waves, "clear # wave(s)", "max # wave(s)", "clear no wave"},
    {"rocks", rocks, "# rock(s) down", "max # rock(s)", "break no rock"},
    {"rocks-left", rocks_left, "leave #", "leave max #", "no rock left"},
    {"saucers", saucers, "hit # saucer(s)", "max # saucer(s)", "hit no saucer"},
    {"motherships", motherships, "# mothership(s)", NULL, "no mothership"},
    {"shots", shots, "fire # shot(s)", "in # shot(s)", "fire no shot"},
    {"hits", hits, "land # hit(s)", "max # hit(s)", "hit nothing"},
    {"misses", misses, "miss # time(s)", "miss max #", "never miss"},
    {"streak", streak, "# in a row", NULL, NULL},
    {"multiplier", multiplier, "reach x#", NULL, NULL},
    {"ships-lost", ships_lost, "lose # ship(s)", "lose max #", "lose no ship"},
    {"pickups", pickups, "# pick-up(s)", "pick up max #", "no pick-up"},
    {"jumps", jumps, "jump # time(s)", "max # jump(s)", "never jump"},
    {"turning", turning, "turn # s", "turn max # s", "never turn"},
    {"thrusting", thrusting, "thrust # s", "burn max # s", "never thrust"},
    {0},
};
