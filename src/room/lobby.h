/* What everybody in a room is shown besides the game: who sits where, and what they wait for. */
#pragma once

#include "games/seats.h"
#include "room/player_name.h"
#include "text/schema.h"

enum { ROOM_MIN_SEATS = 2, ROOM_MAX_WATCHERS = 32 };

typedef enum {
    PRESENCE_NONE, /* a pilot has the seat, or it waits for somebody */
    PRESENCE_HERE,
    PRESENCE_STALLED, /* still connected, but their terminal does not answer */
    PRESENCE_GONE,    /* the seat is kept for them until the next round */
} Presence;

/* The person in a seat. */
typedef struct {
    char name[PLAYER_NAME_SIZE];
    Presence presence;
    bool ready; /* to begin; once play has, at the controls */
    int wins;   /* in this room, at any game */
} Player;

/* Only a room of friends shows its code. The others are found by the matchmaker or by a challenge.
 */
typedef enum {
    ROOM_FRIENDS,
    ROOM_CHALLENGE, /* an arcade's duel; its game is fixed, and it ends when either player leaves */
    ROOM_PUBLIC, /* an arcade's melee; its game is fixed, and a round starts once anybody is ready
                  */
    ROOM_PAIR,   /* two visitors of a kiosk; it ends when either of them leaves */
} RoomKind;

extern const char *const ROOM_KIND_NAMES[];

/* In the place of a rule set: that of a saved game, which only the game knows. */
enum { LOBBY_SAVED_RULES = -1 };

typedef struct {
    RoomKind kind;
    char code[SCHEMA_TEXT_SIZE]; /* empty unless the kind is ROOM_FRIENDS */
    uint64_t home;               /* stands for the folder in which the room keeps its replays */
    uint64_t round;              /* changes with every new game or round */
    bool playing;                /* if not, the lobby shows */
    bool paused;
    bool held;    /* no steps come, though nobody has paused */
    bool resumed; /* a saved game waits, so there is nothing to choose */
    bool saved;   /* the game has a save on the disk, which outlasts a room that is killed */
    int rule_set;
    int opponent; /* where no substitute fills the empty seats: a pilot's place from 1, or 0 */
    int watchers;
    int seat_count;
    Player players[MAX_SEATS];
} Lobby;

extern const SchemaLine LOBBY_SCHEMA[];

/* What the players choose between rounds. */
typedef enum { CHOICE_GAME, CHOICE_SEATS, CHOICE_RULES, CHOICE_OPPONENT, CHOICE_COUNT } LobbyChoice;

/* The seats of those who have that presence. */
SeatSet lobby_seats(const Lobby *lobby, Presence presence);

/* Of those who are here or stalled. */
SeatSet lobby_connected(const Lobby *lobby);

SeatSet lobby_ready(const Lobby *lobby);

/* The `home` of a state folder. */
uint64_t lobby_home(const char *folder);
