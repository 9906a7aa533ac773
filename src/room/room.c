#include "room/room.h"

#include "os/account.h"
#include "os/clock.h"
#include "text/utf8.h"

#include <string.h>

#define OPENING_SECONDS 5.0 /* for the host to come in */

static bool is_player(const Member *member)
{
    return member->fd >= 0 && member->owed.seat != NO_SEAT;
}

static int member_count(const Room *room)
{
    int count = 0;
    for (int i = 0; i < ROOM_MEMBERS; i++)
        count += room->members[i].fd >= 0;
    return count;
}

/* Other accounts have no business with this one's files. */
static void warn(void *context, const Error *error)
{
    Room *room = context;
    for (Member *member = room->members; member < room->members + ROOM_MEMBERS; member++)
        if (member->fd >= 0 && member->account == account_number())
            member_warn(member, error);
}

/* Owes every member a save, if the session has changed in a way that no step tells. */
static void share_changes(Room *room)
{
    if (!room->shared.changed)
        return;
    room->shared.changed = false;
    room->next_frame = 0; /* steps that come before the save are lost to the members' replays */
    for (Member *member = room->members; member < room->members + ROOM_MEMBERS; member++)
        member->owed.save = member->behind = member->fd >= 0;
}

static void send_step(void *self, LiveGame *live)
{
    Room *room = self;
    share_changes(room);
    buffer_clear(&room->scratch);
    frame_write_step(live->session, room->sent, &room->scratch);
    for (Member *member = room->members; member < room->members + ROOM_MEMBERS; member++)
        if (member->fd >= 0)
            member_add_step(member, &room->scratch);
}

static void post_entry(Room *room)
{
    if (room->listener.socket.fd >= 0)
        directory_post(&room->listener.socket, &room->entry, room->shared.session.game,
                       &room->shared.lobby);
}

bool room_open(Room *room, Session *session, SharedOptions options, Error *error)
{
    static const ListenerType members = {.stepped = send_step};
    *room = (Room){.listener = room->listener};
    for (int i = 0; i < ROOM_MEMBERS; i++)
        room->members[i].fd = -1;
    for (int i = 0; i < MAX_SEATS; i++)
        room->held[i].fd = -1;
    room->shared.live = (LiveGame){.warn = warn, .warn_context = room};
    if (!shared_game_open(&room->shared, session, options, error))
        return false;
    live_game_listen(&room->shared.live, &members, room);
    room->entry = (RoomEntry){room->listener.code, .opened = clock_date()};
    if (options.kind == ROOM_FRIENDS)
        utf8_format(room->shared.lobby.code, SCHEMA_TEXT_SIZE, "%s", room->listener.code.text);
    post_entry(room);
    return true;
}

void room_close(Room *room)
{
    listener_close(&room->listener);
    for (int i = 0; i < MAX_SEATS; i++)
        listener_refuse(&room->held[i], REFUSAL_FULL);
    const bool saved = shared_game_close(&room->shared);
    for (Member *member = room->members; member < room->members + ROOM_MEMBERS; member++)
        member_close(member, saved ? FAREWELL_SAVED : FAREWELL_CLOSED);
    buffer_free(&room->scratch);
    buffer_free(&room->lobby_text);
}

static bool holds_anybody(const Room *room)
{
    for (int i = 0; i < MAX_SEATS; i++)
        if (room->held[i].fd >= 0)
            return true;
    return false;
}

/* A kiosk's visitors have no way back in, nor have the two of a challenge. An arcade's rooms are
 * found through their players, so none stays open for spectators alone. */
static bool ends_without(const Room *room, const Member *member)
{
    const Lobby *lobby = &room->shared.lobby;
    const bool last_player = seats_count(lobby_connected(lobby)) == 1 && !holds_anybody(room);
    if (lobby->kind == ROOM_FRIENDS)
        return member_count(room) == 1 && !holds_anybody(room);
    return is_player(member) && (lobby->kind != ROOM_PUBLIC || last_player);
}

