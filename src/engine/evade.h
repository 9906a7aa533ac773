/* Staying out of a hunter's reach, by playing each of a few manoeuvres out against it. */
#pragma once

#include "engine/body.h"
#include "engine/space.h"

typedef struct {
    int committed_steps;  /* of a manoeuvre, before it is taken to react to the hunter again */
    double safe_distance; /* a wider miss is worth no more */
    double room_weight;   /* of ending far from the walls */
    double lead_weight;   /* of ending far from the hunter */
} Evasion;

/* A wish for the guard. */
Vec evade_wish(const Space *space, Body own, Body hunter, Evasion style);
