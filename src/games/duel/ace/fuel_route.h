/* Turning an order of the fuel into a real route, by a beam search that adds a leg at a time. */
#pragma once

#include "games/duel/ace/route.h"
#include "games/duel/rules.h"

/* A little short of touching, to allow for rounding. */
#define FUEL_ROUTE_REACH (BALL_RADIUS + FUEL_RADIUS - 0.00002)

/* The `aim` of a goal whose targets are fuel. */
bool fuel_route_aim(const Goal *goal, Leg *leg, Progress *at);

/* Returns the route's cost, which is infinite if it finds none. */
double fuel_route_build(const Goal *goal, const Vec *targets, int count, Rng *rng, Route *route);
