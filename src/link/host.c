#include "link/host.h"

#include "os/socket.h"
#include "os/stream.h"

enum { REQUEST_SIZE = 128, MOST_CREDIT = 2000, CREDIT_PER_SECOND = 1000 };

#define FRAME_SECONDS (1.0 / 30)

static int guest_seat(const Host *host)
{
    return 1 - host->seat;
}

void host_start(Host *host, Table *table, int seat)
{
    host->table = table;
    host->seat = seat;
    host->fd = -1;
    table->countdown = 0;
    table_pause(table, true);
}

/* Starts or stops play, to match who is there and ready. */
static void reconcile(Host *host)
{
    Table *table = host->table;
    const Lobby *lobby = &host->lobby;
    const bool agreed = lobby->seated && lobby->ready[0] && lobby->ready[1];
    if (session_over(&table->session)) {
        if (table->paused)
            table_pause(table, false);
        if (agreed && table_again(table))
            host->changed = host->behind = true;
    } else if (agreed == table->paused) {
        table_pause(table, !agreed);
        table_count_down(table);
    }
}

static void unseat(Host *host)
{
    socket_close(&host->fd);
    buffer_free(&host->received);
    buffer_free(&host->pending);
    host->lobby.seated = false;
    host->lobby.ready[guest_seat(host)] = host->lobby.stalled[guest_seat(host)] = false;
    host->changed = true;
}

void host_close(Host *host)
{
    unseat(host);
    door_close(&host->door);
}

bool host_vacant(const Host *host)
{
    return !host->lobby.seated || host->lobby.stalled[guest_seat(host)];
}

void host_request(Host *host, int seat, Request request)
{
    if (request.kind == REQUEST_INPUT)
        session_input(&host->table->session, seat, request.input);
    else
        host->lobby.ready[seat] = request.kind == REQUEST_READY;
    host->lobby.stalled[seat] = request.kind == REQUEST_AWAY;
    host->changed = host->behind = true;
    host->next_frame = lesser(host->next_frame, host->now + FRAME_SECONDS / 4);
    reconcile(host);
}

static void seat_guest(Host *host, Caller caller)
{
    Pilot *pilot = &host->table->session.seats[guest_seat(host)].pilot;
    Buffer welcome = {0};
    buffer_printf(&welcome, "welcome %d\n", guest_seat(host));
    const bool heard = stream_send(caller.fd, &welcome) == STREAM_OK;
    buffer_free(&welcome);
    if (!heard) { /* it gave up, as it does while we are suspended */
        socket_close(&caller.fd);
        buffer_free(&caller.received);
        return;
    }
    unseat(host);
    host->fd = caller.fd;
    host->received = caller.received;
    host->credit = MOST_CREDIT;
    host->lobby.seated = host->behind = true;
    if (!host->had_guest) /* one who comes back keeps what they had switched */
        *pilot = pilot_person(caller.guard && pilot->guarded, caller.aim);
    host->had_guest = true;
    if (!host->door.code.text[0]) /* the arcade's door is for the next two */
        door_close(&host->door);
}

static void hear_guest(Host *host)
{
    while (host->fd >= 0) {
        char line[REQUEST_SIZE];
        Request request;
        const StreamStatus status = stream_line(host->fd, &host->received, line, sizeof line);
        if (status == STREAM_WAITING)
            return;
        if (status == STREAM_OK && --host->credit > 0 &&
            wire_read_request(line, host->table->session.game, &request))
            host_request(host, guest_seat(host), request);
        else
            unseat(host);
    }
}

/* A guest that is slow to read skips frames, and is never sent a backlog. */
static void tell_guest(Host *host)
{
    if (host->fd < 0)
        return;
    if (host->behind && host->pending.size == 0 && host->now >= host->next_frame) {
        wire_write_frame(host->table, &host->lobby, &host->pending);
        host->behind = false;
        host->next_frame = greater(host->next_frame + FRAME_SECONDS, host->now + FRAME_SECONDS / 2);
    }
    if (stream_send(host->fd, &host->pending) == STREAM_CLOSED)
        unseat(host);
}

void host_advance(Host *host, double now)
{
    Table *table = host->table;
    const bool was_over = session_over(&table->session);
    Error ignored; /* only a pilot's program can fail, and both seats are people's */
    Caller caller;
    host->credit = lesser(host->credit + (now - host->now) * CREDIT_PER_SECOND, MOST_CREDIT);
    host->now = now;
    if (table_moving(table))
        host->changed = host->behind = true;
    table_advance(table, now, &ignored);
    if (!was_over && session_over(&table->session))
        host->lobby.ready[0] = host->lobby.ready[1] = false;
    hear_guest(host);
    if (door_answer(&host->door, now, host_vacant(host), &caller))
        seat_guest(host, caller);
    reconcile(host);
    tell_guest(host);
    reconcile(host);
}

void host_waits(const Host *host, Waits *waits)
{
    door_waits(&host->door, host->now, waits);
    waits_read(waits, host->fd);
    if (host->pending.size > 0)
        waits_write(waits, host->fd);
    else if (host->fd >= 0 && (host->behind || table_moving(host->table)))
        waits_until(waits, host->next_frame);
}
