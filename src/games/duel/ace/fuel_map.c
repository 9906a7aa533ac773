#include "games/duel/ace/fuel_map.h"

#include "engine/collide.h"

/* The model's constants are fitted to the times of real routes. */
#define DETOUR_SECONDS 0.52  /* for a mine right on the straight line */
#define DETOUR_RANGE 0.1     /* from the line, at which a mine costs nothing */
#define USEFUL_THRUST 0.084  /* along the way; the rest goes into steering */
#define STRAIGHT_SPEED 0.22  /* the most that is carried through a fuel */
#define TURNING_COST 3.6     /* seconds for each unit of speed across the new heading */
#define BRAKING_COST 0.7     /* the share of the ideal braking time that is lost */
#define FIRST_LEG_SLACK 0.15 /* the share by which a far first leg takes longer than one burn */
#define NEAR_SECONDS 3.0     /* from here on, a first leg counts as far */

int fuel_map_need(const Duel *duel, int side)
{
    const int left = duel->arena.fuel_count;
    return int_clamp((left - duel_lead(duel, side) + 2) / 2, 0, left);
}

static double detour(const Space *space, Vec from, Vec to)
{
    const double gap = collide_path_distance(from, to, space->mines, space->mine_count);
    return DETOUR_SECONDS * greater(0, 1 - gap / DETOUR_RANGE);
}

void fuel_map_start(FuelMap *map, const Duel *duel, Vec from)
{
    Arena rest = duel->arena;
    map->space = duel_space(duel);
    for (map->count = 0; map->count < FUEL_MAP_TARGETS && rest.fuel_count > 0; map->count++) {
        const int nearest = int_max(0, collide_nearest(from, rest.fuel, rest.fuel_count));
        map->at[map->count] = rest.fuel[nearest];
        arena_remove(rest.fuel, &rest.fuel_count, nearest);
    }
    for (int a = 0; a < map->count; a++) {
        for (int b = 0; b <= a; b++) {
            const Vec way = vec_sub(map->at[b], map->at[a]);
            map->heading[a][b] = vec_unit(way);
            map->heading[b][a] = vec_scale(map->heading[a][b], -1);
            map->length[a][b] = map->length[b][a] = greater(vec_length(way) - 2 * FUEL_RADIUS, 0);
            map->detour[a][b] = map->detour[b][a] = detour(&map->space, map->at[a], map->at[b]);
        }
    }
}

int fuel_map_find(const FuelMap *map, Vec place)
{
    for (int target = 0; target < map->count; target++)
        if (vec_equal(map->at[target], place))
            return target;
    return -1;
}

Arrival fuel_map_first_leg(const FuelMap *map, Body body, int target)
{
    const Space *space = &map->space;
    const Vec at = map->at[target];
    const double ticks = burn_ticks_to(space, body, at, BALL_RADIUS + FUEL_RADIUS);
    const Vec vel = burn_fly(space, body, burn_towards(body, at, (int)ticks).direction, ticks).vel;
    /* A fuel that is near is flown at directly, and its time is known well. */
    const double direct = ticks * TICK_SECONDS;
    const double doubt = lesser(1, direct * direct / (NEAR_SECONDS * NEAR_SECONDS));
    return (Arrival){target, vec_unit(vel), vec_length(vel),
                     direct + doubt * (direct * FIRST_LEG_SLACK + detour(space, body.pos, at))};
}

/* The sharper the corner, the more speed is shed before it and the more is spent turning. */
Arrival fuel_map_next_leg(const FuelMap *map, Arrival from, int target)
{
    const Vec heading = map->heading[from.target][target];
    const double straightness = (1 + vec_dot(from.heading, heading)) / 2;
    const double corner = lesser(from.speed, STRAIGHT_SPEED * straightness * straightness);
    const double shed = from.speed - corner;
    const double turning = TURNING_COST * corner * fabs(vec_cross(from.heading, heading));
    const double braking =
        shed > 0 ? BRAKING_COST * shed * shed / (2 * USEFUL_THRUST * from.speed) : 0;
    const double speed =
        sqrt(corner * corner + 2 * USEFUL_THRUST * map->length[from.target][target]);
    return (Arrival){target, heading, speed,
                     braking + turning + map->detour[from.target][target] +
                         (speed - corner) / USEFUL_THRUST};
}
