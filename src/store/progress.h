/* The stars of missions and the results of dailies.
 *
 * Progress only ever grows, so storing it is a merge with the file: two games at once lose nothing,
 * and neither does a write that failed, if a later one succeeds. */
#pragma once

#include "games/campaign.h"
#include "games/daily.h"
#include "store/paths.h"

/* The days last for a lifetime of dailies. */
enum { PROGRESS_FORMAT_VERSION = 1, PROGRESS_MAX_MISSIONS = 512, PROGRESS_MAX_DAYS = 32768 };

typedef struct {
    char name[SCHEMA_TEXT_SIZE];
    bool stars[MISSION_STARS];
} MissionResult;

typedef struct {
    int date;
    int ticks; /* of the best run */
    Medal medal;
    bool on_the_day; /* so it counts for a streak */
} DailyResult;

typedef struct {
    int mission_count, day_count;
    MissionResult missions[PROGRESS_MAX_MISSIONS];
    DailyResult days[PROGRESS_MAX_DAYS]; /* by date */
} PlayerProgress;

/* Each merges what it is given with what is there, and fails only if that is full. */
bool progress_add_stars(PlayerProgress *progress, const char *mission, StarSet stars, Error *error);
bool progress_add_day(PlayerProgress *progress, DailyResult result, Error *error);

/* These merge too. Having no file yet is no failure. */
bool progress_read(PlayerProgress *progress, Source source, Error *error);
bool progress_load(PlayerProgress *progress, const Paths *paths, Error *error);

/* Merges the file in, and writes it back. It waits for any other process that is doing the same. */
bool progress_store(PlayerProgress *progress, const Paths *paths, Error *error);

StarSet progress_stars(const PlayerProgress *progress, const char *mission);

/* In all missions that it knows, which spares reading the campaign. */
int progress_all_stars(const PlayerProgress *progress);

/* In `count` missions of the campaign, from `first`. */
int progress_star_count(const PlayerProgress *progress, const Campaign *campaign, int first,
                        int count);
bool progress_has_opened(const PlayerProgress *progress, const Campaign *campaign, int chapter);

/* NULL if no run of that date has finished. */
const DailyResult *progress_day(const PlayerProgress *progress, int date);

/* The days in a row up to today, or up to yesterday while today's is still to be flown. It is
 * counted afresh from the dates, so a clock that was wrong for a while does no lasting harm. */
int progress_streak(const PlayerProgress *progress, int today);
int progress_longest_streak(const PlayerProgress *progress);
