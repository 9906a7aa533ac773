/* A room as a process of its own, which belongs to no terminal and ends when nobody is left. */
#pragma once

#include "room/shared_game.h"

/* Each starts it with a copy of the session, and returns once it listens. */

/* `socket` is the number at which this account is let in without the code. */
bool room_process_start(Session *session, SharedOptions options, int *socket, Error *error);

/* For a pair of a kiosk's visitors. It also succeeds if another's room is waiting already. */
bool room_process_start_kiosk(Session *session, SharedOptions options, Error *error);
