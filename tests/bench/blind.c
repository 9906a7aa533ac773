/* usage: bench-blind [-n TRIES] [-s SEED] [MISSION...]
 *
 * Plays the blind strategies, and fails if one earns more stars than its mission's chapter allows.
 * TRIES is the number of rhythms that are drawn from SEED, beside the fixed ones of the test.
 *
 * With no file, it plays the whole campaign on a seed that is kept from tuning. With files, it uses
 * a tuning seed and shows every strategy, which helps in designing a mission. */
#include "support/blind.h"
#include "os/file.h"
#include "text/number.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const BlindSweep TUNING = {.extra_tries = 8, .seed = 1};
static const BlindSweep HELD_OUT = {.extra_tries = 24, .seed = 2000000};

typedef struct {
    Campaign campaign;
    BlindSweep sweep;
    bool shows_all; /* the strategies that keep to the rule are shown too */
    int tries, faults;
} Bench;

static void print_result(const BlindResult *result, bool fault)
{
    printf("  %-25s %s  %3d of %3d tries", result->strategy, stars_text(result->stars),
           result->successes, result->tries);
    if (result->stars)
        printf("  best: %s (%.1f s)", result->best_try, result->ticks * TICK_SECONDS);
    printf("%s\n", fault ? "  TOO MANY" : "");
}

static bool play_mission(Bench *bench, Source file, Error *error)
{
    BlindResult results[BLIND_MAX_STRATEGIES];
    Mission mission;
    if (!mission_read(&mission, file, error))
        return false;
    const int allowed = blind_stars_allowed(&bench->campaign, &mission);
    bench->sweep.stars_sought = bench->shows_all ? 1 : allowed + 1;
    const int count = blind_play(&mission, bench->sweep, results, error);
    printf("%s: at most %d allowed\n", file.name, allowed);
    for (int i = 0; i < count; i++) {
        const bool fault = stars_count(results[i].stars) > allowed;
        bench->tries += allowed < MISSION_STARS ? results[i].tries : 0;
        bench->faults += fault;
        if (fault || bench->shows_all)
            print_result(&results[i], fault);
    }
    return count > 0;
}

static bool play_file(Bench *bench, const char *path, Error *error)
{
    Buffer text = {0};
    const bool played =
        file_read(path, &text, error) && play_mission(bench, file_source(path, &text), error);
    buffer_free(&text);
    return played;
}

static bool read_option(BlindSweep *sweep, char **words, Error *error)
{
    return (strcmp(words[0], "-n") == 0 && words[1] &&
            number_parse_int(words[1], &sweep->extra_tries)) ||
           (strcmp(words[0], "-s") == 0 && words[1] &&
            number_parse_whole(words[1], &sweep->seed)) ||
           error_set(error, "usage: bench-blind [-n TRIES] [-s SEED] [MISSION...]");
}

int main(int argc, char **argv)
{
    static Bench bench;
    Error error;
    int first_file = 1;
    while (first_file < argc && argv[first_file][0] == '-')
        first_file += 2;
    bench.shows_all = first_file < argc;
    bench.sweep = bench.shows_all ? TUNING : HELD_OUT;
    bool going = campaign_load(&bench.campaign, &error);
    for (int i = 1; going && i < first_file; i += 2)
        going = read_option(&bench.sweep, argv + i, &error);
    for (int i = first_file; going && i < argc; i++)
        going = play_file(&bench, argv[i], &error);
    for (int i = 0; going && !bench.shows_all && i < bench.campaign.count; i++)
        going = play_mission(&bench, *bench.campaign.missions[i].source, &error);
    if (going)
        printf("%d tries outside the flight school; %d strategies earn too many stars\n",
               bench.tries, bench.faults);
    else
        fprintf(stderr, "%s\n", error.message);
    return going && bench.faults == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
