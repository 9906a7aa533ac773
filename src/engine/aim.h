/* The aim assist. A target is smaller than a cell and the keys give eight directions, so a thrust
 * that would just miss one is turned a little to hit it. */
#pragma once

#include "engine/body.h"

/* Starts with the first four members, and is then shown every target. */
typedef struct {
    Body body;
    Vec wish;
    double strength;  /* of the engine */
    double near_miss; /* between centres; a wider miss was meant */
    double seconds;   /* until the soonest near miss; 0 for none */
    Vec miss;         /* from the ball to that target, then */
} Aim;

void aim_consider(Aim *aim, Body target);

/* The wish, turned towards the target that it would miss first. */
Vec aim_thrust(const Aim *aim);
