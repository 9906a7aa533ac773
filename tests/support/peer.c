#include "support/peer.h"

#include "os/descriptor.h"
#include "os/signals.h"
#include "os/socket.h"
#include "store/save.h"
#include "support/test.h"

#include <unistd.h>

enum { MAX_CLIENTS = 64 };

Room peer_room;
Greeting peer_extras;
char peer_answer[MESSAGE_LINE_SIZE];

static Paths paths;
static Client clients[MAX_CLIENTS];
static bool frozen[MAX_CLIENTS];
static int client_count;

static void open_room(Session *session, SharedOptions options)
{
    Error error;
    signals_ignore_write_errors();
    paths_find(&paths);
    options.paths = &paths;
    options.guard = true;
    REQUIRE(room_open(&peer_room, session, options, &error), "%s", error.message);
    room_advance(&peer_room, 1);
}

void peer_open_kind(Setup setup, RoomKind kind, GameListener listener)
{
    Session session;
    Error error;
    setup.pilots[0] = pilot_person(true, true);
    if (setup.seat_count == 0)
        setup.seat_count = setup.game->sharing->seats;
    REQUIRE(acceptor_open(&peer_room.acceptor, &error) && session_start(&session, &setup, &error),
            "%s", error.message);
    open_room(&session, (SharedOptions){.setup = setup, .kind = kind, .listener = listener});
}

void peer_open(Setup setup)
{
    peer_open_kind(setup, ROOM_FRIENDS, (GameListener){0});
}

void peer_open_kiosk(Setup setup)
{
    peer_open_kind(setup, ROOM_PAIR, (GameListener){0});
}

void peer_open_save(const char *path)
{
    Session session;
    Error error;
    REQUIRE(acceptor_open(&peer_room.acceptor, &error) && save_load(&session, path, &error), "%s",
            error.message);
    open_room(&session, (SharedOptions){.resumed = true});
}

static void advance(Client *client)
{
    Error error;
    if (!client_advance(client, peer_room.now, &error))
        REQUIRE(!error.message[0], "%s", error.message);
    if (client->room.probed)
        client_request(client, (Request){REQUEST_ALIVE});
    client->room.probed = false;
}

/* They take real time, and hold copies of the sockets for a moment. */
static void wait_for_writers(void)
{
    for (int i = 0; i < WRITER_COUNT; i++) {
        const Background *writer = &peer_room.shared.autosave.writers[i];
        if (writer->process > 0)
            poll(&(struct pollfd){writer->pipe, POLLIN}, 1, -1);
    }
}

void peer_pass(double seconds)
{
    for (int step = 0; step < seconds / PEER_STEP_SECONDS; step++) {
        if (!peer_room.over)
            room_advance(&peer_room, peer_room.now + PEER_STEP_SECONDS);
        wait_for_writers();
        for (int i = 0; i < client_count; i++)
            if (clients[i].fd >= 0 && !frozen[i])
                advance(&clients[i]);
    }
}

bool peer_send(int fd, const char *text)
{
    return write(fd, text, strlen(text)) == (ssize_t)strlen(text);
}

int peer_call(const char *text)
{
    const JoinCode *code = &peer_room.acceptor.code;
    char name[SOCKET_NAME_SIZE];
    join_code_socket_name(join_code_socket(code), name);
    const int fd = socket_connect(name);
    REQUIRE(fd >= 0 && peer_send(fd, text), "cannot call at %s", name);
    return fd;
}

int peer_greet(JoinCode code, const char *name, bool watch)
{
    Greeting greeting = {code,
                         watch,
                         player_name_default("user"),
                         true,
                         true,
                         peer_extras.identity,
                         peer_extras.names_seat,
                         peer_extras.seat};
    Buffer text = {0};
    ck_assert(!name || player_name_parse(&greeting.name, name, &(Error){0}));
    message_write_greeting(&greeting, &text);
    const int fd = peer_call(text.data);
    buffer_free(&text);
    return fd;
}

bool peer_enter(Client *client, const char *name, bool watch)
{
    Client entering = {peer_greet(peer_room.acceptor.code, name, watch), .room.seat = NO_SEAT};
    for (int i = 0;
         stream_line(entering.fd, &entering.received, peer_answer, sizeof peer_answer) != STREAM_OK;
         i++) {
        REQUIRE(i < 3 / PEER_STEP_SECONDS, "the room does not answer");
        peer_pass(PEER_STEP_SECONDS);
    }
    if (message_read_answer(peer_answer) != REFUSAL_NONE)
        client_close(&entering);
    *client = entering;
    return client->fd >= 0;
}

static Client *add_client(const char *name, bool watch)
{
    REQUIRE(client_count < MAX_CLIENTS, "raise MAX_CLIENTS");
    Client *client = &clients[client_count];
    if (!peer_enter(client, name, watch))
        return NULL;
    client_count++;
    peer_pass(0.1);
    return client;
}

Client *peer_join(const char *name)
{
    return add_client(name, false);
}

Client *peer_watch(void)
{
    return add_client(NULL, true);
}

void peer_ask(Client *client, Request request)
{
    client_request(client, request);
    peer_pass(0.1);
}

void peer_freeze(const Client *client, bool is_frozen)
{
    frozen[client - clients] = is_frozen;
}
