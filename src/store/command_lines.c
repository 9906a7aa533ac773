#include "store/command_lines.h"

#include <float.h>

/* The two zeros differ in the hash, so they must differ here. */
static bool identical(double a, double b)
{
    return a == b && !signbit(a) == !signbit(b);
}

static bool same_command(Command a, Command b)
{
    return identical(a.thrust.x, b.thrust.x) && identical(a.thrust.y, b.thrust.y) &&
           identical(a.turn, b.turn) && a.buttons == b.buttons;
}

void command_lines_write(const Session *session, Command last[SEATS_MAX], Buffer *out)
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
