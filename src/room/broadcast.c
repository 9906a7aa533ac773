#include "room/broadcast.h"

#include "text/utf8.h"

static void start_round(void *self, LiveGame *live)
{
    Broadcast *broadcast = self;
    broadcast->live = live;
    broadcast->lobby.playing = true;
    broadcast->lobby.seat_count = live->session->seat_count;
    broadcast->lobby.round++;
    members_queue_save(&broadcast->watchers);
}

static void stop(void *self, LiveGame *live)
{
    Broadcast *broadcast = self;
    (void)live;
    members_close(&broadcast->watchers, FAREWELL_CLOSED);
    broadcast->live = NULL;
}

void broadcast_admit(Broadcast *broadcast, PendingClient *client, double now)
{
    if (!broadcast->live || broadcast->watchers.count == ROOM_MAX_WATCHERS)
        acceptor_refuse(client, broadcast->live ? REFUSAL_FULL : REFUSAL_CODE);
    else
        members_add(&broadcast->watchers, client, NO_SEAT, now);
}

static void send_step(void *self, LiveGame *live)
{
    Broadcast *broadcast = self;
    if (broadcast->watchers.count == 0)
        return;
    if (live->session->snapshot || live->session->new_round)
        start_round(broadcast, live);
    members_queue_step(&broadcast->watchers, live->session);
}

static void draw(const void *self, const LiveGame *live, Scene *scene)
{
    const int watchers = ((const Broadcast *)self)->watchers.count;
    (void)live;
    if (watchers > 0)
        utf8_append(scene->title.text, SCENE_TEXT_SIZE, " · %d watching", watchers);
}

const ListenerType BROADCAST_LISTENER = {
    .began = start_round, .stepped = send_step, .draw = draw, .close = stop};

/* Reads a spectator's requests, and ignores all but the request to leave. */
static bool has_left(Member *watcher, double now)
{
    Request request;
    MemberStatus status;
    do
        status = member_read(watcher, now, &request);
    while (status == MEMBER_REQUESTED && request.kind != REQUEST_LEAVE);
    return status != MEMBER_IDLE;
}

void broadcast_advance(Broadcast *broadcast, double now)
{
    const LiveGame *live = broadcast->live;
    Lobby *lobby = &broadcast->lobby;
    Members *watchers = &broadcast->watchers;
    if (!live)
        return;
    const bool held = live->held || live->finished || session_resting(live->session);
    if (lobby->paused != live->clock.paused || lobby->held != held)
        members_queue_lobby(watchers);
    lobby->held = held;
    lobby->paused = live->clock.paused;
    for (int i = watchers->count - 1; i >= 0; i--)
        if (has_left(&watchers->items[i], now))
            members_remove(watchers, i, FAREWELL_OPEN);
    if (members_send(watchers, live, lobby, live->countdown > 0 && !lobby->paused, now))
        watchers->next_frame = now + FRAME_SECONDS;
}
