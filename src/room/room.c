#include "room/room.h"

#include "os/account.h"
#include "os/clock.h"
#include "os/descriptor.h"
#include "os/entropy.h"
#include "os/signals.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <string.h>

#define OPENING_SECONDS 5.0 /* for the host to join, or the room closes */

/* Queues a save for every member, if the session has changed in a way that no step describes. */
static void queue_session_changes(Room *room)
{
    if (!room->shared.changed)
        return;
    room->shared.changed = false;
    /* Send at once, since a member's replay misses the steps that are taken before the save. */
    room->members.next_frame = 0;
    members_queue_save(&room->members);
}

static void send_step(void *self, LiveGame *live)
{
    Room *room = self;
    queue_session_changes(room);
    members_queue_step(&room->members, live->session);
}

static void post_entry(Room *room)
{
    const SharedGame *shared = &room->shared;
    uint64_t holders[MAX_SEATS] = {0};
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (shared->lobby.kind != ROOM_FRIENDS && seats_have(shared_game_held_seats(shared), seat))
            holders[seat] = shared->claims[seat].identity;
    if (room->acceptor.socket.fd >= 0)
        directory_post(&room->acceptor.socket, &room->entry, shared->session.game, &shared->lobby,
                       holders);
}

bool room_open(Room *room, Session *session, SharedOptions options, Error *error)
{
    static const ListenerType members = {.stepped = send_step};
    *room = (Room){.acceptor = room->acceptor};
    room->shared.live = (LiveGame){.warn = members_warn, .warn_context = &room->members};
    if (!shared_game_open(&room->shared, session, options, error))
        return false;
    live_game_listen(&room->shared.live, &members, room);
    room->entry = (RoomEntry){room->acceptor.code, .opened = clock_date()};
    if (options.kind == ROOM_FRIENDS)
        utf8_format(room->shared.lobby.code, SCHEMA_TEXT_SIZE, "%s", room->acceptor.code.text);
    post_entry(room);
    return true;
}

void room_close(Room *room)
{
    acceptor_close(&room->acceptor);
    for (int i = 0; i < room->held_count; i++)
        acceptor_refuse(&room->held[i], REFUSAL_FULL);
    const bool saved = shared_game_close(&room->shared);
    members_close(&room->members, saved ? FAREWELL_SAVED : FAREWELL_CLOSED);
    buffer_free(&room->scratch);
    buffer_free(&room->lobby_text);
}

/* Whether the room ends when the member in `seat` goes. A kiosk's visitor has no way back in. An
 * arcade's room waits for a player who has dropped, but is found only through its players, and so
 * does not stay open for spectators alone. */
static bool ends_without(const Room *room, int seat, bool dropped)
{
    const RoomKind kind = room->shared.lobby.kind;
    if (kind == ROOM_FRIENDS)
        return room->members.count == 1 && room->held_count == 0;
    if (seat == NO_SEAT || (dropped && kind != ROOM_PAIR))
        return false;
    return kind != ROOM_PUBLIC ||
           (shared_game_held_seats(&room->shared) == seat_bit(seat) && room->held_count == 0);
}

/* If the room ends, the member stays connected, to be told whether the game was saved. */
static void remove_member(Room *room, int index, bool dropped)
{
    const int seat = room->members.items[index].seat;
    if (seat != NO_SEAT && !dropped && (lobby_ready(&room->shared.lobby) & ~seat_bit(seat)))
        live_game_leave(&room->shared.live, seat);
    room->over = ends_without(room, seat, dropped);
    if (room->over)
        return;
    members_remove(&room->members, index, dropped ? FAREWELL_NONE : FAREWELL_OPEN);
    if (seat != NO_SEAT)
        shared_game_leave(&room->shared, seat, dropped);
}

/* Whoever has stayed away counts as having left, unless nobody has waited for them. */
static void end_if_overdue(Room *room)
{
    shared_game_count_wait(&room->shared, room->now);
    const int seat = shared_game_overdue_seat(&room->shared);
    if (seat != NO_SEAT && lobby_seats(&room->shared.lobby, PRESENCE_HERE))
        live_game_leave(&room->shared.live, seat);
    room->over = seat != NO_SEAT;
}

/* Asks the players in those seats to show that their terminals still answer. A player who does not
 * answer in time counts as stalled. */
static void probe(Room *room, SeatSet seats)
{
    for (int i = 0; i < room->members.count; i++) {
        Member *member = &room->members.items[i];
        if (member->seat != NO_SEAT && seats_have(seats, member->seat) &&
            member->answer_deadline == 0) {
            member->answer_deadline = room->now + MESSAGE_ANSWER_SECONDS;
            member->unsent.probe = member->needs_frame = true;
        }
    }
}

