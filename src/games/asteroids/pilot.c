#include "games/asteroids/pilot.h"

#include "engine/angle.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/ship.h"
#include "games/asteroids/sight.h"
#include "games/asteroids/state.h"
#include "games/asteroids/voyage/cards.h"
#include "games/asteroids/voyage/devices.h"
#include "games/asteroids/voyage/sectors.h"
#include "games/asteroids/voyage/upgrades.h"
#include "games/asteroids/voyage/voyage.h"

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
    const Vec way = asteroids_offset(situation->field, situation->ship->body.pos, place);
    return vec_is_zero(best) || vec_length(way) < vec_length(best) ? way : best;
}

static Vec way_to_wreck(const Situation *situation)
{
    const Asteroids *field = situation->field;
    Vec best = {0};
    for (int seat = 0; seat < asteroids_ship_count(field); seat++)
        if (asteroids_is_wreck(field, seat))
            best = shorter_way(situation, best, field->ships[seat].body.pos);
    return best;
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
    best = way_to_wreck(situation);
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
        const Vec away = asteroids_offset(field, field->ships[seat].body.pos, pos);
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

/* The Voyage. */

enum {
    READING_TICKS = 180,     /* how long a lone pilot leaves the cards up, for whoever watches */
    CREW_READING_TICKS = 50, /* no person chooses sooner */
    CIRCLING_TICKS = 900, /* how long it tries one way round an enemy before it tries the other */
    SPECIAL_WARNING_TICKS = 15,
};

#define CRUISE_SPEED 0.16
#define COURSE_SECONDS 0.8 /* a course is judged by where it leads in this time */

/* The pilot repairs if it can, and otherwise builds on its largest family. */
static int card_worth(const Asteroids *field, int seat, int index)
{
    const Ship *ship = &field->ships[seat];
    int cards[DRAFT_CARDS];
    Leg routes[ROUTE_CARDS];
    if (field->voyage.stage == STAGE_ROUTE) {
        cards_routes(field, routes);
        const Prize *prize = &PRIZES[routes[index].prize];
        return int_min(prize->mending, ship->max_hull - ship->hull) + prize->hull + prize->drafts;
    }
    cards_offer(field, seat, cards);
    if (cards[index] == CARD_REPAIR)
        return MAX_UPGRADES;
    return upgrades_in_family(ship->upgrades, UPGRADES[cards[index]].family);
}

/* In a crew, the route is left to the people. */
static Command choose_card(const Asteroids *field, int seat)
{
    const int count = voyage_card_count(field, seat);
    const int ticks = field->voyage.stage_ticks;
    const bool crew = asteroids_is_crew(field);
    const bool takes = crew ? ticks >= CREW_READING_TICKS : (ticks + 1) % READING_TICKS == 0;
    int best = 0;
    if (count == 0 || !(takes || ticks % READING_TICKS == READING_TICKS / 2))
        return (Command){0};
    if (crew && field->voyage.stage == STAGE_ROUTE)
        return (Command){.buttons = BUTTON_ABSTAIN};
    for (int i = 1; i < count; i++)
        if (card_worth(field, seat, i) > card_worth(field, seat, best))
            best = i;
    return (Command){.buttons = BUTTON_POINT << best | (takes ? BUTTON_CHOOSE : 0)};
}

/* Returns the gap that a ship at this place would have from the nearest beam, lane or blast that
 * strikes within `ticks`. */
static double gap_from_marks(const Asteroids *field, Vec place, int ticks)
{
    double least = INFINITY;
    for (const Device *it = field->devices; it < field->devices + field->device_count; it++)
        if (it->owner == NO_SEAT && it->kind != DEVICE_WELL && it->wait <= ticks)
            least = lesser(least, device_distance(field, it, place));
    return least - asteroids_rulebook(field)->ship_radius;
}

/* Returns 0 for a safe velocity, and more the deeper it leads into danger or into an obstacle. */
static double danger_of(const Situation *situation, Vec vel)
{
    const Asteroids *field = situation->field;
    const Vec pos = situation->ship->body.pos;
    const Vec place = asteroids_confine(field, vec_step(pos, vel, COURSE_SECONDS));
    const Vec halfway = vec_step(pos, vel, COURSE_SECONDS / 2);
    double danger = greater(SAFE_GAP - gap_from_marks(field, place, MAX_TIMER), 0) +
                    greater(SAFE_GAP - gap_from_marks(field, halfway, TICKS_PER_SECOND), 0);
    for (int i = 0; i < situation->count; i++)
        danger += greater(
            SAFE_GAP - sight_gap(field, &situation->hazards[i], vel, 1.5 * COURSE_SECONDS), 0);
    for (int i = 0; i < field->sector.obstacle_count; i++) {
        const Obstacle *it = &field->sector.obstacles[i];
        const double gap = lesser(obstacle_distance(it, place), obstacle_distance(it, halfway));
        danger += greater((it->kind == OBSTACLE_STAR ? 0.1 : 0.035) - gap, 0);
    }
    return danger;
}

/* Returns the wanted velocity if it is safe. Otherwise returns a safer one, preferring what the
 * ship can reach with little turning. */
static Vec safe_velocity(const Situation *situation, Vec wanted)
{
    Vec best = wanted;
    double least = danger_of(situation, wanted);
    for (int degrees = 0; degrees < 360 && least > 0; degrees += 30) {
        const Vec vel = vec_scale(angle_direction(degrees), CRUISE_SPEED);
        const Vec change = vec_sub(vel, situation->ship->body.vel);
        const double cost = danger_of(situation, vel) + 0.02 * vec_distance(vel, wanted) +
                            0.03 * (vec_length(change) + fabs(vec_cross(situation->nose, change)));
        if (cost < least) {
            least = cost;
            best = vel;
        }
    }
    return best;
}

/* Returns the enemy that is nearest, takes the least turning and has no shield up, or NULL. A
 * minion is put off, since its parent would only send another. */
static const Enemy *choose_enemy(const Situation *situation)
{
    const Asteroids *field = situation->field;
    const Enemy *best = NULL;
    double least = INFINITY;
    for (const Enemy *enemy = field->enemies; enemy < field->enemies + field->enemy_count;
         enemy++) {
        const Vec way = vec_sub(enemy->body.pos, situation->ship->body.pos);
        const double cost = vec_length(way) + 0.2 * vec_distance(situation->nose, vec_unit(way)) +
                            0.3 * enemy_is_shielded(enemy, vec_scale(way, -1)) +
                            0.3 * (enemy_type(enemy)->rank == RANK_MINION);
        if (cost < least) {
            least = cost;
            best = enemy;
        }
    }
    return best;
}

/* Sets where to aim, and returns the velocity to fight at. The ship closes in on an enemy that is
 * out of range, and circles one that is behind an obstacle or a shield. */
static Vec engage(const Situation *situation, const Enemy *enemy, Vec *aim)
{
    const Asteroids *field = situation->field;
    const Vec pos = situation->ship->body.pos;
    const Vec way = vec_sub(enemy->body.pos, pos);
    const Hazard target = {way, enemy_body(enemy).vel, enemy_radius(enemy)};
    const double gap = vec_length(way) - target.radius;
    const bool reaches = sight_lead(field, situation->seat, &target, aim);
    const double side = field->voyage.stage_ticks / CIRCLING_TICKS % 2 ? 1 : -1;
    if (reaches && !(enemy->shield == SHIELD_FRONT && enemy_is_shielded(enemy, vec_scale(way, -1))))
        return vec_step(idle_velocity(situation), vec_unit(way), lesser(gap - 0.2, 0));
    const Vec round = vec_step(vec_scale(vec_left(way), side), way, 6 * (gap - 0.18));
    return vec_scale(vec_unit(round), CRUISE_SPEED);
}

static bool is_about_to_be_hit(const Situation *situation)
{
    const Body ship = situation->ship->body;
    return ship_is_vulnerable(situation->field, situation->seat) &&
           (narrowest_gap(situation, ship.vel, PANIC_SECONDS) < 0 ||
            gap_from_marks(situation->field, ship.pos, SPECIAL_WARNING_TICKS) < 0);
}

/* The ship turns from its target only for a dodge or a journey that its present heading does not
 * serve. It then turns its nose or its tail that way, whichever is nearer. */
static Command steer(const Situation *situation, Vec wanted, double aiming_turn)
{
    const Asteroids *field = situation->field;
    const Vec vel = situation->ship->body.vel;
    const Vec change = vec_sub(safe_velocity(situation, wanted), vel);
    const double along = vec_dot(change, situation->nose);
    const double across = fabs(vec_cross(change, situation->nose));
    const double max_turn = MAX_TURN_RATE / asteroids_rulebook(field)->turn_rate;
    const bool dodges = danger_of(situation, vel) > SAFE_GAP / 2;
    const bool travels =
        vec_length(wanted) >= 0.9 * FETCH_SPEED && vec_length(change) > 2 * IDLE_SPEED;
    Command command = {.turn = aiming_turn};
    if (dodges || travels)
        command.turn =
            across > fabs(along) ? sight_turn(field, situation->seat, vec_scale(change, along)) : 0;
    command.turn = clamp(command.turn, -max_turn, max_turn);
    if (fabs(along) > greater(IDLE_SPEED, across / 2))
        command.thrust.y = copysign(1, along);
    return command;
}

/* Rocks and pick-ups wait until there are no enemies. */
static Command fly_voyage(const Situation *situation)
{
    const Asteroids *field = situation->field;
    const int seat = situation->seat;
    const Enemy *enemy = choose_enemy(situation);
    const Vec way = enemy ? way_to_wreck(situation) : way_to_fetch(situation);
    Vec aim;
    Vec wanted = enemy ? engage(situation, enemy, &aim) : idle_velocity(situation);
    AimLock lock;
    if (!vec_is_zero(way))
        wanted = vec_scale(vec_unit(way), FETCH_SPEED);
    const double turn = enemy ? sight_turn(field, seat, aim) : aim_and_fire(situation).turn;
    Command command = steer(situation, wanted, turn);
    if (ship_can_fire(field, seat) && sight_lock(field, seat, &lock)) {
        command.turn = sight_turn(field, seat, lock.aim);
        command.buttons = BUTTON_FIRE;
    }
    if (situation->ship->heat_ticks == 0 && is_about_to_be_hit(situation))
        command.buttons |= BUTTON_JUMP;
    return command;
}

static Command fly(void *memory, const void *state, int seat)
{
    const Asteroids *field = state;
    const Ship *ship = &field->ships[seat];
    Situation situation = {field, ship, seat, angle_direction(ship->heading)};
    (void)memory;
    if (asteroids_is_choosing(field))
        return choose_card(field, seat);
    situation.count = sight_list_hazards(field, seat, situation.hazards);
    if (asteroids_is_voyage(field))
        return fly_voyage(&situation);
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
