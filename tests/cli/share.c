/* `share` and `open`, as they are typed. */
#include "play/attempt.h"
#include "store/document_load.h"
#include "store/save.h"
#include "store/scores.h"
#include "support/program.h"
#include "support/pty.h"
#include "support/test.h"

#define FIXTURES SOURCE_ROOT "/tests/fixtures/"
#define LIBRARY "state/spaceballs/library/"

static const char LEVEL[] = "# Mine.\npar 1\nfuel 0.5 0.5\n";

static Run shell(const char *command, const char *word)
{
    Buffer text = {0};
    buffer_printf(&text, "sb() { \"$SPACEBALLS\" \"$@\"; }; %s %s", command, word);
    const Run run = program_shell(text.data);
    buffer_free(&text);
    return run;
}

/* Shares those words into the file `code`, and returns the text that the code holds. */
static const char *through_code(const char *words)
{
    Run run = shell("sb >code share", words);
    REQUIRE(run.status == 0, "share %s: %s", words, run.err);
    const char *line = test_read_file("code");
    ck_assert_str_eq(line + strcspn(line, " \n"), "\n");
    run = program_run("open code --print");
    REQUIRE(run.status == 0 && !run.err[0], "open %s: %s", words, run.err);
    return run.out;
}

static void assert_fails(const char *words, int status, const char *reason)
{
    const Run run = program_run(words);
    REQUIRE(run.status == status && strstr(run.err, reason) && !run.out[0], "%s: status %d: %s",
            words, run.status, run.err);
}

TEST(a_files_kind_comes_from_its_header_its_extension_or_its_content)
{
    static const struct {
        const char *path, *text;
        DocumentKind kind;
    } files[] = {
        {"wrong.arena", "spaceballs-level 1\nfuel 0.5 0.5\n", DOCUMENT_LEVEL},
        {"plain.LEVEL", "fuel 0.5 0.5\n", DOCUMENT_LEVEL},
        {"plain", "fuel 0.5 0.5\n", DOCUMENT_ARENA},
        {"comment.txt", "# After SB100Pv000LikDXJkvJaYkglL\npar 1\nfuel 0.5 0.5\n", DOCUMENT_LEVEL},
        {"mistake", "title T\ngame duel\ngoal fuel\n", DOCUMENT_MISSION},
        {"dare", "game melee\nseed 1\nscore 5\n", DOCUMENT_CHALLENGE},
    };
    for (int i = 0; i < COUNT_OF(files); i++) {
        Document document;
        Error error;
        test_write_file(files[i].path, files[i].text);
        REQUIRE(document_load(&document, files[i].path, &error), "%s", error.message);
        ck_assert_int_eq(document.kind, files[i].kind);
        ck_assert_str_eq(document.text.data, files[i].text);
        document_free(&document);
    }
}

TEST(a_code_opens_from_operands_from_a_pipe_and_from_a_mail)
{
    test_write_file("my.level", LEVEL);
    ck_assert_str_eq(through_code("my.level"), LEVEL);
    ck_assert_str_eq(shell("sb open --print try this: $(fold -w 9 code) today", "").out, LEVEL);
    ck_assert_str_eq(shell("sb share - <my.level | sb open - --print", "").out, LEVEL);
    shell("(echo 'Title: look'; fold -w 9 code | sed 's/^/> /') >mail; cp code code.level", "");
    ck_assert_str_eq(program_run("open mail --print").out, LEVEL);
    ck_assert_str_eq(program_run("open code.level --print").out, LEVEL);
    assert_fails("open --print $(cut -c 1-20 code)", 1, "cut short");
}

TEST(a_level_with_no_solution_or_a_failing_one_is_shared_with_a_warning)
{
    test_write_file("none.level", LEVEL);
    test_write_file("fails.level", "par 1\nfuel 0.5 0.9\nsolution 0 10\n");
    ASSERT_CONTAINS(program_run("share none.level").err, "warning: none.level: the level has no");
    const Run run = program_run("share fails.level");
    ck_assert_int_eq(run.status, 0);
    ASSERT_CONTAINS(run.err, "warning: fails.level");
    ck_assert_str_eq(program_run("share lob").err, "");
}

