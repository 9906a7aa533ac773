/* The description of who flies a seat: a person, a built-in pilot, or another program.
 * play/session.h gives each pilot its memory or its process. */
#pragma once

#include "games/seats.h"
#include "text/schema.h"

enum { PILOT_MAX_REASONS = 4, PILOT_REASON_SIZE = 64 };

/* Why a pilot flies as it does in one tick, as lines for its log. */
typedef struct {
    char lines[PILOT_MAX_REASONS][PILOT_REASON_SIZE];
    int count;
} PilotReasons;

/* A pilot that is compiled into a game.
 *
 * Its memory is a cache. It starts zeroed, and is zeroed again if a save's copy does not read, so
 * `fly` must be able to plan afresh from any state. When the meaning of a line of memory changes,
 * change its keyword. */
typedef struct {
    const char *name;
    const char *about;
    Command (*fly)(void *memory, const void *state, int seat);
    size_t memory_size;
    const SchemaLine *schema;
    bool unranked; /* the pilot is not on the ladder */
    /* Raise this whenever the pilot flies differently, so that stored games are played again. */
    int revision;
    /* Optional: adds the reasons for the command that `fly` gives in this state. */
    void (*explain)(const void *state, int seat, PilotReasons *reasons);
} BuiltinPilot;

typedef enum { PILOT_UNSET, PILOT_PERSON, PILOT_BUILTIN, PILOT_PROGRAM } PilotKind;

/* What a program pilot's `argument` is. */
typedef enum {
    PROGRAM_COMMAND, /* a shell command */
    PROGRAM_FOLDER,  /* an entrant's folder, in whatever language */
    PROGRAM_OCTAVE,  /* the folder of a Matlab team */
} ProgramSource;

typedef struct PreparedProgram PreparedProgram; /* see play/program_pilot.h */

typedef struct {
    PilotKind kind;
    bool guarded;
    bool aim;         /* a person's aim assist */
    const char *text; /* the pilot as the user named it; the string must outlive this struct */
    const BuiltinPilot *builtin; /* for PILOT_BUILTIN */
    /* For PILOT_PROGRAM. A command can fly without being prepared. */
    const char *argument;
    ProgramSource source;
    const PreparedProgram *prepared;
    char name[SCHEMA_TEXT_SIZE]; /* the NAME of NAME=PILOT, which `text` omits; else empty */
} Pilot;

#define PILOT_PERSON_NAME "you"

/* Returns the pilot's name for messages and tables. */
static inline const char *pilot_label(const Pilot *pilot)
{
    return pilot->name[0] ? pilot->name : pilot->text;
}

static inline Pilot pilot_person(bool guarded, bool aim)
{
    return (Pilot){PILOT_PERSON, guarded, aim, PILOT_PERSON_NAME};
}

static inline Pilot pilot_builtin(const BuiltinPilot *builtin)
{
    return (Pilot){PILOT_BUILTIN, .text = builtin->name, .builtin = builtin};
}
