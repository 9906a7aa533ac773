/* Playing a replay back, by simulating it again and comparing every tick's hash. */
#pragma once

#include "play/attempt.h"

enum { REPLAY_TEXT_SIZE = 80, REPLAY_KEYFRAMES = 64 };

/* A copy of the playback at one tick, from which a seek can continue. */
typedef struct {
    void *state;
    Notes *notes; /* NULL if no pilot has written notes yet */
    int revision, seat_count, round_tick;
    Command commands[MAX_SEATS];
    Attempt attempt; /* unset unless the session has one */
    ReaderPosition position;
} Keyframe;

typedef struct {
    /* Its seats have the recorded names, and `replaces_program` where a program flew. Their pilots
     * are never asked. */
    Session session;
    Buffer text; /* the file that replay_load() read; otherwise empty */
    Reader reader;
    Error fault; /* why playback stopped early, if `reader.failed` */
    /* What the file says was being tried. Anybody can write that, so it is only for showing. */
    DailyId daily; /* its date is 0 unless the replay is a run of a daily */
    Attempt
        mission; /* as at the first tick, with only a `file`; that has no text if there is none */
    long tick;
    bool ended; /* the result has been reached, and agrees */
    Keyframe keyframes[REPLAY_KEYFRAMES];
    int keyframe_count;
    long spacing; /* the ticks between keyframes; doubles whenever the array fills */
} Replay;

/* What the file's last line claims. */
typedef struct {
    int ticks;
    bool finished;
    int winner; /* a seat, or NO_SEAT */
    int score;
} ReplayResult;

/* Reads up to the first tick. The source must outlive the replay, which must not be moved.
 * Close it even if this fails. */
bool replay_open(Replay *replay, Source source, Error *error);

/* Reads the file and opens it as replay_open() does. `path` must outlive the replay. */
bool replay_load(Replay *replay, const char *path, Error *error);
void replay_close(Replay *replay);

/* Gives the session the try at the replay's mission, which is then judged at each tick. Call it
 * before the first. A replay plays on as a plain game if it holds no mission that can be read. */
void replay_follow_mission(Replay *replay);

/* Plays one tick. Returns false at the end of the replay, or at an error. */
bool replay_step(Replay *replay);

/* Goes to that tick, or as near as the replay reaches. */
void replay_seek(Replay *replay, long tick);

/* Plays to the end. Fails with the first tick that differs, or the place where the file is cut. */
bool replay_check(Replay *replay, Error *error);
bool replay_is_valid(const char *path);

/* Reads the last setup and the result, without playing or checking the ticks between them.
 * Afterwards the replay can only be closed. */
bool replay_skim(Replay *replay, ReplayResult *result);

/* Plays the rest of the replay into the ghost of one seat. The game must have a `position`. */
void replay_track(Replay *replay, int seat, Ghost *ghost);

/* Plays a replay that has just been opened into an empty ghost, for the daily of that mission and
 * kind. Fails, and leaves the ghost empty, unless the replay is one whole run from the daily's
 * start to its goal. */
bool replay_track_daily(Replay *replay, const Mission *mission, DailyKind kind, Ghost *ghost,
                        Error *error);

/* Makes a game that can be saved, and played on, from the replay's present moment. A replay has
 * only the pilots' names, so each seat goes to the pilot whom its name suggests. The round will
 * enter no scores, since otherwise a mistake could be taken back. */
bool replay_save_session(const Replay *replay, Session *session, Error *error);

/* These write the values of a `tick` line and of the `result` line. */
void replay_hash(const Session *session, char out[REPLAY_TEXT_SIZE]);
void replay_result(const Session *session, long ticks, char out[REPLAY_TEXT_SIZE]);
