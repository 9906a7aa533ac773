#include "engine/flight.h"

enum {
    /* A ball that rebounds this often in one tick is jammed in a crack, and is stopped. Even the
     * smallest hops come only ten to a tick. */
    MAX_LEGS = 256,
    MAX_SUPPORTS = 3, /* the faces tried, in a corner, before the ball counts as stuck */
};

/* The ball's next motion: an arc, and the first contact along that arc. */
typedef struct {
    Arc arc;
    Contact contact;
    bool stops; /* friction or a slope brings the ball to rest at the end of the arc */
    bool stuck; /* the ball cannot move at all */
} Course;

static double friction_of(Surface surface, const Physics *physics)
{
    return surface == SURFACE_ICY ? lesser(physics->friction, FLIGHT_ICE_FRICTION)
                                  : physics->friction;
}

static double rebound_speed(Surface surface, double arrival, const Physics *physics)
{
    switch (surface) {
    case SURFACE_PLAIN:
        return arrival * physics->restitution;
    case SURFACE_SPRINGY:
        return greater(arrival * physics->restitution, arrival - FLIGHT_SPRING_LOSS);
    case SURFACE_BUMPER:
        return greater(arrival, FLIGHT_BUMPER_SPEED);
    default:
        return 0;
    }
}

static Vec rebound(Vec velocity, Contact contact, const Physics *physics)
{
    const Vec tangent = vec_left(contact.normal);
    double across = vec_dot(velocity, contact.normal);
    double along = vec_dot(velocity, tangent);
    /* Springs and bumpers have no friction, so that they reflect the ball like a mirror and can be
     * aimed at. */
    const bool has_friction =
        contact.surface != SURFACE_SPRINGY && contact.surface != SURFACE_BUMPER;
    ballistic_rebound(&across, &along, rebound_speed(contact.surface, fabs(across), physics),
                      has_friction ? friction_of(contact.surface, physics) : 0);
    velocity = vec_step(vec_scale(tangent, along), contact.normal, across);
    /* A very slow ball is stopped. Otherwise it would rock in a wedge for ever. */
    return vec_length(velocity) < BALLISTIC_ROLL_SPEED ? vec(0, 0) : velocity;
}

/* Whether the ball already lies on the contact's face, and is pressed against it without an
 * impact. */
static bool rests_on(Body ball, Contact contact)
{
    return contact.seconds == 0 && contact.surface != SURFACE_BUMPER &&
           fabs(vec_dot(ball.vel, contact.normal)) <= TERRAIN_MOTION_TOLERANCE;
}

static Course roll(const Flight *flight, Contact support)
{
    const double gravity = flight->physics->gravity;
    const double braking =
        friction_of(support.surface, flight->physics) * gravity * support.normal.y;
    Vec ahead = vec_left(support.normal);
    double speed = vec_dot(flight->ball.vel, ahead);
    const bool still = fabs(speed) <= TERRAIN_MOTION_TOLERANCE;
    if (still ? ahead.y > 0 : speed < 0)
        ahead = vec_scale(ahead, -1);
    speed = still ? 0 : fabs(speed);
    const double gain = -gravity * ahead.y - braking;
    if (support.surface == SURFACE_STICKY || support.normal.y <= 0 ||
        (still && gain <= TERRAIN_MOTION_TOLERANCE))
        return (Course){.contact = support, .stuck = true};

    Arc arc = {
        {flight->ball.pos, vec_scale(ahead, speed)}, vec_scale(ahead, gain), flight->seconds};
    const double room = terrain_room_to_roll(flight->terrain, &arc, support.normal, ahead);
    const double stop = gain < 0 ? speed / -gain : INFINITY;
    if (room < INFINITY)
        arc.seconds = lesser(arc.seconds, ballistic_time_to_line(room, -speed, -gain));
    arc.seconds = lesser(arc.seconds, stop);
    return (Course){arc, terrain_first_contact(flight->terrain, &arc), arc.seconds == stop};
}

/* The ball falls if it can. Otherwise it rolls on the face that blocks the fall, or on the face
 * that blocks that roll. */
static Course choose_course(const Flight *flight)
{
    const Arc fall = {flight->ball, vec(0, -flight->physics->gravity), flight->seconds};
    Course course = {fall, terrain_first_contact(flight->terrain, &fall),
                     .stuck = vec_is_zero(fall.start.vel) && vec_is_zero(fall.acceleration)};
    for (int tried = 0; !course.stuck && rests_on(course.arc.start, course.contact); tried++) {
        if (tried < MAX_SUPPORTS)
            course = roll(flight, course.contact);
        else
            course.stuck = true;
    }
    return course;
}

static FlightLeg next_leg_in_terrain(Flight *flight)
{
    const Course course = choose_course(flight);
    const bool strikes = course.contact.seconds <= course.arc.seconds;
    FlightLeg leg = {course.arc, .surface = course.contact.surface};
    if (course.stuck || flight->legs >= MAX_LEGS) {
        leg.arc = (Arc){.start = flight->ball};
        flight->at_rest = true;
    } else {
        leg.arc.seconds = lesser(course.arc.seconds, course.contact.seconds);
        flight->ball = ballistic_along(&leg.arc, leg.arc.seconds);
        flight->at_rest = strikes && leg.surface == SURFACE_STICKY;
    }
    if (flight->at_rest || (course.stops && !strikes))
        flight->ball.vel = vec(0, 0);
    else if (strikes)
        flight->ball.vel = rebound(flight->ball.vel, course.contact, flight->physics);
    return leg;
}

/* A level without terrain uses the closed forms of ballistics.c, because stored games depend on the
 * last bits of their results. */
static FlightLeg next_leg_in_empty_square(Flight *flight)
{
    const FlightLeg leg = {ballistic_leg(&flight->ball, flight->physics, flight->seconds)};
    flight->at_rest =
        leg.arc.seconds == flight->seconds && ballistic_at_rest(flight->ball, flight->physics);
    return leg;
}

bool flight_next(Flight *flight, FlightLeg *leg)
{
    if (flight->at_rest || flight->seconds <= 0)
        return false;
    *leg = terrain_is_empty(flight->terrain) ? next_leg_in_empty_square(flight)
                                             : next_leg_in_terrain(flight);
    leg->impact = vec_distance(
        flight->ball.vel, vec_step(leg->arc.start.vel, leg->arc.acceleration, leg->arc.seconds));
    flight->seconds -= leg->arc.seconds;
    flight->legs++;
    return true;
}

void flight_finish(Flight *flight)
{
    FlightLeg leg;
    while (flight_next(flight, &leg)) {
    }
}
