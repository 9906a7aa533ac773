#include "support/regular.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "games/asteroids/controls.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/sight.h"
#include "games/bounce/controls.h"
#include "games/bounce/rules.h"
#include "games/melee/controls.h"

#include <stdlib.h>
#include <string.h>

enum { QUICKEST_TICKS = 25, SLOWEST_TICKS = 40 };

void regular_start(Regular *regular, DailyKind kind, const Session *session, uint64_t seed)
{
    *regular = (Regular){kind, {seed}, .shooter = {SKILL_SHOOTING, {~seed}}, .explosive = NO_ID};
    if (kind == DAILY_NINE_FUEL || kind == DAILY_SHOWDOWN)
        regular->careful = careful_start(session->state, seed);
    if (kind == DAILY_ROCKFALL || kind == DAILY_DEMOLITION) /* they have had time to look */
        regular->shooter.heading = ((const Asteroids *)session->state)->ships[0].heading;
    regular->cruise = rng_between(&regular->rng, 0.15, 0.25);
    /* Without the guard they pass a gate more slowly. */
    regular->passing = kind == DAILY_HAIRPINS ? rng_between(&regular->rng, 0.06, 0.13)
                                              : rng_between(&regular->rng, 0.08, 0.16);
    regular->eagerness = rng_between(&regular->rng, 0, 0.7);
    regular->aims = 30 + rng_below(&regular->rng, 90);
}

/* Flying a ball. */

#define TURNING_SPEED 0.04

static int key_towards(Vec wish)
{
    static const SteeringAction keys[] = {STEERING_RIGHT,   STEERING_UP_RIGHT,  STEERING_UP,
                                          STEERING_UP_LEFT, STEERING_LEFT,      STEERING_DOWN_LEFT,
                                          STEERING_DOWN,    STEERING_DOWN_RIGHT};
    return (int)(vec_is_zero(wish) ? STEERING_COAST : keys[angle_octant(wish)]);
}

static int fly_hairpins(const Regular *regular, const Duel *duel)
{
    const Space space = duel_space(duel);
    const Body body = duel->balls[RED].body;
    const Vec *gates = duel->arena.fuel;
    double straightness = 1;
    if (duel->arena.fuel_count > 1)
        straightness = (1 + vec_dot(vec_unit(vec_sub(gates[0], body.pos)),
                                    vec_unit(vec_sub(gates[1], gates[0])))) /
                       2;
    return key_towards(
        steer_to(&space, body, gates[0],
                 (Pace){regular->cruise,
                        TURNING_SPEED + (regular->passing - TURNING_SPEED) * straightness}));
}

/* They make for the nearest ball that they can catch, or else the nearest fuel. They boost only for
 * free, and only if they are already thrusting the right way with far to go. */
static int fly_round_up(Regular *regular, const Melee *melee)
{
    const MeleeBall *own = &melee->balls[0];
    const Space space = melee_space(melee);
    const Vec soon = vec_step(own->body.pos, own->body.vel, 0.5);
    Vec prey[MAX_SEATS];
    int count = 0;
    for (int seat = 1; seat < melee->ball_count; seat++)
        if (melee_can_catch(own, &melee->balls[seat]))
            prey[count++] = melee->balls[seat].body.pos;
    if (count == 0 && melee->fuel_count == 0)
        return STEERING_BRAKE;
    const Vec target = count > 0
                           ? prey[collide_nearest(soon, prey, count)]
                           : melee->fuel[collide_nearest(soon, melee->fuel, melee->fuel_count)];
    const Vec wish = steer_to(&space, own->body, target, (Pace){regular->cruise, regular->passing});
    const bool helps = own->fuel == 0 && melee_can_boost(own) && vec_length(wish) > 0.12 &&
                       vec_dot(vec_unit(wish), vec_unit(own->acceleration)) > 0.9;
    return helps && rng_between(&regular->rng, 0, 1) < regular->eagerness ? MELEE_BOOST
                                                                          : key_towards(wish);
}

/* Throwing. */

/* Judges a throw by its aiming dots: the fuel that they cross, and how near they come to one more.
 */
