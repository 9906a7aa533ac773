/* A first pilot for the spaceballs duel: take five fuel, and then catch the other ball.
 * `man spaceballs-pilot` describes the lines that it reads and writes. Three ways to improve it:
 * - It is slow, and stops at every fuel. Fly faster, and plan a route through several.
 * - It races for fuel that the other ball will reach first, and never flees when it is behind.
 * - It slides round one mine, but can get stuck between two. */
#include <complex.h> /* complex numbers make handy vectors */
#include <math.h>
#include <stdio.h>
#include <string.h>

#define SPEED 0.08
#define MINE_REACH 0.06 /* a ball touches a mine at this distance between their centres */
#define WALL_REACH 0.01

typedef double complex Vec;
typedef struct {
    Vec place, velocity;
    int fuel;
} Ball;

static Ball own, other;
static Vec nearest_fuel, mines[64];
static int fuel_count, mine_count;

/* Slows the part of a velocity that leads at an obstacle. `away` leads from that to the ball. */
static Vec keep_clear(Vec wish, Vec away, double reach)
{
    const Vec outward = away / cabs(away);
    const double allowed = 0.5 * (cabs(away) - reach - 0.01);
    return wish + outward * fmax(0, -creal(wish * conj(outward)) - allowed);
}

static void answer(void)
{
    const Vec here = own.place;
    const Vec goal = fuel_count > 0 && own.fuel < 5 ? nearest_fuel : other.place;
    const Vec walls[] = {creal(here), creal(here) - 1, cimag(here) * I, (cimag(here) - 1) * I};
    Vec wish = (goal - here) / fmax(cabs(goal - here), 1e-9) * SPEED;
    for (int pass = 0; pass < 3; pass++) /* avoiding one thing may lead into another */
        for (int i = 0; i < 4 + mine_count; i++)
            wish = i < mine_count ? keep_clear(wish, here - mines[i], MINE_REACH)
                                  : keep_clear(wish, walls[i - mine_count], WALL_REACH);
    /* Whoever watches sees the drawing in the arena, and standard error beside it. */
    printf("draw line %g %g %g %g\n", creal(here), cimag(here), creal(goal), cimag(goal));
    printf("%g %g\n", creal(wish - own.velocity), cimag(wish - own.velocity));
    fuel_count = mine_count = 0;
}

int main(void)
{
    char line[512];
    char side[8] = "";
    char name[8];
    double v[4];
    int fuel = 0;
    if (scanf("spaceballs %*d side %7s", side) != 1) { /* the other games name themselves first */
        fputs("This pilot is for the duel: leave out --game.\n", stderr);
        return 1;
    }
    while (fgets(line, sizeof line, stdin)) {
        if (strcmp(line, "start\n") == 0) {
            puts("ready starter");
        } else if (sscanf(line, "ball %7s %lf %lf %lf %lf %*f %*f %d", name, &v[0], &v[1], &v[2],
                          &v[3], &fuel) == 6) {
            const Ball ball = {v[0] + v[1] * I, v[2] + v[3] * I, fuel};
            *(strcmp(name, side) == 0 ? &own : &other) = ball;
        } else if (sscanf(line, "fuel %lf %lf", &v[0], &v[1]) == 2) {
            const Vec fuel_place = v[0] + v[1] * I;
            if (fuel_count++ == 0 || cabs(fuel_place - own.place) < cabs(nearest_fuel - own.place))
                nearest_fuel = fuel_place;
        } else if (sscanf(line, "mine %lf %lf", &v[0], &v[1]) == 2) {
            mines[mine_count++] = v[0] + v[1] * I;
        } else if (strcmp(line, "go\n") == 0) {
            answer();
        }
        fflush(stdout);
    }
    return 0;
}
