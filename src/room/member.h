/* A room's end of the line to one client. Whatever the client does, it takes a bounded time and
 * memory here: one that reads slowly gets fewer frames, and one that floods or garbles is dropped.
 */
#pragma once

#include "room/frame.h"
#include "room/listener.h"

typedef struct {
    int fd; /* -1 for none */
    unsigned long account;
    Buffer received, pending;
    FrameContents owed; /* it has the seat */
    bool behind;        /* it is owed a frame */
    bool closed;        /* to what we send; the next member_read() says that it is lost */
    double credit;      /* the requests that it may still make */
    double credited_at;
    double blocked_at; /* since when it has read nothing; 0 while it keeps up */
    double answer_by;  /* when its time to answer a probe is up; 0 if it owes no answer */
} Member;

typedef enum { MEMBER_SILENT, MEMBER_ASKS, MEMBER_LOST } MemberStatus;

/* Takes over the client's line, and owes it the welcome and a whole frame. */
void member_open(Member *member, PendingClient *client, int seat, double now);

/* Sends the farewell, if there is one and it fits, and hangs up. */
void member_close(Member *member, Farewell farewell);

MemberStatus member_read(Member *member, double now, Request *request);

/* Owes it the lines of a step. */
void member_add_step(Member *member, const Buffer *lines);

void member_warn(Member *member, const Error *warning);

/* Sends what it can, and if `due` the next frame. */
void member_send(Member *member, const LiveGame *live, const Lobby *lobby, bool due, double now);

void member_add_polls(const Member *member, PollSet *polls);
