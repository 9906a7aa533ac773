/* A text file that this program keeps writing, and that a person may change meanwhile with another
 * program. Writes are atomic, are made in the background, and are tried again until they succeed.
 */
#pragma once

#include "os/background.h"
#include "os/file.h"

/* Starts as {0}. With an empty path it stores nothing. */
typedef struct {
    char path[FILE_PATH_SIZE];
    Buffer stored;  /* what the file held when it was last read or written */
    Buffer wanted;  /* what it is to hold */
    Buffer writing; /* what the latest job writes */
    RetriedJob job;
} WatchedFile;

/* Reads the file into `stored`, which stays empty if there is no such file. */
bool watched_file_open(WatchedFile *file, const char *path, Error *error);

/* Sets what the file is to hold. The next watched_file_advance() starts to write it. */
void watched_file_set(WatchedFile *file, const Buffer *text);

/* Whether the file is yet to hold what it is to hold. */
bool watched_file_is_behind(const WatchedFile *file);

/* Waits at most `seconds` for a write, and starts the next if one is due. Returns whether there is
 * a notice for the player. If a write finds that somebody else has changed the file, it first keeps
 * their text beside it, and says where. */
bool watched_file_advance(WatchedFile *file, double now, double seconds, Error *notice);

/* Returns whether somebody else has changed the file, and then has their text in `stored` and in
 * `wanted`. While a write is due, it does not look. */
bool watched_file_reread(WatchedFile *file);

/* Makes a last try to write, and returns false if that has failed or is unfinished. `notice` is
 * empty unless there is something to tell the player. */
bool watched_file_close(WatchedFile *file, double now, Error *notice);
