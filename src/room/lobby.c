#include "room/lobby.h"

#include "engine/rng.h"
#include "games/game.h"
#include "os/account.h"

#include <limits.h>

_Static_assert((int)PLAYER_NAME_SIZE == (int)SCHEMA_TEXT_SIZE, "a name is a text field");

static const char *const PRESENCE_NAMES[] = {"none", "here", "stalled", "gone", NULL};
const char *const ROOM_KIND_NAMES[] = {"friends", "challenge", "public", "pair", NULL};

static const Field ROOM_FIELDS[] = {
    TEXT_FIELD("code", Lobby, code),
    WHOLE_FIELD("home", Lobby, home),
    WHOLE_FIELD("round", Lobby, round),
    SWITCH_FIELD("playing", Lobby, playing),
    SWITCH_FIELD("paused", Lobby, paused),
    SWITCH_FIELD("resumed", Lobby, resumed),
    INT_FIELD("rules", Lobby, rule_set, LOBBY_SAVED_RULES, INT_MAX),
    INT_FIELD("opponent", Lobby, opponent, 0, GAME_MAX_PILOTS),
    INT_FIELD("watchers", Lobby, watchers, 0, ROOM_MAX_WATCHERS),
    SWITCH_FIELD("held", Lobby, held),
    CHOICE_FIELD("kind", Lobby, kind, ROOM_KIND_NAMES),
    SWITCH_FIELD("saved", Lobby, saved),
    {0},
};

static const Field PLAYER_FIELDS[] = {
    TEXT_FIELD("name", Player, name),
    CHOICE_FIELD("presence", Player, presence, PRESENCE_NAMES),
    SWITCH_FIELD("ready", Player, ready),
    INT_FIELD("wins", Player, wins, 0, INT_MAX),
    {0},
};

const SchemaLine LOBBY_SCHEMA[] = {
    SCHEMA_LINE("room", ROOM_FIELDS),
    SCHEMA_LIST("player", PLAYER_FIELDS, Lobby, players, seat_count),
    {0},
};

SeatSet lobby_seats(const Lobby *lobby, Presence presence)
{
    SeatSet seats = 0;
    for (int seat = 0; seat < lobby->seat_count; seat++)
        if (lobby->players[seat].presence == presence)
            seats |= seat_bit(seat);
    return seats;
}

SeatSet lobby_connected(const Lobby *lobby)
{
    return lobby_seats(lobby, PRESENCE_HERE) | lobby_seats(lobby, PRESENCE_STALLED);
}

SeatSet lobby_ready(const Lobby *lobby)
{
    SeatSet seats = 0;
    for (int seat = 0; seat < lobby->seat_count; seat++)
        if (lobby->players[seat].ready)
            seats |= seat_bit(seat);
    return seats;
}

uint64_t lobby_home(const char *folder)
{
    return rng_hash(account_number(), folder);
}
