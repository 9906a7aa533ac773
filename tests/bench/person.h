/* A model of a person who plays by sight, with taps of the keys.
 *
 * The person is given pictures, in which every place is rounded to a cell of an 80x24 window, and
 * works out from those how things move. They know the rules, and allow for their own reaction time
 * and for their own recent keys. They are told nothing of the link: they learn how long to wait for
 * a key to show, but never aim further ahead because of it. They do not use the target key. */
#pragma once

#include "engine/body.h"
#include "engine/rng.h"
#include "games/scene.h"

enum { PERSON_ARENA_ROWS = 22, PERSON_MAX_THINGS = 64, PERSON_REMEMBERED_KEYS = 4 };

#define PERSON_REACTION_SECONDS 0.2

typedef enum { THING_OWN, THING_BALL, THING_FUEL, THING_MINE, THING_TARGET, THING_SIGHT } ThingKind;

typedef struct {
    ThingKind kind;
    Role role;
    Badge badge;
    Vec at;
    double radius;
    int digit;      /* on a ball */
    double heading; /* of a ship, in degrees, to the nearest of sixteen directions */
} Thing;

typedef struct {
    double time; /* when the picture reached the person's screen */
    bool wraps, counting_down;
    int own_shots;
    int count;
    Thing things[PERSON_MAX_THINGS];
} Picture;

/* A thing that the person follows from picture to picture, with a Kalman filter for each axis. */
typedef struct {
    Thing thing; /* as last seen */
    Body body;
    double pos_variance, covariance, vel_variance;
    double done_until; /* until then the thing counts as shot or taken, although it still shows */
    bool chosen;       /* the person is flying or turning towards it */
} Track;

typedef enum { SKILL_FUEL_RUN, SKILL_SHOOTING, SKILL_MELEE } Skill;

/* Set the first two members, and leave the rest zero. Times are in seconds. */
typedef struct {
    Skill skill;
    Rng rng;
    double seen_at; /* the time of the latest picture */
    bool counting_down;
    int track_count;
    Track tracks[PERSON_MAX_THINGS];
    double next_key_at;
    struct {
        double time;
        Vec thrust;
    } keys[PERSON_REMEMBERED_KEYS]; /* a ball's latest orders, newest first */
    double heading;                 /* where the person believes that the ship points */
    double turned_at, jumped_at, fired_at;
    int own_shots; /* in the latest picture */
    bool timing;   /* the person is watching for their latest shot to appear */
    double echo;   /* how long a key has been taking to show */
    int run;       /* quick turning taps in a row; negative for clockwise */
} Person;

/* Fills in all but the time. This is the only function that reads a scene. */
void picture_from_scene(Picture *picture, const Scene *scene);

/* Call this PERSON_REACTION_SECONDS after the picture's time. */
void person_see(Person *person, const Picture *picture);

/* Returns the name of the action whose key the person taps now, or NULL. */
const char *person_act(Person *person, double now);
