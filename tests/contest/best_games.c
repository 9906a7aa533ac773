/* The choice of the best games, on made-up results and with no files. */
#include "contest/best_games.h"
#include "engine/rng.h"
#include "games/registry.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PILOTS = 20 };

/* A tournament whose games all have recordings, and a count of those that are still there. */
typedef struct {
    Pilot pilots[MAX_PILOTS];
    Tournament tournament;
    BestSearch search;
    BestGames best;
    bool pinned;
    long kept, most_kept;
    long missing; /* the serial number of a game whose replay is not to be had, or -1 */
} Trial;

static void drop(void *context, const Candidate *candidate)
{
    Trial *trial = context;
    (void)candidate;
    trial->kept--;
}

static bool obtain(void *context, Candidate *candidate, BestGame *game)
{
    const Trial *trial = context;
    if (game)
        game->result.report.ticks = (int)candidate->serial;
    return candidate->serial != trial->missing;
}

static Trial *start(const char *name, int count, long seeds)
{
    static const char *const labels[MAX_PILOTS] = {"a", "b", "c", "d", "e", "f", "g",
                                                   "h", "i", "j", "k", "l", "m", "n",
                                                   "o", "p", "q", "r", "s", "t"};
    const Game *game = registry_find(name);
    Schedule schedule = {count, false, 1, seeds, game, schedule_usual_seats(game, count)};
    Trial *trial = calloc(1, sizeof *trial);
    Error error = {0};
    REQUIRE(trial, "no memory");
    for (int i = 0; i < count; i++) {
        schedule.numbers[i] = i + 1;
        trial->pilots[i].text = labels[i];
    }
    REQUIRE(tournament_start(&trial->tournament, schedule, trial->pilots, NULL, &error), "%s",
            error.message);
    trial->search = (BestSearch){&trial->tournament.schedule, trial, drop, obtain};
    trial->missing = -1;
    return trial;
}

/* Adds the schedule's next game. `scores` is by pilot, and -1 is a forfeit. */
static void play(Trial *trial, const int *scores)
{
    const Schedule *schedule = &trial->tournament.schedule;
    PlayedGame played = {schedule_pairing(schedule, trial->tournament.played),
                         {schedule->game, .seat_count = schedule->seats}};
    ContestResult *result = &played.result;
    int top = -1;
    result->report.seed = played.pairing.seed;
    for (int seat = 0; seat < schedule->seats; seat++) {
        const int score = scores[played.pairing.pilots[seat]];
        result->report.seats[seat].score = int_max(0, score);
        result->conduct[seat].forfeit = score < 0 ? FORFEIT_EXIT : FORFEIT_NONE;
        if (score >= top)
            result->winner = score > top ? seat : NO_SEAT;
        top = int_max(top, score);
    }
    tournament_add(&trial->tournament, played.pairing, result);
    if (++trial->kept > trial->most_kept)
        trial->most_kept = trial->kept;
    best_search_add(&trial->search, &played, (Recording){RECORDING_OWN, trial->pinned});
}

static void play_seed(Trial *trial, const int *scores)
{
    for (int i = 0; i < schedule_games_per_seed(&trial->tournament.schedule); i++)
        play(trial, scores);
}

static void pick(Trial *trial)
{
    const Standings standings = standings_of(&trial->tournament);
    best_search_pick(&trial->search, &standings, &trial->best);
}

static void finish(Trial *trial)
{
    best_search_free(&trial->search);
    tournament_free(&trial->tournament);
    free(trial);
}

static void assert_game(const Trial *trial, int index, BestKind kind, uint64_t seed,
                        const char *why)
{
    const BestGame *game = &trial->best.games[index];
    ck_assert_int_gt(trial->best.count, index);
    ck_assert_int_eq(game->kind, kind);
    ck_assert_uint_eq(game->pairing.seed, seed);
    ck_assert_str_eq(game->why, why);
}

