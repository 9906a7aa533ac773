/* A first Asteroids pilot: stand still, and shoot at the nearest rock or enemy.
 *
 * Three ways to improve it:
 * - Fire only what will hit, and only once at each rock: a miss ends the multiplier.
 * - Use the engine: dodge what is coming, and fetch the pick-ups.
 * - In a voyage, take cards of one family, since each adds damage for the others. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#define FULL_TURN 22.5 /* the degrees that an answer of 1 turns, under all rules but classic */
#define TOO_CLOSE 0.04 /* a danger whose edge is this near to the ship's middle is about to hit */
#define SHOT_SPEED 0.9 /* the usual one; the `fit` line has the true one */

typedef struct {
    char what[16], whose[16];
    double x, y, vx, vy, radius, heading, gap; /* only a ship has a heading */
} Thing;

static void fly(Thing own, Thing target, const char *jump)
{
    const double seconds = hypot(target.x - own.x, target.y - own.y) / SHOT_SPEED;
    const double x = target.x + seconds * target.vx; /* where the shot will meet the target */
    const double y = target.y + seconds * target.vy;
    const double error = remainder(atan2(y - own.y, x - own.x) * 180 / acos(-1) - own.heading, 360);
    if (isinf(target.gap))
        printf("draw clear\n0 0 %s\n", jump);
    else /* a circle for whoever watches, and then the answer: a turn, a thrust and buttons */
        printf("draw circle %g %g %g\n%g 0 %s %s\n", x, y, target.radius + 0.03, error / FULL_TURN,
               fabs(error) < 3 ? "fire" : "", jump);
}

int main(void)
{
    char line[512];
    char game[16] = "";
    char side[16] = "";
    Thing own = {0};
    Thing target = {0};
    Thing it = {0};
    double narrowest_gap = INFINITY;
    int wave = 0;
    int card = -1; /* the card to take, or -1 outside a draft */
    int number = 0;
    while (fgets(line, sizeof line, stdin)) {
        sscanf(line, "game %15s", game);
        sscanf(line, "side %15s", side);
        if (strcmp(line, "start\n") == 0 && strcmp(game, "asteroids") != 0) {
            fputs("This pilot needs --game asteroids.\n", stderr);
            return 1;
        }
        if (strcmp(line, "start\n") == 0) {
            puts("ready starter");
        } else if (sscanf(line, "tick %d", &number) == 1) {
            target.gap = narrowest_gap = INFINITY;
            card = -1;
        } else if (sscanf(line, "wave %d", &number) == 1 && number != wave) {
            wave = number;
            fprintf(stderr, "wave %d begins\n", wave); /* the log is shown beside the field */
        } else if (sscanf(line, "card %15s %d %15s", it.whose, &number, it.what) == 3) {
            if (strcmp(it.whose, side) == 0 && (number == 0 || strcmp(it.what, "repair") == 0))
                card = number;
        } else if (sscanf(line, "%15s %lf %lf %lf %lf %lf %15s %lf", it.what, &it.x, &it.y, &it.vx,
                          &it.vy, &it.radius, it.whose, &it.heading) >= 7) {
            const int is_target = strcmp(it.what, "rock") == 0 || strcmp(it.what, "enemy") == 0;
            it.gap = hypot(it.x - own.x, it.y - own.y) - it.radius; /* the ships come first */
            own = strcmp(it.what, "ship") == 0 && strcmp(it.whose, side) == 0 ? it : own;
            target = is_target && it.gap < target.gap ? it : target;
            if (strcmp(it.whose, "hostile") == 0)
                narrowest_gap = fmin(narrowest_gap, it.gap);
        } else if (strcmp(line, "go\n") == 0 && card >= 0) {
            printf("%d 0\n", card); /* in a draft, the first number is the card to take */
        } else if (strcmp(line, "go\n") == 0) {
            fly(own, target, narrowest_gap < TOO_CLOSE ? "jump" : "");
        }
        fflush(stdout);
    }
    return 0;
}
