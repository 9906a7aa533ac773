/* What the `match` and `tournament` commands share: their options, and playing one game of many
 * with its replay and logs. */
#pragma once

#include "cli/options.h"
#include "contest/match.h"
#include "os/file.h"
#include "store/map_file.h"

enum { CONTEST_LABEL_SIZE = 32 };

typedef struct {
    const Game *game;
    uint64_t seed; /* of the first game */
    ProgramOptions limits;
    MapFile map;
    Buffer save; /* from which every game starts; empty for none */
    char save_path[FILE_PATH_SIZE];
    const char *record_folder, *log_folder; /* each may be NULL */
} ContestOptions;

/* One game of a contest. */
typedef struct {
    uint64_t seed;
    char label[CONTEST_LABEL_SIZE]; /* tells the files of games with one seed apart */
    Pilot pilots[CONTEST_SEATS];
} ContestGame;

/* Close the contest even if this fails. */
bool contest_open(ContestOptions *contest, const Arguments *arguments, Error *error);
void contest_close(ContestOptions *contest);

bool contest_play(const ContestOptions *contest, const ContestGame *game, Result *result,
                  Error *error);

/* The contest must have a `record_folder`. */
bool contest_replay_path(const ContestOptions *contest, const ContestGame *game,
                         char path[FILE_PATH_SIZE], Error *error);

/* Each says on standard error what the pilot in that seat did. */
void contest_report_forfeit(const Result *result, int seat, const Pilot *pilot);
void contest_report_surplus(const Result *result, int seat, const Pilot *pilot);
