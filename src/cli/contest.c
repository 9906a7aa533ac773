#include "cli/contest.h"

#include "cli/game_options.h"
#include "cli/headless.h"
#include "cli/recorded_game.h"
#include "games/registry.h"
#include "os/entropy.h"
#include "os/folder.h"
#include "os/signals.h"
#include "store/save.h"
#include "text/number.h"
#include "text/utf8.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

enum { DEFAULT_TIMEOUT_MS = 1000, FEWEST_RIVALS = 2 };

bool contest_read_game(const Arguments *arguments, const Game **game, Error *error)
{
    const char *name = arguments->text[OPTION_GAME];
    const char *names[MAX_GAMES + 1] = {0};
    const Game *named = name ? registry_find(name) : NULL;
    *game = named ? named : registry_game_with(CAPABILITY_CONTEST);
    if (!name || (named && named->contest))
        return true;
    for (int i = 0, count = 0; GAMES[i]; i++)
        if (GAMES[i]->contest)
            names[count++] = GAMES[i]->name;
    if (!named) {
        choice_refuse(error, "game", name, names);
        return false;
    }
    error_usage(error, "no program can fly in %s; expected --game", named->title);
    for (int i = 0; names[i]; i++)
        utf8_append(error->message, ERROR_SIZE, "%s %s",
                    i == 0         ? ""
                    : names[i + 1] ? ","
                                   : " or",
                    names[i]);
    return false;
}

static int fewest_seats(const Game *game)
{
    return int_min(game->contest->max_seats, FEWEST_RIVALS);
}

/* A pilot that has no rival flies in the game's usual company. */
static bool read_seat_count(Setup *setup, const Arguments *arguments, int pilots, Error *error)
{
    const Game *game = setup->game;
    const char *text = arguments->text[OPTION_PLAYERS];
    const int most = game->contest->max_seats;
    const int fewest = fewest_seats(game);
    setup->seat_count = int_min(pilots < fewest ? game->seats.usual : pilots, most);
    if (!text || (number_parse_int(text, &setup->seat_count) && setup->seat_count >= fewest &&
                  setup->seat_count <= most))
        return true;
    if (fewest < most)
        return error_usage(error, "--players is `%.40s`; expected a whole number from %d to %d",
                           text, fewest, most);
    return error_usage(error, "--players is `%.40s`; expected %d with --game %s", text, most,
                       game->name);
}

static bool read_setup(Contest *contest, const Arguments *arguments, int pilots, Error *error)
{
    if (!contest_read_game(arguments, &contest->game, error))
        return false;
    contest->setup = (Setup){contest->game, .rounds = 1};
    return read_seat_count(&contest->setup, arguments, pilots, error) &&
           game_options_rules(&contest->setup, arguments, error);
}

static bool check_save(const Contest *contest, const Session *session, Error *error)
{
    const char *path = contest->save_path;
    const Game *game = session->game;
    if (game != contest->game && game->contest)
        return error_set(error, "%s: a save of %s; expected --game %s", path, game->title,
                         game->name);
    if (game != contest->game)
        return error_set(error, "%s: not a save of a %s game, and no program can fly in %s", path,
                         contest->game->name, game->title);
    if (session->seat_count < fewest_seats(game) || session->seat_count > game->contest->max_seats)
        return error_set(error, "%s: a save for %d player%s; expected one for %d", path,
                         session->seat_count, plural(session->seat_count), fewest_seats(game));
    if (game->contest->max_ticks && session->tick >= game->contest->max_ticks(session->state))
        return error_set(
            error, "%s: a save from tick %d; expected one from before tick %d, where a match stops",
            path, session->tick, game->contest->max_ticks(session->state));
    if (session_over(session))
        return error_set(error, "%s: its round is over; expected a save from the middle of one",
                         path);
    for (int seat = 0; seat < session->seat_count; seat++)
        if (!game_options_check_seat(session, seat, error))
            return error_prefix(error, "%s", path);
    return true;
}

