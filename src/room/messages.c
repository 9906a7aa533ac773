#include "room/messages.h"

#include "store/save.h"

#include <string.h>

enum { MOST_TICKS = 10000 };

const char MESSAGE_FRAME_END[] = "shown";

static const char *const REQUEST_NAMES[] = {"input", "ready", "pause", "away", NULL};

typedef struct {
    Lobby lobby;
    int countdown;
    int guard_ticks[ROOM_SEATS];
} Status;

static const Field STATUS_FIELDS[] = {
    SWITCH_FIELD("seated", Status, lobby.seated),
    SWITCH_FIELD("ready", Status, lobby.ready[0]),
    SWITCH_FIELD("ready", Status, lobby.ready[1]),
    SWITCH_FIELD("stalled", Status, lobby.stalled[0]),
    SWITCH_FIELD("stalled", Status, lobby.stalled[1]),
    INT_FIELD("countdown", Status, countdown, 0, MOST_TICKS),
    INT_FIELD("guard", Status, guard_ticks[0], 0, MOST_TICKS),
    INT_FIELD("guard", Status, guard_ticks[1], 0, MOST_TICKS),
    {0},
};

static const Record STATUS_SCHEMA[] = {RECORD("status", STATUS_FIELDS), {0}};

bool message_read_line(Reader *reader, const char *line, Error *error)
{
    reader_start(reader, (Source){"the link", line, strlen(line)}, error);
    return reader_next(reader) || reader_fail(reader, "an empty line");
}

void message_write_request(Request request, Buffer *out)
{
    buffer_put(out, REQUEST_NAMES[request.kind]);
    if (request.kind == REQUEST_INPUT) {
        buffer_printf(out, " %d %d", (int)request.input.kind, request.input.action);
        buffer_real(out, request.input.point.x);
        buffer_real(out, request.input.point.y);
    }
    buffer_put(out, "\n");
}

bool message_read_request(const char *line, const Game *game, Request *request)
{
    Reader reader;
    Error ignored;
    Input *input = &request->input;
    int kind = 0;
    *request = (Request){0};
    if (!message_read_line(&reader, line, &ignored) ||
        !reader_choice(&reader, 0, "request", REQUEST_NAMES, &kind))
        return false;
    request->kind = (RequestKind)kind;
    if (request->kind != REQUEST_INPUT)
        return reader.count == 1;
    const bool read =
        reader_form(&reader, "input KIND ACTION X Y") &&
        reader_int(&reader, 1, "kind", 0, INPUT_KIND_COUNT - 1, &kind) &&
        reader_int(&reader, 2, "action", 0, game_action_count(game) - 1, &input->action) &&
        reader_real(&reader, 3, "x", 0, 1, &input->point.x) &&
        reader_real(&reader, 4, "y", 0, 1, &input->point.y);
    input->kind = (InputKind)kind;
    return read;
}

void message_write_frame(const LiveGame *live, const Lobby *lobby, Buffer *out)
{
    const Seat *seats = live->session.seats;
    const Status status = {*lobby, live->countdown, {seats[0].guard_ticks, seats[1].guard_ticks}};
    schema_write(STATUS_SCHEMA, &status, out);
    save_write(&live->session, out);
    buffer_printf(out, "%s\n", MESSAGE_FRAME_END);
}

bool message_read_frame(Source frame, LiveGame *live, Lobby *lobby, Error *error)
{
    Reader reader;
    Status status = {0};
    Session session;
    reader_start(&reader, frame, error);
    if (!schema_read(STATUS_SCHEMA, &status, &reader) ||
        !save_read(
            &session,
            (Source){frame.name, frame.text + reader.end.offset, frame.size - reader.end.offset},
            error))
        return false;
    if (session.seat_count != ROOM_SEATS || seats_count(session_people(&session)) != ROOM_SEATS ||
        (live->session.game && live->session.game != session.game)) {
        session_close(&session);
        return error_set(error, "%s: not a game for two people", frame.name);
    }
    if (live->session.game)
        session.game->add_effects(live->session.state, session.state, &live->effects);
    session_close(&live->session);
    live->session = session;
    live->countdown = status.countdown;
    for (int seat = 0; seat < ROOM_SEATS; seat++)
        live->session.seats[seat].guard_ticks = status.guard_ticks[seat];
    *lobby = status.lobby;
    return true;
}
