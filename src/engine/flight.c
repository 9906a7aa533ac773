#include "engine/flight.h"

enum {
    /* A ball that rebounds so often in a tick is jammed in a crack, and stays there. Even the
     * smallest hops come only ten to a tick. */
    MAX_LEGS = 256,
    MAX_SUPPORTS = 3, /* that are tried, where faces meet, before the ball counts as held */
};

/* How the ball goes on from where it is. */
typedef struct {
    Arc arc;
    Contact contact;
    bool stops; /* friction or a slope has taken all its speed at the end of the arc */
    bool held;  /* it does not go on at all */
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
    /* What is meant to be banked off does not grip, so that it works like a mirror. */
    const bool grips = contact.surface != SURFACE_SPRINGY && contact.surface != SURFACE_BUMPER;
    ballistic_rebound(&across, &along, rebound_speed(contact.surface, fabs(across), physics),
                      grips ? friction_of(contact.surface, physics) : 0);
    velocity = vec_step(vec_scale(tangent, along), contact.normal, across);
    /* Or it would rock to and fro in a wedge for ever, less and less. */
    return vec_length(velocity) < BALLISTIC_ROLL_SPEED ? vec(0, 0) : velocity;
}

/* Whether the ball lies on the face already, and is pressed against it rather than striking it. */
static bool leans_on(Body ball, Contact contact)
{
    return contact.seconds == 0 && contact.surface != SURFACE_BUMPER &&
           fabs(vec_dot(ball.vel, contact.normal)) <= TERRAIN_STILL;
}

static Course roll(const Flight *flight, Contact support)
{
    const double gravity = flight->physics->gravity;
    const double braking =
        friction_of(support.surface, flight->physics) * gravity * support.normal.y;
    Vec ahead = vec_left(support.normal);
    double speed = vec_dot(flight->ball.vel, ahead);
    const bool still = fabs(speed) <= TERRAIN_STILL;
    if (still ? ahead.y > 0 : speed < 0)
        ahead = vec_scale(ahead, -1);
    speed = still ? 0 : fabs(speed);
    const double gain = -gravity * ahead.y - braking;
    if (support.surface == SURFACE_STICKY || support.normal.y <= 0 ||
        (still && gain <= TERRAIN_STILL))
        return (Course){.contact = support, .held = true};

    Arc arc = {
        {flight->ball.pos, vec_scale(ahead, speed)}, vec_scale(ahead, gain), flight->seconds};
    const double room = terrain_room_to_roll(flight->terrain, &arc, support.normal, ahead);
    const double stop = gain < 0 ? speed / -gain : INFINITY;
    if (room < INFINITY)
        arc.seconds = lesser(arc.seconds, ballistic_time_to_line(room, -speed, -gain));
    arc.seconds = lesser(arc.seconds, stop);
    return (Course){arc, terrain_first_contact(flight->terrain, &arc), arc.seconds == stop};
}

/* It falls if it can, and else rolls on what is in the way, or on what is in the way of that. */
static Course choose_course(const Flight *flight)
{
    const Arc fall = {flight->ball, vec(0, -flight->physics->gravity), flight->seconds};
    Course course = {fall, terrain_first_contact(flight->terrain, &fall),
                     .held = vec_is_zero(fall.start.vel) && vec_is_zero(fall.acceleration)};
    for (int tried = 0; !course.held && leans_on(course.arc.start, course.contact); tried++) {
        if (tried < MAX_SUPPORTS)
            course = roll(flight, course.contact);
        else
            course.held = true;
    }
    return course;
}

static Leg cross_terrain(Flight *flight)
{
    const Course course = choose_course(flight);
    const bool strikes = course.contact.seconds <= course.arc.seconds;
    Leg leg = {course.arc, .surface = course.contact.surface};
    if (course.held || flight->legs >= MAX_LEGS) {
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

/* The bare square has closed forms of its own, whose last bits stored games depend on. */
static Leg cross_square(Flight *flight)
{
    const Leg leg = {ballistic_leg(&flight->ball, flight->physics, flight->seconds)};
    flight->at_rest =
        leg.arc.seconds == flight->seconds && ballistic_at_rest(flight->ball, flight->physics);
    return leg;
}

bool flight_next(Flight *flight, Leg *leg)
{
    if (flight->at_rest || flight->seconds <= 0)
        return false;
    *leg = terrain_is_empty(flight->terrain) ? cross_square(flight) : cross_terrain(flight);
    leg->impact = vec_distance(
        flight->ball.vel, vec_step(leg->arc.start.vel, leg->arc.acceleration, leg->arc.seconds));
    flight->seconds -= leg->arc.seconds;
    flight->legs++;
    return true;
}

void flight_finish(Flight *flight)
{
    Leg leg;
    while (flight_next(flight, &leg)) {
    }
}
