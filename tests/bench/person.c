#include "bench/person.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "engine/steer.h"
#include "engine/torus.h"

#include <string.h>

/* Seeing. */

#define HEADING_STEP 22.5
#define LONGEST_ECHO_SECONDS 0.6
#define SAME_THING_DISTANCE 0.09 /* two rows: a thing that is further off is another thing */
#define ROUNDING_VARIANCE 1.1e-4 /* of a place that is rounded to a cell, on either axis */

static double degrees_of(Vec direction)
{
    return atan2(direction.y, direction.x) * 180 / ANGLE_PI;
}

static Vec centre_of_cell(Vec at)
{
    const double rows = PERSON_ARENA_ROWS;
    return vec((floor(at.x * 2 * rows) + 0.5) / (2 * rows), (floor(at.y * rows) + 0.5) / rows);
}

/* Returns a ThingKind, or -1 for a shape that the person does not attend to. */
static int kind_of(const Shape *shape, bool wraps)
{
    const bool small = shape->kind == SHAPE_GLYPH || shape->kind == SHAPE_SHOT;
    if (shape->kind == SHAPE_SHIP || shape->kind == SHAPE_BALL)
        return shape->badge <= BADGE_NONE || shape->badge == BADGE_OWN ? THING_OWN : THING_BALL;
    if (shape->kind == SHAPE_SPHERE)
        return THING_MINE;
    if (shape->kind == SHAPE_ROCK || shape->kind == SHAPE_SAUCER)
        return THING_TARGET;
    if (!small || shape->boxed)
        return -1;
    if (!wraps)
        return shape->role == ROLE_FUEL || shape->role == ROLE_ACCENT ? THING_FUEL : -1;
    if (shape->role == ROLE_RED || shape->role == ROLE_WARNING) /* an enemy's shot */
        return THING_TARGET;
    return shape->role == ROLE_ACCENT ? THING_SIGHT : -1;
}

void picture_from_scene(Picture *picture, const Scene *scene)
{
    picture->wraps = scene->wraps;
    picture->counting_down = scene->countdown > 0;
    picture->count = picture->own_shots = 0;
    for (const Shape *shape = scene->shapes; shape < scene->shapes + scene->shape_count; shape++) {
        const int kind = kind_of(shape, scene->wraps);
        picture->own_shots += shape->kind == SHAPE_SHOT || shape->glyph == U'•' ? kind < 0 : 0;
        if (kind < 0 || picture->count == PERSON_MAX_THINGS)
            continue;
        picture->things[picture->count++] =
            (Thing){(ThingKind)kind,
                    shape->role,
                    kind == THING_BALL ? shape->badge : BADGE_NONE,
                    centre_of_cell(shape->at),
                    shape->kind == SHAPE_SHOT ? 0 : shape->radius,
                    (int)shape->glyph - '0',
                    HEADING_STEP * round(degrees_of(shape->along) / HEADING_STEP)};
    }
}

static double ball_thrust(const Person *person)
{
    return person->skill == SKILL_MELEE ? 0.14 : 0.1;
}

/* Returns the acceleration that the person's keys had ordered at that time. */
static Vec ordered_at(const Person *person, double time)
{
    int key = 0;
    while (key < PERSON_REMEMBERED_KEYS - 1 && person->keys[key].time > time)
        key++;
    return vec_scale(person->keys[key].thrust, person->counting_down ? 0 : ball_thrust(person));
}

/* Returns where the person expects the thing to be at a time after the latest picture. */
static Body expect(const Person *person, const Track *track, double time)
{
    const int steps = track->thing.kind == THING_OWN ? 8 : 1;
    const double step = (time - person->seen_at) / steps;
    Body body = track->body;
    for (int i = 0; i < steps; i++) {
        const Vec push = track->thing.kind == THING_OWN
                             ? ordered_at(person, person->seen_at + (i + 0.5) * step)
                             : vec(0, 0);
        body.pos = vec_step(body.pos, vec_step(body.vel, push, step / 2), step);
        body.vel = vec_step(body.vel, push, step);
    }
    return body;
}

