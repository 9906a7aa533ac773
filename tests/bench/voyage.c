/* Whether the Voyage is fair, varied and hard enough, for models of people. See USAGE. */
#include "bench/voyage_runs.h"
#include "games/asteroids/enemy_types.h"
#include "games/asteroids/voyage/sectors.h"
#include "os/batch.h"
#include "text/number.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define USAGE                                                                                   \
    "usage: bench-voyage [-n SEEDS] [-f FIRST_SEED] [-s SHIP] [-l LEVEL] [-u NAME] [PART...]\n" \
    "The parts are plans, random, last, blind, ships, levels, helps and tick.\n"                \
    "SHIP and LEVEL count from 1. NAME limits helps to one upgrade or one family.\n"

enum {
    DEFAULT_SEEDS = 500,
    FIRST_SEED = 900001, /* the rules were tuned on lower seeds */
    SURVEY_DIVISOR = 5,  /* ships and levels use this fraction of the seeds */
    MAX_TRIAL_SEEDS = 120,
    MAX_TIMED_SEEDS = 10,
    CHOICE_SECONDS = 5,
    RANKED_BUILDS = 6,
    MAX_SECTOR_TYPES = 32,
    STATUS_USAGE = 2,
};

typedef struct {
    int seeds, first_seed, ship, level;
    const char *only;
    double plan_percent; /* negative until it has been measured */
    bool missed;
} Bench;

/* Some voyages by one kind of player. Each seed is played `per_seed` times. */
typedef struct {
    Setup setup;
    VoyagerKind kind;
    int per_seed, count;
    Run *runs;
} Series;

static double percent(double part, double whole)
{
    return whole > 0 ? 100 * part / whole : 0;
}

/* Prints a line that has a target, and remembers a miss. */
__attribute__((format(printf, 3, 4))) static void judge(Bench *bench, bool met, const char *format,
                                                        ...)
{
    va_list arguments;
    va_start(arguments, format);
    printf("%s ", met ? "  ok  " : "MISSED");
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
    bench->missed = bench->missed || !met;
}

