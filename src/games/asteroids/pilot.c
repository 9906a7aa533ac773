#include "games/asteroids/asteroids.h"

#include "engine/angle.h"
#include "engine/torus.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/ship.h"
#include "games/asteroids/sight.h"
#include "games/asteroids/state.h"

/* How far ahead to look for collisions: longer dodges more, and shoots less. */
#define LOOK_AHEAD_SECONDS 0.9
/* How far ahead to look for the threat to shoot first. */
#define THREAT_SECONDS (3 * LOOK_AHEAD_SECONDS)
#define PANIC_SECONDS 0.12  /* a collision this soon cannot be dodged, so the ship jumps */
#define SAFE_GAP 0.025      /* a miss by a wider gap than this needs no dodging */
#define DODGE_SPEED 0.2     /* the speed that a dodge is assumed to gain */
#define IDLE_SPEED 0.03     /* a smaller error in the ship's velocity is not worth a thrust */
#define FETCH_SPEED 0.15    /* the speed on the way to a pick-up or a wreck */
#define FRIEND_DISTANCE 0.3 /* the ship moves away from a friend who is nearer than this */
#define MAX_TURN_RATE 140.0 /* degrees a second: faster is hard to follow, and costs bytes */

/* What the pilot knows in one tick. */
typedef struct {
    const Asteroids *field;
    const Ship *ship;
    int seat;
    Vec nose;
    int count;
    Hazard hazards[MAX_HAZARDS];
} Situation;

static bool threatens(const Situation *situation, const Hazard *hazard, double seconds)
{
    return sight_gap(situation->field, hazard, situation->ship->body.vel, seconds) < SAFE_GAP;
}

static bool is_worth_a_shot(const Hazard *hazard)
{
    return hazard->shootable &&
           !(hazard->explosive && vec_length(hazard->offset) < BLAST_RADIUS + 2 * SAFE_GAP);
}

static bool is_nearer_a_friend(const Situation *situation, Vec place)
{
    const Asteroids *field = situation->field;
    return asteroids_is_crew(field) && asteroids_nearest_ship(field, place) != situation->seat;
}

/* Turns towards the best target, and fires if the nose points at any target. */
static Command aim_and_fire(const Situation *situation)
{
    const Vec nose = situation->nose;
    Command command = {0};
    double least = INFINITY;
    for (int i = 0; i < situation->count; i++) {
        const Hazard *hazard = &situation->hazards[i];
        Vec aim;
        if (!is_worth_a_shot(hazard))
            continue;
        const bool reachable = sight_lead(situation->field, situation->seat, hazard, &aim);
        if (reachable && vec_dot(nose, aim) > 0 && fabs(vec_cross(nose, aim)) < hazard->radius)
            command.buttons = BUTTON_FIRE;
        /* The best target needs little turning and is near. A target on a collision course is
         * preferred, and one beyond an edge or nearer to a friend is put off. */
        const Vec place = vec_add(situation->ship->body.pos, hazard->offset);
        const double cost = 0.4 * vec_distance(nose, vec_unit(aim)) + vec_length(aim) + !reachable -
                            0.5 * threatens(situation, hazard, THREAT_SECONDS) +
                            0.4 * is_nearer_a_friend(situation, place);
        if (cost < least) {
            least = cost;
            command.turn = sight_turn(situation->field, situation->seat, aim);
        }
    }
    return command;
}

static double narrowest_gap(const Situation *situation, Vec vel, double seconds)
{
    double least = SAFE_GAP;
    for (int i = 0; i < situation->count; i++)
        least = lesser(least, sight_gap(situation->field, &situation->hazards[i], vel, seconds));
    return least;
}

/* Returns the thrust: -1, 0 or 1. It dodges if necessary, and otherwise gets as near to the wanted
 * velocity as the heading allows. */
static int choose_thrust(const Situation *situation, Vec wanted)
{
    static const int signs[] = {0, 1, -1};
    const Vec vel = situation->ship->body.vel;
    const Vec nose = situation->nose;
    const double lacking = vec_dot(vec_sub(wanted, vel), nose);
    int best = (lacking > IDLE_SPEED) - (lacking < -IDLE_SPEED);
    double widest =
        narrowest_gap(situation, vec_step(vel, nose, best * IDLE_SPEED), LOOK_AHEAD_SECONDS);
    for (int i = 0; i < COUNT_OF(signs); i++) {
        const double room = narrowest_gap(situation, vec_step(vel, nose, signs[i] * DODGE_SPEED),
                                          LOOK_AHEAD_SECONDS);
        if (room > widest) {
            widest = room;
            best = signs[i];
        }
    }
    return best;
}

