/* Plane vectors, passed by value. x runs to the right and y up. */
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    double x, y;
} Vec;

static inline Vec vec(double x, double y)
{
    return (Vec){x, y};
}

static inline Vec vec_add(Vec a, Vec b)
{
    return vec(a.x + b.x, a.y + b.y);
}

static inline Vec vec_sub(Vec a, Vec b)
{
    return vec(a.x - b.x, a.y - b.y);
}

static inline Vec vec_scale(Vec a, double factor)
{
    return vec(a.x * factor, a.y * factor);
}

/* Returns a + b * factor. */
static inline Vec vec_step(Vec a, Vec b, double factor)
{
    return vec(a.x + b.x * factor, a.y + b.y * factor);
}

static inline double vec_dot(Vec a, Vec b)
{
    return a.x * b.x + a.y * b.y;
}

/* The cross product, which is positive when b points to the left of a. */
static inline double vec_cross(Vec a, Vec b)
{
    return a.x * b.y - a.y * b.x;
}

/* Returns a, turned a quarter turn anticlockwise. */
static inline Vec vec_left(Vec a)
{
    return vec(-a.y, a.x);
}

/* Turns a by the angle of a unit vector. */
static inline Vec vec_rotate(Vec a, Vec unit)
{
    return vec(a.x * unit.x - a.y * unit.y, a.x * unit.y + a.y * unit.x);
}

static inline double vec_length(Vec a)
{
    return sqrt(vec_dot(a, a));
}

static inline double vec_distance(Vec a, Vec b)
{
    return vec_length(vec_sub(a, b));
}

static inline bool vec_equal(Vec a, Vec b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool vec_is_zero(Vec a)
{
    return a.x == 0 && a.y == 0;
}

/* Returns the unit vector along a, or zero if a is zero. */
static inline Vec vec_unit(Vec a)
{
    const double length = vec_length(a);
    return length > 0 ? vec(a.x / length, a.y / length) : vec(0, 0);
}

static inline Vec vec_limit(Vec a, double max_length)
{
    const double length = vec_length(a);
    return length > max_length ? vec_scale(a, max_length / length) : a;
}

/* Unlike fmin and fmax, these compile to one instruction and agree on the sign of zero. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high)
{
    return lesser(greater(value, low), high);
}
