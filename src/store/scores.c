#include "store/scores.h"

#include "games/assets.h"
#include "games/registry.h"
#include "games/voyage.h"
#include "os/clock.h"
#include "os/date.h"
#include "os/entropy.h"
#include "play/attempt.h"
#include "store/state_file.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_COUNT = 999999999, HASH_DIGITS = 8 };

/* Eleven days, so that no game's ticks outweigh a point of its score. Arcades store sort keys, so
 * this number cannot change. */
enum { TICKS_PER_POINT = 100000000 };

static const Field SCORE_FIELDS[] = {
    TEXT_FIELD("game", Score, game),
    TEXT_FIELD("board", Score, board),
    INT_FIELD("the score", Score, value, 0, MAX_COUNT),
    TEXT_FIELD("date", Score, date),
    INT_FIELD("the revision", Score, revision, 1, MAX_COUNT, .since = 2, .older = 1),
    CHOICE_FIELD("way to fly", Score, target_use, TARGET_USE_NAMES, .since = 3,
                 .older = TARGET_UNKNOWN),
    INT_FIELD("the time", Score, ticks, 0, TICKS_PER_POINT - 1, .since = 4),
    TEXT_FIELD("detail", Score, detail, .since = 5),
    {0},
};

static const Field OPPONENT_RECORD_FIELDS[] = {
    TEXT_FIELD("game", OpponentRecord, game),
    TEXT_FIELD("opponent", OpponentRecord, opponent),
    SWITCH_FIELD("switch", OpponentRecord, guard),
    SWITCH_FIELD("switch", OpponentRecord, aim),
    INT_FIELD("won", OpponentRecord, won, 0, MAX_COUNT),
    INT_FIELD("drawn", OpponentRecord, drawn, 0, MAX_COUNT),
    INT_FIELD("lost", OpponentRecord, lost, 0, MAX_COUNT),
    INT_FIELD("the revision", OpponentRecord, revision, 1, MAX_COUNT, .since = 2, .older = 1),
    CHOICE_FIELD("way to fly", OpponentRecord, target_use, TARGET_USE_NAMES, .since = 3,
                 .older = TARGET_UNKNOWN),
    INT_FIELD("series won", OpponentRecord, series_won, 0, MAX_COUNT, .since = 3),
    {0},
};

static const Field RECEIPT_FIELDS[] = {
    WHOLE_FIELD("the writer", ScoreReceipt, queue_id),
    INT_FIELD("the games", ScoreReceipt, games, 0, MAX_COUNT),
    {0},
};

static const SchemaLine SCHEMA[] = {
    SCHEMA_LIST("receipt", RECEIPT_FIELDS, Scores, receipts, receipt_count, .since = 4),
    SCHEMA_LIST("record", OPPONENT_RECORD_FIELDS, Scores, records, record_count),
    SCHEMA_LIST("score", SCORE_FIELDS, Scores, scores, score_count),
    {0},
};

int scores_board_day(const char *board)
{
    const char *space = strrchr(board, ' ');
    int day = 0;
    return space && date_parse(space + 1, &day) ? day : 0;
}

/* Returns the hash with which the name of a board or an opponent ends, or NULL if it has none. */
static const char *own_map_hash(const char *name)
{
    const char *dash = strrchr(name, '-');
    return dash && strlen(dash + 1) == HASH_DIGITS &&
                   strspn(dash + 1, "0123456789abcdef") == HASH_DIGITS
               ? dash + 1
               : NULL;
}

static bool same_board_name(const char *a, const char *b)
{
    const char *hash = own_map_hash(a);
    const char *other_hash = hash ? own_map_hash(b) : NULL;
    return other_hash ? strcmp(hash, other_hash) == 0 : choice_same(a, b);
}

bool scores_same_board(const Score *a, const Score *b)
{
    return choice_same(a->game, b->game) && same_board_name(a->board, b->board) &&
           a->revision == b->revision;
}

