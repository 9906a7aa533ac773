#include "games/melee/rules.h"

#include "engine/collide.h"
#include "engine/guard.h"
#include "games/melee/layout.h"
#include "text/util.h"

static void add_to_count(int *counter, int more)
{
    *counter = int_clamp(*counter + more, 0, MELEE_MAX_COUNT);
}

static void count_down(int *ticks)
{
    *ticks -= *ticks > 0;
}

static bool starts_boost(const MeleeBall *ball, Command command)
{
    return (command.buttons & MELEE_BUTTON_BOOST) && melee_can_boost(ball);
}

static double thrust_of(const MeleeBall *ball, Command command)
{
    const bool boosts = ball->boost > 0 || starts_boost(ball, command);
    return boosts && !(command.buttons & MELEE_BUTTON_EASE) ? MELEE_BOOST_THRUST : MELEE_THRUST;
}

static void resign(MeleeBall *ball)
{
    ball->body.vel = ball->acceleration = vec(0, 0);
    ball->fuel = ball->boost = ball->recharge = ball->shield = 0;
    ball->catcher = NO_SEAT;
    ball->away = MELEE_GONE;
}

static void fly(MeleeBall *ball, Command command)
{
    if (command.buttons & BUTTON_RESIGN)
        resign(ball);
    if (ball->away > 0) {
        ball->away -= !melee_is_gone(ball);
        return;
    }
    ball->acceleration = body_thrust(command.thrust, thrust_of(ball, command));
    ball->body = body_advance(ball->body, ball->acceleration);
    if (starts_boost(ball, command)) {
        if (ball->fuel > 0)
            ball->fuel--;
        else
            ball->recharge = MELEE_RECHARGE_TICKS;
        ball->boost = MELEE_BOOST_TICKS;
        add_to_count(&ball->boosts, 1);
    }
    count_down(&ball->boost);
    count_down(&ball->recharge);
    count_down(&ball->shield);
}

static void leak(MeleeBall *ball)
{
    ball->full_ticks = ball->fuel == MELEE_MAX_FUEL ? ball->full_ticks + 1 : 0;
    if (ball->full_ticks == MELEE_LEAK_TICKS) {
        ball->fuel--;
        ball->full_ticks = 0;
    }
}

static bool crashes(const Melee *melee, Vec pos)
{
    return collide_wall(pos, MELEE_BALL_RADIUS) ||
           collide_any(pos, melee->mines, melee->mine_count,
                       MELEE_BALL_RADIUS + MELEE_MINE_RADIUS) >= 0;
}

static void check_crash(Melee *melee, int seat)
{
    MeleeBall *ball = &melee->balls[seat];
    if (ball->away > 0 || !crashes(melee, ball->body.pos))
        return;
    add_to_count(&ball->points, -1);
    add_to_count(&ball->crashes, 1);
    ball->catcher = NO_SEAT;
    melee_remove_from_play(melee, seat);
}

static bool touch(const MeleeBall *a, const MeleeBall *b)
{
    return collide_circles(a->body.pos, b->body.pos, 2 * MELEE_BALL_RADIUS);
}

/* In most ticks no balls touch, and this is the quickest way to tell. */
static bool any_touch(const Melee *melee)
{
    for (int a = 0; a < melee->ball_count; a++)
        for (int b = a + 1; b < melee->ball_count; b++)
            if (touch(&melee->balls[a], &melee->balls[b]))
                return true;
    return false;
}

/* Takes up to that many points from the crown, and returns how many it had to give. */
static int take_from_crown(MeleeBall *crown, int points)
{
    const int taken = int_min(points, crown->points);
    crown->points -= taken;
    add_to_count(&crown->lost, taken);
    return taken;
}

/* A catch scores the higher digit, which after a ram is the crown's. */
static void score_catch(const Melee *melee, MeleeBall *hunter, MeleeBall *prey)
{
    const int fuel = int_max(hunter->fuel, prey->fuel);
    const int factor = melee_inside_ring(melee, hunter->body.pos) ? 2 : 1;
    const int stolen = prey->crowned ? take_from_crown(prey, melee->bounty) : 0;
    add_to_count(&hunter->points, factor * fuel + stolen);
    add_to_count(&hunter->cashed, fuel);
    add_to_count(&hunter->stolen, stolen);
    add_to_count(&hunter->rams, hunter->fuel <= prey->fuel);
    add_to_count(&hunter->catches, 1);
    add_to_count(&prey->caught, 1);
    hunter->fuel = 0;
}

/* Applies one catch, and returns whether there was one. The closest pair goes first, so that the
 * order of the seats favours nobody. */
