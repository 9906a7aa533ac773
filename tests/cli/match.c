#include "cli/game_options.h"
#include "games/asteroids/asteroids.h"
#include "games/asteroids/state.h"
#include "games/duel/duel.h"
#include "games/registry.h"
#include "store/sample.h"
#include "store/save.h"
#include "support/program.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

static void assert_same_output(const char *first, const char *second)
{
    const Run run = program_run(first);
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_ne(run.out, "");
    char *expected = strdup(run.out);
    ck_assert_msg(strcmp(program_run(second).out, expected) == 0, "%s differs", second);
    free(expected);
}

TEST(json_is_one_line_a_game_and_nothing_else)
{
    const Run run = program_run("match idle idle --seed 7 --games 3 --json");
    const char *line = run.out;
    for (int seed = 7; seed < 10; seed++) {
        char start[80];
        snprintf(start, sizeof start,
                 "{\"seed\":%d,\"ticks\":6000,\"winner\":null,\"reason\":\"time\",", seed);
        ck_assert_ptr_eq(strstr(line, start), line);
        line += strcspn(line, "\n");
        ck_assert_mem_eq(line - 2, "}}\n", 3);
        line++;
    }
    ck_assert_str_eq(line, "");
    ck_assert_str_eq(run.err, "");
    ck_assert_int_eq(run.status, 0);
}

TEST(a_seed_that_a_double_would_round_is_printed_as_a_string)
{
    Run run = program_run("match idle idle --seed 9007199254740991 --games 3 --json");
    ASSERT_CONTAINS(run.out, "{\"seed\":9007199254740991,");
    ASSERT_CONTAINS(run.out, "{\"seed\":\"9007199254740992\",");
    ASSERT_CONTAINS(run.out, "{\"seed\":\"9007199254740993\",");

    run = program_run("tournament idle 'exec:echo ready' --seed 9007199254740993 --games 1 --json "
                      "--record-dir replays");
    ASSERT_CONTAINS(run.out, "{\"seed\":\"9007199254740993\",\"seeds\":1,");
    ASSERT_CONTAINS(run.out, "\"seed\":\"9007199254740993\",\"tick\":1,");
    ASSERT_CONTAINS(run.out, "\"replays\":[{\"seed\":\"9007199254740993\",");
}

TEST(the_number_of_jobs_changes_no_output)
{
    assert_same_output("match classic rookie --seed 1 --games 12 --json",
                       "match classic rookie --seed 1 --games 12 --json --jobs 5");
    assert_same_output("match classic rookie --seed 1 --games 12",
                       "match classic rookie --seed 1 --games 12 --jobs 3");
}

TEST(a_printed_arena_plays_like_its_seed)
{
    ck_assert_int_eq(program_run("arena --seed 5 >five.arena").status, 0);
    assert_same_output("match classic rookie --json --seed 5",
                       "match classic rookie --json --seed 5 --arena five.arena");
}

TEST(a_forfeit_is_a_result_and_says_how_to_watch_it)
{
    const Run run = program_run("match 'exec:echo ready; echo nonsense; cat' idle --seed 3");
    ck_assert_int_eq(run.status, 0);
    ASSERT_CONTAINS(run.err, "seed 3, tick 1: forfeit");
    ASSERT_CONTAINS(run.out, "cat' --blue idle --seed 3");
}

TEST(a_reader_that_leaves_ends_the_match_quietly)
{
    const Run run =
        program_shell("\"$SPACEBALLS\" match idle idle --games 99999999 --json | head -n 1");
    ASSERT_CONTAINS(run.out, "\"seed\"");
    ck_assert_str_eq(run.err, "");
}

TEST(the_summary_gives_the_cause_of_each_forfeit)
{
    const Run run = program_run("match idle 'exec:echo ready; mkdir once || echo no; exit 3' "
                                "--seed 5 --games 3");
    ASSERT_CONTAINS(run.out, "  blue, seed 5, tick 1:\n    exited with status 3\n"
                             "  blue, 2 games, first at seed 6, tick 1:\n    answered `no`");
}

TEST(the_games_before_a_failed_start_are_still_summed_up)
{
    const Run run = program_run("match idle 'exec:mkdir once && echo ready' --seed 5 --games 3");
    ASSERT_CONTAINS(run.out, "red won       1  100.0%");
    ASSERT_CONTAINS(run.err, "before saying `ready`");
    ck_assert_int_eq(run.status, 1);
}

TEST(stray_lines_get_one_warning)
{
    const Run run = program_run("match idle 'exec:echo ready; yes 1 0' --games 3");
    const char *warning = strstr(run.err, "stray line");
    ck_assert(warning && !strstr(warning + 1, "stray line"));
    ASSERT_CONTAINS(run.err, "standard error");
}

