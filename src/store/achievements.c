#include "store/achievements.h"

#include "games/registry.h"
#include "os/date.h"
#include "text/choice.h"
#include "text/json.h"
#include "text/utf8.h"

#include <string.h>

enum { HIGH_SCORES_SHOWN = 10, DAY_SCORES_SHOWN = 3, DAYS_SHOWN = 7, MIN_BOARD_COLUMNS = 20 };

static const char *target_use_text(const Game *game, TargetUse use)
{
    if (use == TARGET_UNKNOWN || !game->controls->target_active)
        return "";
    return use == TARGET_USED ? ", target key" : ", by hand";
}

/* Ends a line, naming the rules revision unless it is the board's newest. */
static void put_revision(const Game *game, const char *board, int revision, Buffer *out)
{
    if (revision != game_board_revision(game, board))
        buffer_printf(out, " (rules %d)", revision);
    buffer_put(out, "\n");
}

static void write_opponents(const Scores *scores, const Game *game, const char *heading_prefix,
                            Buffer *out)
{
    static const char *const assists[2][2] = {{"none", "aim"}, {"guard", "guard+aim"}};
    bool first = true;
    for (int i = 0; i < scores->record_count; i++) {
        const OpponentRecord *against = &scores->records[i];
        if (!choice_same(against->game, game->name))
            continue;
        if (first)
            buffer_printf(out, "%s%-10s won draw lost assists\n", heading_prefix, game->title);
        first = false;
        const int length = (int)strcspn(against->opponent, "@");
        buffer_printf(out, "%-9.*s %4d %4d %4d %s%s", length, against->opponent, against->won,
                      against->drawn, against->lost, assists[against->guard][against->aim],
                      target_use_text(game, against->target_use));
        if (against->opponent[length])
            buffer_printf(out, ", on %s", against->opponent + length + 1);
        put_revision(game, "", against->revision, out);
    }
}

/* Writes a score of a game in which the highest wins. Each board gets a table. */
static void write_high_score(const Game *game, const Score *score, int rank,
                             const char *heading_prefix, Buffer *out)
{
    if (rank == 1) {
        buffer_printf(out, "%s%s%s, %s", out->size ? "\n" : "", heading_prefix, game->title,
                      score->board);
        put_revision(game, score->board, score->revision, out);
    }
    if (rank > (scores_board_day(score->board) ? DAY_SCORES_SHOWN : HIGH_SCORES_SHOWN))
        return;
    buffer_printf(out, "%2d. %9d  %s%s%s\n", rank, score->value, score->date,
                  score->detail[0] ? ", " : target_use_text(game, score->target_use),
                  score->detail);
}

static int board_columns(const Scores *scores, const Game *game)
{
    int columns = MIN_BOARD_COLUMNS;
    for (int i = 0; i < scores->score_count; i++)
        if (choice_same(scores->scores[i].game, game->name))
            columns = int_max(columns, utf8_width(scores->scores[i].board));
    return columns;
}

/* Writes a score of a game in which the lowest wins. Each board gets one line, for its best. */
static void write_low_score(const Game *game, const Score *score, int rank, int columns,
                            const char *heading_prefix, Buffer *out)
{
    if (out->size == 0)
        buffer_printf(out, "%s%-*s best\n", heading_prefix, columns, game->title);
    if (rank == 1) {
        buffer_printf(out, "%s%*s %4d %s", score->board, columns - utf8_width(score->board), "",
                      score->value, score->date);
        put_revision(game, score->board, score->revision, out);
    }
}

/* Writes the game's boards whose names begin with `stem`. */
static void write_scores(const Scores *scores, const Game *game, const char *stem,
                         const char *heading_prefix, Buffer *out)
{
    const int columns = board_columns(scores, game);
    const Score *previous = NULL;
    int rank = 0;
    for (int i = 0; i < scores->score_count; i++) {
        const Score *score = &scores->scores[i];
        if (!choice_same(score->game, game->name) ||
            !choice_same_start(score->board, stem, strlen(stem)))
            continue;
        rank = previous && scores_same_board(previous, score) ? rank + 1 : 1;
        if (game->ranking == RANK_LOWEST)
            write_low_score(game, score, rank, columns, heading_prefix, out);
        else
            write_high_score(game, score, rank, heading_prefix, out);
        previous = score;
    }
}

void scoreboard_write(const Scores *scores, const char *heading_prefix, Buffer *out)
{
    const size_t start = out->size;
    for (const Game *const *game = GAMES; *game; game++) {
        Buffer section = {0};
        write_opponents(scores, *game, heading_prefix, &section);
        write_scores(scores, *game, "", heading_prefix, &section);
        buffer_printf(out, "%s%s", section.size && out->size > start ? "\n" : "",
                      buffer_text(&section));
        buffer_free(&section);
    }
    if (out->size == start)
        buffer_put(out, "No scores yet: finish a game first.\n");
}

