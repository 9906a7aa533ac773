/* Who flies a seat, as named on the command line. */
#pragma once

#include "games/game.h"

typedef enum { PILOT_PERSON, PILOT_BUILTIN, PILOT_EXEC, PILOT_OCTAVE } PilotKind;

typedef struct {
    PilotKind kind;
    bool guarded;
    bool aim;                    /* a person's aim assist */
    const BuiltinPilot *builtin; /* of PILOT_BUILTIN */
    const char *text;            /* the whole name; it must outlive the pilot */
    const char *argument;        /* what follows "exec:" or "octave:" */
} Pilot;

extern const char PILOT_PERSON_NAME[];

bool pilot_parse(Pilot *pilot, const Game *game, const char *text, Error *error);
Pilot pilot_person(bool guarded, bool aim);
Pilot pilot_builtin(const BuiltinPilot *builtin);

static inline bool pilot_is_program(const Pilot *pilot)
{
    return pilot->kind != PILOT_PERSON && pilot->kind != PILOT_BUILTIN;
}

/* The shell command that starts a program pilot. */
bool pilot_command(const Pilot *pilot, Buffer *command, Error *error);
