/* What the `match` and `tournament` commands share: their options, and playing one game of many
 * with its replay and logs. */
#pragma once

#include "cli/options.h"
#include "contest/match.h"
#include "store/map_file.h"

enum { CONTEST_LABEL_SIZE = 32 };

typedef struct {
    const Game *game;
    uint64_t seed; /* of the first game */
    int timeout_ms;
    MapFile map;
    const char *record_folder, *log_folder; /* each may be NULL */
} ContestOptions;

/* Parses the operands into `pilots`. Close the contest even if this fails. */
bool contest_open(ContestOptions *contest, const Arguments *arguments, Pilot *pilots, Error *error);
void contest_close(ContestOptions *contest);

/* `label` tells the files of games with one seed apart. */
bool contest_play(const ContestOptions *contest, uint64_t seed, const char *label,
                  const Pilot pilots[CONTEST_SEATS], Result *result, Error *error);

/* Says on standard error what each pilot that forfeited did. */
void contest_report_forfeits(const Result *result);
