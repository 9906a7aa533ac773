/* usage: bench-solver [FIRST [LAST]]
 *
 * Runs the editor's solver on the built-in levels, counted from 1, with no score to beat. */
#include "games/assets.h"
#include "games/bounce/solution.h"
#include "text/number.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

/* Returns the throws of the solution that is found, or 0. */
static int solve(Source level, void *search, int *steps)
{
    Buffer lines = {0};
    Error error;
    int throws = 0;
    if (!BOUNCE_SOLUTIONS.search_begin(search, level, 0, &error))
        return 0;
    for (*steps = 1; BOUNCE_SOLUTIONS.search_step(search, &lines) < 1;)
        ++*steps;
    for (size_t i = 0; i < lines.size; i++)
        throws += lines.data[i] == '\n';
    buffer_free(&lines);
    return throws;
}

int main(int argc, char **argv)
{
    int first = 1;
    int last = level_built_in_count();
    int solved = 0;
    int as_short = 0;
    if ((argc > 1 && !number_parse_int(argv[1], &first)) ||
        (argc > 2 && !number_parse_int(argv[2], &last)))
        return EXIT_FAILURE;
    void *search = calloc(1, BOUNCE_SOLUTIONS.search_size);
    puts("level        stored found seconds ms/step");
    for (int i = first - 1; search && i < last && assets_at(LEVEL_FOLDER, i); i++) {
        const Source *level = assets_at(LEVEL_FOLDER, i);
        Error error;
        int steps = 1;
        const int stored = BOUNCE_SOLUTIONS.play(*level, NULL, &error);
        const double start = cpu_seconds();
        const int found = solve(*level, search, &steps);
        const double seconds = cpu_seconds() - start;
        printf("%-12s %6d %5d %7.2f %7.2f\n", level->name, stored, found, seconds,
               1000 * seconds / steps);
        solved += found > 0;
        as_short += found > 0 && found <= stored;
    }
    printf("%d solved, %d in no more throws than stored, in %.0f s\n", solved, as_short,
           cpu_seconds());
    free(search);
    return EXIT_SUCCESS;
}
