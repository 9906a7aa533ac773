/* Writes a replay as JSON, for other programs to read. */
#pragma once

#include "store/replay.h"

/* Writes one line of JSON for the step that has just been played. */
void replay_json_write(const Replay *replay, Buffer *out);