static bool check_catch(Melee *melee)
{
    MeleeBall *balls = melee->balls;
    int hunter = NO_SEAT;
    int prey = NO_SEAT;
    double least = INFINITY;
    for (int a = 0; a < melee->ball_count; a++) {
        for (int b = 0; b < melee->ball_count; b++) {
            if (melee_can_catch(&balls[a], &balls[b]) && touch(&balls[a], &balls[b]) &&
                vec_distance(balls[a].body.pos, balls[b].body.pos) < least) {
                least = vec_distance(balls[a].body.pos, balls[b].body.pos);
                hunter = a;
                prey = b;
            }
        }
    }
    if (hunter == NO_SEAT)
        return false;
    score_catch(melee, &balls[hunter], &balls[prey]);
    balls[prey].catcher = hunter;
    melee_remove_from_play(melee, prey);
    return true;
}

/* Two balls of equal mass swap their speeds along the line between them. Positions do not change,
 * so a bump cannot put a ball inside a wall. */
static void bump(MeleeBall *a, MeleeBall *b)
{
    if (!melee_is_solid(a) || !melee_is_solid(b) || !touch(a, b))
        return;
    const Vec normal = vec_unit(vec_sub(b->body.pos, a->body.pos));
    const double closing = vec_dot(vec_sub(a->body.vel, b->body.vel), normal);
    if (closing <= 0)
        return;
    a->body.vel = vec_step(a->body.vel, normal, -closing);
    b->body.vel = vec_step(b->body.vel, normal, closing);
    add_to_count(&a->bumps, 1);
    add_to_count(&b->bumps, 1);
}

static void bump_all(Melee *melee)
{
    for (int a = 0; a < melee->ball_count; a++)
        for (int b = a + 1; b < melee->ball_count; b++)
            bump(&melee->balls[a], &melee->balls[b]);
}

/* Returns the nearest ball that touches the fuel and can carry more, or NULL. */
static MeleeBall *taker_of(Melee *melee, Vec fuel)
{
    MeleeBall *taker = NULL;
    double reach = MELEE_BALL_RADIUS + MELEE_FUEL_RADIUS;
    for (MeleeBall *ball = melee->balls; ball < melee->balls + melee->ball_count; ball++) {
        if (collide_circles(ball->body.pos, fuel, reach) && ball->away == 0 &&
            ball->fuel < MELEE_MAX_FUEL) {
            reach = vec_distance(ball->body.pos, fuel);
            taker = ball;
        }
    }
    return taker;
}

static void take_fuel(Melee *melee)
{
    for (int i = melee->fuel_count - 1; i >= 0; i--) {
        const Vec at = melee->fuel[i];
        MeleeBall *taker = taker_of(melee, at);
        if (!taker)
            continue;
        taker->fuel++;
        melee->fuel[i] = melee->fuel[--melee->fuel_count];
        melee_schedule_fuel(melee, at);
    }
}

static void grow_fuel(Melee *melee)
{
    for (int i = melee->pending_count - 1; i >= 0; i--) {
        if (--melee->pending_fuel[i].ticks > 0)
            continue;
        if (melee->fuel_count < MELEE_CAPACITY)
            melee->fuel[melee->fuel_count++] = melee->pending_fuel[i].at;
        melee->pending_fuel[i] = melee->pending_fuel[--melee->pending_count];
    }
}

/* The drain keeps the crown from sitting on its lead in a corner. */
static void pay_or_drain(const Melee *melee, MeleeBall *crown)
{
    const int ticks = melee->tick + 1;
    if (!melee_is_draining(melee, crown))
        add_to_count(&crown->points, ticks % MELEE_WAGE_TICKS == 0);
    else if (ticks % MELEE_DRAIN_TICKS == 0)
        take_from_crown(crown, 1);
}

void melee_step(Melee *melee, const Command *commands)
{
    for (int seat = 0; seat < melee->ball_count; seat++)
        fly(&melee->balls[seat], commands[seat]);
    for (int seat = 0; seat < melee->ball_count; seat++)
        check_crash(melee, seat);
    /* Catches come before fuel, so that the digits on the screen are the ones that count. */
    if (any_touch(melee)) {
        while (check_catch(melee)) {
        }
        bump_all(melee);
    }
    for (int seat = 0; seat < melee->ball_count; seat++)
        leak(&melee->balls[seat]);
    grow_fuel(melee);
    take_fuel(melee);
    melee_award_crown(melee);
    if (melee_crown(melee) != NO_SEAT) {
        pay_or_drain(melee, &melee->balls[melee_crown(melee)]);
        melee_award_crown(melee);
    }
    melee->tick++;
    if (melee_is_deserted(melee)) {
        melee->last_tick = melee->tick;
        melee->finale_ticks = 0;
    }
}

/* Whether the ball is one of a pair, of the crown and a rival, that could touch within a boost. */
static bool is_in_ram_range(const Melee *melee, const MeleeBall *ball)
{
    const double range = 0.3;
    for (const MeleeBall *other = melee->balls; other < melee->balls + melee->ball_count; other++)
        if (other->crowned != ball->crowned && other->away == 0 &&
            collide_circles(ball->body.pos, other->body.pos, range))
            return true;
    return false;
}

/* A boosted tick is allowed only if the usual thrust can still stop the ball after it, so the
 * guard's invariant does not depend on how long the boost lasts. */
