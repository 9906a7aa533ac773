#include "arcade/visitors.h"

#include "os/descriptor.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_SOCKET = JOIN_CODE_SOCKETS, LAST_SOCKET = FIRST_SOCKET + LIMITS_MAX_VISITORS - 1 };

/* Visits of two releases meet during an upgrade, so the status file has versions. The first had no
 * header, and its readers skip a file that has one. */
enum { STATUS_VERSION = 2 };

static const char *const ACTIVITY_NAMES[] = {"menu", "watching", "alone", "duel", "melee", NULL};

static const Field FIELDS[] = {
    INT_FIELD("socket", Visitor, socket, FIRST_SOCKET, LAST_SOCKET),
    WHOLE_FIELD("player", Visitor, player),
    WHOLE_FIELD("key", Visitor, key),
    TEXT_FIELD("name", Visitor, name),
    INT_FIELD("rating", Visitor, rating, INT_MIN, INT_MAX),
    SWITCH_FIELD("watchable", Visitor, watchable),
    SWITCH_FIELD("challengeable", Visitor, challengeable),
    CHOICE_FIELD("activity", Visitor, activity, ACTIVITY_NAMES),
    TEXT_FIELD("doing", Visitor, doing),
    INT_FIELD("room", Visitor, room, NO_ROOM, JOIN_CODE_SOCKETS - 1),
    WHOLE_FIELD("challenge", Visitor, challenge),
    INT_FIELD("challenged", Visitor, challenged, 0, LAST_SOCKET),
    WHOLE_FIELD("answered", Visitor, answered),
    TEXT_FIELD("address", Visitor, address, .since = 2),
    SWITCH_FIELD("stalled", Visitor, stalled, .since = 2),
    INT_FIELD("messages", Visitor, message_version, 0, INT_MAX, .since = 2),
    {0},
};

static const SchemaLine SCHEMA[] = {SCHEMA_LINE("visitor", FIELDS), {0}};

int visitors_listen(Acceptor *acceptor, int max_visitors, int extra_places, Error *error)
{
    const int places =
        max_visitors > 0 ? int_min(max_visitors + extra_places, LIMITS_MAX_VISITORS) : 0;
    for (int socket = FIRST_SOCKET; socket < FIRST_SOCKET + places; socket++) {
        const SocketStatus status = acceptor_open_at(acceptor, socket, (JoinCode){0}, error);
        if (status == SOCKET_LISTENING || status == SOCKET_FAILED)
            return status == SOCKET_LISTENING ? socket : -1;
    }
    if (max_visitors == 0)
        error_set(error, "the arcade is closed for now; try again later");
    else
        error_set(error, "the arcade is full, with %d visitor%s at once; try again in a while",
                  max_visitors, plural(max_visitors));
    return -1;
}

bool visitors_post(const Acceptor *acceptor, const Visitor *visitor)
{
    Buffer status = {0};
    buffer_printf(&status, "spaceballs-visitor %d\n", STATUS_VERSION);
    schema_write(SCHEMA, visitor, &status);
    const bool written = socket_write_status_file(&acceptor->socket, buffer_text(&status));
    buffer_free(&status);
    return written;
}

/* Returns false for a room's status file, which is listed with the visitors' files. */
static bool read_status(const char *status, Visitor *visitor)
{
    Reader reader;
    Error ignored;
    *visitor = (Visitor){0};
    reader_start(&reader, (Source){"status", status, strlen(status)}, &ignored);
    if (!reader_header(&reader, "visitor", STATUS_VERSION, false) ||
        !schema_read(SCHEMA, visitor, &reader))
        return false;
    if (visitor->message_version != MESSAGE_VERSION) { /* we could not share a game */
        visitor->watchable = visitor->challengeable = false;
        visitor->challenge = 0;
    }
    return true;
}

static void add_visitor(void *context, const char *status)
{
    Visitors *visitors = context;
    if (visitors->count < LIMITS_MAX_VISITORS)
        visitors->count += read_status(status, &visitors->items[visitors->count]);
}

static int compare_visitors(const void *first, const void *second)
{
    const Visitor *a = first;
    const Visitor *b = second;
    int i = 0;
    while (a->name[i] && tolower((unsigned char)a->name[i]) == tolower((unsigned char)b->name[i]))
        i++;
    const int order = tolower((unsigned char)a->name[i]) - tolower((unsigned char)b->name[i]);
    return order ? order : a->socket - b->socket;
}

void visitors_list(Visitors *visitors)
{
    visitors->count = 0;
    socket_list_status_files(add_visitor, visitors);
    qsort(visitors->items, (size_t)visitors->count, sizeof *visitors->items, compare_visitors);
}

const Visitor *visitors_at(const Visitors *visitors, int socket)
{
    for (int i = 0; i < visitors->count; i++)
        if (visitors->items[i].socket == socket)
            return &visitors->items[i];
    return NULL;
}

bool visitors_may_watch(const Visitors *visitors, const Visitor *visitor)
{
    bool allowed = visitor->watchable && visitor->activity >= ACTIVITY_ALONE;
    for (int i = 0; i < visitors->count && visitor->activity == ACTIVITY_DUEL; i++)
        if (visitors->items[i].room == visitor->room)
            allowed = allowed && visitors->items[i].watchable;
    return allowed;
}

void visitors_wake(int socket)
{
    char name[SOCKET_NAME_SIZE];
    join_code_socket_name(socket, name);
    int fd = socket_connect(name);
    descriptor_close(&fd);
}

static void wake_if_theirs(void *player, const char *status)
{
    Visitor visitor;
    if (read_status(status, &visitor) && visitor.player == (uint64_t)(*(const int64_t *)player))
        visitors_wake(visitor.socket);
}

void visitors_wake_player(int64_t player)
{
    socket_list_status_files(wake_if_theirs, &player);
}

bool visitors_dismiss(int socket, Dismissal reason)
{
    char name[SOCKET_NAME_SIZE];
    join_code_socket_name(socket, name);
    return socket_signal_server(name, (int)reason);
}

int visitors_dismiss_all(Dismissal reason)
{
    int count = 0;
    for (int socket = 0; socket <= LAST_SOCKET; socket++)
        count += visitors_dismiss(socket, reason);
    return count;
}