TEST(mistakes_are_named_and_print_no_code)
{
    test_write_file("bad.level", "par 1\nfuel 0.5\n");
    test_write_file("letter", "Dear Ann,\n");
    test_write_file("escape.level", "# \033[2J\npar 1\nfuel 0.5 0.5\n");
    assert_fails("share bad.level", 1, "bad.level:2: ");
    assert_fails("share letter", 1, "letter:1: found `Dear`; expected a level, an arena");
    assert_fails("share gone.level", 1, "gone.level: No such file");
    assert_fails("open escape.level --print", 1, "control character 0x1b");
    assert_fails("share slalom", 2, "expected `slalom.arena` or `slalom.mission`");
    assert_fails("share hopps", 2, "did you mean `hoops`?");
    assert_fails("share latest", 1, "there is no saved game");
    assert_fails("share lob --beat 3", 2, "--beat does not go with `share lob`");
    assert_fails("share duel --seed 1 --beat 3", 2, "no score to beat");
    assert_fails("share melee --beat 3", 2, "expected `--seed N`");
    assert_fails("share melee --seed 1", 2, "expected `--beat SCORE`");
    assert_fails("share melee --seed 1 --beat 3 --ship wren", 2, "--ship does not go with");
    assert_fails("share bounce --level lob --beat 0", 2, "from 1 to");
    assert_fails("open lob hoops", 2, "unexpected `hoops`");
    assert_fails("open " FIXTURES "v1-duel.replay", 1, "opens with `spaceballs replay`");
}

TEST(a_name_may_be_the_librarys_and_is_never_guessed_between_two_things)
{
    shell("mkdir -p " LIBRARY "own " LIBRARY "received", "");
    test_write_file(LIBRARY "own/tower.level", LEVEL);
    test_write_file(LIBRARY "own/lob.level", LEVEL);
    shell("sb open built-in:hoops --print >" LIBRARY "received/hoops.level", "");
    ck_assert_str_eq(through_code("tower"), LEVEL);
    ck_assert_str_eq(through_code("tower.level"), LEVEL);
    ASSERT_CONTAINS(through_code("hoops"), "basket");
    ASSERT_CONTAINS(through_code("slalom.mission"), "title");
    assert_fails("share lob", 2, "expected one of `built-in:lob`, `");
    ASSERT_CONTAINS(through_code("built-in:lob"), "One easy arc");
    ASSERT_CONTAINS(program_run("__complete share ''").out, "\ntower\tlevel\n");
}

TEST(a_challenge_comes_from_options_or_from_a_replay)
{
    const char *text = through_code(
        "asteroids --seed 7 --rules voyage --ship moth --difficulty 2 --beat 900 --name Ann");
    ASSERT_CONTAINS(text, "rules voyage\n");
    ASSERT_CONTAINS(text, "seed 7\nship moth\ndifficulty 2\nscore 900\nby Ann\n");
    ASSERT_CONTAINS(through_code("melee --seed 7 --players 3 --beat 9"), "players 3\nscore 9\n");
    ASSERT_CONTAINS(through_code("bounce --level lob --beat 2"), "level lob\nscore 2\n");
    test_write_file("my.level", LEVEL);
    ASSERT_CONTAINS(through_code("bounce --level ./my.level --beat 2"),
                    "level my\nscore 2\nmap\n# Mine.\n");
    ASSERT_CONTAINS(through_code(FIXTURES "v1-asteroids-classic.replay"), "rules classic\n");
}

TEST(a_shared_save_names_nobody_and_is_otherwise_unchanged)
{
    ASSERT_CONTAINS(test_read_file(FIXTURES "v4-room-133.save"), "\nname ann\n");
    ck_assert_ptr_null(strstr(through_code(FIXTURES "v4-room-133.save"), "\nname "));
    shell("d=state/spaceballs/saves; mkdir -p $d; cp", FIXTURES "v4-room-133.save $d");
    ck_assert_ptr_null(strstr(through_code("latest"), "\nname "));
    const char *text = through_code(FIXTURES "v3-duel-444.save");
    ck_assert_str_eq(text, test_read_file(FIXTURES "v3-duel-444.save"));
}

