/* Starting rooms, and the matchmaker that brings strangers together in them. Each room is a process
 * of its own, which belongs to no terminal and ends when nobody is left.
 *
 * Each function returns once the room listens. `socket` is then the number at which this account is
 * let in without the code. */
#pragma once

#include "room/shared_game.h"

/* The room gets a copy of the session. */
bool room_process_start(Session *session, SharedOptions options, int *socket, Error *error);

/* The room starts a new game from the setup in the options. */
bool room_process_start_new(SharedOptions options, int *socket, Error *error);

typedef enum { MATCHMAKER_FOUND, MATCHMAKER_BUSY, MATCHMAKER_FAILED } MatchmakerStatus;

/* Finds the fullest room of the options' kind that has a free seat, or else starts one. It is busy
 * while another process is doing the same, so that two who come at once share a room. Another may
 * still take the seat first, and the caller should then ask again. */
MatchmakerStatus room_process_match(SharedOptions options, int *socket, Error *error);