static double judge_throw(const Bounce *bounce, Shot shot)
{
    static Bounce trial;
    double nearest = 1;
    trial = *bounce;
    bounce_step(&trial, (Command){level_shot_velocity(shot), .buttons = BOUNCE_THROW});
    while (trial.flying && trial.throw_ticks * TICK_SECONDS < trial.level.preview) {
        bounce_step(&trial, (Command){0});
        for (int i = 0; i < trial.level.fuel_count; i++)
            if (!bounce_has_taken(&trial, i))
                nearest = lesser(nearest, vec_distance(trial.ball.pos, trial.level.fuel[i]));
    }
    return trial.put_back_cause == PUT_BACK_MINE ? -INFINITY : trial.tally.throw_fuel - nearest;
}

/* Returns the throw that is one tap away in aim, in power, in both or in neither. */
static Shot nudge(Regular *regular, Shot shot)
{
    shot.angle = int_wrap(shot.angle + SHOT_ANGLE_STEP * (rng_below(&regular->rng, 3) - 1), 360);
    shot.power = int_clamp(shot.power + SHOT_POWER_STEP * (rng_below(&regular->rng, 3) - 1),
                           SHOT_POWER_STEP, SHOT_FULL_POWER);
    return shot;
}

/* They spend two thirds of their looks on throws of all sorts, and the rest on bettering the best.
 * The dots are coarse, so one throw in three is then a tap off. */
static Shot choose_throw(Regular *regular, const Bounce *bounce)
{
    Shot best = {90, 50};
    double best_worth = -INFINITY;
    for (int i = 0; i < regular->aims; i++) {
        Shot shot = nudge(regular, best);
        if (3 * i < 2 * regular->aims) {
            const int angles =
                bounce->ball.pos.y > 0.1 ? 120 : 61; /* from a ledge, downwards too */
            shot.angle = SHOT_ANGLE_STEP * rng_below(&regular->rng, angles);
            shot.power = SHOT_POWER_STEP * (10 + rng_below(&regular->rng, 41));
        }
        const double worth = judge_throw(bounce, shot);
        if (worth > best_worth) {
            best_worth = worth;
            best = shot;
        }
    }
    return rng_below(&regular->rng, 3) == 0 ? nudge(regular, best) : best;
}

static int play_golf(Regular *regular, const Bounce *bounce, const BounceControls *controls)
{
    const Shot shot = bounce_controls_shot(controls);
    if (bounce->flying)
        return REGULAR_NO_KEY;
    if (regular->wanted.power == 0)
        regular->wanted = choose_throw(regular, bounce);
    const int turn = int_wrap(regular->wanted.angle - shot.angle, 360);
    if (turn != 0)
        return turn < 180 ? BOUNCE_ACTION_LEFT : BOUNCE_ACTION_RIGHT;
    if (regular->wanted.power != shot.power)
        return regular->wanted.power > shot.power ? BOUNCE_ACTION_HARDER : BOUNCE_ACTION_SOFTER;
    regular->wanted.power = 0;
    return BOUNCE_ACTION_THROW;
}

/* Shooting. */

enum {
    GLANCE_TICKS = 4, /* so that the oldest of their pictures is a reaction time old */
    FORESIGHT_TICKS = 1000,
    PATIENCE_TICKS = 3500, /* until then they wait for a blast that takes three stones */
    SHOT_TO_BLAST_TICKS = 70,
    TIMING_ERROR_TICKS = 70,
};

static const Rock *find_explosive(const Asteroids *field, int id)
{
    for (const Rock *rock = field->rocks; rock < field->rocks + field->rock_count; rock++)
        if (rock->kind == ROCK_EXPLOSIVE && rock->fuse_ticks == 0 &&
            (id == NO_ID || rock->id == id))
            return rock;
    return NULL;
}

static int stones_in_blast(const Asteroids *field, const Rock *explosive, int ticks_ahead)
{
    int count = 0;
    for (const Rock *rock = field->rocks; rock < field->rocks + field->rock_count; rock++) {
        const Vec at =
            torus_wrap(vec_step(rock->body.pos, rock->body.vel, ticks_ahead * TICK_SECONDS));
        count += rock->kind == ROCK_STONE &&
                 vec_length(torus_offset(explosive->body.pos, at)) <= BLAST_RADIUS;
    }
    return count;
}

