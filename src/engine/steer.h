/* Steering for a ball with an on-off engine: to a point, round mines, after a moving target. */
#pragma once

#include "engine/body.h"
#include "engine/space.h"

typedef struct {
    double cruise;  /* the highest speed on the way */
    double arrival; /* the speed at the target */
} Pace;

/* The thrust that turns the velocity into `wanted`; zero within a tick's worth of it. */
Vec steer_velocity(const Space *space, Body body, Vec wanted);

/* The unit direction to the target, or past the side of the first mine in the way. */
Vec steer_heading(const Space *space, Vec from, Vec target);

Vec steer_to(const Space *space, Body body, Vec target, Pace pace);

/* Where to head for to meet a quarry that keeps its velocity, kept inside the square. */
Vec steer_lead(const Space *space, Body body, Body quarry);

/* The spot, clear of walls and mines, that lies best for getting away from a hunter. */
Vec steer_refuge(const Space *space, Body body, Body hunter);
