#include "store/replay_json.h"

#include "text/schema_json.h"

static void write_notes(const Notes *notes, int seat, Buffer *out)
{
    const char *joint = ",\"log\":[";
    for (long number = notes->first_line; number < notes->line_count; number++) {
        if (notes_line(notes, number)->seat != seat)
            continue;
        buffer_put(out, joint);
        buffer_json(out, notes_line(notes, number)->text);
        joint = ",";
    }
    if (notes->logged[seat] > 0)
        buffer_put(out, "]");
    if (notes->redrawn[seat]) {
        buffer_put(out, ",\"draw\":");
        drawing_write_json(&notes->drawings[seat], out);
    }
}

static void write_command(const Session *session, int seat, Buffer *out)
{
    const Command *command = &session->commands[seat];
    buffer_put(out, "{\"seat\":");
    buffer_json(out, session->game->seats.names[seat]);
    buffer_put(out, ",\"thrust\":[");
    buffer_number(out, command->thrust.x);
    buffer_put(out, ",");
    buffer_number(out, command->thrust.y);
    buffer_put(out, "],\"turn\":");
    buffer_number(out, command->turn);
    buffer_printf(out, ",\"buttons\":%d", command->buttons);
    if (session->notes)
        write_notes(session->notes, seat, out);
    buffer_put(out, "}");
}

void replay_json_write(const Replay *replay, Buffer *out)
{
    const Session *session = &replay->session;
    buffer_printf(out, "{\"tick\":%ld,\"game\":\"%s\",\"state\":", replay->tick,
                  session->game->name);
    schema_write_json(session->game->schema, session->state, out);
    for (int seat = 0; seat < session->seat_count; seat++) {
        buffer_put(out, seat ? "," : ",\"commands\":[");
        write_command(session, seat, out);
    }
    buffer_put(out, "]}\n");
}
