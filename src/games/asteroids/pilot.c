#include "games/asteroids/pilot.h"

#include "engine/angle.h"
#include "engine/torus.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/rulebook.h"
#include "games/asteroids/ship.h"
#include "games/asteroids/sight.h"

#define LOOK_SECONDS 0.9 /* ahead for collisions: longer dodges more, and shoots less */
#define THREAT_SECONDS (3 * LOOK_SECONDS) /* ahead for what to shoot first */
#define PANIC_SECONDS 0.12                /* a collision this near cannot be dodged */
#define COMFORT 0.025                     /* a wider miss than this needs no dodging */
#define DODGE_SPEED 0.2                   /* that a dodge is reckoned to gain */
#define IDLE_SPEED 0.03                   /* a smaller error in its drift is not worth a thrust */
#define FETCH_SPEED 0.15                  /* towards a pick-up or a wreck */
#define FRIEND_DISTANCE 0.3               /* within which it makes way for a friend */
#define CALM_TURN_RATE 140.0 /* degrees a second: faster is hard to follow, and costs bytes */

/* What it knows in one tick. */
typedef struct {
    const Asteroids *field;
    const Ship *ship;
    int seat;
    Vec nose;
    int count;
    Object objects[SIGHT_MAX_OBJECTS];
} Outlook;

static bool threatens(const Outlook *outlook, const Object *object, double seconds)
{
    return sight_gap(outlook->field, object, outlook->ship->body.vel, seconds) < COMFORT;
}

static bool is_worth_a_shot(const Object *object)
{
    return object->shootable &&
           !(object->explosive && vec_length(object->offset) < BLAST_RADIUS + 2 * COMFORT);
}

static bool is_nearer_a_friend(const Outlook *outlook, Vec place)
{
    const Asteroids *field = outlook->field;
    return asteroids_is_crew(field) && asteroids_nearest_ship(field, place) != outlook->seat;
}

/* Turns towards the best target, and fires if the nose points at any. */
static Command hunt(const Outlook *outlook)
{
    const Vec nose = outlook->nose;
    Command command = {0};
    double least = INFINITY;
    for (int i = 0; i < outlook->count; i++) {
        const Object *object = &outlook->objects[i];
        Vec aim;
        if (!is_worth_a_shot(object))
            continue;
        const bool reachable = sight_lead(outlook->field, outlook->seat, object, &aim);
        if (reachable && vec_dot(nose, aim) > 0 && fabs(vec_cross(nose, aim)) < object->radius)
            command.buttons = BUTTON_FIRE;
        /* Least turning, then nearest; a rock beyond an edge last, a friend's late, and one on a
         * collision course first. */
        const Vec place = vec_add(outlook->ship->body.pos, object->offset);
        const double cost = 0.4 * vec_distance(nose, vec_unit(aim)) + vec_length(aim) + !reachable -
                            0.5 * threatens(outlook, object, THREAT_SECONDS) +
                            0.4 * is_nearer_a_friend(outlook, place);
        if (cost < least) {
            least = cost;
            command.turn = sight_turn(outlook->field, outlook->seat, aim);
        }
    }
    return command;
}

static double narrowest_gap(const Outlook *outlook, Vec vel, double seconds)
{
    double least = COMFORT;
    for (int i = 0; i < outlook->count; i++)
        least = lesser(least, sight_gap(outlook->field, &outlook->objects[i], vel, seconds));
    return least;
}

/* Dodges if it must, and otherwise comes as near to the wanted velocity as its heading allows. */
static int choose_thrust(const Outlook *outlook, Vec wanted)
{
    static const int signs[] = {0, 1, -1};
    const Vec vel = outlook->ship->body.vel;
    const Vec nose = outlook->nose;
    const double lacking = vec_dot(vec_sub(wanted, vel), nose);
    int best = (lacking > IDLE_SPEED) - (lacking < -IDLE_SPEED);
    double widest = narrowest_gap(outlook, vec_step(vel, nose, best * IDLE_SPEED), LOOK_SECONDS);
    for (int i = 0; i < COUNT_OF(signs); i++) {
        const double room =
            narrowest_gap(outlook, vec_step(vel, nose, signs[i] * DODGE_SPEED), LOOK_SECONDS);
        if (room > widest) {
            widest = room;
            best = signs[i];
        }
    }
    return best;
}

