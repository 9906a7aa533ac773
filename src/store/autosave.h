/* Stores what a game on screen leaves behind: its replays, its scores, and a save that follows it
 * for as long as it is unfinished. All that waits for the disk or for a lock is done in the
 * background. A failure is reported, and never stops the game. */
#pragma once

#include "os/background.h"
#include "play/live_game.h"
#include "store/paths.h"
#include "store/recorder.h"

/* A game in a room enters no scores, and only the room saves it. */
typedef enum { KEEP_ALL, KEEP_NO_SCORE, KEEP_REPLAY_ALONE } AutosaveScope;

typedef struct {
    const char *record; /* a replay of all of its rounds goes here; may be NULL */
    const char *origin; /* the automatic save that this continues, and replaces; may be NULL */
    void (*warn)(void *context, const Error *error);
    void *context;
    AutosaveScope scope;
} AutosaveOptions;

typedef enum { WRITER_SAVE, WRITER_REPLAY, WRITER_SCORE, WRITER_COUNT } AutosaveWriter;

typedef struct {
    const Paths *paths;
    AutosaveOptions options;
    Recorder requested, automatic;
    Background writers[WRITER_COUNT];
    double saved_at;
    double origin_changed_at; /* when it was opened */
    int rank;                 /* of the finished game on its board; 0 for none */
    bool enabled;
    bool begun;       /* until the first step it may yet be discarded, so nothing is saved */
    bool touched;     /* somebody has taken part, so the game is worth keeping */
    bool carries_on;  /* the next game will build on the one that is over */
    bool changed;     /* since the last save, by a step or a key */
    bool pause_saved; /* the present pause has had its save */
    bool save_failed; /* the last save did */
    char origin[FILE_PATH_SIZE];
    char path[FILE_PATH_SIZE]; /* of this game's own save; empty while it has none */
} Autosave;

/* Fails only if the replay that was asked for cannot be started. */
bool autosave_open(Autosave *autosave, const Paths *paths, const Session *session,
                   AutosaveOptions options, Error *error);

/* Call when a person acts in the game. One that nobody has touched leaves no save, nor a replay
 * unless it ends, since either would push out those of real games. */
void autosave_touch(Autosave *autosave);

/* Call after every step. */
void autosave_step(Autosave *autosave, const Session *session);

/* Call on every turn of the loop: hears from the background, and saves if that is due. Returns
 * whether `rank` has changed. */
bool autosave_advance(Autosave *autosave, const LiveGame *live, double now);
void autosave_add_polls(const Autosave *autosave, const LiveGame *live, PollSet *polls);

/* Starts to save any change at once, for when there may be no next turn. */
void autosave_flush(Autosave *autosave, const Session *session);

/* Waits for the save and the replays. Returns whether the game has left a save of its own. Does
 * nothing to one that is zeroed. */
bool autosave_close(Autosave *autosave, const Session *session);

/* Closes it and keeps nothing more, for a game that could not begin. */
void autosave_discard(Autosave *autosave);

/* Saves to a new file in the working folder, or failing that in the state folder. */
bool autosave_export(const Paths *paths, const Session *session, char path[FILE_PATH_SIZE],
                     Error *error);
