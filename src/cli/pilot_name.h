/* Reads pilots as people name them, on the command line or in a roster file. A pilot is `you`, a
 * built-in name, a folder's path, or a prefix such as exec: and its argument. NAME= may come before
 * any of them. */
#pragma once

#include "games/game.h"

#define PILOT_PERSON_ABOUT "a person at the keyboard"

typedef struct {
    const char *text;  /* with its colon */
    const char *usage; /* as the help shows it */
    const char *about;
    bool matlab; /* it suits only a game that Matlab teams can fly */
} PilotPrefix;

/* Ends with {0}. */
extern const PilotPrefix PILOT_PREFIXES[];

bool pilot_prefix_suits(const PilotPrefix *prefix, const Game *game);

/* If `*text` starts with the prefix, in any case, moves it past the prefix and any spaces. */
bool pilot_skip_prefix(const char **text, const char *prefix);

/* Reads one pilot. The pilot points into `text`, which must outlive it. */
bool pilot_parse(Pilot *pilot, const Game *game, const char *text, Error *error);

/* Whether the text starts with one of the prefixes. */
bool pilot_has_prefix(const char *text);

bool pilot_give_name(Pilot *pilot, const char *name, Error *error);

/* Fails if the pilot is a person, since a person needs a screen. */
bool pilot_check_headless(const Pilot *pilot, Error *error);
