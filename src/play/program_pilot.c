#include "play/program_pilot.h"

#include "engine/vec.h"
#include "os/clock.h"
#include "os/descriptor.h"
#include "play/pilot_log.h"
#include "play/reply.h"
#include "play/stopwatch.h"
#include "text/utf8.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const FORFEIT_NAMES[] = {"none",   "start",  "exit",  "time",
                                     "budget", "output", "limit", NULL};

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

enum {
    /* The least time allowed for `ready` and for the first answer, since interpreters start
     * slowly. */
    STARTUP_MS = 10000,
    /* The least time allowed after `end`, for a program that learns to write its files. */
    FINISH_MS = 5000,
    MAX_LINES_BEFORE_READY = 100, /* some interpreters print a banner */
    MAX_DRAW_LINES = 10000,       /* before one answer */
    MAX_UNASKED_BYTES = 65536,    /* that are read while no answer is due */
    CROWD = 3,                    /* programs in one game; see in_crowd() */
    CROWD_SKIPPED_LOOKS = 15,
    NAME_SIZE = 32,
    QUOTE_SIZE = 64,
};

/* How long we wait for a program that has nothing left to do but to exit, or to fall silent. */
#define GRACE_SECONDS 0.25

/* Only beside an answer that is quicker than this does the cost of waking up for it matter. */
#define QUICK_SECONDS 0.005

typedef enum {
    STAGE_GREETING,
    STAGE_IDLE,
    STAGE_THINKING,
    STAGE_LISTENING, /* it has answered, and may be about to write a second answer */
    STAGE_CONCLUDED, /* it has been told how the game ended */
    STAGE_FINISHING, /* we are waiting for it to exit */
    STAGE_STOPPED,
} Stage;

struct ProgramPilot {
    Child child;
    PilotLog log;
    ProgramSeat place;
    ProgramOptions options;
    const Error *fault; /* why the program cannot start; NULL if it has been started */
    bool keeps_files;   /* it runs in the working folder, and not in a copy */
    Stage stage;
    Buffer pending, received;     /* text that is still to be sent, and still to be parsed */
    Stopwatch watch;              /* times the answers */
    Stopwatch grace;              /* times our wait while listening, and after the end */
    int allowed_ms;               /* for the open question; 0 for no limit */
    int banner_lines, draw_lines; /* counted before `ready`, and before the current answer */
    uint64_t forms_heard;         /* a bit for each reply_form() that its answers have had */
    /* The log has said that a `draw` line was ignored; it says so only once. */
    bool warned_of_drawing;
    bool quick;            /* its latest answer took less than QUICK_SECONDS */
    bool output_closed;    /* since the game ended */
    double finish_seconds; /* the time that it has to exit */
    Reply reply;           /* the latest answer */
    char name[NAME_SIZE];
    char quote[QUOTE_SIZE]; /* the latest answer's text, or the last line instead of `ready` */
};

/* Reading a program's processor time, or waking up for it, costs more than a quick answer does. So
 * in a crowd of programs we do both less often, unless a budget calls for exact times. */
static bool in_crowd(const ProgramPilot *program)
{
    return program->place.programs >= CROWD && program->options.budget_ms == 0;
}

static void start_lap(ProgramPilot *program, bool starting)
{
    const int timeout_ms = program->options.timeout_ms;
    program->allowed_ms = starting && timeout_ms ? int_max(STARTUP_MS, timeout_ms) : timeout_ms;
    stopwatch_start_lap(&program->watch, clock_now());
}

static TimeLimits time_limits(const ProgramPilot *program)
{
    const int budget_ms = program->stage == STAGE_GREETING ? 0 : program->options.budget_ms;
    return (TimeLimits){budget_ms ? budget_ms / 1000.0 : INFINITY,
                        program->allowed_ms ? program->allowed_ms / 1000.0 : INFINITY};
}

