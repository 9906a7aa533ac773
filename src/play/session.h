/* A game in progress: its state, and a pilot in each seat. A session asks the pilots for commands
 * and steps the state as fast as it is called; play/live_game.h adds the clock. */
#pragma once

#include "games/game.h"
#include "play/commentary.h"
#include "play/program_pilot.h"

enum { SEAT_NAME_SIZE = SCHEMA_TEXT_SIZE };

/* Whether a person has used the target key. It is unknown in files from before it was recorded. */
typedef enum { TARGET_UNUSED, TARGET_USED, TARGET_UNKNOWN } TargetUse;
extern const char *const TARGET_USE_NAMES[];

typedef struct {
    Pilot pilot;
    char name[SEAT_NAME_SIZE];
    void *memory;              /* a person's controls, or a built-in pilot's memory */
    bool used_guard, used_aim; /* at any time in this game */
    TargetUse target_use;      /* in this game, or in its whole series */
    bool target_active;        /* the target key is flying or aiming for the person */
    int guard_ticks;           /* the ticks left for which the guard's last correction is shown */
    bool replaces_program; /* a built-in pilot replaces a program, which a save cannot restart */
    bool absent;           /* the person is away, and the game's substitute flies for them */
    void *substitute_memory;

    ProgramOptions options;
    ProgramPilot *program;  /* NULL while it is not running */
    bool answered;          /* the program has answered the open question */
    Conduct conduct;        /* the program's thinking time and forfeit in this game */
    Commentary *commentary; /* a built-in pilot's log; NULL until it is written to */
} Seat;

typedef struct Attempt Attempt; /* see play/attempt.h */

/* What makes a plain game an answer to a score challenge; see play/score_challenge.h. */
typedef struct {
    char board[SCHEMA_TEXT_SIZE]; /* takes the place of the game's own; empty in any other game */
    int score;
    char by[SCHEMA_TEXT_SIZE]; /* who set the score; may be empty */
} ScoreToBeat;

typedef struct {
    const Game *game;
    int revision; /* the revision of the game's rules */
    int tick;     /* the steps taken in this game or round */
    void *state;
    Attempt *attempt; /* the mission or the daily that is being tried; NULL in a plain game */
    ScoreToBeat to_beat;
    Notes *notes;        /* NULL until a program has had a seat, or a built-in pilot has logged */
    Buffer question;     /* what the programs are being asked; empty between questions */
    int hold_ticks;      /* the ticks for which their last answers still hold */
    bool asked_choosing; /* the last question came while play stood still for a choice */
    bool explains;       /* the built-in pilots that can explain themselves write logs */
    int seat_count;
    Seat seats[MAX_SEATS];
    Command commands[MAX_SEATS]; /* the commands of the latest step */
    bool new_round;              /* the latest step went from a finished round into the next */
    bool snapshot; /* the rules did not lead to the present state, so a replay stores it whole */
    bool reseated; /* a pilot or the state was replaced in this game, so it enters no scores */
    bool
        received; /* the game came from somebody else's save, so it stays reseated in every round */
} Session;

static inline bool session_is_challenge(const Session *session)
{
    return session->to_beat.board[0] != '\0';
}

typedef enum { TICK_DONE, TICK_WAITING, TICK_FAILED } TickResult;

/* Starts a game. A failure leaves the session zeroed, and it is safe to close a zeroed session. */
bool session_start(Session *session, const Setup *setup, Error *error);
void session_close(Session *session);

/* Puts another pilot in a seat, with empty memory. */
bool session_seat(Session *session, int seat, Pilot pilot, Error *error);

/* Puts another pilot in a seat in the middle of a game. Sets `reseated`, unless a person replaces a
 * person or a built-in pilot replaces itself. */
bool session_hand_over(Session *session, int seat, Pilot pilot, Error *error);

/* Whether the game can take another seat while it is under way. */
bool session_can_grow(const Session *session);

/* Appends a seat. The replay stores a snapshot. */
bool session_add_seat(Session *session, Pilot pilot, Error *error);

