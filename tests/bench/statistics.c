/* Whether the intervals of each game's table hold the truth, seats favour nobody, and the
 * sequential test keeps its error rates. Usage: bench-statistics [TRIALS [GAME [SEEDS]]] */
#include "contest/field.h"
#include "games/registry.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_TRIALS = 4000, KINDS = 4, MAX_SHAPES = 5, LENGTHS = 4 };

#define MIN_COVERAGE 0.93
#define MAX_COVERAGE 0.97
#define MAX_FAVOUR 4 /* in standard errors; chance alone gives the luckiest of many about 2.5 */

/* The fields of one format are each of its shapes, with each kind of luck and each span. */
typedef struct {
    PilotField shapes[MAX_SHAPES]; /* ends with one that has no pilots */
    PilotField kinds[KINDS];
    long lengths[LENGTHS]; /* in seeds; 0 stands for the game's usual number */
} Study;

static const Study STUDIES[FORMATS] = {
    [FORMAT_SOLO] = {{{2}, {5}, {12}},
                     {{.luck = LUCK_GUMBEL},
                      {.luck = LUCK_COARSE, .arena = 0.2},
                      {.luck = LUCK_SKEWED, .forfeits = 0.1},
                      {.luck = LUCK_WILD}},
                     {5, 10, 0, 200}},
    /* From independent games to seeds that go wholly one way. */
    [FORMAT_PAIRS] = {{{2}, {5}, {5, true}},
                      {{.draws = 0, .mirrored = 0, .arena = 0},
                       {.draws = 0.3, .mirrored = 0.8, .arena = 0.5},
                       {.draws = 0.8, .mirrored = 0.5, .arena = 0.2},
                       {.draws = 0, .mirrored = 1, .arena = 0.8}},
                      {5, 10, 0, 200}},
    [FORMAT_RING] = {{{2}, {4}, {12}, {12, .seats = 4}, {12, true}},
                     {{.luck = LUCK_GUMBEL},
                      {.luck = LUCK_GUMBEL, .seat_bias = 400},
                      {.luck = LUCK_COARSE, .forfeits = 0.1},
                      {.luck = LUCK_COARSE, .arena = 0.5, .seat_bias = 200}},
                     {3, 5, 0, 30}},
};

static const double SPANS[] = {0, 100, 300, 600}; /* in Elo, from the first pilot to the last */

static const char *const NAMES[FIGURE_KINDS] = {[FIGURE_SCORE] = "score",
                                                [FIGURE_ELO] = "Elo",
                                                [FIGURE_POINTS] = "points",
                                                [FIGURE_LEAD] = "lead"};

static int trials = USUAL_TRIALS;

/* The coverage of one figure over some fields. */
typedef struct {
    double mean, least_field, most_field, least_pilot;
} Summary;

static PilotField field_of(ContestFormat format, PilotField shape, int kind, double span)
{
    PilotField field = STUDIES[format].kinds[kind];
    field.format = format;
    field.pilots = shape.pilots;
    field.gauntlet = shape.gauntlet;
    field.seats = shape.seats;
    field.gap = span / (shape.pilots - 1);
    return field;
}

static void print_shape(const Game *game, PilotField field, long seeds)
{
    printf("%s, %d pilots in %d seats%s, %ld seeds:", game->name, field.pilots,
           field_schedule(field, seeds).seats, field.gauntlet ? ", gauntlet" : "", seeds);
}

/* At the usual number of seeds, no field may fall short, and each figure's mean is added to
 * `usual`. */
static bool check_intervals(const Game *game, ContestFormat format, PilotField shape, long seeds,
                            Sample usual[FIGURE_KINDS], Rng *rng)
{
    const int fields = KINDS * COUNT_OF(SPANS);
    Summary sums[FIGURE_KINDS];
    bool met = true;
    for (int kind = 0; kind < FIGURE_KINDS; kind++)
        sums[kind] = (Summary){0, 1, 0, 1};
    for (int i = 0; i < fields; i++) {
        Coverage held[FIGURE_KINDS];
        field_coverage(field_of(format, shape, i % KINDS, SPANS[i / KINDS]), seeds, trials, rng,
                       held);
        for (int kind = 0; kind < FIGURE_KINDS; kind++)
            sums[kind] = (Summary){sums[kind].mean + held[kind].all / fields,
                                   fmin(sums[kind].least_field, held[kind].all),
                                   fmax(sums[kind].most_field, held[kind].all),
                                   fmin(sums[kind].least_pilot, held[kind].least)};
    }
    print_shape(game, field_of(format, shape, 0, 0), seeds);
    for (int kind = 0; kind < FIGURE_KINDS; kind++) {
        const Summary *sum = &sums[kind];
        if (isnan(sum->mean))
            continue;
        printf("\n  %-6s held %.1f%% (fields %.1f%% to %.1f%%, worst pilot %.1f%%)", NAMES[kind],
               100 * sum->mean, 100 * sum->least_field, 100 * sum->most_field,
               100 * sum->least_pilot);
        met = met && sum->least_field >= MIN_COVERAGE;
        if (seeds == game->contest->usual_seeds)
            sample_add(&usual[kind], sum->mean);
    }
    printf("\n");
    fflush(stdout);
    return met || seeds != game->contest->usual_seeds;
}

