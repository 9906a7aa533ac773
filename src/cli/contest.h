/* The `match` command, and the parts of it that `tournament` uses too: the options, and playing
 * one game with its replay and logs. */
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
    Buffer save; /* the text of the save that every game starts from; empty without --from */
    char save_path[FILE_PATH_SIZE];
    const char *record_folder, *log_folder; /* each may be NULL */
} ContestOptions;

/* One game of a contest. */
typedef struct {
    uint64_t seed;
    char label[CONTEST_LABEL_SIZE]; /* added to file names, to tell games with one seed apart */
    Pilot pilots[CONTEST_SEATS];
} ContestGame;

/* Reads the options and makes the output folders. Call contest_close() even if this fails. */
bool contest_open(ContestOptions *contest, const Arguments *arguments, Error *error);
void contest_close(ContestOptions *contest);

bool contest_play(const ContestOptions *contest, const ContestGame *game, ContestResult *result,
                  Error *error);

/* Gives the path of a game's replay. The contest must have a `record_folder`. */
bool contest_replay_path(const ContestOptions *contest, const ContestGame *game,
                         char path[FILE_PATH_SIZE], Error *error);

/* These two print on standard error that the pilot in the seat has forfeited, or has written
 * surplus answers. */
void contest_report_forfeit(const ContestResult *result, int seat, const Pilot *pilot);
void contest_report_surplus(const ContestResult *result, int seat, const Pilot *pilot);

bool contest_match_command(const Arguments *arguments, Error *error);