/* How freely a thing's velocity is expected to change: the variance that it gains in a second. */
static double restlessness(const Thing *thing)
{
    if (thing->kind == THING_BALL)
        return 0.01;
    if (thing->kind == THING_OWN)
        return 0.002;
    return thing->kind == THING_TARGET && thing->role != ROLE_ROCK ? 0.001 : 0.00005;
}

/* `track->body` is what was expected, `seconds` after the picture before. */
static void correct(Track *track, const Thing *thing, double seconds)
{
    const Vec surprise = torus_offset(track->body.pos, thing->at);
    track->pos_variance += seconds * (2 * track->covariance + seconds * track->vel_variance);
    track->covariance += seconds * track->vel_variance;
    track->vel_variance += seconds * restlessness(thing);
    const double pos_gain = track->pos_variance / (track->pos_variance + ROUNDING_VARIANCE);
    const double vel_gain = track->covariance / (track->pos_variance + ROUNDING_VARIANCE);
    track->body.pos = torus_wrap(vec_step(track->body.pos, surprise, pos_gain));
    track->body.vel = vec_step(track->body.vel, surprise, vel_gain);
    track->vel_variance -= vel_gain * track->covariance;
    track->pos_variance *= 1 - pos_gain;
    track->covariance *= 1 - pos_gain;
    track->thing = *thing;
}

static bool looks_alike(const Thing *a, const Thing *b)
{
    return a->kind == b->kind && a->radius == b->radius &&
           (a->kind != THING_BALL || a->role == b->role);
}

static bool stands_still(const Thing *thing)
{
    return thing->kind == THING_FUEL || thing->kind == THING_MINE || thing->kind == THING_SIGHT;
}

/* Removes the track that is most like the thing from `old`, and returns it brought up to date. */
static Track follow(Track *old, int *count, const Thing *thing, double seconds)
{
    const double speed = thing->radius > 0 ? 0.06 : 0.3; /* shots are faster than the rest */
    double least = stands_still(thing) ? 1e-9 : SAME_THING_DISTANCE * SAME_THING_DISTANCE;
    int best = -1;
    for (int i = 0; i < *count; i++) {
        if (!looks_alike(&old[i].thing, thing))
            continue;
        const Vec apart = torus_offset(old[i].body.pos, thing->at);
        if (vec_dot(apart, apart) < least) {
            least = vec_dot(apart, apart);
            best = i;
        }
    }
    if (best < 0)
        return (Track){*thing, {thing->at}, ROUNDING_VARIANCE, .vel_variance = speed * speed};
    Track track = old[best];
    old[best] = old[--*count];
    if (!stands_still(thing))
        correct(&track, thing, seconds);
    return track;
}

static void learn_echo(Person *person, const Picture *picture)
{
    const double weight = 0.3;
    const double waited = picture->time - person->fired_at;
    if (person->timing && waited > 0 && picture->own_shots > person->own_shots) {
        person->echo += weight * (waited - person->echo);
        person->timing = false;
    }
    person->timing = person->timing && waited < LONGEST_ECHO_SECONDS;
    person->own_shots = picture->own_shots;
}

void person_see(Person *person, const Picture *picture)
{
    Track old[PERSON_MAX_THINGS];
    int count = person->track_count;
    for (int i = 0; i < count; i++) {
        old[i] = person->tracks[i];
        old[i].body = expect(person, &old[i], picture->time);
    }
    for (int i = 0; i < picture->count; i++)
        person->tracks[i] =
            follow(old, &count, &picture->things[i], picture->time - person->seen_at);
    learn_echo(person, picture);
    person->track_count = picture->count;
    person->seen_at = picture->time;
    person->counting_down = picture->counting_down;
}

static Track *find(Person *person, ThingKind kind)
{
    for (Track *track = person->tracks; track < person->tracks + person->track_count; track++)
        if (track->thing.kind == kind)
            return track;
    return NULL;
}

