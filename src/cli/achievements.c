#include "cli/achievements.h"

#include "cli/game_options.h"
#include "cli/headless.h"
#include "games/assets.h"
#include "games/registry.h"
#include "os/date.h"
#include "store/achievements.h"
#include "store/review.h"
#include "text/json.h"

#include <stdio.h>
#include <stdlib.h>

static void warn_of_damage(const Error *damage)
{
    if (damage->message[0])
        fprintf(stderr, "spaceballs: %s; showing the readable lines\n", damage->message);
}

/* Returns the player's progress, which the caller frees, or NULL on failure. A kiosk has no
 * stored progress, so there it is empty. */
static PlayerProgress *load_progress(const Arguments *arguments, Paths *paths, Error *error)
{
    PlayerProgress *progress = calloc(1, sizeof *progress);
    paths_find(paths);
    if (!progress) {
        error_system(error, "progress");
    } else if (arguments->text[OPTION_KIOSK] || progress_load(progress, paths, error)) {
        warn_of_damage(&progress->damage);
        return progress;
    }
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
    const Achievements achievements = {scores, progress, &campaign, date_today()};
    const bool loaded = scores != NULL;
    if (loaded)
        warn_of_damage(&scores->damage);
    if (loaded && arguments->text[OPTION_JSON])
        achievements_write_json(achievements, &text);
    else if (loaded)
        achievements_write(achievements, "", &text);
    free(scores);
    free(progress);
    return loaded && headless_print(&text, error);
}

static void put_pilot(const BuiltinPilot *pilot, int rung, bool json, Buffer *out)
{
    if (!json) {
        buffer_printf(out, "%1.0d  %-9s %s\n", rung, pilot->name, pilot->about);
        return;
    }
    json_begin_object(out, NULL);
    json_string(out, "name", pilot->name);
    json_int(out, "rung", rung);
    json_string(out, "about", pilot->about);
    json_end_object(out);
}

bool achievements_pilots(const Arguments *arguments, Error *error)
{
    const Game *game = registry_game_with(CAPABILITY_LADDER);
    const bool json = arguments->text[OPTION_JSON];
    Buffer text = {0};
    if (json)
        json_begin_array(&text, NULL);
    for (int ranked = 0; ranked < 2; ranked++) /* the unranked pilots come first */
        for (const BuiltinPilot *const *pilot = game->pilots; *pilot; pilot++)
            if ((*pilot)->unranked != ranked)
                put_pilot(*pilot, game_rung(game, *pilot), json, &text);
    if (json) {
        json_end_array(&text);
        json_end_document(&text);
    }
    return headless_print(&text, error);
}

static bool put_mission(Source source, StarSet stars, Buffer *out, Error *error)
{
    Mission mission;
    if (!mission_read(&mission, source, error))
        return false;
    json_begin_object(out, NULL);
    json_string(out, "name", source.name);
    json_string(out, "title", mission.title);
    json_string(out, "chapter", mission.chapter);
    json_string(out, "game", mission.setup.game->name);
    json_int(out, "stars", stars_count(stars));
    json_begin_array(out, "goals");
    for (int star = 0; star < MISSION_STARS; star++) {
        char goal[GOAL_MAX_CONDITIONS * GOAL_TEXT_SIZE] = "";
        goal_describe(&mission.goals[star], goal, sizeof goal);
        json_begin_object(out, NULL);
        json_string(out, "goal", goal);
        json_bool(out, "earned", stars >> star & 1);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
    return true;
}

static void warn_of_problems(Source file)
{
    Mission mission;
    Warnings problems = {0};
    review_mission(&mission, file, &problems);
    headless_warn(&problems);
}

bool achievements_campaign(const Arguments *arguments, Error *error)
{
    Paths paths;
    MapFile named = {0};
    Buffer text = {0};
    PlayerProgress *progress = load_progress(arguments, &paths, error);
    bool ok = progress && game_options_mission(&named, arguments, error);
    const Source *source;
    json_begin_array(&text, NULL);
    if (ok && named.source == &named.file)
        ok = put_mission(named.file, 0, &text, error);
    if (ok && named.source == &named.file)
        warn_of_problems(named.file);
    for (int i = 0; ok && (source = assets_at(MISSION_FOLDER, i)); i++)
        if (!named.source || named.source == source)
            ok = put_mission(*source, progress_stars(progress, source->name), &text, error);
    json_end_array(&text);
    json_end_document(&text);
    ok = ok && headless_print(&text, error);
    buffer_free(&text);
    map_file_close(&named);
    free(progress);
    return ok;
}

static void put_daily(const Daily *daily, const PlayerProgress *progress, Buffer *out)
{
    const DailyResult *best = progress_day(progress, daily->id);
    const DailyKind kind = daily->id.kind;
    char date[DATE_TEXT_SIZE];
    date_format(daily->id.date, date);
    json_begin_object(out, NULL);
    json_string(out, "date", date);
    json_uint(out, "seed", daily->mission.setup.seed);
    json_begin_object(out, "medals");
    for (int medal = MEDAL_BRONZE; medal < MEDAL_COUNT; medal++)
        achievements_put_score(out, MEDAL_NAMES[medal], kind, daily->medal_scores[medal], 1);
    json_end_object(out);
    if (best)
        achievements_put_score(out, "best", kind, daily_score(kind, best->ticks, best->spent), 2);
    else
        json_null(out, "best");
    json_string(out, "medal", MEDAL_NAMES[best ? best->medal : MEDAL_NONE]);
    json_int(out, "streak", progress_streak(progress, date_today()));
    json_string(out, "kind", daily->rules->name);
    json_string(out, "game", daily->rules->game);
    json_string(out, "about", daily->rules->about);
    json_string(out, "unit", daily_unit(kind));
    json_bool(out, "by_hand", best && !best->assisted);
    json_string(out, "next", DAILY_RULES[daily_on(date_add(daily->id.date, 1)).kind].name);
    json_end_object(out);
    json_end_document(out);
}

bool achievements_daily(const Arguments *arguments, Error *error)
{
    Paths paths;
    Buffer text = {0};
    int date = 0;
    PlayerProgress *progress =
        game_options_date(arguments, &date, error) ? load_progress(arguments, &paths, error) : NULL;
    Daily *daily = progress ? daily_make(daily_on(date), error) : NULL;
    const bool made = daily != NULL;
    if (made)
        put_daily(daily, progress, &text);
    daily_free(daily);
    free(progress);
    return made && headless_print(&text, error);
}
