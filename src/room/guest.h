/* The guest's side of a room: it sends requests, and keeps the latest frame. */
#pragma once

#include "room/join_code.h"
#include "room/messages.h"

typedef struct {
    int fd;
    int seat;
    Buffer received, pending, frame;
    LiveGame live; /* for drawing; its session is never stepped, and there is no session until the
                      first frame */
    Lobby lobby;
    bool changed; /* since the owner last cleared it */
} Guest;

/* Each waits a moment for the host's answer, and leaves nothing to close if it fails. `person`
 * gives the assists. With no code, the first waiting game of this account is taken. */
bool guest_join(Guest *guest, const JoinCode *code, Pilot person, Error *error);
bool guest_join_kiosk(Guest *guest, Pilot person, Error *error);

void guest_close(Guest *guest);
void guest_request(Guest *guest, Request request);

/* Ages the effects, and takes in what has come. Fails once the host has gone, or talks nonsense. */
bool guest_advance(Guest *guest, double now, Error *error);
void guest_add_polls(const Guest *guest, PollSet *polls);