int64_t scores_sort_key(Ranking ranking, int score, int ticks)
{
    return ranking == RANK_LOWEST ? (int64_t)score * TICKS_PER_POINT + ticks : -(int64_t)score;
}

static bool beats(const Score *a, const Score *b)
{
    const Game *game = registry_find(a->game);
    const Ranking ranking = game ? game->ranking : RANK_HIGHEST;
    return scores_sort_key(ranking, a->value, a->ticks) <
           scores_sort_key(ranking, b->value, b->ticks);
}

const Score *scores_best(const Scores *scores, const Game *game, const char *board)
{
    const Score *best = NULL;
    for (const Score *score = scores->scores; score < scores->scores + scores->score_count; score++)
        if (choice_same(score->game, game->name) && same_board_name(score->board, board) &&
            (!best || beats(score, best)))
            best = score;
    return best;
}

bool scores_find_board(const Game *game, const Source *map, char out[SCHEMA_TEXT_SIZE])
{
    Session session;
    Error ignored;
    if (!session_start(&session, &(Setup){game, .map = map}, &ignored))
        return false;
    memcpy(out, game->outcome(session.state).board, SCHEMA_TEXT_SIZE);
    session_close(&session);
    return true;
}

static void add_counts(OpponentRecord *record, const OpponentRecord *more)
{
    record->won = int_min(record->won + more->won, MAX_COUNT);
    record->drawn = int_min(record->drawn + more->drawn, MAX_COUNT);
    record->lost = int_min(record->lost + more->lost, MAX_COUNT);
    record->series_won = int_min(record->series_won + more->series_won, MAX_COUNT);
}

OpponentRecord scores_tally(const Scores *scores, const char *board)
{
    OpponentRecord tally = {0};
    for (const OpponentRecord *it = scores->records; it < scores->records + scores->record_count;
         it++)
        if (same_board_name(it->opponent, board))
            add_counts(&tally, it);
    return tally;
}

/* Moves the score at index `last` to its place among the sorted scores before it, after any that
 * tie with it. Returns its new index. */
static int insert_sorted(Score *scores, int last)
{
    const Score score = scores[last];
    int place = last;
    while (place > 0 && !scores_same_board(&scores[place - 1], &score))
        place--;
    if (place == 0)
        return last;
    while (place > 0 && scores_same_board(&scores[place - 1], &score) &&
           beats(&score, &scores[place - 1]))
        place--;
    memmove(scores + place + 1, scores + place, (size_t)(last - place) * sizeof score);
    scores[place] = score;
    return place;
}

static void make_lower_case(char name[SCHEMA_TEXT_SIZE])
{
    for (; *name; name++)
        if (*name >= 'A' && *name <= 'Z')
            *name = (char)(*name - 'A' + 'a');
}

static bool append_lines(void *data, const void *lines, Error *error)
{
    Scores *table = data;
    const Scores *read = lines;
    if (table->receipt_count + read->receipt_count > SCORES_MAX_RECEIPTS ||
        table->record_count + read->record_count > SCORES_MAX_OPPONENT_RECORDS ||
        table->score_count + read->score_count > SCORES_CAPACITY)
        return error_set(error, "the table of scores is full");
    for (int i = 0; i < read->receipt_count; i++)
        table->receipts[table->receipt_count++] = read->receipts[i];
    for (int i = 0; i < read->record_count; i++) {
        OpponentRecord *record = &table->records[table->record_count++];
        *record = read->records[i];
        make_lower_case(record->game);
        make_lower_case(record->opponent);
    }
    for (int i = 0; i < read->score_count; i++) {
        Score *score = &table->scores[table->score_count];
        *score = read->scores[i];
        make_lower_case(score->game);
        make_lower_case(score->board);
        insert_sorted(table->scores, table->score_count++);
    }
    return true;
}

static const StateFormat FORMAT = {"scores", SCORES_FORMAT_VERSION, SCHEMA, sizeof(Scores),
                                   NULL,     append_lines};

