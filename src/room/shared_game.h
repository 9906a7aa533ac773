/* A game that several people play, with its lobby. It decides when play starts, pauses and resumes,
 * who flies the empty seats, and what is played next. It uses no sockets, and names no particular
 * game. */
#pragma once

#include "room/lobby.h"
#include "room/messages.h"
#include "store/autosave.h"

typedef struct {
    const Paths *paths;
    AutosaveOptions autosave;
    bool resumed; /* the session comes from a save */
    Setup setup;  /* the setup of a new session; its map must outlive the game */
    bool guard;   /* players may start with the guard on */
    RoomKind kind;
    GameListener listener; /* an extra listener; its type is NULL for none */
} SharedOptions;

typedef struct {
    Session session;
    LiveGame live;
    Lobby lobby;
    Claim claims[MAX_SEATS];
    SharedOptions options;
    Autosave autosave;
    bool begun;             /* play has begun in this session */
    int first_seat;         /* the seat for the first player to join; NO_SEAT afterwards */
    double lobby_at;        /* when the result gives way to the lobby; 0 if none is showing */
    SeatSet left_by_choice; /* of the seats whose players are gone, those not expected back */
    SeatSet awaited;
    double waited[MAX_SEATS]; /* the seconds of each seat's countdown that have been used */
    double counted_at;        /* when `awaited` and `waited` were last updated */
    bool changed;             /* the session changed outside a step; the owner clears this */
} SharedGame;

/* `shared` must be zeroed, except for its live game's `warn` and `warn_context`. Takes over the
 * session, even if it fails. Close `shared` either way, and do not move it. */
bool shared_game_open(SharedGame *shared, Session *session, SharedOptions options, Error *error);

/* Returns whether a save of the game is left on the disk. */
bool shared_game_close(SharedGame *shared);

/* Gives the newcomer their own seat back, even if it is occupied, or else the best free seat.
 * Returns NO_SEAT if there is none. */
int shared_game_sit(SharedGame *shared, const Claim *newcomer);

/* Returns the seats between which the newcomer must choose before sitting, because nothing shows
 * which is theirs, or whether any is. */
SeatSet shared_game_doubtful_seats(const SharedGame *shared, const Claim *newcomer);

/* `dropped` says that the player has not chosen to leave, and so is expected back. */
void shared_game_leave(SharedGame *shared, int seat, bool dropped);

/* Returns the seats whose players are connected, or expected back. */
SeatSet shared_game_held_seats(const SharedGame *shared);

/* Runs the countdown for absent players. When it runs out, friends go back to their lobby. */
void shared_game_count_wait(SharedGame *shared, double now);

/* Returns a seat whose countdown has run out, or NO_SEAT. The room must then end. */
int shared_game_overdue_seat(const SharedGame *shared);

/* Maps each old seat to its player's new seat. Players move when a game with fewer seats is
 * chosen. */
typedef struct {
    int to[MAX_SEATS];
} SeatMoves;

SeatMoves shared_game_request(SharedGame *shared, int seat, Request request);

void shared_game_advance(SharedGame *shared, double now);
void shared_game_add_polls(const SharedGame *shared, PollSet *polls);