/* The last to leave stays on the line, to hear whether the game was saved. */
static void remove_member(Room *room, Member *member, Farewell farewell)
{
    const int seat = member->owed.seat;
    if (seat != NO_SEAT && (lobby_ready(&room->shared.lobby) & ~seat_bit(seat)))
        live_game_leave(&room->shared.live, seat);
    if (ends_without(room, member)) {
        room->over = true;
        return;
    }
    member_close(member, farewell);
    if (seat != NO_SEAT)
        shared_game_leave(&room->shared, seat);
}

/* Those who do not answer in time have stalled. */
static void probe(Room *room, SeatSet seats)
{
    for (Member *member = room->members; member < room->members + ROOM_MEMBERS; member++) {
        if (is_player(member) && seats_have(seats, member->owed.seat) && member->answer_by == 0) {
            member->answer_by = room->now + MESSAGE_ANSWER_SECONDS;
            member->owed.probe = member->behind = true;
        }
    }
}

static void carry_out(Room *room, const Member *asker, Request request)
{
    const Lobby *lobby = &room->shared.lobby;
    const SeatMoves moves = shared_game_request(&room->shared, asker->owed.seat, request);
    if (request.kind == REQUEST_READY && lobby->paused) /* or a dead line would be waited for */
        probe(room, lobby_seats(lobby, PRESENCE_HERE) & ~lobby_ready(lobby));
    for (Member *member = room->members; member < room->members + ROOM_MEMBERS; member++)
        if (is_player(member))
            member->owed.seat = moves.to[member->owed.seat];
}

/* Infinite unless it is being waited for. */
static double stall_time(const Room *room, const Member *member)
{
    if (!is_player(member) ||
        room->shared.lobby.players[member->owed.seat].presence == PRESENCE_STALLED)
        return INFINITY;
    return lesser(member->answer_by > 0 ? member->answer_by : INFINITY,
                  member->blocked_at > 0 ? member->blocked_at + MESSAGE_ANSWER_SECONDS : INFINITY);
}

static void hear(Room *room, Member *member)
{
    while (member->fd >= 0 && !room->over) {
        Request request;
        const MemberStatus status = member_read(member, room->now, &request);
        if (status == MEMBER_SILENT)
            break;
        if (status == MEMBER_LOST || request.kind == REQUEST_LEAVE)
            remove_member(room, member, status == MEMBER_LOST ? FAREWELL_NONE : FAREWELL_OPEN);
        else if (is_player(member))
            carry_out(room, member, request);
    }
    if (room->now >= stall_time(room, member)) {
        member->answer_by = 0;
        carry_out(room, member, (Request){REQUEST_STALLED});
    }
}

static Claim claim_of(const PendingClient *client)
{
    const Greeting *greeting = &client->greeting;
    return (Claim){client->account, greeting->name, greeting->guard, greeting->aim};
}

static Member *free_member(Room *room)
{
    Member *member = room->members;
    while (member->fd >= 0)
        member++;
    return member;
}

static int watcher_count(const Room *room)
{
    return member_count(room) - seats_count(lobby_connected(&room->shared.lobby));
}

static void admit(Room *room, PendingClient *client)
{
    const Claim claim = claim_of(client);
    const bool watches = client->greeting.watch;
    const int seat = watches ? NO_SEAT : shared_game_sit(&room->shared, &claim);
    if (watches ? watcher_count(room) == ROOM_MAX_WATCHERS : seat == NO_SEAT) {
        listener_refuse(client, REFUSAL_FULL);
        return;
    }
    for (Member *member = room->members; member < room->members + ROOM_MEMBERS; member++)
        if (is_player(member) && member->owed.seat == seat)
            member_close(member, FAREWELL_REPLACED);
    member_open(free_member(room), client, seat, room->now);
    room->visited = true;
    if (room->shared.lobby.kind == ROOM_PAIR && member_count(room) == ROOM_MIN_SEATS)
        listener_close(&room->listener);
}

