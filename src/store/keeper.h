/* Keeps what a game on screen leaves behind: its replays, its scores, and a save if it is left
 * unfinished. A failure is reported, and never stops the game. */
#pragma once

#include "store/places.h"
#include "store/recorder.h"

typedef struct {
    const char *record; /* a replay of the whole sitting goes here; may be NULL */
    const char *origin; /* the shelved save that this continues, and replaces; may be NULL */
    void (*warn)(void *context, const Error *error);
    void *context;
} KeeperOptions;

typedef struct {
    const Places *places;
    bool keeps;
    KeeperOptions options;
    char origin[FILE_PATH_SIZE];
    Recorder asked, automatic;
    int rank; /* of the finished game on its board; 0 for none */
} Keeper;

/* Fails only if the replay that was asked for cannot be started. */
bool keeper_open(Keeper *keeper, const Places *places, const Session *session,
                 KeeperOptions options, Error *error);

/* Call after every step. */
void keeper_step(Keeper *keeper, const Session *session);

/* Returns whether it saved the game. Does nothing to a zeroed keeper. */
bool keeper_close(Keeper *keeper, const Session *session);

/* Closes it and keeps nothing more, for a game that could not begin. */
void keeper_discard(Keeper *keeper);

/* Saves to a new file in the working folder, or failing that in the state folder. */
bool keeper_export(const Keeper *keeper, const Session *session, char path[FILE_PATH_SIZE],
                   Error *error);
