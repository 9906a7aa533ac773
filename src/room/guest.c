#include "room/guest.h"

#include "os/clock.h"
#include "os/file.h"
#include "os/socket.h"
#include "os/stream.h"

#include <errno.h>
#include <string.h>

enum { MOST_FRAME_BYTES = 65536, MOST_PENDING_BYTES = 16384, LINES_AT_ONCE = 20000 };

#define ANSWER_SECONDS 3.0 /* a host that is running answers within a few frames */
#define RETRY_SECONDS 0.002

static const char NO_SUCH_GAME[] = "no game on this machine has that code; check it with the host";

void guest_close(Guest *guest)
{
    socket_close(&guest->fd);
    buffer_free(&guest->received);
    buffer_free(&guest->pending);
    buffer_free(&guest->frame);
    live_game_close(&guest->live);
}

static void wait_readable(int fd, double deadline)
{
    PollSet polls = poll_set_new();
    poll_set_read(&polls, fd);
    poll_set_until(&polls, deadline);
    poll_set_wait(&polls);
}

static bool read_answer(Guest *guest, const char *line, Error *error)
{
    Reader reader;
    const bool worded = message_read_line(&reader, line, error) && reader.count == 2;
    if (worded && reader_is(&reader, "welcome"))
        return reader_int(&reader, 1, "the seat", 0, ROOM_SEATS - 1, &guest->seat);
    if (worded && strcmp(reader.words[1], "full") == 0)
        return error_set(error, "that game has its two players already");
    if (worded && strcmp(reader.words[1], "version") == 0)
        return error_set(error, "the host runs another version of spaceballs; use the same one");
    return error_set(error, "%s", NO_SUCH_GAME);
}

static bool greet(Guest *guest, const JoinCode *code, Pilot person, double deadline, Error *error)
{
    char line[MESSAGE_LINE_SIZE];
    StreamStatus status;
    buffer_printf(&guest->pending, "join %d %s %s %s\n", MESSAGE_VERSION, code ? code->text : "-",
                  person.guarded ? "on" : "off", person.aim ? "on" : "off");
    stream_send(guest->fd, &guest->pending);
    while ((status = stream_line(guest->fd, &guest->received, line, sizeof line)) ==
               STREAM_WAITING &&
           clock_now() < deadline)
        wait_readable(guest->fd, deadline);
    if (status != STREAM_OK)
        return error_set(error, "the host does not answer; it may be suspended");
    return read_answer(guest, line, error);
}

static bool connect_to(Guest *guest, int number, const JoinCode *code, Pilot person, Error *error)
{
    char name[SOCKET_NAME_SIZE];
    const double deadline = clock_now() + ANSWER_SECONDS;
    join_code_socket_name(number, name);
    *guest = (Guest){.fd = socket_connect(name)};
    /* A full backlog is worth waiting out only for the game that was asked for. */
    while (guest->fd < 0 && errno == EAGAIN && code && clock_now() < deadline) {
        wait_readable(-1, clock_now() + RETRY_SECONDS);
        guest->fd = socket_connect(name);
    }
    const bool found = guest->fd >= 0 && (code || socket_same_account(guest->fd));
    if (found ? greet(guest, code, person, deadline, error) : error_set(error, "%s", NO_SUCH_GAME))
        return true;
    guest_close(guest);
    return false;
}

bool guest_join(Guest *guest, const JoinCode *code, Pilot person, Error *error)
{
    if (code)
        return connect_to(guest, join_code_socket(code), code, person, error);
    for (int number = 0; number < JOIN_CODE_SOCKETS; number++)
        if (connect_to(guest, number, NULL, person, error))
            return true;
    return error_set(error, "no game of this account is waiting; open one with `spaceballs host`, "
                            "or give the code of a friend's");
}

bool guest_join_kiosk(Guest *guest, Pilot person, Error *error)
{
    return connect_to(guest, JOIN_CODE_KIOSK_SOCKET, NULL, person, error);
}

void guest_request(Guest *guest, Request request)
{
    if (guest->pending.size < MOST_PENDING_BYTES)
        message_write_request(request, &guest->pending);
    stream_send(guest->fd, &guest->pending);
}

static bool take_line(Guest *guest, const char *line, Error *error)
{
    if (strcmp(line, MESSAGE_FRAME_END) != 0) {
        buffer_put(&guest->frame, line);
        buffer_put(&guest->frame, "\n");
        return guest->frame.size < MOST_FRAME_BYTES ||
               error_set(error, "the host sent an oversized frame");
    }
    const bool read = message_read_frame(file_source("the host", &guest->frame), &guest->live,
                                         &guest->lobby, error);
    buffer_clear(&guest->frame);
    guest->changed = true;
    return read;
}

bool guest_advance(Guest *guest, double now, Error *error)
{
    for (; game_clock_due(&guest->live.clock, now); game_clock_count(&guest->live.clock))
        effects_advance(&guest->live.effects);
    stream_send(guest->fd, &guest->pending);
    for (int i = 0; i < LINES_AT_ONCE; i++) {
        char line[MESSAGE_LINE_SIZE];
        const StreamStatus status = stream_line(guest->fd, &guest->received, line, sizeof line);
        if (status == STREAM_WAITING)
            break;
        if (status != STREAM_OK) {
            socket_close(&guest->fd);
            return error_set(error, "the host has left the game");
        }
        if (!take_line(guest, line, error))
            return false;
    }
    return true;
}

void guest_add_polls(const Guest *guest, PollSet *polls)
{
    poll_set_read(polls, guest->fd);
    poll_set_write(polls, guest->pending.size > 0 ? guest->fd : -1);
}
