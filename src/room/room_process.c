#include "room/room_process.h"

#include "os/account.h"
#include "os/clock.h"
#include "os/entropy.h"
#include "os/signals.h"
#include "room/room.h"
#include "text/utf8.h"

#include <stdlib.h>

typedef struct {
    Session *session;
    SharedOptions options;
    Room *room;
} Launch;

/* `value` is the socket's number. */
static bool open_room(void *context, int *value, Error *error)
{
    Launch *launch = context;
    Room *room = calloc(1, sizeof *room);
    launch->room = room;
    if (!room)
        return error_system(error, "cannot open a room");
    if (!listener_open(&room->listener, error))
        return false;
    *value = join_code_socket(&room->listener.code);
    if (room_open(room, launch->session, launch->options, error))
        return true;
    room_close(room);
    return false;
}

static void run_room(void *context)
{
    Room *room = ((Launch *)context)->room;
    for (room_advance(room, clock_now()); !room->over && !signals_ending();
         room_advance(room, clock_now())) {
        PollSet polls = poll_set_new();
        room_add_polls(room, &polls);
        poll_set_wait(&polls);
    }
    room_close(room);
}

bool room_process_start(Session *session, SharedOptions options, int *socket, Error *error)
{
    const BackgroundResult result =
        background_serve((BackgroundJob){open_room, &(Launch){session, options}}, run_room);
    *socket = result.value;
    *error = result.error;
    return result.done;
}

bool room_process_start_new(SharedOptions options, int *socket, Error *error)
{
    Session session;
    options.setup.seed = entropy_seed();
    for (int seat = 0; seat < MAX_SEATS; seat++)
        options.setup.pilots[seat] = pilot_person(false, false);
    const bool started = session_start(&session, &options.setup, error) &&
                         room_process_start(&session, options, socket, error);
    session_close(&session);
    return started;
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

/* A socket's name has one holder at a time, and a killed holder frees it, so it serves as a lock.
 */
MatchmakerStatus room_process_match(SharedOptions options, int *socket, Error *error)
{
    char name[SOCKET_NAME_SIZE];
    SocketListener lock;
    utf8_format(name, sizeof name, "matchmaker-%lu", account_number());
    const SocketStatus status = socket_listen(&lock, name, SOCKET_OWN_ACCOUNT, error);
    if (status != SOCKET_LISTENING)
        return status == SOCKET_IN_USE ? MATCHMAKER_BUSY : MATCHMAKER_FAILED;
    const bool found = find_fullest_with_seat(options.kind, socket) ||
                       room_process_start_new(options, socket, error);
    socket_stop_listening(&lock);
    return found ? MATCHMAKER_FOUND : MATCHMAKER_FAILED;
}
