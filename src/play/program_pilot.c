#include "play/program_pilot.h"

#include "engine/vec.h"
#include "os/child.h"
#include "os/clock.h"
#include "os/descriptor.h"
#include "os/file.h"
#include "text/number.h"
#include "text/utf8.h"

#include <assert.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

const char *const FORFEIT_NAMES[] = {"none", "start", "exit", "time", "budget", "output", NULL};

const char CONDUCT_SURPLUS_WARNING[] =
    "wrote surplus lines, which are taken as its next answers; expected one answer for each `go`, "
    "and logs on standard error";

void thinking_add(Thinking *sum, Thinking more)
{
    sum->answers += more.answers;
    sum->total += more.total;
    if (more.longest > sum->longest)
        sum->longest = more.longest;
}

double thinking_mean_ms(const Thinking *thinking)
{
    return (double)thinking->total / 1000 / (double)thinking->answers;
}

/* The longest wait between two readings of a stopwatch. */
#define READING_SECONDS 0.05

/* A longer gap between readings is a pause. A busy machine delays us less than this, and a person
 * pauses for longer. */
#define PAUSE_SECONDS 0.2

Stopwatch stopwatch_start(double now)
{
    return (Stopwatch){.read_at = now};
}

void stopwatch_read(Stopwatch *watch, double now)
{
    if (now - watch->read_at < PAUSE_SECONDS)
        watch->seconds += now - watch->read_at;
    watch->read_at = now;
}

double stopwatch_due(const Stopwatch *watch, double limit)
{
    return watch->read_at + lesser(READING_SECONDS, limit - watch->seconds);
}

/* A PilotLog reads a program's standard error. The pipe is always drained, so that the program
 * never blocks on it. Its lines go into the game's notes, and on request into a file. */
typedef struct {
    int pipe; /* from the program; -1 once it has ended */
    int file; /* -1 if the log is not kept */
    size_t bytes_written;
    Notes *notes;
    int seat;
    bool line_open;
    /* A forfeit's message quotes the last line, since that explains most failures. */
    char last_line[NOTES_LINE_SIZE];
} PilotLog;

/* The most that is read from a log at once, which is what a pipe holds. The limit keeps a pilot
 * that floods its log from stalling the game. */
enum { DRAIN_BYTES = 65536 };

/* `path` may be NULL. The log can be closed even if this fails. */
static bool pilot_log_open(PilotLog *log, const char *path, Notes *notes, int seat, Error *error)
{
    *log = (PilotLog){.pipe = -1, .file = -1, .notes = notes, .seat = seat};
    if (!path)
        return true;
    log->file = file_create(path, error);
    return log->file >= 0;
}

static void end_line(PilotLog *log)
{
    if (log->line_open)
        notes_log(log->notes, log->seat, log->last_line);
    log->line_open = false;
}

static void split_lines(PilotLog *log, const char *bytes, size_t count)
{
    size_t length = strlen(log->last_line);
    for (size_t i = 0; i < count; i++) {
        if (bytes[i] == '\n' || bytes[i] == '\r' || bytes[i] == '\0') {
            end_line(log);
            continue;
        }
        if (!log->line_open)
            length = 0;
        log->line_open = true;
        if (length + 1 < sizeof log->last_line)
            log->last_line[length++] = (char)(bytes[i] == '\t' ? ' ' : bytes[i]);
        log->last_line[length] = '\0';
    }
}

static void write_to_file(PilotLog *log, const char *bytes, size_t count)
{
    if (log->file >= 0 && log->bytes_written < FILE_MAX_BYTES &&
        file_write_all(log->file, bytes, count))
        log->bytes_written += count;
}

static void pilot_log_drain(PilotLog *log)
{
    char bytes[DRAIN_BYTES];
    const long count = log->pipe < 0 ? -1 : descriptor_read(log->pipe, bytes, sizeof bytes);
    if (count == 0)
        descriptor_close(&log->pipe);
    if (count <= 0)
        return;
    split_lines(log, bytes, (size_t)count);
    write_to_file(log, bytes, (size_t)count);
}

