#include "store/scores.h"

#include "games/registry.h"
#include "os/atomic_file.h"
#include "os/clock.h"
#include "os/descriptor.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT_LIMIT = 999999999 };

static const Field SCORE_FIELDS[] = {
    TEXT_FIELD("game", Score, game),
    TEXT_FIELD("board", Score, board),
    INT_FIELD("the score", Score, value, 0, COUNT_LIMIT),
    TEXT_FIELD("date", Score, date),
    INT_FIELD("the revision", Score, revision, 1, COUNT_LIMIT, .since = 2, .older = 1),
    CHOICE_FIELD("way to fly", Score, target_use, TARGET_USE_NAMES, .since = 3,
                 .older = TARGET_UNKNOWN),
    {0},
};

static const Field STANDING_FIELDS[] = {
    TEXT_FIELD("game", Standing, game),
    TEXT_FIELD("opponent", Standing, opponent),
    SWITCH_FIELD("switch", Standing, guard),
    SWITCH_FIELD("switch", Standing, aim),
    INT_FIELD("won", Standing, won, 0, COUNT_LIMIT),
    INT_FIELD("drawn", Standing, drawn, 0, COUNT_LIMIT),
    INT_FIELD("lost", Standing, lost, 0, COUNT_LIMIT),
    INT_FIELD("the revision", Standing, revision, 1, COUNT_LIMIT, .since = 2, .older = 1),
    CHOICE_FIELD("way to fly", Standing, target_use, TARGET_USE_NAMES, .since = 3,
                 .older = TARGET_UNKNOWN),
    INT_FIELD("series won", Standing, series_won, 0, COUNT_LIMIT, .since = 3),
    {0},
};

static const Record SCHEMA[] = {
    RECORD_LIST("record", STANDING_FIELDS, Scores, standings, standing_count),
    RECORD_LIST("score", SCORE_FIELDS, Scores, scores, score_count),
    {0},
};

bool scores_same_board(const Score *a, const Score *b)
{
    return choice_same(a->game, b->game) && choice_same(a->board, b->board) &&
           a->revision == b->revision;
}

static bool beats(const Score *a, const Score *b)
{
    const Game *game = registry_find(a->game);
    return game && game->ranking == RANK_LOWEST ? a->value < b->value : a->value > b->value;
}

const Score *scores_best(const Scores *scores, const Game *game, const char *board)
{
    const Score *best = NULL;
    for (const Score *score = scores->scores; score < scores->scores + scores->score_count; score++)
        if (choice_same(score->game, game->name) && choice_same(score->board, board) &&
            (!best || beats(score, best)))
            best = score;
    return best;
}

/* Moves the score at `last` to its place among the sorted ones before it, after its equals. */
static int sort_in(Score *scores, int last)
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

static void fold_name(char name[SCHEMA_TEXT_SIZE])
{
    for (; *name; name++)
        if (*name >= 'A' && *name <= 'Z')
            *name = (char)(*name - 'A' + 'a');
}

bool scores_read(Scores *scores, Source source, Error *error)
{
    Reader reader;
    reader_start(&reader, source, error);
    if (!reader_header(&reader, "scores", SCORES_FORMAT_VERSION, true) ||
        !schema_read(SCHEMA, scores, &reader) || !reader_expect_nothing(&reader))
        return false;
    for (int i = 0; i < scores->standing_count; i++) {
        fold_name(scores->standings[i].game);
        fold_name(scores->standings[i].opponent);
    }
    for (int i = 0; i < scores->score_count; i++) {
        fold_name(scores->scores[i].game);
        fold_name(scores->scores[i].board);
        sort_in(scores->scores, i);
    }
    return true;
}

Scores *scores_load(const Paths *paths, Error *error)
{
    char path[FILE_PATH_SIZE];
    Buffer text = {0};
    Scores *scores = calloc(1, sizeof *scores);
    bool loaded = scores || error_system(error, "scores");
    if (scores && paths_state(paths, "scores", path, error))
        loaded = file_read(path, &text, error)
                     ? scores_read(scores, file_source(path, &text), error)
                     : errno == ENOENT || errno == ENOTDIR;
    buffer_free(&text);
    if (loaded)
        return scores;
    free(scores);
    return NULL;
}

