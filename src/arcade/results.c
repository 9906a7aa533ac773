#include "arcade/results.h"

#include "arcade/boards.h"
#include "arcade/levels.h"
#include "arcade/log.h"
#include "arcade/storage.h"
#include "arcade/tables.h"
#include "games/voyage.h"
#include "os/date.h"
#include "play/attempt.h"
#include "store/replay.h"
#include "store/scores.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Elo's constants. The change is per round, and a series has three to five rounds: a larger one
 * would find a player's level sooner, but swing more. */
enum { MAX_RATING_CHANGE = 24, RATING_GAP_FOR_TENFOLD_ODDS = 400 };

/* How a replay ends when it is played again. */
typedef struct {
    const Game *game;
    int revision;
    bool voyage; /* it began as a voyage, and has been checked as one */
    bool over;
    Outcome outcome;
    int ticks;
    uint64_t start; /* the hash of its first state */
} ReplayOutcome;

bool results_day_is_open(int day)
{
    return day == date_today() || day == date_add(date_today(), -1);
}

/* A voyage must begin as its seed, ship and level have it begin, and a day settles all three. */
static bool check_first_state(const Session *first, Error *error)
{
    const Game *game = first->game;
    Setup setup = {game};
    Session fresh;
    game->voyage->recall(first->state, &setup);
    if (setup.day != 0 && !results_day_is_open(setup.day))
        return error_set(error, "it is not the voyage of today or yesterday");
    if (setup.day != 0)
        setup = voyage_of_day(game, setup.day);
    setup.revision = first->revision;
    const bool same = session_start(&fresh, &setup, error) &&
                      (session_hash(&fresh) == session_hash(first) ||
                       error_set(error, "its replay does not begin as that voyage does"));
    session_close(&fresh);
    return same;
}

/* Plays a replay in which every state must follow from the one before. */
static bool check_unbroken(Replay *replay, const char *what, Error *error)
{
    const Session *session = &replay->session;
    while (replay_step(replay))
        if (session->snapshot || session->new_round)
            return error_set(error, "its replay is not of one whole %s", what);
    return true;
}

/* A mission may begin in the middle of a voyage, and so is not held to a whole one. */
static bool check_replay(Source text, BoardKind kind, ReplayOutcome *played, Error *error)
{
    Replay replay;
    const Session *session = &replay.session;
    const bool opened = replay_open(&replay, text, error);
    const bool voyage = opened && voyage_is_played(session->game, session->state);
    const uint64_t start = opened ? session_hash(session) : 0;
    bool valid = opened;
    if (voyage && kind != BOARD_MISSION)
        valid = check_first_state(session, error) && check_unbroken(&replay, "voyage", error);
    else if (opened && kind == BOARD_LEVEL)
        valid = check_unbroken(&replay, "game", error);
    valid = valid && replay_check(&replay, error);
    if (valid)
        *played = (ReplayOutcome){session->game,
                                  session->revision,
                                  voyage,
                                  session_over(session),
                                  session->game->outcome(session->state),
                                  (int)replay.tick,
                                  start};
    replay_close(&replay);
    return valid;
}

static bool belongs_on(const Board *board, const ReplayOutcome *played)
{
    if (played->game != board->game)
        return false;
    if (board->kind == BOARD_MISSION) /* its revision also counts the mission's editions */
        return played->revision <= board->revision;
    if (played->revision != board->revision || !played->over)
        return false;
    if (board->kind == BOARD_LEVEL) /* results_enter() compares its start with the level's */
        return true;
    return board->kind == BOARD_SCORE && strcmp(played->outcome.board, board->name) == 0 &&
           played->voyage == board_is_of_voyages(board);
}

static bool judge_daily(DailyId id, Source text, Entry *entry, Error *error)
{
    Attempt *attempt = attempt_of_daily(id, error);
    Replay replay = {0};
    Ghost run = {0};
    const bool valid = attempt && replay_open(&replay, text, error) &&
                       replay_track_daily(&replay, attempt->mission, id.kind, &run, error);
    entry->ticks = run.ticks;
    entry->score = ghost_spent_by(&run, run.ticks);
    ghost_free(&run);
    replay_close(&replay);
    free(attempt);
    return valid;
}

/* Plays the result's replay again, and fills in the entry's score and ticks from that. */
static bool judge(const BoardResult *result, Source replay, ReplayOutcome *played, Entry *entry,
                  Error *error)
{
    DailyId id;
    if (board_find_daily(&result->board, &id))
        return judge_daily(id, replay, entry, error);
    if (!check_replay(replay, result->board.kind, played, error))
        return false;
    entry->score = result->board.kind == BOARD_MISSION ? (int)result->stars : played->outcome.score;
    entry->ticks = played->ticks;
    return belongs_on(&result->board, played) ||
           error_set(error, "its replay is not a finished game for that board");
}

/* The lowest key ranks first. The database keeps it in the column `standing`. */
static int64_t sort_key(const Board *board, const Entry *entry)
{
    if (board->kind == BOARD_DAILY)
        return scores_sort_key(RANK_LOWEST, entry->score, entry->ticks);
    if (board->kind == BOARD_MISSION) /* the most stars, and then the fastest */
        return scores_sort_key(RANK_LOWEST, -stars_count((StarSet)entry->score), entry->ticks);
    return scores_sort_key(board->kind == BOARD_RATING ? RANK_HIGHEST : board->game->ranking,
                           entry->score, entry->ticks);
}

