#include "store/progress.h"

#include "os/atomic_file.h"
#include "os/date.h"
#include "os/descriptor.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TICKS = 999999999 };

static const char FILE_NAME[] = "progress";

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
    {0},
};

static const Record SCHEMA[] = {
    RECORD_LIST("mission", MISSION_FIELDS, PlayerProgress, missions, mission_count),
    RECORD_LIST("daily", DAY_FIELDS, PlayerProgress, days, day_count),
    {0},
};

static StarSet stars_of(const MissionResult *result)
{
    StarSet stars = 0;
    for (int star = 0; star < MISSION_STARS; star++)
        stars |= (StarSet)result->stars[star] << star;
    return stars;
}

/* One past the last if it is not there. */
static int find_mission(const PlayerProgress *progress, const char *name)
{
    int index = 0;
    while (index < progress->mission_count && !choice_same(progress->missions[index].name, name))
        index++;
    return index;
}

/* Where the date is, or belongs. */
static int find_day(const PlayerProgress *progress, int date)
{
    int low = 0;
    for (int high = progress->day_count; low < high;) {
        const int middle = (low + high) / 2;
        if (progress->days[middle].date < date)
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

bool progress_add_stars(PlayerProgress *progress, const char *mission, StarSet stars, Error *error)
{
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

bool progress_add_day(PlayerProgress *progress, DailyResult result, Error *error)
{
    const int index = find_day(progress, result.date);
    DailyResult *day = &progress->days[index];
    if (index < progress->day_count && day->date == result.date) {
        day->ticks = int_min(day->ticks, result.ticks);
        day->medal = (Medal)int_max((int)day->medal, (int)result.medal);
        day->on_the_day = day->on_the_day || result.on_the_day;
        return true;
    }
    if (progress->day_count == PROGRESS_MAX_DAYS)
        return refuse_as_full(error);
    memmove(day + 1, day, (size_t)(progress->day_count++ - index) * sizeof *day);
    *day = result;
    return true;
}

static bool merge(PlayerProgress *progress, const PlayerProgress *other, Source source,
                  Error *error)
{
    for (int i = 0; i < other->day_count; i++)
        if (!date_exists(other->days[i].date))
            return error_set(error, "%s:%d: there is no day %d; expected one such as 20240229",
                             source.name, reader_find_line(source, "daily", i),
                             other->days[i].date);
    bool merged = true;
    for (int i = 0; merged && i < other->mission_count; i++)
        merged = progress_add_stars(progress, other->missions[i].name,
                                    stars_of(&other->missions[i]), error);
    for (int i = 0; merged && i < other->day_count; i++)
        merged = progress_add_day(progress, other->days[i], error);
    return merged;
}

bool progress_read(PlayerProgress *progress, Source source, Error *error)
{
    Reader reader;
    PlayerProgress *stored = calloc(1, sizeof *stored);
    if (!stored)
        return error_system(error, "%s", source.name);
    reader_start(&reader, source, error);
    const bool read = reader_header(&reader, "progress", PROGRESS_FORMAT_VERSION, true) &&
                      schema_read(SCHEMA, stored, &reader) && reader_expect_nothing(&reader) &&
                      merge(progress, stored, source, error);
    free(stored);
    return read;
}

bool progress_load(PlayerProgress *progress, const Paths *paths, Error *error)
{
    char path[FILE_PATH_SIZE];
    Buffer text = {0};
    bool loaded = true;
    if (paths_state(paths, FILE_NAME, path, error))
        loaded = file_read(path, &text, error)
                     ? progress_read(progress, file_source(path, &text), error)
                     : errno == ENOENT || errno == ENOTDIR;
    buffer_free(&text);
    return loaded;
}

bool progress_store(PlayerProgress *progress, const Paths *paths, Error *error)
{
    char path[FILE_PATH_SIZE];
    Buffer text = {0};
    int lock = paths_state(paths, FILE_NAME, path, error) ? atomic_file_lock(path, error) : -1;
    if (lock < 0)
        return false;
    bool stored = progress_load(progress, paths, error);
    buffer_printf(&text, "spaceballs-progress %d\n", PROGRESS_FORMAT_VERSION);
    schema_write(SCHEMA, progress, &text);
    stored = stored && atomic_file_write(path, &text, error);
    buffer_free(&text);
    descriptor_close(&lock);
    return stored;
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

const DailyResult *progress_day(const PlayerProgress *progress, int date)
{
    const int index = find_day(progress, date);
    return index < progress->day_count && progress->days[index].date == date
               ? &progress->days[index]
               : NULL;
}

static bool flown_on(const PlayerProgress *progress, int date)
{
    const DailyResult *result = progress_day(progress, date);
    return result && result->on_the_day;
}

static int run_up_to(const PlayerProgress *progress, int date)
{
    int days = 0;
    while (flown_on(progress, date_add(date, -days)))
        days++;
    return days;
}

int progress_streak(const PlayerProgress *progress, int today)
{
    return run_up_to(progress, flown_on(progress, today) ? today : date_add(today, -1));
}

int progress_longest_streak(const PlayerProgress *progress)
{
    int longest = 0;
    for (const DailyResult *day = progress->days; day < progress->days + progress->day_count; day++)
        if (!flown_on(progress, date_add(day->date, 1)))
            longest = int_max(longest, run_up_to(progress, day->date));
    return longest;
}