static void handle_request(Room *room, int seat, Request request)
{
    const Lobby *lobby = &room->shared.lobby;
    const SeatMoves moves = shared_game_request(&room->shared, seat, request);
    /* Without a probe, a ready player could wait for ever for one whose connection has died. */
    if (request.kind == REQUEST_READY && lobby->paused)
        probe(room, lobby_seats(lobby, PRESENCE_HERE) & ~lobby_ready(lobby));
    for (int i = 0; i < room->members.count; i++)
        if (room->members.items[i].seat != NO_SEAT)
            room->members.items[i].seat = moves.to[room->members.items[i].seat];
}

/* Returns when the player will count as stalled; INFINITY if the room is not waiting for them. */
static double stall_time(const Room *room, const Member *member)
{
    if (member->seat == NO_SEAT ||
        room->shared.lobby.players[member->seat].presence == PRESENCE_STALLED)
        return INFINITY;
    return lesser(member->answer_deadline > 0 ? member->answer_deadline : INFINITY,
                  member->blocked_at > 0 ? member->blocked_at + MESSAGE_ANSWER_SECONDS : INFINITY);
}

/* Handles every request that has come from one member. Returns false if the member has left. */
static bool read_requests(Room *room, int index)
{
    Member *member = &room->members.items[index];
    Request request;
    MemberStatus status;
    while ((status = member_read(member, room->now, &request)) != MEMBER_IDLE) {
        if (status == MEMBER_LOST || request.kind == REQUEST_LEAVE) {
            remove_member(room, index, status == MEMBER_LOST);
            return false;
        }
        if (member->seat != NO_SEAT)
            handle_request(room, member->seat, request);
    }
    if (room->now >= stall_time(room, member)) {
        member->answer_deadline = 0;
        handle_request(room, member->seat, (Request){REQUEST_STALLED});
    }
    return true;
}

static Claim claim_of(const PendingClient *client)
{
    const Greeting *greeting = &client->greeting;
    return (Claim){client->account,    greeting->name,
                   greeting->guard,    greeting->aim,
                   greeting->identity, greeting->names_seat ? greeting->seat : CLAIM_ANY_SEAT};
}

static int watcher_count(const Room *room)
{
    return room->members.count - seats_count(lobby_connected(&room->shared.lobby));
}

static void ask_for_seat(Room *room, PendingClient *client, SeatSet seats)
{
    buffer_clear(&room->scratch);
    message_write_question(&room->shared.lobby, seats, &room->scratch);
    stream_send(client->fd, &room->scratch);
    acceptor_refuse(client, REFUSAL_NONE);
}

static void admit(Room *room, PendingClient *client)
{
    const Claim claim = claim_of(client);
    const bool watches = client->greeting.watch;
    const SeatSet doubtful = watches ? 0 : shared_game_doubtful_seats(&room->shared, &claim);
    if (doubtful) {
        ask_for_seat(room, client, doubtful);
        return;
    }
    const int seat = watches ? NO_SEAT : shared_game_sit(&room->shared, &claim);
    if (watches ? watcher_count(room) == ROOM_MAX_WATCHERS : seat == NO_SEAT) {
        acceptor_refuse(client, REFUSAL_FULL);
        return;
    }
    for (int i = room->members.count - 1; i >= 0 && !watches; i--)
        if (room->members.items[i].seat == seat)
            members_remove(&room->members, i, FAREWELL_REPLACED);
    members_add(&room->members, client, seat, room->now);
    room->visited = true;
    if (room->shared.lobby.kind == ROOM_PAIR && room->members.count == ROOM_MIN_SEATS)
        acceptor_close(&room->acceptor);
}

/* Returns the seats that this client may already hold, on a connection that has died unnoticed. */
static SeatSet seats_to_probe(const Room *room, const PendingClient *client)
{
    const SharedGame *shared = &room->shared;
    const Claim claim = claim_of(client);
    if (client->greeting.watch || shared->lobby.kind == ROOM_PAIR || claim.name.chosen)
        return 0;
    return lobby_own_seats(&shared->lobby, shared->claims, &claim) &
           lobby_seats(&shared->lobby, PRESENCE_HERE);
}

/* Admits the held clients whose probes have ended. Then it accepts a new client, and holds that one
 * if a seat must be probed first. */
static void admit_clients(Room *room)
{
    PendingClient client;
    SeatSet unanswered = 0;
    for (int i = 0; i < room->members.count; i++)
        if (room->members.items[i].answer_deadline > 0)
            unanswered |= seat_bit(room->members.items[i].seat);
    int still_held = 0;
    for (PendingClient *held = room->held; held < room->held + room->held_count; held++) {
        if (seats_to_probe(room, held) & unanswered)
            room->held[still_held++] = *held;
        else
            admit(room, held);
    }
    room->held_count = still_held;
    if (!acceptor_accept(&room->acceptor, room->now, &client))
        return;
    const SeatSet to_probe = seats_to_probe(room, &client);
    if (to_probe && room->held_count < MAX_SEATS) {
        room->held[room->held_count++] = client;
        probe(room, to_probe);
    } else {
        admit(room, &client);
    }
}

