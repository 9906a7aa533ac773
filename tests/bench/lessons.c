#include "lessons.h"

#include "engine/collide.h"
#include "games/duel/ace/forecast.h"
#include "games/duel/ladder/pilots.h"

#define GLANCE_SECONDS 0.5
#define BESIDE 0.1       /* a fuel this near is taken, whatever the lesson */
#define DECOY_DEPTH 0.45 /* a fuel this near to the person's corner serves as a decoy */
#define PARKED_DISTANCE 0.15
#define QUIET_DISTANCE 0.21 /* the person creeps within this distance of the lurker */
#define CREEPING_SPEED 0.04
#define BRAKING 0.08 /* the deceleration that the person counts on */
#define SHELTER_DISTANCE 0.08
#define STILL_SPEED 0.02

static Vec position_soon(const Duel *duel, int side)
{
    const Body body = duel->balls[side].body;
    return vec_step(body.pos, body.vel, GLANCE_SECONDS);
}

/* Chooses a route that leaves out one fuel, unless that is the last. */
static void choose_route_without(CarefulPerson *person, const Duel *duel, int side, int fuel)
{
    Arena open = duel->arena;
    if (open.fuel_count > 1)
        arena_remove(open.fuel, &open.fuel_count, fuel);
    careful_choose_route(person, duel, side, open);
}

/* The coward gives way, so go for the very fuel that it wants. */
static bool go_for_its_fuel(CarefulPerson *person, const Duel *duel, int side, Vec *wish)
{
    const Arena *arena = &duel->arena;
    const Vec own = position_soon(duel, side);
    if (duel_race_decided(duel))
        return false;
    const Vec theirs = position_soon(duel, duel_other(side));
    const Vec wanted = arena->fuel[collide_nearest(theirs, arena->fuel, arena->fuel_count)];
    if (collide_any(own, arena->fuel, arena->fuel_count, BESIDE) >= 0 &&
        !collide_circles(own, wanted, BESIDE))
        return false;
    *wish = careful_head_for(person, duel, side, wanted, person->passing);
    return true;
}

/* The thief crosses the arena for a fuel that is left behind, so leave it the first. */
static bool leave_a_decoy(CarefulPerson *person, const Duel *duel, int side, Vec *wish)
{
    const Arena *arena = &duel->arena;
    const Vec home = arena_start(&duel->layout, side).pos;
    const int decoy = collide_nearest(home, arena->fuel, arena->fuel_count);
    (void)wish;
    if (!duel_race_decided(duel) && collide_circles(home, arena->fuel[decoy], DECOY_DEPTH) &&
        fuel_needed_to_win(duel, RED) > 1 && fuel_needed_to_win(duel, BLUE) > 1)
        choose_route_without(person, duel, side, decoy);
    return false;
}

/* The lurker sleeps beside its bait, so take the other fuel first, and then creep up. */
static bool creep_up(CarefulPerson *person, const Duel *duel, int side, Vec *wish)
{
    const Arena *arena = &duel->arena;
    const Body own = duel->balls[side].body;
    const Vec lurker = duel->balls[duel_other(side)].body.pos;
    const int bait = collide_nearest(lurker, arena->fuel, arena->fuel_count);
    if (duel_race_decided(duel) || fuel_needed_to_win(duel, duel_other(side)) > 1 ||
        !collide_circles(lurker, arena->fuel[bait], PARKED_DISTANCE))
        return false;
    choose_route_without(person, duel, side, bait);
    CarefulPerson creeper = *person;
    const double room = greater(0, vec_distance(own.pos, lurker) - QUIET_DISTANCE);
    if (room == 0 || vec_dot(own.vel, vec_sub(lurker, own.pos)) > 0)
        creeper.cruise =
            lesser(person->cruise, sqrt(CREEPING_SPEED * CREEPING_SPEED + 2 * BRAKING * room));
    *wish = careful_follow_route(&creeper, duel, side);
    return true;
}

/* Classic has no guard, so with the race lost, keep a mine in its way. */
static bool shelter_behind_a_mine(CarefulPerson *person, const Duel *duel, int side, Vec *wish)
{
    const Arena *arena = &duel->arena;
    const int nearest =
        collide_nearest(duel->balls[side].body.pos, arena->mines, arena->mine_count);
    if (!duel_race_decided(duel) || duel_lead(duel, side) >= 0 || nearest < 0)
        return false;
    const Vec mine = arena->mines[nearest];
    const Vec far_side = vec_unit(vec_sub(mine, position_soon(duel, duel_other(side))));
    *wish = careful_head_for(person, duel, side, vec_step(mine, far_side, SHELTER_DISTANCE), 0);
    return true;
}

/* The bully charges at any ball that sits still, so with the race won, stop. */
static bool sit_still(CarefulPerson *person, const Duel *duel, int side, Vec *wish)
{
    const Vec vel = duel->balls[side].body.vel;
    (void)person;
    *wish = vec_scale(vel, vec_length(vel) < STILL_SPEED ? 0 : -1);
    return duel_race_decided(duel) && duel_lead(duel, side) > 0;
}

Lesson lessons_find(const BuiltinPilot *opponent)
{
    static const struct {
        const BuiltinPilot *opponent;
        Lesson lesson;
    } lessons[] = {
        {&DUEL_COWARD, go_for_its_fuel}, {&DUEL_THIEF, leave_a_decoy},
        {&DUEL_LURKER, creep_up},        {&DUEL_CLASSIC, shelter_behind_a_mine},
        {&DUEL_BULLY, sit_still},
    };
    for (int i = 0; i < COUNT_OF(lessons); i++)
        if (lessons[i].opponent == opponent)
            return lessons[i].lesson;
    return NULL;
}
