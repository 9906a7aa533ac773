#include "store/records.h"

#include "games/registry.h"
#include "os/date.h"
#include "store/scoreboard.h"
#include "text/choice.h"
#include "text/json.h"

enum { DAYS_SHOWN = 7 };

/* All games against one pilot of the ladder, whatever the assists. */
typedef struct {
    long won, drawn, lost, series_won, series_by_hand;
} Rung;

static Rung rung_of(const Scores *scores, const BuiltinPilot *pilot)
{
    Rung rung = {0};
    for (const Standing *it = scores->standings; it < scores->standings + scores->standing_count;
         it++) {
        if (!choice_same(it->game, registry_default()->name) ||
            !choice_same(it->opponent, pilot->name))
            continue;
        rung.won += it->won;
        rung.drawn += it->drawn;
        rung.lost += it->lost;
        rung.series_won += it->series_won;
        rung.series_by_hand += it->target_use == TARGET_UNUSED ? it->series_won : 0;
    }
    return rung;
}

static void write_campaign(Records records, const char *mark, Buffer *out)
{
    const Campaign *campaign = records.campaign;
    buffer_printf(out, "%sCampaign: %d of %d stars\n", mark,
                  progress_star_count(records.progress, campaign, 0, campaign->count),
                  MISSION_STARS * campaign->count);
    for (int i = 0; i < campaign->chapter_count; i++) {
        const Chapter *chapter = &campaign->chapters[i];
        const int stars =
            progress_star_count(records.progress, campaign, chapter->first, chapter->count);
        if (stars > 0 || progress_has_opened(records.progress, campaign, i))
            buffer_printf(out, "%-20s %2d of %d\n", chapter->title, stars,
                          MISSION_STARS * chapter->count);
    }
}

static void write_dailies(Records records, const char *mark, Buffer *out)
{
    const PlayerProgress *progress = records.progress;
    const int streak = progress_streak(progress, records.today);
    int medals[MEDAL_COUNT] = {0};
    if (progress->day_count == 0) {
        buffer_printf(out, "\n%sDaily: none flown yet\n", mark);
        return;
    }
    buffer_printf(out, "\n%sDaily: %d day%s in a row, %d at most\n", mark, streak, plural(streak),
                  progress_longest_streak(progress));
    for (int i = 0; i < progress->day_count; i++)
        medals[progress->days[i].medal]++;
    for (int medal = MEDAL_ACE; medal > MEDAL_NONE; medal--)
        buffer_printf(out, "%d %s%s", medals[medal], MEDAL_NAMES[medal],
                      medal > MEDAL_BRONZE ? ", " : "\n");
    for (int i = progress->day_count - 1; i >= int_max(0, progress->day_count - DAYS_SHOWN); i--) {
        const DailyResult *day = &progress->days[i];
        char date[DATE_TEXT_SIZE];
        date_format(day->date, date);
        buffer_printf(out, "%s %7.2f s  %s\n", date, day->ticks * TICK_SECONDS,
                      day->medal == MEDAL_NONE ? "-" : MEDAL_NAMES[day->medal]);
    }
}

static void write_ladder(const Scores *scores, const char *mark, Buffer *out)
{
    const Game *game = registry_default();
    buffer_printf(out, "\n%sLadder        won draw lost series\n", mark);
    for (const BuiltinPilot *const *pilot = game->pilots; *pilot; pilot++) {
        const Rung rung = rung_of(scores, *pilot);
        const char *series = rung.series_by_hand > 0 ? "won by hand" : "won with the target key";
        if (!(*pilot)->unranked)
            buffer_printf(out, "%d %-10s %4ld %4ld %4ld %s\n", game_rung(game, *pilot),
                          (*pilot)->name, rung.won, rung.drawn, rung.lost,
                          rung.series_won > 0 ? series : "-");
    }
}

void records_write(Records records, const char *mark, Buffer *out)
{
    write_campaign(records, mark, out);
    write_dailies(records, mark, out);
    write_ladder(records.scores, mark, out);
    buffer_put(out, "\n");
    scoreboard_write(records.scores, mark, out);
}

static void write_ladder_json(const Scores *scores, Buffer *out)
{
    json_begin_array(out, "ladder");
    for (const BuiltinPilot *const *pilot = registry_default()->pilots; *pilot; pilot++) {
        const Rung rung = rung_of(scores, *pilot);
        if ((*pilot)->unranked)
            continue;
        json_begin_object(out, NULL);
        json_string(out, "name", (*pilot)->name);
        json_int(out, "won", rung.won);
        json_int(out, "drawn", rung.drawn);
        json_int(out, "lost", rung.lost);
        json_int(out, "series_won", rung.series_won);
        json_int(out, "series_by_hand", rung.series_by_hand);
        json_end_object(out);
    }
    json_end_array(out);
}

static void write_dailies_json(Records records, Buffer *out)
{
    const PlayerProgress *progress = records.progress;
    json_begin_object(out, "daily");
    json_int(out, "streak", progress_streak(progress, records.today));
    json_int(out, "longest", progress_longest_streak(progress));
    json_begin_array(out, "days");
    for (int i = 0; i < progress->day_count; i++) {
        const DailyResult *day = &progress->days[i];
        char date[DATE_TEXT_SIZE];
        date_format(day->date, date);
        json_begin_object(out, NULL);
        json_string(out, "date", date);
        json_fixed(out, "best", day->ticks * TICK_SECONDS, 2);
        json_string(out, "medal", MEDAL_NAMES[day->medal]);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
}

void records_write_json(Records records, Buffer *out)
{
    const int missions = records.campaign->count;
    const int max_stars = MISSION_STARS * missions;
    json_begin_object(out, NULL);
    scoreboard_write_json(records.scores, out);
    json_begin_object(out, "campaign");
    json_int(out, "stars", progress_star_count(records.progress, records.campaign, 0, missions));
    json_int(out, "most", max_stars);
    json_end_object(out);
    write_dailies_json(records, out);
    write_ladder_json(records.scores, out);
    json_end_object(out);
    json_end_document(out);
}