/* Opens the save as a received one, and then again from the save that it would leave. */
static Session receive_and_resume(const char *path)
{
    Document document;
    Session session;
    Error error;
    REQUIRE(document_load(&document, path, &error) &&
                document_open_save(&session, &document, &error) &&
                save_store(&session, "kept.save", &error),
            "%s", error.message);
    document_free(&document);
    session_close(&session);
    REQUIRE(save_load(&session, "kept.save", &error), "%s", error.message);
    return session;
}

TEST(a_received_save_never_counts_even_when_it_is_resumed)
{
    Session session = receive_and_resume(FIXTURES "v1-bounce-levels-167.save");
    ck_assert(!scores_count(&session));
    ck_assert(session.received);
    session_close(&session);

    session = receive_and_resume(FIXTURES "v8-mission.save");
    ck_assert(!session.attempt->in_campaign);
    session_close(&session);

    /* A daily with no ticks would be taken for a fresh run, whatever its state. */
    shell("sed 's/^counts [0-9]*/counts 0/' >forged.save", FIXTURES "v8-daily.save");
    session = receive_and_resume("forged.save");
    ck_assert_int_gt(session.attempt->counts.ticks, 0);
    session_close(&session);
}

static void play(const char *arguments, const char *shown)
{
    Pty pty;
    pty_start(&pty, (PtyOptions){arguments});
    pty_wait_for(&pty, shown);
    pty_quit(&pty);
    pty_close(&pty);
}

TEST(a_code_is_played_and_kept_but_a_file_is_only_played)
{
    test_write_file("tower.level", LEVEL);
    through_code("tower.level");
    play("open tower.level", "tower");
    play("open --kiosk $(cat code)", "tower");
    ck_assert_str_eq(program_shell("ls " LIBRARY "received").out, "");
    play("open code", "tower");
    ck_assert_str_eq(test_read_file(LIBRARY "received/tower.level"), LEVEL);
}

TEST(a_level_that_is_opened_by_its_path_or_its_name_is_read_again_at_a_restart)
{
    static const char *const commands[] = {"open " LIBRARY "own/tower.level", "open tower"};
    program_shell("mkdir -p " LIBRARY "own");
    for (int i = 0; i < COUNT_OF(commands); i++) {
        Pty pty;
        test_write_file(LIBRARY "own/tower.level", LEVEL);
        pty_start(&pty, (PtyOptions){commands[i]});
        pty_wait_for(&pty, "tower");
        test_write_file(LIBRARY "own/tower.level", "fuel 0.9 0.9\n");
        pty_type(&pty, "r");
        pty_wait_for(&pty, "changed");
        pty_quit(&pty);
        pty_close(&pty);
    }
}

TEST(a_kiosk_opens_codes_and_built_in_names_but_no_path)
{
    test_write_file("slalom.arena", "fuel 0.5 0.5\n");
    test_write_file("mine", LEVEL);
    ASSERT_CONTAINS(program_run("open --kiosk slalom.arena --print").out, "spaceballs-arena");
    assert_fails("open --kiosk mine --print", 2, "not allowed with --kiosk");
    assert_fails("open --kiosk - --print <mine", 2, "not allowed with --kiosk");
}

TEST(operands_complete_as_files_and_names)
{
    ck_assert_str_eq(program_run("__complete edit ''").out, "files\t\n");
    ASSERT_CONTAINS(program_run("__complete edit new.level ''").out, "\nhoops\t");
    ASSERT_CONTAINS(program_run("__complete open ''").out, "\nslalom.arena\t");
    const char *offered = program_run("__complete share ''").out;
    ASSERT_CONTAINS(offered, "\nlatest\t");
    ASSERT_CONTAINS(offered, "\nmelee\t");
    ck_assert_ptr_null(strstr(offered, "\nduel\t"));
}
