#include "room/directory.h"

#include "games/registry.h"
#include "text/utf8.h"

#include <float.h>
#include <inttypes.h>
#include <string.h>

void directory_post(const ServerSocket *socket, RoomEntry *entry, const Game *game,
                    const Lobby *lobby, const uint64_t holders[MAX_SEATS])
{
    const SeatSet connected = lobby_connected(lobby);
    const char *name = connected ? lobby->players[seats_first(connected)].name : "";
    Buffer status = {0};
    if (entry->game == game && entry->players == seats_count(connected) &&
        entry->playing == lobby->playing && strcmp(entry->first_name, name) == 0 &&
        memcmp(entry->holders, holders, sizeof entry->holders) == 0)
        return;
    *entry = (RoomEntry){entry->code, entry->opened,          lobby->kind,
                         game,        seats_count(connected), lobby->playing};
    utf8_format(entry->first_name, sizeof entry->first_name, "%s", name);
    buffer_printf(&status, "room %s %.6f %s %d %s %s", entry->code.text, entry->opened, game->name,
                  entry->players, choice_switch_name(entry->playing), ROOM_KIND_NAMES[entry->kind]);
    buffer_word(&status, name);
    memcpy(entry->holders, holders, sizeof entry->holders);
    buffer_put(&status, "\nholders");
    for (int seat = 0; seat < MAX_SEATS; seat++)
        buffer_printf(&status, " %" PRIu64, holders[seat]);
    socket_write_status_file(socket, buffer_text(&status));
    buffer_free(&status);
}

static bool read_holders(Reader *reader, uint64_t holders[MAX_SEATS])
{
    bool read = reader_next(reader) && reader->count == 1 + MAX_SEATS;
    for (int seat = 0; read && seat < MAX_SEATS; seat++)
        read = reader_whole(reader, 1 + seat, "the holder", &holders[seat]);
    return read;
}

static bool read_entry(const char *status, RoomEntry *entry)
{
    Reader reader;
    Error ignored;
    int kind = 0;
    reader_start(&reader, (Source){"status", status, strlen(status)}, &ignored);
    if (!reader_expect(&reader, "room CODE OPENED GAME PLAYERS PLAYING KIND NAME") ||
        !reader_choice(&reader, 6, "kind", ROOM_KIND_NAMES, &kind))
        return false;
    entry->kind = (RoomKind)kind;
    reader_text(&reader, 7, entry->first_name, sizeof entry->first_name);
    return join_code_parse(&entry->code, reader.words[1], &ignored) &&
           reader_real(&reader, 2, "the date", 0, DBL_MAX, &entry->opened) &&
           registry_read(&reader, 3, &entry->game) &&
           reader_int(&reader, 4, "the players", 0, MAX_SEATS, &entry->players) &&
           reader_switch(&reader, 5, "playing", &entry->playing) &&
           read_holders(&reader, entry->holders);
}

static void insert(void *context, const char *status)
{
    Directory *directory = context;
    RoomEntry entry = {0};
    int place = directory->count;
    if (!read_entry(status, &entry) || entry.kind != directory->kind)
        return;
    for (; place > 0 && directory->rooms[place - 1].opened < entry.opened; place--)
        if (place < DIRECTORY_MAX_ROOMS)
            directory->rooms[place] = directory->rooms[place - 1];
    if (place < DIRECTORY_MAX_ROOMS)
        directory->rooms[place] = entry;
    directory->count = int_min(directory->count + 1, DIRECTORY_MAX_ROOMS);
}

void directory_list(Directory *directory, RoomKind kind)
{
    directory->kind = kind;
    directory->count = 0;
    socket_list_status_files(insert, directory);
}

typedef struct {
    uint64_t identity;
    RoomEntry found;
} Search;

static void note_if_held(void *context, const char *status)
{
    Search *search = context;
    RoomEntry entry = {0};
    if (!read_entry(status, &entry))
        return;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (entry.holders[seat] == search->identity && entry.opened > search->found.opened)
            search->found = entry;
}

bool directory_find_holder(uint64_t identity, RoomEntry *found)
{
    Search search = {identity};
    socket_list_status_files(note_if_held, &search);
    *found = search.found;
    return found->game != NULL;
}
