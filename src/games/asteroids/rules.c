#include "games/asteroids/rules.h"

#include "engine/torus.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rewards.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/ship.h"

#include <assert.h>

enum { CLASSIC_ROCKS = 8, MAX_WAVE_ENEMIES = 3, WAVES_PER_EXTRA_ENEMY = 4 };

/* In a last stand, a large rock comes for each ship every STAND_ROCK_TICKS, less
 * STAND_SPEEDUP_TICKS for each wave. In the end rocks come faster than a gun can fire the seven
 * shots that each needs. */
enum {
    STAND_ROCK_TICKS = 400,
    STAND_SPEEDUP_TICKS = 10,
    STAND_FASTEST_WAVE = 28,
    STAND_WAVE_TICKS = 1000
};

static void add_rocks(Asteroids *field, int count, RockKind kind, RockSize size)
{
    for (int i = 0; i < count; i++)
        rocks_add_far(field, kind, size);
}

/* Adds `count` stones, and queues as many again for each partner, so that a wave takes a crew as
 * long as it takes one ship. With `extras` a quarter more are queued, to stand for the other kinds
 * of rock. */
static void add_stones(Asteroids *field, int count, RockSize size)
{
    const int more = count * field->partner_count;
    add_rocks(field, count, ROCK_STONE, size);
    field->waiting[size] += asteroids_rulebook(field)->extras ? more + more / 4 : more;
}

/* Returns the number of enemies that a wave begins with, including those left from the last
 * wave. */
static int wave_enemy_count(const Asteroids *field)
{
    if (field->wave == 1)
        return 0;
    const int usual = int_min(1 + (field->wave - 2) / WAVES_PER_EXTRA_ENEMY, MAX_WAVE_ENEMIES);
    return int_min(usual + asteroids_ship_count(field) / 2, MAX_ENEMIES);
}

static void begin_plain_wave(Asteroids *field)
{
    add_stones(field, int_min(field->wave + 2, 9), ROCK_LARGE);
    while (field->enemy_count < wave_enemy_count(field))
        enemy_add(field, sentry_new(field));
}

/* Each of the first waves brings one new thing: gold, iron, explosives, and then a mothership. */
static void begin_mixed_wave(Asteroids *field)
{
    const int wave = field->wave;
    add_rocks(field, 1 + field->partner_count / 2, ROCK_GOLD, ROCK_MEDIUM);
    if (wave % WAVES_PER_MOTHERSHIP == 0) {
        add_stones(field, int_min(wave / WAVES_PER_MOTHERSHIP, 4), ROCK_LARGE);
        field->enemy_count = int_min(field->enemy_count, MAX_ENEMIES - 1);
        enemy_add(field, saucer_arriving(field, ENEMY_MOTHERSHIP));
        return;
    }
    add_stones(field, int_min(2 + wave / 2, 8), ROCK_LARGE);
    add_rocks(field, int_min((wave + 1) / 3, 4), ROCK_IRON, ROCK_MEDIUM);
    add_rocks(field, int_min(wave / 3, 3), ROCK_EXPLOSIVE, ROCK_MEDIUM);
    while (field->enemy_count < wave_enemy_count(field))
        enemy_add(field, saucer_arriving(field, ENEMY_SAUCER));
}

void asteroids_begin_wave(Asteroids *field)
{
    const Rulebook *book = asteroids_rulebook(field);
    field->stall_ticks = 0;
    if (book->extras) {
        begin_mixed_wave(field);
    } else if (book->waves) {
        begin_plain_wave(field);
    } else {
        add_stones(field, CLASSIC_ROCKS, ROCK_SMALL);
        enemy_add(field, sentry_new(field));
    }
}

/* Whether all the rocks and any mothership are gone. Saucers do not hold up the next wave. */
static bool is_wave_cleared(const Asteroids *field)
{
    return rocks_remaining(field) == 0 && !enemy_find(field, ENEMY_MOTHERSHIP);
}

static void send_saucer_if_stalling(Asteroids *field)
{
    if (!asteroids_rulebook(field)->extras || field->no_stall_saucers ||
        ++field->stall_ticks < STALL_TICKS)
        return;
    field->stall_ticks = 0;
    if (field->enemy_count < MAX_WAVE_ENEMIES)
        enemy_add(field, saucer_arriving(field, ENEMY_SAUCER));
}

/* Whether the game is won, given that the wave is cleared. A mission's goal may concern any enemy
 * or pick-up, so a mission's last wave lasts until those are gone too. */
static bool is_won(const Asteroids *field)
{
    return !asteroids_rulebook(field)->waves ||
           (field->last_wave && field->enemy_count == 0 && field->pickup_count == 0);
}

/* Rescues alone could keep a crew going for ever. So in a last stand the waves do not wait to be
 * cleared, and rocks come ever faster. */
