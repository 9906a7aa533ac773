/* A first pilot for Melee: take three fuel, and then catch a ball that has less.
 *
 * Three ways to improve it:
 *   - Steer round the mines. A crash costs a point, and all the fuel.
 *   - Keep away from balls with more fuel, and aim where the prey will be.
 *   - Add the word `boost` to an answer, to get away or to ram the crown. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#define SPEED 0.12
enum { ENOUGH_FUEL = 3, MAX_THINGS = 32 };

typedef struct {
    double x, y, vx, vy;
    int is_ball, fuel, shield;
} Thing; /* a ball or a fuel */

static void answer(int tick, Thing own, const Thing *things, int count)
{
    int hunting = 0;
    Thing goal = own;
    double nearest = INFINITY;
    for (const Thing *thing = things; thing < things + count; thing++) {
        const double distance = hypot(thing->x - own.x, thing->y - own.y);
        const int prey = own.fuel >= ENOUGH_FUEL && thing->fuel < own.fuel && !thing->shield;
        /* The balls come first, so fuel counts only if none of them is prey. */
        if ((thing->is_ball ? prey : !hunting) && distance < nearest) {
            hunting = thing->is_ball;
            goal = *thing;
            nearest = distance;
        }
    }
    /* Whoever watches sees the drawing in the arena, and the log beside it. */
    printf("draw line %g %g %g %g\n", own.x, own.y, goal.x, goal.y);
    const double way = hypot(goal.x - own.x, goal.y - own.y);
    if (tick % 100 == 1)
        fprintf(stderr, "%s %.2f away\n", hunting ? "hunting" : "collecting", way);
    const double scale = SPEED / fmax(way, 1e-9);
    printf("%.4f %.4f\n", (goal.x - own.x) * scale - own.vx, (goal.y - own.y) * scale - own.vy);
}

int main(void)
{
    char line[512];
    char side[16];
    char name[16];
    Thing things[MAX_THINGS];
    Thing own = {0};
    int count = 0;
    int tick = 0;
    if (scanf("spaceballs %*d game %15s side %15s", name, side) != 2 ||
        strcmp(name, "melee") != 0) {
        fputs("This pilot needs --game melee.\n", stderr);
        return 1;
    }
    while (fgets(line, sizeof line, stdin)) {
        Thing seen = {0};
        /* The manual, spaceballs-pilot(7), has all the lines and their numbers. */
        if (sscanf(line, "ball %15s %lf %lf %lf %lf %*s %*s %d %*d %*d %*d %d", name, &seen.x,
                   &seen.y, &seen.vx, &seen.vy, &seen.fuel, &seen.shield) == 7) {
            seen.is_ball = 1;
            *(strcmp(name, side) == 0 ? &own : &things[count++]) = seen;
        } else if (sscanf(line, "fuel %lf %lf", &seen.x, &seen.y) == 2) {
            things[count++] = seen;
        } else if (sscanf(line, "tick %d", &tick) == 1) {
            count = own.is_ball = 0;
        } else if (strcmp(line, "go\n") == 0 && own.is_ball) {
            answer(tick, own, things, count);
        } else if (strcmp(line, "go\n") == 0) {
            puts("draw clear\n0 0"); /* a ball that is out of play has no `ball` line */
        } else if (strcmp(line, "start\n") == 0) {
            puts("ready starter");
        }
        fflush(stdout);
    }
    return 0;
}
