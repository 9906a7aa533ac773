/* Usage: bench-melee [ROUNDS [FIRST-SEED]]. Whether Melee is lively and fair, rewards mixed play,
 * suits a newcomer and an expert, and keeps the guard's promise. */
#include "games/melee/trial.h"
#include "os/batch.h"
#include "text/number.h"
#include "text/util.h"

#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_ROUNDS = 1000, FIRST_SEED = 1000000, BALLS = 6, STATUS_USAGE = 2 };
enum { SIDE_SHARE = 5 }; /* the lesser tables are played for this many times fewer rounds */

#define MAX_CATCH_SECONDS 8.0
#define MAX_WIN_SHARE 1.3

typedef struct {
    Trial trial;            /* its seed is the first round's */
    double wins[MAX_SEATS]; /* a draw is shared */
    long points[MAX_SEATS], scoreless[MAX_SEATS];
    long rounds, catches, crashes, bumps, boosts, unexcused, changed_commands;
    int longest_lull, fewest_catches;
} Table;

static bool play(const void *context, long index, void *result, Error *error)
{
    Trial trial = ((const Table *)context)->trial;
    (void)error;
    trial.seed += (uint64_t)index;
    trial_play(&trial, result);
    return true;
}

static bool add_up(void *context, long index, const void *data, Error *error)
{
    Table *table = context;
    const TrialResult *result = data;
    const Melee *melee = &result->melee;
    int winners = 0;
    int catches = 0;
    (void)error;
    for (int seat = 0; seat < melee->ball_count; seat++)
        winners += melee_place(melee, seat) == 1;
    for (int seat = 0; seat < melee->ball_count; seat++) {
        const MeleeBall *ball = &melee->balls[seat];
        table->wins[seat] += melee_place(melee, seat) == 1 ? 1.0 / winners : 0;
        table->points[seat] += ball->points;
        table->scoreless[seat] += ball->points == 0;
        table->crashes += ball->crashes;
        table->bumps += ball->bumps;
        table->boosts += ball->boosts;
        catches += ball->catches;
    }
    table->rounds++;
    table->catches += catches;
    table->unexcused += result->unexcused;
    table->changed_commands += result->changed_commands;
    table->longest_lull = int_max(table->longest_lull, result->longest_lull);
    table->fewest_catches = index ? int_min(table->fewest_catches, catches) : catches;
    return true;
}

static Table run(Trial trial, int rounds)
{
    Table table = {trial};
    Error error;
    const Batch batch = {rounds, batch_processors(), sizeof(TrialResult), &table, play, add_up};
    if (!batch_run(&batch, &error)) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
    return table;
}

static Trial all_alike(uint64_t seed, int balls, Difficulty difficulty)
{
    Trial trial = {seed, balls};
    for (int seat = 0; seat < balls; seat++)
        trial.difficulties[seat] = difficulty;
    return trial;
}

static double per_round(const Table *table, long count)
{
    return (double)count / (double)table->rounds;
}

static bool measure_level(uint64_t seed, int rounds, Difficulty level)
{
    const Table table = run(all_alike(seed, BALLS, level), rounds);
    const double seconds = MELEE_ROUND_TICKS * TICK_SECONDS;
    double most_wins = 0;
    for (int seat = 0; seat < BALLS; seat++)
        most_wins = greater(most_wins, table.wins[seat]);
    const double gap = seconds / per_round(&table, table.catches);
    const double share = most_wins * BALLS / rounds;
    printf("%-6s a catch every %.2f s (target %g; slowest round %.1f s, longest lull %.1f s), "
           "best seat %.2f of its share (target %g)\n"
           "       a round has %.0f boosts, %.1f crashes and %.0f changes of command; "
           "%ld crashes unexcused\n",
           MELEE_DIFFICULTY_NAMES[level], gap, MAX_CATCH_SECONDS, seconds / table.fewest_catches,
           table.longest_lull * TICK_SECONDS, share, MAX_WIN_SHARE, per_round(&table, table.boosts),
           per_round(&table, table.crashes), per_round(&table, table.changed_commands),
           table.unexcused);
    return gap <= MAX_CATCH_SECONDS && share <= MAX_WIN_SHARE && table.unexcused == 0;
}

