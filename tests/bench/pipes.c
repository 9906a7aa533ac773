/* Usage: bench-pipes STARTER [GAMES]. Compares the referee's own processor time for a melee of
 * eight C programs with that of a bare loop, which sends them the same bytes and reads their
 * answers.
 *
 * It does so for STARTER, which draws and logs, and for a pilot that only answers, and at once.
 * That pilot is this program, run as `bench-pipes --fly`. */
#include "contest/match.h"
#include "engine/rng.h"
#include "games/melee/melee.h"
#include "os/descriptor.h"
#include "os/signals.h"
#include "text/number.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { DEFAULT_GAMES = 10, TIMEOUT_MS = 1000, STATUS_USAGE = 2 };

#define MAX_RATIO 2.0

/* All that the pilots of one game are sent. */
typedef struct {
    Buffer greetings[MAX_SEATS];
    Buffer questions; /* a list of texts */
    Buffer ending;
} Script;

/* Our ends of a pilot's pipes. */
typedef struct {
    int input, output;
} Pipes;

static int fly(void)
{
    char line[BUFSIZ];
    Rng rng = {1};
    while (fgets(line, sizeof line, stdin)) {
        if (strcmp(line, "start\n") == 0) {
            puts("ready");
        } else if (strcmp(line, "go\n") == 0) {
            const Vec thrust = rng_point(&rng, -1, 1);
            printf("%g %g\n", thrust.x, thrust.y);
        }
        fflush(stdout);
    }
    return EXIT_SUCCESS;
}

static void require(bool done, const char *otherwise)
{
    if (done)
        return;
    fprintf(stderr, "bench-pipes: %s\n", otherwise);
    exit(EXIT_FAILURE);
}

static double own_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static void write_script(void *context, const Session *session)
{
    const PilotProtocol *protocol = session->game->contest->protocol;
    Script *script = context;
    for (int seat = 0; session->tick == 0 && seat < MAX_SEATS; seat++)
        protocol->greet(session->state, seat, &script->greetings[seat]);
    if (session_over(session)) {
        protocol->conclude(session->state, &script->ending);
    } else if (session->tick % protocol->period == 0) {
        protocol->describe(session->state, &script->questions);
        buffer_add_text(&script->questions, "");
    }
}

/* Plays a game as a match does, and fills in the script unless that is NULL. */
static void referee(const char *command, uint64_t seed, Script *script)
{
    static ContestResult result;
    Setup setup = {&MELEE_GAME, .seed = seed, .seat_count = MAX_SEATS};
    Session session;
    Error error;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        setup.pilots[seat] = (Pilot){PILOT_PROGRAM, .text = command, .argument = command};
    require(session_start(&session, &setup, &error), error.message);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        session.seats[seat].options.timeout_ms = TIMEOUT_MS;
    if (script)
        write_script(script, &session);
    const StepObserver observer = {script ? write_script : NULL, script};
    require(match_play(&session, observer, &result, &error), error.message);
    for (int seat = 0; seat < MAX_SEATS; seat++)
        require(!result.conduct[seat].forfeit, result.conduct[seat].why.message);
    session_close(&session);
}

/* The pilot's log goes to /dev/null, so the bare loop is spared even that. */
static Pipes start_bare(const char *command)
{
    int input[2];
    int output[2];
    require(descriptor_pipe(input) && descriptor_pipe(output), "cannot make a pipe");
    if (fork() == 0) {
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    close(input[0]);
    close(output[1]);
    return (Pipes){input[1], output[0]};
}

static void send_text(Pipes pilot, const char *text)
{
    require(write(pilot.input, text, strlen(text)) > 0, "cannot write to a pilot");
}

/* Both pilots flush once for each answer, so one read gets the whole of it. */
static void read_answers(const Pipes pilots[MAX_SEATS])
{
    char answer[BUFSIZ];
    for (int seat = 0; seat < MAX_SEATS; seat++)
        require(read(pilots[seat].output, answer, sizeof answer) > 0, "a pilot did not answer");
}

static void play_bare(const char *command, const Script *script)
{
    Pipes pilots[MAX_SEATS];
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        pilots[seat] = start_bare(command);
        send_text(pilots[seat], buffer_text(&script->greetings[seat]));
    }
    read_answers(pilots);
    for (const char *question = NULL;
         (question = buffer_next_text(&script->questions, question));) {
        for (int seat = 0; seat < MAX_SEATS; seat++)
            send_text(pilots[seat], question);
        read_answers(pilots);
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        send_text(pilots[seat], buffer_text(&script->ending));
        close(pilots[seat].input);
        close(pilots[seat].output);
    }
    while (wait(NULL) > 0) {
    }
}

/* The two take turns, so that a change in the machine's load meets both. */
static bool compare(const char *title, const char *command, int games)
{
    double refereed = 0;
    double bare = 0;
    for (int seed = 1; seed <= games; seed++) {
        Script script = {0};
        referee(command, (uint64_t)seed, &script);
        const double start = own_seconds();
        referee(command, (uint64_t)seed, NULL);
        const double middle = own_seconds();
        play_bare(command, &script);
        refereed += middle - start;
        bare += own_seconds() - middle;
        for (int seat = 0; seat < MAX_SEATS; seat++)
            buffer_free(&script.greetings[seat]);
        buffer_free(&script.questions);
        buffer_free(&script.ending);
    }
    printf("%s: referee %.0f ms a game, bare pipes %.0f ms, ratio %.2f (target under %g)\n", title,
           1000 * refereed / games, 1000 * bare / games, refereed / bare, MAX_RATIO);
    return refereed < MAX_RATIO * bare;
}

int main(int count, char **arguments)
{
    int games = DEFAULT_GAMES;
    if (count == 2 && strcmp(arguments[1], "--fly") == 0)
        return fly();
    if (count < 2 || count > 3 ||
        (count == 3 && (!number_parse_int(arguments[2], &games) || games < 1))) {
        fputs("usage: bench-pipes STARTER [GAMES]\n", stderr);
        return STATUS_USAGE;
    }
    Buffer starter = {0};
    Buffer quick = {0};
    buffer_shell(&starter, arguments[1]);
    buffer_shell(&quick, arguments[0]);
    buffer_put(&quick, " --fly");
    signals_ignore_write_errors();
    const bool starter_met = compare("eight starters", buffer_text(&starter), games);
    const bool quick_met = compare("eight quick pilots", buffer_text(&quick), games);
    buffer_free(&starter);
    buffer_free(&quick);
    return starter_met && quick_met ? EXIT_SUCCESS : EXIT_FAILURE;
}
