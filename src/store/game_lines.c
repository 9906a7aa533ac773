#include "store/game_lines.h"

#include "games/registry.h"

#include <float.h>
#include <limits.h>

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
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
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
        !reader_int(reader, 1, "the seat", 1, int_min(session->seat_count, CONTEST_SEATS), &seat))
        return false;
    if (!session_open_notes(session, &error))
        return reader_fail(reader, "%s", error.message);
    if (!logs)
        return mark_read(&mark, reader, 2) &&
               (notes_draw(session->notes, seat - 1, &mark) ||
                reader_fail(reader, "too many shapes in one drawing"));
    reader_text(reader, 2, text, sizeof text);
    notes_log(session->notes, seat - 1, text);
    return true;
}
