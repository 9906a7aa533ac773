/* A game that several people play, with its lobby: when it starts, waits and goes on, who flies the
 * seats that nobody does, and what is played next. It knows of no sockets, and no game by name. */
#pragma once

#include "room/messages.h"
#include "room/seating.h"
#include "store/autosave.h"

typedef struct {
    const Paths *paths;
    AutosaveOptions autosave;
    bool resumed; /* the session comes from a save */
    Setup setup;  /* otherwise, what it was started with. Its map must outlive the game. */
    bool guard;   /* people may start with it on */
    RoomKind kind;
    GameListener
        listener; /* one more, of whoever opens the room; it has no type if there is none */
} SharedOptions;

typedef struct {
    Session session;
    LiveGame live;
    Lobby lobby;
    Claim claims[MAX_SEATS];
    SharedOptions options;
    Autosave autosave;
    bool begun;      /* this session has been played, and so has its autosave */
    int first_seat;  /* for the first who comes; then NO_SEAT */
    double lobby_at; /* when the result gives way to the lobby; 0 if none is showing */
    bool changed;    /* the session has, other than by a step; for the owner to clear */
} SharedGame;

/* `shared` is zeroed, but for where its live game sends warnings. It takes over the session, even
 * if it fails. Close it either way, and do not move it. */
bool shared_game_open(SharedGame *shared, Session *session, SharedOptions options, Error *error);

/* Returns whether it has left a save. */
bool shared_game_close(SharedGame *shared);

/* Gives the newcomer their own seat, whoever is in it, or else the best that is free. NO_SEAT if
 * there is none. */
int shared_game_sit(SharedGame *shared, const Claim *newcomer);

void shared_game_leave(SharedGame *shared, int seat);

/* For each seat, the one that its player has now. They move when a game with fewer is chosen. */
typedef struct {
    int to[MAX_SEATS];
} SeatMoves;

SeatMoves shared_game_request(SharedGame *shared, int seat, Request request);

void shared_game_advance(SharedGame *shared, double now);
void shared_game_add_polls(const SharedGame *shared, PollSet *polls);
