#include "room/joiner.h"

#include "os/socket.h"
#include "os/stream.h"

#include <errno.h>
#include <string.h>

#define ANSWER_SECONDS 3.0  /* a host that is running answers within a few frames */
#define RETRY_SECONDS 0.002 /* often, to find a gap in a flood of guesses */

static const char NO_SUCH_GAME[] = "no game on this machine has that code; check it with the host";
static const char NO_OWN_GAME[] = "no game of this account is waiting; open one with `spaceballs "
                                  "host`, or give the code of a friend's";

void joiner_close(Joiner *joiner)
{
    guest_close(&joiner->guest);
}

/* Connects, and sends the greeting. False if nobody listens there whom we may ask. */
static bool call(Joiner *joiner)
{
    const bool has_code = joiner->code.text[0];
    Guest *guest = &joiner->guest;
    char name[SOCKET_NAME_SIZE];
    join_code_socket_name(joiner->number, name);
    if (!has_code && !socket_name_is_ours(name))
        return false;
    guest->fd = socket_connect(name);
    if (guest->fd < 0)
        return errno == EAGAIN;
    buffer_printf(&guest->pending, "join %d %s %s %s\n", MESSAGE_VERSION,
                  has_code ? joiner->code.text : "-", joiner->person.guarded ? "on" : "off",
                  joiner->person.aim ? "on" : "off");
    stream_send(guest->fd, &guest->pending);
    return true;
}

static bool call_next(Joiner *joiner, Error *error)
{
    joiner_close(joiner);
    joiner->deadline = 0;
    while (++joiner->number <= joiner->last)
        if (call(joiner))
            return true;
    *error = joiner->reason;
    return false;
}

static bool start(Joiner *joiner, Pilot person, int first, int last, Error *error)
{
    joiner->person = person;
    joiner->number = first - 1;
    joiner->last = last;
    joiner->guest.fd = -1;
    error_set(&joiner->reason, "%s", joiner->code.text[0] ? NO_SUCH_GAME : NO_OWN_GAME);
    return call_next(joiner, error);
}

bool joiner_start(Joiner *joiner, const JoinCode *code, Pilot person, Error *error)
{
    *joiner = (Joiner){0};
    socket_sweep();
    if (!code)
        return start(joiner, person, 0, JOIN_CODE_SOCKETS - 1, error);
    joiner->code = *code;
    return start(joiner, person, join_code_socket(code), join_code_socket(code), error);
}

bool joiner_start_kiosk(Joiner *joiner, Pilot person, Error *error)
{
    *joiner = (Joiner){0};
    return start(joiner, person, JOIN_CODE_KIOSK_SOCKET, JOIN_CODE_KIOSK_SOCKET, error);
}

static bool read_answer(Joiner *joiner, const char *line)
{
    Reader reader;
    Error ignored;
    if (!message_read_line(&reader, line, &ignored) || reader.count != 2)
        return false;
    if (reader_is(&reader, "welcome"))
        return reader_int(&reader, 1, "the seat", 0, ROOM_SEATS - 1, &joiner->guest.seat);
    if (strcmp(reader.words[1], "full") == 0 && joiner->code.text[0])
        error_set(&joiner->reason, "that game has its two players already");
    if (strcmp(reader.words[1], "version") == 0)
        error_set(&joiner->reason, "the host runs another version of spaceballs; use the same one");
    return false;
}

/* A visitor waits for as long as it takes: giving up just as the host says welcome would leave the
 * host with an opponent who has gone. */
static double patience(const Joiner *joiner)
{
    return joiner->number == JOIN_CODE_KIOSK_SOCKET ? INFINITY : ANSWER_SECONDS;
}

JoinStatus joiner_advance(Joiner *joiner, double now, Guest *seated, Error *error)
{
    Guest *guest = &joiner->guest;
    joiner->now = now;
    do {
        char line[MESSAGE_LINE_SIZE];
        if (joiner->deadline == 0)
            joiner->deadline = now + patience(joiner);
        if (guest->fd < 0 && !call(joiner))
            continue;
        const StreamStatus status =
            guest->fd < 0 ? STREAM_WAITING
                          : stream_line(guest->fd, &guest->received, line, sizeof line);
        if (status == STREAM_OK && read_answer(joiner, line)) {
            *seated = *guest;
            *guest = (Guest){.fd = -1};
            return JOIN_SEATED;
        }
        if (status == STREAM_WAITING && now < joiner->deadline)
            return JOIN_WAITING;
        if (status == STREAM_WAITING)
            error_set(&joiner->reason, "the host does not answer; it may be suspended");
    } while (call_next(joiner, error));
    return JOIN_FAILED;
}

void joiner_add_polls(const Joiner *joiner, PollSet *polls)
{
    poll_set_read(polls, joiner->guest.fd);
    poll_set_until(polls, joiner->guest.fd < 0 ? joiner->now + RETRY_SECONDS : joiner->deadline);
}