static void advance_last_stand(Asteroids *field)
{
    const int speedup = STAND_SPEEDUP_TICKS * int_min(field->wave, STAND_FASTEST_WAVE);
    if (field->tick % ((STAND_ROCK_TICKS - speedup) / asteroids_ship_count(field)) == 0)
        rocks_add_far(field, ROCK_STONE, ROCK_LARGE);
    if (field->tick % STAND_WAVE_TICKS == 0)
        asteroids_increment(&field->wave);
}

/* When the time has come, sends a saucer after a player who stalls, begins the next wave, or ends
 * the game. */
static void advance_wave(Asteroids *field)
{
    if (asteroids_is_last_stand(field)) {
        advance_last_stand(field);
    } else if (!is_wave_cleared(field)) {
        send_saucer_if_stalling(field);
    } else if (is_won(field)) {
        asteroids_increment(&field->tally.waves);
        field->status = STATUS_WON;
    } else if (field->last_wave) {
        return;
    } else if (field->wave_gap_ticks == 0) {
        asteroids_increment(&field->tally.waves);
        field->wave_gap_ticks = WAVE_GAP_TICKS;
    } else if (--field->wave_gap_ticks == 0) {
        asteroids_increment(&field->wave);
        asteroids_begin_wave(field);
    }
}

void asteroids_prepare(Asteroids *field, const Setup *setup)
{
    assert(setup->seat_count <= MAX_SHIPS);
    *field = (Asteroids){
        .rules = (Rules)setup->rule_set,
        .revision = setup->revision ? setup->revision : ASTEROIDS_REVISION,
        .seed = setup->seed,
        .rng = {setup->seed},
        .partner_count = int_max(setup->seat_count - 1, 0),
    };
    field->lives = asteroids_rulebook(field)->lives;
    field->wave = asteroids_rulebook(field)->first_wave;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        ship_launch(field, seat);
}

void asteroids_start(Asteroids *field, const Setup *setup)
{
    asteroids_prepare(field, setup);
    asteroids_begin_wave(field);
}

/* Finds the first rock or enemy that a moving circle, the seat's ship or bullet, meets in this
 * tick. Applies a hit if `damages` is set. Returns whether the circle met anything. */
static bool hit_first_target(Asteroids *field, int seat, Body body, double radius, bool damages)
{
    for (int i = 0; i < field->rock_count; i++) {
        const Rock *rock = &field->rocks[i];
        if (torus_meet(body, rocks_body(field, rock), radius + rock->radius)) {
            if (damages)
                rocks_hit(field, i, seat);
            return true;
        }
    }
    for (int i = 0; i < field->enemy_count; i++) {
        const Enemy *enemy = &field->enemies[i];
        if (torus_meet(body, enemy->body, radius + enemy_radius(enemy))) {
            if (damages)
                enemy_hit(field, i, seat);
            return true;
        }
    }
    return false;
}

static bool hit_any_ship(Asteroids *field, Body bullet)
{
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        if (ship_is_vulnerable(field, seat) &&
            torus_meet(bullet, field->ships[seat].body, asteroids_rulebook(field)->ship_radius)) {
            ship_destroy(field, seat);
            return true;
        }
    }
    return false;
}

/* Returns whether a ship's bullet meets a hostile shot. A ship that faces its attacker can thrust
 * only along the line of fire, so it may shoot the shot down instead. The hostile shot is left
 * standing still, for advance_bullet() to remove. */
static bool shoot_down(Asteroids *field, Body bullet)
{
    for (Bullet *shot = field->bullets; shot < field->bullets + field->bullet_count; shot++) {
        if (shot->hostile && !vec_is_zero(shot->body.vel) &&
            torus_meet(bullet, shot->body, SHOOT_DOWN_REACH)) {
            shot->body.vel = vec(0, 0);
            return true;
        }
    }
    return false;
}

/* Returns whether the bullet flies on. */
static bool advance_bullet(Asteroids *field, Bullet *bullet)
{
    Body *body = &bullet->body;
    const bool can_shoot_down = asteroids_rulebook(field)->extras;
    if (bullet->hostile &&
        ((can_shoot_down && vec_is_zero(body->vel)) || hit_any_ship(field, *body)))
        return false;
    if (!bullet->hostile && ((can_shoot_down && shoot_down(field, *body)) ||
                             hit_first_target(field, bullet->owner, *body, 0, true))) {
        score_hit(field, bullet);
        return false;
    }
    body->pos = vec_step(body->pos, body->vel, TICK_SECONDS);
    const bool inside = vec_equal(body->pos, torus_wrap(body->pos));
    if (!inside && !bullet->hostile)
        score_miss(field, bullet);
    return inside;
}

/* Destroys a ship that touches a rock or an enemy. Only revision 1 scores for ramming, since
 * endless ships or rescues would make ramming a way to play. Even there the last ship leaves the
 * rock whole, so that the final picture shows what happened. */
static void crash_ship(Asteroids *field, int seat)
{
    const Rulebook *book = asteroids_rulebook(field);
    const bool damages = !book->extras && field->lives > 1 && !asteroids_is_crew(field);
    if (ship_is_vulnerable(field, seat) &&
        hit_first_target(field, seat, field->ships[seat].body, book->ship_radius, damages))
        ship_destroy(field, seat);
}

