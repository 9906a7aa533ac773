/* Geometry of a world that wraps: the unit square with its opposite edges joined. */
#pragma once

#include "engine/body.h"

/* Wraps both coordinates into [0, 1). */
Vec torus_wrap(Vec point);

/* Returns the shortest vector from one point to another, which may cross an edge. */
Vec torus_offset(Vec from, Vec to);

/* Whether two coasting bodies come within `reach` at any moment of the next tick. */
bool torus_meet(Body a, Body b, double reach);
