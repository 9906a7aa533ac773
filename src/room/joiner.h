/* Asking a host for a seat. It never waits, since the host may be stopped. */
#pragma once

#include "room/guest.h"
#include "room/join_code.h"

typedef struct {
    JoinCode code; /* empty to ask as the same account */
    Pilot person;  /* gives the assists */
    int number;    /* of the socket that is being tried */
    int last;      /* of those to try */
    Guest guest;   /* its descriptor is -1 while the host's backlog is full */
    double now;
    double deadline; /* for that host's answer; 0 until the clock is known */
    Error reason;    /* for failing, if no other host is left to ask */
} Joiner;

typedef enum { JOIN_WAITING, JOIN_SEATED, JOIN_FAILED } JoinStatus;

/* Each fails, and leaves nothing to close, if there is no host to ask. With no code, each game of
 * this account is asked in turn. */
bool joiner_start(Joiner *joiner, const JoinCode *code, Pilot person, Error *error);
bool joiner_start_kiosk(Joiner *joiner, Pilot person, Error *error);

/* On JOIN_SEATED it hands over the guest. After that or JOIN_FAILED, it is closed. */
JoinStatus joiner_advance(Joiner *joiner, double now, Guest *seated, Error *error);
void joiner_add_polls(const Joiner *joiner, PollSet *polls);
void joiner_close(Joiner *joiner);
