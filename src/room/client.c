#include "room/client.h"

#include "os/clock.h"
#include "os/descriptor.h"
#include "os/file.h"

#include <string.h>

enum { MAX_FRAME_BYTES = 1 << 18, MAX_PENDING_BYTES = 16384, LINES_AT_ONCE = 20000 };

#define LEAVING_SECONDS 2.0

static void stop_recording(Client *client, const Session *session)
{
    autosave_close(&client->autosave, session);
    client->recording = false;
}

void client_close(Client *client)
{
    descriptor_close(&client->fd);
    buffer_free(&client->received);
    buffer_free(&client->pending);
    buffer_free(&client->frame);
    if (client->room.live.session.game)
        stop_recording(client, &client->room.live.session);
    live_game_close(&client->room.live);
}

void client_request(Client *client, Request request)
{
    if (client->pending.size < MAX_PENDING_BYTES)
        message_write_request(request, &client->pending);
    stream_send(client->fd, &client->pending);
}

bool client_shares_home(const Client *client)
{
    return client->paths && client->room.lobby.home == lobby_home(client->paths->state);
}

static void before_change(void *context, const Session *session, bool steps)
{
    Client *client = context;
    Error ignored; /* only a replay that was asked for by name can fail it */
    if (!steps)
        stop_recording(client, session);
    if (!steps || client->recording || !client->paths || client->room.seat == NO_SEAT ||
        client_shares_home(client))
        return;
    client->options.scope = KEEP_REPLAY_ALONE;
    client->recording =
        autosave_open(&client->autosave, client->paths, session, client->options, &ignored);
    autosave_touch(&client->autosave);
}

static void stepped(void *context, const Session *session)
{
    autosave_step(&((Client *)context)->autosave, session);
}

static bool take_line(Client *client, const char *line, Error *error)
{
    Error warning;
    if (client->frame.size == 0 && message_read_warning(line, &warning)) {
        if (client->options.warn)
            client->options.warn(client->options.context, &warning);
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
    const bool read = frame_read(file_source("the room", &client->frame), &client->room,
                                 (FrameObserver){before_change, stepped, client}, error);
    buffer_clear(&client->frame);
    client->changed = true;
    return read;
}

/* If so, the effects age with the steps, and otherwise by our own clock. */
static bool is_stepping(const RoomCopy *room)
{
    const LiveGame *live = &room->live;
    return live->session.game && !room->lobby.paused && !room->lobby.held && live->countdown == 0 &&
           !session_over(&live->session);
}

bool client_moving(const Client *client)
{
    const RoomCopy *room = &client->room;
    return is_stepping(room) || (!room->lobby.paused && effects_running(&room->live.effects));
}

bool client_advance(Client *client, double now, Error *error)
{
    LiveGame *live = &client->room.live;
    error->message[0] = '\0';
    if (is_stepping(&client->room) || !client_moving(client))
        game_clock_stop(&live->clock);
    else
        for (; game_clock_due(&live->clock, now); game_clock_count(&live->clock))
            effects_advance(&live->effects);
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
    if (client->recording)
        autosave_advance(&client->autosave, live, now);
    return true;
}

void client_add_polls(const Client *client, PollSet *polls)
{
    poll_set_read(polls, client->fd);
    poll_set_write(polls, client->pending.size > 0 ? client->fd : -1);
    if (client->recording)
        autosave_add_polls(&client->autosave, &client->room.live, polls);
}

void client_leave(Client *client)
{
    const double deadline = clock_now() + LEAVING_SECONDS;
    Error ignored;
    if (client->fd < 0)
        return;
    client_request(client, (Request){REQUEST_LEAVE});
    while (client_advance(client, clock_now(), &ignored) && clock_now() < deadline) {
        PollSet polls = poll_set_new();
        client_add_polls(client, &polls);
        poll_set_until(&polls, deadline);
        poll_set_wait(&polls);
    }
}