TEST(one_rule_finds_the_best_games_of_pairs_and_of_crowds)
{
    /* The last crowd has a fourth pilot, which always forfeits. */
    for (int crowd = 0; crowd <= 2; crowd++) {
        Trial *trial = start(crowd ? "melee" : "duel", crowd == 2 ? 4 : 3, 5);
        play_seed(trial, (int[]){50, 20, 10, -1});
        play_seed(trial, (int[]){41, 40, 5, -1});
        play_seed(trial, (int[]){10, 20, 30, -1});
        play_seed(trial, (int[]){90, 30, 10, -1});
        play_seed(trial, (int[]){50, 20, 10, -1});
        pick(trial);
        assert_game(trial, 0, BEST_CLOSEST, 2, "The best two scored 41 and 40.");
        assert_game(trial, 1, BEST_UPSET, 3, "Number 3 in the table beat number 1.");
        assert_game(trial, 2, BEST_FINAL, 4, "Number 1 in the table met number 2.");
        finish(trial);
    }
}

TEST(pilots_that_fly_alone_are_compared_on_their_seed)
{
    Trial *trial = start("asteroids", 3, 4);
    play_seed(trial, (int[]){900, 500, 100});
    play_seed(trial, (int[]){700, 710, 100});
    play_seed(trial, (int[]){200, 400, 300});
    play_seed(trial, (int[]){800, -1, 20});
    pick(trial);
    assert_game(trial, 0, BEST_CLOSEST, 2, "The best two on this seed scored 710 and 700.");
    assert_game(trial, 1, BEST_UPSET, 3, "Number 3 in the table beat number 1 on this seed.");
    assert_game(trial, 2, BEST_FINAL, 1, "Number 1 in the table scored 900.");
    ck_assert_str_eq(trial->best.games[2].title, "The winner's best game");
    ck_assert_int_eq(trial->best.games[1].pairing.pilots[0], 2);
    finish(trial);
}

TEST(no_game_is_picked_twice_or_with_a_forfeit_or_without_its_replay)
{
    Trial *trial = start("duel", 2, 2);
    trial->missing = 0;
    play(trial, (int[]){5, 4});
    play(trial, (int[]){5, 3});
    play(trial, (int[]){-1, 5});
    play(trial, (int[]){5, -1});
    pick(trial);
    ck_assert_int_eq(trial->best.count, 1);
    ck_assert_int_eq(trial->best.games[0].kind, BEST_FINAL);
    ck_assert_int_eq(trial->best.games[0].result.report.ticks, 1);
    ck_assert_int_eq(trial->kept, 1);
    finish(trial);
}

TEST(a_pilot_that_forfeits_is_neither_upset_nor_in_the_final)
{
    Trial *trial = start("melee", 3, 4);
    for (int seed = 1; seed <= 3; seed++)
        play_seed(trial, (int[]){50, 20, 10});
    play_seed(trial, (int[]){-1, 900, 10});
    pick(trial);
    ck_assert_int_eq(trial->best.count, 2);
    assert_game(trial, 1, BEST_FINAL, 1, "Number 1 in the table met number 2.");
    finish(trial);
}

/* Each pilot is a little better than the one before it, and luck counts for more. */
static Trial *simulate(const char *game, uint64_t seed, bool pinned)
{
    Trial *trial = start(game, 12, 12);
    Rng rng = {seed};
    int scores[MAX_PILOTS];
    trial->pinned = pinned;
    while (!tournament_is_complete(&trial->tournament)) {
        for (int i = 0; i < MAX_PILOTS; i++)
            scores[i] = 60 * i + rng_below(&rng, 1000);
        play(trial, scores);
    }
    pick(trial);
    return trial;
}

TEST(a_small_pool_finds_what_keeping_every_game_would)
{
    static const char *const games[] = {"duel", "melee", "asteroids"};
    for (int i = 0; i < COUNT_OF(games); i++) {
        Trial *all = simulate(games[i], 1, true);
        Trial *few = simulate(games[i], 1, false);
        ck_assert_int_eq(few->best.count, BEST_KINDS);
        for (int kind = 0; kind < BEST_KINDS; kind++)
            ck_assert_str_eq(few->best.games[kind].why, all->best.games[kind].why);
        ck_assert_int_eq(all->kept, all->tournament.played);
        ck_assert_int_le(few->most_kept, BEST_POOL_SIZE + few->tournament.heat_size + 1);
        best_search_shortlist(&few->search);
        ck_assert_int_ge(few->kept, BEST_KINDS);
        ck_assert_int_le(few->kept, BEST_SHORTLIST_SIZE);
        finish(all);
        finish(few);
    }
}