ProgramPilot *program_pilot_start(const Pilot *pilot, ProgramSeat place, const void *state,
                                  ProgramOptions options, Error *error)
{
    assert(pilot->prepared || pilot->source == PROGRAM_COMMAND);
    const Launch launch = pilot->prepared ? pilot->prepared->launch : (Launch){pilot->argument};
    ProgramPilot *program = calloc(1, sizeof *program);
    if (!program) {
        error_system(error, "cannot start a pilot");
        return NULL;
    }
    program->place = place;
    program->options = options;
    program->keeps_files = !launch.files;
    program->child = (Child){0, -1, -1, -1, -1};
    if (pilot->prepared && pilot->prepared->fault.message[0])
        program->fault = &pilot->prepared->fault;
    if (!pilot_log_open(&program->log, options.log_path, options.private_log ? NULL : place.notes,
                        place.seat, error) ||
        (!program->fault && !child_start(&program->child, &launch, error))) {
        pilot_log_close(&program->log);
        free(program);
        return NULL;
    }
    program->log.pipe = program->child.log;
    place.protocol->greet(state, place.seat, &program->pending);
    stream_send(program->child.input, &program->pending);
    start_lap(program, true);
    return program;
}

/* Tells whoever watches the game or its replay, even if the program's log is private. */
static void announce(const ProgramPilot *program, const char *what, const char *text)
{
    char line[NOTES_LINE_SIZE];
    utf8_format(line, sizeof line, "spaceballs: %s: %s", what, text);
    notes_log(program->place.notes, program->place.seat, line);
}

/* Ends the process, and marks the game as forfeited. conduct->why already says what the program
 * did; this appends the advice and the last line of its log. */
static Answer forfeit(ProgramPilot *program, Conduct *conduct, ForfeitCause cause,
                      const char *advice)
{
    const bool unready = program->stage == STAGE_GREETING && !program->fault;
    char *message = conduct->why.message;
    if (program->child.control >= 0)
        child_stop(&program->child, 0);
    conduct->forfeit = program->stage == STAGE_GREETING ? FORFEIT_START : cause;
    conduct->forfeit_tick = program->place.notes->tick;
    program->stage = STAGE_STOPPED;
    pilot_log_drain(&program->log);
    if (unready)
        utf8_append(message, ERROR_SIZE, " before saying `ready`");
    if (unready && program->quote[0])
        utf8_append(message, ERROR_SIZE, "; it said `%s`", program->quote);
    announce(program, "forfeit", message);
    if (advice)
        utf8_append(message, ERROR_SIZE, "; %s", advice);
    /* A wrong answer explains itself. */
    if (cause != FORFEIT_OUTPUT || !advice)
        pilot_log_quote(&program->log, &conduct->why);
    return ANSWER_GONE;
}

static Answer report_exit(ProgramPilot *program, Conduct *conduct)
{
    const int signalled = 128;
    const int status = child_stop(&program->child, GRACE_SECONDS);
    const Trouble *trouble = &program->child.trouble;
    if (trouble->kind != TROUBLE_NONE)
        conduct->why = trouble->why;
    else if (status > signalled)
        error_set(&conduct->why, "closed its output or died (%s)", strsignal(status - signalled));
    else
        error_set(&conduct->why, "exited with status %d", status);
    if (trouble->kind != TROUBLE_START)
        return forfeit(program, conduct,
                       trouble->kind == TROUBLE_LIMIT ? FORFEIT_LIMIT : FORFEIT_EXIT, NULL);
    program->stage = STAGE_STOPPED;
    return ANSWER_FAILED;
}

static Answer report_timeout(ProgramPilot *program, Conduct *conduct)
{
    const Stopwatch *watch = &program->watch;
    if (program->pending.size > 0) {
        error_set(&conduct->why, "did not read its input for %d ms", program->allowed_ms);
        return forfeit(program, conduct, FORFEIT_TIME, NULL);
    }
    error_set(&conduct->why, "ran out of time (%d ms)", program->allowed_ms);
    return forfeit(program, conduct, FORFEIT_TIME,
                   watch->lap_asleep > watch->lap.settled / 2
                       ? "it was waiting: it must flush after every line, and one that waits for "
                         "something else needs a longer --timeout"
                       : "it was computing, and needs a longer --timeout");
}

/* Sends the pending text and reads a line. Returns ANSWER_READY once all is sent and a line has
 * come back. */
