/* The guest's side of a room: it sends requests, and keeps the latest frame. room/joiner.h makes
 * one. */
#pragma once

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

void guest_close(Guest *guest);
void guest_request(Guest *guest, Request request);

/* Ages the effects, and takes in what has come. Fails once the host has gone, or talks nonsense. */
bool guest_advance(Guest *guest, double now, Error *error);
void guest_add_polls(const Guest *guest, PollSet *polls);
