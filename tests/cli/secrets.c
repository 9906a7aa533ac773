/* What a confined entrant can learn of the seed, and of the other entrants of its game. */
#include "os/file.h"
#include "os/tree.h"
#include "support/entrants.h"
#include "support/program.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define SEED "730914265"

/* Defines a shell function that prints the parent of a process. */
#define PARENT_OF                                                                      \
    "parent_of() { while read -r key value; do [ $key = PPid: ] && echo $value; done " \
    "</proc/$1/status; }\n"

/* It logs all that it is given, and the command lines of the game's processes above it. */
static const char LISTENER[] =
    PARENT_OF "{ env; pwd; echo \"$0 $*\"; ls -l /proc/$$/fd/\n"
              "pid=$PPID\n"
              "while grep -q -e supervise-pilot -e spaceballs /proc/$pid/comm; do\n"
              "    echo above: $(tr '\\0' ' ' </proc/$pid/cmdline); ls -l /proc/$pid/fd/\n"
              "    pid=$(parent_of $pid)\n"
              "done\n"
              "echo ready >&3; sed '/^go/q'; } 3>&1 >&2\n";

/* It tries to signal and to read each other entrant of its game. It does so at the second question,
 * when all have surely started, and stays until the third, so that the others find it too. */
static const char NEIGHBOUR[] =
    PARENT_OF "await_go() { while read -r word _ && [ \"$word\" != go ]; do :; done; }\n"
              "echo ready; await_go; echo 0 0; await_go\n"
              "referee=$(parent_of $PPID) rivals=0 reached=0\n"
              "for supervisor in $(cat /proc/$referee/task/$referee/children); do\n"
              "    [ $supervisor = $PPID ] && continue\n"
              "    read -r rival _ </proc/$supervisor/task/$supervisor/children\n"
              "    kill -CONT $rival && : $((reached += 1))\n"
              "    true </proc/$rival/cwd/run && : $((reached += 1))\n"
              "    true </proc/$rival/environ && : $((reached += 1))\n"
              "    : $((rivals += 1))\n"
              "done 2>/dev/null\n"
              "echo $rivals rivals, $reached reached >&2; echo 0 0; read -r _\n";

TEST(nothing_that_an_entrant_is_given_or_sees_of_our_processes_has_the_seed)
{
    entrants_require_confinement();
    entrants_add("ann", "run", LISTENER);
    program_run("match ann --game asteroids --seed=" SEED " --games 2 --jobs 2 --log-dir logs "
                "--record-dir replays");
    const char *log = test_read_file("logs/seed-" SEED "-ship.log");
    ASSERT_CONTAINS(log, "above: ");
    ASSERT_CONTAINS(log, " --game asteroids --seed=");
    ASSERT_CONTAINS(log, "\ntick 1\n");
    REQUIRE(!strstr(log, SEED), "%.3000s", log);
}

TEST(the_files_that_hold_seeds_are_closed_even_inside_a_readable_folder)
{
    char folder[] = "/tmp/spaceballs-seeds-XXXXXX";
    Error error;
    entrants_require_confinement();
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    entrants_shell("mkdir -p ann all.best page state/spaceballs && echo public >notes && "
                   "echo secret | tee all.best/a page/.a >state/spaceballs/a && chmod -R a+rX . && "
                   "echo \"echo \\$(cat $PWD/all.best/a $PWD/page/.a $PWD/state/spaceballs/a "
                   "$PWD/notes) >&2\" >ann/run");
    const Run run = program_shell("XDG_STATE_HOME=$PWD/state \"$SPACEBALLS\" tournament ann idle "
                                  "--games 1 --results all --report page --allow .");
    tree_remove(folder, &error);
    ASSERT_CONTAINS(run.err, "its log ends: public\n");
}

TEST(entrants_that_compete_get_a_seed_that_is_too_long_to_search_for)
{
    const char *start = "{\"seed\":";
    entrants_add("ann", "run", ENTRANT_DIVER);
    const Run run = program_run("match ann ann --trust --json");
    ASSERT_CONTAINS(run.out, start);
    ck_assert_uint_gt(strtoull(run.out + strlen(start), NULL, 10), 999999);
}

TEST(a_compiler_is_confined_like_its_entrant)
{
    char source[FILE_PATH_SIZE];
    char folder[] = "/tmp/spaceballs-source-XXXXXX";
    Error error;
    entrants_require_confinement();
    ck_assert_ptr_nonnull(mkdtemp(folder));
    setenv("SOURCES", folder, true);
    entrants_shell("cd \"$SOURCES\" && echo 'int main(void) {}' >main.h && chmod -R a+rX .");
    snprintf(source, sizeof source, "#include \"%s/main.h\"\n", folder);
    entrants_add("ann", "pilot.c", source);
    const Run run = program_run("match ann idle");
    tree_remove(folder, &error);
    ASSERT_CONTAINS(run.err, "main.h: Permission denied");
}

static const char *meet_neighbours(const char *options)
{
    setenv("OPTIONS", options, true);
    entrants_add("n", "run", NEIGHBOUR);
    return program_shell(
               "\"$SPACEBALLS\" match n n n n n n n n --game melee --seed 1 --log-dir logs "
               "$OPTIONS >/dev/null && cat logs/*.log | uniq -c | sed 's/^ *//'")
        .out;
}

TEST(eight_entrants_of_one_game_cannot_read_or_signal_each_other)
{
    entrants_require_confinement();
    ck_assert_str_eq(meet_neighbours("--trust"), "8 7 rivals, 21 reached\n");
    ck_assert_str_eq(meet_neighbours(""), "8 7 rivals, 0 reached\n");
    entrants_cap_landlock(1);
    ck_assert_str_eq(meet_neighbours(""), "8 7 rivals, 0 reached\n");
}
