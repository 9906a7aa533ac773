#include "store/progress.h"

#include "os/date.h"
#include "store/state_file.h"
#include "text/choice.h"
#include "text/hash.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_TICKS = 999999999 };

/* Version 1 has no times of day. Runs at noon on consecutive dates fall on consecutive days in
 * every time zone, so such a file keeps its streak. */
enum { NOON = DATE_MINUTES_PER_DAY / 2, LAST_MINUTE = DATE_MINUTES_PER_DAY - 1 };

/* Every time zone differs from UTC by a whole number of quarter hours. */
enum { ZONE_STEP_MINUTES = 15, ZONE_COUNT = DATE_MINUTES_PER_DAY / ZONE_STEP_MINUTES };

/* Two runs of one daily count as two days only this far apart. Less would give a day to whoever
 * plays morning and evening; more would deny one to whoever plays at 17:00 and then at 15:00. */
enum { MIN_MINUTES_FOR_SECOND_DAY = 18 * 60 };

static const char OWN_PREFIX[] = "own-";

static const Field MISSION_FIELDS[] = {
    TEXT_FIELD("name", MissionResult, name),
    SWITCH_FIELD("switch", MissionResult, stars[0]),
    SWITCH_FIELD("switch", MissionResult, stars[1]),
    SWITCH_FIELD("switch", MissionResult, stars[2]),
    {0},
};

static const Field DAY_FIELDS[] = {
    INT_FIELD("the date", DailyResult, date, DATE_FIRST, DATE_LAST),
    INT_FIELD("the time", DailyResult, ticks, 1, MAX_TICKS),
    CHOICE_FIELD("medal", DailyResult, medal, MEDAL_NAMES),
    SWITCH_FIELD("switch", DailyResult, on_the_day),
    INT_FIELD("the first minute", DailyResult, first_minute, 0, LAST_MINUTE, .since = 2,
              .older = NOON),
    INT_FIELD("the last minute", DailyResult, last_minute, 0, LAST_MINUTE, .since = 2,
              .older = NOON),
    ROW_FIELD("kind of daily", DailyResult, kind, DAILY_RULES, .since = 4,
              .older = DAILY_NINE_FUEL),
    INT_FIELD("the throws or shots", DailyResult, spent, 0, MAX_TICKS, .since = 4),
    SWITCH_FIELD("switch", DailyResult, assisted, .since = 4),
    {0},
};

static const Field FIND_FIELDS[] = {
    CHOICE_FIELD("section", Find, section, CATALOG_SECTION_NAMES),
    TEXT_FIELD("name", Find, name),
    {0},
};

static const SchemaLine SCHEMA[] = {
    SCHEMA_LIST("mission", MISSION_FIELDS, PlayerProgress, missions, mission_count),
    SCHEMA_LIST("daily", DAY_FIELDS, PlayerProgress, days, day_count),
    SCHEMA_LIST("found", FIND_FIELDS, PlayerProgress, finds, find_count, .since = 3),
    {0},
};

static StarSet stars_of(const MissionResult *result)
{
    StarSet stars = 0;
    for (int star = 0; star < MISSION_STARS; star++)
        stars |= (StarSet)result->stars[star] << star;
    return stars;
}

/* Returns the mission's index, or the count of missions if it has no result. */
static int find_mission(const PlayerProgress *progress, const char *name)
{
    int index = 0;
    while (index < progress->mission_count && !choice_same(progress->missions[index].name, name))
        index++;
    return index;
}

