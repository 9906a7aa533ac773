#include "room/acceptor.h"

#include "os/account.h"
#include "os/descriptor.h"

#include <errno.h>

enum { MAX_TRIES = 200, MAX_ACCEPTS_AT_ONCE = 64 };

#define GREETING_SECONDS 2.0    /* for a client to send its first line */
#define ACCEPT_GAP_SECONDS 0.02 /* allows at most 3,200 guesses a second */

SocketStatus acceptor_open_at(Acceptor *acceptor, int number, JoinCode code, Error *error)
{
    char name[SOCKET_NAME_SIZE];
    *acceptor = (Acceptor){.code = code};
    for (int i = 0; i < MAX_PENDING_CLIENTS; i++)
        acceptor->pending[i].fd = -1;
    join_code_socket_name(number, name);
    return socket_listen(&acceptor->socket, name,
                         code.text[0] ? SOCKET_ANY_ACCOUNT : SOCKET_OWN_ACCOUNT, error);
}

bool acceptor_open(Acceptor *acceptor, Error *error)
{
    JoinCode code;
    socket_sweep();
    for (int tries = 0; tries < MAX_TRIES && join_code_generate(&code, error); tries++) {
        const SocketStatus status =
            acceptor_open_at(acceptor, join_code_socket(&code), code, error);
        if (status == SOCKET_LISTENING || status == SOCKET_FAILED)
            return status == SOCKET_LISTENING;
    }
    return false;
}

void acceptor_refuse(PendingClient *client, Refusal reason)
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

void acceptor_close(Acceptor *acceptor)
{
    socket_stop_listening(&acceptor->socket);
    for (int i = 0; i < MAX_PENDING_CLIENTS; i++)
        acceptor_refuse(&acceptor->pending[i], REFUSAL_FULL);
}

/* Compares in constant time, so that the timing reveals nothing about the code. */
static bool same_code(const JoinCode *a, const JoinCode *b)
{
    int difference = 0;
    for (int i = 0; i < JOIN_CODE_SIZE; i++)
        difference |= a->text[i] ^ b->text[i];
    return difference == 0;
}

static Refusal reason_to_refuse(const Acceptor *acceptor, PendingClient *client, const char *line)
{
    const JoinCode *code = &client->greeting.code;
    const Refusal refusal = message_read_greeting(line, &client->greeting);
    if (refusal != REFUSAL_NONE)
        return refusal;
    if (!socket_account(client->fd, &client->account) ||
        (code->text[0] ? !same_code(code, &acceptor->code) : client->account != account_number()))
        return REFUSAL_CODE;
    /* A client that gave up waiting, because this process was stopped, has disconnected by now. */
    return socket_is_open(client->fd) ? REFUSAL_NONE : REFUSAL_GARBLED;
}

static bool read_greeting(const Acceptor *acceptor, PendingClient *client, double now,
                          PendingClient *admitted)
{
    char line[GREETING_SIZE];
    const StreamStatus status = stream_line(client->fd, &client->received, line, sizeof line);
    if (status == STREAM_WAITING && now < client->deadline)
        return false;
    const Refusal reason =
        status == STREAM_OK ? reason_to_refuse(acceptor, client, line) : REFUSAL_GARBLED;
    if (reason != REFUSAL_NONE) {
        acceptor_refuse(client, reason);
        return false;
    }
    *admitted = *client;
    *client = (PendingClient){.fd = -1};
    return true;
}

/* Returns an unused entry. If there is none, it drops the client that has waited longest. */
static PendingClient *free_slot(Acceptor *acceptor)
{
    PendingClient *oldest = acceptor->pending;
    for (int i = 1; i < MAX_PENDING_CLIENTS && oldest->fd >= 0; i++)
        if (acceptor->pending[i].fd < 0 || acceptor->pending[i].deadline < oldest->deadline)
            oldest = &acceptor->pending[i];
    acceptor_refuse(oldest, REFUSAL_NONE);
    return oldest;
}

bool acceptor_accept(Acceptor *acceptor, double now, PendingClient *admitted)
{
    if (now < acceptor->accept_after)
        return false;
    for (int i = 0; i < MAX_PENDING_CLIENTS; i++)
        if (acceptor->pending[i].fd >= 0 &&
            read_greeting(acceptor, &acceptor->pending[i], now, admitted))
            return true;
    for (int i = 0; acceptor->socket.fd >= 0 && i < MAX_ACCEPTS_AT_ONCE; i++) {
        const int fd = socket_accept(&acceptor->socket);
        if (fd < 0 && errno == EAGAIN)
            break;
        acceptor->accept_after = now + ACCEPT_GAP_SECONDS;
        if (fd < 0)
            break;
        acceptor->connection_count++;
        PendingClient *client = free_slot(acceptor);
        *client = (PendingClient){.fd = fd, .deadline = now + GREETING_SECONDS};
        if (read_greeting(acceptor, client, now, admitted))
            return true;
    }
    return false;
}

void acceptor_add_polls(const Acceptor *acceptor, double now, PollSet *polls)
{
    if (now < acceptor->accept_after) {
        poll_set_until(polls, acceptor->accept_after);
        return;
    }
    poll_set_read(polls, acceptor->socket.fd);
    for (int i = 0; i < MAX_PENDING_CLIENTS; i++) {
        poll_set_read(polls, acceptor->pending[i].fd);
        if (acceptor->pending[i].fd >= 0)
            poll_set_until(polls, acceptor->pending[i].deadline);
    }
}
