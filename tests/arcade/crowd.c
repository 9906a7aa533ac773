/* Many sessions at once, each a process of its own. */
#include "arcade/sample.h"
#include "os/clock.h"
#include "support/program.h"
#include "text/utf8.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SESSIONS = 50, MAX_ROUNDS = 3, MIN_KILLS = 5, WRITER_LOCK_BYTE = 120 };
enum { CROWD_PATIENCE_SECONDS = 120 };

typedef enum { STAGE_NONE, STAGE_AIMED, STAGE_FINISHED, STAGE_TOLD, STAGE_REFUSED } Stage;

typedef struct {
    _Atomic bool throw;
    _Atomic Stage stages[SESSIONS];
    _Atomic long writers[SESSIONS];
    pid_t processes[SESSIONS];
} Crowd;

static void name_of(int round, int number, char out[PLAYER_NAME_SIZE])
{
    utf8_format(out, PLAYER_NAME_SIZE, "p%d-%d", round, number);
}

/* On a slow machine, some of a crowd are told to try again. */
static void sign_up(ScreenStack *stack)
{
    const double start = clock_now();
    for (console_keys(stack, "enter"); !stack->app.arcade->visit.player.id;) {
        ASSERT_CONTAINS(console_text(stack), "try again in a moment");
        REQUIRE(program_keep_waiting(start), "the database stays busy");
        console_keys(stack, "enter");
    }
}

/* As program_keep_waiting(), for a condition that needs every session to have had its turn, and
 * so takes longer. */
static bool wait_for_crowd(double start)
{
    return program_keep_waiting(start) || clock_now() - start < CROWD_PATIENCE_SECONDS;
}

static _Noreturn void play(Crowd *crowd, int number, const char *name)
{
    ScreenStack *stack = sample_visit(name);
    const Arcade *arcade = stack->app.arcade;
    sign_up(stack);
    sample_aim_bounce(stack);
    crowd->stages[number] = STAGE_AIMED;
    for (const double start = clock_now(); !crowd->throw;)
        REQUIRE(wait_for_crowd(start), "session %d is never told to throw", number);
    console_keys(stack, "space");
    while (!arcade->submission.writer.busy)
        console_wait(stack, 0.03);
    crowd->writers[number] = arcade->submission.writer.process;
    crowd->stages[number] = STAGE_FINISHED;
    for (const double start = clock_now(); arcade->submission.writer.busy;) {
        REQUIRE(wait_for_crowd(start), "the result of session %d is never written", number);
        stack_advance(stack, stack->app.now);
    }
    crowd->stages[number] =
        strstr(console_text(stack), "on the board ★") ? STAGE_TOLD : STAGE_REFUSED;
    console_close(stack);
    _exit(0);
}

static void await_stage(const Crowd *crowd, Stage stage)
{
    for (int i = 0; i < SESSIONS; i++)
        for (const double start = clock_now(); crowd->stages[i] < stage;)
            REQUIRE(program_keep_waiting(start), "session %d is at stage %d", i, crowd->stages[i]);
}

/* The session whose job holds the lock for writing; -1 for none. */
static int session_writing(const Crowd *crowd, int shared_memory)
{
    struct flock lock = {.l_type = F_WRLCK, .l_start = WRITER_LOCK_BYTE, .l_len = 1};
    fcntl(shared_memory, F_GETLK, &lock);
    for (int i = 0; i < SESSIONS && lock.l_type != F_UNLCK; i++)
        if (crowd->writers[i] == lock.l_pid)
            return i;
    return -1;
}

/* Every second one that is seen at it. Returns how many. */
static int kill_writers(const Crowd *crowd, bool killed[SESSIONS])
{
    const int shared_memory = open(TABLES_FILE "-shm", O_RDWR);
    int count = 0;
    for (int waiting = 0; waiting < SESSIONS;) {
        const int writer = session_writing(crowd, shared_memory);
        if (writer >= 0 && writer % 2 && !killed[writer]) {
            kill((pid_t)crowd->writers[writer], SIGKILL);
            kill(crowd->processes[writer], SIGKILL);
            killed[writer] = true;
            count++;
        }
        waiting += killed[waiting] || crowd->stages[waiting] >= STAGE_TOLD;
    }
    close(shared_memory);
    return count;
}

/* They all finish while we hold the lock, so that they all want it at once. */
static int run_round(Crowd *crowd, int round)
{
    bool killed[SESSIONS] = {0};
    char name[PLAYER_NAME_SIZE];
    memset(crowd, 0, sizeof *crowd);
    for (int i = 0; i < SESSIONS; i++) {
        name_of(round, i, name);
        const pid_t process = fork();
        if (process == 0)
            play(crowd, i, name);
        crowd->processes[i] = process;
    }
    await_stage(crowd, STAGE_AIMED);
    sample_begin(DATABASE_WRITE);
    crowd->throw = true;
    await_stage(crowd, STAGE_FINISHED);
    sample_commit();
    const int kills = kill_writers(crowd, killed);
    for (int i = 0; i < SESSIONS; i++) {
        char key[2 * PLAYER_NAME_SIZE];
        waitpid(crowd->processes[i], NULL, 0);
        name_of(round, i, name);
        utf8_format(key, sizeof key, "key %s", name);
        Database *database = sample_begin(DATABASE_READ);
        const bool listed = players_with_key(database, key).entry_bytes > 0;
        sample_commit();
        REQUIRE(killed[i] || crowd->stages[i] == STAGE_TOLD, "session %d was refused", i);
        REQUIRE(listed || crowd->stages[i] != STAGE_TOLD, "the result of session %d is lost", i);
    }
    return kills;
}

TEST(fifty_finish_at_once_and_those_killed_while_writing_damage_nothing)
{
    Crowd *crowd =
        mmap(NULL, sizeof *crowd, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int kills = 0;
    int rounds = 0;
    sample_arcade();
    while (kills < MIN_KILLS && rounds < MAX_ROUNDS)
        kills += run_round(crowd, rounds++);
    if (kills == 0)
        SKIP("no write lasted long enough to be caught");
    ck_assert_int_ge(sample_assert_sound(), rounds * SESSIONS - kills);
    ASSERT_CONTAINS(program_run("arcade . --json").out, "\"online\":[]");
    ck_assert_int_gt(sample_enter(sample_player("next"), 1), 0);
}