/* The pilot stops the match itself while it is being waited for, and answers long after the limit.
 */
TEST(a_pause_is_charged_to_no_pilot)
{
    test_write_file("pilot",
                    "echo ready; n=0\n"
                    "while read -r word rest; do\n"
                    "  [ $word = go ] || continue\n"
                    "  if [ $((n += 1)) = 3 ]; then\n"
                    "    kill -STOP $(cat pid); sleep 2.5; kill -CONT $(cat pid); sleep 0.1\n"
                    "  fi\n"
                    "  echo 0 -1\n"
                    "done\n");
    const Run run =
        program_shell("sh -c 'echo $$ >pid; exec \"$SPACEBALLS\" match \"exec:sh pilot\" "
                      "idle --timeout 2000 --budget 2000 --json'");
    ASSERT_CONTAINS(run.out, "\"reason\":\"wall\"");
}

TEST(a_match_from_a_save_ends_as_the_game_that_it_was_saved_from)
{
    const char *whole = "match classic idle --seed 4 --json";
    Session session = sample_session(&DUEL_GAME, (Setup){.seed = 4}, "classic", "idle");
    Error error;
    for (int tick = 0; tick < 500; tick++)
        session_tick(&session, &error);
    MUST(save_store(&session, "a.save", &error));
    session_close(&session);
    assert_same_output(whole, "match classic idle --from a.save --json");
    ASSERT_CONTAINS(program_run("match classic idle --from a.save").out,
                    "spaceballs resume a.save --red classic --blue idle\n");
    program_run("match 'exec:echo ready; grep -m 1 ^tick\\  >&2' idle --from a.save --games 2 "
                "--log-dir logs");
    ck_assert_str_eq(test_read_file("logs/seed-4-2-red.log"), "tick 501\n");
    ck_assert_int_eq(program_run("match classic idle --from a.save --seed 1").status, 2);
    ASSERT_CONTAINS(
        program_run("match idle idle --from '" SOURCE_ROOT "/tests/fixtures/v1-bounce.save'").err,
        "not a save of a duel");
}

/* It coasts for one question and then exits, which keeps its games short. */
#define QUITTER "'exec:echo ready; grep -q ^go; echo 0 0'"

TEST(a_melee_seats_the_pilots_in_order_and_fills_up_with_the_opponent)
{
    Run run = program_run("match mine=idle hard --game melee --players 3 --seed 1 --json");
    ASSERT_CONTAINS(run.out, "\"red\":{\"pilot\":\"mine\",\"command\":\"idle\",\"place\":3,");
    ASSERT_CONTAINS(run.out, "\"blue\":{\"pilot\":\"hard\",");
    ASSERT_CONTAINS(run.out, "\"green\":{\"pilot\":\"easy\",");
    ck_assert_ptr_eq(strchr(run.out, '\n'), run.out + strlen(run.out) - 1);

    run = program_run("match " QUITTER " --game melee --rules hard --seed 1 --games 2 --jobs 2");
    ASSERT_CONTAINS(run.out, "Melee: 2 games, seeds 1 to 2\n");
    ASSERT_CONTAINS(run.out, "  forfeit 2\n  blue   hard ");
    ASSERT_CONTAINS(run.out, "Red beats 0.0% of its rivals");
    ASSERT_CONTAINS(run.out, "  red, 2 games, first at seed 1, tick 6:\n");
    ASSERT_CONTAINS(run.err, "seed 2, tick 6: forfeit: red pilot");
    ASSERT_CONTAINS(run.out, "Watch red lose:\n  spaceballs melee --demo --players ");
    ASSERT_CONTAINS(run.out, " --pilot hard --rules hard --seed 1\n");
    ck_assert_int_eq(run.status, 0);
}

TEST(a_match_offers_to_show_only_the_losses_of_the_pilots_that_it_was_given)
{
    const Run run = program_run("match hard --game melee --players 2 --seed 1");
    ASSERT_CONTAINS(run.out, "  red    hard      1 ");
    ck_assert_ptr_null(strstr(run.out, "Watch"));
}

TEST(a_game_for_several_names_an_opponent_that_it_has)
{
    for (const Game *const *game = GAMES; *game; game++)
        if ((*game)->contest && (*game)->contest->max_seats > 1)
            ck_assert_ptr_nonnull(game_find_pilot(*game, (*game)->contest->opponent));
}