/* Makes the track the only chosen one. It may be NULL. */
static void choose(Person *person, const Track *chosen)
{
    for (Track *track = person->tracks; track < person->tracks + person->track_count; track++)
        track->chosen = track == chosen;
}

/* Flying a ball. */

#define HOLD_SECONDS 0.25   /* an order is expected to stand for this long */
#define TAKEN_SECONDS 0.7   /* a fuel that the ball seemed to touch is ignored for this long */
#define LOYALTY_SECONDS 0.4 /* another target must be this much sooner than the chosen one */
#define FLEEING_SECONDS 0.9 /* the person flees from a hunter that could arrive this soon */
#define LONGEST_SECONDS 6.0

/* Returns how soon a ball with that thrust could come within `reach` of a coasting target. */
static double seconds_to(Body body, Body target, double thrust, double reach)
{
    const double step = 0.1;
    const Vec offset = vec_sub(target.pos, body.pos);
    const Vec drift = vec_sub(target.vel, body.vel);
    int steps = 0;
    for (; steps * step < LONGEST_SECONDS; steps++) {
        const double seconds = steps * step;
        if (vec_length(vec_step(offset, drift, seconds)) <= reach + thrust * seconds * seconds / 2)
            break;
    }
    return steps * step;
}

/* Returns the fuel or the prey that can be had soonest. Prey is worth more to a fuller ball. */
static Track *choose_goal(Person *person, const Track *own, Body body, double now)
{
    const int full = 5;
    const double reach = own->thing.radius + 0.01;
    Track *best = NULL;
    double least = INFINITY;
    for (Track *track = person->tracks; track < person->tracks + person->track_count; track++) {
        const bool fuel = track->thing.kind == THING_FUEL && own->thing.digit != full;
        if (!fuel && track->thing.badge != BADGE_PREY)
            continue;
        const Body goal = expect(person, track, now);
        if (fuel && now > track->done_until + TAKEN_SECONDS &&
            collide_circles(body.pos, goal.pos, reach))
            track->done_until = now + TAKEN_SECONDS;
        const double seconds = seconds_to(body, goal, ball_thrust(person), reach) -
                               LOYALTY_SECONDS * track->chosen -
                               (fuel ? 0 : 0.5 * (own->thing.digit - 3));
        if (now >= track->done_until && seconds < least) {
            least = seconds;
            best = track;
        }
    }
    choose(person, best);
    return best;
}

static const Track *worst_hunter(const Person *person, Body body, double now)
{
    const Track *worst = NULL;
    double least = FLEEING_SECONDS;
    for (int i = 0; i < person->track_count; i++) {
        const Track *track = &person->tracks[i];
        if (track->thing.badge != BADGE_HUNTER)
            continue;
        const double seconds = seconds_to(expect(person, track, now), body, ball_thrust(person),
                                          2 * track->thing.radius);
        if (seconds < least) {
            least = seconds;
            worst = track;
        }
    }
    return worst;
}

static Vec wish_for_ball(Person *person, const Track *own, double now)
{
    static const Evasion evasion = {5, 0.1, 0.1, 0.05};
    const Pace pace = person->skill == SKILL_MELEE ? (Pace){0.2, 0.14} : (Pace){0.18, 0.07};
    Vec mines[PERSON_MAX_THINGS];
    Space space = {mines, .ball_radius = own->thing.radius, .thrust = ball_thrust(person)};
    for (int i = 0; i < person->track_count; i++) {
        if (person->tracks[i].thing.kind == THING_MINE) {
            mines[space.mine_count++] = person->tracks[i].body.pos;
            space.mine_radius = person->tracks[i].thing.radius;
        }
    }
    const Body body = expect(person, own, now);
    const Track *hunter = worst_hunter(person, body, now);
    const Track *goal = choose_goal(person, own, body, now);
    if (hunter)
        return evade_wish(&space, body, expect(person, hunter, now), evasion);
    if (!goal)
        return steer_to(&space, body, vec(0.5, 0.5), (Pace){pace.arrival, 0});
    if (goal->thing.kind == THING_FUEL)
        return steer_to(&space, body, goal->body.pos, pace);
    return steer_to(&space, body, steer_lead(&space, body, expect(person, goal, now)), pace);
}

