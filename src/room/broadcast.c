#include "room/broadcast.h"

#include "text/utf8.h"

static void owe_saves(Broadcast *broadcast)
{
    broadcast->lobby.round++;
    for (int i = 0; i < broadcast->lobby.watchers; i++)
        broadcast->watchers[i].owed.save = broadcast->watchers[i].behind = true;
}

static void start(void *self, LiveGame *live)
{
    Broadcast *broadcast = self;
    broadcast->live = live;
    broadcast->lobby.playing = true;
    broadcast->lobby.seat_count = live->session->seat_count;
    owe_saves(broadcast);
}

void broadcast_dismiss(Broadcast *broadcast)
{
    while (broadcast->lobby.watchers > 0)
        member_close(&broadcast->watchers[--broadcast->lobby.watchers], FAREWELL_CLOSED);
}

static void stop(void *self, LiveGame *live)
{
    Broadcast *broadcast = self;
    (void)live;
    broadcast_dismiss(broadcast);
    buffer_free(&broadcast->scratch);
    broadcast->live = NULL;
}

void broadcast_admit(Broadcast *broadcast, PendingClient *client, double now)
{
    if (!broadcast->live || broadcast->lobby.watchers == ROOM_MAX_WATCHERS)
        listener_refuse(client, broadcast->live ? REFUSAL_FULL : REFUSAL_CODE);
    else
        member_open(&broadcast->watchers[broadcast->lobby.watchers++], client, NO_SEAT, now);
}

static void send_step(void *self, LiveGame *live)
{
    Broadcast *broadcast = self;
    const Session *session = live->session;
    if (broadcast->lobby.watchers == 0)
        return;
    if (session->snapshot || session->new_round)
        owe_saves(broadcast);
    buffer_clear(&broadcast->scratch);
    frame_write_step(session, broadcast->sent, &broadcast->scratch);
    for (int i = 0; i < broadcast->lobby.watchers; i++)
        member_add_step(&broadcast->watchers[i], &broadcast->scratch);
}

static void draw(const void *self, const LiveGame *live, Scene *scene)
{
    const int watchers = ((const Broadcast *)self)->lobby.watchers;
    (void)live;
    if (watchers > 0)
        utf8_append(scene->title.text, SCENE_TEXT_SIZE, " · %d watching", watchers);
}

const ListenerType BROADCAST_LISTENER = {
    .began = start, .stepped = send_step, .draw = draw, .close = stop};

/* A spectator has nothing to ask but to leave. */
static bool has_left(Member *watcher, double now)
{
    Request request;
    MemberStatus status;
    do
        status = member_read(watcher, now, &request);
    while (status == MEMBER_ASKS && request.kind != REQUEST_LEAVE);
    return status != MEMBER_SILENT;
}

void broadcast_advance(Broadcast *broadcast, double now)
{
    const LiveGame *live = broadcast->live;
    Lobby *lobby = &broadcast->lobby;
    const bool due = now >= broadcast->next_frame;
    if (!live)
        return;
    const bool held = live->held || live->finished || session_resting(live->session);
    const bool changed = lobby->paused != live->clock.paused || lobby->held != held;
    lobby->held = held;
    lobby->paused = live->clock.paused;
    for (int i = lobby->watchers - 1; i >= 0; i--) {
        Member *watcher = &broadcast->watchers[i];
        if (has_left(watcher, now)) {
            member_close(watcher, FAREWELL_OPEN);
            *watcher = broadcast->watchers[--lobby->watchers];
            continue;
        }
        watcher->owed.lobby = watcher->owed.lobby || changed;
        watcher->behind = watcher->behind || changed || (live->countdown > 0 && !lobby->paused);
        if (due && watcher->behind && watcher->owed.save)
            frame_forget_commands(broadcast->sent);
        member_send(watcher, live, lobby, due, now);
    }
    if (due)
        broadcast->next_frame = now + FRAME_SECONDS;
}

void broadcast_add_polls(const Broadcast *broadcast, PollSet *polls)
{
    for (int i = 0; i < broadcast->lobby.watchers; i++) {
        const Member *watcher = &broadcast->watchers[i];
        member_add_polls(watcher, polls);
        if (watcher->behind && watcher->pending.size == 0)
            poll_set_until(polls, broadcast->next_frame);
    }
}
