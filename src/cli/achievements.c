#include "cli/achievements.h"

#include "cli/game_options.h"
#include "cli/headless.h"
#include "games/assets.h"
#include "games/registry.h"
#include "os/date.h"
#include "store/records.h"

#include <inttypes.h>
#include <stdlib.h>

/* For the caller to free; NULL on failure. */
static PlayerProgress *load_progress(const Arguments *arguments, Paths *paths, Error *error)
{
    PlayerProgress *progress = calloc(1, sizeof *progress);
    paths_find(paths);
    if (!progress)
        error_system(error, "progress");
    else if (arguments->text[OPTION_KIOSK] || progress_load(progress, paths, error))
        return progress;
    free(progress);
    return NULL;
}

bool achievements_scores(const Arguments *arguments, Error *error)
{
    Paths paths;
    Campaign campaign;
    Buffer text = {0};
    PlayerProgress *progress = load_progress(arguments, &paths, error);
    Scores *scores =
        progress && campaign_load(&campaign, error) ? scores_load(&paths, error) : NULL;
    const Records records = {scores, progress, &campaign, date_today()};
    const bool loaded = scores != NULL;
    if (loaded && arguments->text[OPTION_JSON])
        records_write_json(records, &text);
    else if (loaded)
        records_write(records, "", &text);
    free(scores);
    free(progress);
    return loaded && headless_print(&text, error);
}

static void put_pilot(const BuiltinPilot *pilot, bool json, Buffer *out)
{
    const int rung = game_rung(registry_default(), pilot);
    if (json) {
        buffer_printf(out, "%s{\"name\":\"%s\",\"rung\":%d,\"about\":", out->size ? "," : "[",
                      pilot->name, rung);
        buffer_json(out, pilot->about);
        buffer_put(out, "}");
    } else {
        buffer_printf(out, "%1.0d  %-9s %s\n", rung, pilot->name, pilot->about);
    }
}

bool achievements_pilots(const Arguments *arguments, Error *error)
{
    const bool json = arguments->text[OPTION_JSON];
    Buffer text = {0};
    for (int ranked = 0; ranked < 2; ranked++)
        for (const BuiltinPilot *const *pilot = registry_default()->pilots; *pilot; pilot++)
            if ((*pilot)->unranked != ranked)
                put_pilot(*pilot, json, &text);
    buffer_put(&text, json ? "]\n" : "");
    return headless_print(&text, error);
}

static bool put_mission(Source source, StarSet stars, Buffer *out, Error *error)
{
    Mission mission;
    if (!mission_read(&mission, source, error))
        return false;
    const char *const texts[][2] = {{"name", source.name},
                                    {"title", mission.title},
                                    {"chapter", mission.chapter},
                                    {"game", mission.setup.game->name}};
    buffer_put(out, out->size ? ",{" : "[{");
    for (int i = 0; i < COUNT_OF(texts); i++) {
        buffer_printf(out, "\"%s\":", texts[i][0]);
        buffer_json(out, texts[i][1]);
        buffer_put(out, ",");
    }
    buffer_printf(out, "\"stars\":%d,\"goals\":[", stars_count(stars));
    for (int star = 0; star < MISSION_STARS; star++) {
        char goal[GOAL_MAX_CONDITIONS * GOAL_TEXT_SIZE] = "";
        goal_describe(&mission.goals[star], goal, sizeof goal);
        buffer_put(out, star > 0 ? ",{\"goal\":" : "{\"goal\":");
        buffer_json(out, goal);
        buffer_printf(out, ",\"earned\":%s}", stars >> star & 1 ? "true" : "false");
    }
    buffer_put(out, "]}");
    return true;
}

bool achievements_campaign(const Arguments *arguments, Error *error)
{
    Paths paths;
    MapFile named = {0};
    Buffer text = {0};
    PlayerProgress *progress = load_progress(arguments, &paths, error);
    bool sound = progress && game_options_mission(&named, arguments, error);
    const Source *source;
    if (sound && named.source == &named.file)
        sound = put_mission(named.file, 0, &text, error);
    for (int i = 0; sound && (source = assets_at(MISSION_FOLDER, i)); i++)
        if (!named.source || named.source == source)
            sound = put_mission(*source, progress_stars(progress, source->name), &text, error);
    buffer_put(&text, "]\n");
    sound = sound && headless_print(&text, error);
    buffer_free(&text);
    map_file_close(&named);
    free(progress);
    return sound;
}

static void put_daily(const Daily *daily, const PlayerProgress *progress, Buffer *out)
{
    const DailyResult *best = progress_day(progress, daily->date);
    char date[DATE_TEXT_SIZE];
    date_format(daily->date, date);
    buffer_printf(out, "{\"date\":\"%s\",\"seed\":%" PRIu64 ",\"medals\":", date,
                  daily->mission.setup.seed);
    for (int medal = MEDAL_BRONZE; medal < MEDAL_COUNT; medal++)
        buffer_printf(out, "%s\"%s\":%.1f", medal == MEDAL_BRONZE ? "{" : ",", MEDAL_NAMES[medal],
                      daily->medal_ticks[medal] * TICK_SECONDS);
    if (best)
        buffer_printf(out, "},\"best\":%.2f", best->ticks * TICK_SECONDS);
    else
        buffer_put(out, "},\"best\":null");
    buffer_printf(out, ",\"medal\":\"%s\",\"streak\":%d}\n",
                  MEDAL_NAMES[best ? best->medal : MEDAL_NONE],
                  progress_streak(progress, date_today()));
}

bool achievements_daily(const Arguments *arguments, Error *error)
{
    Paths paths;
    Buffer text = {0};
    int date = 0;
    PlayerProgress *progress =
        game_options_date(arguments, &date, error) ? load_progress(arguments, &paths, error) : NULL;
    Daily *daily = progress ? daily_make(date, error) : NULL;
    const bool made = daily != NULL;
    if (made)
        put_daily(daily, progress, &text);
    daily_free(daily);
    free(progress);
    return made && headless_print(&text, error);
}
