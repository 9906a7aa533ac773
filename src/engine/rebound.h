/* A disc that flies straight and rebounds without loss from walls, bars and round obstacles. Each
 * impact is solved for, so the path does not depend on how time is cut into ticks.
 *
 * engine/flight.h does this for one size of ball under gravity. Here a disc may have any radius,
 * and the walls may be left out. */
#pragma once

#include "engine/body.h"

enum { NO_OBSTACLE = -1 };

/* All the points within `radius` of a line. If the line's ends are the same, this is a circle. */
typedef struct {
    Vec from, to;
    double radius;
    int kind; /* what the obstacle is to the caller */
} Obstacle;

typedef struct {
    const Obstacle *obstacles;
    int count;
    bool walled; /* the sides of the unit square are obstacles too */
} Enclosure;

typedef struct {
    double seconds; /* INFINITY if nothing is touched */
    Vec normal;     /* a unit vector, towards the disc */
    int obstacle;   /* an index, or NO_OBSTACLE for a wall */
} Touch;

typedef struct {
    Body body;
    int obstacle; /* the last one that was hit, or NO_OBSTACLE */
    bool hit_wall;
} Rebound;

/* Returns the distance from a point to the obstacle's surface, which is negative inside it. */
double obstacle_distance(const Obstacle *obstacle, Vec point);

/* Finds the disc's first touch within `seconds`. A disc that already overlaps something touches it
 * at once if it is moving further in, and otherwise is free to leave. */
Touch rebound_first_touch(const Enclosure *enclosure, Body body, double radius, double seconds);

/* Flies the disc for `seconds`, through every impact in that time. */
Rebound rebound_fly(const Enclosure *enclosure, Body body, double radius, double seconds);
