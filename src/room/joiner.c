#include "room/joiner.h"

#include "os/descriptor.h"

#include <errno.h>

#define RETRY_SECONDS 0.002 /* often, to find a gap in a flood of guesses */

static const char NO_SUCH_ROOM[] = "no game on this machine has that code; check it with the host";
static const char NO_OWN_ROOM[] = "no game of this account is waiting; open one with `spaceballs "
                                  "host`, or give the code of a friend's";

void joiner_close(Joiner *joiner)
{
    descriptor_close(&joiner->fd);
    buffer_free(&joiner->received);
}

/* Connects, and sends the greeting. False if nobody listens there. */
static bool call(Joiner *joiner)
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

static bool call_next(Joiner *joiner, Error *error)
{
    joiner_close(joiner);
    joiner->deadline = 0;
    while (joiner->tried++ < joiner->socket_count)
        if (call(joiner))
            return true;
    *error = joiner->reason;
    return false;
}

static void reset(Joiner *joiner, const Greeting *greeting)
{
    *joiner = (Joiner){*greeting, .fd = -1, .patience = 2 * MESSAGE_ANSWER_SECONDS};
    error_set(&joiner->reason, "%s", greeting->code.text[0] ? NO_SUCH_ROOM : NO_OWN_ROOM);
}

bool joiner_start_at(Joiner *joiner, const Greeting *greeting, int socket, Error *error)
{
    reset(joiner, greeting);
    joiner->sockets[joiner->socket_count++] = socket;
    return call_next(joiner, error);
}

bool joiner_start(Joiner *joiner, const Greeting *greeting, Error *error)
{
    Directory directory;
    directory_list(&directory, ROOM_FRIENDS); /* with a code too, since that sweeps */
    if (greeting->code.text[0])
        return joiner_start_at(joiner, greeting, join_code_socket(&greeting->code), error);
    reset(joiner, greeting);
    for (int i = 0; i < directory.count; i++)
        joiner->sockets[joiner->socket_count++] = join_code_socket(&directory.rooms[i].code);
    return call_next(joiner, error);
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
            joiner->deadline = now + joiner->patience;
        if (joiner->fd < 0 && !call(joiner))
            continue;
        const StreamStatus status =
            joiner->fd < 0 ? STREAM_WAITING
                           : stream_line(joiner->fd, &joiner->received, line, sizeof line);
        if (status == STREAM_OK && is_welcome(joiner, line)) {
            *admitted = (Client){joiner->fd, .received = joiner->received, .room.seat = NO_SEAT};
            *joiner = (Joiner){.fd = -1};
            return JOIN_ADMITTED;
        }
        if (status == STREAM_WAITING && now < joiner->deadline)
            return JOIN_WAITING;
        if (status == STREAM_WAITING)
            error_set(&joiner->reason, "the room does not answer; its process may be stopped");
    } while (call_next(joiner, error));
    return JOIN_FAILED;
}

void joiner_add_polls(const Joiner *joiner, PollSet *polls)
{
    poll_set_read(polls, joiner->fd);
    poll_set_until(polls, joiner->fd < 0 ? joiner->now + RETRY_SECONDS : joiner->deadline);
}
