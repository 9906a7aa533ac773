#include "store/game_lines.h"

#include "games/registry.h"
#include "os/date.h"

#include <float.h>
#include <limits.h>

enum { MAX_COUNT = 999999999 };

void game_header_write(const Session *session, Buffer *out)
{
    buffer_printf(out, "game %s\nrevision %d\nseats %d\n", session->game->name, session->revision,
                  session->seat_count);
}

static bool read_revision(Reader *reader, Setup *setup)
{
    const Game *game = setup->game;
    if (!reader_expect(reader, "revision NUMBER") ||
        !reader_int(reader, 1, "the revision", 1, INT_MAX, &setup->revision))
        return false;
    return setup->revision <= game->revision ||
           reader_fail(reader, "revision %d of %s is from a newer spaceballs; expected at most %d",
                       setup->revision, game->name, game->revision);
}

bool game_header_read(Reader *reader, Setup *setup)
{
    const Game *game = NULL;
    if (!reader_expect(reader, "game NAME") || !registry_read(reader, 1, &game))
        return false;
    const GameSeats *seats = &game->seats;
    *setup = (Setup){game, .revision = 1, .seat_count = seats->usual, .stored = reader};
    if (reader->version == 1)
        return true;
    return read_revision(reader, setup) && reader_expect(reader, "seats COUNT") &&
           reader_int(reader, 1, "the number of seats", seats->min, seats->max, &setup->seat_count);
}

/* 0.0 and -0.0 hash differently, so a change from one to the other must be recorded. */
static bool identical(double a, double b)
{
    return a == b && !signbit(a) == !signbit(b);
}

static bool same_command(Command a, Command b)
{
    return identical(a.thrust.x, b.thrust.x) && identical(a.thrust.y, b.thrust.y) &&
           identical(a.turn, b.turn) && a.buttons == b.buttons;
}

void command_lines_write(const Session *session, Command last[MAX_SEATS], Buffer *out)
{
    for (int seat = 0; seat < session->seat_count; seat++) {
        const Command command = session->commands[seat];
        if (same_command(command, last[seat]))
            continue;
        last[seat] = command;
        buffer_printf(out, "do %d", seat + 1);
        buffer_real(out, command.thrust.x);
        buffer_real(out, command.thrust.y);
        buffer_real(out, command.turn);
        buffer_printf(out, " %d\n", command.buttons);
    }
}

bool command_lines_read(Reader *reader, Session *session)
{
    Command command = {0};
    int seat = 0;
    const bool read = reader_form(reader, "do SEAT X Y TURN BUTTONS") &&
                      reader_int(reader, 1, "the seat", 1, session->seat_count, &seat) &&
                      reader_real(reader, 2, "thrust", -DBL_MAX, DBL_MAX, &command.thrust.x) &&
                      reader_real(reader, 3, "thrust", -DBL_MAX, DBL_MAX, &command.thrust.y) &&
                      reader_real(reader, 4, "turn", -1, 1, &command.turn) &&
                      reader_int(reader, 5, "the buttons", 0, BUTTON_ALL, &command.buttons);
    if (read)
        session->commands[seat - 1] = command;
    return read;
}

static void write_mark(int seat, const Mark *mark, Buffer *out)
{
    buffer_printf(out, "draw %d", seat + 1);
    mark_write(mark, out);
    buffer_put(out, "\n");
}

void note_lines_write(const Notes *notes, Buffer *out)
{
    for (long number = notes->first_line; number < notes->line_count; number++) {
        const LogLine *line = notes_line(notes, number);
        buffer_printf(out, "log %d", line->seat + 1);
        buffer_word(out, line->text);
        buffer_put(out, "\n");
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        const Drawing *drawing = &notes->drawings[seat];
        if (!notes->redrawn[seat])
            continue;
        if (drawing->count == 0)
            write_mark(seat, &(Mark){MARK_CLEAR}, out);
        for (int i = 0; i < drawing->count; i++)
            write_mark(seat, &drawing->marks[i], out);
    }
}

bool note_lines_read(Reader *reader, Session *session)
{
    const bool logs = reader_is(reader, "log");
    char text[NOTES_LINE_SIZE];
    Mark mark;
    Error error;
    int seat = 0;
    if (!session->game->contest)
        return reader_fail(reader, "found `%s`, but no program flies in %s", reader->words[0],
                           session->game->name);
    if (((logs || reader->count < 3) &&
         !reader_form(reader, logs ? "log SEAT TEXT" : "draw SEAT SHAPE")) ||
        !reader_int(reader, 1, "the seat", 1, session->seat_count, &seat))
        return false;
    if (!session_open_notes(session, &error))
        return reader_fail(reader, "%s", error.message);
    if (reader->version < 9) /* only programs wrote notes then, and no line marked their seats */
        session->seats[seat - 1].replaces_program = true;
    if (!logs)
        return mark_read(&mark, reader, 2) &&
               (notes_draw(session->notes, seat - 1, &mark) ||
                reader_fail(reader, "too many shapes in one drawing"));
    reader_text(reader, 2, text, sizeof text);
    notes_log(session->notes, seat - 1, text);
    return true;
}

bool game_line_follows(Reader *reader, const char *keyword)
{
    if (!reader_next(reader))
        return false;
    if (reader_is(reader, keyword))
        return true;
    reader_back(reader);
    return false;
}

