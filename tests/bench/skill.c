/* Usage: bench-skill [GAMES]. Whether aiming pays in Asteroids, and sitting still does not. */
#include "engine/angle.h"
#include "games/asteroids/asteroids.h"
#include "games/asteroids/controls.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/rules.h"
#include "games/asteroids/ship.h"
#include "games/asteroids/sight.h"
#include "os/batch.h"
#include "text/number.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    DEFAULT_GAMES = 200,
    FIRST_SEED = 100001, /* the rules were tuned on lower seeds */
    LONGEST_TICKS = 300 * TICKS_PER_SECOND,
    KEY_TICKS = 25,   /* four keys a second */
    REPEAT_TICKS = 3, /* between the repeats of a held key */
    MAX_BLIND_PERCENT = 20,
    LONGEST_SITTING_SECONDS = 120,
    STATUS_USAGE = 2,
};

typedef enum { SITTER, SPINNER, TAPPER, MARKSMAN, GUNNER, PLAYERS } Player;

static const char *const PLAYER_NAMES[PLAYERS] = {
    "sits still", "spins, with autofire", "taps turn and fire", "aims, 4 keys a second", "gunner"};

static const Rules RULE_SETS[] = {RULES_ARCADE, RULES_TIMED};

typedef struct {
    int games;
    double score, wave, seconds, longest_seconds, shots, hits;
} Total;

typedef struct {
    int first_seed;
    Total totals[COUNT_OF(RULE_SETS)][PLAYERS];
} Bench;

static void tap(AsteroidsControls *controls, const Asteroids *field, AsteroidsAction action)
{
    ASTEROIDS_CONTROLS.input(controls, field, 0, (Input){INPUT_TAP, (int)action});
}

static bool is_safe_to_shoot(const Hazard *hazard)
{
    return hazard->shootable && (!hazard->explosive || vec_length(hazard->offset) > BLAST_RADIUS);
}

/* Returns the turn, in degrees anticlockwise, to the target that is nearest and takes the least
 * turning. */
static double wanted_turn(const Asteroids *field)
{
    const Vec nose = angle_direction(field->ships[0].heading);
    Hazard hazards[MAX_HAZARDS];
    const int count = sight_list_hazards(field, 0, hazards);
    double least = INFINITY;
    double best = 0;
    for (const Hazard *hazard = hazards; hazard < hazards + count; hazard++) {
        Vec aim;
        if (!is_safe_to_shoot(hazard) || !sight_lead(field, 0, hazard, &aim))
            continue;
        const double degrees = atan2(vec_cross(nose, aim), vec_dot(nose, aim)) * 180 / ANGLE_PI;
        const double cost = fabs(degrees) / 300 + vec_length(aim);
        if (cost < least) {
            least = cost;
            best = degrees;
        }
    }
    return best;
}

/* Fires when the sight shows and its last shot has landed, and otherwise taps towards a target. It
 * never dodges, jumps or takes a pick-up. */
static void aim_by_keys(AsteroidsControls *controls, const Asteroids *field)
{
    static const double next_degrees[] = {0, 22.5, 60, 90, 90}; /* by the length of the run */
    const double turn = wanted_turn(field);
    const bool quick = controls->run * turn > 0 && controls->run_age <= ASTEROIDS_QUICK_TAP_TICKS;
    AimLock lock;
    if (sight_lock(field, 0, &lock) && is_safe_to_shoot(&lock.hazard)) {
        if (ship_shots_in_flight(field, 0) == 0)
            tap(controls, field, ASTEROIDS_FIRE);
    } else if (turn != 0 && (!quick || fabs(turn) > 0.6 * next_degrees[abs(controls->run)])) {
        tap(controls, field, turn > 0 ? ASTEROIDS_LEFT : ASTEROIDS_RIGHT);
    }
}