/* Loads the save that --from names. It is kept as text, from which each game reads a session of
 * its own. */
static bool open_save(Contest *contest, const Arguments *arguments, Error *error)
{
    static const OptionId settled[] = {OPTION_SEED, OPTION_ARENA,      OPTION_RULES,
                                       OPTION_SHIP, OPTION_DIFFICULTY, OPTION_PLAYERS};
    const char *name = arguments->text[OPTION_FROM];
    const Game *game = contest->game;
    LatestSave latest = {0};
    Session session = {0};
    Paths paths;
    for (int i = 0; i < COUNT_OF(settled); i++)
        if (arguments->text[settled[i]])
            return error_usage(error, "--%s does not go with --from; the save settles it",
                               OPTIONS[settled[i]].name);
    paths_find(&paths);
    const bool opened =
        latest_save_load(&paths, name, (SaveFilter){game}, &latest, &session, error) &&
        file_path(contest->save_path, error, "%s", latest.path[0] ? latest.path : name) &&
        check_save(contest, &session, error);
    if (opened) {
        Report report;
        game->contest->report(session.state, &report);
        contest->seed = report.seed;
        contest->setup.seat_count = session.seat_count;
        save_write(&session, &contest->save);
    }
    session_close(&session);
    return opened;
}

_Static_assert((int)OPTION_MAX_REPEATS <= (int)CONTEST_MAX_ARENAS, "every --arena has a place");

static bool open_arenas(Contest *contest, const Arguments *arguments, Error *error)
{
    const char *const *names = arguments->arenas;
    Warnings warnings = {0};
    if (names[0] && !contest->game->maps)
        return error_usage(error, "--arena does not go with --game %s, which has no arenas",
                           contest->game->name);
    do {
        MapFile *map = &contest->maps[contest->arena_count];
        uint64_t *hash = &contest->arena_hashes[contest->arena_count];
        if (!map_file_open(map, contest->game->maps, names[contest->arena_count++], &warnings,
                           error))
            return false;
        *hash = match_arena_hash(contest->game, map->source, error);
        if (!*hash)
            return false;
    } while (names[contest->arena_count]);
    headless_warn(&warnings);
    return true;
}

/* An entrant could find a short seed by trying each against what it sees, and would then know all
 * that is to come. So entrants that compete get a long one. */
static bool open_entrants(Contest *contest, const Arguments *arguments, Pilot *pilots, int count,
                          Error *error)
{
    const char *results = arguments->text[OPTION_RESULTS];
    EntrantOptions options = game_options_entrants(arguments);
    char best[FILE_PATH_SIZE];
    Paths paths;
    paths_find(&paths);
    if (results && !file_path(best, error, "%s" BEST_FOLDER_EXTENSION, results))
        return false;
    options.game = contest->game;
    options.seed_holders[0] = paths.state[0] ? paths.state : NULL;
    options.seed_holders[1] = contest->save_path[0] ? contest->save_path : NULL;
    options.seed_holders[2] = results ? best : NULL;
    options.seed_holders[3] = arguments->text[OPTION_REPORT];
    const bool opened = entrants_open(&contest->entrants, pilots, count, options, error);
    if (contest->entrants.folders >= FEWEST_RIVALS && !arguments->text[OPTION_SEED] &&
        !contest->save_path[0])
        contest->seed = entropy_secret_seed();
    return opened;
}

bool contest_open(Contest *contest, const Arguments *arguments, Pilot *pilots, int count,
                  Error *error)
{
    *contest = (Contest){
        .seed = options_seed(arguments),
        .limits = {.timeout_ms = options_int(arguments, OPTION_TIMEOUT, DEFAULT_TIMEOUT_MS),
                   .budget_ms = options_int(arguments, OPTION_BUDGET, 0)},
        .log_folder = arguments->text[OPTION_LOG_DIR],
        .record_folder = arguments->text[OPTION_RECORD_DIR],
    };
    if (!read_setup(contest, arguments, count, error) ||
        (arguments->text[OPTION_FROM] && !open_save(contest, arguments, error)) ||
        !open_arenas(contest, arguments, error) ||
        (contest->record_folder && !folder_make(contest->record_folder, error)) ||
        (contest->log_folder && !folder_make(contest->log_folder, error)) ||
        !open_entrants(contest, arguments, pilots, count, error))
        return false;
    signals_catch_endings();
    signals_catch_fatal();
    return true;
}

