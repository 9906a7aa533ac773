#include "play/program_pilot.h"

#include "os/child.h"
#include "os/clock.h"
#include "os/stream.h"
#include "play/pilot_log.h"
#include "text/number.h"
#include "text/utf8.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    OPENING_MS = 10000,            /* for `ready` and the first answer: interpreters start slowly */
    MOST_LINES_BEFORE_READY = 100, /* and some print a banner */
    NAME_SIZE = 32,
    QUOTE_SIZE = 64,
};

#define GRACE_SECONDS 0.25 /* to finish its own files before it is killed */

typedef enum { STAGE_GREETING, STAGE_IDLE, STAGE_THINKING, STAGE_STOPPED } Stage;

struct ProgramPilot {
    Child child;
    PilotLog log;
    const PilotProtocol *protocol;
    Stage stage;
    Buffer pending, received;
    int timeout_ms, allowed_ms;
    double deadline;
    int answers, stray_lines;
    char name[NAME_SIZE];
    char stray[QUOTE_SIZE]; /* the last line that came instead of `ready` */
};

static void allow(ProgramPilot *program, int milliseconds)
{
    program->allowed_ms = milliseconds;
    program->deadline = program->timeout_ms ? clock_now() + milliseconds / 1000.0 : INFINITY;
}

static bool start_child(Child *child, const Pilot *pilot, Error *error)
{
    if (!pilot->adapter)
        return child_start(child, pilot->argument, error);
    Buffer command = {0};
    const bool started = pilot->adapter(pilot->argument, &command, error) &&
                         (!command.failed || error_system(error, "cannot start a pilot")) &&
                         child_start_in_scratch(child, command.data, error);
    buffer_free(&command);
    return started;
}

ProgramPilot *program_pilot_start(const Pilot *pilot, const PilotProtocol *protocol, int seat,
                                  ProgramOptions options, Error *error)
{
    ProgramPilot *program = calloc(1, sizeof *program);
    if (!program) {
        error_system(error, "cannot start a pilot");
        return NULL;
    }
    if (!pilot_log_open(&program->log, options.log_path, error) ||
        !start_child(&program->child, pilot, error)) {
        pilot_log_close(&program->log);
        free(program);
        return NULL;
    }
    program->log.from = program->child.log;
    program->protocol = protocol;
    program->timeout_ms = options.timeout_ms;
    protocol->greet(seat, &program->pending);
    stream_send(program->child.input, &program->pending);
    allow(program, int_max(OPENING_MS, options.timeout_ms));
    return program;
}

/* Ends the process, and completes the error, which says what it did, with its last words. */
static Answer give_up(ProgramPilot *program, Error *error)
{
    const bool greeted = program->stage != STAGE_GREETING;
    if (program->stage != STAGE_STOPPED && program->child.control >= 0)
        child_stop(&program->child, 0);
    program->stage = STAGE_STOPPED;
    pilot_log_drain(&program->log);
    if (!greeted)
        utf8_append(error->message, ERROR_SIZE, " before saying `ready`");
    if (!greeted && program->stray[0])
        utf8_append(error->message, ERROR_SIZE, "; it said `%s`", program->stray);
    if (program->log.last_line[0])
        utf8_append(error->message, ERROR_SIZE, "; its log ends: %s", program->log.last_line);
    return greeted ? ANSWER_GONE : ANSWER_FAILED;
}

static Answer report_exit(ProgramPilot *program, Error *error)
{
    const int signalled = 128;
    const int status = child_stop(&program->child, GRACE_SECONDS);
    if (status > signalled)
        error_set(error, "closed its output or died (%s)", strsignal(status - signalled));
    else
        error_set(error, "exited with status %d", status);
    return give_up(program, error);
}

