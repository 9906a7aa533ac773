#include "store/note_lines.h"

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