static Answer exchange(ProgramPilot *program, char line[READER_MAX_LINE + 1], Conduct *conduct)
{
    Stopwatch *watch = &program->watch;
    const TimeLimits limits = time_limits(program);
    StreamStatus status = stream_send(program->child.input, &program->pending);
    if (status == STREAM_CLOSED)
        /* The program has closed its input, but the lines that it wrote still count. */
        buffer_clear(&program->pending);
    /* Look at the program after asking and before reading. If it then sleeps and has not answered,
     * it does so of its own accord. */
    stopwatch_read(watch, clock_now());
    const bool settles = stopwatch_due(watch, limits) <= watch->read_at;
    const Usage usage = settles ? child_usage(&program->child) : (Usage){0};
    if (status != STREAM_WAITING)
        status = stream_line(program->child.output, &program->received, line, READER_MAX_LINE + 1);
    if (settles)
        stopwatch_settle(watch, usage, status != STREAM_WAITING);
    if (watch->total.settled >= limits.total) {
        error_set(&conduct->why, "used up its --budget of %d ms", program->options.budget_ms);
        return forfeit(program, conduct, FORFEIT_BUDGET, NULL);
    }
    if (status == STREAM_OK)
        return ANSWER_READY;
    if (status == STREAM_CLOSED)
        return report_exit(program, conduct);
    if (status == STREAM_WAITING)
        return watch->lap.settled < limits.lap ? ANSWER_PENDING : report_timeout(program, conduct);
    error_set(&conduct->why, "wrote a zero byte or a line of more than %d bytes", READER_MAX_LINE);
    return forfeit(program, conduct, FORFEIT_OUTPUT, NULL);
}

/* The quote may hold any bytes. Each message that takes it in makes them printable. */
static void keep_quote(ProgramPilot *program, const char *line)
{
    strncpy(program->quote, line, QUOTE_SIZE - 1);
}

static bool starts_with_word(const char *line, const char *word)
{
    return strcspn(line, " \t\r\n") == strlen(word) && strncmp(line, word, strlen(word)) == 0;
}

/* Starting is no part of the budget. */
static void reset_watch(ProgramPilot *program)
{
    program->watch = (Stopwatch){.cpu_settled = child_usage(&program->child).cpu_seconds,
                                 .skipped_looks = in_crowd(program) ? CROWD_SKIPPED_LOOKS : 0};
}

static Answer await_ready(ProgramPilot *program, Conduct *conduct)
{
    if (program->fault) {
        conduct->why = *program->fault;
        return forfeit(program, conduct, FORFEIT_START, NULL);
    }
    for (; program->banner_lines < MAX_LINES_BEFORE_READY; program->banner_lines++) {
        char line[READER_MAX_LINE + 1];
        const Answer answer = exchange(program, line, conduct);
        if (answer != ANSWER_READY)
            return answer;
        if (starts_with_word(line, "ready")) {
            const char *name = line + strlen("ready");
            utf8_format(program->name, NAME_SIZE, "%s", name + strspn(name, " \t"));
            program->stage = STAGE_IDLE;
            reset_watch(program);
            return ANSWER_PENDING;
        }
        keep_quote(program, line);
    }
    error_set(&conduct->why, "wrote %d lines", MAX_LINES_BEFORE_READY);
    return forfeit(program, conduct, FORFEIT_OUTPUT, NULL);
}