/* Returns the index at which the daily's result is, or at which it would be inserted. */
static int find_day(const PlayerProgress *progress, DailyId id)
{
    int low = 0;
    for (int high = progress->day_count; low < high;) {
        const int middle = (low + high) / 2;
        const DailyResult *day = &progress->days[middle];
        if (day->date < id.date || (day->date == id.date && day->kind < id.kind))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool refuse_as_full(Error *error)
{
    return error_set(error, "the progress file is full; remove some of its lines");
}

void progress_name_own_mission(Source file, char out[SCHEMA_TEXT_SIZE])
{
    uint64_t hash = HASH_START;
    Reader reader;
    Error ignored; /* a mission that does not read earns no stars */
    reader_start(&reader, file, &ignored);
    reader.whole_lines = true;
    while (reader_next(&reader))
        for (int i = 0; i < reader.count; i++)
            hash = hash_text(hash, reader.words[i]);
    utf8_format(out, SCHEMA_TEXT_SIZE, "%s%016" PRIx64, OWN_PREFIX, hash);
}

static bool is_own(const char *mission)
{
    return choice_same_start(mission, OWN_PREFIX, strlen(OWN_PREFIX));
}

/* Returns the index of the result that must go to make room for the mission's, or -1. */
static int find_displaced(const PlayerProgress *progress, const char *mission)
{
    if (!is_own(mission) || find_mission(progress, mission) < progress->mission_count)
        return -1;
    for (int i = progress->mission_count - 1, own = 0; i >= 0; i--)
        if (is_own(progress->missions[i].name) && ++own == PROGRESS_MAX_OWN_MISSIONS)
            return i;
    return -1;
}

bool progress_add_stars(PlayerProgress *progress, const char *mission, StarSet stars, Error *error)
{
    const int displaced = find_displaced(progress, mission);
    if (displaced >= 0)
        memmove(&progress->missions[displaced], &progress->missions[displaced + 1],
                (size_t)(--progress->mission_count - displaced) * sizeof(MissionResult));
    const int index = find_mission(progress, mission);
    if (index == PROGRESS_MAX_MISSIONS)
        return refuse_as_full(error);
    MissionResult *result = &progress->missions[index];
    if (index == progress->mission_count) {
        progress->mission_count++;
        *result = (MissionResult){0};
        utf8_format(result->name, sizeof result->name, "%s", mission);
    }
    for (int star = 0; star < MISSION_STARS; star++)
        result->stars[star] = result->stars[star] || stars >> star & 1;
    return true;
}

bool daily_result_beats(const DailyResult *result, const DailyResult *other)
{
    return result->spent != other->spent ? result->spent < other->spent
                                         : result->ticks < other->ticks;
}

void daily_result_format(const DailyResult *result, char out[SCENE_WORD_SIZE])
{
    daily_format_score(result->kind, daily_score(result->kind, result->ticks, result->spent), out);
}

/* A late run of an old daily leaves the streak's data as it is. */
static void merge_day(DailyResult *day, DailyResult other)
{
    if (daily_result_beats(&other, day)) {
        day->ticks = other.ticks;
        day->spent = other.spent;
        day->assisted = other.assisted;
    }
    day->medal = (Medal)int_max((int)day->medal, (int)other.medal);
    if (!other.on_the_day)
        return;
    if (day->on_the_day) {
        other.first_minute = int_min(day->first_minute, other.first_minute);
        other.last_minute = int_max(day->last_minute, other.last_minute);
    }
    day->on_the_day = true;
    day->first_minute = other.first_minute;
    day->last_minute = other.last_minute;
}

bool progress_add_day(PlayerProgress *progress, DailyResult result, Error *error)
{
    const DailyId id = {result.date, result.kind};
    const int index = find_day(progress, id);
    DailyResult *day = &progress->days[index];
    if (progress_day(progress, id)) {
        merge_day(day, result);
        return true;
    }
    if (progress->day_count == PROGRESS_MAX_DAYS)
        return refuse_as_full(error);
    memmove(day + 1, day, (size_t)(progress->day_count++ - index) * sizeof *day);
    *day = result;
    return true;
}

bool progress_has_found(const PlayerProgress *progress, CatalogSection section, const char *name)
{
    for (const Find *find = progress->finds; find < progress->finds + progress->find_count; find++)
        if (find->section == section && choice_same(find->name, name))
            return true;
    return false;
}

bool progress_add_find(PlayerProgress *progress, CatalogSection section, const char *name,
                       Error *error)
{
    if (progress_has_found(progress, section, name))
        return true;
    if (progress->find_count == PROGRESS_MAX_FINDS)
        return refuse_as_full(error);
    Find *find = &progress->finds[progress->find_count++];
    find->section = section;
    utf8_format(find->name, sizeof find->name, "%s", name);
    return true;
}

bool progress_knows(const PlayerProgress *progress, CatalogSection section, const CatalogItem *item)
{
    return (section >= CATALOG_SHIPS && !item->feat[0]) ||
           progress_has_found(progress, section, item->name);
}

int progress_count_known(const PlayerProgress *progress, const GameVoyage *voyage,
                         CatalogSection section)
{
    CatalogItem item;
    int count = 0;
    for (int i = 0; (item = voyage->item(section, i)).name[0]; i++)
        count += progress_knows(progress, section, &item);
    return count;
}

static bool check_dates(const void *lines, Source source, Error *error)
{
    const PlayerProgress *other = lines;
    for (int i = 0; i < other->day_count; i++)
        if (!date_exists(other->days[i].date))
            return error_set(error, "%s:%d: there is no day %d; expected one such as 20240229",
                             source.name, reader_find_line(source, "daily", i),
                             other->days[i].date);
    return true;
}

static bool merge(void *progress, const void *lines, Error *error)
{
    const PlayerProgress *other = lines;
    bool merged = true;
    /* A result that has made way for a newer one must not come back from the file. */
    for (int i = 0; merged && i < other->mission_count; i++)
        merged = find_displaced(progress, other->missions[i].name) >= 0 ||
                 progress_add_stars(progress, other->missions[i].name,
                                    stars_of(&other->missions[i]), error);
    for (int i = 0; merged && i < other->day_count; i++)
        merged = progress_add_day(progress, other->days[i], error);
    for (int i = 0; merged && i < other->find_count; i++)
        merged = progress_add_find(progress, other->finds[i].section, other->finds[i].name, error);
    return merged;
}

static const StateFormat FORMAT = {
    "progress", PROGRESS_FORMAT_VERSION, SCHEMA, sizeof(PlayerProgress), check_dates, merge};

bool progress_read(PlayerProgress *progress, Source source, Error *error)
{
    return state_file_read(&FORMAT, progress, source, &progress->damage, error);
}

bool progress_load(PlayerProgress *progress, const Paths *paths, Error *error)
{
    return state_file_load(&FORMAT, progress, paths, &progress->damage, error);
}

bool progress_store(PlayerProgress *progress, const Paths *paths, Error *error)
{
    return state_file_update(&FORMAT, progress, paths, (StateChange){0}, error);
}

StarSet progress_stars(const PlayerProgress *progress, const char *mission)
{
    const int index = find_mission(progress, mission);
    return index < progress->mission_count ? stars_of(&progress->missions[index]) : 0;
}

int progress_all_stars(const PlayerProgress *progress)
{
    int stars = 0;
    for (int i = 0; i < progress->mission_count; i++)
        if (!is_own(progress->missions[i].name))
            stars += stars_count(stars_of(&progress->missions[i]));
    return stars;
}

int progress_star_count(const PlayerProgress *progress, const Campaign *campaign, int first,
                        int count)
{
    int stars = 0;
    for (int i = first; i < first + count; i++)
        stars += stars_count(progress_stars(progress, campaign->missions[i].source->name));
    return stars;
}

bool progress_has_opened(const PlayerProgress *progress, const Campaign *campaign, int chapter)
{
    return progress_star_count(progress, campaign, 0, campaign->count) >=
           campaign->chapters[chapter].stars_needed;
}

const DailyResult *progress_day(const PlayerProgress *progress, DailyId id)
{
    const int index = find_day(progress, id);
    const DailyResult *day = &progress->days[index];
    return index < progress->day_count && day->date == id.date && day->kind == id.kind ? day : NULL;
}

/* Runs of the daily on consecutive days of one time zone. Times are minutes since 1970, in UTC. */
typedef struct {
    int64_t first, last; /* when its first and last runs finished */
    int days;            /* 0 before any run */
} Streak;

static int64_t minutes_since_1970(int date, int minute)
{
    return (int64_t)date_day_number(date) * DATE_MINUTES_PER_DAY + minute;
}

/* Zone 0 is UTC, and each further zone is a quarter of an hour ahead of the one before. */
static int64_t midnights_between(int64_t from, int64_t to, int zone)
{
    const int offset = zone * ZONE_STEP_MINUTES;
    return (to + offset) / DATE_MINUTES_PER_DAY - (from + offset) / DATE_MINUTES_PER_DAY;
}

static void streak_add_run(Streak *streak, int64_t time, int zone)
{
    const int64_t midnights = midnights_between(streak->last, time, zone);
    if (streak->days == 0 || midnights > 1)
        *streak = (Streak){time, time, 1};
    else if (time > streak->last)
        *streak = (Streak){streak->first, time, streak->days + (int)midnights};
}

/* It is midnight in some zone during most sittings, which must not make one sitting two days. So a
 * streak is no longer than the UTC dates that it spans, or than the time that it has lasted. */
static int streak_length(const Streak *streak)
{
    const int64_t by_dates = 1 + midnights_between(streak->first, streak->last, 0);
    const int slack = DATE_MINUTES_PER_DAY - MIN_MINUTES_FOR_SECOND_DAY;
    const int64_t by_time = 1 + (streak->last - streak->first + slack) / DATE_MINUTES_PER_DAY;
    return int_min(streak->days, int_max((int)by_dates, (int)by_time));
}

/* Fills in each zone's latest streak up to the date, and returns the length of the longest ever. */
static int find_streaks(const PlayerProgress *progress, int last_date, Streak streaks[ZONE_COUNT])
{
    int longest = 0;
    memset(streaks, 0, ZONE_COUNT * sizeof *streaks);
    for (int i = 0; i < progress->day_count && progress->days[i].date <= last_date; i++) {
        DailyResult day = progress->days[i];
        while (i + 1 < progress->day_count && progress->days[i + 1].date == day.date)
            merge_day(&day, progress->days[++i]); /* a run of either kind counts for its date */
        const int64_t start = minutes_since_1970(day.date, 0);
        for (int zone = 0; day.on_the_day && zone < ZONE_COUNT; zone++) {
            streak_add_run(&streaks[zone], start + day.first_minute, zone);
            streak_add_run(&streaks[zone], start + day.last_minute, zone);
            longest = int_max(longest, streak_length(&streaks[zone]));
        }
    }
    return longest;
}

int progress_streak_at(const PlayerProgress *progress, int date, int minute)
{
    const int64_t now = minutes_since_1970(date, minute);
    Streak streaks[ZONE_COUNT];
    int days = 0;
    find_streaks(progress, date, streaks);
    for (int zone = 0; zone < ZONE_COUNT; zone++)
        if (midnights_between(streaks[zone].last, now, zone) <= 1)
            days = int_max(days, streak_length(&streaks[zone]));
    return days;
}

int progress_streak(const PlayerProgress *progress, int today)
{
    return progress_streak_at(progress, today,
                              today == date_today() ? date_minutes_into(today) : NOON);
}

int progress_longest_streak(const PlayerProgress *progress)
{
    Streak streaks[ZONE_COUNT];
    return find_streaks(progress, DATE_LAST, streaks);
}
