#include "play/bot.h"

#include "os/child.h"
#include "os/clock.h"
#include "os/stream.h"
#include "play/bot_log.h"
#include "text/number.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OPENING_MS = 10000, MOST_LINES_BEFORE_READY = 100, NAME_SIZE = 32, QUOTE_SIZE = 64 };

#define GRACE_SECONDS 0.25

typedef enum { STAGE_GREETING, STAGE_IDLE, STAGE_THINKING, STAGE_STOPPED } Stage;

struct Bot {
    Child child;
    BotLog log;
    const Protocol *protocol;
    Stage stage;
    Buffer pending, received;
    int timeout_ms, allowed_ms;
    double deadline;
    int answers, stray_lines;
    char name[NAME_SIZE];
    char stray[QUOTE_SIZE]; /* the last line that came instead of `ready` */
};

static void allow(Bot *bot, int milliseconds)
{
    bot->allowed_ms = milliseconds;
    bot->deadline = bot->timeout_ms ? clock_now() + milliseconds / 1000.0 : INFINITY;
}

Bot *bot_start(const char *command, const Protocol *protocol, int seat, BotOptions options,
               Error *error)
{
    Bot *bot = calloc(1, sizeof *bot);
    if (!bot) {
        error_system(error, "cannot start a pilot");
        return NULL;
    }
    if (!bot_log_open(&bot->log, options.log_path, error) ||
        !(options.scratch ? child_start_in_scratch : child_start)(&bot->child, command, error)) {
        bot_log_close(&bot->log);
        free(bot);
        return NULL;
    }
    bot->log.from = bot->child.log;
    bot->protocol = protocol;
    bot->timeout_ms = options.timeout_ms;
    protocol->greet(seat, &bot->pending);
    stream_send(bot->child.input, &bot->pending);
    allow(bot, int_max(OPENING_MS, options.timeout_ms));
    return bot;
}

/* Ends the process, and completes the error, which says what it did, with its last words. */
static Answer give_up(Bot *bot, Error *error)
{
    const bool greeted = bot->stage != STAGE_GREETING;
    if (bot->stage != STAGE_STOPPED && bot->child.lifeline >= 0)
        child_stop(&bot->child, 0);
    bot->stage = STAGE_STOPPED;
    bot_log_drain(&bot->log);
    if (!greeted)
        utf8_append(error->message, ERROR_SIZE, " before saying `ready`");
    if (!greeted && bot->stray[0])
        utf8_append(error->message, ERROR_SIZE, "; it said `%s`", bot->stray);
    if (bot->log.last_line[0])
        utf8_append(error->message, ERROR_SIZE, "; its log ends: %s", bot->log.last_line);
    return greeted ? ANSWER_GONE : ANSWER_FAILED;
}

static Answer report_exit(Bot *bot, Error *error)
{
    const int signalled = 128;
    const int status = child_stop(&bot->child, GRACE_SECONDS);
    if (status > signalled)
        error_set(error, "closed its output or died (%s)", strsignal(status - signalled));
    else
        error_set(error, "exited with status %d", status);
    return give_up(bot, error);
}

/* ANSWER_READY once all that we have to say is sent and a line has come back. */
static Answer exchange(Bot *bot, char line[READER_MAX_LINE + 1], Error *error)
{
    bot_log_drain(&bot->log);
    StreamStatus status = stream_send(bot->child.input, &bot->pending);
    if (status == STREAM_CLOSED)
        buffer_clear(&bot->pending); /* what it wrote before that still counts */
    if (status != STREAM_WAITING)
        status = stream_line(bot->child.output, &bot->received, line, READER_MAX_LINE + 1);
    switch (status) {
    case STREAM_OK:
        return ANSWER_READY;
    case STREAM_CLOSED:
        return report_exit(bot, error);
    case STREAM_OVERFLOW:
        error_set(error, "wrote a zero byte or a line of more than %d bytes", READER_MAX_LINE);
        break;
    case STREAM_WAITING:
        if (clock_now() < bot->deadline)
            return ANSWER_PENDING;
        error_set(error,
                  bot->pending.size ? "did not read its input for %d ms"
                                    : "ran out of time (%d ms)",
                  bot->allowed_ms);
        break;
    }
    return give_up(bot, error);
}

static Answer await_ready(Bot *bot, Error *error)
{
    const size_t length = strlen("ready");
    for (; bot->stray_lines < MOST_LINES_BEFORE_READY; bot->stray_lines++) {
        char line[READER_MAX_LINE + 1];
        const Answer answer = exchange(bot, line, error);
        if (answer != ANSWER_READY)
            return answer;
        if (strcspn(line, " \t") == length && strncmp(line, "ready", length) == 0) {
            utf8_format(bot->name, NAME_SIZE, "%s", line + length + strspn(line + length, " \t"));
            bot->stage = STAGE_IDLE;
            return ANSWER_READY;
        }
        utf8_format(bot->stray, QUOTE_SIZE, "%s", line);
    }
    error_set(error, "wrote %d lines", MOST_LINES_BEFORE_READY);
    return give_up(bot, error);
}

static bool parse_thrust(char *line, Vec *thrust)
{
    char *rest = NULL;
    const char *x = strtok_r(line, " \t", &rest);
    const char *y = x ? strtok_r(NULL, " \t", &rest) : NULL;
    return y && !strtok_r(NULL, " \t", &rest) && number_parse_real(x, &thrust->x) &&
           number_parse_real(y, &thrust->y);
}

Answer bot_ask(Bot *bot, const void *state, Command *command, Error *error)
{
    Answer answer = bot->stage == STAGE_GREETING ? await_ready(bot, error) : ANSWER_READY;
    if (answer != ANSWER_READY)
        return answer;
    if (bot->stage == STAGE_IDLE) {
        bot->protocol->describe(state, &bot->pending);
        allow(bot, bot->answers == 0 ? int_max(OPENING_MS, bot->timeout_ms) : bot->timeout_ms);
        bot->stage = STAGE_THINKING;
    }
    char line[READER_MAX_LINE + 1];
    answer = exchange(bot, line, error);
    if (answer != ANSWER_READY)
        return answer;
    char quote[QUOTE_SIZE];
    utf8_format(quote, sizeof quote, "%s", line);
    *command = (Command){0};
    if (!parse_thrust(line, &command->thrust)) {
        error_set(error, "answered `%s`; expected two finite numbers", quote);
        return give_up(bot, error);
    }
    bot->answers++;
    bot->stage = STAGE_IDLE;
    return ANSWER_READY;
}

void bot_waits(const Bot *bot, Waits *waits)
{
    if (bot->pending.size > 0)
        waits_write(waits, bot->child.input);
    else
        waits_read(waits, bot->child.output);
    waits_read(waits, bot->log.from);
    waits_until(waits, bot->deadline);
}

const char *bot_name(const Bot *bot)
{
    return bot->name;
}

void bot_stop(Bot *bot, const void *final_state)
{
    if (bot->stage != STAGE_STOPPED) {
        if (final_state) {
            bot->protocol->conclude(final_state, &bot->pending);
            stream_send(bot->child.input, &bot->pending);
        }
        child_stop(&bot->child, final_state ? GRACE_SECONDS : 0);
    }
    bot_log_drain(&bot->log);
    bot_log_close(&bot->log);
    buffer_free(&bot->pending);
    buffer_free(&bot->received);
    free(bot);
}
