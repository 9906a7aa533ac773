#include "cli/file_kinds.h"

#include "arcade/limits.h"
#include "cli/playlist.h"
#include "cli/roster.h"
#include "contest/results.h"
#include "games/registry.h"
#include "games/score_challenge.h"
#include "play/attempt.h"
#include "store/config.h"
#include "store/document_load.h"
#include "store/progress.h"
#include "store/replay.h"
#include "store/review.h"
#include "store/save.h"
#include "store/scores.h"
#include "store/theme.h"
#include "text/problems.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <string.h>

static void sum_up(Findings *findings, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds a phrase to the summary, unless it is empty. */
static void sum_up(Findings *findings, const char *format, ...)
{
    char phrase[FINDINGS_SUMMARY_SIZE];
    va_list arguments;
    va_start(arguments, format);
    utf8_vformat(phrase, sizeof phrase, format, arguments);
    va_end(arguments);
    utf8_append(findings->summary, sizeof findings->summary, "%s%s",
                findings->summary[0] && phrase[0] ? ", " : "", phrase);
}

static void sum_up_count(Findings *findings, long count, const char *thing)
{
    sum_up(findings, "%ld %s%s", count, thing, plural(count));
}

/* Counts the lines with that keyword or, if it is NULL, with any words. */
static int count_lines(Source file, const char *keyword)
{
    Reader reader;
    Error ignored;
    int count = 0;
    reader_start_typed(&reader, file, &ignored);
    reader.whole_lines = true;
    while (reader_next(&reader))
        count += !keyword || reader_is(&reader, keyword);
    return count;
}

/* Returns zeroed memory for what the file holds. If there is none, that is the file's problem. */
static void *allocate(size_t size, Source file, Findings *findings)
{
    void *data = calloc(1, size);
    if (!data)
        warnings_add(&findings->problems, file.name, 0, "there is no memory to read it");
    return data;
}

/* Files that players pass to each other. */

static void sum_up_solution(const Game *game, Source file, Findings *findings)
{
    Error ignored;
    const int score = game->maps->solutions->play(file, NULL, &ignored);
    findings->unproven = score == 0;
    if (findings->unproven)
        sum_up(findings, "unproven: it has no `%s` lines", game->maps->solutions->keyword);
    else
        sum_up(findings, "its solution clears it in %d %s%s", score, game->score_unit,
               plural(score));
}

static void review_map_file(const FileKind *kind, Source file, Findings *findings)
{
    const Game *game = document_map_game((DocumentKind)choice_find(DOCUMENT_KINDS, kind->name));
    review_map(game, file, &findings->problems);
    if (game->maps->par) {
        sum_up(findings, "par %d", game->maps->par(file));
    } else {
        sum_up(findings, "%d fuel", count_lines(file, "fuel"));
        sum_up_count(findings, count_lines(file, "mine"), "mine");
    }
    if (game->maps->solutions && findings->problems.count == 0)
        sum_up_solution(game, file, findings);
}

static void review_mission_file(const FileKind *kind, Source file, Findings *findings)
{
    Mission mission;
    (void)kind;
    review_mission(&mission, file, &findings->problems);
    if (findings->problems.count == 0)
        sum_up(findings, "\"%s\" in %s, can be met as far as counting shows", mission.title,
               mission.setup.game->title);
}

static void review_challenge(const FileKind *kind, Source file, Findings *findings)
{
    ScoreChallenge challenge;
    Error fault;
    (void)kind;
    if (!score_challenge_read(&challenge, file, &fault)) {
        problems_add(&findings->problems, file.name, &fault);
        return;
    }
    const Game *game = challenge.setup.game;
    if (challenge.map.text)
        review_map(game, challenge.map, &findings->problems);
    sum_up(findings, "%s %d %s%s in %s", score_challenge_verb(game, challenge.score),
           challenge.score, game->score_unit, plural(challenge.score), game->title);
    sum_up(findings, "%s", challenge.level);
}

static void review_save(const FileKind *kind, Source file, Findings *findings)
{
    Session session;
    Error fault;
    (void)kind;
    if (!save_read(&session, file, &fault)) {
        problems_add(&findings->problems, file.name, &fault);
        return;
    }
    const Game *game = session.game;
    const GameSummary summary = game->summary ? game->summary(session.state) : (GameSummary){0};
    sum_up(findings, "%s", game->title);
    sum_up(findings, "%s", session.attempt ? session.attempt->mission->title : summary.setting);
    sum_up(findings, "%s", summary.score_text);
    session_close(&session);
}

static void review_replay(const FileKind *kind, Source file, Findings *findings)
{
    Replay replay;
    Error fault;
    (void)kind;
    if (replay_open(&replay, file, &fault) && replay_check(&replay, &fault))
        sum_up(findings, "%ld tick%s of %s and the result agree", replay.tick, plural(replay.tick),
               replay.session.game->title);
    else
        problems_add(&findings->problems, file.name, &fault);
    replay_close(&replay);
}

static void review_results(const FileKind *kind, Source file, Findings *findings)
{
    ResultsFile *results = allocate(sizeof *results, file, findings);
    Error fault;
    (void)kind;
    if (!results)
        return;
    if (!results_open(results, file, &fault))
        problems_add(&findings->problems, file.name, &fault);
    else if (results->terms.schedule.game != registry_game_with(CAPABILITY_CONTEST))
        sum_up(findings, "%s", results->terms.schedule.game->title);
    sum_up_count(findings, results->games, "game");
    if (results->complete_bytes < file.size)
        sum_up(findings, "and an incomplete end that does not count");
    results_close(results);
    free(results);
}

static void review_show(const FileKind *kind, Source file, Findings *findings)
{
    Error fault;
    (void)kind;
    if (playlist_check(file, &fault))
        sum_up(findings, "whose replays are not looked at");
    else
        problems_add(&findings->problems, file.name, &fault);
}

/* Files whose lines stand alone. Each is read into a zeroed struct. */

typedef struct {
    size_t size;
    bool (*read)(void *data, Source file, Error *error);
    void *data;
} LineFormat;

static bool read_afresh(Source file, const void *context, Error *error)
{
    const LineFormat *format = context;
    return format->read(memset(format->data, 0, format->size), file, error);
}

/* Returns what the file holds, for the caller to free; NULL if it has a fault. */
static void *read_lines(LineFormat format, Source file, Findings *findings)
{
    format.data = allocate(format.size, file, findings);
    if (format.data && problems_find(file, read_afresh, &format, &findings->problems))
        return format.data;
    free(format.data);
    return NULL;
}

static bool read_config(void *data, Source file, Error *error)
{
    return config_read(data, file, NULL, error);
}

/* A theme is looked up beside the settings file. One that is not there may just be on another
 * machine, so only a likely misspelling is a problem of this file. */
static void review_theme_setting(const Settings *settings, Source file, Findings *findings)
{
    Paths paths = {0};
    ThemeNames themes;
    Theme theme;
    Error fault;
    utf8_format(paths.config, sizeof paths.config, "%s", findings->path ? findings->path : "");
    if (!settings->stated[SETTING_THEME] || theme_load(&theme, &paths, settings->theme, &fault))
        return;
    theme_list(&paths, &themes);
    sum_up(findings, "but the theme `%.60s` does not load here", settings->theme);
    if (choice_nearest(themes.names, settings->theme))
        warnings_add(&findings->problems, file.name,
                     reader_find_line(file, SETTING_INFO[SETTING_THEME].name, 0), "%s",
                     fault.message);
}

static void review_config(const FileKind *kind, Source file, Findings *findings)
{
    Settings *settings = read_lines((LineFormat){sizeof *settings, read_config}, file, findings);
    Error ignored;
    int stated = 0;
    (void)kind;
    if (!settings)
        return;
    config_read(settings, file, &findings->problems, &ignored);
    for (int i = 0; i < SETTING_COUNT; i++)
        stated += settings->stated[i];
    sum_up_count(findings, stated, "setting");
    sum_up_count(findings, count_lines(file, "bind"), "binding");
    review_theme_setting(settings, file, findings);
    free(settings);
}

static bool read_theme(void *data, Source file, Error *error)
{
    return theme_read(data, file, error);
}

static void review_theme(const FileKind *kind, Source file, Findings *findings)
{
    Theme *theme = read_lines((LineFormat){sizeof *theme, read_theme}, file, findings);
    (void)kind;
    if (theme && theme->background == THEME_NONE)
        sum_up(findings, "on the terminal's own background");
    else if (theme)
        sum_up(findings, "on the background #%06x", (unsigned)theme->background);
    free(theme);
}

typedef struct {
    Roster *roster;
    const Game *game;
} RosterReading;

static bool read_roster(Source file, const void *context, Error *error)
{
    const RosterReading *reading = context;
    reading->roster->count = 0;
    return roster_read(reading->roster, reading->game, file, error);
}

/* No pilot is flown, so a roster from a stranger is safe to check. */
static void review_roster(const FileKind *kind, Source file, Findings *findings)
{
    Roster *roster = allocate(sizeof *roster, file, findings);
    const RosterReading reading = {roster, findings->game};
    (void)kind;
    if (roster && problems_find(file, read_roster, &reading, &findings->problems))
        sum_up(findings, "%d pilot%s, whom --roster would fly", roster->count,
               plural(roster->count));
    free(roster);
}

static bool read_limits(void *data, Source file, Error *error)
{
    return limits_read(data, file, error);
}

static void review_limits(const FileKind *kind, Source file, Findings *findings)
{
    Limits *limits = read_lines((LineFormat){sizeof *limits, read_limits}, file, findings);
    (void)kind;
    if (limits)
        sum_up(findings, "for up to %d visitor%s", limits->visitors, plural(limits->visitors));
    free(limits);
}

/* The game goes on with the readable lines of its scores and its progress. Here, damage counts. */
static bool is_undamaged(const Error *damage, Error *error)
{
    return !damage->message[0] || error_set(error, "%s", damage->message);
}

static bool read_scores(void *data, Source file, Error *error)
{
    Scores *scores = data;
    return scores_read(scores, file, error) && is_undamaged(&scores->damage, error);
}

static void review_scores(const FileKind *kind, Source file, Findings *findings)
{
    Scores *scores = read_lines((LineFormat){sizeof *scores, read_scores}, file, findings);
    (void)kind;
    if (!scores)
        return;
    sum_up_count(findings, scores->score_count, "score");
    sum_up_count(findings, scores->record_count, "duel record");
    free(scores);
}

static bool read_progress(void *data, Source file, Error *error)
{
    PlayerProgress *progress = data;
    return progress_read(progress, file, error) && is_undamaged(&progress->damage, error);
}

static void review_progress(const FileKind *kind, Source file, Findings *findings)
{
    PlayerProgress *progress =
        read_lines((LineFormat){sizeof *progress, read_progress}, file, findings);
    (void)kind;
    if (!progress)
        return;
    sum_up_count(findings, progress_all_stars(progress), "star");
    sum_up_count(findings, progress->day_count, "daily run");
    free(progress);
}

/* Of two kinds that suit a file equally well, the earlier is taken. */
static const FileKind KINDS[] = {
    {"arena", true, review_map_file},
    {"level", true, review_map_file},
    {"mission", true, review_mission_file},
    {"challenge", false, review_challenge},
    {"save", false, review_save},
    {"replay", false, review_replay},
    {"config", true, review_config},
    {"theme", true, review_theme},
    {"limits", true, review_limits},
    {"roster", true, review_roster},
    {"results", false, review_results},
    {"scores", false, review_scores},
    {"progress", false, review_progress},
    {"show", false, review_show},
    {0},
};

const FileKind *file_kind_named(const char *name)
{
    const FileKind *kind = KINDS;
    while (kind->name && !choice_same(kind->name, name))
        kind++;
    return kind->name ? kind : NULL;
}

const FileKind *file_kind_of_header(Source file)
{
    const FileKind *kind = KINDS;
    while (kind->name && !document_has_header(file, kind->name))
        kind++;
    return kind->name ? kind : NULL;
}

const FileKind *file_kind_of_path(const char *path)
{
    const char *extension = file_extension_of(path);
    return file_kind_named(*extension ? extension + 1 : file_name_of(path));
}

const FileKind *file_kind_of_lines(Source file, const Game *game)
{
    const int lines = count_lines(file, NULL);
    const FileKind *best = NULL;
    int fewest = int_min(lines / 2 + 1, PROBLEMS_MAX);
    for (const FileKind *kind = KINDS; kind->name && lines > 0; kind++) {
        Findings findings = {.game = game};
        if (!kind->typed || file.size > PROBLEMS_MAX_BYTES)
            continue;
        kind->review(kind, file, &findings);
        if (findings.problems.count < fewest) {
            fewest = findings.problems.count;
            best = kind;
        }
    }
    return best;
}
