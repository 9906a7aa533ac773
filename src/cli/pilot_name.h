/* Pilots as the command line names them: you, a built-in name, exec:, octave: and guard:, each with
 * NAME= before it or not. */
#pragma once

#include "games/game.h"

#define PILOT_PERSON_ABOUT "a person at the keyboard"

typedef struct {
    const char *text;  /* with its colon */
    const char *usage; /* as the help shows it */
    const char *about;
} PilotPrefix;

/* Ends with {0}. */
extern const PilotPrefix PILOT_PREFIXES[];

/* If `*text` starts with the prefix, in any case, moves it past the prefix and any spaces. */
bool pilot_skip_prefix(const char **text, const char *prefix);

/* The text must outlive the pilot. */
bool pilot_parse(Pilot *pilot, const Game *game, const char *text, Error *error);

/* Whether the text starts with exec:, octave: or guard:. */
bool pilot_has_prefix(const char *text);

bool pilot_give_name(Pilot *pilot, const char *name, Error *error);

/* Fails for one that needs a screen. */
bool pilot_check_headless(const Pilot *pilot, Error *error);
