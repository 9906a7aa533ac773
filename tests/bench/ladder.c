/* Each rung of the ladder against the one below. Then three models of a player against each rung,
 * and the habits by which each rung's style shows.
 *
 * usage: bench-ladder [GAMES [FIRST-SEED [PILOT]]] */
#include "contest/tally.h"
#include "engine/collide.h"
#include "games/duel/duel.h"
#include "games/duel/ladder/pilots.h"
#include "games/duel/rules.h"
#include "lessons.h"
#include "os/batch.h"
#include "sparring.h"

#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_GAMES = 1500, FIRST_FRESH_SEED = 9100000 }; /* tune on seeds below 1,000,000 */
enum { RUNGS = 7 };

/* The targets, in percent of the points. */
#define MIN_STEP_SCORE 60 /* of a rung against the one below */
#define MAX_STEP_SCORE 90
#define MIN_FIRST_SCORE 85 /* of the careful model */
#define MAX_LAST_SCORE 10
#define MIN_FALL 8
#define MAX_FALL 25
#define MIN_GAIN_OVER_TAB 20
#define MIN_LESSON_GAIN 5

#define NEAR_BALL 0.45
#define NEAR_FUEL 0.07
#define RESTING_SPEED 0.025
#define STRAIGHT_COSINE 0.95 /* within 18 degrees */

/* What the opponent does while the race is open. All are in seconds but the thefts. */
typedef enum { HABIT_SHYING, HABIT_THEFTS, HABIT_WAITING, HABIT_CHARGING, HABITS } Habit;

typedef struct {
    ContestResult result;
    double habits[HABITS];
} Round;

typedef struct {
    const BuiltinPilot *pilot, *opponent;
    long games;
    uint64_t first_seed;
    Lesson lesson; /* for a pilot that is the careful model; may be NULL */
    Tally tally;
    double habits[HABITS];
} Series;

static bool in_own_half(Vec point, int side)
{
    const double middle = 2 * (BALL_RADIUS + FUEL_RADIUS); /* the shared fuel is in neither half */
    return side == RED ? point.x < 0.5 - middle : point.x > 0.5 + middle;
}

static bool own_half_has_fuel(const Arena *arena, int side)
{
    for (int i = 0; i < arena->fuel_count; i++)
        if (in_own_half(arena->fuel[i], side))
            return true;
    return false;
}

static void observe(const Duel *duel, int side, bool took_fuel, double habits[HABITS])
{
    const Arena *arena = &duel->arena;
    const Ball *own = &duel->balls[side];
    const Vec pos = own->body.pos;
    const Vec offset = vec_sub(duel->balls[duel_other(side)].body.pos, pos);
    const double towards = vec_dot(vec_unit(own->acceleration), vec_unit(offset));
    const bool near = vec_length(offset) < NEAR_BALL;
    const int lead = duel_lead(duel, side);
    if (near && lead >= 0 && towards < -STRAIGHT_COSINE)
        habits[HABIT_SHYING] += TICK_SECONDS;
    if (took_fuel && !in_own_half(pos, side) && own_half_has_fuel(arena, side))
        habits[HABIT_THEFTS]++;
    if (vec_length(own->body.vel) < RESTING_SPEED &&
        collide_any(pos, arena->fuel, arena->fuel_count, NEAR_FUEL) >= 0)
        habits[HABIT_WAITING] += TICK_SECONDS;
    if (lead > 0 && towards > STRAIGHT_COSINE)
        habits[HABIT_CHARGING] += TICK_SECONDS;
}

static void fly_round(const Series *series, long index, void *memories[SIDES], Round *round)
{
    const int side = (int)(index % SIDES);
    const int other = duel_other(side);
    Duel duel;
    duel_start(&duel, series->first_seed + (uint64_t)index, NULL, 1);
    *round = (Round){0};
    while (duel.ending == ENDING_NONE) {
        const bool racing = !duel_race_decided(&duel);
        const int fuel = duel.balls[other].fuel;
        Command commands[SIDES];
        commands[side] = series->pilot->fly(memories[0], &duel, side);
        commands[other] = series->opponent->fly(memories[1], &duel, other);
        duel_step(&duel, commands);
        if (racing)
            observe(&duel, other, duel.balls[other].fuel > fuel, round->habits);
    }
    round->result = (ContestResult){&DUEL_GAME, duel_winner(&duel), .seat_count = SIDES};
    DUEL_GAME.contest->report(&duel, &round->result.report);
}

static bool play(const void *context, long index, void *result, Error *error)
{
    const Series *series = context;
    void *memories[SIDES] = {calloc(1, series->pilot->memory_size + 1),
                             calloc(1, series->opponent->memory_size + 1)};
    const bool ready = memories[0] && memories[1];
    if (ready && series->lesson)
        sparring_teach(memories[0], series->lesson);
    if (ready)
        fly_round(series, index, memories, result);
    free(memories[0]);
    free(memories[1]);
    return ready || error_system(error, "memory");
}

static bool collect(void *context, long index, const void *result, Error *error)
{
    Series *series = context;
    const Round *round = result;
    (void)error;
    tally_add(&series->tally, &round->result, (int)(index % SIDES), 0);
    for (int i = 0; i < HABITS; i++)
        series->habits[i] += round->habits[i];
    return true;
}