TEST(a_save_from_beyond_the_end_of_a_match_is_refused)
{
    Session session;
    Error error;
    MUST(session_start(&session, &(Setup){&ASTEROIDS_GAME, .seed = 4}, &error));
    ((Asteroids *)session.state)->tick = ASTEROIDS_GAME.contest->max_ticks(session.state);
    MUST(save_store(&session, "a.save", &error));
    session_close(&session);
    ASSERT_CONTAINS(program_run("match idle --game asteroids --from a.save").err,
                    "expected one from before tick 60000");
}

TEST(a_save_in_which_a_seat_has_forfeited_is_refused)
{
    Session session;
    Error error;
    MUST(session_start(&session, &(Setup){registry_find("melee"), .seed = 4}, &error));
    session.commands[1].buttons = BUTTON_RESIGN;
    session_follow(&session);
    MUST(save_store(&session, "a.save", &error));
    session_close(&session);
    ASSERT_CONTAINS(program_run("match idle idle --game melee --from a.save").err,
                    "blue has forfeited");
    const Arguments arguments = {.command = "resume", .text[OPTION_BLUE] = "idle"};
    MUST(save_load(&session, "a.save", &error));
    ck_assert(!game_options_reseat(&session, &arguments, &(Settings){0}, &error));
    ASSERT_CONTAINS(error.message, "blue has forfeited");
    session_close(&session);
}

TEST(pilots_that_fly_alone_get_the_same_seeds_and_files_of_their_own)
{
    Run run = program_run("match a=idle b=idle c=" QUITTER " --game asteroids --rules timed "
                          "--seed 5 --games 2 --jobs 2 --record-dir out --log-dir out");
    ASSERT_CONTAINS(run.out, "Asteroids, timed rules: 2 games each, seeds 5 to 6\n");
    ASSERT_CONTAINS(run.out, "Seed by seed, a leads b by 0 points (95% interval: 0 to 0).\n");
    ASSERT_CONTAINS(run.out, "\nForfeits:\n  c, 2 games, first at seed 5, tick 6:\n");
    ASSERT_CONTAINS(run.out, "  spaceballs asteroids --pilot 'a=idle' --rules timed --seed ");
    ck_assert_str_eq(program_shell("cd out; echo seed-6*").out,
                     "seed-6-pilot1.replay seed-6-pilot2.replay seed-6-pilot3-ship.log "
                     "seed-6-pilot3.replay\n");
    ck_assert_int_eq(program_run("check out/seed-6-pilot3.replay").status, 0);
}

TEST(a_match_from_a_save_has_the_seats_of_the_save)
{
    Session session;
    Error error;
    MUST(session_start(&session, &(Setup){registry_find("melee"), .seed = 4, .seat_count = 2},
                       &error));
    MUST(save_store(&session, "a.save", &error));
    session_close(&session);
    ASSERT_CONTAINS(program_run("match idle --game melee --from a.save").out,
                    "spaceballs resume a.save --pilot idle --pilot easy\n");
    ASSERT_CONTAINS(program_run("match idle idle idle --game melee --from a.save").err,
                    "3 pilots, but the save has 2 seats");
    ASSERT_CONTAINS(program_run("match idle idle --from a.save").err, "expected --game melee");
}

TEST(options_that_do_not_suit_the_game_are_refused)
{
    static const char *const refusals[][2] = {
        {"idle --game bounce", "no program can fly in Bounce; expected --game duel, asteroids or"},
        {"idle --game mele", "did you mean `melee`?"},
        {"idle --game melee --arena ring", "--arena does not go with --game melee"},
        {"idle --game melee --players 1", "expected a whole number from 2 to 8"},
        {"idle idle idle --game melee --players 2", "3 pilots, but --players gives 2 seats"},
        {"idle --game asteroids --players 2", "expected 1 with --game asteroids"},
        {"idle --game melee --from a.save --rules hard", "--rules does not go with --from"},
        {"idle hard", "`hard` is no pilot of --game duel, but of --game melee"},
    };
    for (int i = 0; i < COUNT_OF(refusals); i++) {
        char arguments[100];
        snprintf(arguments, sizeof arguments, "match %s", refusals[i][0]);
        const Run run = program_run(arguments);
        ASSERT_CONTAINS(run.err, refusals[i][1]);
        ck_assert_int_eq(run.status, 2);
    }
}

TEST(a_melee_names_its_rules_only_if_they_set_a_pilots_strength)
{
    const Run run = program_run("match idle idle --game melee --seed 1 --games 2");
    ASSERT_CONTAINS(run.out, "Melee: 2 games");
    ASSERT_CONTAINS(run.out, "% of the possible wins");
    ASSERT_CONTAINS(program_run("match idle pilot --game melee").out, "Melee, easy rules: ");
}
