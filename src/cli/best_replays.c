#include "cli/best_replays.h"

#include "os/atomic_file.h"
#include "os/folder.h"
#include "os/tree.h"
#include "store/replay.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAME_PREFIX "seed-"
#define NAME_FORMAT NAME_PREFIX "%" PRIu64 "-%016" PRIx64 ".replay"

/* A game's replay has such a name until the results file has the game. */
#define DRAFT_PREFIX FILE_TEMPORARY_PREFIX "game-"

/* A resumed run knows little of the pilots at first, and might throw away what an earlier run had
 * chosen. So this many of the oldest replays stay until it ends. */
enum { MAX_PINNED = 2 * BEST_SHORTLIST_SIZE };

enum { NAME_SIZE = 64 };

static bool own_path(const BestReplays *replays, uint64_t seed, uint64_t key,
                     char path[FILE_PATH_SIZE])
{
    Error ignored;
    return file_path(path, &ignored, "%s/" NAME_FORMAT, replays->folder, seed, key);
}

static void remove_own(const BestReplays *replays, uint64_t seed, uint64_t key)
{
    char path[FILE_PATH_SIZE];
    if (own_path(replays, seed, key, path))
        remove(path);
}

static void drop(void *context, const Candidate *candidate)
{
    if (candidate->recording.kind == RECORDING_OWN)
        remove_own(context, candidate->pairing.seed, candidate->key);
}

static void warn(BestReplays *replays, const Error *why)
{
    if (!replays->warned)
        fprintf(stderr, "spaceballs: warning: the best games may be missing: %s\n", why->message);
    replays->warned = true;
}

/* Plays a replay through, and checks that it is the candidate's game. Its text is left in `replay`,
 * which must be closed. */
static bool shows_game(const BestReplays *replays, const Candidate *candidate, const char *path,
                       Replay *replay, ContestResult *result)
{
    const Schedule *schedule = replays->search.schedule;
    const Session *session = &replay->session;
    const uint64_t hash = candidate->recording.hash;
    Error ignored;
    if (!replay_load(replay, path, &ignored) ||
        (hash && hash != results_hash_replay(&replay->text)) || !replay_check(replay, &ignored) ||
        session->game != schedule->game || session->seat_count != schedule->seats ||
        !session_over(session))
        return false;
    *result = (ContestResult){schedule->game, session_outcome(session).winner,
                              .seat_count = schedule->seats};
    schedule->game->contest->report(session->state, &result->report);
    bool same = result->report.seed == candidate->pairing.seed &&
                result->report.ticks == candidate->ticks && result->winner == candidate->winner;
    for (int seat = 0; seat < schedule->seats && !candidate->lacks_scores; seat++)
        same = same && result->report.seats[seat].score == candidate->scores[seat];
    return same;
}

/* Has built-in pilots play their game again, this time with a recorder. */
static bool make_replay(BestReplays *replays, Candidate *candidate, const char *path)
{
    Contest contest = *replays->contest;
    ContestGame game = {candidate->pairing.seed, .replay_path = path};
    PlayedGame played;
    Error error;
    contest.record_folder = contest.log_folder = NULL;
    for (int seat = 0; seat < replays->search.schedule->seats; seat++)
        game.pilots[seat] = replays->pilots[candidate->pairing.pilots[seat]];
    if (!contest_play(&contest, &game, &played, &error)) {
        warn(replays, &error);
        return false;
    }
    candidate->recording.kind = RECORDING_OWN;
    return true;
}

/* A replay under --record-dir is copied, so that it travels with the results file. */
static bool obtain(void *context, Candidate *candidate, BestGame *game)
{
    BestReplays *replays = context;
    Recording *recording = &candidate->recording;
    char own[FILE_PATH_SIZE];
    ContestResult result;
    Replay replay;
    Error error;
    const bool can_own = replays->contest && replays->folder[0] &&
                         own_path(replays, candidate->pairing.seed, candidate->key, own);
    if (recording->kind == RECORDING_UNMADE && !(can_own && make_replay(replays, candidate, own)))
        return false;
    if (recording->kind == RECORDING_OWN && !game)
        return true;
    const bool borrowed = recording->kind == RECORDING_BORROWED;
    const char *path = borrowed ? replays->paths.data + recording->path : own;
    const bool sound = shows_game(replays, candidate, path, &replay, &result);
    if (sound && borrowed && can_own && !replays->temporary) {
        if (atomic_file_write(own, &replay.text, &error))
            recording->kind = RECORDING_OWN;
        else
            warn(replays, &error);
    }
    replay_close(&replay);
    if (sound && game) {
        game->result = result;
        snprintf(game->replay, sizeof game->replay, "%s",
                 recording->kind == RECORDING_OWN ? own : path);
    }
    return sound;
}

