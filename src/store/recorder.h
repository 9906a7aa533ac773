/* Writes a replay as the game goes: the first state and any mission, then the commands and a hash
 * for each tick.
 *
 * It streams to a hidden draft, so memory stays flat. Every write ends with a result line, which
 * the next write replaces. So the file is a whole replay at all times, and once it is published, a
 * killed game leaves all that it had written. */
#pragma once

#include "os/atomic_file.h"
#include "play/attempt.h"
#include "store/paths.h"

/* Starts as {0}, which records nothing. */
typedef struct {
    bool active;
    AtomicFile file;
    Buffer text;     /* the lines that are not yet written */
    size_t write_at; /* the size of `text` at which it is written next */
    size_t written;  /* the bytes of the file before its result line */
    size_t max_bytes;
    size_t note_bytes; /* of logs and drawings */
    long ticks;
    Command commands[MAX_SEATS];
    PlayCounts counts; /* of a mission, as last written */
} Recorder;

/* Refuses to replace a file that is neither empty nor a sound replay. */
bool recorder_start(Recorder *recorder, const char *path, const Session *session, Error *error);

/* Starts a replay in the state folder, where the size limit of `paths` holds. */
bool recorder_start_kept(Recorder *recorder, const Paths *paths, const char *path,
                         const Session *session, Error *error);

/* Call after every step. After a write that fails, the lines are kept for the next write, up to a
 * limit. At `max_bytes` it finishes the replay, and fails. */
bool recorder_step(Recorder *recorder, const Session *session, Error *error);

/* Whether the next step would reach `max_bytes`. */
bool recorder_is_full(const Recorder *recorder);

/* Writes what has been recorded, and gives the file its name. It does not wait for the disk. */
bool recorder_publish(Recorder *recorder, const Session *session, Error *error);

/* Appends the replay so far to `text`. The recorder must not have been published. */
bool recorder_copy(Recorder *recorder, const Session *session, Buffer *text, Error *error);

/* Publishes the replay, waits for the disk, and stops recording. */
bool recorder_finish(Recorder *recorder, const Session *session, Error *error);

/* Stops recording, and removes the file unless it has been published. */
void recorder_abandon(Recorder *recorder);

/* Stops recording, and leaves the file to a forked copy of this process that is finishing it. */
void recorder_detach(Recorder *recorder);