static Vec shorter_way(const Outlook *outlook, Vec best, Vec place)
{
    const Vec way = torus_offset(outlook->ship->body.pos, place);
    return vec_is_zero(best) || vec_length(way) < vec_length(best) ? way : best;
}

/* The way to the nearest wreck, or else to the nearest pick-up that is not a friend's to take. Zero
 * if there is none, or something has to be shot first. */
static Vec way_to_fetch(const Outlook *outlook)
{
    const Asteroids *field = outlook->field;
    /* In a last stand something is always coming, so caution would leave a friend out for good. */
    const double seconds = asteroids_is_last_stand(field) ? PANIC_SECONDS : THREAT_SECONDS;
    Vec best = {0};
    for (int i = 0; i < outlook->count; i++)
        if (is_worth_a_shot(&outlook->objects[i]) &&
            threatens(outlook, &outlook->objects[i], seconds))
            return best;
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (asteroids_is_wreck(field, seat))
            best = shorter_way(outlook, best, field->ships[seat].body.pos);
    if (!vec_is_zero(best))
        return best;
    for (int i = 0; i < field->pickup_count; i++)
        if (!is_nearer_a_friend(outlook, field->pickups[i].body.pos))
            best = shorter_way(outlook, best, field->pickups[i].body.pos);
    return best;
}

/* Towards the middle, from where every rock is in reach, but not close to a friend. */
static Vec idle_velocity(const Outlook *outlook)
{
    const Asteroids *field = outlook->field;
    const Vec pos = outlook->ship->body.pos;
    Vec wanted = vec_scale(vec_sub(vec(0.5, 0.5), pos), 0.3);
    for (int seat = 0; seat < asteroids_ship_count(field); seat++) {
        const Vec away = torus_offset(field->ships[seat].body.pos, pos);
        if (seat != outlook->seat && asteroids_has_ship(field, seat))
            wanted = vec_step(wanted, vec_is_zero(away) ? outlook->nose : vec_unit(away),
                              greater(FRIEND_DISTANCE - vec_length(away), 0));
    }
    return wanted;
}

/* Where a miss costs the multiplier, it sees each shot land before it fires the next. */
static Command fire_with_care(const Outlook *outlook, Command command)
{
    const Asteroids *field = outlook->field;
    const double calm = CALM_TURN_RATE / asteroids_rulebook(field)->turn_rate;
    Lock lock;
    command.turn = clamp(command.turn, -calm, calm);
    command.buttons = 0;
    if (ship_shots_in_flight(field, outlook->seat) == 0 && ship_can_fire(field, outlook->seat) &&
        sight_lock(field, outlook->seat, &lock) && is_worth_a_shot(&lock.object)) {
        command.turn = sight_turn(field, outlook->seat, lock.aim);
        command.buttons = BUTTON_FIRE;
    }
    return command;
}

static Command fly(void *memory, const void *state, int seat)
{
    const Asteroids *field = state;
    const Ship *ship = &field->ships[seat];
    Outlook outlook = {field, ship, seat, angle_direction(ship->heading)};
    (void)memory;
    outlook.count = sight_survey(field, seat, outlook.objects);
    Command command = hunt(&outlook);
    Vec wanted = idle_velocity(&outlook);
    const Vec way = way_to_fetch(&outlook);
    if (!vec_is_zero(way)) {
        wanted = vec_scale(vec_unit(way), FETCH_SPEED);
        command.turn = sight_turn(field, seat, vec_step(wanted, ship->body.vel, -0.6));
    }
    command.thrust.y = choose_thrust(&outlook, wanted);
    if (!asteroids_rulebook(field)->extras)
        return command;
    command = fire_with_care(&outlook, command);
    if (ship_is_vulnerable(field, seat) &&
        narrowest_gap(&outlook, ship->body.vel, PANIC_SECONDS) < 0)
        command.buttons |= BUTTON_JUMP;
    return command;
}

const BuiltinPilot ASTEROIDS_GUNNER = {.name = "gunner", .about = "clears waves", .fly = fly};