static void start_again_if_asked(Asteroids *field, const Command *commands)
{
    const Setup next = {.revision = field->revision,
                        .rule_set = (int)field->rules,
                        .seed = field->seed + 1,
                        .seat_count = asteroids_ship_count(field)};
    int buttons = 0;
    for (int seat = 0; seat < next.seat_count; seat++)
        buttons |= commands[seat].buttons;
    if (buttons & BUTTON_AGAIN)
        asteroids_start(field, &next);
}

void asteroids_step(Asteroids *field, const Command *commands)
{
    const int time_limit = asteroids_rulebook(field)->ticks;
    if (field->status != STATUS_PLAYING) {
        start_again_if_asked(field, commands);
        return;
    }
    field->tick = (field->tick + 1) % ASTEROIDS_MAX_COUNT;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (asteroids_has_ship(field, seat))
            ship_apply_command(field, seat, commands[seat]);
    /* Hits are tested over the whole tick, from the positions at the tick's start. */
    for (int i = field->bullet_count - 1; i >= 0; i--)
        if (!advance_bullet(field, &field->bullets[i]))
            field->bullets[i] = field->bullets[--field->bullet_count];
    pickups_advance(field);
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        crash_ship(field, seat);
        ship_advance(field, seat);
    }
    rocks_advance(field);
    for (int i = 0; i < field->enemy_count; i++)
        enemy_advance(field, &field->enemies[i]);
    crew_advance(field);
    if (field->status == STATUS_PLAYING)
        advance_wave(field);
    if (time_limit > 0 && field->tick >= time_limit)
        field->status = STATUS_WON;
}

/* Drawing ahead. */

/* A ship's shot is carried along with the ship until it is about this far off. */
#define MUZZLE_DISTANCE 0.3

static Vec coast(Body body)
{
    return torus_wrap(vec_step(body.pos, body.vel, TICK_SECONDS));
}

static bool within(Vec a, Vec b, double reach)
{
    const Vec apart = torus_offset(a, b);
    return vec_dot(apart, apart) <= reach * reach;
}

/* Returns where a hazard is after a tick, which is where it was if it would hit a ship. */
static Vec project_hazard(const Asteroids *field, Body body, double radius)
{
    const Vec pos = coast(body);
    const double reach = radius + asteroids_rulebook(field)->ship_radius;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (within(pos, field->ships[seat].body.pos, reach) && ship_is_vulnerable(field, seat))
            return body.pos;
    return pos;
}

static bool touches_hazard(const Asteroids *field, Vec pos)
{
    const double radius = asteroids_rulebook(field)->ship_radius;
    bool touches = false;
    for (const Rock *rock = field->rocks; rock < field->rocks + field->rock_count; rock++)
        touches = touches || within(pos, rock->body.pos, radius + rock->radius);
    for (const Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count; enemy++)
        touches = touches || within(pos, enemy->body.pos, radius + enemy_radius(enemy));
    for (const Bullet *shot = field->bullets; shot < field->bullets + field->bullet_count; shot++)
        touches = touches || (shot->hostile && within(pos, shot->body.pos, radius));
    return touches;
}

/* No key can change a ship's shot, so it is not drawn ahead. It then leaves from the ship, and
 * reaches a rock as the rock breaks. A hostile shot waits at the edge, where it will vanish. */
static void project_bullet(const Asteroids *field, Bullet *bullet)
{
    Body *body = &bullet->body;
    if (bullet->hostile) {
        if (vec_equal(coast(*body), vec_step(body->pos, body->vel, TICK_SECONDS)))
            body->pos = project_hazard(field, *body, 0);
    } else if (asteroids_has_ship(field, bullet->owner)) {
        const Body ship = field->ships[bullet->owner].body;
        const double flown = vec_length(torus_offset(ship.pos, body->pos)) / MUZZLE_DISTANCE;
        body->pos = coast((Body){body->pos, vec_scale(ship.vel, greater(0, 1 - flown))});
    }
}

void asteroids_project(void *state, const Command *commands)
{
    Asteroids *field = state;
    field->ticks_ahead++;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        Body *body = &field->ships[seat].body;
        if (!asteroids_has_ship(field, seat))
            continue;
        ship_project_command(field, seat, commands[seat]);
        if (!vec_is_zero(body->vel) &&
            !(ship_is_vulnerable(field, seat) && touches_hazard(field, coast(*body))))
            body->pos = coast(*body);
    }
    for (Rock *rock = field->rocks; rock < field->rocks + field->rock_count; rock++)
        rock->body.pos = project_hazard(field, rocks_body(field, rock), rock->radius);
    for (Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count; enemy++)
        enemy->body.pos = project_hazard(field, enemy->body, enemy_radius(enemy));
    for (int i = 0; i < field->bullet_count; i++)
        project_bullet(field, &field->bullets[i]);
    for (int i = 0; i < field->pickup_count; i++)
        field->pickups[i].body.pos = coast(field->pickups[i].body);
}
