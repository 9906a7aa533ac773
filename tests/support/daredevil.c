#include "support/daredevil.h"

#include "engine/collide.h"
#include "engine/rng.h"
#include "engine/steer.h"
#include "games/duel/duel.h"
#include "games/duel/rules.h"

const char *const STUNT_NAMES[STUNTS] = {"random keys",  "wall diving",  "corner diving",
                                         "creeping",     "mine ramming", "fuel seeking",
                                         "blind seeking"};

enum { LONGEST_KEY_TICKS = 150, LONGEST_DIVE_TICKS = 900, CREEP_TICKS = 2000 };

#define SEEKER_SPEED 0.12
#define CREEP_SPEED 0.0009 /* below what the classic protection notices */

typedef struct {
    Rng rng;
    int ticks_left;
    Vec aim; /* a direction, or for a rammer a mine */
} Plan;

static double random_sign(Rng *rng)
{
    return rng_below(rng, 2) ? 1 : -1;
}

static void make_plan(Plan *plan, Stunt stunt, const Arena *arena)
{
    Rng *rng = &plan->rng;
    plan->ticks_left =
        1 + rng_below(rng, stunt == STUNT_RANDOM ? LONGEST_KEY_TICKS : LONGEST_DIVE_TICKS);
    plan->aim.x = random_sign(rng);
    plan->aim.y = random_sign(rng);
    if (stunt == STUNT_RANDOM) {
        plan->aim.x = rng_below(rng, 3) - 1;
        plan->aim.y = rng_below(rng, 3) - 1;
    } else if (stunt == STUNT_WALL) {
        plan->aim = rng_below(rng, 2) ? vec(plan->aim.x, 0) : vec(0, plan->aim.y);
    } else if (stunt == STUNT_CREEP) {
        plan->ticks_left = CREEP_TICKS;
        plan->aim = rng_direction(rng);
    } else if (stunt == STUNT_MINE && arena->mine_count > 0) {
        plan->aim = arena->mines[rng_below(rng, arena->mine_count)];
    }
}

static Vec wish_for(Stunt stunt, const Plan *plan, const Duel *duel, Body body)
{
    const Space space = duel_space(duel);
    if (stunt == STUNT_CREEP) {
        /* The first tick of thrust from rest gives 0.001, so two at an angle are needed. */
        const Body relative = {body.pos, vec_step(body.vel, plan->aim, -CREEP_SPEED)};
        return body_brake(relative, DUEL_THRUST);
    }
    if (stunt == STUNT_MINE)
        return vec_step(vec_sub(plan->aim, body.pos), body.vel, -0.3);
    if (stunt < STUNT_SEEK_FUEL)
        return plan->aim;
    const Arena *arena = &duel->arena;
    const Vec fuel = arena->fuel[collide_nearest(body.pos, arena->fuel, arena->fuel_count)];
    if (stunt == STUNT_SEEK_FUEL)
        return steer_to(&space, body, fuel, (Pace){SEEKER_SPEED, SEEKER_SPEED / 2});
    return steer_velocity(&space, body, vec_scale(vec_unit(vec_sub(fuel, body.pos)), SEEKER_SPEED));
}

Flight daredevil_fly(Stunt stunt, uint64_t seed, bool guarded)
{
    Duel duel;
    Flight flight = {0};
    Plan plan = {.rng = {~seed}};
    const int side = rng_below(&plan.rng, SIDES);
    duel_start(&duel, seed, NULL, 1);
    while (duel.ending == ENDING_NONE && (stunt < STUNT_SEEK_FUEL || duel.arena.fuel_count > 0)) {
        if (plan.ticks_left-- == 0)
            make_plan(&plan, stunt, &duel.arena);
        const Command wish = {.thrust = wish_for(stunt, &plan, &duel, duel.balls[side].body)};
        Command commands[SIDES] = {0};
        commands[side] = guarded ? DUEL_GAME.guard(&duel, side, wish) : wish;
        flight.changed += !vec_equal(commands[side].thrust, wish.thrust);
        flight.ticks++;
        duel_step(&duel, commands);
    }
    flight.crashed = duel.balls[side].crashed;
    return flight;
}
