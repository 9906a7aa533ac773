/* What `match`, `tournament` and `check` share: the options, the entrants, and playing one game
 * with its replay and logs. */
#pragma once

#include "cli/options.h"
#include "contest/entrant.h"
#include "contest/results.h"
#include "os/batch.h"
#include "os/file.h"
#include "store/map_file.h"

enum { CONTEST_LABEL_SIZE = 96 };

/* The best games of a results file are in a folder that has its name and this. */
#define BEST_FOLDER_EXTENSION ".best"

/* A contest must not be moved once it is open. */
typedef struct {
    const Game *game;
    Setup setup;   /* what all games share: the rules and the number of seats */
    uint64_t seed; /* of the first game */
    ProgramOptions limits;
    int arena_count;
    MapFile maps[CONTEST_MAX_ARENAS];
    uint64_t arena_hashes[CONTEST_MAX_ARENAS];
    Buffer save; /* the text of the save that every game starts from; empty without --from */
    char save_path[FILE_PATH_SIZE];
    const char *record_folder, *log_folder; /* each may be NULL */
    /* A table will name the replays, so none may ever be replaced or moved. */
    bool lists_replays;
    Entrants entrants;
} Contest;

/* One game of a contest. */
typedef struct {
    uint64_t seed;
    char label[CONTEST_LABEL_SIZE]; /* added to file names, to tell games with one seed apart */
    Pilot pilots[MAX_SEATS];        /* a seat that is left unset gets contest_opponent() */
    /* If not NULL, the replay is also written to this path, which PlayedGame does not name. If that
     * fails, the file is missing and the game still counts. */
    const char *replay_path;
} ContestGame;

/* Gives the game that --game names, or else the usual one. Fails unless programs can fly it. */
bool contest_read_game(const Arguments *arguments, const Game **game, Error *error);

/* Reads the options, prepares the pilots and makes the output folders. Without --players, a game
 * has a seat for each pilot, as far as they fit. Call contest_close() even if this fails. */
bool contest_open(Contest *contest, const Arguments *arguments, Pilot *pilots, int count,
                  Error *error);
void contest_close(Contest *contest);

/* Returns the built-in pilot for the seats that nobody else has: the one that the rule set is named
 * after, or else the game's `opponent`. A game of one seat has none. */
Pilot contest_opponent(const Contest *contest);

/* Prints on standard error what the folders may do, if there are any. */
void contest_announce_confinement(const Contest *contest);

/* An `exec:` command may keep files in the working folder. So unless --jobs is given, the games of
 * such pilots are played one after another, and come out the same on any number of cores. */
JobKind contest_job_kind(const Arguments *arguments, const Pilot *pilot);

/* Returns which of the arenas a seed is played on. They take turns, from seed 1. */
int contest_arena_of(const Contest *contest, uint64_t seed);

/* Fills in all of `played` but its pairing. */
bool contest_play(const Contest *contest, const ContestGame *game, PlayedGame *played,
                  Error *error);
