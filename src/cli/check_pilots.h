/* Checks pilots: flies each from the first seat and from the last, and says what went wrong. */
#pragma once

#include "cli/options.h"
#include "games/game.h"

/* Takes the report on each pilot in turn: lines of text or, with --json, one object. */
typedef struct {
    bool (*take)(void *context, const Buffer *report, Error *error);
    void *context;
} PilotReports;

/* Checks the pilots of the operands, --roster and --entrants. If any is unsound, `verdict` says how
 * many. Fails only if they cannot be checked. */
bool check_pilots(const Arguments *arguments, const Game *game, const PilotReports *reports,
                  Error *verdict, Error *error);
