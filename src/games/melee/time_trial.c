#include "games/melee/time_trial.h"

#include "engine/collide.h"
#include "engine/steer.h"
#include "games/course.h"
#include "games/melee/state.h"

/* The other balls stand still, and come back elsewhere once caught. A fuel grows again where it
 * was. */
enum { BALLS = 5, FUEL = 6, MINES = 3, THINGS = BALLS + FUEL + MINES, STYLES = 8 };

#define SPACING 0.17 /* between any two things */

static void lay_out(Rng *rng, Buffer *map, void *memory)
{
    /* The last ball holds a fuel, and so needs two. */
    static const char *const balls[BALLS] = {" 0", " 0 idle", " 0 idle", " 0 idle", " 1 idle"};
    Vec spots[THINGS];
    (void)memory;
    buffer_put(map, "regrow 6");
    for (int i = 0; i < THINGS; i++) {
        const double inset = i < MINES ? 0.2 : 0.08;
        do
            spots[i] = rng_point(rng, inset, 1 - inset);
        while (collide_any(spots[i], spots, i, i < MINES ? 1.6 * SPACING : SPACING) >= 0);
        if (i < MINES + FUEL) {
            course_write(map, i < MINES ? "\nmine" : "\nfuel", spots[i]);
        } else {
            course_write(map, "\nball", spots[i]);
            buffer_put(map, balls[i - MINES - FUEL]);
        }
    }
}

/* Returns the ball to catch next or, if none can be caught, the fuel to take: whichever is nearest
 * to where the first ball will be after `foresight` seconds. */
static Vec choose_target(const Melee *melee, double foresight)
{
    const MeleeBall *own = &melee->balls[0];
    const Vec soon = vec_step(own->body.pos, own->body.vel, foresight);
    Vec prey[MAX_SEATS];
    int count = 0;
    for (int seat = 1; seat < melee->ball_count; seat++)
        if (melee->balls[seat].fuel < own->fuel && melee_is_solid(&melee->balls[seat]))
            prey[count++] = melee->balls[seat].body.pos;
    if (count > 0)
        return prey[collide_nearest(soon, prey, count)];
    return melee->fuel_count > 0
               ? melee->fuel[collide_nearest(soon, melee->fuel, melee->fuel_count)]
               : own->body.pos;
}

static Command fly(void *memory, const void *state, int style)
{
    /* A boost is worth its while if the velocity has to change by this much. */
    const double boost_change = 0.16;
    const Melee *melee = state;
    const MeleeBall *own = &melee->balls[0];
    const Space space = melee_space(melee);
    const int boldness = style / 2;
    const Vec target = choose_target(melee, style % 2 ? 0.9 : 0.5);
    const Pace pace = {0.3, 0.08 + 0.03 * boldness};
    const Vec wish = course_steer(&space, own->body, target, pace);
    const bool boosts =
        own->fuel == 0 && vec_length(steer_to(&space, own->body, target, pace)) > boost_change;
    (void)memory;
    return (Command){wish, .buttons = boosts ? MELEE_BUTTON_BOOST : 0};
}

static int checkpoints(const void *state)
{
    return ((const Melee *)state)->balls[0].catches;
}

static void recall(const void *state, Setup *setup, Buffer *map)
{
    const Melee *melee = state;
    (void)map;
    setup->rule_set = (int)melee->default_difficulty;
    setup->seed = melee->seed;
}

static const DailyCourse COURSES[] = {{"round-up", lay_out, fly, STYLES}};

const GameTimeTrial MELEE_TIME_TRIAL = {COURSES, checkpoints, recall};