static bool enter_score(Scores *table, const Session *session, int *rank)
{
    const Outcome outcome = session->game->outcome(session->state);
    Score score = {.value = int_clamp(outcome.score, 0, COUNT_LIMIT),
                   .revision = session->revision,
                   .target_use = session->seats[seats_first(session_people(session))].target_use};
    utf8_format(score.game, sizeof score.game, "%s", session->game->name);
    utf8_format(score.board, sizeof score.board, "%s", outcome.board);
    clock_format(score.date, sizeof score.date, "%Y-%m-%d", clock_date());
    if (table->score_count == SCORES_CAPACITY)
        return false;
    table->scores[table->score_count] = score;
    int first = sort_in(table->scores, table->score_count++);
    for (*rank = 1; first > 0 && scores_same_board(&table->scores[first - 1], &score); first--)
        ++*rank;
    const int excess = first + SCORES_PER_BOARD;
    if (excess < table->score_count && scores_same_board(&table->scores[excess], &score)) {
        table->score_count--;
        memmove(table->scores + excess, table->scores + excess + 1,
                (size_t)(table->score_count - excess) * sizeof score);
    }
    return true;
}

static bool same_standing(const Standing *a, const Standing *b)
{
    return choice_same(a->game, b->game) && choice_same(a->opponent, b->opponent) &&
           a->guard == b->guard && a->aim == b->aim && a->revision == b->revision &&
           a->target_use == b->target_use;
}

/* The pilot of every seat but the person's, or NULL unless that is one built-in pilot who has flown
 * from the start. */
static const Pilot *opponent_of(const Session *session, int person)
{
    const Pilot *opponent = NULL;
    for (int seat = 0; seat < session->seat_count; seat++) {
        const Pilot *pilot = &session->seats[seat].pilot;
        if (seat == person)
            continue;
        if (pilot->kind != PILOT_BUILTIN || session->seats[seat].stand_in ||
            (opponent && opponent->builtin != pilot->builtin))
            return NULL;
        opponent = pilot;
    }
    return opponent;
}

static bool enter_standing(Scores *table, const Session *session)
{
    const int seat = seats_first(session_people(session));
    const Outcome outcome = session->game->outcome(session->state);
    const Pilot *other = opponent_of(session, seat);
    Standing fresh = {.guard = session->seats[seat].used_guard,
                      .aim = session->seats[seat].used_aim,
                      .revision = session->revision,
                      .target_use = session->seats[seat].target_use};
    utf8_format(fresh.game, sizeof fresh.game, "%s", session->game->name);
    utf8_format(fresh.opponent, sizeof fresh.opponent, "%s%s", other->guarded ? "guard:" : "",
                other->builtin->name);

    Standing *found = table->standings;
    while (found < table->standings + table->standing_count && !same_standing(found, &fresh))
        found++;
    if (found == table->standings + SCORES_MAX_STANDINGS)
        return false;
    if (found == table->standings + table->standing_count)
        table->standings[table->standing_count++] = fresh;
    int *count = outcome.winner == seat ? &found->won : &found->lost;
    if (outcome.winner == NO_SEAT)
        count = &found->drawn;
    *count += *count < COUNT_LIMIT;
    found->series_won +=
        outcome.series_won && outcome.winner == seat && found->series_won < COUNT_LIMIT;
    return true;
}

bool scores_count(const Session *session)
{
    const SeatSet people = session_people(session);
    if (seats_count(people) != 1 || session->reseated)
        return false;
    if (session->game->ranking == RANK_WINS)
        return opponent_of(session, seats_first(people)) != NULL;
    return session->game->outcome(session->state).board[0] != '\0';
}

static bool update(const char *path, Scores *table, const Session *session, int *rank, Error *error)
{
    if (session->game->ranking == RANK_WINS ? !enter_standing(table, session)
                                            : !enter_score(table, session, rank))
        return error_set(error, "%s: the table is full; remove some of its lines", path);
    Buffer text = {0};
    buffer_printf(&text, "spaceballs-scores %d\n", SCORES_FORMAT_VERSION);
    schema_write(SCHEMA, table, &text);
    const bool written = atomic_file_write(path, &text, error);
    buffer_free(&text);
    return written;
}

bool scores_add(const Paths *paths, const Session *session, int *rank, Error *error)
{
    char path[FILE_PATH_SIZE];
    *rank = 0;
    if (!scores_count(session))
        return true;
    int lock = paths_state(paths, "scores", path, error) ? atomic_file_lock(path, error) : -1;
    if (lock < 0)
        return false;
    Scores *table = scores_load(paths, error);
    const bool added = table && update(path, table, session, rank, error);
    free(table);
    descriptor_close(&lock);
    return added;
}
