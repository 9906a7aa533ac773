#include "room/listener.h"

#include "os/account.h"
#include "os/descriptor.h"

#include <errno.h>

enum { MAX_TRIES = 200, ACCEPTS_AT_ONCE = 64 };

#define GREETING_SECONDS 2.0    /* for a client to send its first line */
#define ACCEPT_GAP_SECONDS 0.02 /* with ACCEPTS_AT_ONCE, at most 3,200 guesses a second */

static void reset(Listener *listener)
{
    *listener = (Listener){.socket = {.fd = -1, .lock = -1}};
    for (int i = 0; i < LISTENER_PENDING; i++)
        listener->pending[i].fd = -1;
}

bool listener_open(Listener *listener, Error *error)
{
    reset(listener);
    socket_sweep();
    for (int tries = 0; tries < MAX_TRIES && join_code_generate(&listener->code, error); tries++) {
        char name[SOCKET_NAME_SIZE];
        join_code_socket_name(join_code_socket(&listener->code), name);
        const SocketStatus status =
            socket_listen(&listener->socket, name, SOCKET_ANY_ACCOUNT, error);
        if (status == SOCKET_LISTENING || status == SOCKET_FAILED)
            break;
    }
    return listener->socket.fd >= 0;
}

SocketStatus listener_open_at(Listener *listener, int number, Error *error)
{
    char name[SOCKET_NAME_SIZE];
    reset(listener);
    join_code_socket_name(number, name);
    return socket_listen(&listener->socket, name, SOCKET_OWN_ACCOUNT, error);
}

void listener_refuse(PendingClient *client, Refusal reason)
{
    Buffer answer = {0};
    if (client->fd >= 0 && reason != REFUSAL_NONE) {
        message_write_answer(reason, &answer);
        stream_send(client->fd, &answer);
        buffer_free(&answer);
    }
    descriptor_close(&client->fd);
    buffer_free(&client->received);
}

void listener_close(Listener *listener)
{
    socket_stop_listening(&listener->socket);
    for (int i = 0; i < LISTENER_PENDING; i++)
        listener_refuse(&listener->pending[i], REFUSAL_FULL);
}

/* Takes as long for a near miss as for any other. */
static bool same_code(const JoinCode *a, const JoinCode *b)
{
    int difference = 0;
    for (int i = 0; i < JOIN_CODE_SIZE; i++)
        difference |= a->text[i] ^ b->text[i];
    return difference == 0;
}

static Refusal reason_to_refuse(const Listener *listener, PendingClient *client, const char *line)
{
    const JoinCode *code = &client->greeting.code;
    const Refusal refusal = message_read_greeting(line, &client->greeting);
    if (refusal != REFUSAL_NONE)
        return refusal;
    if (!socket_account(client->fd, &client->account) ||
        (code->text[0] ? !same_code(code, &listener->code) : client->account != account_number()))
        return REFUSAL_CODE;
    /* One that gave up waiting, as it does while we are stopped, has hung up by now. */
    return socket_is_open(client->fd) ? REFUSAL_NONE : REFUSAL_GARBLED;
}

static bool read_greeting(const Listener *listener, PendingClient *client, double now,
                          PendingClient *admitted)
{
    char line[GREETING_SIZE];
    const StreamStatus status = stream_line(client->fd, &client->received, line, sizeof line);
    if (status == STREAM_WAITING && now < client->deadline)
        return false;
    const Refusal reason =
        status == STREAM_OK ? reason_to_refuse(listener, client, line) : REFUSAL_GARBLED;
    if (reason != REFUSAL_NONE) {
        listener_refuse(client, reason);
        return false;
    }
    *admitted = *client;
    *client = (PendingClient){.fd = -1};
    return true;
}

/* A free place, or else that of whoever has kept silent longest. */
static PendingClient *free_slot(Listener *listener)
{
    PendingClient *oldest = listener->pending;
    for (int i = 1; i < LISTENER_PENDING && oldest->fd >= 0; i++)
        if (listener->pending[i].fd < 0 || listener->pending[i].deadline < oldest->deadline)
            oldest = &listener->pending[i];
    listener_refuse(oldest, REFUSAL_NONE);
    return oldest;
}

bool listener_accept(Listener *listener, double now, PendingClient *admitted)
{
    if (now < listener->accept_after)
        return false;
    for (int i = 0; i < LISTENER_PENDING; i++)
        if (listener->pending[i].fd >= 0 &&
            read_greeting(listener, &listener->pending[i], now, admitted))
            return true;
    for (int calls = 0; listener->socket.fd >= 0 && calls < ACCEPTS_AT_ONCE; calls++) {
        const int fd = socket_accept(&listener->socket);
        if (fd < 0 && errno == EAGAIN)
            break;
        listener->accept_after = now + ACCEPT_GAP_SECONDS;
        if (fd < 0)
            break;
        listener->calls++;
        PendingClient *client = free_slot(listener);
        *client = (PendingClient){.fd = fd, .deadline = now + GREETING_SECONDS};
        if (read_greeting(listener, client, now, admitted))
            return true;
    }
    return false;
}

void listener_add_polls(const Listener *listener, double now, PollSet *polls)
{
    if (now < listener->accept_after) {
        poll_set_until(polls, listener->accept_after);
        return;
    }
    poll_set_read(polls, listener->socket.fd);
    for (int i = 0; i < LISTENER_PENDING; i++) {
        poll_set_read(polls, listener->pending[i].fd);
        if (listener->pending[i].fd >= 0)
            poll_set_until(polls, listener->pending[i].deadline);
    }
}
