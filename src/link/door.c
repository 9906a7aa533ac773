#include "link/door.h"

#include "link/wire.h"
#include "os/socket.h"
#include "os/stream.h"

#include <errno.h>
#include <string.h>

enum { MOST_TRIES = 200, GREETING_SIZE = 80, CALLS_AT_ONCE = 64 };

#define GREETING_SECONDS 2.0
#define REST_SECONDS 0.02

static bool listen_at(Door *door, int number, Error *error)
{
    char name[CODE_DOOR_NAME_SIZE];
    code_door_name(number, name);
    door->listener = socket_listen(name);
    return door->listener >= 0 || error_system(error, "cannot open a socket for the game");
}

static void reset(Door *door)
{
    *door = (Door){.listener = -1};
    for (int i = 0; i < DOOR_CALLERS; i++)
        door->callers[i].fd = -1;
}

bool door_open(Door *door, Error *error)
{
    reset(door);
    for (int tries = 0; tries < MOST_TRIES && code_invent(&door->code, error); tries++)
        if (listen_at(door, code_door(&door->code), error) || errno != EADDRINUSE)
            break;
    return door->listener >= 0;
}

bool door_open_arcade(Door *door, Error *error)
{
    reset(door);
    return listen_at(door, CODE_ARCADE_DOOR, error);
}

static void dismiss(Caller *caller, const char *reason)
{
    Buffer answer = {0};
    if (caller->fd >= 0 && reason) {
        buffer_printf(&answer, "refused %s\n", reason);
        stream_send(caller->fd, &answer);
        buffer_free(&answer);
    }
    socket_close(&caller->fd);
    buffer_free(&caller->received);
}

void door_close(Door *door)
{
    socket_close(&door->listener);
    for (int i = 0; i < DOOR_CALLERS; i++)
        dismiss(&door->callers[i], "full");
}

/* Takes as long for a near miss as for any other. */
static bool same_code(const Code *a, const Code *b)
{
    int difference = 0;
    for (int i = 0; i < CODE_SIZE; i++)
        difference |= a->text[i] ^ b->text[i];
    return difference == 0;
}

/* Why the caller may not come in, or NULL if it may. "-" for a code asks as the same account. */
static const char *objection(const Door *door, Caller *caller, const char *line, bool vacant)
{
    Reader reader;
    Error ignored;
    Code code;
    int version = 0;
    if (!wire_read_line(&reader, line, &ignored) || !reader_is(&reader, "join") || reader.count < 2)
        return "garbled";
    if (!reader_int(&reader, 1, "version", WIRE_VERSION, WIRE_VERSION, &version))
        return "version";
    if (!reader_form(&reader, "join VERSION CODE GUARD AIM") ||
        !reader_switch(&reader, 3, "guard", &caller->guard) ||
        !reader_switch(&reader, 4, "aim", &caller->aim))
        return "garbled";
    if (strcmp(reader.words[2], "-") == 0
            ? !socket_same_account(caller->fd)
            : !code_parse(&code, reader.words[2], &ignored) || !same_code(&code, &door->code))
        return "code";
    return vacant ? NULL : "full";
}

static bool hear(const Door *door, Caller *caller, double now, bool vacant, Caller *admitted)
{
    char line[GREETING_SIZE];
    const StreamStatus status = stream_line(caller->fd, &caller->received, line, sizeof line);
    if (status == STREAM_WAITING && now < caller->deadline)
        return false;
    const char *reason = status == STREAM_OK ? objection(door, caller, line, vacant) : "garbled";
    if (reason) {
        dismiss(caller, reason);
        return false;
    }
    *admitted = *caller;
    *caller = (Caller){.fd = -1};
    return true;
}

/* A free place, or else that of whoever has kept silent longest. */
static Caller *make_room(Door *door)
{
    Caller *oldest = door->callers;
    for (int i = 1; i < DOOR_CALLERS && oldest->fd >= 0; i++)
        if (door->callers[i].fd < 0 || door->callers[i].deadline < oldest->deadline)
            oldest = &door->callers[i];
    dismiss(oldest, NULL);
    return oldest;
}

bool door_answer(Door *door, double now, bool vacant, Caller *admitted)
{
    if (now < door->rest_until)
        return false;
    for (int i = 0; i < DOOR_CALLERS; i++)
        if (door->callers[i].fd >= 0 && hear(door, &door->callers[i], now, vacant, admitted))
            return true;
    for (int calls = 0; door->listener >= 0 && calls < CALLS_AT_ONCE; calls++) {
        const int fd = socket_accept(door->listener);
        if (fd < 0 && errno == EAGAIN)
            break;
        door->rest_until = now + REST_SECONDS;
        if (fd < 0)
            break;
        Caller *caller = make_room(door);
        *caller = (Caller){.fd = fd, .deadline = now + GREETING_SECONDS};
        if (hear(door, caller, now, vacant, admitted))
            return true;
    }
    return false;
}

void door_waits(const Door *door, double now, Waits *waits)
{
    if (now < door->rest_until) {
        waits_until(waits, door->rest_until);
        return;
    }
    waits_read(waits, door->listener);
    for (int i = 0; i < DOOR_CALLERS; i++) {
        waits_read(waits, door->callers[i].fd);
        if (door->callers[i].fd >= 0)
            waits_until(waits, door->callers[i].deadline);
    }
}
