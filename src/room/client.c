#include "room/client.h"

#include "os/clock.h"
#include "os/descriptor.h"
#include "os/file.h"
#include "room/choices.h"

#include <string.h>

enum { MAX_FRAME_BYTES = 1 << 18, MAX_PENDING_BYTES = 16384, LINES_AT_ONCE = 20000 };

#define LEAVING_SECONDS 2.0

#define SILENT_SECONDS 2.0 /* a hundred frames, which even a busy machine does not skip */

void client_close(Client *client)
{
    descriptor_close(&client->fd);
    buffer_free(&client->received);
    buffer_free(&client->pending);
    buffer_free(&client->frame);
    autosave_close(&client->autosave, &client->room.live);
    frame_close_copy(&client->room);
}

void client_request(Client *client, Request request)
{
    if (client->pending.size < MAX_PENDING_BYTES)
        message_write_request(request, &client->pending);
    stream_send(client->fd, &client->pending);
    client->asked = true;
}

bool client_shares_home(const Client *client)
{
    return client->paths && client->room.lobby.home == lobby_home(client->paths->state);
}

/* Whether the room is playing, and so sends frames without being asked. */
static bool is_playing(const RoomCopy *room)
{
    return room->session.game && !room->lobby.paused && !room->lobby.held &&
           !session_over(&room->session);
}

static bool running(const LiveGame *live)
{
    const Client *client = live->source_data;
    return is_playing(&client->room) && live->countdown == 0 && !client->room.silent;
}

static void request_as_player(LiveGame *live, Request request)
{
    Client *client = live->source_data;
    if (client->room.seat != NO_SEAT)
        client_request(client, request);
}

static void send_input(LiveGame *live, int seat, Input input)
{
    (void)seat;
    request_as_player(live, (Request){REQUEST_INPUT, input});
}

static void toggle_pause(LiveGame *live)
{
    const RoomCopy *room = &((const Client *)live->source_data)->room;
    const bool ready = room->seat != NO_SEAT && room->lobby.players[room->seat].ready;
    RequestKind kind = ready || !room->lobby.playing ? REQUEST_PAUSE : REQUEST_READY;
    if (choices_may_give_up(&room->lobby, &room->session))
        kind = REQUEST_LOBBY;
    request_as_player(live, (Request){kind});
}

static void confirm(LiveGame *live)
{
    request_as_player(live, (Request){REQUEST_READY});
}

static void interrupt(LiveGame *live, Interruption cause)
{
    Client *client = live->source_data;
    client->stalled = client->stalled || cause == INTERRUPT_STALLED;
    client_request(client, (Request){cause == INTERRUPT_STALLED ? REQUEST_STALLED : REQUEST_PAUSE});
}

void client_follow(Client *client, const Paths *paths)
{
    static const StepSource source = {running, NULL, send_input, toggle_pause, confirm, interrupt};
    client->paths = paths;
    client->room.live.source = &source;
    client->room.live.source_data = client;
    live_game_listen(&client->room.live, &AUTOSAVE_LISTENER, &client->autosave);
}

/* A player keeps replays of their own, unless the room keeps them in the same folder. */
static void open_autosave(Client *client)
{
    const AutosaveOptions options = {.in_room = true, .replay_only = true};
    Error ignored; /* only a replay that was asked for by name can fail it */
    if (client->paths && client->room.seat != NO_SEAT && !client_shares_home(client))
        autosave_open(&client->autosave, client->paths, &client->room.session, options, &ignored);
    if (client->autosave.paths) /* the replay starts with the next step */
        client->room.begun = false;
}

static bool take_line(Client *client, const char *line, Error *error)
{
    const LiveGame *live = &client->room.live;
    Error warning;
    if (client->frame.size == 0 && message_read_warning(line, &warning)) {
        if (live->warn)
            live->warn(live->warn_context, &warning);
        return true;
    }
    if (client->frame.size == 0)
        client->farewell = message_read_farewell(line);
    if (client->farewell != FAREWELL_NONE) {
        descriptor_close(&client->fd);
        return false;
    }
    if (strcmp(line, FRAME_END) != 0) {
        buffer_put(&client->frame, line);
        buffer_put(&client->frame, "\n");
        return client->frame.size < MAX_FRAME_BYTES ||
               error_set(error, "the room sent an oversized frame");
    }
    const bool read = frame_read(file_source("the room", &client->frame), &client->room, error);
    buffer_clear(&client->frame);
    if (read && !client->autosave.paths)
        open_autosave(client);
    client->asked = client->room.silent = false;
    client->answer_by = 0;
    client->changed = true;
    return read;
}

/* A room answers every request with a frame. */
static void notice_silence(Client *client, double now)
{
    if (client->answer_by == 0 && (client->asked || is_playing(&client->room)))
        client->answer_by = now + SILENT_SECONDS;
    if (client->answer_by > 0 && now >= client->answer_by && !client->room.silent)
        client->room.silent = client->changed = true;
}

bool client_advance(Client *client, double now, Error *error)
{
    error->message[0] = '\0';
    stream_send(client->fd, &client->pending);
    for (int i = 0; i < LINES_AT_ONCE; i++) {
        char line[MESSAGE_LINE_SIZE];
        const StreamStatus status = stream_line(client->fd, &client->received, line, sizeof line);
        if (status == STREAM_WAITING)
            break;
        if (status != STREAM_OK) {
            descriptor_close(&client->fd);
            return false;
        }
        if (!take_line(client, line, error))
            return false;
    }
    notice_silence(client, now);
    return true;
}

void client_add_polls(const Client *client, PollSet *polls)
{
    poll_set_read(polls, client->fd);
    poll_set_write(polls, client->pending.size > 0 ? client->fd : -1);
    if (client->answer_by > 0 && !client->room.silent)
        poll_set_until(polls, client->answer_by);
}

void client_leave(Client *client)
{
    const double deadline = clock_now() + LEAVING_SECONDS;
    Error ignored;
    if (client->fd < 0 || client->room.silent)
        return;
    client_request(client, (Request){REQUEST_LEAVE});
    while (client_advance(client, clock_now(), &ignored) && clock_now() < deadline) {
        PollSet polls = poll_set_new();
        client_add_polls(client, &polls);
        poll_set_until(&polls, deadline);
        poll_set_wait(&polls);
    }
}