/* Plays the series, and returns the pilot's score in percent. Each game has an arena of its own,
 * and the sides alternate. */
static double measure(Series *series)
{
    const Batch batch = {series->games, batch_processors(), sizeof(Round), series, play, collect};
    Error error;
    fflush(stdout);
    if (!batch_run(&batch, &error)) {
        fprintf(stderr, "bench-ladder: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
    return 100 * tally_score(&series->tally);
}

/* What was measured of one rung. The scores are in percent. */
typedef struct {
    double step;               /* the rung's score against the one below */
    double careful, hand, tab; /* each model's score against the rung */
    double taught;             /* the careful model's, with the rung's lesson; NAN for no lesson */
    double habits[HABITS];     /* for each game against the careful model */
} Rung;

/* The careful model plays the most games, since its score must tell the rungs apart. Games against
 * ace cost the most, and the models lose nearly all of them. */
static Rung measure_rung(int index, long games, uint64_t seed)
{
    const BuiltinPilot *pilot = DUEL_PILOTS[index];
    const Lesson lesson = lessons_find(pilot);
    const long fewer = (games + 2) / 3;
    const long model_games = index == RUNGS - 1 ? (games + 14) / 15 : fewer;
    Series careful = {&SPARRING_CAREFUL, pilot, index == RUNGS - 1 ? 2 * model_games : games, seed};
    Rung rung = {.step = NAN, .careful = measure(&careful), .taught = NAN};
    for (int i = 0; i < HABITS; i++)
        rung.habits[i] = careful.habits[i] / (double)careful.games;
    if (lesson)
        rung.taught = measure(&(Series){&SPARRING_CAREFUL, pilot, games, seed, lesson});
    rung.hand = measure(&(Series){&SPARRING_HAND, pilot, model_games, seed});
    rung.tab = measure(&(Series){&SPARRING_TAB, pilot, model_games, seed});
    if (index > 0)
        rung.step = measure(&(Series){pilot, DUEL_PILOTS[index - 1], fewer, seed});
    return rung;
}

static void print_rung(int index, const Rung *rung)
{
    const double scores[] = {rung->step, rung->careful, rung->taught, rung->hand, rung->tab};
    printf("%-8s", DUEL_PILOTS[index]->name);
    for (int i = 0; i < COUNT_OF(scores); i++) {
        if (isnan(scores[i]))
            printf(" %7s", "-");
        else
            printf(" %7.1f", scores[i]);
    }
    for (int i = 0; i < HABITS; i++)
        printf(" %7.2f", rung->habits[i]);
    putchar('\n');
}

static bool within(const char *what, double figure, double least, double most)
{
    const bool met = figure >= least && figure <= most;
    if (!met)
        printf("  missed: %s is %.1f, and the target is %.0f to %.0f\n", what, figure, least, most);
    return met;
}

/* `below` is NULL if the rung below was not measured. */
static bool meets_targets(int index, const Rung *rung, const Rung *below)
{
    bool met = true;
    if (index == 0)
        met &= within("the careful model's score", rung->careful, MIN_FIRST_SCORE, 100);
    else if (index == RUNGS - 1)
        met &= within("the careful model's score", rung->careful, 0, MAX_LAST_SCORE);
    else
        met &= within("its gain over Tab", rung->careful - rung->tab, MIN_GAIN_OVER_TAB, 100);
    if (index > 0)
        met &= within("the step", rung->step, MIN_STEP_SCORE, MAX_STEP_SCORE);
    if (index > 0) /* the target key never loses to the first rung, and a beginner sometimes does */
        met &= within("the beginner's gain over Tab", rung->hand - rung->tab, 0, 100);
    if (!isnan(rung->taught))
        met &= within("the lesson's gain", rung->taught - rung->careful, MIN_LESSON_GAIN, 100);
    if (below)
        met &= within("the fall", below->careful - rung->careful, MIN_FALL, MAX_FALL);
    return met;
}

int main(int argc, char **argv)
{
    const long games = argc > 1 ? strtol(argv[1], NULL, 10) : DEFAULT_GAMES;
    const uint64_t first_seed = argc > 2 ? strtoull(argv[2], NULL, 10) : FIRST_FRESH_SEED;
    const BuiltinPilot *only = argc > 3 ? game_find_pilot(&DUEL_GAME, argv[3]) : NULL;
    if (games < 1 || (argc > 3 && (!only || only->unranked))) {
        fputs("usage: bench-ladder [GAMES [FIRST-SEED [PILOT]]]\n", stderr);
        return EXIT_FAILURE;
    }
    Rung rungs[RUNGS];
    bool met = true;
    puts("rung        step careful  taught    hand     tab   shies  thefts   waits charges");
    for (int i = 0; i < RUNGS; i++) {
        if (only && DUEL_PILOTS[i] != only)
            continue;
        rungs[i] = measure_rung(i, games, first_seed);
        print_rung(i, &rungs[i]);
        met &= meets_targets(i, &rungs[i], i > 0 && !only ? &rungs[i - 1] : NULL);
    }
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
