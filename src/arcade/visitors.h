/* Who is in an arcade now. Each visit listens at a numbered socket, and keeps a status file beside
 * it that says what the visitor is doing. So the count is exact, a killed visit's file is ignored,
 * and presence works while SQLite is locked. */
#pragma once

#include "arcade/limits.h"
#include "room/acceptor.h"

#include <signal.h>

#define VISITORS_FOLDER "sockets"

enum { NO_ROOM = -1 };

typedef enum {
    ACTIVITY_MENU,
    ACTIVITY_WATCHING,
    ACTIVITY_ALONE, /* in a game of their own, which their socket broadcasts */
    ACTIVITY_DUEL,  /* in a room, as with ACTIVITY_MELEE */
    ACTIVITY_MELEE,
} Activity;

typedef struct {
    int socket;      /* the number of the visit's socket */
    uint64_t player; /* 0 for a guest */
    uint64_t key;    /* a hash of the SSH key; 0 for none */
    char name[PLAYER_NAME_SIZE];
    int rating;
    bool watchable, challengeable;
    Activity activity;
    char doing[SCHEMA_TEXT_SIZE]; /* the activity in words, such as "Asteroids" */
    int room;                     /* the socket number of their room, or NO_ROOM */
    uint64_t challenge;           /* the random id of their open challenge, or 0 */
    int challenged;               /* the socket number of the visitor whom they challenge */
    uint64_t answered;            /* the id of the last challenge that they accepted or declined */
    char address[SCHEMA_TEXT_SIZE]; /* empty if it is not known */
    bool stalled;                   /* their terminal has stopped answering */
    int message_version;            /* 0 if the status file does not say */
} Visitor;

static inline bool visitor_is_of_earlier_release(const Visitor *visitor)
{
    return visitor->message_version < MESSAGE_VERSION;
}

typedef struct {
    int count;
    Visitor items[LIMITS_MAX_VISITORS]; /* sorted by name */
} Visitors;

/* Listens at the first free visitor's socket, and returns its number; -1 on failure. Unless
 * the arcade is closed, `extra_places` beyond the limit may be used. */
int visitors_listen(Acceptor *acceptor, int max_visitors, int extra_places, Error *error);

/* Writes the visitor's status file. */
bool visitors_post(const Acceptor *acceptor, const Visitor *visitor);
void visitors_list(Visitors *visitors);

/* Returns the visitor at that socket, or NULL. */
const Visitor *visitors_at(const Visitors *visitors, int socket);

/* Whether others may watch this visitor's game. A duel needs the consent of both players. */
bool visitors_may_watch(const Visitors *visitors, const Visitor *visitor);

/* These make one visit, or all of a player's visits, read the visitors and the account again. */
void visitors_wake(int socket);
void visitors_wake_player(int64_t player);

/* Why a visit is made to end. Each reason is a signal, so it needs neither the disk nor the
 * database, and a visit of any release saves its game and ends. */
typedef enum {
    DISMISSAL_REPLACED = SIGHUP, /* its line is dead, and its key has come back */
    DISMISSAL_KICKED = SIGTERM,
    DISMISSAL_RESTORE = SIGQUIT,
    DISMISSAL_FORCED = SIGKILL, /* for one that has not ended when asked; it saves nothing */
} Dismissal;

/* Ends the visit or the room at that socket. Returns whether there was one. */
bool visitors_dismiss(int socket, Dismissal reason);

/* Ends every room and then every visit, so that nobody loses a round by leaving it. Returns how
 * many there were. */
int visitors_dismiss_all(Dismissal reason);