/* The seats whose players may be this client, on a line that has died unnoticed. */
static SeatSet doubtful_seats(const Room *room, const PendingClient *client)
{
    const SharedGame *shared = &room->shared;
    const Claim claim = claim_of(client);
    if (client->greeting.watch || shared->lobby.kind == ROOM_PAIR ||
        seating_returning(&shared->lobby, shared->claims, &claim))
        return 0;
    return seating_own(&shared->lobby, shared->claims, &claim);
}

static void take_caller(Room *room, PendingClient *client)
{
    const SeatSet doubtful = doubtful_seats(room, client);
    int place = 0;
    while (place < MAX_SEATS && room->held[place].fd >= 0)
        place++;
    if (!doubtful || place == MAX_SEATS) {
        admit(room, client);
        return;
    }
    room->held[place] = *client;
    probe(room, doubtful);
}

static void take_callers(Room *room)
{
    PendingClient client;
    SeatSet unanswered = 0;
    for (const Member *member = room->members; member < room->members + ROOM_MEMBERS; member++)
        if (is_player(member) && member->answer_by > 0)
            unanswered |= seat_bit(member->owed.seat);
    for (PendingClient *held = room->held; held < room->held + MAX_SEATS; held++)
        if (held->fd >= 0 && !(doubtful_seats(room, held) & unanswered))
            admit(room, held);
    if (listener_accept(&room->listener, room->now, &client))
        take_caller(room, &client);
}

static void share_lobby(Room *room)
{
    Lobby *lobby = &room->shared.lobby;
    lobby->watchers = watcher_count(room);
    buffer_clear(&room->scratch);
    schema_write(LOBBY_SCHEMA, lobby, &room->scratch);
    if (strcmp(buffer_text(&room->scratch), buffer_text(&room->lobby_text)) == 0)
        return;
    buffer_clear(&room->lobby_text);
    buffer_put(&room->lobby_text, buffer_text(&room->scratch));
    for (Member *member = room->members; member < room->members + ROOM_MEMBERS; member++)
        member->owed.lobby = member->behind = member->fd >= 0;
    post_entry(room);
}

static void send_frames(Room *room)
{
    const SharedGame *shared = &room->shared;
    const bool due = room->now >= room->next_frame;
    const bool running =
        !shared->lobby.paused && shared->lobby.playing && !session_over(&shared->session);
    for (Member *member = room->members; member < room->members + ROOM_MEMBERS; member++) {
        if (member->fd < 0)
            continue;
        member->behind = member->behind || running;
        if (due && member->behind && member->owed.save)
            frame_forget_commands(room->sent);
        member_send(member, &shared->live, &shared->lobby, due, room->now);
    }
    if (due)
        room->next_frame = greater(room->next_frame + FRAME_SECONDS, room->now + FRAME_SECONDS / 2);
}

void room_advance(Room *room, double now)
{
    room->now = now;
    if (room->opened_at == 0)
        room->opened_at = now;
    shared_game_advance(&room->shared, now);
    for (int i = 0; i < ROOM_MEMBERS; i++)
        hear(room, &room->members[i]);
    room->over = room->over || (!room->visited && now >= room->opened_at + OPENING_SECONDS);
    if (room->over)
        return;
    take_callers(room);
    share_changes(room);
    share_lobby(room);
    send_frames(room);
}

void room_add_polls(const Room *room, PollSet *polls)
{
    bool owes = live_game_moving(&room->shared.live);
    listener_add_polls(&room->listener, room->now, polls);
    shared_game_add_polls(&room->shared, polls);
    for (const Member *member = room->members; member < room->members + ROOM_MEMBERS; member++) {
        member_add_polls(member, polls);
        poll_set_until(polls, stall_time(room, member));
        owes = owes || (member->behind && member->pending.size == 0);
    }
    if (owes)
        poll_set_until(polls, room->next_frame);
    if (!room->visited)
        poll_set_until(polls, room->opened_at + OPENING_SECONDS);
}