void best_replays_start(BestReplays *replays, const Schedule *schedule, const Pilot *pilots)
{
    replays->search = (BestSearch){schedule, replays, drop, obtain};
    replays->pilots = pilots;
}

static void remove_if_draft(void *context, const char *name, double changed)
{
    const BestReplays *replays = context;
    char path[FILE_PATH_SIZE];
    Error ignored;
    (void)changed;
    if (strncmp(name, DRAFT_PREFIX, strlen(DRAFT_PREFIX)) == 0 &&
        file_path(path, &ignored, "%s/%s", replays->folder, name))
        remove(path);
}

static void remove_drafts(BestReplays *replays)
{
    atomic_file_sweep(replays->folder);
    folder_list(replays->folder, remove_if_draft, replays);
}

void best_replays_close(BestReplays *replays)
{
    char path[FILE_PATH_SIZE];
    Error ignored;
    if (replays->contest && replays->temporary) {
        tree_remove(replays->folder, &ignored);
    } else if (replays->contest && replays->folder[0]) {
        remove_drafts(replays);
        /* The folder goes only if it is empty. With the slash, a link to a folder stays. */
        if (file_path(path, &ignored, "%s/", replays->folder))
            remove(path);
    }
    best_search_free(&replays->search);
    buffer_free(&replays->paths);
}

static void note_if_replay(void *context, const char *name, double changed)
{
    BestReplays *replays = context;
    FoundReplay found = {.changed = changed};
    char expected[NAME_SIZE];
    char *end = NULL;
    if (strncmp(name, NAME_PREFIX, strlen(NAME_PREFIX)) != 0)
        return;
    found.seed = strtoull(name + strlen(NAME_PREFIX), &end, 10);
    found.key = *end ? strtoull(end + 1, NULL, 16) : 0;
    snprintf(expected, sizeof expected, NAME_FORMAT, found.seed, found.key);
    if (strcmp(name, expected) != 0 || replays->found_count == BEST_MAX_FOUND)
        return;
    int place = replays->found_count++;
    for (; place > 0 && replays->found[place - 1].changed > changed; place--)
        replays->found[place] = replays->found[place - 1];
    replays->found[place] = found;
}

void best_replays_read(BestReplays *replays, const char *results_path)
{
    Error ignored;
    snprintf(replays->results_path, sizeof replays->results_path, "%s", results_path);
    replays->found_count = 0;
    if (file_path(replays->folder, &ignored, "%s" BEST_FOLDER_EXTENSION, results_path))
        folder_list(replays->folder, note_if_replay, replays);
    else
        replays->folder[0] = '\0';
}

static bool draft_path(const BestReplays *replays, long index, char path[FILE_PATH_SIZE],
                       Error *error)
{
    return file_path(path, error, "%s/" DRAFT_PREFIX "%ld", replays->folder, index);
}

static bool open_folder(BestReplays *replays, Error *error)
{
    char path[FILE_PATH_SIZE];
    AtomicFile trial;
    if (!folder_make(replays->folder, error))
        return false;
    remove_drafts(replays);
    if (!draft_path(replays, 0, path, error) || !atomic_file_open(&trial, path, error))
        return false;
    atomic_file_abandon(&trial);
    return true;
}

void best_replays_record(BestReplays *replays, const Contest *contest, const char *results_path)
{
    Error error;
    best_replays_read(replays, results_path);
    if (replays->folder[0] && open_folder(replays, &error))
        replays->contest = contest;
    else if (replays->folder[0])
        warn(replays, &error);
}

