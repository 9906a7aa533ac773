/* A game that several people play, with its lobby: when it starts, waits and goes on, who flies the
 * seats that nobody does, and what is played next. It knows of no sockets, and no game by name. */
#pragma once

#include "room/messages.h"
#include "room/seating.h"
#include "store/autosave.h"

typedef struct SharedGame SharedGame;

/* Follows a game for whoever opened its room. Any function may be NULL. */
typedef struct {
    void (*began)(void *context, const SharedGame *shared); /* a round, with no step yet */
    void (*stepped)(void *context, const SharedGame *shared);
    void (*leaving)(void *context, const SharedGame *shared, int seat);
    void *context;
} SharedObserver;

typedef struct {
    const Paths *paths;
    AutosaveOptions autosave;
    bool resumed; /* the session comes from a save */
    Setup setup;  /* otherwise, what it was started with. Its map must outlive the game. */
    bool guard;   /* people may start with it on */
    RoomKind kind;
    SharedObserver observer;
} SharedOptions;

struct SharedGame {
    LiveGame live; /* its observer is the owner's, and must call shared_game_stepped() */
    Lobby lobby;
    Claim claims[SEATS_MAX];
    SharedOptions options;
    Autosave autosave;
    bool begun;      /* this session has been played, and so has its autosave */
    int first_seat;  /* for the first who comes; then NO_SEAT */
    double lobby_at; /* when the result gives way to the lobby; 0 if none is showing */
    bool changed;    /* the session has, other than by a step; for the owner to clear */
};

/* Takes over the session, even if it fails. Close it either way. It must not be moved. */
bool shared_game_open(SharedGame *shared, Session *session, SharedOptions options, Error *error);

/* Returns whether it has left a save. */
bool shared_game_close(SharedGame *shared);

/* Gives the newcomer their own seat, whoever is in it, or else the best that is free. NO_SEAT if
 * there is none. */
int shared_game_sit(SharedGame *shared, const Claim *newcomer);

void shared_game_leave(SharedGame *shared, int seat);

/* For each seat, the one that its player has now. They move when a game with fewer is chosen. */
typedef struct {
    int to[SEATS_MAX];
} SeatMoves;

SeatMoves shared_game_request(SharedGame *shared, int seat, Request request);

void shared_game_stepped(SharedGame *shared);
void shared_game_advance(SharedGame *shared, double now);
void shared_game_add_polls(const SharedGame *shared, PollSet *polls);
