#include "games/melee/layout.h"

#include "engine/angle.h"
#include "engine/collide.h"

enum {
    MINES = 4,
    SPARE_FUEL = 2,     /* the arena has this many more than there are balls */
    REGROW_TICKS = 400, /* shorter means more points, and less to race for */
    /* A new place is the best of so many. More would put everything in the corners. */
    FUEL_TRIES = 3,
    RETURN_TRIES = 8,
    MAX_TRIES = 200,
};

#define START_RADIUS 0.4
#define MINE_SPACING 0.26 /* leaves room for two balls to pass between them */
#define MINE_INSET 0.19
#define ELBOW_ROOM 0.07 /* between a new thing's centre and any wall or mine */

static bool is_open(const Melee *melee, Vec spot)
{
    return collide_any(spot, melee->mines, melee->mine_count, MELEE_MINE_RADIUS + ELBOW_ROOM) < 0;
}

static double distance_to_balls(const Melee *melee, Vec spot)
{
    double least = INFINITY;
    for (const MeleeBall *ball = melee->balls; ball < melee->balls + melee->ball_count; ball++)
        least = lesser(least, vec_distance(spot, ball->body.pos));
    return least;
}

static double distance_to_anything(const Melee *melee, Vec spot)
{
    double least = lesser(distance_to_balls(melee, spot),
                          collide_path_distance(spot, spot, melee->fuel, melee->fuel_count));
    for (int i = 0; i < melee->sprout_count; i++)
        least = lesser(least, vec_distance(spot, melee->sprouts[i].at));
    return least;
}

/* The one of a few open spots that has the most room, or `otherwise` if mines fill the arena. */
static Vec pick_spot(Melee *melee, int tries, double (*room)(const Melee *, Vec), Vec otherwise)
{
    Vec best = otherwise;
    double most = -1;
    for (int i = 0; i < MAX_TRIES && tries > 0; i++) {
        const Vec spot = rng_point(&melee->rng, ELBOW_ROOM, 1 - ELBOW_ROOM);
        if (!is_open(melee, spot))
            continue;
        tries--;
        if (room(melee, spot) > most) {
            most = room(melee, spot);
            best = spot;
        }
    }
    return best;
}

static void place_mines(Melee *melee)
{
    for (int i = 0; i < MAX_TRIES && melee->mine_count < MINES; i++) {
        const Vec spot = rng_point(&melee->rng, MINE_INSET, 1 - MINE_INSET);
        if (collide_any(spot, melee->mines, melee->mine_count, MINE_SPACING) < 0 &&
            distance_to_balls(melee, spot) > MELEE_MINE_RADIUS + ELBOW_ROOM)
            melee->mines[melee->mine_count++] = spot;
    }
}

void melee_begin(Melee *melee, uint64_t seed, Manner level, int ball_count)
{
    *melee = (Melee){seed,
                     {seed},
                     level,
                     .last_tick = MELEE_ROUND_TICKS,
                     .regrow_ticks = REGROW_TICKS,
                     .ball_count = ball_count};
    const double turned = rng_between(&melee->rng, 0, 360); /* so that no seat has a best place */
    for (int seat = 0; seat < ball_count; seat++) {
        const Vec outwards = angle_direction(turned + 360.0 * seat / ball_count);
        melee->balls[seat] = (MeleeBall){
            {vec_step(vec(0.5, 0.5), outwards, START_RADIUS)}, .catcher = NO_SEAT, .manner = level};
    }
}

void melee_furnish(Melee *melee)
{
    place_mines(melee);
    while (melee->fuel_count < melee->ball_count + SPARE_FUEL) {
        const Vec spot = pick_spot(melee, RETURN_TRIES, distance_to_anything, vec(0.5, 0.5));
        melee->fuel[melee->fuel_count++] = spot;
    }
}

void melee_plant(Melee *melee, Vec taken_at)
{
    if (melee->regrow_ticks == 0 || melee->sprout_count == MELEE_CAPACITY)
        return;
    const Vec spot =
        melee->fixed_fuel ? taken_at : pick_spot(melee, FUEL_TRIES, distance_to_anything, taken_at);
    melee->sprouts[melee->sprout_count++] = (Sprout){spot, melee->regrow_ticks};
}

void melee_send_away(Melee *melee, int seat)
{
    MeleeBall *ball = &melee->balls[seat];
    const Vec spot = pick_spot(melee, RETURN_TRIES, distance_to_balls, vec(0.5, 0.5));
    ball->body = (Body){spot};
    ball->acceleration = vec(0, 0);
    ball->fuel = ball->boost = ball->recharge = 0;
    ball->away = MELEE_AWAY_TICKS;
    ball->shield = MELEE_SHIELD_TICKS;
}

void melee_add_ball(Melee *melee)
{
    if (melee->ball_count == SEATS_MAX)
        return;
    melee->balls[melee->ball_count++] = (MeleeBall){.catcher = NO_SEAT, .manner = melee->level};
    melee_send_away(melee, melee->ball_count - 1);
    if (!melee->fixed_fuel)
        melee_plant(melee, vec(0.5, 0.5));
}