static const char *fly_ball(Person *person, const Track *own, double now)
{
    static const char *const names[] = {"right", "up-right",  "up",   "up-left",
                                        "left",  "down-left", "down", "down-right"};
    const Vec wish = wish_for_ball(person, own, now);
    const int octant = angle_octant(wish);
    const Vec thrust = angle_direction(45.0 * octant);
    const bool standing = vec_equal(thrust, person->keys[0].thrust);
    /* A key that seems to have been lost is pressed again. */
    if (vec_is_zero(wish) || (standing && now < person->keys[0].time + 4 * HOLD_SECONDS))
        return NULL;
    memmove(person->keys + 1, person->keys, sizeof person->keys - sizeof *person->keys);
    person->keys[0].time = now;
    person->keys[0].thrust = thrust;
    return names[octant];
}

/* Shooting, from a ship that stays where it is. */

#define SHOT_SPEED 0.9
#define RUN_SECONDS 0.28     /* a tap this soon after another surely goes on with its run */
#define NEW_RUN_SECONDS 0.35 /* and one this late surely does not */
#define TURN_SECONDS 0.12    /* most turns are over this long after their tap shows */
#define ASSIST_DEGREES 5.0   /* the aim assist makes up for an error of this much */
#define JUMP_SECONDS 0.3     /* the person jumps from what will hit the ship this soon */
#define COOLING_SECONDS 3.0

static double turn_between(double from, double to)
{
    return angle_wrap(to - from + 180) - 180;
}

/* Returns the seconds until the target hits the ship, or INFINITY if it will pass. */
static double seconds_to_impact(const Track *ship, Body target, double radius)
{
    const Vec offset = torus_offset(target.pos, ship->body.pos);
    const double reach = radius + ship->thing.radius;
    const double closing = vec_dot(target.vel, vec_unit(offset));
    if (closing <= 0 || fabs(vec_cross(vec_unit(target.vel), offset)) > reach + 0.01)
        return INFINITY;
    return (vec_length(offset) - reach) / closing;
}

/* Returns the vector from the ship to where a shot fired now would meet the target. */
static Vec aim_at(const Track *ship, Body target)
{
    const Vec offset = vec_sub(torus_wrap(target.pos), ship->body.pos);
    return vec_step(offset, target.vel, vec_length(offset) / SHOT_SPEED);
}

/* Returns the target that is nearest and needs the least turning, unless another is a danger. */
static Track *choose_target(Person *person, const Track *ship, double now, double *soonest_impact)
{
    Track *best = NULL;
    double least = INFINITY;
    for (Track *track = person->tracks; track < person->tracks + person->track_count; track++) {
        if (track->thing.kind != THING_TARGET || now < track->done_until)
            continue;
        const Body target = expect(person, track, now);
        const Vec aim = aim_at(ship, target);
        const double impact = seconds_to_impact(ship, target, track->thing.radius);
        const double cost = fabs(turn_between(person->heading, degrees_of(aim))) / 150 +
                            2 * vec_length(aim) - greater(0, 3 - impact) -
                            LOYALTY_SECONDS * track->chosen;
        *soonest_impact = lesser(*soonest_impact, impact);
        if ((track->thing.radius > 0 || impact < INFINITY) && cost < least) {
            least = cost;
            best = track;
        }
    }
    choose(person, best);
    return best;
}