void contest_close(Contest *contest)
{
    for (int i = 0; i < contest->arena_count; i++)
        map_file_close(&contest->maps[i]);
    entrants_close(&contest->entrants);
    buffer_free(&contest->save);
}

Pilot contest_opponent(const Contest *contest)
{
    const Game *game = contest->game;
    const BuiltinPilot *namesake =
        game->rule_sets ? game_find_pilot(game, game->rule_sets[contest->setup.rule_set]) : NULL;
    assert(game->contest->opponent);
    return pilot_builtin(namesake ? namesake : game_find_pilot(game, game->contest->opponent));
}

void contest_announce_confinement(const Contest *contest)
{
    Buffer text = {0};
    entrants_describe(&contest->entrants, &text);
    fputs(buffer_text(&text), stderr);
    buffer_free(&text);
}

JobKind contest_job_kind(const Arguments *arguments, const Pilot *pilot)
{
    const bool shares_files = pilot->kind == PILOT_PROGRAM && pilot->source == PROGRAM_COMMAND;
    return shares_files && !arguments->text[OPTION_JOBS] ? JOB_SERIAL : JOB_PARALLEL;
}

int contest_arena_of(const Contest *contest, uint64_t seed)
{
    return (int)((seed - 1) % (uint64_t)contest->arena_count);
}

/* Starts a game from its seed or, with --from, from the save, as `resume` would with these
 * pilots. */
static bool start_session(const Contest *contest, const ContestGame *game, Session *session,
                          Error *error)
{
    Setup setup = contest->setup;
    setup.seed = game->seed;
    setup.map = contest->maps[contest_arena_of(contest, game->seed)].source;
    for (int seat = 0; seat < setup.seat_count; seat++)
        setup.pilots[seat] =
            game->pilots[seat].kind == PILOT_UNSET ? contest_opponent(contest) : game->pilots[seat];
    if (!contest->save_path[0])
        return session_start(session, &setup, error);
    bool started = save_read(session, file_source(contest->save_path, &contest->save), error);
    for (int seat = 0; started && seat < setup.seat_count; seat++)
        started = session_hand_over(session, seat, setup.pilots[seat], error);
    return started;
}

bool contest_play(const Contest *contest, const ContestGame *game, PlayedGame *played, Error *error)
{
    const int arena = contest_arena_of(contest, game->seed);
    Session session;
    char logs[MAX_SEATS][FILE_PATH_SIZE];
    char name[CONTEST_LABEL_SIZE + SCHEMA_TEXT_SIZE];
    utf8_format(name, sizeof name, "seed-%" PRIu64 "%s", game->seed, game->label);
    bool done = start_session(contest, game, &session, error);
    session.explains =
        contest->log_folder || (contest->record_folder && !contest->limits.private_log);
    for (int seat = 0; done && seat < session.seat_count; seat++) {
        session.seats[seat].options = contest->limits;
        if (!contest->log_folder)
            continue;
        session.seats[seat].options.log_path = logs[seat];
        done = file_path(logs[seat], error, "%s/%s-%s.log", contest->log_folder, name,
                         contest->game->seats.names[seat]);
    }
    const ReplayPlaces places = {contest->record_folder, name, contest->lists_replays,
                                 game->replay_path};
    done = done && recorded_game_play(&session, &places, played, error);
    session_close(&session);
    if (done && (contest->maps[arena].source || contest->save_path[0]))
        match_identify(&played->result, contest->arena_hashes[arena]);
    return done;
}
