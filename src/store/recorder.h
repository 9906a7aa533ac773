/* Writes a replay as the game goes: the first state, then the commands and a hash for each tick.
 * It streams to an AtomicFile, so memory stays flat and the file appears only when it is whole. */
#pragma once

#include "os/atomic_file.h"
#include "play/session.h"
#include "store/paths.h"

/* Starts as {0}, which records nothing. After a failure it records nothing either. */
typedef struct {
    bool active;
    AtomicFile file;
    Buffer text;
    size_t written;
    size_t max_bytes;
    size_t note_bytes; /* of logs and drawings */
    long ticks;
    Command commands[SEATS_MAX];
} Recorder;

/* Refuses to replace a file that is neither empty nor a sound replay. */
bool recorder_start(Recorder *recorder, const char *path, const Session *session, Error *error);

/* The same in the state folder, whose limit then holds. */
bool recorder_start_kept(Recorder *recorder, const Paths *paths, const char *path,
                         const Session *session, Error *error);

/* Call after every step. At `max_bytes` it finishes the replay, and fails. */
bool recorder_step(Recorder *recorder, const Session *session, Error *error);

/* Whether the next step would be that last one. */
bool recorder_is_full(const Recorder *recorder);

bool recorder_finish(Recorder *recorder, const Session *session, Error *error);

/* Finishes it as `text`, and leaves no file. */
bool recorder_take(Recorder *recorder, const Session *session, Buffer *text, Error *error);

void recorder_abandon(Recorder *recorder);

/* Stops, and leaves the file to the copy of this process that is finishing it. */
void recorder_let_go(Recorder *recorder);
