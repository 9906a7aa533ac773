#include "cli/show.h"

#include "cli/headless.h"
#include "cli/merge.h"
#include "cli/playlist.h"
#include "store/document_load.h"
#include "text/utf8.h"
#include "ui/game/replay_viewer.h"

/* The operands, sorted by what they are. */
typedef struct {
    char *replays[MERGE_MAX_FILES], *results[MERGE_MAX_FILES];
    int replay_count, results_count;
    const char *report; /* a folder, or NULL */
} Operands;

/* Only an ordinary file is looked at, since a pipe can be read but once. */
static bool is_results_file(const char *path)
{
    Buffer text = {0};
    Error ignored; /* reading it as a replay will report the same */
    const bool is_results = file_has_content(path) &&
                            file_read_up_to(path, GROWING_FILE_MAX_MEBIBYTES, &text, &ignored) &&
                            document_has_header(file_source(path, &text), "results");
    buffer_free(&text);
    return is_results;
}

static bool is_report(const char *folder)
{
    char path[FILE_PATH_SIZE];
    Error ignored;
    return file_path(path, &ignored, "%s/" PLAYLIST_FILE, folder) && file_exists(path);
}

static bool sort_operands(Operands *operands, const Arguments *arguments, Error *error)
{
    int reports = 0;
    for (int i = 0; i < arguments->word_count; i++) {
        char *path = arguments->words[i];
        if (is_report(path)) {
            operands->report = path;
            reports++;
        } else if (is_results_file(path) ||
                   (arguments->word_count > 1 && merge_passes_over(path))) {
            operands->results[operands->results_count++] = path;
        } else if (file_is_folder(path)) {
            return error_set(error,
                             "%s: a folder with no " PLAYLIST_FILE "; expected replays, "
                             "results files, or a folder that --report wrote",
                             path);
        } else {
            operands->replays[operands->replay_count++] = path;
        }
    }
    return reports + (operands->results_count > 0) <= 1 ||
           error_usage(error, "a show has the standings of one contest; expected one report's "
                              "folder, or else results files");
}

static bool add_results(Playlist *playlist, const Operands *operands, Error *error)
{
    const Arguments files = {.words = operands->results, .word_count = operands->results_count};
    Merge *merge = merge_open(&files, error);
    if (!merge)
        return false;
    const TournamentReport *report = merge_report(merge);
    const bool added =
        playlist_add_contest(playlist, &report->standings,
                             operands->replay_count > 0 ? &(BestGames){0} : &report->best, error);
    merge_close(merge);
    return added;
}

/* A replay that is asked for by name is shown whole. */
static bool add_replay(void *context, const char *path, Error *error)
{
    Playlist *playlist = context;
    ShowGame *game = playlist_add(playlist, path, error);
    if (!game)
        return false;
    utf8_format(game->title, sizeof game->title, "Game %d", playlist->count);
    game->overview.start = 0;
    game->overview.end = game->overview.ticks;
    return true;
}

/* Replays that are named take the place of a contest's best games. */
static bool make_playlist(Playlist *playlist, const Operands *operands, Error *error)
{
    if ((operands->results_count > 0 && !add_results(playlist, operands, error)) ||
        (operands->report && !playlist_add_report(playlist, operands->report, error)))
        return false;
    for (; operands->replay_count > 0 && playlist->count > 0; playlist->count--)
        buffer_free(&playlist->games[playlist->count - 1].replay);
    return headless_try_each(operands->replays, operands->replay_count, add_replay, playlist,
                             error) &&
           (playlist->count > 0 ||
            error_set(error, "%s: none of its best games is kept; expected replays to show too",
                      operands->report ? operands->report : operands->results[0]));
}

Screen show_open(App *app, const Arguments *arguments, Error *error)
{
    Operands operands = {0};
    Playlist playlist = {0};
    if (!sort_operands(&operands, arguments, error))
        return (Screen){0};
    if (arguments->word_count == 1 && operands.replay_count == 1)
        return replay_viewer_screen(app, operands.replays[0], error);
    if (make_playlist(&playlist, &operands, error))
        return show_screen(&playlist, error);
    playlist_free(&playlist);
    return (Screen){0};
}