bool scores_read(Scores *scores, Source source, Error *error)
{
    return state_file_read(&FORMAT, scores, source, &scores->damage, error);
}

Scores *scores_load(const Paths *paths, Error *error)
{
    Scores *scores = calloc(1, sizeof *scores);
    if (!scores)
        error_system(error, "scores");
    else if (state_file_load(&FORMAT, scores, paths, &scores->damage, error))
        return scores;
    free(scores);
    return NULL;
}

static void remove_score(Scores *table, int index)
{
    table->score_count--;
    memmove(table->scores + index, table->scores + index + 1,
            (size_t)(table->score_count - index) * sizeof(Score));
}

/* If the maps that are not built in have used their share, removes one of their scores: the last
 * that is not the best of its board, or else the oldest board's. */
static void make_room_for_own_score(Scores *table)
{
    int count = 0;
    int removed = 0;
    for (int i = 0; i < table->score_count; i++) {
        const Score *score = &table->scores[i];
        if (own_map_hash(score->board) && (++count == 1 || scores_same_board(score - 1, score)))
            removed = i;
    }
    if (count >= SCORES_MAX_OWN_SCORES)
        remove_score(table, removed);
}

static bool enter_score(Scores *table, const Score *score, int *rank)
{
    if (own_map_hash(score->board))
        make_room_for_own_score(table);
    if (table->score_count == SCORES_CAPACITY)
        return false;
    table->scores[table->score_count] = *score;
    int first = insert_sorted(table->scores, table->score_count++);
    for (*rank = 1; first > 0 && scores_same_board(&table->scores[first - 1], score); first--)
        ++*rank;
    const int excess = first + SCORES_PER_BOARD;
    if (excess < table->score_count && scores_same_board(&table->scores[excess], score))
        remove_score(table, excess);
    return true;
}

/* A new board goes last in the table, so the boards are in the order of their making. */
static void remove_old_day_boards(Scores *table)
{
    int boards = 0;
    for (int i = table->score_count - 1, end = table->score_count; i >= 0; i--) {
        Score *first = &table->scores[i];
        if (i > 0 && scores_same_board(first - 1, first))
            continue;
        if (scores_board_day(first->board) && ++boards > SCORES_MAX_DAY_BOARDS) {
            memmove(first, table->scores + end, (size_t)(table->score_count - end) * sizeof *first);
            table->score_count -= end - i;
        }
        end = i;
    }
}

static bool same_opponent_and_assists(const OpponentRecord *a, const OpponentRecord *b)
{
    return choice_same(a->game, b->game) && choice_same(a->opponent, b->opponent) &&
           a->guard == b->guard && a->aim == b->aim && a->revision == b->revision &&
           a->target_use == b->target_use;
}

/* Removes the oldest record on a map that is not built in, if they are more than their share. */
static void trim_own_records(Scores *table)
{
    for (int i = table->record_count - 1, count = 0; i >= 0; i--) {
        OpponentRecord *record = &table->records[i];
        if (own_map_hash(record->opponent) && ++count > SCORES_MAX_OWN_RECORDS)
            memmove(record, record + 1, (size_t)(--table->record_count - i) * sizeof *record);
    }
}

static bool add_to_record(Scores *table, const OpponentRecord *game)
{
    OpponentRecord *const end = table->records + table->record_count;
    OpponentRecord *record = table->records;
    while (record < end && !same_opponent_and_assists(record, game))
        record++;
    if (record == table->records + SCORES_MAX_OPPONENT_RECORDS)
        return false;
    if (record == end) {
        table->records[table->record_count++] = *game;
        trim_own_records(table);
        return true;
    }
    add_counts(record, game);
    return true;
}

/* Puts the receipt first; a full list loses its oldest. Returns the games that the queue's earlier
 * receipt covered, or 0. */