/* Says that no commands led to the present state, so that a replay records it whole. */
void session_mark_snapshot(Session *session);

/* Renames each seat that is called PILOT_PERSON_NAME, for showing the game to others. */
void session_name_people(Session *session, const char *name);

/* Zeroes the memory of a seat's pilot, which cancels a person's orders. */
void session_clear_memory(Session *session, int seat);

/* Makes a plain game of a mission, a daily or a score challenge, which then earns nothing. */
void session_drop_attempt(Session *session);

/* Starts the seats' programs now. Otherwise the first tick starts them. */
bool session_start_programs(Session *session, Error *error);

/* Ends the seats' programs. After a finished game it first waits for them to exit, which the next
 * round or closing the session would otherwise do. */
void session_stop_programs(Session *session);

/* Steps the game once, if every seat has answered. */
TickResult session_tick(Session *session, Error *error);
void session_add_polls(const Session *session, PollSet *polls);

/* Like session_tick(), but waits until a program has something to say, or a signal comes. It is for
 * a caller that has nothing else to wait for, and saves system calls. */
TickResult session_await_tick(Session *session, Error *error);

/* Ends a game that has gone on too long, with a step in which every seat resigns. No program
 * forfeits. Call it between ticks. */
void session_resign_all(Session *session);

/* Steps the game with the commands that it holds, for a copy that follows a replay or a room. */
void session_follow(Session *session);

/* Takes the step from a finished game or round into the next. */
void session_again(Session *session);

/* Takes that step into the same level again. The game's controls must have a restart button. */
void session_restart(Session *session);

/* Leaves the round, over or not, for the first state of a setup of the same game and seats. The
 * pilots stay, and the replay stores a snapshot. A failure changes nothing. */
bool session_start_over(Session *session, const Setup *setup, Error *error);

/* Returns the setup that the present round began from, without its pilots. The game must have a
 * `time_trial`, whose `recall` says what goes into `map`. */
Setup session_recall(const Session *session, Buffer *map);

/* Goes back to an earlier state of this game, and resets every pilot. The replay stores a
 * snapshot. */
void session_rewind(Session *session, const void *state);

/* A moment is a copy of the state and of each pilot's memory, in session_moment_size() bytes. It
 * can be restored into any session that has the same game and pilots. */
size_t session_moment_size(const Session *session);
void session_keep_moment(const Session *session, void *moment);
void session_restore_moment(Session *session, const void *moment);

/* Returns the ticks of this game or round by its state's own clock; 0 if the game keeps none. */
int session_ticks_played(const Session *session);

/* Updates `tick`, `new_round` and the notes after a step. */
void session_count_step(Session *session);

/* Allocates the notes if there are none, and prepares them for the next tick's log and drawings. */
bool session_open_notes(Session *session, Error *error);

/* Prefixes the error's message with the pilot's name, and with its seat's if there are several.
 * Returns false. */
bool session_prefix_error(const Session *session, int seat, Error *error);

/* Passes an input to a seat's controls. Does nothing unless a person sits there. */
void session_input(Session *session, int seat, Input input);

/* Releases every held key. Call it when the terminal may never report the releases. */
void session_release_keys(Session *session);

bool session_over(const Session *session);

/* Returns the game's outcome, with the board of the challenge if the game answers one. */
Outcome session_outcome(const Session *session);

/* Whether play stands still for a choice, such as a draft. */
bool session_choosing(const Session *session);
SeatSet session_people(const Session *session);

/* Returns the seats that programs fly, or flew in the save or replay that this game came from. */
SeatSet session_programs(const Session *session);

/* Returns the seats of the people who are not absent. */
SeatSet session_present(const Session *session);

/* Whether ticks would change nothing until the next input. */
bool session_resting(const Session *session);

/* Returns the hash of the state, as the session's rules revision defines it. */
uint64_t session_hash(const Session *session);

/* Returns the schema of a seat's memory, or NULL if its pilot has none. */
const SchemaLine *session_memory_schema(const Session *session, int seat);