/* Adds a message from the game to the program's log. */
static void pilot_log_add_message(PilotLog *log, const char *text)
{
    notes_log(log->notes, log->seat, text);
    write_to_file(log, text, strlen(text));
    write_to_file(log, "\n", 1);
}

static void pilot_log_close(PilotLog *log)
{
    end_line(log);
    descriptor_close(&log->pipe);
    descriptor_close(&log->file);
}

enum {
    /* The least time allowed for `ready` and for the first answer, since interpreters start
     * slowly. */
    STARTUP_MS = 10000,
    MAX_LINES_BEFORE_READY = 100, /* some interpreters print a banner */
    MAX_DRAW_LINES = 10000,       /* before one answer */
    NAME_SIZE = 32,
    QUOTE_SIZE = 64,
};

#define GRACE_SECONDS 0.25 /* for a program to finish its files before it is killed */

typedef enum { STAGE_GREETING, STAGE_IDLE, STAGE_THINKING, STAGE_STOPPED } Stage;

struct ProgramPilot {
    Child child;
    PilotLog log;
    ProgramSeat place;
    ProgramOptions options;
    Stage stage;
    Buffer pending, received;    /* text that is still to be sent, and still to be parsed */
    Stopwatch watch;             /* times the open question */
    int allowed_ms;              /* for the open question; 0 for no limit */
    double budget_left;          /* in seconds, when the open question was asked */
    int stray_lines, draw_lines; /* counted before `ready`, and before the current answer */
    /* The log has said that a `draw` line was ignored; it says so only once. */
    bool warned_of_drawing;
    char name[NAME_SIZE];
    char stray[QUOTE_SIZE]; /* the last line that came instead of `ready` */
};

static void start_watch(ProgramPilot *program, bool starting)
{
    const int timeout_ms = program->options.timeout_ms;
    program->allowed_ms = starting && timeout_ms ? int_max(STARTUP_MS, timeout_ms) : timeout_ms;
    program->watch = stopwatch_start(clock_now());
}

static double allowed_seconds(const ProgramPilot *program)
{
    return program->allowed_ms ? program->allowed_ms / 1000.0 : INFINITY;
}

static bool start_child(Child *child, const Pilot *pilot, Error *error)
{
    if (!pilot->adapter)
        return child_start(child, pilot->argument, error);
    Buffer command = {0};
    const bool started = pilot->adapter(pilot->argument, &command, error) &&
                         (!command.failed || error_system(error, "cannot start a pilot")) &&
                         child_start_in_temporary_folder(child, command.data, error);
    buffer_free(&command);
    return started;
}

ProgramPilot *program_pilot_start(const Pilot *pilot, ProgramSeat place, const void *state,
                                  ProgramOptions options, Error *error)
{
    ProgramPilot *program = calloc(1, sizeof *program);
    if (!program) {
        error_system(error, "cannot start a pilot");
        return NULL;
    }
    if (!pilot_log_open(&program->log, options.log_path, place.notes, place.seat, error) ||
        !start_child(&program->child, pilot, error)) {
        pilot_log_close(&program->log);
        free(program);
        return NULL;
    }
    program->log.pipe = program->child.log;
    program->place = place;
    program->options = options;
    program->budget_left = INFINITY;
    place.protocol->greet(state, place.seat, &program->pending);
    stream_send(program->child.input, &program->pending);
    start_watch(program, true);
    return program;
}

/* Ends the process, and marks the game as forfeited. conduct->why already says what the program
 * did; this appends the advice and the last line of its log. */
static Answer forfeit(ProgramPilot *program, Conduct *conduct, ForfeitCause cause,
                      const char *advice)
{
    const bool greeted = program->stage != STAGE_GREETING;
    char *message = conduct->why.message;
    if (program->child.control >= 0)
        child_stop(&program->child, 0);
    program->stage = STAGE_STOPPED;
    pilot_log_drain(&program->log);
    conduct->forfeit = greeted ? cause : FORFEIT_START;
    if (!greeted)
        utf8_append(message, ERROR_SIZE, " before saying `ready`");
    if (!greeted && program->stray[0])
        utf8_append(message, ERROR_SIZE, "; it said `%s`", program->stray);
    if (advice)
        utf8_append(message, ERROR_SIZE, "; %s", advice);
    if (program->log.last_line[0])
        utf8_append(message, ERROR_SIZE, "; its log ends: %s", program->log.last_line);
    return ANSWER_GONE;
}