static void run_batch(const Batch *batch)
{
    Error error;
    fflush(stdout);
    if (!batch_run(batch, &error)) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static Setup setup_of(const Bench *bench)
{
    return (Setup){.rule_set = RULES_VOYAGE,
                   .seed = (uint64_t)bench->first_seed,
                   .ship = bench->ship - 1,
                   .difficulty = bench->level - 1};
}

static bool play_run(const void *context, long index, void *result, Error *error)
{
    const Series *series = context;
    Setup setup = series->setup;
    (void)error;
    setup.seed += (uint64_t)(index / series->per_seed);
    run_voyage(result, &setup, series->kind, (int)(index % DRAFT_CARDS));
    return true;
}

static bool keep_run(void *context, long index, const void *result, Error *error)
{
    (void)error;
    ((Series *)context)->runs[index] = *(const Run *)result;
    return true;
}

/* The caller frees the runs. */
static Series play(Setup setup, VoyagerKind kind, int seeds, int per_seed)
{
    const int count = seeds * per_seed;
    Series series = {setup, kind, per_seed, count, calloc((size_t)count, sizeof(Run))};
    if (!series.runs)
        abort();
    run_batch(&(Batch){count, batch_processors(), sizeof(Run), &series, play_run, keep_run});
    return series;
}

typedef struct {
    double won, past_first_boss; /* in percent */
    double wave;
    int wins, unfinished;
} Outcome;

static Outcome outcome_of(const Series *series)
{
    Outcome outcome = {0};
    for (const Run *run = series->runs; run < series->runs + series->count; run++) {
        outcome.wins += run->status == STATUS_WON;
        outcome.unfinished += run->status == STATUS_PLAYING;
        outcome.past_first_boss += percent(run->wave > WAVES_PER_SECTOR, series->count);
        outcome.wave += (double)run->wave / series->count;
    }
    outcome.won = percent(outcome.wins, series->count);
    return outcome;
}

static Outcome measure(Setup setup, VoyagerKind kind, int seeds, int per_seed)
{
    const Series series = play(setup, kind, seeds, per_seed);
    const Outcome outcome = outcome_of(&series);
    free(series.runs);
    return outcome;
}

/* The report on plans. */

static int descending(const void *a, const void *b)
{
    return (*(const double *)a < *(const double *)b) - (*(const double *)a > *(const double *)b);
}

static void report_families(Bench *bench, const Series *series)
{
    double rates[FAMILY_COUNT];
    for (Family family = 0; family < FAMILY_COUNT; family++) {
        int runs = 0;
        int wins = 0;
        double waves = 0;
        for (const Run *run = series->runs; run < series->runs + series->count; run++) {
            runs += run->plan == family;
            wins += run->plan == family && run->status == STATUS_WON;
            waves += run->plan == family ? run->wave : 0;
        }
        rates[family] = percent(wins, runs);
        printf("       %-9s wins %5.1f%% of %4d, and reaches wave %4.1f\n", FAMILY_NAMES[family],
               rates[family], runs, waves / int_max(runs, 1));
    }
    qsort(rates, FAMILY_COUNT, sizeof *rates, descending);
    const double sixth = rates[RANKED_BUILDS - 1];
    judge(bench, sixth > 0 && rates[0] <= 2 * sixth,
          "the best plan wins %.1f%% and the sixth %.1f%% (target at most twice)", rates[0], sixth);
}

static void report_lengths(Bench *bench, const Series *series, int wins)
{
    double mean = 0;
    double shortest = INFINITY;
    double longest = 0;
    int within = 0;
    for (const Run *run = series->runs; run < series->runs + series->count; run++) {
        const double minutes =
            (run->voyage.flown_ticks * TICK_SECONDS + CHOICE_SECONDS * run->choices) / 60;
        if (run->status != STATUS_WON)
            continue;
        mean += minutes / wins;
        shortest = lesser(shortest, minutes);
        longest = greater(longest, minutes);
        within += minutes >= 15 && minutes <= 25;
    }
    judge(bench, mean >= 15 && mean <= 25,
          "a won run takes %.1f minutes (target 15 to 25): %.1f to %.1f, and %.0f%% are within it",
          mean, shortest, longest, percent(within, wins));
}

static void report_upgrades(Bench *bench, const Series *series, int wins)
{
    double most = 0;
    for (int i = 0; i < UPGRADE_COUNT; i++) {
        int count = 0;
        for (const Run *run = series->runs; run < series->runs + series->count; run++)
            count += run->status == STATUS_WON && (run->upgrades & upgrade_bit(i));
        most = greater(most, percent(count, wins));
        printf("%s%14s %2.0f%%%s", i % 5 ? "" : "  ", UPGRADES[i].name, percent(count, wins),
               i % 5 == 4 || i == UPGRADE_COUNT - 1 ? "\n" : "");
    }
    judge(bench, most <= 60, "the commonest upgrade is in %.0f%% of wins (target at most 60)",
          most);
}

static void report_cause(Bench *bench, const Series *series, int cause, const char *name)
{
    int deaths = 0;
    int its_deaths = 0;
    int harms = 0;
    int unwarned = 0;
    for (const Run *run = series->runs; run < series->runs + series->count; run++) {
        deaths += run->status == STATUS_LOST;
        its_deaths += run->status == STATUS_LOST && run->last_cause == cause;
        harms += run->harms[cause];
        unwarned += run->unwarned[cause];
    }
    const double share = percent(its_deaths, deaths);
    judge(bench, cause >= CAUSE_ROCK || (share >= 3 && share <= 30),
          "%-9s %5.1f%% of deaths  %5.2f hull a run  %d unwarned", name, share,
          (double)harms / series->count, unwarned);
}

static void report_harms(Bench *bench, const Series *series)
{
    static const char *const names[HARM_KINDS] = {"collisions", "shots", "beams", "shells",
                                                  "rocks",      "mines", "stars"};
    int harms = 0;
    int unwarned = 0;

    puts("       Each enemy should cause 3 to 30% of deaths.");
    for (int kind = 0; ENEMY_TYPES[kind].name; kind++)
        if (ENEMY_TYPES[kind].rank >= RANK_ROLE)
            report_cause(bench, series, kind, ENEMY_TYPES[kind].name);
    for (int cause = CAUSE_ROCK; cause < CAUSES; cause++)
        report_cause(bench, series, cause, names[HARM_ROCK + cause - CAUSE_ROCK]);
    printf("       hull a run:");
    for (int kind = 0; kind < HARM_KINDS; kind++) {
        int count = 0;
        for (const Run *run = series->runs; run < series->runs + series->count; run++)
            count += run->harm_kinds[kind];
        printf(" %s %.2f", names[kind], (double)count / series->count);
        harms += count;
    }
    putchar('\n');
    for (const Run *run = series->runs; run < series->runs + series->count; run++) {
        for (int cause = 0; cause < CAUSES; cause++)
            unwarned += run->unwarned[cause];
    }
    judge(bench, unwarned == 0, "%d of %d harms had under %d ticks of warning (target none)",
          unwarned, harms, WARNING_TICKS);
}

/* What happened in some waves. */
typedef struct {
    int begun, deaths, harms, finished;
    double seconds;
} Waves;

static void add_wave(Waves *waves, const Run *run, int wave)
{
    const bool finished = wave < run->wave || run->status == STATUS_WON;
    if (wave > run->wave)
        return;
    waves->begun++;
    waves->deaths += wave == run->wave && run->status == STATUS_LOST;
    waves->harms += run->wave_harms[wave];
    waves->finished += finished;
    waves->seconds += finished ? run->wave_ticks[wave] * TICK_SECONDS : 0;
}

static void print_waves(const Waves *waves)
{
    printf("  %5d begun %5.1f%% die %5.2f hull %4.0f s", waves->begun,
           percent(waves->deaths, waves->begun), (double)waves->harms / int_max(waves->begun, 1),
           waves->seconds / int_max(waves->finished, 1));
}

static void report_waves(const Series *series)
{
    Waves by_sector[MAX_SECTOR_TYPES][2] = {0};
    for (int wave = 1; wave <= VOYAGE_WAVES; wave++) {
        Waves waves = {0};
        for (const Run *run = series->runs; run < series->runs + series->count; run++) {
            const int sector = run->voyage.legs[(wave - 1) / WAVES_PER_SECTOR].sector;
            add_wave(&waves, run, wave);
            add_wave(&by_sector[sector][wave % WAVES_PER_SECTOR == 0], run, wave);
        }
        printf("       wave %2d", wave);
        print_waves(&waves);
        puts(wave % WAVES_PER_SECTOR == 0 ? "  boss" : "");
    }
    for (int sector = 0; SECTOR_TYPES[sector].name; sector++) {
        const Waves *waves = by_sector[sector];
        printf("       %-9s %3.0f%% get through", SECTOR_TYPES[sector].name,
               percent(waves[1].finished, waves[1].finished + waves[0].deaths + waves[1].deaths));
        print_waves(&waves[0]);
        printf("  | %-6s", SECTOR_TYPES[sector].boss);
        print_waves(&waves[1]);
        putchar('\n');
    }
}

/* The parts. */

static void part_plans(Bench *bench)
{
    const Series series = play(setup_of(bench), VOYAGER_PLANNER, bench->seeds, DRAFT_CARDS);
    const Outcome outcome = outcome_of(&series);
    bench->plan_percent = outcome.won;
    judge(bench, outcome.won >= 25 && outcome.won <= 50,
          "plans win %.1f%% of %d runs (target 25 to 50)", outcome.won, series.count);
    report_families(bench, &series);
    report_lengths(bench, &series, outcome.wins);
    report_upgrades(bench, &series, outcome.wins);
    report_harms(bench, &series);
    report_waves(&series);
    for (const Run *run = series.runs; run < series.runs + series.count; run++)
        if (run->status == STATUS_PLAYING)
            printf("       unfinished: seed %llu, %s, wave %d\n", (unsigned long long)run->seed,
                   FAMILY_NAMES[run->plan], run->wave);
    judge(bench, outcome.unfinished == 0, "%d runs are unfinished after an hour (target none)",
          outcome.unfinished);
    free(series.runs);
}

static void part_random(Bench *bench)
{
    const Outcome outcome = measure(setup_of(bench), VOYAGER_GAMBLER, bench->seeds, DRAFT_CARDS);
    if (bench->plan_percent < 0)
        bench->plan_percent =
            measure(setup_of(bench), VOYAGER_PLANNER, bench->seeds, DRAFT_CARDS).won;
    judge(bench, bench->plan_percent > 0 && bench->plan_percent >= 2 * outcome.won,
          "random drafts win %.1f%% and reach wave %.1f; plans win %.1f%% (target at least twice)",
          outcome.won, outcome.wave, bench->plan_percent);
}

static void part_last(Bench *bench)
{
    Setup setup = setup_of(bench);
    setup.difficulty = DIFFICULTY_LEVELS - 1;
    const Outcome outcome = measure(setup, VOYAGER_PLANNER, bench->seeds, 1);
    judge(bench, outcome.won < 5, "plans win %.1f%% at the last level (target under 5)",
          outcome.won);
}

static void part_blind(Bench *bench)
{
    for (VoyagerKind kind = VOYAGER_SPINNER; kind < VOYAGER_KINDS; kind++) {
        const Outcome outcome = measure(setup_of(bench), kind, bench->seeds, 1);
        judge(bench, outcome.wins == 0 && outcome.past_first_boss < 5,
              "%s: wins %d (target none), passes the first boss in %.1f%% (target under 5)",
              VOYAGER_NAMES[kind], outcome.wins, outcome.past_first_boss);
    }
}

static void survey(Bench *bench, Setup setup)
{
    const int seeds = int_max(bench->seeds / SURVEY_DIVISOR, 1);
    const Outcome outcome = measure(setup, VOYAGER_PLANNER, seeds, DRAFT_CARDS);
    judge(bench, outcome.unfinished == 0,
          "%-5s at level %2d wins %5.1f%% of %d, and reaches wave %4.1f; %d unfinished",
          SHIP_TYPES[setup.ship].name, setup.difficulty + 1, outcome.won, seeds * DRAFT_CARDS,
          outcome.wave, outcome.unfinished);
}

static void part_ships(Bench *bench)
{
    Setup setup = setup_of(bench);
    for (setup.ship = 0; SHIP_TYPES[setup.ship].name; setup.ship++)
        survey(bench, setup);
}

static void part_levels(Bench *bench)
{
    Setup setup = setup_of(bench);
    for (setup.difficulty = 0; setup.difficulty < DIFFICULTY_LEVELS; setup.difficulty++)
        survey(bench, setup);
}

/* Paired trials of a build with and without one upgrade. */
typedef struct {
    Setup setup;
    UpgradeSet with, without;
    Toll base, change, square; /* sums */
} Pairs;

static bool depends_on(int upgrade, int root)
{
    while (upgrade != root && UPGRADES[upgrade].after)
        upgrade = upgrade_find(UPGRADES[upgrade].after);
    return upgrade == root;
}

/* Returns the upgrade's family without its crown, the upgrade, and whatever needs the upgrade. */
static UpgradeSet build_without(int upgrade)
{
    UpgradeSet build = 0;
    for (int i = 0; i < UPGRADE_COUNT; i++)
        if (UPGRADES[i].family == UPGRADES[upgrade].family && !UPGRADES[i].crown &&
            !depends_on(i, upgrade))
            build |= upgrade_bit(i);
    return build;
}

/* Any upgrade adds to the damage by enlarging its family. Tougher enemies cancel that. */
static bool play_pair(const void *context, long index, void *result, Error *error)
{
    const Pairs *pairs = context;
    Toll *tolls = result;
    Setup setup = pairs->setup;
    (void)error;
    setup.seed += (uint64_t)index;
    tolls[0] = run_trial(&setup, pairs->without, 1);
    tolls[1] = run_trial(&setup, pairs->with,
                         upgrades_focus(pairs->with) / upgrades_focus(pairs->without));
    return true;
}

static void add_toll(Toll *sum, double hull, double seconds)
{
    sum->hull += hull;
    sum->seconds += seconds;
}

static bool add_pair(void *context, long index, const void *result, Error *error)
{
    Pairs *pairs = context;
    const Toll *tolls = result;
    const Toll change = {tolls[1].hull - tolls[0].hull, tolls[1].seconds - tolls[0].seconds};
    (void)index;
    (void)error;
    add_toll(&pairs->base, tolls[0].hull, tolls[0].seconds);
    add_toll(&pairs->change, change.hull, change.seconds);
    add_toll(&pairs->square, change.hull * change.hull, change.seconds * change.seconds);
    return true;
}

static double standard_error(double sum, double squares, int count)
{
    return sqrt(greater(squares - sum * sum / count, 0) / int_max(count - 1, 1) / count);
}

/* NULL names every upgrade. */
static bool is_named(int upgrade, const char *name)
{
    return !name || strcmp(name, UPGRADES[upgrade].name) == 0 ||
           strcmp(name, FAMILY_NAMES[UPGRADES[upgrade].family]) == 0;
}

static void part_helps(Bench *bench)
{
    const int count = int_min(bench->seeds, MAX_TRIAL_SEEDS);
    puts("       Each upgrade should save hull or time, by two standard errors.");
    for (int i = 0; i < UPGRADE_COUNT; i++) {
        if (!is_named(i, bench->only))
            continue;
        Pairs pairs = {setup_of(bench), build_without(i) | upgrade_bit(i), build_without(i)};
        run_batch(
            &(Batch){count, batch_processors(), 2 * sizeof(Toll), &pairs, play_pair, add_pair});
        const Toll mean = {pairs.change.hull / count, pairs.change.seconds / count};
        const Toll error = {standard_error(pairs.change.hull, pairs.square.hull, count),
                            standard_error(pairs.change.seconds, pairs.square.seconds, count)};
        judge(bench, mean.hull < -2 * error.hull || mean.seconds < -2 * error.seconds,
              "%-14s hull lost %5.2f %+6.2f (error %4.2f)  seconds %3.0f %+6.1f (error %3.1f)",
              UPGRADES[i].name, pairs.base.hull / count, mean.hull, error.hull,
              pairs.base.seconds / count, mean.seconds, error.seconds);
    }
}

static void time_builds(Bench *bench, int ships, bool has_all)
{
    const int seeds = int_min(bench->seeds, MAX_TIMED_SEEDS);
    const UpgradeSet all = upgrade_bit(UPGRADE_COUNT) - 1;
    Setup setup = setup_of(bench);
    TickTime total = {0};
    setup.seat_count = ships;
    for (int i = 0; i < seeds; i++, setup.seed++) {
        Rng rng = {setup.seed};
        UpgradeSet builds[MAX_SHIPS];
        for (int seat = 0; seat < MAX_SHIPS; seat++)
            builds[seat] = has_all ? all : all & rng_next(&rng);
        const TickTime time = run_timed(&setup, builds);
        total = (TickTime){total.mean + time.mean / seeds, greater(total.worst, time.worst)};
    }
    judge(bench, total.worst < 50,
          "a crew of %d with %s upgrades: a tick takes %.1f us, at worst %.1f (target under 50)",
          ships, has_all ? "all" : "random", total.mean, total.worst);
}

static void part_tick(Bench *bench)
{
    time_builds(bench, 1, false);
    time_builds(bench, 1, true);
    time_builds(bench, MAX_SHIPS, false);
    time_builds(bench, MAX_SHIPS, true);
}

static const struct {
    const char *name;
    void (*run)(Bench *bench);
} PARTS[] = {{"plans", part_plans}, {"random", part_random}, {"last", part_last},
             {"blind", part_blind}, {"ships", part_ships},   {"levels", part_levels},
             {"helps", part_helps}, {"tick", part_tick}};

static bool read_options(Bench *bench, int argc, char **argv)
{
    static const char letters[] = "nfsl";
    int *const numbers[] = {&bench->seeds, &bench->first_seed, &bench->ship, &bench->level};
    int ships = 0;
    int upgrades = 0;
    for (int letter; (letter = getopt(argc, argv, "n:f:s:l:u:")) != -1;) {
        const char *found = strchr(letters, letter);
        if (letter == 'u')
            bench->only = optarg;
        else if (!found || !number_parse_int(optarg, numbers[found - letters]) ||
                 *numbers[found - letters] < 1)
            return false;
    }
    while (SHIP_TYPES[ships].name)
        ships++;
    for (int i = 0; i < UPGRADE_COUNT; i++)
        upgrades += is_named(i, bench->only);
    return upgrades > 0 && bench->ship <= ships && bench->level <= DIFFICULTY_LEVELS &&
           bench->seeds <= FIRST_SEED;
}

int main(int argc, char **argv)
{
    Bench bench = {DEFAULT_SEEDS, FIRST_SEED, 1, 1, .plan_percent = -1};
    bool wanted[COUNT_OF(PARTS)] = {0};
    bool understood = read_options(&bench, argc, argv);
    for (int i = optind; i < argc && understood; i++) {
        understood = false;
        for (int part = 0; part < COUNT_OF(PARTS); part++)
            if (strcmp(argv[i], PARTS[part].name) == 0)
                understood = wanted[part] = true;
    }
    if (!understood) {
        fputs(USAGE, stderr);
        return STATUS_USAGE;
    }
    for (int part = 0; part < COUNT_OF(PARTS); part++) {
        if (!wanted[part] && optind < argc)
            continue;
        printf("%s\n", PARTS[part].name);
        PARTS[part].run(&bench);
    }
    return bench.missed ? EXIT_FAILURE : EXIT_SUCCESS;
}