/* They pick the explosive whose ring will be fullest soon, and misjudge the moment a little. */
static void choose_blast(Regular *regular, const Asteroids *field)
{
    int most = field->tick < PATIENCE_TICKS ? 2 : -1;
    regular->explosive = NO_ID;
    for (int ahead = 200; ahead <= FORESIGHT_TICKS; ahead += 25) {
        for (const Rock *rock = field->rocks; rock < field->rocks + field->rock_count; rock++) {
            if (rock->kind == ROCK_EXPLOSIVE && rock->fuse_ticks == 0 &&
                stones_in_blast(field, rock, ahead) > most) {
                most = stones_in_blast(field, rock, ahead);
                regular->explosive = rock->id;
                regular->fire_tick = field->tick + ahead - SHOT_TO_BLAST_TICKS;
            }
        }
    }
    regular->fire_tick += rng_below(&regular->rng, 2 * TIMING_ERROR_TICKS) - TIMING_ERROR_TICKS;
}

/* While any explosive is left, they attend to no rock but the one that they wait to blow up. */
static void ignore_other_rocks(Regular *regular, const Asteroids *field, Picture *picture)
{
    int count = 0;
    if (regular->explosive == NO_ID || !find_explosive(field, regular->explosive))
        choose_blast(regular, field);
    const Rock *chosen =
        regular->explosive == NO_ID ? NULL : find_explosive(field, regular->explosive);
    for (const Thing *thing = picture->things; thing < picture->things + picture->count; thing++)
        if (thing->kind != THING_TARGET || (chosen && thing->radius == chosen->radius &&
                                            collide_circles(thing->at, chosen->body.pos, 0.05)))
            picture->things[count++] = *thing;
    picture->count = count;
}

static void look(const Session *session, Picture *picture)
{
    static Scene scene;
    const View view = {.seats = {{PILOT_PERSON_NAME, session->seats[0].memory, .aim = true}},
                       .row_height = 1.0 / PERSON_ARENA_ROWS,
                       .in_mission = true};
    scene_clear(&scene);
    session->game->draw(session->state, &view, &scene);
    picture_from_scene(picture, &scene);
    picture->time = session->tick * TICK_SECONDS;
}

static int shoot(Regular *regular, const Session *session)
{
    const Asteroids *field = session->state;
    const Action *actions = session->game->controls->actions;
    Picture *picture = &regular->pictures[regular->glances++ % REGULAR_PICTURES];
    bool waits = false;
    AimLock lock;
    look(session, picture);
    if (find_explosive(field, NO_ID)) {
        ignore_other_rocks(regular, field, picture);
        waits = regular->explosive == NO_ID || field->tick < regular->fire_tick;
    }
    if (regular->glances >= REGULAR_PICTURES)
        person_see(&regular->shooter, &regular->pictures[regular->glances % REGULAR_PICTURES]);
    if (waits && regular->explosive != NO_ID && sight_lock(field, 0, &lock) &&
        lock.hazard.explosive &&
        collide_circles(vec_add(field->ships[0].body.pos, lock.hazard.offset),
                        find_explosive(field, regular->explosive)->body.pos, 0.01))
        return REGULAR_NO_KEY; /* they are on target, and keep still */
    const char *name = person_act(&regular->shooter, picture->time);
    for (int action = 0; name && actions[action].name; action++)
        if (strcmp(actions[action].name, name) == 0 && !(waits && action == ASTEROIDS_FIRE))
            return action;
    return REGULAR_NO_KEY;
}

int regular_key(Regular *regular, const Session *session, int *wait)
{
    *wait = QUICKEST_TICKS + rng_below(&regular->rng, SLOWEST_TICKS - QUICKEST_TICKS + 1);
    switch (regular->kind) {
    case DAILY_NINE_FUEL:
        return (int)careful_key(&regular->careful, session->state, wait);
    case DAILY_SHOWDOWN:
        return (int)careful_duel_key(&regular->careful, session->state, RED, wait);
    case DAILY_HAIRPINS:
        return fly_hairpins(regular, session->state);
    case DAILY_ROUND_UP:
        return fly_round_up(regular, session->state);
    case DAILY_GOLF:
        return play_golf(regular, session->state, session->seats[0].memory);
    default:
        *wait = GLANCE_TICKS;
        return shoot(regular, session);
    }
}
