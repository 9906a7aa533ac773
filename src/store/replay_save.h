/* Turning a moment of a replay into a game that can be saved, and played on. */
#pragma once

#include "store/replay.h"

/* A replay has only the pilots' names, so each seat goes to whom its name suggests. The round will
 * enter no scores, or a mistake could be taken back. */
bool replay_save_session(const Replay *replay, Session *session, Error *error);
