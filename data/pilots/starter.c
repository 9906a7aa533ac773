/* A first pilot for the spaceballs duel: take five fuel, and then catch the other ball.
 *
 * `man spaceballs-pilot` describes the lines that it reads and writes. Three ways to improve it:
 *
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

static Vec here, velocity, other, nearest_fuel, mines[64];
static int own_fuel, fuel_count, mine_count;

/* Slows the part of a velocity that leads at an obstacle. `away` leads from that to the ball. */
static Vec keep_clear(Vec wish, Vec away, double reach)
{
    const Vec outward = away / cabs(away);
    const double approach = -creal(wish * conj(outward));
    const double allowed = 0.5 * (cabs(away) - reach - 0.01);
    return wish + outward * fmax(0, approach - allowed);
}

static void answer(void)
{
    const Vec goal = fuel_count > 0 && own_fuel < 5 ? nearest_fuel : other;
    const Vec walls[] = {creal(here), creal(here) - 1, cimag(here) * I, (cimag(here) - 1) * I};
    Vec wish = (goal - here) / fmax(cabs(goal - here), 1e-9) * SPEED;
    for (int pass = 0; pass < 3; pass++) { /* avoiding one thing may lead into another */
        for (int i = 0; i < mine_count; i++)
            wish = keep_clear(wish, here - mines[i], MINE_REACH);
        for (int i = 0; i < 4; i++)
            wish = keep_clear(wish, walls[i], WALL_REACH);
    }
    /* Whoever watches sees the drawing in the arena, and standard error beside it. */
    printf("draw line %g %g %g %g\n", creal(here), cimag(here), creal(goal), cimag(goal));
    printf("%g %g\n", creal(wish - velocity), cimag(wish - velocity));
    fuel_count = mine_count = 0;
}

int main(void)
{
    char line[512];
    char side[8] = "";
    char name[8];
    double v[4];
    int fuel = 0;
    while (fgets(line, sizeof line, stdin)) {
        sscanf(line, "side %7s", side);
        if (strcmp(line, "start\n") == 0) {
            puts("ready starter");
        } else if (sscanf(line, "ball %7s %lf %lf %lf %lf %*f %*f %d", name, &v[0], &v[1], &v[2],
                          &v[3], &fuel) == 6) {
            if (strcmp(name, side) != 0) {
                other = v[0] + v[1] * I;
                continue;
            }
            here = v[0] + v[1] * I;
            velocity = v[2] + v[3] * I;
            own_fuel = fuel;
        } else if (sscanf(line, "fuel %lf %lf", &v[0], &v[1]) == 2) {
            if (fuel_count++ == 0 || cabs(v[0] + v[1] * I - here) < cabs(nearest_fuel - here))
                nearest_fuel = v[0] + v[1] * I;
        } else if (sscanf(line, "mine %lf %lf", &v[0], &v[1]) == 2) {
            mines[mine_count++] = v[0] + v[1] * I;
        } else if (strcmp(line, "go\n") == 0) {
            answer();
        }
        fflush(stdout);
    }
    return 0;
}