/* All but the gunner play through a person's controls, with the aim assist on. */
static Command play(Player player, AsteroidsControls *controls, const Asteroids *field)
{
    const int tick = field->tick;
    if (player == GUNNER)
        return ASTEROIDS_GUNNER.fly(NULL, field, 0);
    if (player == SPINNER && tick % REPEAT_TICKS == 0)
        tap(controls, field, tick == 0 ? ASTEROIDS_AUTOFIRE : ASTEROIDS_LEFT);
    if (player == TAPPER && tick % KEY_TICKS == 0)
        tap(controls, field, tick / KEY_TICKS % 2 ? ASTEROIDS_FIRE : ASTEROIDS_LEFT);
    if (player == MARKSMAN && tick % KEY_TICKS == 0)
        aim_by_keys(controls, field);
    return ASTEROIDS_CONTROLS.command(controls, field, 0, true);
}

static bool play_game(const void *context, long index, void *result, Error *error)
{
    const long game = index / PLAYERS;
    const Setup setup = {
        .rule_set = (int)RULE_SETS[game % COUNT_OF(RULE_SETS)],
        .seed = (uint64_t)(((const Bench *)context)->first_seed + game / COUNT_OF(RULE_SETS))};
    AsteroidsControls controls = {0};
    Asteroids field;
    (void)error;
    asteroids_start(&field, &setup);
    while (field.status == STATUS_PLAYING && field.tick < LONGEST_TICKS) {
        const Command command = play((Player)(index % PLAYERS), &controls, &field);
        asteroids_step(&field, &command);
    }
    *(Total *)result = (Total){.score = field.score,
                               .wave = field.wave,
                               .seconds = field.tick * TICK_SECONDS,
                               .shots = field.tally.shots,
                               .hits = field.tally.hits};
    return true;
}

static bool add_up(void *context, long index, const void *result, Error *error)
{
    const Total *game = result;
    Total *total =
        &((Bench *)context)->totals[index / PLAYERS % COUNT_OF(RULE_SETS)][index % PLAYERS];
    (void)error;
    total->games++;
    total->score += game->score;
    total->wave += game->wave;
    total->seconds += game->seconds;
    total->longest_seconds = greater(total->longest_seconds, game->seconds);
    total->shots += game->shots;
    total->hits += game->hits;
    return true;
}

/* Returns whether the target is met, comparing the better player that does not aim with the worse
 * one that does. */
static bool report(Rules rules, const Total totals[PLAYERS])
{
    const double percent = 100 * greater(totals[SPINNER].score, totals[TAPPER].score) /
                           lesser(totals[MARKSMAN].score, totals[GUNNER].score);
    printf("%s, means of %d games\n", ASTEROIDS_RULES_NAMES[rules], totals[0].games);
    for (const Total *total = totals; total < totals + PLAYERS; total++)
        printf("  %-22s %7.0f points  wave %4.1f  %3.0f s  %3.0f%% hits\n",
               PLAYER_NAMES[total - totals], total->score / total->games,
               total->wave / total->games, total->seconds / total->games,
               100 * total->hits / greater(total->shots, 1));
    printf("  blind play scores %.1f%% of aimed play (target under %d%%)\n", percent,
           MAX_BLIND_PERCENT);
    return percent < MAX_BLIND_PERCENT;
}

int main(int argc, char **argv)
{
    int games = DEFAULT_GAMES;
    Bench bench = {FIRST_SEED};
    Error error;
    if (argc > 2 || (argc == 2 && (!number_parse_int(argv[1], &games) || games < 1))) {
        fprintf(stderr, "usage: %s [GAMES]\n", argv[0]);
        return STATUS_USAGE;
    }
    const long count = (long)games * PLAYERS * COUNT_OF(RULE_SETS);
    if (!batch_run(&(Batch){count, batch_processors(), sizeof(Total), &bench, play_game, add_up},
                   &error)) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    const double sitting = bench.totals[0][SITTER].longest_seconds;
    bool met = sitting <= LONGEST_SITTING_SECONDS;
    for (int i = 0; i < COUNT_OF(RULE_SETS); i++)
        met = report(RULE_SETS[i], bench.totals[i]) && met;
    printf("the longest arcade game of sitting still: %.0f s (target at most %d)\n", sitting,
           LONGEST_SITTING_SECONDS);
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
