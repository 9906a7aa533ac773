#include "room/host.h"

#include "os/descriptor.h"
#include "os/stream.h"

#include <assert.h>

/* Credit is in requests. A held key or a moving mouse stays well below a thousand a second. */
enum { REQUEST_SIZE = 128, MOST_CREDIT = 2000, CREDIT_PER_SECOND = 1000 };

#define FRAME_SECONDS (1.0 / 30)

static int guest_seat(const Host *host)
{
    return 1 - host->seat;
}

void host_start(Host *host, LiveGame *live, int seat)
{
    assert(live->session.seat_count == ROOM_SEATS && seat >= 0 && seat < ROOM_SEATS);
    host->live = live;
    host->seat = seat;
    host->fd = -1;
    live->countdown = 0;
    live_game_pause(live, true);
}

/* Starts or stops play, to match who is there and ready. */
static void reconcile(Host *host)
{
    LiveGame *live = host->live;
    const Lobby *lobby = &host->lobby;
    const bool agreed = lobby->seated && lobby->ready[0] && lobby->ready[1];
    if (session_over(&live->session)) {
        if (live->clock.paused)
            live_game_pause(live, false);
        if (agreed && live_game_again(live))
            host->changed = host->behind = true;
    } else if (agreed == live->clock.paused) {
        live_game_pause(live, !agreed);
        live_game_count_down(live);
    }
}

static void unseat(Host *host)
{
    descriptor_close(&host->fd);
    buffer_free(&host->received);
    buffer_free(&host->pending);
    host->lobby.seated = false;
    host->lobby.ready[guest_seat(host)] = host->lobby.stalled[guest_seat(host)] = false;
    host->changed = true;
}

void host_close(Host *host)
{
    unseat(host);
    listener_close(&host->listener);
}

bool host_vacant(const Host *host)
{
    return !host->lobby.seated || host->lobby.stalled[guest_seat(host)];
}

void host_request(Host *host, int seat, Request request)
{
    if (request.kind == REQUEST_INPUT)
        session_input(&host->live->session, seat, request.input);
    else
        host->lobby.ready[seat] = request.kind == REQUEST_READY;
    host->lobby.stalled[seat] = request.kind == REQUEST_AWAY;
    host->changed = host->behind = true;
    host->next_frame = lesser(host->next_frame, host->now + FRAME_SECONDS / 4);
    reconcile(host);
}

static void seat_guest(Host *host, PendingClient client)
{
    Pilot *pilot = &host->live->session.seats[guest_seat(host)].pilot;
    Buffer welcome = {0};
    buffer_printf(&welcome, "welcome %d\n", guest_seat(host));
    const bool delivered = stream_send(client.fd, &welcome) == STREAM_OK;
    buffer_free(&welcome);
    if (!delivered) { /* it gave up, as it does while we are suspended */
        descriptor_close(&client.fd);
        buffer_free(&client.received);
        return;
    }
    unseat(host);
    host->fd = client.fd;
    host->received = client.received;
    host->credit = MOST_CREDIT;
    host->lobby.seated = host->behind = true;
    if (!host->had_guest) /* one who comes back keeps what they had switched */
        *pilot = pilot_person(client.guard && pilot->guarded, client.aim);
    host->had_guest = true;
    if (!host->listener.code.text[0]) /* the kiosk's socket is free for the next pair */
        listener_close(&host->listener);
}

static void read_requests(Host *host)
{
    while (host->fd >= 0) {
        char line[REQUEST_SIZE];
        Request request;
        const StreamStatus status = stream_line(host->fd, &host->received, line, sizeof line);
        if (status == STREAM_WAITING)
            return;
        if (status == STREAM_OK && --host->credit > 0 &&
            message_read_request(line, host->live->session.game, &request))
            host_request(host, guest_seat(host), request);
        else
            unseat(host);
    }
}

/* A guest that is slow to read skips frames, and is never sent a backlog. */
static void send_frame(Host *host)
{
    if (host->fd < 0)
        return;
    if (host->behind && host->pending.size == 0 && host->now >= host->next_frame) {
        message_write_frame(host->live, &host->lobby, &host->pending);
        host->behind = false;
        host->next_frame = greater(host->next_frame + FRAME_SECONDS, host->now + FRAME_SECONDS / 2);
    }
    if (stream_send(host->fd, &host->pending) == STREAM_CLOSED)
        unseat(host);
}

void host_advance(Host *host, double now)
{
    LiveGame *live = host->live;
    const bool was_over = session_over(&live->session);
    Error ignored; /* only a pilot's program can fail, and both seats are people's */
    PendingClient client;
    host->credit = lesser(host->credit + (now - host->now) * CREDIT_PER_SECOND, MOST_CREDIT);
    host->now = now;
    if (live_game_moving(live))
        host->changed = host->behind = true;
    live_game_advance(live, now, &ignored);
    if (!was_over && session_over(&live->session))
        host->lobby.ready[0] = host->lobby.ready[1] = false;
    read_requests(host);
    if (listener_accept(&host->listener, now, host_vacant(host), &client))
        seat_guest(host, client);
    reconcile(host);
    send_frame(host);
    reconcile(host);
}

void host_add_polls(const Host *host, PollSet *polls)
{
    listener_add_polls(&host->listener, host->now, polls);
    poll_set_read(polls, host->fd);
    if (host->pending.size > 0)
        poll_set_write(polls, host->fd);
    else if (host->fd >= 0 && (host->behind || live_game_moving(host->live)))
        poll_set_until(polls, host->next_frame);
}
