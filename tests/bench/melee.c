/* Usage: bench-melee [ROUNDS [FIRST-SEED [PART]]]. Whether Melee is lively and fair, has tactics
 * that pay, rewards flying over the target key, and keeps the guard's promise. */
#include "games/melee/melee.h"
#include "bench/person.h"
#include "games/melee/trial.h"
#include "os/batch.h"
#include "play/session.h"
#include "text/number.h"
#include "text/util.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_ROUNDS = 1000, FIRST_SEED = 2000000, BALLS = 6, STATUS_USAGE = 2 };
enum { SIDE_SHARE = 5 }; /* the lesser tables are played for this many times fewer rounds */

#define MAX_CATCH_SECONDS 8.0
#define MAX_WIN_SHARE 1.3

/* Among equals, the leader at two thirds should win well above a ball's share of 17%, so that the
 * early play counts, and well short of always. */
#define MIN_EARLY_WIN_PERCENT 25.0
#define MAX_EARLY_WIN_PERCENT 60.0

typedef struct {
    Trial trial;            /* its seed is the first round's */
    bool by_sight;          /* the model of person.c has the first seat */
    double wins[MAX_SEATS]; /* a draw is shared */
    long points[MAX_SEATS], scoreless[MAX_SEATS];
    long rounds, catches, crashes, bumps, boosts, unexcused, changed_commands;
    long rams, late_leads;
    long early_leads;  /* the rounds that had one leader after two thirds */
    double early_wins; /* of those leaders */
    int longest_lull, fewest_catches;
} Table;

static void tap_named(Session *session, const char *name)
{
    const Action *actions = session->game->controls->actions;
    for (int action = 0; name && actions[action].name; action++)
        if (strcmp(actions[action].name, name) == 0)
            session_input(session, 0, (Input){INPUT_TAP, action});
}

/* The person is shown 20 pictures a second, and takes each in after their reaction time. */
static bool play_by_sight(const Trial *trial, TrialResult *result, Error *error)
{
    enum { FRAME_TICKS = 5, LATE_FRAMES = 4 };
    static Picture pictures[LATE_FRAMES];
    static Scene scene;
    Person person = {SKILL_MELEE, {trial->seed}};
    Session session;
    const Setup setup = {&MELEE_GAME, trial->revision, (int)trial->difficulties[0], trial->seed,
                         .pilots = {pilot_person(true, true)}};
    if (!session_start(&session, &setup, error))
        return false;
    View view = {.row_height = 1.0 / PERSON_ARENA_ROWS};
    for (int seat = 0; seat < MAX_SEATS; seat++)
        view.seats[seat].name = seat == 0 ? PILOT_PERSON_NAME : "";
    for (int tick = 0; !session_over(&session); tick++) {
        Picture *picture = &pictures[tick / FRAME_TICKS % LATE_FRAMES];
        if (tick % FRAME_TICKS == 0) {
            if (tick >= LATE_FRAMES * FRAME_TICKS)
                person_see(&person, picture);
            scene_clear(&scene);
            MELEE_GAME.draw(session.state, &view, &scene);
            picture_from_scene(picture, &scene);
            picture->time = tick * TICK_SECONDS;
        }
        tap_named(&session, person_act(&person, tick * TICK_SECONDS));
        session_tick(&session, error);
    }
    *result = (TrialResult){*(const Melee *)session.state, .early_leader = NO_SEAT};
    session_close(&session);
    return true;
}

static bool play(const void *context, long index, void *result, Error *error)
{
    const Table *table = context;
    Trial trial = table->trial;
    trial.seed += (uint64_t)index;
    if (table->by_sight)
        return play_by_sight(&trial, result, error);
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
        table->rams += ball->rams;
        catches += ball->catches;
    }
    table->rounds++;
    table->late_leads += result->late_leads;
    if (result->early_leader != NO_SEAT) {
        table->early_leads++;
        table->early_wins += melee_place(melee, result->early_leader) == 1 ? 1.0 / winners : 0;
    }
    table->catches += catches;
    table->unexcused += result->unexcused;
    table->changed_commands += result->changed_commands;
    table->longest_lull = int_max(table->longest_lull, result->longest_lull);
    table->fewest_catches = index ? int_min(table->fewest_catches, catches) : catches;
    return true;
}