static void measure_crowd(uint64_t seed, int rounds, int balls)
{
    const Table table = run(all_alike(seed, balls, DIFFICULTY_HARD), rounds);
    printf("%d hard pilots: a catch every %.1f s, and %.0f changes of command a round\n", balls,
           MELEE_ROUND_TICKS * TICK_SECONDS / per_round(&table, table.catches),
           per_round(&table, table.changed_commands));
}

/* The first `count` of every other seat fly at that difficulty, among hard pilots. */
static bool measure_difficulty(uint64_t seed, int rounds, Difficulty difficulty, int count)
{
    Trial trial = all_alike(seed, BALLS, DIFFICULTY_HARD);
    double points[2] = {0};
    double wins[2] = {0};
    for (int seat = 0; seat < 2 * count; seat += 2)
        trial.difficulties[seat] = difficulty;
    const Table table = run(trial, rounds);
    for (int seat = 0; seat < BALLS; seat++) {
        const bool mixes = trial.difficulties[seat] == DIFFICULTY_HARD;
        const int equals = mixes ? BALLS - count : count;
        points[mixes] += per_round(&table, table.points[seat]) / equals;
        wins[mixes] += 100 * table.wins[seat] / rounds / equals;
    }
    printf("%d %-9s each %5.1f points and %4.1f%% of wins; each hard pilot %5.1f and %4.1f%%\n",
           count, MELEE_DIFFICULTY_NAMES[difficulty], points[0], wins[0], points[1], wins[1]);
    return points[0] < points[1] && wins[0] < wins[1] && table.unexcused == 0;
}

static bool measure_person(uint64_t seed, int rounds, Player player, const char *name)
{
    bool safe = true;
    for (Difficulty level = DIFFICULTY_EASY; level <= DIFFICULTY_HARD; level++) {
        Trial trial = all_alike(seed, BALLS, level);
        trial.players[0] = player;
        const Table table = run(trial, rounds);
        printf("%-10s at %-6s %5.1f points, scores in %3.0f%% of rounds, wins %3.0f%%\n", name,
               MELEE_DIFFICULTY_NAMES[level], per_round(&table, table.points[0]),
               100 - 100 * per_round(&table, table.scoreless[0]), 100 * table.wins[0] / rounds);
        safe = safe && table.unexcused == 0;
    }
    return safe;
}

static bool measure_guard(uint64_t seed, int rounds)
{
    Trial trial = all_alike(seed, MAX_SEATS, DIFFICULTY_HARD);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        trial.players[seat] = (Player)(PLAYER_RANDOM + seat % (PLAYER_COUNT - PLAYER_RANDOM));
    const Table table = run(trial, rounds);
    printf("hostile keys: %ld boosts, %ld bumps, %ld crashes, %ld unexcused (target 0)\n",
           table.boosts, table.bumps / 2, table.crashes, table.unexcused);
    return table.unexcused == 0;
}

int main(int argc, char **argv)
{
    int rounds = DEFAULT_ROUNDS;
    uint64_t seed = FIRST_SEED;
    if (argc > 3 || (argc > 1 && (!number_parse_int(argv[1], &rounds) || rounds < SIDE_SHARE)) ||
        (argc > 2 && !number_parse_whole(argv[2], &seed))) {
        fprintf(stderr, "usage: %s [ROUNDS [FIRST-SEED]]\n", argv[0]);
        return STATUS_USAGE;
    }
    const int fewer = rounds / SIDE_SHARE;
    bool met = true;
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (Difficulty level = DIFFICULTY_EASY; level <= DIFFICULTY_HARD; level++)
        met &= measure_level(seed, rounds, level);
    for (int balls = 2; balls <= MAX_SEATS; balls *= 2)
        measure_crowd(seed, fewer, balls);
    for (Difficulty difficulty = DIFFICULTY_HIDER; difficulty <= DIFFICULTY_CHASER; difficulty++) {
        met &= measure_difficulty(seed, fewer, difficulty, 1);
        met &= measure_difficulty(seed, fewer, difficulty, BALLS / 2);
    }
    met &= measure_person(seed, fewer, PLAYER_NEWCOMER, "newcomer");
    met &= measure_person(seed, fewer, PLAYER_TARGET_KEY, "target key");
    met &= measure_person(seed, fewer, PLAYER_PRACTISED, "practised");
    met &= measure_guard(seed, fewer);
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