/* Returns the target that the sight marks, if the ship has not been turned away since. */
static Track *sighted_target(Person *person, const Track *ship)
{
    const Track *sight = find(person, THING_SIGHT);
    Track *best = NULL;
    double least = SAME_THING_DISTANCE;
    if (!sight ||
        fabs(turn_between(person->heading, degrees_of(vec_sub(sight->body.pos, ship->body.pos)))) >
            HEADING_STEP)
        return NULL;
    for (Track *track = person->tracks; track < person->tracks + person->track_count; track++) {
        const Vec meeting = vec_add(ship->body.pos, aim_at(ship, track->body));
        const double gap = vec_distance(meeting, sight->body.pos) - track->thing.radius;
        if (track->thing.kind == THING_TARGET && gap < least) {
            least = gap;
            best = track;
        }
    }
    return best;
}

static const char *fire_at(Person *person, const Track *ship, Track *target, double now)
{
    const Vec aim = aim_at(ship, expect(person, target, now));
    const double error = turn_between(person->heading, degrees_of(aim));
    target->done_until =
        now + vec_length(aim) / SHOT_SPEED + PERSON_REACTION_SECONDS + person->echo + 0.15;
    person->timing = now > person->fired_at + LONGEST_ECHO_SECONDS;
    person->fired_at = now;
    person->heading += clamp(error, -ASSIST_DEGREES, ASSIST_DEGREES);
    person->run = 0;
    return "fire";
}

/* Quick taps turn further and further, so a small turn may have to wait for the run to end. */
static const char *turn_by(Person *person, double degrees, double now)
{
    static const double run_degrees[] = {7.5, 22.5, 60, 90, 90};
    const int sign = degrees > 0 ? 1 : -1;
    const double waited = now - person->turned_at;
    const int run = waited < NEW_RUN_SECONDS ? int_max(person->run * sign, 0) : 0;
    if (run > 0 && (waited > RUN_SECONDS || fabs(degrees) < 0.6 * run_degrees[run]))
        return NULL;
    person->heading += sign * run_degrees[run];
    person->run = sign * int_min(run + 1, 4);
    person->turned_at = now;
    return sign > 0 ? "left" : "right";
}

static const char *shoot(Person *person, const Track *ship, double now)
{
    const double drift = turn_between(ship->thing.heading, person->heading);
    double impact = INFINITY;
    const double settled = person->seen_at - person->turned_at - person->echo;
    if (settled > 2 * TURN_SECONDS)
        person->heading = ship->thing.heading + clamp(drift, -HEADING_STEP / 2, HEADING_STEP / 2);
    Track *target = choose_target(person, ship, now, &impact);
    Track *sighted = sighted_target(person, ship);
    if (sighted && now >= sighted->done_until && (impact > 1 || sighted == target))
        return fire_at(person, ship, sighted, now);
    if (impact < JUMP_SECONDS && now > person->jumped_at + COOLING_SECONDS) {
        person->jumped_at = now;
        return "hyperspace";
    }
    if (!target)
        return NULL;
    const Vec aim = aim_at(ship, expect(person, target, now));
    const double error = turn_between(person->heading, degrees_of(aim));
    const double width = degrees_of(vec(vec_length(aim), 0.7 * target->thing.radius));
    if (fabs(error) > width + ASSIST_DEGREES)
        return turn_by(person, error, now);
    return settled > TURN_SECONDS ? turn_by(person, error, now) : NULL;
}

/* About four keys a second. */
#define QUICKEST_KEY_SECONDS 0.2
#define SLOWEST_KEY_SECONDS 0.27
#define GLANCE_SECONDS 0.04 /* between two decisions to press nothing */

const char *person_act(Person *person, double now)
{
    const Track *own = find(person, THING_OWN);
    if (!own)
        memset(person->keys, 0, sizeof person->keys); /* a ball comes back with its engine off */
    if (!own || now < person->next_key_at)
        return NULL;
    const char *action = NULL;
    if (person->skill != SKILL_SHOOTING)
        action = fly_ball(person, own, now);
    else if (!person->counting_down)
        action = shoot(person, own, now);
    person->next_key_at =
        now + (action ? rng_between(&person->rng, QUICKEST_KEY_SECONDS, SLOWEST_KEY_SECONDS)
                      : GLANCE_SECONDS);
    return action;
}