static bool check_seats(const Game *game, ContestFormat format, PilotField shape, Rng *rng)
{
    PilotField field = field_of(format, shape, 0, 0);
    double elo = 0;
    field.seat_bias = 600;
    const double errors = field_favour(field, game->contest->usual_seeds, trials, rng, &elo);
    print_shape(game, field, game->contest->usual_seeds);
    printf(" a first seat worth 600 Elo moves equals by %.1f at most (%.1f standard errors)\n", elo,
           errors);
    return errors < MAX_FAVOUR;
}

/* Only the first kind of luck gives a game with points a known lead in Elo. */
static bool check_test(const Game *game, ContestFormat format, Sprt sprt, Rng *rng)
{
    const int tests = 5 * trials / 2;
    double alpha = 0;
    double beta = 0;
    double seeds = 0;
    double midway_seeds = 0;
    for (int i = 0; i < (format == FORMAT_PAIRS ? KINDS : 1); i++) {
        PilotField field = field_of(format, (PilotField){SPRT_PILOTS}, i, sprt.elo0);
        const TestTrials weak = field_test(field, sprt, tests, rng);
        field.gap = sprt.elo1;
        const TestTrials strong = field_test(field, sprt, tests, rng);
        field.gap = (sprt.elo0 + sprt.elo1) / 2; /* where a test takes longest */
        midway_seeds = greater(midway_seeds, field_test(field, sprt, tests / 5, rng).seeds);
        alpha = greater(alpha, weak.better);
        beta = greater(beta, 1 - strong.better);
        seeds = greater(seeds, greater(weak.seeds, strong.seeds));
    }
    printf("%s, SPRT %g,%g: wrongly better %.2f%% (at most %g%%), wrongly not %.2f%% (%g%%), up to "
           "%.0f seeds on average, and %.0f for a lead midway\n",
           game->name, sprt.elo0, sprt.elo1, 100 * alpha, 100 * sprt.alpha, 100 * beta,
           100 * sprt.beta, seeds, midway_seeds);
    fflush(stdout);
    return alpha <= sprt.alpha && beta <= sprt.beta;
}

/* With `only_seeds`, only the intervals of tournaments of that length are tried. */
static bool check_game(const Game *game, long only_seeds)
{
    static const Sprt tests[] = {{0, 50, 0.05, 0.05}, {0, 200, 0.05, 0.05}, {-50, 50, 0.01, 0.1}};
    const ContestFormat format = schedule_format(&(Schedule){.game = game});
    const Study *study = &STUDIES[format];
    Sample usual[FIGURE_KINDS] = {0};
    Rng rng = {1};
    bool met = true;
    for (int i = 0; i < MAX_SHAPES && study->shapes[i].pilots; i++) {
        for (int length = 0; length < (only_seeds ? 1 : LENGTHS); length++) {
            const long seeds = only_seeds ? only_seeds : study->lengths[length];
            met = check_intervals(game, format, study->shapes[i],
                                  seeds ? seeds : game->contest->usual_seeds, usual, &rng) &&
                  met;
        }
        if (!only_seeds && format != FORMAT_SOLO)
            met = check_seats(game, format, study->shapes[i], &rng) && met;
    }
    for (int kind = 0; kind < FIGURE_KINDS; kind++) {
        if (usual[kind].count > 0)
            printf("%s, all fields at the usual seeds: %s held %.1f%%\n", game->name, NAMES[kind],
                   100 * usual[kind].mean);
        met = met && usual[kind].mean <= MAX_COVERAGE;
    }
    for (int i = 0; !only_seeds && i < COUNT_OF(tests); i++)
        met = check_test(game, format, tests[i], &rng) && met;
    return met;
}

int main(int count, char **words)
{
    bool met = true;
    if (count > 1)
        trials = int_max(2, (int)strtol(words[1], NULL, 10));
    for (const Game *const *game = GAMES; *game; game++)
        if ((*game)->contest && (count <= 2 || strcmp(words[2], (*game)->name) == 0))
            met = check_game(*game, count > 3 ? strtol(words[3], NULL, 10) : 0) && met;
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
