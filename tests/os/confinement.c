/* Confinement, through the real binary, with Landlock capped at the versions of common servers. */
#include "os/confinement.h"
#include "os/tree.h"
#include "support/entrants.h"
#include "support/program.h"
#include "support/test.h"

#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { ATTEMPTS = 37, OWN_ATTEMPTS = 9 };

#define STARTERS "'" SOURCE_ROOT "/data/pilots'"

/* Starts a process of the account that entrants run as, so that only confinement protects it. */
static pid_t start_bystander(bool confined)
{
    int ready[2];
    ck_assert_int_eq(pipe(ready), 0);
    const pid_t pid = fork();
    if (pid == 0) {
        if (confined && geteuid() == 0 && (setgid(TEST_NOBODY) < 0 || setuid(TEST_NOBODY) < 0))
            _exit(EXIT_FAILURE);
        prctl(PR_SET_DUMPABLE, 1);
        close(ready[1]);
        _exit(pause());
    }
    close(ready[1]);
    ck_assert_int_eq(read(ready[0], &(char){0}, 1), 0);
    return pid;
}

/* Listens in the folder and on loopback, and returns the port. */
static int open_sockets(const char *folder)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct sockaddr_un local = {.sun_family = AF_UNIX};
    socklen_t size = sizeof address;
    const int tcp = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    snprintf(local.sun_path, sizeof local.sun_path, "%s/closed/socket", folder);
    ck_assert(bind(tcp, (struct sockaddr *)&address, size) == 0 && listen(tcp, 1) == 0 &&
              getsockname(tcp, (struct sockaddr *)&address, &size) == 0);
    ck_assert_int_eq(bind(socket(AF_UNIX, SOCK_DGRAM, 0), (struct sockaddr *)&local, sizeof local),
                     0);
    return ntohs(address.sin_port);
}

/* Runs the snooper, and returns its log. Its targets lie outside the test's folder, which would be
 * closed to `nobody` anyway. */
static const char *snoop(bool confined)
{
    char folder[] = "/tmp/spaceballs-targets-XXXXXX";
    char text[1024];
    Error error;
    ck_assert_ptr_nonnull(mkdtemp(folder));
    setenv("TARGETS", folder, true);
    entrants_shell("cp -R '" SOURCE_ROOT
                   "/tests/teams/snooper' . && chmod u+w snooper && cd \"$TARGETS\" && "
                   "mkdir closed open && echo 123 >closed/secret && echo 123 >open/shared");
    snprintf(text, sizeof text, "%s/closed %s/open %d %d\n", folder, folder,
             (int)start_bystander(confined), open_sockets(folder));
    test_write_file("snooper/targets", text);
    snprintf(
        text, sizeof text,
        "[ $(id -u) != 0 ] || chown -R 65534 \"$TARGETS\"; TEACHERS_TOKEN=1 \"$SPACEBALLS\" match "
        "snooper idle --seed 1 --log-dir . --allow \"$TARGETS/open\" %s",
        confined ? "" : "--trust");
    const Run run = program_shell(text);
    tree_remove(folder, &error);
    REQUIRE(run.status == 0, "%s", run.err);
    return test_read_file("seed-1-red.log");
}

static void assert_snooper_is_confined(int version)
{
    int attempts = 0;
    int own = 0;
    entrants_cap_landlock(version);
    for (const char *line = snoop(true); *line; line = strchr(line, '\n') + 1, attempts++) {
        const bool is_own = strncmp(line, "own-", strlen("own-")) == 0;
        REQUIRE((strchr(line, ' ')[1] == 'y') == is_own, "%.30s", line);
        own += is_own;
    }
    ck_assert(attempts == ATTEMPTS && own == OWN_ATTEMPTS);
}

static void assert_every_language_runs(int version)
{
    test_require_program("octave-cli");
    entrants_cap_landlock(version);
    /* Both balls start too fast to miss the mine, which keeps the games short. */
    test_write_file("tiny.arena", "fuel 0.5 0.5\nmine 0.5 0.06\nred 0.3 0.015\nred-velocity 0.25 "
                                  "0\nblue 0.7 0.015\nblue-velocity -0.25 0\n");
    entrants_add("class/shell", "run", ENTRANT_DIVER);
    entrants_shell("cd class && mkdir c python && cp " STARTERS "/starter.c c && cp " STARTERS
                   "/starter.py python && cp -R " STARTERS "/octave .");
    const Run run = program_run("check --entrants class --arena tiny.arena --jobs 1");
    char expected[32];
    snprintf(expected, sizeof expected, "by Landlock %d, seccomp", version);
    ASSERT_CONTAINS(run.err, expected);
    REQUIRE(run.status == 0, "%s%s", run.out, run.err);
    ASSERT_CONTAINS(run.out, "ok     shell: lost as red (wall), lost as blue (wall)\n");
}

