/* The operator's commands. */
#include "cli/arcade.h"
#include "arcade/sample.h"
#include "os/folder.h"
#include "support/program.h"
#include "text/utf8.h"

#include <unistd.h>

static void two_players(void)
{
    sample_arcade();
    sample_enter(sample_player("Ann"), 1);
    sample_enter(sample_player("bob"), 2);
}

TEST(without_sqlite_the_arcade_says_so_and_the_rest_still_runs)
{
    test_write_file("libsqlite3.so.0", "this stands in for a library that is missing");
    const Run run = program_shell("export LD_LIBRARY_PATH=$PWD; \"$SPACEBALLS\" match idle idle && "
                                  "\"$SPACEBALLS\" arcade folder players");
    ASSERT_CONTAINS(run.out, "drawn");
    ASSERT_CONTAINS(run.err, "the arcade needs SQLite");
    ck_assert_int_eq(run.status, 1);
}

TEST(json_has_the_players_who_is_on_and_the_boards)
{
    two_players();
    test_require_program("python3");
    ScreenStack *stack = sample_visit("bob");
    sample_aim_bounce(stack);
    const Run run = program_shell(
        "\"$SPACEBALLS\" arcade . --json | python3 -c 'import json, sys; j = json.load(sys.stdin)\n"
        "print([p[\"name\"] for p in j[\"players\"]], j[\"online\"], j[\"boards\"][0][\"name\"],\n"
        "[(e[\"rank\"], e[\"name\"], e[\"score\"]) for e in j[\"boards\"][0][\"entries\"]])'");
    ck_assert_str_eq(run.out,
                     "['Ann', 'bob'] [{'name': 'bob', 'guest': False, 'doing': 'Bounce lob'}] "
                     "lob [(1, 'Ann', 1), (2, 'bob', 2)]\n");
    console_close(stack);
}

TEST(reports_and_setup_change_nothing)
{
    two_players();
    const Run run = program_shell(
        "look() { find . | sort; cksum arcade.db; }; before=$(look)\n"
        "for words in '. --json' '. players' '. boards' '. limits' '. setup' 'new --json' 'new "
        "setup'\n"
        "do \"$SPACEBALLS\" arcade $words >/dev/null || exit; done; [ \"$before\" = \"$(look)\" ]");
    ck_assert_int_eq(run.status, 0);
    ASSERT_CONTAINS(sample_succeed("arcade new --json"),
                    "{\"players\":[],\"online\":[],\"boards\":[]");
}

TEST(the_operator_renames_bans_and_removes)
{
    two_players();
    sample_succeed("arcade . rename ANN Annie");
    sample_assert_fails("arcade . rename bob annie", 1, "taken");
    sample_assert_fails("arcade . rename bob '../1'", 1, "a name is");
    sample_succeed("arcade . ban annie");
    ASSERT_CONTAINS(sample_succeed("arcade . players"), "banned");
    ck_assert(!strstr(sample_succeed("arcade . boards"), "Annie"));
    sample_succeed("arcade . unban annie");
    ASSERT_CONTAINS(sample_succeed("arcade . boards annie"), "      1  Bounce lob");
    sample_succeed("arcade . remove-entry 1");
    sample_assert_fails("arcade . remove-entry 1", 1, "no entry has the number 1");
    ck_assert_str_eq(sample_standings(sample_bounce_board()), "bob 2");
    program_shell(
        "mkdir -p players/1 players/2/saves kept; : >kept/file; ln -s ../../kept players/2");
    sample_succeed("arcade . remove bob");
    ck_assert_str_eq(program_shell("ls players kept | xargs").out, "kept: file players: 1\n");
    ck_assert_int_eq(sample_assert_sound(), 0);
}

TEST(mistakes_are_named)
{
    two_players();
    sample_assert_fails("arcade", 2, "too few arguments");
    sample_assert_fails("arcade . bann bob", 2, "did you mean `ban`");
    sample_assert_fails("arcade . rename bob", 2, "rename NAME NEW");
    sample_assert_fails("arcade . ban cy", 1, "no player is called `cy`");
    sample_assert_fails("arcade . ban bob --json", 2, "--json goes with no action");
    sample_assert_fails("arcade nowhere players", 1, "nowhere: No such file");
    sample_assert_fails("arcade . players --guests", 2, "goes with `setup`");
    sample_assert_fails("arcade . --theme ./mine", 2, "not allowed");
    sample_assert_fails("arcade . setup 'a b'", 2, "not an account's name");
    sample_assert_fails("arcade 'a\nMatch all' setup", 2, "control character");
    sample_assert_fails("arcade . backup sockets", 1, "exists already");
    sample_assert_fails("arcade sockets backup copy", 1, "no arcade is there");
    sample_assert_fails("arcade made/here", 1, "not a terminal");
    ck_assert_int_eq(access("made/here/" TABLES_FILE, F_OK), 0);
}

TEST(a_backup_made_during_play_is_an_arcade)
{
    Error error;
    two_players();
    test_write_file("limits", "visitors 7\n");
    ScreenStack *stack = sample_visit("bob");
    console_keys(stack, "right down right");
    sample_aim_bounce(stack);
    console_keys(stack, "p");
    sample_await(stack, "PAUSED");
    Database *database = sample_begin(DATABASE_WRITE);
    players_rename(database, 1, "halfway");
    sample_succeed("arcade . backup copy/");
    sample_commit();
    console_close(stack);
    ck_assert_str_eq(program_shell("ls -d copy*; find copy -name '.*'").out, "copy\n");

    MUST(arcade_folder_enter("copy", ENTER_TO_VISIT, &error));
    ck_assert_int_eq(sample_assert_sound(), 2);
    ck_assert_str_eq(sample_standings(sample_bounce_board()), "Ann 1, bob 2");
    stack = sample_visit("bob");
    ck_assert_int_eq(stack->app.arcade->visit.limits.visitors, 7);
    console_select(stack, "Duel");
    ASSERT_CONTAINS(console_text(stack), "coward");
    sample_aim_bounce(stack);
    console_keys(stack, "space");
    sample_await(stack, "on the board");
    console_close(stack);
}