void program_pilot_ask(ProgramPilot *program, const Buffer *question, const Conduct *conduct)
{
    if (program->stage != STAGE_IDLE)
        return;
    if (program->options.budget_ms)
        buffer_printf(&program->pending, "budget %lld\n",
                      (program->options.budget_ms * 1000LL - conduct->thinking.total) / 1000);
    buffer_add(&program->pending, buffer_text(question), question->size);
    start_lap(program, conduct->thinking.answers == 0);
    program->draw_lines = 0;
    program->stage = STAGE_THINKING;
    stream_send(program->child.input, &program->pending);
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

/* Looks among the lines that nobody has asked for, for one that would pass as an answer, and notes
 * the first in the conduct. Any other line is a drawing, or forfeits when its turn comes. */
static bool find_stray(ProgramPilot *program, Conduct *conduct)
{
    Stray *stray = &conduct->stray;
    const char *line = buffer_text(&program->received);
    for (const char *end; !stray->tick && (end = strchr(line, '\n')); line = end + 1) {
        char quote[QUOTE_SIZE];
        if (!reply_parse(program->place.protocol, line, (size_t)(end - line), &(Reply){0}))
            continue;
        utf8_format(quote, sizeof quote, "%.*s", (int)strcspn(line, "\r\n"), line);
        stray->tick = program->place.notes->tick;
        if (program->stage >= STAGE_CONCLUDED)
            utf8_format(stray->text, sizeof stray->text, "had `%s` left over at the end", quote);
        else
            utf8_format(stray->text, sizeof stray->text, "wrote `%s` and then `%s` for one `go`",
                        program->quote, quote);
        announce(program, "stray line", stray->text);
    }
    return stray->tick > 0;
}

/* A stray line of two numbers passes as an answer, and puts every later one out of step. To name
 * it, we must see the next line before we ask again, and so wait until the program falls asleep.
 * That would slow every tick, so it is done only after an answer of a form that is new, and not in
 * a crowd. Other strays are noticed later, and at the latest when the game ends. */
static Answer listen_for_stray(ProgramPilot *program, Conduct *conduct)
{
    const Usage usage = child_usage(&program->child);
    stopwatch_read(&program->grace, clock_now());
    stopwatch_settle(&program->grace, usage, false);
    const StreamStatus status = stream_receive(program->child.output, &program->received);
    /* A program that thinks in the background never falls asleep. */
    const bool gives_up =
        program->grace.lap.settled >= GRACE_SECONDS || program->received.size > MAX_UNASKED_BYTES;
    if (gives_up)
        program->forms_heard = UINT64_MAX;
    const bool silent =
        status == STREAM_WAITING ? usage.wakefulness == PROCESS_ASLEEP : status != STREAM_OK;
    return find_stray(program, conduct) || silent || gives_up ? ANSWER_READY : ANSWER_PENDING;
}

static void start_grace(ProgramPilot *program, Stage stage)
{
    program->grace = (Stopwatch){.cpu_settled = program->watch.cpu_settled};
    stopwatch_start_lap(&program->grace, clock_now());
    program->stage = stage;
}

static long long microseconds(Charge charge)
{
    return llround(charge_at_most(charge) * 1e6);
}

static Answer take_answer(ProgramPilot *program, Conduct *conduct)
{
    char line[READER_MAX_LINE + 1];
    const Answer answer = await_answer(program, line, conduct);
    if (answer != ANSWER_READY)
        return answer;
    keep_quote(program, line);
    if (!reply_parse(program->place.protocol, line, strlen(line), &program->reply)) {
        const Error advice = reply_advice(program->place.protocol, line);
        error_set(&conduct->why, "answered `%s`", program->quote);
        return forfeit(program, conduct, FORFEIT_OUTPUT, advice.message);
    }
    thinking_add(&conduct->thinking, (Thinking){1, 0, microseconds(program->watch.lap)});
    conduct->thinking.total = microseconds(program->watch.total);
    program->quick = charge_at_most(program->watch.lap) < QUICK_SECONDS;
    const uint64_t form = UINT64_C(1) << reply_form(program->reply);
    if (!find_stray(program, conduct) && !(program->forms_heard & form) && !in_crowd(program))
        start_grace(program, STAGE_LISTENING);
    program->forms_heard |= form;
    return ANSWER_READY;
}

Answer program_pilot_hear(ProgramPilot *program, Conduct *conduct)
{
    assert(program->stage < STAGE_CONCLUDED);
    Answer answer = ANSWER_PENDING;
    if (program->stage == STAGE_GREETING)
        answer = await_ready(program, conduct);
    if (program->stage == STAGE_THINKING)
        answer = take_answer(program, conduct);
    if (program->stage == STAGE_LISTENING)
        answer = listen_for_stray(program, conduct);
    if (answer == ANSWER_READY)
        program->stage = STAGE_IDLE;
    return answer;
}

/* Most logs are empty most of the time, and one poll is cheaper than a read of each. */
void program_pilots_drain_logs(ProgramPilot *const *programs, int count)
{
    PollSet polls = poll_set_new();
    for (int i = 0; i < count; i++)
        poll_set_read(&polls, programs[i]->log.pipe);
    poll_set_look(&polls);
    for (int i = 0; i < count; i++)
        if (poll_set_ready(&polls, programs[i]->log.pipe))
            pilot_log_drain(&programs[i]->log);
}

Command program_pilot_command(const ProgramPilot *program, const void *state)
{
    return protocol_command(program->place.protocol, state, program->place.seat,
                            program->reply.numbers, program->reply.buttons);
}

/* Returns the time at which the program must be attended to, even if it writes nothing. */
static double next_deadline(const ProgramPilot *program)
{
    if (program->stage == STAGE_FINISHING)
        return stopwatch_due(&program->grace, (TimeLimits){INFINITY, program->finish_seconds});
    /* Nothing wakes us when a program falls asleep. The poll set waits for a millisecond. */
    if (program->stage == STAGE_LISTENING)
        return clock_now() + 0.0005;
    const bool has_line =
        program->pending.size == 0 && strchr(buffer_text(&program->received), '\n');
    if (program->stage == STAGE_IDLE || program->fault || has_line)
        return -INFINITY;
    return stopwatch_due(&program->watch, time_limits(program));
}

void program_pilot_add_polls(const ProgramPilot *program, PollSet *polls)
{
    if (program->stage == STAGE_CONCLUDED || program->stage == STAGE_STOPPED)
        return;
    if (program->stage == STAGE_FINISHING) {
        poll_set_read(polls, program->child.control);
        poll_set_read(polls, program->output_closed ? -1 : program->child.output);
    } else if (program->pending.size > 0) {
        poll_set_write(polls, program->child.input);
    } else {
        poll_set_read(polls, program->child.output);
    }
    poll_set_read(polls, program->log.pipe);
    poll_set_until(polls, next_deadline(program));
}

/* If every program of a crowd is quick, we wait only for the one that was asked last. By the time
 * it answers, most of the others have too. */
void program_pilots_wait(ProgramPilot *const *programs, int count)
{
    PollSet polls = poll_set_new();
    bool quick_crowd = true;
    for (int i = 0; i < count; i++)
        quick_crowd = quick_crowd && programs[i]->quick && in_crowd(programs[i]);
    for (int i = quick_crowd ? count - 1 : 0; i < count; i++)
        program_pilot_add_polls(programs[i], &polls);
    poll_set_wait(&polls);
}

const char *program_pilot_name(const ProgramPilot *program)
{
    return program->name;
}

void program_pilot_conclude(ProgramPilot *program, const void *final_state)
{
    if (program->stage >= STAGE_CONCLUDED)
        return;
    if (in_crowd(program))
        stopwatch_settle(&program->watch, child_usage(&program->child), true);
    program->place.protocol->conclude(final_state, &program->pending);
    stream_send(program->child.input, &program->pending);
    descriptor_close(&program->child.input);
    start_grace(program, STAGE_CONCLUDED);
}

static int finish_ms(const ProgramPilot *program)
{
    return int_max(FINISH_MS, program->options.timeout_ms);
}

static void start_finishing(ProgramPilot *program)
{
    /* The files of a program that runs in a copy are thrown away, so it needs no time for them. */
    const double allowed = program->keeps_files ? finish_ms(program) / 1000.0 : 0;
    /* On screen, most of the time may have passed while the result was shown. */
    program->finish_seconds =
        greater(GRACE_SECONDS, allowed - (clock_now() - program->grace.read_at));
    stopwatch_start_lap(&program->grace, clock_now());
    program->stage = STAGE_FINISHING;
}

bool program_pilot_has_finished(ProgramPilot *program, Conduct *conduct)
{
    Stopwatch *watch = &program->grace;
    if (program->stage == STAGE_CONCLUDED) {
        conduct->thinking.total = microseconds(program->watch.total);
        start_finishing(program);
    }
    if (program->stage != STAGE_FINISHING)
        return true;
    stopwatch_read(watch, clock_now());
    if (next_deadline(program) <= watch->read_at)
        stopwatch_settle(watch, child_usage(&program->child), false);
    const bool ended = child_has_ended(&program->child);
    const StreamStatus status = stream_receive(program->child.output, &program->received);
    program->output_closed = status == STREAM_CLOSED;
    pilot_log_drain(&program->log);
    const bool done = (ended && status != STREAM_OK) || program->received.size > MAX_UNASKED_BYTES;
    if (!done && watch->lap.settled < program->finish_seconds)
        return false;
    if (!done && program->keeps_files)
        utf8_format(conduct->hint, sizeof conduct->hint,
                    "was killed %d ms after `end`; expected it to exit when its input ends, or a "
                    "longer --timeout",
                    finish_ms(program));
    find_stray(program, conduct);
    program->stage = STAGE_STOPPED;
    return true;
}

void program_pilot_stop(ProgramPilot *program, Conduct *conduct)
{
    if (program->child.control >= 0)
        child_stop(&program->child, 0);
    pilot_log_drain(&program->log);
    pilot_log_close(&program->log);
    if (program->log.hint[0])
        utf8_format(conduct->hint, sizeof conduct->hint, "%s", program->log.hint);
    buffer_free(&program->pending);
    buffer_free(&program->received);
    free(program);
}
