/* Who is in an arcade now. Each visit listens at a numbered socket, and keeps a note beside it that
 * says what it is doing. So the count is exact, a killed visit leaves nothing that is believed, and
 * none of it needs the database. */
#pragma once

#include "arcade/limits.h"
#include "room/listener.h"

#define VISITORS_FOLDER "sockets"

enum { NO_ROOM = -1 };

typedef enum {
    ACTIVITY_MENU,
    ACTIVITY_WATCHING,
    ACTIVITY_ALONE, /* in a game of their own, which their socket shows */
    ACTIVITY_DUEL,  /* these two are in a room */
    ACTIVITY_MELEE,
} Activity;

typedef struct {
    int socket;      /* its number */
    uint64_t player; /* 0 for a guest */
    uint64_t key;    /* a hash of it; 0 for none */
    char name[PLAYER_NAME_SIZE];
    int rating;
    bool watchable, challengeable;
    Activity activity;
    char doing[SCHEMA_TEXT_SIZE]; /* the same in words, such as "Asteroids" */
    int room;                     /* the number of its socket, or NO_ROOM */
    uint64_t challenge;           /* a random number for one that stands; else 0 */
    int challenged;               /* the socket of whom it is for */
    uint64_t answered;            /* the latest that they have accepted, by a duel, or declined */
} Visitor;

typedef struct {
    int count;
    Visitor items[LIMITS_MAX_VISITORS]; /* by name */
} Visitors;

/* Listens at the first free socket of `most`, and returns its number; -1 on failure. */
int visitors_take_place(Listener *listener, int most, Error *error);

void visitors_post(const Listener *listener, const Visitor *visitor);
void visitors_list(Visitors *visitors);

/* NULL if nobody is there. */
const Visitor *visitors_at(const Visitors *visitors, int socket);

/* Whether others may watch what this one is doing. A duel needs the consent of both. */
bool visitors_may_watch(const Visitors *visitors, const Visitor *visitor);

/* Has a visit, or each of a player's, look again at the notes and at its account. */
void visitors_wake(int socket);
void visitors_wake_player(int64_t player);
