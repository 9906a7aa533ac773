/* A room's lobby: who sits in which seat, who is ready, and what the players can choose between
 * rounds. Every client is sent a copy. */
#pragma once

#include "play/session.h"
#include "room/player_name.h"
#include "text/schema.h"

enum { ROOM_MIN_SEATS = 2, ROOM_MAX_WATCHERS = 32 };

/* Long enough to connect again, and short enough that the others will stay. */
enum { ROOM_WAIT_SECONDS = 30 };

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
    bool ready; /* ready to begin or, during play, at the controls */
    int wins;   /* games won in this room, of any kind */
} Player;

/* Only ROOM_FRIENDS shows its code. The matchmaker or a challenge leads to the other kinds. */
typedef enum {
    ROOM_FRIENDS,
    ROOM_CHALLENGE, /* an arcade's duel; it ends when either player leaves, or stays away */
    ROOM_PUBLIC,    /* an arcade's melee; a round starts once anybody is ready */
    ROOM_PAIR,      /* two visitors of a kiosk; it ends when either of them leaves */
} RoomKind;

extern const char *const ROOM_KIND_NAMES[];

/* The `rule_set` of a resumed game, whose rules are known only from its state. */
enum { LOBBY_SAVED_RULES = -1 };

typedef struct {
    RoomKind kind;
    char code[SCHEMA_TEXT_SIZE]; /* empty unless the kind is ROOM_FRIENDS */
    uint64_t folder_hash;        /* identifies the folder that holds the room's replays */
    uint64_t round;              /* changes with every new game or round */
    bool playing;                /* false while the lobby is on screen */
    bool paused;
    bool held;    /* no steps are being taken, although nobody has paused */
    bool resumed; /* a saved game waits, so there is nothing to choose */
    bool saved;   /* the game has a save on the disk, which outlasts a room that is killed */
    int rule_set;
    int ship, difficulty; /* as in a Setup */
    int opponent;         /* for empty seats: 1 + an index in game->pilots, or 0 for a person */
    int watchers;
    int wait_seconds; /* until the room stops waiting for an absent player; 0 if it awaits none */
    int seat_count;
    Player players[MAX_SEATS];
} Lobby;

extern const SchemaLine LOBBY_SCHEMA[];

/* What the players choose between rounds. */
typedef enum {
    CHOICE_GAME,
    CHOICE_SEATS,
    CHOICE_RULES,
    CHOICE_SHIP,
    CHOICE_DIFFICULTY,
    CHOICE_OPPONENT,
    CHOICE_COUNT
} LobbyChoice;

/* Returns the seats whose players have that presence. */
SeatSet lobby_seats(const Lobby *lobby, Presence presence);

/* Returns the seats whose players are here or stalled. */
SeatSet lobby_connected(const Lobby *lobby);

SeatSet lobby_ready(const Lobby *lobby);

/* Returns the `folder_hash` of this account's state folder. */
uint64_t lobby_folder_hash(const char *folder);

/* Whether the lobby lets its players change that choice now. */
bool lobby_offers(const Lobby *lobby, const Game *game, LobbyChoice choice);

/* Whether play is waiting for a player who may never return, so that the others may go back to the
 * lobby. */
bool lobby_may_stop_waiting(const Lobby *lobby, const Session *session);

/* Returns a room's usual setup for the game, without a seed or pilots. */
Setup lobby_default_setup(const Game *game);

/* Returns the setup that the lobby shows, without a seed or pilots. */
Setup lobby_setup(const Lobby *lobby, const Game *game);

/* Returns the setup in which the choice has its next value (`step` 1) or its previous one (-1). It
 * has a seat for everybody who is connected. Not for CHOICE_OPPONENT. */
Setup lobby_next_setup(const Lobby *lobby, const Game *game, LobbyChoice choice, int step);

int lobby_next_opponent(const Lobby *lobby, const Game *game, int step);

/* Returns the seats of the players for whom the room is counting down. */
SeatSet lobby_awaited(const Lobby *lobby, const Session *session);

/* What a newcomer may say in the place of the number of their own seat. */
enum { CLAIM_ANY_SEAT = -1, CLAIM_NEW_SEAT = -2 };

/* Who asks for a seat or holds one. A seat belongs to an account and an identity together or, where
 * either side has no identity, to an account and a name. */
typedef struct {
    unsigned long account;
    PlayerName name; /* as requested; empty if the seat's owner is known only from a save */
    bool guard, aim;
    uint64_t identity; /* stands for an arcade's player or an SSH key; 0 for none */
    int seat;          /* the newcomer's answer, if they have been asked which seat is theirs */
} Claim;

/* Returns the seats that may belong to the newcomer. `claims` has an entry for each seat. */
SeatSet lobby_own_seats(const Lobby *lobby, const Claim *claims, const Claim *newcomer);

/* Returns the own seats that the newcomer may take back. Without a chosen name everybody on an
 * account looks alike, so a seat whose player is still here is then left out. */
SeatSet lobby_returning_seats(const Lobby *lobby, const Claim *claims, const Claim *newcomer);

/* Names the player in that seat, and adds a number if another player has the name. */
void lobby_name_player(Lobby *lobby, int seat, const char *name);