static Answer report_exit(ProgramPilot *program, Conduct *conduct)
{
    const int signalled = 128;
    const int status = child_stop(&program->child, GRACE_SECONDS);
    if (status > signalled)
        error_set(&conduct->why, "closed its output or died (%s)", strsignal(status - signalled));
    else
        error_set(&conduct->why, "exited with status %d", status);
    return forfeit(program, conduct, FORFEIT_EXIT, NULL);
}

static Answer report_timeout(ProgramPilot *program, Conduct *conduct)
{
    if (program->pending.size > 0) {
        error_set(&conduct->why, "did not read its input for %d ms", program->allowed_ms);
        return forfeit(program, conduct, FORFEIT_TIME, NULL);
    }
    error_set(&conduct->why, "ran out of time (%d ms)", program->allowed_ms);
    return forfeit(program, conduct, FORFEIT_TIME,
                   "it must flush after every line, and a slow one needs a longer --timeout");
}

/* Sends the pending text and reads a line. Returns ANSWER_READY once all is sent and a line has
 * come back. */
static Answer exchange(ProgramPilot *program, char line[READER_MAX_LINE + 1], Conduct *conduct)
{
    /* Read the time before the pipe, so that an answer which came in time is never judged
     * late. */
    stopwatch_read(&program->watch, clock_now());
    if (program->watch.seconds >= program->budget_left) {
        error_set(&conduct->why, "used up its --budget of %d ms", program->options.budget_ms);
        return forfeit(program, conduct, FORFEIT_BUDGET, NULL);
    }
    StreamStatus status = stream_send(program->child.input, &program->pending);
    if (status == STREAM_CLOSED)
        /* The program has closed its input, but the lines that it wrote still count. */
        buffer_clear(&program->pending);
    if (status != STREAM_WAITING)
        status = stream_line(program->child.output, &program->received, line, READER_MAX_LINE + 1);
    if (status == STREAM_OK)
        return ANSWER_READY;
    if (status == STREAM_CLOSED)
        return report_exit(program, conduct);
    if (status == STREAM_WAITING)
        return program->watch.seconds < allowed_seconds(program) ? ANSWER_PENDING
                                                                 : report_timeout(program, conduct);
    error_set(&conduct->why, "wrote a zero byte or a line of more than %d bytes", READER_MAX_LINE);
    return forfeit(program, conduct, FORFEIT_OUTPUT, NULL);
}

static bool starts_with_word(const char *line, const char *word)
{
    return strcspn(line, " \t\r\n") == strlen(word) && strncmp(line, word, strlen(word)) == 0;
}

static Answer await_ready(ProgramPilot *program, Conduct *conduct)
{
    for (; program->stray_lines < MAX_LINES_BEFORE_READY; program->stray_lines++) {
        char line[READER_MAX_LINE + 1];
        const Answer answer = exchange(program, line, conduct);
        if (answer != ANSWER_READY)
            return answer;
        if (starts_with_word(line, "ready")) {
            const char *name = line + strlen("ready");
            utf8_format(program->name, NAME_SIZE, "%s", name + strspn(name, " \t"));
            program->stage = STAGE_IDLE;
            return ANSWER_READY;
        }
        utf8_format(program->stray, QUOTE_SIZE, "%s", line);
    }
    error_set(&conduct->why, "wrote %d lines", MAX_LINES_BEFORE_READY);
    return forfeit(program, conduct, FORFEIT_OUTPUT, NULL);
}

static void ask_for_command(ProgramPilot *program, const void *state, const Thinking *so_far)
{
    if (program->options.budget_ms) {
        const long long left = program->options.budget_ms * 1000LL - so_far->total;
        program->budget_left = (double)left / 1e6;
        buffer_printf(&program->pending, "budget %lld\n", left / 1000);
    }
    program->place.protocol->describe(state, &program->pending);
    start_watch(program, so_far->answers == 0);
    program->draw_lines = 0;
    program->stage = STAGE_THINKING;
}