Command melee_guard(const void *state, int seat, Command wish)
{
    const Melee *melee = state;
    const MeleeBall *ball = &melee->balls[seat];
    const Space space = melee_space(melee);
    if (thrust_of(ball, wish) > MELEE_THRUST) {
        const Body boosted = body_advance(ball->body, body_thrust(wish.thrust, MELEE_BOOST_THRUST));
        if (guard_clearance(&space, boosted) >= GUARD_MARGIN)
            return wish;
        /* A boost whose first tick is unsafe does not start, and so costs no fuel. But a ram, or
         * the crown's defence against one, counts even at the usual thrust. */
        if (!is_in_ram_range(melee, ball))
            wish.buttons &= ~MELEE_BUTTON_BOOST;
        wish.buttons |= MELEE_BUTTON_EASE;
    }
    wish.thrust = guard_thrust(&space, ball->body, wish.thrust);
    return wish;
}

/* Drawing ahead. */

static bool catches_or_is_caught(const Melee *melee, const MeleeBall *ball)
{
    for (const MeleeBall *other = melee->balls; other < melee->balls + melee->ball_count; other++)
        if ((melee_can_catch(ball, other) || melee_can_catch(other, ball)) && touch(ball, other))
            return true;
    return false;
}

/* A hunter flies on after a catch, so it is the prey that gives way. */
static void push_prey_aside(Melee *melee)
{
    const double apart = 2.01 * MELEE_BALL_RADIUS;
    MeleeBall *const end = melee->balls + melee->ball_count;
    for (const MeleeBall *hunter = melee->balls; hunter < end; hunter++)
        for (MeleeBall *prey = melee->balls; prey < end; prey++)
            if (melee_can_catch(hunter, prey) && touch(hunter, prey))
                prey->body.pos = vec_step(
                    hunter->body.pos, vec_unit(vec_sub(prey->body.pos, hunter->body.pos)), apart);
}

/* Puts back a ball that has moved into a crash or a catch. Returns whether there was one. */
static bool hold_back_ball(Melee *melee, const Body *old)
{
    for (int seat = 0; seat < melee->ball_count; seat++) {
        MeleeBall *ball = &melee->balls[seat];
        if (!vec_equal(ball->body.pos, old[seat].pos) &&
            (crashes(melee, ball->body.pos) || catches_or_is_caught(melee, ball))) {
            ball->body = old[seat];
            return true;
        }
    }
    return false;
}

MeleeBall melee_expected_ball(const Melee *melee, int seat)
{
    const MeleeForecast *forecast = &melee->forecast;
    MeleeBall ball = melee->balls[seat];
    ball.fuel += forecast->fuel_change[seat];
    ball.shield = int_max(0, ball.shield - forecast->ticks);
    if (seats_have(forecast->caught, seat))
        ball.away = MELEE_AWAY_TICKS;
    return ball;
}

static void forecast_ball(Melee *melee, int seat)
{
    MeleeForecast *forecast = &melee->forecast;
    for (int other = 0; other < melee->ball_count; other++) {
        if (other == seat || !touch(&melee->balls[seat], &melee->balls[other]))
            continue;
        const MeleeBall hunter = melee_expected_ball(melee, seat);
        const MeleeBall prey = melee_expected_ball(melee, other);
        if (melee_can_catch(&hunter, &prey)) {
            forecast->fuel_change[seat] -= hunter.fuel;
            forecast->caught |= seat_bit(other);
        }
    }
    for (int i = 0; i < melee->fuel_count; i++) {
        if (forecast->taken[i] || !collide_circles(melee->balls[seat].body.pos, melee->fuel[i],
                                                   MELEE_BALL_RADIUS + MELEE_FUEL_RADIUS))
            continue;
        const MeleeBall ball = melee_expected_ball(melee, seat);
        forecast->taken[i] = ball.away == 0 && ball.fuel < MELEE_MAX_FUEL;
        forecast->taker[i] = seat;
        forecast->fuel_change[seat] += forecast->taken[i];
    }
}

void melee_project(void *state, const Command *commands)
{
    Melee *melee = state;
    Body old[MAX_SEATS] = {0};
    for (int seat = 0; seat < melee->ball_count; seat++) {
        MeleeBall *ball = &melee->balls[seat];
        /* No boost starts, since that would spend a fuel. */
        const Command command = {commands[seat].thrust,
                                 .buttons = commands[seat].buttons & MELEE_BUTTON_EASE};
        old[seat] = ball->body;
        if (ball->away > 0)
            continue;
        ball->acceleration = body_thrust(command.thrust, thrust_of(ball, command));
        ball->body = body_advance(ball->body, ball->acceleration);
        count_down(&ball->boost);
    }
    melee->forecast.ticks++;
    for (int seat = 0; seat < melee->ball_count; seat++)
        forecast_ball(melee, seat);
    push_prey_aside(melee);
    while (hold_back_ball(melee, old)) {
    }
    bump_all(melee);
    melee->tick += melee->tick + 1 != melee->last_tick; /* the round does not end early */
}