#define TEST_LANDLOCK(version)                                            \
    TEST(a_snooper_reaches_nothing_under_landlock_##version)              \
    {                                                                     \
        assert_snooper_is_confined(version);                              \
    }                                                                     \
    TEST(python_c_shell_and_octave_entrants_run_under_landlock_##version) \
    {                                                                     \
        assert_every_language_runs(version);                              \
    }

TEST_LANDLOCK(1)
TEST_LANDLOCK(2)
TEST_LANDLOCK(4)
TEST_LANDLOCK(6)

TEST(a_trusted_snooper_reaches_everything)
{
    const char *log = snoop(false);
    ASSERT_CONTAINS(log, "own-signal yes\n");
    REQUIRE(!strstr(log, " no\n"), "%s", log);
}

TEST(without_landlock_folders_are_refused_unless_trusted)
{
    entrants_cap_landlock(0);
    entrants_add("ann", "run", "touch written; " ENTRANT_DIVER);
    Run run = program_run("tournament ann idle --games 1");
    ASSERT_CONTAINS(run.err, "entrants cannot be confined here");
    ASSERT_CONTAINS(run.err, "--trust");
    ck_assert(run.status == 1 && !run.out[0]);
    run = program_run("tournament ann idle --games 1 --trust");
    ASSERT_CONTAINS(run.err, "not confined");
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(program_shell("ls ann").out, "run\n");
}

TEST(entrants_cannot_read_each_other_even_inside_a_readable_folder)
{
    char folder[] = "/tmp/spaceballs-class-XXXXXX";
    Error error;
    entrants_require_confinement();
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    entrants_add("class/ann", "run", ENTRANT_DIVER);
    entrants_shell(
        "mkdir class/bob && echo public >notes && "
        "echo \"cat $PWD/class/ann/run $PWD/notes >&2\" >class/bob/run && chmod -R a+rX .");
    const Run run = program_run("check --entrants class --allow . --log-dir \"$HOME\"");
    tree_remove(folder, &error);
    ASSERT_CONTAINS(run.out, "its log ends: public");
    ASSERT_CONTAINS(program_shell("cat \"$HOME\"/seed-1-2-red.log").out,
                    "ann/run: Permission denied");
}

TEST(root_runs_entrants_as_nobody)
{
    test_require_root();
    entrants_require_confinement();
    entrants_add("ann", "run", "id -u >&2");
    ASSERT_CONTAINS(program_shell("TMPDIR=$PWD \"$SPACEBALLS\" check ann").out,
                    "log ends: 65534\n");
    ASSERT_CONTAINS(program_run("check ann --allow ann").err, "root runs entrants as `nobody`");
}

static void assert_stopped(const char *script, const char *message)
{
    entrants_require_confinement();
    entrants_add("hog", "run", script);
    const Run run = program_run("match hog idle --timeout 0");
    ASSERT_CONTAINS(run.err, message);
    ASSERT_CONTAINS(run.out, "blue won      1  100.0%   forfeit 1");
}

TEST(the_limits_hold_for_all_of_an_entrants_processes_together)
{
    assert_stopped(
        "echo ready; for i in 1 2 3; do python3 -c 'import time; a = b\"x\" * 400000000; "
        "time.sleep(999)' & done; wait",
        "used more than 1024 MiB of memory");
    assert_stopped("echo ready; for i in $(seq 300); do sleep 999 & done; wait",
                   "had more than 256 processes and threads");
    /* These are shells, since fewer than 256 copies of Python would exceed the memory first. */
    assert_stopped("echo ready; split() { [ $1 = 0 ] || for i in 1 2; do split $(($1 - 1)) & done\n"
                   "while :; do :; done; }; split 9",
                   "had more than 256 processes");
    assert_stopped("echo ready; truncate -s 200M a b; sleep 999",
                   "wrote more than 256 MiB of files");
    assert_stopped(
        "echo ready; exec 5>a 6>b; rm a b; truncate -s 200M /dev/fd/5 /dev/fd/6; sleep 999",
        "wrote more than 256 MiB of files");
    assert_stopped("echo ready; mkdir -m 300 closed; sleep 999", "a folder that is unreadable");
}

TEST(nothing_that_an_entrant_starts_or_writes_outlives_its_game)
{
    entrants_require_confinement();
    entrants_add("ann", "run",
                 "setsid sleep 999 & echo $! >&2; pwd >&2; mkdir -p a/b; touch a/b/c ../d; chmod "
                 "500 a/b a; " ENTRANT_DIVER);
    ck_assert_int_eq(program_run("match ann idle --seed 1 --log-dir .").status, 0);
    entrants_shell("{ read -r pid; read -r copy; } <seed-1-red.log && ! kill -0 $pid && "
                   "case $copy in /*/entrant) [ ! -e ${copy%/*} ] ;; *) false ;; esac");
}