/* A drawing is only an aid, so a mistake in it costs no game. */
static void draw(ProgramPilot *program, const char *line)
{
    Mark mark;
    Error fault;
    if (mark_parse(&mark, line, &fault)) {
        if (notes_draw(program->place.notes, program->place.seat, &mark))
            return;
        error_set(&fault, "a drawing has room for %d shapes, of which %d labels", DRAWING_MAX_MARKS,
                  DRAWING_MAX_LABELS);
    }
    if (program->warned_of_drawing)
        return;
    program->warned_of_drawing = true;
    error_prefix(&fault, "spaceballs: ignored `%.40s`", line);
    pilot_log_add_message(&program->log, fault.message);
}

/* Takes in any `draw` lines, and reads the first other line into `line`. */
static Answer await_answer(ProgramPilot *program, char line[READER_MAX_LINE + 1], Conduct *conduct)
{
    for (; program->draw_lines <= MAX_DRAW_LINES; program->draw_lines++) {
        const Answer answer = exchange(program, line, conduct);
        if (answer != ANSWER_READY || !starts_with_word(line, "draw"))
            return answer;
        draw(program, line);
    }
    error_set(&conduct->why, "wrote more than %d `draw` lines in one tick", MAX_DRAW_LINES);
    return forfeit(program, conduct, FORFEIT_OUTPUT, NULL);
}

/* Whether a whole line has come after the answer, other than the next tick's drawing. */
static bool has_surplus(const ProgramPilot *program)
{
    const char *line = buffer_text(&program->received);
    for (const char *end; (end = strchr(line, '\n')); line = end + 1)
        if (!starts_with_word(line, "draw"))
            return true;
    return false;
}

static bool parse_thrust(char *line, Vec *thrust)
{
    char *rest = NULL;
    const char *x = strtok_r(line, " \t", &rest);
    const char *y = x ? strtok_r(NULL, " \t", &rest) : NULL;
    return y && !strtok_r(NULL, " \t", &rest) && number_parse_real(x, &thrust->x) &&
           number_parse_real(y, &thrust->y);
}

static Answer take_answer(ProgramPilot *program, char *line, Command *command, Conduct *conduct)
{
    const long long microseconds = llround(program->watch.seconds * 1e6);
    char quote[QUOTE_SIZE];
    utf8_format(quote, sizeof quote, "%s", line);
    *command = (Command){0};
    if (!parse_thrust(line, &command->thrust)) {
        error_set(&conduct->why, "answered `%s`", quote);
        return forfeit(program, conduct, FORFEIT_OUTPUT,
                       "expected two finite numbers, and logs on standard error");
    }
    thinking_add(&conduct->thinking, (Thinking){1, microseconds, microseconds});
    conduct->surplus = conduct->surplus || has_surplus(program);
    program->stage = STAGE_IDLE;
    return ANSWER_READY;
}

Answer program_pilot_ask(ProgramPilot *program, const void *state, Command *command,
                         Conduct *conduct)
{
    assert(program->stage != STAGE_STOPPED);
    char line[READER_MAX_LINE + 1];
    Answer answer = program->stage == STAGE_GREETING ? await_ready(program, conduct) : ANSWER_READY;
    if (program->stage == STAGE_IDLE)
        ask_for_command(program, state, &conduct->thinking);
    if (answer == ANSWER_READY)
        answer = await_answer(program, line, conduct);
    /* Drain the log last, so that every line logged before the answer goes with this tick. */
    pilot_log_drain(&program->log);
    return answer == ANSWER_READY ? take_answer(program, line, command, conduct) : answer;
}

void program_pilot_add_polls(const ProgramPilot *program, PollSet *polls)
{
    const double limit = lesser(allowed_seconds(program), program->budget_left);
    if (program->pending.size > 0)
        poll_set_write(polls, program->child.input);
    else
        poll_set_read(polls, program->child.output);
    poll_set_read(polls, program->log.pipe);
    poll_set_until(polls, stopwatch_due(&program->watch, limit));
}

const char *program_pilot_name(const ProgramPilot *program)
{
    return program->name;
}

void program_pilot_stop(ProgramPilot *program, const void *final_state)
{
    if (program->stage != STAGE_STOPPED) {
        if (final_state) {
            program->place.protocol->conclude(final_state, &program->pending);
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