static void queue_lobby_changes(Room *room)
{
    Lobby *lobby = &room->shared.lobby;
    lobby->watchers = watcher_count(room);
    buffer_clear(&room->scratch);
    schema_write(LOBBY_SCHEMA, lobby, &room->scratch);
    if (strcmp(buffer_text(&room->scratch), buffer_text(&room->lobby_text)) == 0)
        return;
    buffer_clear(&room->lobby_text);
    buffer_put(&room->lobby_text, buffer_text(&room->scratch));
    members_queue_lobby(&room->members);
    post_entry(room);
}

static void send_frames(Room *room)
{
    const SharedGame *shared = &room->shared;
    Members *members = &room->members;
    const bool running =
        !shared->lobby.paused && shared->lobby.playing && !session_over(&shared->session);
    if (members_send(members, &shared->live, &shared->lobby, running, room->now))
        members->next_frame =
            greater(members->next_frame + FRAME_SECONDS, room->now + FRAME_SECONDS / 2);
}

void room_advance(Room *room, double now)
{
    room->now = now;
    if (room->opened_at == 0)
        room->opened_at = now;
    shared_game_advance(&room->shared, now);
    for (int i = 0; i < room->members.count && !room->over;)
        if (read_requests(room, i))
            i++;
    room->over = room->over || (!room->visited && now >= room->opened_at + OPENING_SECONDS);
    if (room->over)
        return;
    admit_clients(room);
    end_if_overdue(room);
    queue_session_changes(room);
    queue_lobby_changes(room);
    send_frames(room);
}

void room_add_polls(const Room *room, PollSet *polls)
{
    acceptor_add_polls(&room->acceptor, room->now, polls);
    shared_game_add_polls(&room->shared, polls);
    members_add_polls(&room->members, polls);
    for (int i = 0; i < room->members.count; i++)
        poll_set_until(polls, stall_time(room, &room->members.items[i]));
    if (live_game_moving(&room->shared.live))
        poll_set_until(polls, room->members.next_frame);
    if (!room->visited)
        poll_set_until(polls, room->opened_at + OPENING_SECONDS);
}

typedef struct {
    Session *session;
    SharedOptions options;
    Room *room;
} RoomStart;

/* Runs in the room's new process, and reports the number of its socket. */
static bool open_room(void *context, int *socket, Error *error)
{
    RoomStart *start = context;
    Room *room = start->room = calloc(1, sizeof *room);
    if (!room)
        return error_system(error, "cannot open a room");
    if (!acceptor_open(&room->acceptor, error))
        return false;
    *socket = join_code_socket(&room->acceptor.code);
    if (room_open(room, start->session, start->options, error))
        return true;
    room_close(room);
    return false;
}

static void run_room(void *context)
{
    Room *room = ((RoomStart *)context)->room;
    for (room_advance(room, clock_now()); !room->over && !signals_ending();
         room_advance(room, clock_now())) {
        PollSet polls = poll_set_new();
        room_add_polls(room, &polls);
        poll_set_wait(&polls);
    }
    room_close(room);
}

bool room_start(Session *session, SharedOptions options, int *socket, Error *error)
{
    Session fresh = {0};
    if (!session) {
        options.setup.seed = entropy_seed();
        for (int seat = 0; seat < MAX_SEATS; seat++)
            options.setup.pilots[seat] = pilot_person(false, false);
        if (!session_start(&fresh, &options.setup, error))
            return false;
    }
    RoomStart start = {session ? session : &fresh, options};
    const BackgroundResult result = background_serve((BackgroundJob){open_room, &start}, run_room);
    session_close(&fresh);
    *socket = result.value;
    *error = result.error;
    return result.done;
}

static bool find_fullest_with_seat(RoomKind kind, int *socket)
{
    const int seats = kind == ROOM_PAIR ? ROOM_MIN_SEATS : MAX_SEATS;
    Directory directory;
    int players = -1;
    directory_list(&directory, kind);
    for (const RoomEntry *room = directory.rooms; room < directory.rooms + directory.count;
         room++) {
        if (room->players < seats && room->players > players) {
            players = room->players;
            *socket = join_code_socket(&room->code);
        }
    }
    return players >= 0;
}

/* The lock is a socket's name, since a name has one holder at a time and a kill frees it. */
MatchmakerStatus room_match(SharedOptions options, int *socket, Error *error)
{
    char name[SOCKET_NAME_SIZE];
    ServerSocket lock;
    utf8_format(name, sizeof name, "matchmaker-%lu", account_number());
    const SocketStatus status = socket_listen(&lock, name, SOCKET_OWN_ACCOUNT, error);
    if (status != SOCKET_LISTENING)
        return status == SOCKET_IN_USE ? MATCHMAKER_BUSY : MATCHMAKER_FAILED;
    const bool found =
        find_fullest_with_seat(options.kind, socket) || room_start(NULL, options, socket, error);
    socket_stop_listening(&lock);
    return found ? MATCHMAKER_FOUND : MATCHMAKER_FAILED;
}