TEST(root_leaves_the_files_to_the_arcades_account)
{
    sample_require_arcade();
    test_require_root();
    const Run run = program_shell(
        "chmod 755 .; mkdir arcade; chown nobody arcade; \"$SPACEBALLS\" arcade arcade\n"
        "\"$SPACEBALLS\" arcade arcade players >/dev/null; ls arcade; find arcade ! -user nobody");
    ck_assert_str_eq(run.out, "arcade.db\nsockets\n");
}

TEST(the_help_and_the_manual_have_every_action_and_limit)
{
    const char *help = program_run("arcade --help").out;
    for (const ArcadeAction *action = ARCADE_ACTIONS; action->name; action++)
        ASSERT_CONTAINS(help, action->about);
    const char *manual = test_read_file(SOURCE_ROOT "/man/spaceballs-arcade.8");
    char text[FILE_PATH_SIZE];
    Buffer limits = {0};
    for (const ArcadeAction *action = ARCADE_ACTIONS; action->name; action++) {
        utf8_format(text, sizeof text, ".It Cm %s", action->name);
        ASSERT_CONTAINS(manual, text);
    }
    limits_write(&LIMITS_DEFAULT, &limits);
    for (const char *line = strchr(limits.data, '\n') + 1; *line; line = strchr(line, '\n') + 1) {
        const int keyword = (int)strcspn(line, " ");
        utf8_format(text, sizeof text, ".It Cm %.*s No%.*s", keyword, line,
                    (int)strcspn(line, "\n") - keyword, line + keyword);
        ASSERT_CONTAINS(manual, text);
    }
    buffer_free(&limits);
}

TEST(a_mistake_in_the_limits_shuts_nobody_out_and_the_operator_is_told)
{
    Error error;
    two_players();
    test_write_file("limits", "visitors 1\n");
    console_close(sample_visit("Ann"));
    test_write_file("limits", "visitors 2\nfsp 20\n");
    ScreenStack *stack = sample_visit("Ann");
    ck_assert(!strstr(console_text(stack), "fsp") && !sample_try_visit("bob", &error));
    ASSERT_CONTAINS(error.message, "full, with 1 visitor");
    console_close(stack);
    sample_assert_fails("arcade . players", 1, "limits:2: unknown keyword `fsp`");
    ASSERT_CONTAINS(program_run("arcade . limits").out, "\nvisitors 1\n");
    const Run run = program_run("arcade . ban bob");
    ck_assert(run.status == 0 && strstr(run.err, "last good limits stay in force"));

    ck_assert_int_eq(unlink("limits.last-good"), 0); /* as after an upgrade */
    ASSERT_CONTAINS(program_run("arcade . limits").out, "\nvisitors 2\n");
    ck_assert_int_eq(unlink("limits"), 0);
    ASSERT_CONTAINS(sample_succeed("arcade . limits"), "\nvisitors 120\n");
}

TEST(every_action_says_so_when_the_total_is_used_up)
{
    two_players();
    test_write_file("limits", "total-megabytes 1\n");
    sample_succeed("arcade . players");
    sample_sql("UPDATE players SET bytes = 500000");
    ASSERT_CONTAINS(program_run("arcade . players").err, "has used its `total-megabytes`");
    ASSERT_CONTAINS(program_run("arcade . backup copy").err, "has used its `total-megabytes`");
    ASSERT_CONTAINS(program_run("arcade . doctor").out,
                    "PROBLEM  space     The arcade has used 1.1");
}

static void assert_doctor_finds(const char *damage, const char *finding)
{
    ck_assert(!strstr(program_run("arcade . doctor --json").out, finding));
    ck_assert_int_eq(program_shell(damage).status, 0);
    const Run run = program_run("arcade . doctor --json");
    ASSERT_CONTAINS(run.out, finding);
    ck_assert(run.status == 1 && strncmp(run.out, "{\"ok\":false,", 12) == 0 && !run.err[0]);
}

TEST(the_doctor_finds_faults_in_the_folder)
{
    two_players();
    ASSERT_CONTAINS(program_run("arcade . doctor").out, "PROBLEM  backup    None has been made");
    sample_succeed("arcade . backup copy");
    assert_doctor_finds("touch -d '8 days ago' last-backup",
                        "problem\",\"finding\":\"The last one is 8.0");
    assert_doctor_finds("echo 'fps none' >limits", "limits:1:");
    assert_doctor_finds("printf '%3000s' . >motd", "motd: it is too long");
    assert_doctor_finds("chmod 750 .", "Other accounts can get into");
    assert_doctor_finds("chmod 400 limits", "limits cannot be changed");
    assert_doctor_finds("printf '\\143' | dd of=arcade.db bs=1 seek=63 conv=notrunc",
                        "run the newest");
    program_shell("cp copy/arcade.db .");
    assert_doctor_finds("dd if=/dev/zero of=arcade.db bs=4096 seek=3 count=4 conv=notrunc",
                        "arcade.db cannot be used");
    assert_doctor_finds("rm arcade.db; mkdir players", "arcade.db is missing");
    sample_assert_fails("arcade nowhere doctor", 1, "");
}