/* Built-in pilots fly a seed alike every time, so their games need no recorder until chosen. */
static bool can_be_played_again(const BestReplays *replays, Pairing pairing)
{
    bool built_in = replays->contest != NULL;
    for (int seat = 0; built_in && seat < replays->search.schedule->seats; seat++)
        built_in = replays->pilots[pairing.pilots[seat]].kind == PILOT_BUILTIN;
    return built_in;
}

const char *best_replays_draft(const BestReplays *replays, long index, Pairing pairing,
                               char path[FILE_PATH_SIZE])
{
    Error ignored;
    const bool wanted = replays->contest && !replays->contest->record_folder &&
                        !can_be_played_again(replays, pairing);
    return wanted && draft_path(replays, index, path, &ignored) ? path : NULL;
}

static Recording borrow(BestReplays *replays, const char *path, uint64_t hash)
{
    const Recording recording = {RECORDING_BORROWED, true, replays->paths.size, hash};
    buffer_add_text(&replays->paths, path);
    return replays->paths.failed ? (Recording){0} : recording;
}

/* Finds the recording of a game that is not in the folder. A relative path is tried from the
 * working folder, and then from where the results file now is. */
static Recording find_elsewhere(BestReplays *replays, const PlayedGame *played)
{
    char folder[FILE_PATH_SIZE];
    char path[FILE_PATH_SIZE];
    Error ignored;
    if (played->replay[0] && file_has_content(played->replay))
        return borrow(replays, played->replay, played->replay_hash);
    if (played->replay[0] && replays->results_path[0]) {
        file_folder_of(replays->results_path, folder);
        if (file_path(path, &ignored, "%s/%s", folder, played->replay) && file_has_content(path))
            return borrow(replays, path, played->replay_hash);
    }
    return (Recording){can_be_played_again(replays, played->pairing) ? RECORDING_UNMADE
                                                                     : RECORDING_NONE};
}

static FoundReplay *find(BestReplays *replays, uint64_t key)
{
    for (int i = 0; i < replays->found_count; i++)
        if (replays->found[i].key == key)
            return &replays->found[i];
    return NULL;
}

void best_replays_add_stored(BestReplays *replays, const PlayedGame *played)
{
    FoundReplay *found = find(replays, played->key);
    char path[FILE_PATH_SIZE];
    Recording recording;
    if (found)
        found->counts = true;
    if (found && replays->contest)
        recording = (Recording){RECORDING_OWN, found - replays->found < MAX_PINNED};
    else if (found && own_path(replays, found->seed, found->key, path))
        recording = borrow(replays, path, 0);
    else
        recording = find_elsewhere(replays, played);
    best_search_add(&replays->search, played, recording);
}

void best_replays_add_played(BestReplays *replays, long index, const PlayedGame *played)
{
    char draft[FILE_PATH_SIZE];
    char path[FILE_PATH_SIZE];
    Error error;
    if (!best_replays_draft(replays, index, played->pairing, draft)) {
        best_replays_add_stored(replays, played);
        return;
    }
    const bool kept =
        own_path(replays, played->pairing.seed, played->key, path) && rename(draft, path) == 0;
    if (!kept) {
        error_set(&error, "a replay could not be written in %s", replays->folder);
        warn(replays, &error);
    }
    best_search_add(&replays->search, played, (Recording){kept ? RECORDING_OWN : RECORDING_NONE});
}

static void mark_stored(void *context, uint64_t key)
{
    FoundReplay *found = find(context, key);
    if (found)
        found->stored = true;
}

/* A game that is stored but does not count, such as a withdrawn entrant's, may count again. So the
 * newest few of those keep their replays. */
void best_replays_prune(BestReplays *replays, ResultsFile *earlier)
{
    int uncounted = 0;
    if (!replays->contest || replays->temporary)
        return;
    best_search_shortlist(&replays->search);
    for (int i = 0; i < replays->found_count; i++)
        uncounted += !replays->found[i].counts;
    if (uncounted <= BEST_SHORTLIST_SIZE)
        return;
    results_visit_keys(earlier, mark_stored, replays);
    for (int i = replays->found_count - 1, spared = 0; i >= 0; i--) {
        const FoundReplay *found = &replays->found[i];
        if (found->stored && !found->counts && spared++ >= BEST_SHORTLIST_SIZE)
            remove_own(replays, found->seed, found->key);
    }
}