/* Stores the entry and its replay, replacing the player's earlier entry on that board. */
static void put_entry(Database *database, const Board *board, const Entry *entry, Source replay)
{
    const SqlValue id = sql_number(board->id);
    const SqlValue player = sql_number(entry->player);
    database_run(database, SQL("DELETE FROM entries WHERE board = ? AND player = ?", {id, player}));
    database_run(database,
                 SQL("INSERT INTO entries (board, player, standing, score, ticks, seat, at, bytes)"
                     " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                     {id, player, sql_number(sort_key(board, entry)), sql_number(entry->score),
                      sql_number(entry->ticks), sql_number(entry->seat), tables_now(),
                      sql_number((int64_t)replay.size)}));
    database_run(database, SQL("INSERT INTO replays VALUES (last_insert_rowid(), ?)",
                               {sql_text(replay.text)}));
}

/* Boards are numbered in the order of their making, which a wrong clock cannot upset. */
static void remove_old_dailies(Database *database)
{
    database_run(database,
                 SQL("DELETE FROM boards WHERE kind = ?1 AND id NOT IN"
                     " (SELECT id FROM boards WHERE kind = ?1 ORDER BY id DESC LIMIT ?2)",
                     {sql_text(BOARD_KIND_NAMES[BOARD_DAILY]), sql_number(BOARDS_MAX_DAILIES)}));
    database_run(
        database,
        SQL("DELETE FROM boards WHERE id IN (SELECT id FROM boards WHERE kind = ?"
            " AND name GLOB '* [0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]'"
            " ORDER BY id DESC LIMIT -1 OFFSET ?)",
            {sql_text(BOARD_KIND_NAMES[BOARD_SCORE]), sql_number(BOARDS_MAX_DAYS_OF_VOYAGES)}));
}

static int enter(Database *database, Board board, Entry entry, Source replay, const Limits *limits)
{
    players_require_open(database, entry.player);
    board.id = boards_find_or_add(database, &board);
    remove_old_dailies(database);
    const Entry earlier = boards_entry_of(database, board.id, entry.player);
    if (earlier.id && sort_key(&board, &earlier) <= sort_key(&board, &entry))
        return 0;
    put_entry(database, &board, &entry, replay);
    storage_require_entry_room(database, limits, entry.player);
    entry = boards_entry_of(database, board.id, entry.player);
    boards_announce_entry(database, &board, &entry);
    return entry.rank;
}

bool results_enter(const BoardResult *result, Source replay, const Limits *limits, int *rank,
                   Error *error)
{
    const Board *board = &result->board;
    char title[BOARD_TEXT_SIZE];
    char figure[BOARD_TEXT_SIZE];
    Database database;
    Entry entry = {.player = result->player};
    ReplayOutcome played = {0};
    if (!judge(result, replay, &played, &entry, error))
        return false;
    tables_open(&database, DATABASE_WRITE, error);
    if (board->kind == BOARD_LEVEL)
        levels_require_start(&database, board, played.start);
    *rank = enter(&database, *board, entry, replay, limits);
    const ArcadePlayer player = players_with_id(&database, result->player);
    if (!database_close(&database))
        return false;
    board_title(board, title);
    board_format_result(board, &entry, figure);
    if (*rank > 0)
        log_event(limits, "", player.name, "took place %d in %s, with %s", *rank, title, figure);
    return true;
}

int results_rating_change(int first, int second, double share)
{
    const double expected =
        1 / (1 + pow(10, (double)(second - first) / RATING_GAP_FOR_TENFOLD_ODDS));
    return (int)lround(MAX_RATING_CHANGE * (share - expected));
}

static void rate(Database *database, const RatedRound *round, const ReplayOutcome *played,
                 Source replay)
{
    const int winner = played->over ? played->outcome.winner : 1 - round->leaver;
    Board board = board_named(BOARD_RATING, played->game, played->game->name);
    int ratings[RATING_SEATS];
    board.id = boards_find_or_add(database, &board);
    for (int seat = 0; seat < RATING_SEATS; seat++) {
        const Entry entry = boards_entry_of(database, board.id, round->players[seat]);
        players_require_open(database, round->players[seat]);
        ratings[seat] = entry.id ? entry.score : RATING_START;
    }
    const int change =
        results_rating_change(ratings[0], ratings[1], winner == NO_SEAT ? 0.5 : winner == 0);
    for (int seat = 0; seat < RATING_SEATS; seat++)
        put_entry(database, &board,
                  &(Entry){.player = round->players[seat],
                           .score = ratings[seat] + (seat == 0 ? change : -change),
                           .ticks = played->ticks,
                           .seat = seat},
                  replay);
    if (played->over && played->outcome.series_won)
        boards_announce_win(database, round->players[winner], round->players[1 - winner]);
}

bool results_rate(const RatedRound *round, Source replay, const Limits *limits, Error *error)
{
    Database database;
    ReplayOutcome played;
    if (!check_replay(replay, BOARD_RATING, &played, error))
        return false;
    if (played.revision != game_revision(played.game, 0))
        return error_set(error, "it was played under older rules");
    if (played.game->ranking != RANK_WINS || (!played.over && round->leaver == NO_SEAT))
        return error_set(error, "its replay is not a finished duel");
    tables_open(&database, DATABASE_WRITE, error);
    rate(&database, round, &played, replay);
    storage_require_room(&database, limits);
    const ArcadePlayer first = players_with_id(&database, round->players[0]);
    const ArcadePlayer second = players_with_id(&database, round->players[1]);
    if (!database_close(&database))
        return false;
    log_event(limits, "", first.name, "is rated %d after a round against %s, who is rated %d",
              first.rating, second.name, second.rating);
    return true;
}
