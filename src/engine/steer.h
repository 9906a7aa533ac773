/* Steering for a ball with an on-off engine: flying to a point, aiming, and evading a hunter. The
 * results are directions of thrust that no guard has checked. */
#pragma once

#include "engine/body.h"

typedef struct {
    double cruise;  /* the highest speed on the way */
    double arrival; /* the speed at the target */
} Pace;

/* Returns the thrust that changes the velocity to `wanted`, or zero if the change is less than one
 * tick of thrust. */
Vec steer_velocity(const Space *space, Body body, Vec wanted);

/* Returns the unit direction to the target, or past the side of the first mine in the way. */
Vec steer_heading(const Space *space, Vec from, Vec target);

/* Returns the thrust that flies the ball round mines to the target, at that pace. */
Vec steer_to(const Space *space, Body body, Vec target, Pace pace);

typedef enum { WAY_DIRECT, WAY_ROUND, WAY_NONE } Way;

/* Finds the way past a wall of mines. steer_to() passes one mine at a time, and so gets wedged
 * where a mine leaves no gap beside it; only hand-made arenas have such walls.
 *
 * For WAY_ROUND, sets `waypoint` to the farthest point of the way that is in sight of `from`. With
 * a wall in between, this searches the whole arena, which is too slow to do in every tick. */
Way steer_find_way(const Space *space, Vec from, Vec target, Vec *waypoint);

/* Returns the point, inside the square, at which to meet a quarry that keeps its velocity. */
Vec steer_lead(const Space *space, Body body, Body quarry);

/* Returns the best of eight spots near the walls for getting away from a hunter. */
Vec steer_refuge(const Space *space, Body body, Body hunter);

/* The aim assist. A target is smaller than a cell and the keys give only eight directions, so a
 * thrust that would just miss a target is turned a little to hit it.
 *
 * Set the first four members, call aim_consider() for every target, and then call aim_thrust(). */
typedef struct {
    Body body;
    Vec wish;
    double strength;  /* the engine's acceleration */
    double near_miss; /* the widest miss to correct, between centres; a wider miss was intended */
    double seconds;   /* the time until the soonest near miss; 0 if there is none */
    Vec miss;         /* the vector from the ball to the target at that time */
} Aim;

void aim_consider(Aim *aim, Body target);

/* Returns the wish, turned towards the target that the ball would narrowly miss first. */
Vec aim_thrust(const Aim *aim);

/* The tuning of evade_wish(), which scores each of several simulated manoeuvres. */
typedef struct {
    /* The steps for which a manoeuvre is held before reacting to the hunter again. */
    int committed_steps;
    double safe_distance; /* a wider miss than this scores no higher */
    double room_weight;   /* the score for each unit of final distance from the walls */
    double lead_weight;   /* the score for each unit of final distance from the hunter */
} Evasion;

/* Returns the direction of thrust that best keeps `own` out of the hunter's reach. */
Vec evade_wish(const Space *space, Body own, Body hunter, Evasion style);
