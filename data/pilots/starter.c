/* A first spaceballs pilot: take the nearest fuel, and with five, catch the other ball.
 *
 * It knows nothing of walls or mines, so fly it under the guard:
 *
 *     cc starter.c -lm -o starter
 *     spaceballs match guard:exec:./starter idle --games 10 */
#include <math.h>
#include <stdio.h>
#include <string.h>

#define SPEED 0.1

typedef struct {
    double x, y, vx, vy;
    int fuel;
} Ball;

int main(void)
{
    char line[512];
    char side[8] = "";
    char name[8];
    Ball own = {0};
    Ball target = {0};
    Ball seen = {0};
    double nearest = INFINITY;
    while (fgets(line, sizeof line, stdin)) {
        sscanf(line, "side %7s", side);
        if (strcmp(line, "start\n") == 0) {
            puts("ready starter");
        } else if (sscanf(line, "ball %7s %lf %lf %lf %lf %*f %*f %d", name, &seen.x, &seen.y,
                          &seen.vx, &seen.vy, &seen.fuel) == 6) {
            *(strcmp(name, side) == 0 ? &own : &target) = seen;
            nearest = INFINITY;
        } else if (sscanf(line, "fuel %lf %lf", &seen.x, &seen.y) == 2) {
            const double distance = hypot(seen.x - own.x, seen.y - own.y);
            if (own.fuel < 5 && distance < nearest) {
                nearest = distance;
                target = seen;
            }
        } else if (strcmp(line, "go\n") == 0) {
            const double scale = SPEED / fmax(hypot(target.x - own.x, target.y - own.y), 1e-9);
            printf("%g %g\n", (target.x - own.x) * scale - own.vx,
                   (target.y - own.y) * scale - own.vy);
        }
        fflush(stdout);
    }
    return 0;
}
