/* The options that say what to play, such as --red, --seed and --arena, turned into a session. */
#pragma once

#include "cli/options.h"
#include "contest/entrant.h"
#include "play/session.h"
#include "store/map_file.h"
#include "store/save_folder.h"
#include "store/settings.h"

/* Reads --rules, --ship, --difficulty, --date and --players into a setup that has its game. Without
 * --players, a seat count that is not zero stays, and zero becomes the game's usual number. */
bool game_options_rules(Setup *setup, const Arguments *arguments, Error *error);

/* Completes a setup that has its game and seed, and starts it. `map` starts zeroed and holds the
 * setup's map; close it even if this fails. */
bool game_options_start(Session *session, Setup *setup, MapFile *map, const Arguments *arguments,
                        const Settings *settings, Warnings *warnings, Error *error);

/* Puts the pilots that --pilot, --red and --blue name into a session that was loaded. */
bool game_options_reseat(Session *session, const Arguments *arguments, const Settings *settings,
                         Error *error);

/* Returns the options that say how folders are confined. */
EntrantOptions game_options_entrants(const Arguments *arguments);

/* Opens the mission that the operand names, if there is one. Close it even if this fails. */
bool game_options_mission(MapFile *mission, const Arguments *arguments, Error *error);

/* Gives the date of --date, or else today's. */
bool game_options_date(const Arguments *arguments, int *date, Error *error);

/* Which saves `latest` may stand for. */
typedef struct {
    const Game *game; /* NULL for any */
    bool shared;      /* only games that can be hosted */
} SaveFilter;

typedef struct {
    char path[FILE_PATH_SIZE]; /* empty if `latest` was not asked for */
    SavedFile file;
    bool newest; /* no other game has a newer save */
} LatestSave;

/* Loads the save at the path `name`. The name `latest` stands for the newest automatic save that
 * matches the filter, which is then described in `latest`. */
bool latest_save_load(const Paths *paths, const char *name, SaveFilter filter, LatestSave *latest,
                      Session *session, Error *error);

/* Fails if the seat has forfeited a round that is still going on. */
bool game_options_check_seat(const Session *session, int seat, Error *error);