/* ANSWER_READY once all that we have to say is sent and a line has come back. */
static Answer exchange(ProgramPilot *program, char line[READER_MAX_LINE + 1], Error *error)
{
    pilot_log_drain(&program->log);
    StreamStatus status = stream_send(program->child.input, &program->pending);
    if (status == STREAM_CLOSED)
        buffer_clear(&program->pending); /* what it wrote before that still counts */
    if (status != STREAM_WAITING)
        status = stream_line(program->child.output, &program->received, line, READER_MAX_LINE + 1);
    switch (status) {
    case STREAM_OK:
        return ANSWER_READY;
    case STREAM_CLOSED:
        return report_exit(program, error);
    case STREAM_OVERFLOW:
        error_set(error, "wrote a zero byte or a line of more than %d bytes", READER_MAX_LINE);
        break;
    case STREAM_WAITING:
        if (clock_now() < program->deadline)
            return ANSWER_PENDING;
        error_set(error,
                  program->pending.size ? "did not read its input for %d ms"
                                        : "ran out of time (%d ms)",
                  program->allowed_ms);
        break;
    }
    return give_up(program, error);
}

static Answer await_ready(ProgramPilot *program, Error *error)
{
    const size_t length = strlen("ready");
    for (; program->stray_lines < MOST_LINES_BEFORE_READY; program->stray_lines++) {
        char line[READER_MAX_LINE + 1];
        const Answer answer = exchange(program, line, error);
        if (answer != ANSWER_READY)
            return answer;
        if (strcspn(line, " \t") == length && strncmp(line, "ready", length) == 0) {
            utf8_format(program->name, NAME_SIZE, "%s",
                        line + length + strspn(line + length, " \t"));
            program->stage = STAGE_IDLE;
            return ANSWER_READY;
        }
        utf8_format(program->stray, QUOTE_SIZE, "%s", line);
    }
    error_set(error, "wrote %d lines", MOST_LINES_BEFORE_READY);
    return give_up(program, error);
}

static bool parse_thrust(char *line, Vec *thrust)
{
    char *rest = NULL;
    const char *x = strtok_r(line, " \t", &rest);
    const char *y = x ? strtok_r(NULL, " \t", &rest) : NULL;
    return y && !strtok_r(NULL, " \t", &rest) && number_parse_real(x, &thrust->x) &&
           number_parse_real(y, &thrust->y);
}

Answer program_pilot_ask(ProgramPilot *program, const void *state, Command *command, Error *error)
{
    assert(program->stage != STAGE_STOPPED);
    Answer answer = program->stage == STAGE_GREETING ? await_ready(program, error) : ANSWER_READY;
    if (answer != ANSWER_READY)
        return answer;
    if (program->stage == STAGE_IDLE) {
        program->protocol->describe(state, &program->pending);
        allow(program, program->answers == 0 ? int_max(OPENING_MS, program->timeout_ms)
                                             : program->timeout_ms);
        program->stage = STAGE_THINKING;
    }
    char line[READER_MAX_LINE + 1];
    answer = exchange(program, line, error);
    if (answer != ANSWER_READY)
        return answer;
    char quote[QUOTE_SIZE];
    utf8_format(quote, sizeof quote, "%s", line);
    *command = (Command){0};
    if (!parse_thrust(line, &command->thrust)) {
        error_set(error, "answered `%s`; expected two finite numbers", quote);
        return give_up(program, error);
    }
    program->answers++;
    program->stage = STAGE_IDLE;
    return ANSWER_READY;
}

void program_pilot_add_polls(const ProgramPilot *program, PollSet *polls)
{
    if (program->pending.size > 0)
        poll_set_write(polls, program->child.input);
    else
        poll_set_read(polls, program->child.output);
    poll_set_read(polls, program->log.from);
    poll_set_until(polls, program->deadline);
}

const char *program_pilot_name(const ProgramPilot *program)
{
    return program->name;
}

void program_pilot_stop(ProgramPilot *program, const void *final_state)
{
    if (program->stage != STAGE_STOPPED) {
        if (final_state) {
            program->protocol->conclude(final_state, &program->pending);
            stream_send(program->child.input, &program->pending);
        }
        child_stop(&program->child, final_state ? GRACE_SECONDS : 0);
    }
    pilot_log_drain(&program->log);
    pilot_log_close(&program->log);
    buffer_free(&program->pending);
    buffer_free(&program->received);
    free(program);
}
