/* Backing up and restoring, a deleted database, a full disk, and visits of an earlier release. */
#include "arcade/sample.h"
#include "arcade/storage.h"
#include "os/folder.h"
#include "support/program.h"
#include "support/pty.h"
#include "text/utf8.h"

#include <sched.h>
#include <stdlib.h>
#include <sys/mount.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

static void enter(const char *folder)
{
    Error error;
    MUST(arcade_folder_enter(folder, ENTER_TO_VISIT, &error));
}

/* Gives up this process's share of the arcade, for which a restore would wait. */
static void leave(void)
{
    Error error;
    MUST(arcade_folder_enter("..", ENTER_TO_OPERATE, &error));
}

static void shell(const char *command)
{
    const Run run = program_shell(command);
    REQUIRE(run.status == 0, "%s: %s", command, run.err);
}

/* The arcade "a" has Ann and bob. Its backup "monday" has only Ann. */
static void arcade_and_backup(void)
{
    sample_arcade();
    enter("a");
    sample_enter(sample_player("Ann"), 1);
    shell("mkdir -p players/1; echo monday >players/1/note; echo 'fps 20' >limits");
    sample_sql("UPDATE players SET bytes = 7");
    ASSERT_CONTAINS(sample_succeed("arcade . backup ../monday"),
                    "copied 1 player, 1 entry and 1 file (0.1 MB) to /");
    sample_enter(sample_player("bob"), 2);
    shell("mkdir players/2; echo tuesday >players/1/note; echo 'fps 25' >limits");
    leave();
}

static void assert_holds(const char *standings, const char *files)
{
    enter("a");
    ck_assert_str_eq(sample_standings(sample_bounce_board()), standings);
    ck_assert_str_eq(
        program_shell("{ cat players/1/note; ls players; ls -d incoming; } | xargs").out, files);
    sample_assert_sound();
    leave();
}

TEST(a_restore_can_be_repeated_and_taken_back)
{
    arcade_and_backup();
    for (int i = 0; i < 3; i++) {
        ASSERT_CONTAINS(sample_succeed("arcade a restore monday"), "restored 1 player, 1 entry");
        assert_holds("Ann 1", "monday 1\n");
    }
    ck_assert_str_eq(test_read_file("a/limits"), "fps 25\n");
    sample_succeed("arcade a restore $(ls -d a/replaced-* | head -n 1)");
    assert_holds("Ann 1, bob 2", "tuesday 1 2\n");
    shell("mkdir new; \"$SPACEBALLS\" arcade new restore monday; grep 'fps 20' new/limits");
}

TEST(a_bad_backup_changes_nothing)
{
    static const char *const cases[][2] = {
        {"rm bad/arcade.db", "no backup is there"},
        {"rm -r bad/players", "players is missing"},
        {": >bad/arcade.db", "not an arcade's database"},
        {"echo 'a shopping list' >bad/arcade.db", "not a database"},
        {"truncate -s 40960 bad/arcade.db", "malformed"},
        {"sed -i 's/key Ann/key Bnn/;T;:a;n;ba' bad/arcade.db", "is damaged"},
        {"printf '\\143' | dd of=bad/arcade.db bs=1 seek=63 conv=notrunc", "a newer spaceballs"},
    };
    arcade_and_backup();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        shell("rm -rf bad; cp -R monday bad");
        shell(cases[i][0]);
        sample_assert_fails("arcade a restore bad", 1, cases[i][1]);
    }
    sample_assert_fails("arcade a restore a", 1, "the arcade itself");
    sample_assert_fails("arcade a restore nowhere", 1, "No such file");
    assert_holds("Ann 1, bob 2", "tuesday 1 2\n");
    ck_assert_str_eq(program_shell("ls a | grep 'incoming\\|replaced'").out, "");
}

TEST(a_restore_that_is_killed_at_any_step_leaves_all_of_the_old_or_all_of_the_new)
{
    int restored = 0;
    int kept = 0;
    test_require_program("strace");
    arcade_and_backup();
    shell("cp -R a tuesday");
    for (bool finished = false; !finished;) {
        char command[FILE_PATH_SIZE];
        utf8_format(
            command, sizeof command,
            "rm -r a; cp -R tuesday a; ASAN_OPTIONS=detect_leaks=0 strace -o /dev/null"
            " -e inject=/^rename:signal=KILL:when=%d \"$SPACEBALLS\" arcade a restore monday",
            1 + restored + kept);
        finished = program_shell(command).status == 0;
        const bool has_bob = strstr(sample_succeed("arcade a players"), "bob");
        assert_holds(has_bob ? "Ann 1, bob 2" : "Ann 1", has_bob ? "tuesday 1 2\n" : "monday 1\n");
        REQUIRE(!(has_bob && restored > 0) && kept + restored < 20, "%s", command);
        *(has_bob ? &kept : &restored) += 1;
    }
    ck_assert(kept >= 2 && restored >= 5);
}

