/* The listener that stores what a game leaves behind: its replays, and a save that follows the game
 * for as long as it is unfinished. All that waits for the disk is done in the background. A failure
 * is reported, and never stops the game.
 *
 * A game in which nobody has pressed a key leaves no save, and no replay unless it ends, since
 * either would push out those of real games. For the same reason, a try at a mission leaves no
 * replay if it is lost or started again. */
#pragma once

#include "os/background.h"
#include "play/live_game.h"
#include "store/recorder.h"

typedef struct {
    const char *record; /* a replay of all of the rounds goes here; may be NULL */
    const char *origin; /* the automatic save that this game continues, and replaces; may be NULL */
    bool resumed;       /* the game comes from a save, so playing on is enough to save it again */
    bool in_room;       /* saying "ready" counts as pressing a key, in every round */
    bool replay_only;   /* no save is kept */
} AutosaveOptions;

typedef enum { WRITER_SAVE, WRITER_REPLAY, WRITER_COUNT } AutosaveWriter;

/* Starts as {0}, which stores nothing. */
typedef struct {
    const Paths *paths;
    AutosaveOptions options;
    Recorder requested, automatic;
    Background writers[WRITER_COUNT];
    double saved_at;          /* the time of the last save that the timer started */
    double origin_changed_at; /* the time of the origin's last change, when it was opened */
    long steps;      /* seen so far; until the first, the game may be discarded, and is not saved */
    bool enabled;    /* a game has begun, and is being followed */
    bool touched;    /* somebody has taken part, so the game is worth keeping */
    bool carries_on; /* the next round will build on the one that is over */
    bool changed;    /* a step or a key has changed the game since the last save */
    bool save_failed; /* the last save could not be written */
    bool has_save;    /* a save of this game is known to be on the disk */
    char origin[FILE_PATH_SIZE];
    char path[FILE_PATH_SIZE]; /* of this game's own save; empty while it has none */
} Autosave;

extern const ListenerType AUTOSAVE_LISTENER;

/* Prepares to store the game from when it begins. Fails only if the replay that was asked for
 * cannot be written. */
bool autosave_open(Autosave *autosave, const Paths *paths, const Session *session,
                   AutosaveOptions options, Error *error);

/* Waits for the save and the replays. Returns whether the game has left a save of its own. */
bool autosave_close(Autosave *autosave, LiveGame *live);

/* Closes it and keeps nothing, for a game that could not begin. */
void autosave_discard(Autosave *autosave);

/* Saves to a new file in the working folder, or failing that in the state folder. */
bool autosave_export(const Paths *paths, const Session *session, char path[FILE_PATH_SIZE],
                     Error *error);