static void write_target_use_json(TargetUse use, Buffer *out)
{
    if (use == TARGET_UNKNOWN)
        json_null(out, "target");
    else
        json_bool(out, "target", use == TARGET_USED);
}

void scoreboard_write_json(const Scores *scores, Buffer *out)
{
    json_begin_array(out, "records");
    for (int i = 0; i < scores->record_count; i++) {
        const OpponentRecord *against = &scores->records[i];
        json_begin_object(out, NULL);
        json_string(out, "game", against->game);
        json_string(out, "opponent", against->opponent);
        json_bool(out, "guard", against->guard);
        json_bool(out, "aim", against->aim);
        json_int(out, "won", against->won);
        json_int(out, "drawn", against->drawn);
        json_int(out, "lost", against->lost);
        json_int(out, "revision", against->revision);
        write_target_use_json(against->target_use, out);
        json_end_object(out);
    }
    json_end_array(out);
    json_begin_array(out, "scores");
    for (int i = 0; i < scores->score_count; i++) {
        const Score *score = &scores->scores[i];
        json_begin_object(out, NULL);
        json_string(out, "game", score->game);
        json_string(out, "board", score->board);
        json_string(out, "date", score->date);
        json_int(out, "score", score->value);
        json_int(out, "revision", score->revision);
        write_target_use_json(score->target_use, out);
        if (score->detail[0])
            json_string(out, "detail", score->detail);
        json_end_object(out);
    }
    json_end_array(out);
}

/* The totals of all games against one pilot of the ladder, whatever the assists. */
typedef struct {
    long won, drawn, lost, series_won, series_by_hand;
} RungTotals;