TEST(a_restore_that_cannot_make_one_of_its_folders_changes_nothing)
{
    int failures = 0;
    test_require_program("strace");
    arcade_and_backup();
    for (bool finished = false; !finished; failures += !finished) {
        char command[FILE_PATH_SIZE];
        utf8_format(command, sizeof command,
                    "ASAN_OPTIONS=detect_leaks=0 strace -o /dev/null -e "
                    "inject=/^mkdir:error=ENOSPC:when=%d+"
                    " \"$SPACEBALLS\" arcade a restore monday",
                    1 + failures);
        finished = program_shell(command).status == 0;
        assert_holds(finished ? "Ann 1" : "Ann 1, bob 2",
                     finished ? "monday 1\n" : "tuesday 1 2\n");
    }
    ck_assert_int_ge(failures, 4);
}

static void start_visit(Pty *pty)
{
    test_write_file("auth", "publickey key Ann");
    pty_start(pty, (PtyOptions){"arcade a", "export SSH_USER_AUTH=$PWD/auth"});
    pty_wait_for(pty, "Campaign");
}

TEST(a_visitor_is_told_of_a_restore_and_continues_their_game_afterwards)
{
    Pty pty;
    arcade_and_backup();
    start_visit(&pty);
    pty_select(&pty, "Asteroids");
    pty_type(&pty, "\r");
    pty_wait_for(&pty, "Set out");
    pty_type(&pty, "\r");
    pty_wait_for(&pty, "UPGRADE");
    pty_type(&pty, "\r");
    pty_wait_for(&pty, "SECTOR");
    pty_type(&pty, "a");
    while (program_shell("ls a/players/1/saves/*.save").status != 0)
        pty_wait_frames(&pty, 5);
    shell("rm -f a/arcade.db-*; echo damage >a/arcade.db");
    ASSERT_CONTAINS(sample_succeed("arcade a restore monday"), "1 visitor was on");
    pty_wait_for(&pty, "Saved.");
    pty_wait_for(&pty, "being restored from a backup");
    pty_wait_exit(&pty);
    pty_close(&pty);
    enter("a");
    ScreenStack *stack = sample_visit("Ann");
    console_choose(stack, "Continue");
    ck_assert(stack->app.arcade->submission.recorder.active);
    console_close(stack);
}

TEST(a_report_that_waits_for_its_reader_holds_up_no_restore)
{
    arcade_and_backup();
    enter("a");
    sample_sql("WITH n(i) AS (SELECT 3 UNION ALL SELECT i + 1 FROM n WHERE i < 3000)"
               " INSERT INTO players (id, name, joined, seen) SELECT i, 'p' || i, 0, 0 FROM n");
    leave();
    shell("\"$SPACEBALLS\" arcade a players | { read -r heading; \"$SPACEBALLS\" arcade a restore "
          "monday; }");
}

TEST(a_backup_has_the_limits_even_if_their_file_is_a_link)
{
    sample_arcade();
    shell("echo 'invitation-only on' >mine; ln -s mine limits\n"
          "\"$SPACEBALLS\" arcade . backup copy; grep 'invitation-only on' copy/limits");
}

TEST(a_deleted_database_leaves_the_next_one_neither_its_log_nor_its_players_files)
{
    sample_arcade();
    Database *reader = sample_begin(DATABASE_QUICK_READ);
    database_run(reader, SQL("SELECT * FROM players"));
    shell("\"$SPACEBALLS\" arcade . invite Ann; mkdir -p a/players/1; : >a/players/1/progress\n"
          "cp arcade.db-wal arcade.db-shm a; test -s a/arcade.db-wal");
    sample_commit();
    enter("a");
    ck_assert_int_eq(sample_assert_sound() + sample_sql("SELECT count(*) FROM players"), 0);
    ck_assert_int_eq(sample_player("stranger"), 1);
    ck_assert_str_eq(program_shell("ls players; cd orphaned-*; find * -type f | sort | xargs").out,
                     "arcade.db-shm arcade.db-wal players/1/progress\n");
    ASSERT_CONTAINS(program_run("arcade . doctor").out, "PROBLEM  database  arcade.db was lost");
}

static void fill_disk(void)
{
    ASSERT_CONTAINS(program_shell("cat /dev/zero >>small/filling").err, "No space left");
}

