/* A game in progress: its state, and a pilot in each seat. It keeps no time. */
#pragma once

#include "play/pilot.h"
#include "play/program_pilot.h"

enum { SEAT_NAME_SIZE = SCHEMA_TEXT_SIZE };

typedef struct {
    Pilot pilot;
    char name[SEAT_NAME_SIZE];
    void *memory;              /* a person's controls, or a built-in pilot's memory */
    bool used_guard, used_aim; /* at any time in this game */
    int guard_ticks;           /* counts down from the guard's last correction */
    bool stand_in; /* flies in the place of a program that a save could not bring back */
    ProgramOptions options;
    ProgramPilot *program;
    bool answered;
    Error forfeit; /* why its program is gone; empty if it is not */
} Seat;

typedef struct {
    const Game *game;
    void *state;
    Seat seats[SEATS_MAX];
    Command commands[SEATS_MAX]; /* of the latest step */
} Session;

typedef enum { TICK_DONE, TICK_WAITING, TICK_FAILED } TickResult;

/* A zeroed state and empty seats. A session can be closed however far it got, and when zeroed. */
bool session_open(Session *session, const Game *game, Error *error);
bool session_seat(Session *session, int seat, Pilot pilot, Error *error);

/* Opens it, starts the game and fills the seats. */
bool session_start(Session *session, const Game *game, const Setup *setup, const Pilot *pilots,
                   Error *error);
void session_close(Session *session);

/* Starts the seats' programs ahead of the first tick, which otherwise does. */
bool session_launch(Session *session, Error *error);

/* Steps the game once, if every seat has answered. */
TickResult session_tick(Session *session, Error *error);
void session_add_polls(const Session *session, PollSet *polls);

/* Steps a game that is over into the next one. */
void session_again(Session *session);

void session_input(Session *session, int seat, Input input);

bool session_over(const Session *session);
int session_people(const Session *session);
bool session_resting(const Session *session);

/* The schema of a seat's memory. */
const Record *session_memory_schema(const Session *session, int seat);