static Vec shorter_way(const Situation *situation, Vec best, Vec place)
{
    const Vec way = torus_offset(situation->ship->body.pos, place);
    return vec_is_zero(best) || vec_length(way) < vec_length(best) ? way : best;
}

/* Returns the vector to the nearest wreck, or else to the nearest pick-up that no friend is nearer
 * to. Returns zero if there is neither, or if a threat has to be shot first. */
static Vec way_to_fetch(const Situation *situation)
{
    const Asteroids *field = situation->field;
    /* In a last stand some threat is always coming, so a cautious pilot would never rescue a
     * friend. */
    const double seconds = asteroids_is_last_stand(field) ? PANIC_SECONDS : THREAT_SECONDS;
    Vec best = {0};
    for (int i = 0; i < situation->count; i++)
        if (is_worth_a_shot(&situation->hazards[i]) &&
            threatens(situation, &situation->hazards[i], seconds))
            return best;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (asteroids_is_wreck(field, seat))
            best = shorter_way(situation, best, field->ships[seat].body.pos);
    if (!vec_is_zero(best))
        return best;
    for (int i = 0; i < field->pickup_count; i++)
        if (!is_nearer_a_friend(situation, field->pickups[i].body.pos))
            best = shorter_way(situation, best, field->pickups[i].body.pos);
    return best;
}

/* Returns a velocity towards the middle, from where every rock is in range, but away from nearby
 * friends. */
static Vec idle_velocity(const Situation *situation)
{
    const Asteroids *field = situation->field;
    const Vec pos = situation->ship->body.pos;
    Vec wanted = vec_scale(vec_sub(vec(0.5, 0.5), pos), 0.3);
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        const Vec away = torus_offset(field->ships[seat].body.pos, pos);
        if (seat != situation->seat && asteroids_has_ship(field, seat))
            wanted = vec_step(wanted, vec_is_zero(away) ? situation->nose : vec_unit(away),
                              greater(FRIEND_DISTANCE - vec_length(away), 0));
    }
    return wanted;
}

/* For rules in which a miss resets the multiplier: waits for each shot to land before firing the
 * next. */
static Command fire_with_care(const Situation *situation, Command command)
{
    const Asteroids *field = situation->field;
    const double max_turn = MAX_TURN_RATE / asteroids_rulebook(field)->turn_rate;
    AimLock lock;
    command.turn = clamp(command.turn, -max_turn, max_turn);
    command.buttons = 0;
    if (ship_shots_in_flight(field, situation->seat) == 0 &&
        ship_can_fire(field, situation->seat) && sight_lock(field, situation->seat, &lock) &&
        is_worth_a_shot(&lock.hazard)) {
        command.turn = sight_turn(field, situation->seat, lock.aim);
        command.buttons = BUTTON_FIRE;
    }
    return command;
}

static Command fly(void *memory, const void *state, int seat)
{
    const Asteroids *field = state;
    const Ship *ship = &field->ships[seat];
    Situation situation = {field, ship, seat, angle_direction(ship->heading)};
    (void)memory;
    if (asteroids_is_choosing(field))
        return (Command){.buttons = BUTTON_CHOOSE};
    situation.count = sight_list_hazards(field, seat, situation.hazards);
    Command command = aim_and_fire(&situation);
    Vec wanted = idle_velocity(&situation);
    const Vec way = way_to_fetch(&situation);
    if (!vec_is_zero(way)) {
        wanted = vec_scale(vec_unit(way), FETCH_SPEED);
        command.turn = sight_turn(field, seat, vec_step(wanted, ship->body.vel, -0.6));
    }
    command.thrust.y = choose_thrust(&situation, wanted);
    if (!asteroids_rulebook(field)->extras)
        return command;
    command = fire_with_care(&situation, command);
    if (ship_is_vulnerable(field, seat) &&
        narrowest_gap(&situation, ship->body.vel, PANIC_SECONDS) < 0)
        command.buttons |= BUTTON_JUMP;
    return command;
}

const BuiltinPilot ASTEROIDS_GUNNER = {.name = "gunner", .about = "clears waves", .fly = fly};
