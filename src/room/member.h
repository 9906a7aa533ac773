/* The serving end of the connections to the clients of a room or a broadcast. Whatever a client
 * does, it costs bounded time and memory: a slow reader gets fewer frames, and a client that floods
 * or sends a malformed request is dropped. */
#pragma once

#include "room/acceptor.h"
#include "room/frame.h"

enum { ROOM_MAX_MEMBERS = MAX_SEATS + ROOM_MAX_WATCHERS };

/* A client that has been admitted. Times are in seconds, as clock_now() gives them. */
typedef struct {
    int fd;
    unsigned long account;
    Buffer received, pending; /* bytes not yet parsed, and bytes not yet written to the socket */
    int seat;                 /* NO_SEAT for a spectator */
    uint64_t request_count;   /* the requests read so far */
    FrameContents unsent;
    bool needs_frame;       /* something has changed since the last frame */
    bool closed;            /* a write has failed, so member_read() will report the loss */
    double credit;          /* the number of requests that the client may still make */
    double credited_at;     /* when `credit` was last topped up */
    double blocked_at;      /* when the client stopped reading; 0 while it keeps up */
    double answer_deadline; /* for the answer to a probe; 0 if no probe is unanswered */
} Member;

/* Starts as {0}. */
typedef struct {
    int count;
    Command sent[MAX_SEATS]; /* each seat's command, as the members last received it */
    Buffer step;             /* the text of the latest step */
    double next_frame;       /* when the next frames may be sent; the owner sets it */
    Member items[ROOM_MAX_MEMBERS];
} Members;

/* Takes over the client's connection, and queues the welcome and a full save. */
void members_add(Members *members, PendingClient *client, int seat, double now);

/* Sends the farewell, if there is one and the socket has room, and disconnects. The members after
 * `index` move down by one. */
void members_remove(Members *members, int index, Farewell farewell);

/* Removes every member. */
void members_close(Members *members, Farewell farewell);

/* These three add to the next frame of every member. */
void members_queue_step(Members *members, const Session *session);
void members_queue_save(Members *members);
void members_queue_lobby(Members *members);

/* Writes what each socket will take. If `next_frame` has come, it returns true, and sends a frame
 * to each member that needs one or, if `to_all`, to every member. */
bool members_send(Members *members, const LiveGame *live, const Lobby *lobby, bool to_all,
                  double now);

void members_add_polls(const Members *members, PollSet *polls);

typedef enum { MEMBER_IDLE, MEMBER_REQUESTED, MEMBER_LOST } MemberStatus;

/* Reads at most one request, without waiting. */
MemberStatus member_read(Member *member, double now, Request *request);

/* A live game's `warn`, with a Members as its context. A warning names this account's files, so
 * only this account's members receive it. */
void members_warn(void *context, const Error *warning);