void attempt_lines_write(const Attempt *attempt, Buffer *out)
{
    if (attempt->date) {
        buffer_printf(out, "daily %d %s %s\n", attempt->date,
                      choice_switch_name(attempt->on_the_day), DAILY_RULES[attempt->kind].name);
    } else {
        buffer_put(out, "mission");
        buffer_word(out, attempt->name);
        buffer_printf(out, " %s\n", choice_switch_name(attempt->in_campaign));
    }
    buffer_printf(out, "counts %d %d %d %d %s %s\n", attempt->counts.ticks, attempt->counts.guard,
                  attempt->counts.target, attempt->step, choice_switch_name(attempt->guard_active),
                  choice_switch_name(attempt->target_active));
    if (!attempt->date)
        buffer_printf(out, "usage %d %d %d %d\n", attempt->counts.keys, attempt->last_key,
                      attempt->counts.engine_ticks, attempt->errand_ticks);
}

/* A daily has no goal that needs these counts. */
static bool read_usage(Reader *reader, Attempt *saved)
{
    return reader->version < 8 || saved->date ||
           (reader_expect(reader, "usage KEYS LAST-KEY ENGINE ERRAND") &&
            reader_int(reader, 1, "the count", 0, MAX_COUNT, &saved->counts.keys) &&
            reader_int(reader, 2, "the key", -1, MAX_ACTIONS - 1, &saved->last_key) &&
            reader_int(reader, 3, "the ticks", 0, MAX_COUNT, &saved->counts.engine_ticks) &&
            reader_int(reader, 4, "the ticks", 0, ERRAND_TICKS, &saved->errand_ticks));
}

/* Before version 8 every daily was nine fuel, whatever its date. */
static bool read_daily(Reader *reader, Attempt *saved)
{
    const bool has_kind = reader->version >= 8;
    const char *names[DAILY_KIND_COUNT + 1];
    int kind = DAILY_NINE_FUEL;
    for (int i = 0; i <= DAILY_KIND_COUNT; i++)
        names[i] = DAILY_RULES[i].name;
    if (!reader_form(reader, has_kind ? "daily DATE ON-THE-DAY KIND" : "daily DATE ON-THE-DAY") ||
        !reader_int(reader, 1, "the date", DATE_FIRST, DATE_LAST, &saved->date) ||
        !reader_switch(reader, 2, "switch", &saved->on_the_day) ||
        (has_kind && !reader_choice(reader, 3, "kind of daily", names, &kind)))
        return false;
    if (!date_exists(saved->date))
        return reader_fail(reader, "there is no day %d; expected one such as 20240229",
                           saved->date);
    const DailyKind usual = daily_on(saved->date).kind;
    saved->kind = (DailyKind)kind;
    return saved->kind == usual || saved->kind == DAILY_NINE_FUEL ||
           reader_fail(reader, "the daily of %d is not %s; expected %s", saved->date, names[kind],
                       names[usual]);
}

bool attempt_lines_read(Reader *reader, Attempt *saved)
{
    if (game_line_follows(reader, "daily")) {
        if (!read_daily(reader, saved))
            return false;
    } else if (game_line_follows(reader, "mission")) {
        if (!reader_form(reader, "mission NAME IN-CAMPAIGN") ||
            !reader_switch(reader, 2, "switch", &saved->in_campaign))
            return false;
        reader_text(reader, 1, saved->name, sizeof saved->name);
        saved->file.name = saved->name;
    } else {
        return !reader->failed;
    }
    return reader_expect(reader, "counts TICKS GUARD TARGET STEP GUARD-ACTIVE TARGET-ACTIVE") &&
           reader_int(reader, 1, "the ticks", 0, MAX_COUNT, &saved->counts.ticks) &&
           reader_int(reader, 2, "the count", 0, MAX_COUNT, &saved->counts.guard) &&
           reader_int(reader, 3, "the count", 0, MAX_COUNT, &saved->counts.target) &&
           reader_int(reader, 4, "the step", 0, MISSION_MAX_STEPS, &saved->step) &&
           reader_switch(reader, 5, "switch", &saved->guard_active) &&
           reader_switch(reader, 6, "switch", &saved->target_active) && read_usage(reader, saved);
}

void used_line_write(const Attempt *attempt, PlayCounts *last, Buffer *out)
{
    const PlayCounts *now = &attempt->counts;
    if (now->guard != last->guard || now->target != last->target || now->keys != last->keys)
        buffer_printf(out, "used %d %d %d\n", now->guard, now->target, now->keys);
    *last = *now;
}

bool used_line_read(Reader *reader, PlayCounts *counts)
{
    return reader_form(reader, "used GUARD TARGET KEYS") &&
           reader_int(reader, 1, "the count", 0, MAX_COUNT, &counts->guard) &&
           reader_int(reader, 2, "the count", 0, MAX_COUNT, &counts->target) &&
           reader_int(reader, 3, "the count", 0, MAX_COUNT, &counts->keys);
}

void mission_file_write(const Attempt *attempt, Buffer *out)
{
    if (!attempt->date)
        buffer_printf(out, "%s\n%s\n", attempt->file.text, MISSION_FILE_END);
}
