/* Stores what a game on screen leaves behind: its replays, its scores, and a save if it is left
 * unfinished. A failure is reported, and never stops the game. */
#pragma once

#include "store/paths.h"
#include "store/recorder.h"

typedef struct {
    const char *record; /* a replay of all of its rounds goes here; may be NULL */
    const char *origin; /* the automatic save that this continues, and replaces; may be NULL */
    void (*warn)(void *context, const Error *error);
    void *context;
} AutosaveOptions;

typedef struct {
    const Paths *paths;
    bool enabled;
    AutosaveOptions options;
    char origin[FILE_PATH_SIZE];
    Recorder requested, automatic;
    int rank; /* of the finished game on its board; 0 for none */
} Autosave;

/* Fails only if the replay that was asked for cannot be started. */
bool autosave_open(Autosave *autosave, const Paths *paths, const Session *session,
                   AutosaveOptions options, Error *error);

/* Call after every step. */
void autosave_step(Autosave *autosave, const Session *session);

/* Returns whether it saved the game. Does nothing to one that is zeroed. */
bool autosave_close(Autosave *autosave, const Session *session);

/* Closes it and keeps nothing more, for a game that could not begin. */
void autosave_discard(Autosave *autosave);

/* Saves to a new file in the working folder, or failing that in the state folder. */
bool autosave_export(const Autosave *autosave, const Session *session, char path[FILE_PATH_SIZE],
                     Error *error);