static int renew_receipt(Scores *table, ScoreReceipt receipt)
{
    int index = 0;
    while (index < table->receipt_count && table->receipts[index].queue_id != receipt.queue_id)
        index++;
    const int covered = index < table->receipt_count ? table->receipts[index].games : 0;
    index = int_min(index, SCORES_MAX_RECEIPTS - 1);
    table->receipt_count = int_max(table->receipt_count, index + 1);
    memmove(table->receipts + 1, table->receipts, (size_t)index * sizeof receipt);
    table->receipts[0] = (ScoreReceipt){receipt.queue_id, int_max(covered, receipt.games)};
    return covered;
}

ScoresEntered scores_enter(Scores *scores, const ScoreQueue *queue)
{
    ScoresEntered entered = {0};
    if (queue->count == 0)
        return entered;
    const int covered =
        renew_receipt(scores, (ScoreReceipt){queue->id, queue->cleared + queue->count});
    for (int i = int_max(0, covered - queue->cleared); i < queue->count; i++) {
        const FinishedGame *game = &queue->games[i];
        entered.rank = 0;
        if (game->has_opponent ? !add_to_record(scores, &game->record)
                               : !enter_score(scores, &game->score, &entered.rank))
            entered.overflow = true;
    }
    remove_old_day_boards(scores);
    return entered;
}

typedef struct {
    const ScoreQueue *queue;
    ScoresEntered entered;
} Update;

static void apply_update(void *scores, void *context)
{
    Update *update = context;
    update->entered = scores_enter(scores, update->queue);
}

bool scores_store(const Paths *paths, const ScoreQueue *queue, int *rank, Error *error)
{
    Update update = {queue};
    Scores *scores = calloc(1, sizeof *scores);
    if (!scores)
        return error_system(error, "scores");
    const bool stored =
        state_file_update(&FORMAT, scores, paths, (StateChange){apply_update, &update}, error);
    free(scores);
    *rank = update.entered.rank;
    if (stored && update.entered.overflow)
        error_set(error, "could not store the score: %s/%s is full; remove some of its lines",
                  paths->state, FORMAT.name);
    return stored;
}

/* Returns the built-in pilot who has flown every seat but the person's from the start, or NULL if
 * there is no such pilot. */
static const Pilot *opponent_of(const Session *session, int person)
{
    const Pilot *opponent = NULL;
    for (int seat = 0; seat < session->seat_count; seat++) {
        const Pilot *pilot = &session->seats[seat].pilot;
        if (seat == person)
            continue;
        if (pilot->kind != PILOT_BUILTIN || session->seats[seat].replaces_program ||
            (opponent && opponent->builtin != pilot->builtin))
            return NULL;
        opponent = pilot;
    }
    return opponent;
}

/* A board holds the first seat's scores against the game's usual pilot. Against any other, such as
 * one that stands still, points would be there for the taking. */
static bool has_usual_company(const Session *session)
{
    const Pilot *opponent = opponent_of(session, 0);
    return session->seat_count == 1 || (opponent && opponent->builtin == session->game->pilots[0]);
}

bool scores_count(const Session *session)
{
    const SeatSet people = session_people(session);
    if (seats_count(people) != 1 || session->reseated)
        return false;
    if (session->game->ranking == RANK_WINS)
        return opponent_of(session, seats_first(people)) != NULL;
    return session->game->outcome(session->state).board[0] != '\0' && has_usual_company(session);
}

static OpponentRecord record_of(const Session *session, int seat)
{
    const Outcome outcome = session->game->outcome(session->state);
    OpponentRecord record = {.guard = session->seats[seat].used_guard,
                             .aim = session->seats[seat].used_aim,
                             .won = outcome.winner == seat,
                             .drawn = outcome.winner == NO_SEAT,
                             .lost = outcome.winner != seat && outcome.winner != NO_SEAT,
                             .revision = session->revision,
                             .target_use = session->seats[seat].target_use,
                             .series_won = outcome.series_won && outcome.winner == seat};
    utf8_format(record.game, sizeof record.game, "%s", session->game->name);
    return record;
}

