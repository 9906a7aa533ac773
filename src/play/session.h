/* A game in progress: its state, and a pilot in each seat. It asks them for commands and steps the
 * state, as fast as it is called; play/live_game.h adds the time. */
#pragma once

#include "games/game.h"
#include "play/program_pilot.h"

enum { SEAT_NAME_SIZE = SCHEMA_TEXT_SIZE };

/* Whether a person has used the target key. Files older than its record do not say. */
typedef enum { TARGET_UNUSED, TARGET_USED, TARGET_UNKNOWN } TargetUse;
extern const char *const TARGET_USE_NAMES[];

typedef struct {
    Pilot pilot;
    char name[SEAT_NAME_SIZE];
    void *memory;              /* a person's controls, or a built-in pilot's memory */
    bool used_guard, used_aim; /* at any time in this game */
    TargetUse target_use;      /* in this game, or in the series that it is a part of */
    bool automatic;            /* the target key is at work */
    int guard_ticks;           /* counts down from the guard's last correction */
    bool stand_in; /* flies in the place of a program that a save could not bring back */
    bool absent;   /* the person is away, and the game's substitute flies for them */
    void *substitute_memory;

    ProgramOptions options;
    ProgramPilot *program; /* NULL while it is not running */
    bool answered;         /* for the tick that others have yet to answer for */
    Conduct conduct;       /* of its program, in this game */
} Seat;

typedef struct Attempt Attempt; /* see play/attempt.h */

typedef struct {
    const Game *game;
    int revision; /* of the rules */
    int tick;     /* the steps taken in this game or round */
    void *state;
    Attempt *attempt; /* the mission or the daily that is being tried; NULL in a plain game */
    Notes *notes;     /* NULL until a program has had a seat */
    int seat_count;
    Seat seats[MAX_SEATS];
    Command commands[MAX_SEATS]; /* of the latest step */
    bool new_round;              /* the latest step went from a finished round into the next */
    bool snapshot; /* the rules did not lead to the present state, so a replay stores it whole */
    bool reseated; /* a seat has changed hands in this game */
} Session;

typedef enum { TICK_DONE, TICK_WAITING, TICK_FAILED } TickResult;

/* The one way to start a game. A failure leaves the session zeroed, in which it can be closed. */
bool session_start(Session *session, const Setup *setup, Error *error);
void session_close(Session *session);

/* Puts another pilot in a seat, with empty memory. */
bool session_seat(Session *session, int seat, Pilot pilot, Error *error);

/* The same in the middle of a game, which is then `reseated` unless that pilot flew there already.
 */
bool session_hand_over(Session *session, int seat, Pilot pilot, Error *error);

/* Whether the game can take another seat while it is under way. */
bool session_can_grow(const Session *session);

/* Appends a seat. The replay stores a snapshot. */
bool session_add_seat(Session *session, Pilot pilot, Error *error);

/* Says that no commands led to the present state, so that a replay records it whole. */
void session_mark_snapshot(Session *session);

/* Gives the name to each seat that goes by PILOT_PERSON_NAME, for showing the game to others. */
void session_name_people(Session *session, const char *name);

/* Empties a seat's memory. */
void session_forget(Session *session, int seat);

/* Makes a plain game of a mission or a daily, which then earns nothing. */
void session_drop_attempt(Session *session);

/* Starts the seats' programs ahead of the first tick, which otherwise does. */
bool session_launch(Session *session, Error *error);

/* Steps the game once, if every seat has answered. */
TickResult session_tick(Session *session, Error *error);
void session_add_polls(const Session *session, PollSet *polls);

/* Steps the game with the commands that it holds, for a copy that follows a replay or a room. */
void session_follow(Session *session);

/* Steps a game that is over into the next one. */
void session_again(Session *session);

/* Goes back to an earlier state of this game, which is a jump. Every pilot starts afresh. */
void session_rewind(Session *session, const void *state);

/* Brings `tick` and the notes into line with a step that has just been taken. */
void session_count_step(Session *session);

/* Makes the notes if need be, and readies them for what comes before the next step. */
bool session_open_notes(Session *session, Error *error);

/* Puts the seat and its pilot before the message. Returns false. */
bool session_name_seat_in(const Session *session, int seat, Error *error);

/* Does nothing unless a person sits there. */
void session_input(Session *session, int seat, Input input);

/* Releases every key that is held, for when its release may never be reported. */
void session_release_keys(Session *session);

bool session_over(const Session *session);
SeatSet session_people(const Session *session);

/* Those of the people who are not absent. */
SeatSet session_present(const Session *session);

/* Whether ticks would change nothing until the next input. */
bool session_resting(const Session *session);

/* Of the state, as the session's rules revision defines it. */
uint64_t session_hash(const Session *session);

const SchemaLine *session_memory_schema(const Session *session, int seat);
