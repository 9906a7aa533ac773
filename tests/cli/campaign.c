/* The commands `campaign`, `daily` and `pilots` with no screen. */
#include "store/sample.h"
#include "support/program.h"
#include "support/test.h"

TEST(json_lists_the_missions_with_their_stars_and_changes_nothing)
{
    ASSERT_CONTAINS(program_run("campaign --json").out,
                    "[{\"name\":\"lift-off\",\"title\":\"Lift-off\",\"chapter\":\"Flight "
                    "school\",\"game\":\"duel\",\"stars\":0,");
    ck_assert_int_eq(program_run("daily --json").status, 0);
    ck_assert_str_eq(program_shell("ls -A").out, "");
    program_shell("mkdir -p state/spaceballs && cp '" FIXTURES
                  "v1.progress' state/spaceballs/progress");
    const char *one = program_run("campaign full-stop --json").out;
    ASSERT_CONTAINS(one, "\"stars\":2,");
    ck_assert_ptr_null(strstr(one, "lift-off"));
    ASSERT_CONTAINS(program_run("daily --date 2026-12-26 --json").out,
                    "\"best\":28.17,\"medal\":\"gold\"");
    ASSERT_CONTAINS(program_run("scores").out, "Flight school         5 of 24\n");
    ASSERT_CONTAINS(program_run("scores").out, "2026-12-25   35.44 s  silver Nine fuel\n");
}

TEST(a_players_file_is_checked_before_the_terminal_is)
{
    test_write_file("bad.mission", "game duel\ntitle Mine\ngoal fuel at lest 3\n");
    const Run run = program_run("campaign bad.mission");
    ck_assert_int_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "bad.mission:3: found `fuel at lest 3`");
    ASSERT_CONTAINS(program_run("campaign '" FIXTURES "v1.mission' --json").out,
                    "\"title\":\"Smash and grab\"");
    ASSERT_CONTAINS(program_run("campaign liftoff").err, "did you mean `lift-off`?");
}

/* Friends compare medals, so these times must not change. */
TEST(a_date_gives_the_same_daily_for_ever)
{
    ck_assert_str_eq(
        program_run("daily --date 2028-02-29 --json").out,
        "{\"date\":\"2028-02-29\",\"seed\":20280229,\"medals\":{\"bronze\":54.3,\"silver\":41.3,"
        "\"gold\":32.6,\"ace\":23.9},\"best\":null,\"medal\":\"none\",\"streak\":0,"
        "\"kind\":\"nine-fuel\",\"game\":\"duel\",\"about\":\"find the quickest way round nine "
        "fuel\",\"unit\":\"second\",\"by_hand\":false,\"next\":\"golf\"}\n");
    ASSERT_CONTAINS(program_run("daily --date 2028-03-01 --json").out,
                    "\"medals\":{\"bronze\":20,\"silver\":9,\"gold\":7,\"ace\":3}");
    const Run run = program_run("daily --date 2027-02-29 --json");
    ck_assert_int_eq(run.status, 2);
    ASSERT_CONTAINS(run.err, "YYYY-MM-DD");
}

/* These two never share a date. UTC's may turn between the commands, but not twice. */
TEST(the_daily_is_the_same_in_every_time_zone)
{
    const Run run = program_shell(
        "same() { [ \"$(TZ=EAST-14 \"$SPACEBALLS\" daily --json)\" = "
        "\"$(TZ=WEST+12 \"$SPACEBALLS\" daily --json --date \"$(date -u +%F)\")\" ] && "
        "TZ=WEST+12 \"$SPACEBALLS\" daily --json | grep \"$(date -u +%F)\"; }; same || same");
    ck_assert_int_eq(run.status, 0);
}

TEST(the_pilots_are_listed_weakest_first)
{
    const char *json = program_run("pilots --json").out;
    ASSERT_CONTAINS(json, "[{\"name\":\"idle\",\"rung\":0,\"about\":\"never "
                          "moves\"},{\"name\":\"rookie\",\"rung\":1,");
    ASSERT_CONTAINS(json, "{\"name\":\"ace\",\"rung\":7,");
    ASSERT_CONTAINS(program_run("pilots").out, "   idle      never moves\n1  rookie ");
}

TEST(no_option_changes_the_pilots_of_a_saved_mission)
{
    static const char *const options[] = {"--red you", "--red ace"};
    for (int i = 0; i < COUNT_OF(options); i++) {
        Buffer arguments = {0};
        buffer_printf(&arguments, "resume " FIXTURES "v6-mission-221.save %s", options[i]);
        const Run run = program_run(arguments.data);
        ck_assert_int_eq(run.status, 2);
        ASSERT_CONTAINS(run.err, "chooses its own pilots");
        buffer_free(&arguments);
    }
}