/* `table` has its trial, and no results yet. */
static Table run(Table table, int rounds)
{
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

static double percent(const Table *table, double rounds)
{
    return 100 * rounds / (double)table->rounds;
}

/* Compares the end of a round with that of revision 1. */
static bool measure_ending(const Table *table)
{
    Trial trial = table->trial;
    trial.revision = 1;
    const Table old = run((Table){trial}, (int)table->rounds / SIDE_SHARE);
    const double early_wins = 100 * table->early_wins / (double)table->early_leads;
    printf(
        "       in the last third the lead changes %.1f times (revision 1: %.1f), and the leader "
        "before it wins %.0f%% (%.0f%%; target %g to %g); %.1f rams a round\n",
        per_round(table, table->late_leads), per_round(&old, old.late_leads), early_wins,
        100 * old.early_wins / (double)old.early_leads, MIN_EARLY_WIN_PERCENT,
        MAX_EARLY_WIN_PERCENT, per_round(table, table->rams));
    return early_wins >= MIN_EARLY_WIN_PERCENT && early_wins <= MAX_EARLY_WIN_PERCENT;
}

static bool measure_level(uint64_t seed, int rounds, Difficulty level)
{
    const Table table = run((Table){all_alike(seed, BALLS, level)}, rounds);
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
    return measure_ending(&table) && gap <= MAX_CATCH_SECONDS && share <= MAX_WIN_SHARE &&
           table.unexcused == 0;
}

static void measure_crowd(uint64_t seed, int rounds, int balls)
{
    const Table table = run((Table){all_alike(seed, balls, DIFFICULTY_HARD)}, rounds);
    printf("%d hard pilots: a catch every %.1f s, and %.0f changes of command a round\n", balls,
           MELEE_ROUND_TICKS * TICK_SECONDS / per_round(&table, table.catches),
           per_round(&table, table.changed_commands));
}

/* The first `count` of every other seat fly at that difficulty, among hard pilots. */
static bool measure_difficulty(uint64_t seed, int rounds, Difficulty difficulty, int count,
                               int revision)
{
    Trial trial = all_alike(seed, BALLS, DIFFICULTY_HARD);
    double points[2] = {0};
    double wins[2] = {0};
    trial.revision = revision;
    for (int seat = 0; seat < 2 * count; seat += 2)
        trial.difficulties[seat] = difficulty;
    const Table table = run((Table){trial}, rounds);
    for (int seat = 0; seat < BALLS; seat++) {
        const bool mixes = trial.difficulties[seat] == DIFFICULTY_HARD;
        const int equals = mixes ? BALLS - count : count;
        points[mixes] += per_round(&table, table.points[seat]) / equals;
        wins[mixes] += 100 * table.wins[seat] / rounds / equals;
    }
    printf("%d %-9s each %5.1f points and %4.1f%% of wins; each hard pilot %5.1f and %4.1f%%%s\n",
           count, MELEE_DIFFICULTY_NAMES[difficulty], points[0], wins[0], points[1], wins[1],
           revision == 1 ? " (revision 1)" : "");
    return points[0] < points[1] && wins[0] < wins[1] && table.unexcused == 0;
}

/* A model of a person, and the percentages of wins at easy and at normal that it must lie
 * between. */
typedef struct {
    const char *name;
    Player player; /* PLAYER_PILOT stands for the model of person.c */
    double above[DIFFICULTY_HARD], below[DIFFICULTY_HARD];
} Model;

enum { MODEL_NEWCOMER, MODEL_TARGET_KEY, NO_FLOOR = -1, NO_CEILING = 101 };

static const Model MODELS[] = {
    {"newcomer", PLAYER_NEWCOMER, {NO_FLOOR, NO_FLOOR}, {NO_CEILING, NO_CEILING}},
    {"target key", PLAYER_TARGET_KEY, {NO_FLOOR, NO_FLOOR}, {35, 10}},
    {"and boost", PLAYER_TARGET_BOOST, {NO_FLOOR, NO_FLOOR}, {35, 10}},
    {"and lunge", PLAYER_TARGET_LUNGE, {NO_FLOOR, NO_FLOOR}, {35, 10}},
    {"by sight", PLAYER_PILOT, {NO_FLOOR, NO_FLOOR}, {NO_CEILING, NO_CEILING}},
    {"careful", PLAYER_PRACTISED, {60, 30}, {NO_CEILING, NO_CEILING}},
};

static bool measure_person(uint64_t seed, int rounds, const Model *model, Table *at_easy)
{
    bool met = true;
    for (Difficulty level = DIFFICULTY_EASY; level <= DIFFICULTY_HARD; level++) {
        Trial trial = all_alike(seed, BALLS, level);
        trial.players[0] = model->player;
        const Table table = run((Table){trial, model->player == PLAYER_PILOT}, rounds);
        const double wins = percent(&table, table.wins[0]);
        const bool on_target =
            level == DIFFICULTY_HARD || (wins > model->above[level] && wins < model->below[level]);
        printf("%-10s at %-6s %5.1f points, scores in %3.0f%% of rounds, wins %4.1f%%%s\n",
               model->name, MELEE_DIFFICULTY_NAMES[level], per_round(&table, table.points[0]),
               100 - percent(&table, (double)table.scoreless[0]), wins, on_target ? "" : " MISSED");
        met = met && on_target && table.unexcused == 0;
        if (level == DIFFICULTY_EASY)
            *at_easy = table;
    }
    return met;
}

static bool measure_people(uint64_t seed, int rounds)
{
    Table at_easy[COUNT_OF(MODELS)];
    bool met = true;
    for (int i = 0; i < COUNT_OF(MODELS); i++)
        met &= measure_person(seed, rounds / SIDE_SHARE, &MODELS[i], &at_easy[i]);
    const Table *steers = &at_easy[MODEL_NEWCOMER];
    const Table *presses = &at_easy[MODEL_TARGET_KEY];
    const bool pays =
        steers->points[0] >= presses->points[0] && steers->wins[0] >= presses->wins[0];
    printf("at easy the newcomer does %s the target key\n", pays ? "no worse than" : "WORSE than");
    return met && pays;
}

static bool measure_levels(uint64_t seed, int rounds)
{
    bool met = true;
    for (Difficulty level = DIFFICULTY_EASY; level <= DIFFICULTY_HARD; level++)
        met &= measure_level(seed, rounds, level);
    for (int balls = 2; balls <= MAX_SEATS; balls *= 2)
        measure_crowd(seed, rounds / SIDE_SHARE, balls);
    return met;
}

static bool measure_styles(uint64_t seed, int rounds)
{
    static const Difficulty styles[] = {DIFFICULTY_HIDER, DIFFICULTY_COLLECTOR, DIFFICULTY_CHASER,
                                        DIFFICULTY_LOYAL};
    bool met = true;
    for (int i = 0; i < COUNT_OF(styles); i++) {
        met &= measure_difficulty(seed, rounds / SIDE_SHARE, styles[i], 1, 0);
        met &= measure_difficulty(seed, rounds / SIDE_SHARE, styles[i], BALLS / 2, 0);
    }
    /* With no crown the loyal pilot is the hard one, so this shows the noise in the line above. */
    measure_difficulty(seed, rounds / SIDE_SHARE, DIFFICULTY_LOYAL, BALLS / 2, 1);
    return met;
}

static bool measure_guard(uint64_t seed, int rounds)
{
    Trial trial = all_alike(seed, MAX_SEATS, DIFFICULTY_HARD);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        trial.players[seat] = (Player)(PLAYER_RANDOM + seat % (PLAYER_COUNT - PLAYER_RANDOM));
    const Table table = run((Table){trial}, rounds / SIDE_SHARE);
    printf("hostile keys: %ld boosts, %ld bumps, %ld crashes, %ld unexcused (target 0)\n",
           table.boosts, table.bumps / 2, table.crashes, table.unexcused);
    return table.unexcused == 0;
}

static const struct {
    const char *name;
    bool (*measure)(uint64_t seed, int rounds);
} PARTS[] = {{"levels", measure_levels},
             {"styles", measure_styles},
             {"people", measure_people},
             {"guard", measure_guard}};

int main(int argc, char **argv)
{
    int rounds = DEFAULT_ROUNDS;
    uint64_t seed = FIRST_SEED;
    const bool valid = argc <= 4 &&
                       (argc < 2 || (number_parse_int(argv[1], &rounds) && rounds >= SIDE_SHARE)) &&
                       (argc < 3 || number_parse_whole(argv[2], &seed));
    bool met = true;
    bool measured = false;
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int i = 0; valid && i < COUNT_OF(PARTS); i++) {
        if (argc < 4 || strcmp(argv[3], PARTS[i].name) == 0) {
            met &= PARTS[i].measure(seed, rounds);
            measured = true;
        }
    }
    if (!measured) {
        fprintf(stderr, "usage: %s [ROUNDS [FIRST-SEED [levels|styles|people|guard]]]\n", argv[0]);
        return STATUS_USAGE;
    }
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
