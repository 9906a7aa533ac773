#include "room/room_process.h"

#include "os/clock.h"
#include "os/signals.h"
#include "room/room.h"

#include <stdlib.h>

typedef struct {
    Session *session;
    SharedOptions options;
    bool kiosk;
    Room *room;
} Launch;

/* `value` is the socket's number or, in a kiosk, the status of listening. */
static bool open_room(void *context, int *value, Error *error)
{
    Launch *launch = context;
    Room *room = calloc(1, sizeof *room);
    launch->room = room;
    if (!room)
        return error_system(error, "cannot open a room");
    if (launch->kiosk)
        *value = (int)listener_open_at(&room->listener, JOIN_CODE_KIOSK_SOCKET, error);
    else if (listener_open(&room->listener, error))
        *value = join_code_socket(&room->listener.code);
    if (room->listener.socket.fd < 0)
        return false;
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

static BackgroundResult start(Launch launch)
{
    return background_serve((BackgroundJob){open_room, &launch}, run_room);
}

bool room_process_start(Session *session, SharedOptions options, int *socket, Error *error)
{
    const BackgroundResult result = start((Launch){session, options});
    *socket = result.value;
    *error = result.error;
    return result.done;
}

bool room_process_start_kiosk(Session *session, SharedOptions options, Error *error)
{
    const BackgroundResult result = start((Launch){session, options, .kiosk = true});
    *error = result.error;
    return result.done || result.value == SOCKET_IN_USE;
}
