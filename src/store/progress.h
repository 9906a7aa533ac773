/* The stars of missions, the results of dailies, and what voyages have found.
 *
 * Progress only ever grows, so storing it is a merge with the file: two games at once lose nothing,
 * and neither does a write that failed, if a later one succeeds. */
#pragma once

#include "games/campaign.h"
#include "games/daily.h"
#include "games/voyage.h"
#include "store/paths.h"

/* PROGRESS_MAX_DAYS is enough for a daily on every day of 89 years. */
enum {
    PROGRESS_FORMAT_VERSION = 4,
    PROGRESS_MAX_MISSIONS = 512,
    PROGRESS_MAX_OWN_MISSIONS = 400, /* of those; one more takes the place of the oldest */
    PROGRESS_MAX_FINDS = 512,
    PROGRESS_MAX_DAYS = 32768
};

typedef struct {
    char name[SCHEMA_TEXT_SIZE];
    bool stars[MISSION_STARS];
} MissionResult;

typedef struct {
    int date;
    int ticks; /* the best run's time */
    Medal medal;
    bool on_the_day; /* a run was begun on the daily's own date, and so counts for a streak */
    int first_minute, last_minute; /* when the first and last such runs finished, after 00:00 UTC */
    DailyKind kind;
    int spent;     /* the best run's throws or shots; 0 if time is what counts */
    bool assisted; /* the best run used the target key */
} DailyResult;

/* An item of the catalogue that has been met or opened. */
typedef struct {
    CatalogSection section;
    char name[SCHEMA_TEXT_SIZE];
} Find;

typedef struct {
    int mission_count, find_count, day_count;
    Error damage; /* the first fault in the file last read; an empty message if it had none */
    MissionResult missions[PROGRESS_MAX_MISSIONS];
    Find finds[PROGRESS_MAX_FINDS];
    DailyResult days[PROGRESS_MAX_DAYS]; /* sorted by date, and then by kind */
} PlayerProgress;

/* Writes the name under which the stars of a mission from outside the campaign are kept. It follows
 * what the file says, and not its name, its comments or its spacing. */
void progress_name_own_mission(Source file, char out[SCHEMA_TEXT_SIZE]);

/* Each merges a result into `progress`, and fails only if `progress` is full. */
bool progress_add_stars(PlayerProgress *progress, const char *mission, StarSet stars, Error *error);
bool progress_add_day(PlayerProgress *progress, DailyResult result, Error *error);
bool progress_add_find(PlayerProgress *progress, CatalogSection section, const char *name,
                       Error *error);

/* Each merges the lines that read into `progress`, as state_file_read() does. */
bool progress_read(PlayerProgress *progress, Source source, Error *error);
bool progress_load(PlayerProgress *progress, const Paths *paths, Error *error);

/* Merges the file into `progress` and writes the result back, as state_file_update() does. */
bool progress_store(PlayerProgress *progress, const Paths *paths, Error *error);

StarSet progress_stars(const PlayerProgress *progress, const char *mission);

/* Counts the stars of the campaign's missions, without reading the campaign. */
int progress_all_stars(const PlayerProgress *progress);

/* Counts the stars of `count` missions of the campaign, starting at `first`. */
int progress_star_count(const PlayerProgress *progress, const Campaign *campaign, int first,
                        int count);
bool progress_has_opened(const PlayerProgress *progress, const Campaign *campaign, int chapter);

bool progress_has_found(const PlayerProgress *progress, CatalogSection section, const char *name);

/* Whether the player has met the item or, if it is a ship or a level, whether it is open. */
bool progress_knows(const PlayerProgress *progress, CatalogSection section,
                    const CatalogItem *item);

/* Counts the items of the section that the player knows. */
int progress_count_known(const PlayerProgress *progress, const GameVoyage *voyage,
                         CatalogSection section);

/* NULL if no run of that daily has finished. */
const DailyResult *progress_day(const PlayerProgress *progress, DailyId id);

/* Whether a run has spent less than another of the same daily, or as much and was quicker. */
bool daily_result_beats(const DailyResult *result, const DailyResult *other);

/* Formats the run's score, such as "28.17 s" or "5 throws". */
void daily_result_format(const DailyResult *result, char out[SCENE_WORD_SIZE]);

/* Counts the player's own days in a row on which a daily was finished, up to their today or their
 * yesterday. Their time zone is unknown over SSH, so the zone that gives the longest streak is
 * taken. `date` and `minute` are the present, in UTC. Later dates are ignored, so a clock that was
 * wrong for a while does no lasting harm. */
int progress_streak_at(const PlayerProgress *progress, int date, int minute);

/* The streak at the present minute, or at noon if `today` is not the clock's date. */
int progress_streak(const PlayerProgress *progress, int today);
int progress_longest_streak(const PlayerProgress *progress);