static RungTotals rung_totals(const Scores *scores, const BuiltinPilot *pilot)
{
    RungTotals rung = {0};
    for (const OpponentRecord *it = scores->records; it < scores->records + scores->record_count;
         it++) {
        if (!choice_same(it->game, registry_game_with(CAPABILITY_LADDER)->name) ||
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

static void write_campaign(Achievements achievements, const char *heading_prefix, Buffer *out)
{
    const Campaign *campaign = achievements.campaign;
    buffer_printf(out, "%sCampaign: %d of %d stars\n", heading_prefix,
                  progress_star_count(achievements.progress, campaign, 0, campaign->count),
                  MISSION_STARS * campaign->count);
    for (int i = 0; i < campaign->chapter_count; i++) {
        const Chapter *chapter = &campaign->chapters[i];
        const int stars =
            progress_star_count(achievements.progress, campaign, chapter->first, chapter->count);
        if (stars > 0 || progress_has_opened(achievements.progress, campaign, i))
            buffer_printf(out, "%-20s %2d of %d\n", chapter->title, stars,
                          MISSION_STARS * chapter->count);
    }
}

static void write_dailies(Achievements achievements, const char *heading_prefix, Buffer *out)
{
    const PlayerProgress *progress = achievements.progress;
    const int streak = progress_streak(progress, achievements.today);
    int medals[MEDAL_COUNT] = {0};
    if (progress->day_count == 0) {
        buffer_printf(out, "\n%sDaily: none flown yet\n", heading_prefix);
        return;
    }
    buffer_printf(out, "\n%sDaily: %d day%s in a row, %d at most\n", heading_prefix, streak,
                  plural(streak), progress_longest_streak(progress));
    for (int i = 0; i < progress->day_count; i++)
        medals[progress->days[i].medal]++;
    for (int medal = MEDAL_ACE; medal > MEDAL_NONE; medal--)
        buffer_printf(out, "%d %s%s", medals[medal], MEDAL_NAMES[medal],
                      medal > MEDAL_BRONZE ? ", " : "\n");
    for (int i = progress->day_count - 1; i >= int_max(0, progress->day_count - DAYS_SHOWN); i--) {
        const DailyResult *day = &progress->days[i];
        char date[DATE_TEXT_SIZE];
        char score[SCENE_WORD_SIZE];
        date_format(day->date, date);
        daily_result_format(day, score);
        buffer_printf(out, "%s %9s  %-6s %s%s\n", date, score,
                      day->medal == MEDAL_NONE ? "-" : MEDAL_NAMES[day->medal],
                      DAILY_RULES[day->kind].title, day->assisted ? ", target key" : "");
    }
}

static void write_ladder(const Scores *scores, const char *heading_prefix, Buffer *out)
{
    const Game *game = registry_game_with(CAPABILITY_LADDER);
    buffer_printf(out, "\n%sLadder        won draw lost series\n", heading_prefix);
    for (const BuiltinPilot *const *pilot = game->pilots; *pilot; pilot++) {
        const RungTotals rung = rung_totals(scores, *pilot);
        const char *series = rung.series_by_hand > 0 ? "won by hand" : "won with the target key";
        if (!(*pilot)->unranked)
            buffer_printf(out, "%d %-10s %4ld %4ld %4ld %s\n", game_rung(game, *pilot),
                          (*pilot)->name, rung.won, rung.drawn, rung.lost,
                          rung.series_won > 0 ? series : "-");
    }
}

static void write_finds(const PlayerProgress *progress, const char *heading_prefix, Buffer *out)
{
    const GameVoyage *voyage = registry_game_with(CAPABILITY_VOYAGE)->voyage;
    buffer_printf(out, "%s%s: met or opened\n", heading_prefix, voyage->title);
    for (CatalogSection section = 0; section < CATALOG_SECTIONS; section++)
        buffer_printf(out, "%-20s %2d of %d\n", CATALOG_SECTION_TITLES[section],
                      progress_count_known(progress, voyage, section),
                      catalog_count(voyage, section));
}

void scoreboard_write_voyage(const Scores *scores, const char *heading_prefix, Buffer *out)
{
    const Game *game = registry_game_with(CAPABILITY_VOYAGE);
    const size_t start = out->size;
    write_scores(scores, game, game->rule_sets[game->voyage->rule_set], heading_prefix, out);
    if (out->size == start)
        buffer_put(out, "No scores yet: finish a voyage first.\n");
}

void achievements_write(Achievements achievements, const char *heading_prefix, Buffer *out)
{
    write_campaign(achievements, heading_prefix, out);
    write_dailies(achievements, heading_prefix, out);
    if (achievements.progress->find_count > 0) {
        buffer_put(out, "\n");
        write_finds(achievements.progress, heading_prefix, out);
    }
    write_ladder(achievements.scores, heading_prefix, out);
    buffer_put(out, "\n");
    scoreboard_write(achievements.scores, heading_prefix, out);
}

static void write_ladder_json(const Scores *scores, Buffer *out)
{
    json_begin_array(out, "ladder");
    for (const BuiltinPilot *const *pilot = registry_game_with(CAPABILITY_LADDER)->pilots; *pilot;
         pilot++) {
        const RungTotals rung = rung_totals(scores, *pilot);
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

void achievements_put_score(Buffer *out, const char *key, DailyKind kind, int score, int decimals)
{
    if (DAILY_RULES[kind].unit)
        json_int(out, key, score);
    else
        json_fixed(out, key, score * TICK_SECONDS, decimals);
}

static void write_dailies_json(Achievements achievements, Buffer *out)
{
    const PlayerProgress *progress = achievements.progress;
    json_begin_object(out, "daily");
    json_int(out, "streak", progress_streak(progress, achievements.today));
    json_int(out, "longest", progress_longest_streak(progress));
    json_begin_array(out, "days");
    for (int i = 0; i < progress->day_count; i++) {
        const DailyResult *day = &progress->days[i];
        char date[DATE_TEXT_SIZE];
        date_format(day->date, date);
        json_begin_object(out, NULL);
        json_string(out, "date", date);
        achievements_put_score(out, "best", day->kind,
                               daily_score(day->kind, day->ticks, day->spent), 2);
        json_string(out, "medal", MEDAL_NAMES[day->medal]);
        json_string(out, "kind", DAILY_RULES[day->kind].name);
        json_string(out, "unit", daily_unit(day->kind));
        json_bool(out, "by_hand", !day->assisted);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
}

static void write_finds_json(const PlayerProgress *progress, Buffer *out)
{
    const GameVoyage *voyage = registry_game_with(CAPABILITY_VOYAGE)->voyage;
    json_begin_object(out, "voyage");
    for (CatalogSection section = 0; section < CATALOG_SECTIONS; section++) {
        CatalogItem item;
        json_begin_array(out, CATALOG_SECTION_NAMES[section]);
        for (int i = 0; (item = voyage->item(section, i)).name[0]; i++)
            if (progress_knows(progress, section, &item))
                json_string(out, NULL, item.name);
        json_end_array(out);
    }
    json_end_object(out);
}

void achievements_write_json(Achievements achievements, Buffer *out)
{
    const int missions = achievements.campaign->count;
    const int max_stars = MISSION_STARS * missions;
    json_begin_object(out, NULL);
    scoreboard_write_json(achievements.scores, out);
    json_begin_object(out, "campaign");
    json_int(out, "stars",
             progress_star_count(achievements.progress, achievements.campaign, 0, missions));
    json_int(out, "most", max_stars);
    json_end_object(out);
    write_dailies_json(achievements, out);
    write_ladder_json(achievements.scores, out);
    write_finds_json(achievements.progress, out);
    json_end_object(out);
    json_end_document(out);
}
