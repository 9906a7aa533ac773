#include "room/client.h"

#include "os/clock.h"
#include "os/descriptor.h"
#include "os/file.h"
#include "room/lobby.h"

#include <errno.h>
#include <string.h>

enum { MAX_FRAME_BYTES = 1 << 18, MAX_PENDING_BYTES = 16384, MAX_LINES_AT_ONCE = 20000 };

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

bool client_shares_folder(const Client *client)
{
    return client->paths &&
           client->room.lobby.folder_hash == lobby_folder_hash(client->paths->state);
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
    if (lobby_may_stop_waiting(&room->lobby, &room->session))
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
    Error ignored; /* only a replay named by --record can make this fail */
    if (client->paths && client->room.seat != NO_SEAT && !client_shares_folder(client))
        autosave_open(&client->autosave, client->paths, &client->room.session, options, &ignored);
    if (client->autosave.paths) /* the replay starts with the next step */
        client->room.begun = false;
}

static bool handle_line(Client *client, const char *line, Error *error)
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
    client->answer_deadline = 0;
    client->changed = true;
    return read;
}

/* A room answers every request with a frame, so a missing frame means that the room is stuck. */
static void check_for_silence(Client *client, double now)
{
    if (client->answer_deadline == 0 && (client->asked || is_playing(&client->room)))
        client->answer_deadline = now + SILENT_SECONDS;
    if (client->answer_deadline > 0 && now >= client->answer_deadline && !client->room.silent)
        client->room.silent = client->changed = true;
}

bool client_advance(Client *client, double now, Error *error)
{
    error->message[0] = '\0';
    stream_send(client->fd, &client->pending);
    for (int i = 0; i < MAX_LINES_AT_ONCE; i++) {
        char line[MESSAGE_LINE_SIZE];
        const StreamStatus status = stream_line(client->fd, &client->received, line, sizeof line);
        if (status == STREAM_WAITING)
            break;
        if (status != STREAM_OK) {
            descriptor_close(&client->fd);
            return false;
        }
        if (!handle_line(client, line, error))
            return false;
    }
    check_for_silence(client, now);
    return true;
}

void client_add_polls(const Client *client, PollSet *polls)
{
    poll_set_read(polls, client->fd);
    poll_set_write(polls, client->pending.size > 0 ? client->fd : -1);
    if (client->answer_deadline > 0 && !client->room.silent)
        poll_set_until(polls, client->answer_deadline);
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

#define RETRY_SECONDS 0.002 /* short, to find a gap in a backlog that a code guesser floods */

static const char NO_SUCH_ROOM[] = "no game on this machine has that code; check it with the host";
static const char NO_OWN_ROOM[] = "no game of this account is waiting; open one with `spaceballs "
                                  "host`, or give the code of a friend's";

void joiner_close(Joiner *joiner)
{
    descriptor_close(&joiner->fd);
    buffer_free(&joiner->received);
}

/* Returns false if nobody listens at the socket. If its backlog is full, `fd` stays -1. */
static bool connect_and_greet(Joiner *joiner)
{
    char name[SOCKET_NAME_SIZE];
    Buffer greeting = {0};
    join_code_socket_name(joiner->sockets[joiner->tried - 1], name);
    joiner->fd = socket_connect(name);
    if (joiner->fd < 0)
        return errno == EAGAIN;
    message_write_greeting(&joiner->greeting, &greeting);
    stream_send(joiner->fd, &greeting);
    buffer_free(&greeting);
    return true;
}

static bool try_next_socket(Joiner *joiner, Error *error)
{
    joiner_close(joiner);
    joiner->deadline = 0;
    while (joiner->tried++ < joiner->socket_count)
        if (connect_and_greet(joiner))
            return true;
    *error = joiner->reason;
    return false;
}

bool joiner_start(Joiner *joiner, const Greeting *greeting, int socket, Error *error)
{
    const bool has_code = greeting->code.text[0];
    Directory directory = {0};
    *joiner = (Joiner){*greeting, .fd = -1, .timeout = 2 * MESSAGE_ANSWER_SECONDS};
    error_set(&joiner->reason, "%s", has_code ? NO_SUCH_ROOM : NO_OWN_ROOM);
    if (socket == NO_SOCKET) /* even with a code, since listing removes dead rooms' sockets */
        directory_list(&directory, ROOM_FRIENDS);
    if (socket != NO_SOCKET || has_code)
        joiner->sockets[joiner->socket_count++] =
            has_code ? join_code_socket(&greeting->code) : socket;
    else
        for (int i = 0; i < directory.count; i++)
            joiner->sockets[joiner->socket_count++] = join_code_socket(&directory.rooms[i].code);
    return try_next_socket(joiner, error);
}

bool joiner_answer(Joiner *joiner, int seat, Error *error)
{
    joiner->greeting.names_seat = true;
    joiner->greeting.seat = seat;
    joiner->socket_count = joiner->tried--;
    return try_next_socket(joiner, error);
}

static bool is_welcome(Joiner *joiner, const char *line)
{
    const Refusal refusal = message_read_answer(line);
    if (refusal == REFUSAL_FULL && joiner->greeting.watch)
        error_set(&joiner->reason, "that room has its %d spectators already", ROOM_MAX_WATCHERS);
    else if (refusal == REFUSAL_FULL)
        error_set(&joiner->reason, "that game has all its players already; add --watch to look on");
    else if (refusal == REFUSAL_VERSION)
        error_set(&joiner->reason, "the host runs another version of spaceballs; use the same one");
    return refusal == REFUSAL_NONE;
}

JoinStatus joiner_advance(Joiner *joiner, double now, Client *admitted, Error *error)
{
    joiner->now = now;
    do {
        char line[MESSAGE_LINE_SIZE];
        if (joiner->deadline == 0)
            joiner->deadline = now + joiner->timeout;
        if (joiner->fd < 0 && !connect_and_greet(joiner))
            continue;
        const StreamStatus status =
            joiner->fd < 0 ? STREAM_WAITING
                           : stream_line(joiner->fd, &joiner->received, line, sizeof line);
        if (status == STREAM_OK && message_read_question(line, &joiner->question)) {
            joiner_close(joiner);
            return JOIN_ASKED;
        }
        if (status == STREAM_OK && is_welcome(joiner, line)) {
            *admitted = (Client){joiner->fd, .received = joiner->received, .room.seat = NO_SEAT};
            *joiner = (Joiner){.fd = -1};
            return JOIN_ADMITTED;
        }
        if (status == STREAM_WAITING && now < joiner->deadline)
            return JOIN_WAITING;
        if (status == STREAM_WAITING)
            error_set(&joiner->reason, "the room does not answer; its process may be stopped");
    } while (try_next_socket(joiner, error));
    return JOIN_FAILED;
}

void joiner_add_polls(const Joiner *joiner, PollSet *polls)
{
    poll_set_read(polls, joiner->fd);
    poll_set_until(polls, joiner->fd < 0 ? joiner->now + RETRY_SECONDS : joiner->deadline);
}