TEST(on_a_full_disk_the_cause_is_named_and_the_operator_can_still_act)
{
    enum { PATIENCE_SECONDS = 60 };
    BackgroundResult result;
    StorageVerdict verdict;
    Error error;
    test_require_root();
    sample_arcade();
    if (unshare(CLONE_NEWNS) != 0 || mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0)
        SKIP("there is no mount namespace to make a small disk in");
    MUST(folder_make("small", &error));
    ck_assert_int_eq(mount("none", "small", "tmpfs", 0, "size=8m,mode=700"), 0);
    enter("small");
    sample_enter(sample_player("Ann"), 1);
    sample_enter(sample_player("bob"), 2);
    sample_player("cy");
    MUST(storage_enforce_quota(1, &LIMITS_DEFAULT, &verdict, &error));
    shell("mkdir -p players/2; head -c 500000 /dev/zero >players/2/replay; ! ls arcade.db-*");
    leave();
    fill_disk();
    /* All at once, since on a full disk each must have the database to itself. */
    shell("for n in $(seq 100); do \"$SPACEBALLS\" arcade small boards >$n & done; wait\n"
          "[ $(grep -l Ann [1-9]* | wc -l) = 100 ] && [ ! -e small/arcade.db-shm ]");
    Run run = program_run("arcade small players");
    ck_assert(run.status == 0 && strstr(run.out, "bob") && strstr(run.err, "disk is full"));
    ASSERT_CONTAINS(program_run("arcade small backup copy").out, "copied 3 players, 2 entries");
    ASSERT_CONTAINS(program_run("arcade small doctor").out, "The disk is full");
    sample_assert_fails("arcade small restore copy", 1, "No space left");
    enter("small");
    test_write_file("../auth", "publickey key Ann");
    setenv("SSH_USER_AUTH", "../auth", true);
    Visit *visit = calloc(1, sizeof *visit);
    visit->limits = LIMITS_DEFAULT;
    ck_assert(!visit_open(visit, &error));
    ASSERT_CONTAINS(error.message, "the arcade's disk is full; try again");
    acceptor_close(&visit->acceptor);
    visit_enforce_quota(visit); /* a job that opens the database twice */
    ck_assert(background_take(&visit->quota_check, PATIENCE_SECONDS, &result));
    free(visit);
    leave();
    sample_succeed("arcade small remove cy"); /* who has no files, so it takes the reserve */
    fill_disk();
    sample_succeed("arcade small remove bob");
    enter("small");
    ck_assert_int_eq(sample_assert_sound(), 1);
}

/* Does what a visit of the first release with an arcade does to be seen: it locks its socket's
 * folder, listens, and writes a status file with no header. */
static pid_t start_earlier_visit(void)
{
    const struct sockaddr_un address = {AF_UNIX, "sockets/spaceballs-visitor-0/socket"};
    const pid_t process = fork();
    if (process == 0) {
        signal(SIGTERM, SIG_DFL);
        const int fd = socket(AF_UNIX, SOCK_STREAM, 0);
        ck_assert(folder_make("sockets/spaceballs-visitor-0", &(Error){0}) &&
                  folder_hold("sockets/spaceballs-visitor-0", HOLD_ALONE) >= 0 &&
                  bind(fd, (const struct sockaddr *)&address, sizeof address) == 0 &&
                  listen(fd, 9) == 0);
        test_write_file("sockets/spaceballs-visitor-0/note",
                        "visitor 512 1 7 Ann 0 on on alone Asteroids -1 0 0 0\nend\n");
        pause();
    }
    program_await("test -s sockets/spaceballs-visitor-0/note");
    return process;
}

TEST(a_visit_of_an_earlier_release_keeps_its_place_and_its_database_and_can_be_put_out)
{
    int status = 0;
    sample_arcade();
    sample_player("Ann");
    sample_player("bob");
    const pid_t earlier = start_earlier_visit();
    ScreenStack *stack = sample_visit("bob");
    ck_assert_int_eq(stack->app.arcade->visit.self.socket, 513);
    ck_assert_int_eq(folder_hold("sockets/spaceballs-visitor-1", HOLD_ALONE_IF_FREE), -1);
    console_choose(stack, "Who is on");
    console_choose(stack, "Ann");
    ASSERT_CONTAINS(console_text(stack), "cannot be watched or challenged");
    console_close(stack);
    sample_succeed("arcade . ban 203.0.113.7");
    ck_assert_int_eq(sample_sql("PRAGMA user_version"), 1);
    ck_assert_str_eq(sample_succeed("arcade . kick ann"), "Ann has been put out\n");
    ck_assert(waitpid(earlier, &status, 0) == earlier && WTERMSIG(status) == SIGTERM);
    ck_assert_str_eq(program_shell("ls sockets").out, "");
}