static Score score_of(const Session *session, int seat, int value)
{
    Score score = {.value = int_clamp(value, 0, MAX_COUNT),
                   .revision = session->revision,
                   .target_use = session->seats[seat].target_use,
                   .ticks = int_min(session->tick, TICKS_PER_POINT - 1)};
    utf8_format(score.game, sizeof score.game, "%s", session->game->name);
    clock_format(score.date, sizeof score.date, "%Y-%m-%d", clock_date());
    return score;
}

static bool append_game(ScoreQueue *queue, const FinishedGame *game, Error *error)
{
    FinishedGame *games = realloc(queue->games, (size_t)(queue->count + 1) * sizeof *games);
    if (games)
        queue->games = games;
    if (!games || (queue->id == 0 && !entropy_fill(&queue->id, sizeof queue->id)))
        return error_system(error, "could not store the score");
    games[queue->count++] = *game;
    return true;
}

/* A map of a player's own may be unfair, so a win on it is kept apart from the ladder. */
static bool is_on_own_map(const Session *session, const char *board)
{
    const Game *game = session->game;
    char built_in[SCHEMA_TEXT_SIZE];
    if (!board[0] || !game->maps || (session->attempt && session->attempt->in_campaign))
        return false;
    for (int i = 0; assets_at(game->maps->folder, i); i++)
        if (scores_find_board(game, assets_at(game->maps->folder, i), built_in) &&
            strcmp(built_in, board) == 0)
            return false;
    return true;
}

bool score_queue_add(ScoreQueue *queue, const Session *session, Error *error)
{
    const int seat = seats_first(session_people(session));
    const Outcome outcome = session_outcome(session);
    const Pilot *other = opponent_of(session, seat);
    FinishedGame game = {session->game->ranking == RANK_WINS, record_of(session, seat),
                         score_of(session, seat, outcome.score)};
    if (game.has_opponent)
        utf8_format(game.record.opponent, SCHEMA_TEXT_SIZE, "%s%s", other->guarded ? "guard:" : "",
                    other->builtin->name);
    if (game.has_opponent && is_on_own_map(session, outcome.board))
        utf8_append(game.record.opponent, SCHEMA_TEXT_SIZE, "@%s", outcome.board);
    utf8_format(game.score.board, SCHEMA_TEXT_SIZE, "%s", outcome.board);
    utf8_format(game.score.detail, SCHEMA_TEXT_SIZE, "%s", outcome.detail);
    return append_game(queue, &game, error);
}

bool score_queue_add_room_game(ScoreQueue *queue, const Session *session, int seat, Error *error)
{
    const Game *played = session->game;
    const Pilot *other = opponent_of(session, seat);
    FinishedGame game = {played->ranking == RANK_WINS, record_of(session, seat),
                         score_of(session, seat, played->sharing->points(session->state, seat))};
    /* Only the room sees the keys that a player presses. */
    game.record.target_use = game.score.target_use = TARGET_UNKNOWN;
    if (other)
        utf8_format(game.record.opponent, SCHEMA_TEXT_SIZE, "room:%s", other->builtin->name);
    else
        utf8_format(game.record.opponent, SCHEMA_TEXT_SIZE, "people");
    if (!game.has_opponent) {
        const GameSummary summary = played->summary(session->state);
        /* All voyages share a board, whatever their ship and level. */
        const char *name = voyage_is_played(played, session->state)
                               ? played->rule_sets[played->voyage->rule_set]
                               : summary.setting;
        utf8_format(game.score.board, SCHEMA_TEXT_SIZE, "%s, in a room", name);
    }
    return append_game(queue, &game, error);
}

void score_queue_clear(ScoreQueue *queue)
{
    free(queue->games);
    *queue = (ScoreQueue){queue->id, queue->cleared + queue->count};
}
