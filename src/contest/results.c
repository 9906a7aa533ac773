#include "contest/results.h"

#include "text/utf8.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

#define MAX_MICROSECONDS 1e12 /* of thinking in one game, so that sums cannot overflow */

static const char *const KINDS[] = {"round-robin", "gauntlet", NULL};
static const char NOBODY[] = "nobody";

Entrant results_entrant(const Pilot *pilot)
{
    Entrant entrant;
    utf8_format(entrant.name, sizeof entrant.name, "%s", pilot->name);
    utf8_format(entrant.text, sizeof entrant.text, "%s", pilot->text);
    return entrant;
}

void results_write_terms(const Terms *terms, Buffer *out)
{
    const Schedule *schedule = &terms->schedule;
    buffer_printf(out, "spaceballs-results %d\ntournament %s %d\n", RESULTS_FORMAT_VERSION,
                  KINDS[schedule->gauntlet], schedule->count);
    for (int i = 0; i < schedule->count; i++) {
        buffer_put(out, "pilot");
        buffer_word(out, terms->entrants[i].text);
        if (terms->entrants[i].name[0])
            buffer_word(out, terms->entrants[i].name);
        buffer_put(out, "\n");
    }
    buffer_printf(out, "arena %" PRIu64 "\nlimits %d %d\nseed %" PRIu64 "\n", terms->arena,
                  terms->timeout_ms, terms->budget_ms, schedule->seed);
    results_write_changes(&(Terms){0}, terms, out);
}

void results_write_changes(const Terms *before, const Terms *after, Buffer *out)
{
    if (after->schedule.seeds > before->schedule.seeds)
        buffer_printf(out, "seeds %ld\n", after->schedule.seeds);
    if (strcmp(after->test, before->test) != 0) {
        buffer_put(out, "sprt");
        buffer_word(out, after->test);
        buffer_put(out, "\n");
    }
}

void results_write_game(const PlayedGame *played, Buffer *out)
{
    const ContestResult *result = &played->result;
    const char *const *seats = result->game->seats.names;
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        const Conduct *conduct = &result->conduct[seat];
        if (conduct->thinking.answers > 0)
            buffer_printf(out, "thinking %d %ld %lld %lld\n", seat + 1, conduct->thinking.answers,
                          conduct->thinking.total, conduct->thinking.longest);
        if (conduct->forfeit) {
            buffer_printf(out, "forfeit %d %s", seat + 1, FORFEIT_NAMES[conduct->forfeit]);
            buffer_word(out, conduct->why.message);
            buffer_put(out, "\n");
        }
    }
    if (played->replay[0]) {
        buffer_put(out, "replay");
        buffer_word(out, played->replay);
        buffer_put(out, "\n");
    }
    buffer_printf(out, "game %" PRIu64 " %d %d %d %s %s\n", played->pairing.seed,
                  played->pairing.pilots[0] + 1, played->pairing.pilots[1] + 1,
                  result->report.ticks, result->report.reason,
                  result->winner == NO_SEAT ? NOBODY : seats[result->winner]);
}

static bool read_entrant(Reader *reader, Entrant *entrant)
{
    const bool named = reader_next(reader) && reader->count > 2;
    if (reader->count > 0)
        reader_back(reader);
    if (!reader_expect(reader, named ? "pilot PILOT NAME" : "pilot PILOT"))
        return false;
    reader_text(reader, 1, entrant->text, sizeof entrant->text);
    if (named)
        reader_text(reader, 2, entrant->name, sizeof entrant->name);
    return true;
}

/* Reads a `seeds` line. A smaller count than the one before is ignored. */
static bool read_seeds(Reader *reader, Schedule *schedule)
{
    int seeds = 0;
    if (!reader_form(reader, "seeds COUNT") ||
        !reader_int(reader, 1, "the count", 1, TOURNAMENT_MAX_SEEDS, &seeds))
        return false;
    if (seeds > schedule->seeds)
        schedule->seeds = seeds;
    return true;
}

static bool read_terms(Reader *reader, Terms *terms)
{
    Schedule *schedule = &terms->schedule;
    int kind = 0;
    bool read = reader_header(reader, "results", RESULTS_FORMAT_VERSION, true) &&
                reader_expect(reader, "tournament KIND PILOTS") &&
                reader_choice(reader, 1, "kind", KINDS, &kind) &&
                reader_int(reader, 2, "the number of pilots", CONTEST_SEATS, TOURNAMENT_MAX_PILOTS,
                           &schedule->count);
    schedule->gauntlet = kind;
    for (int i = 0; read && i < schedule->count; i++)
        read = read_entrant(reader, &terms->entrants[i]);
    return read && reader_expect(reader, "arena HASH") &&
           reader_whole(reader, 1, "the hash", &terms->arena) &&
           reader_expect(reader, "limits TIMEOUT BUDGET") &&
           reader_int(reader, 1, "the timeout", 0, INT_MAX, &terms->timeout_ms) &&
           reader_int(reader, 2, "the budget", 0, INT_MAX, &terms->budget_ms) &&
           reader_expect(reader, "seed FIRST") &&
           reader_whole(reader, 1, "the seed", &schedule->seed) &&
           reader_expect(reader, "seeds COUNT") && read_seeds(reader, schedule);
}

static bool read_thinking(Reader *reader, ContestResult *result)
{
    int seat = 0;
    int answers = 0;
    double total = 0;
    double longest = 0;
    if (!reader_form(reader, "thinking SEAT ANSWERS TOTAL LONGEST") ||
        !reader_int(reader, 1, "the seat", 1, CONTEST_SEATS, &seat) ||
        !reader_int(reader, 2, "the count", 1, INT_MAX, &answers) ||
        !reader_real(reader, 3, "times", 0, MAX_MICROSECONDS, &total) ||
        !reader_real(reader, 4, "times", 0, MAX_MICROSECONDS, &longest))
        return false;
    result->conduct[seat - 1].thinking = (Thinking){answers, llround(total), llround(longest)};
    return true;
}

static bool read_forfeit(Reader *reader, ContestResult *result)
{
    int seat = 0;
    int cause = 0;
    if (!reader_form(reader, "forfeit SEAT CAUSE MESSAGE") ||
        !reader_int(reader, 1, "the seat", 1, CONTEST_SEATS, &seat) ||
        !reader_choice(reader, 2, "cause", FORFEIT_NAMES + 1, &cause))
        return false;
    result->conduct[seat - 1].forfeit = (ForfeitCause)(cause + 1);
    reader_text(reader, 3, result->conduct[seat - 1].why.message, ERROR_SIZE);
    return true;
}

static void update_complete_bytes(ResultsFile *results)
{
    if (results->reader.end.offset > results->complete_bytes)
        results->complete_bytes = results->reader.end.offset;
}

static bool read_game(ResultsFile *results, PlayedGame *played)
{
    Reader *reader = &results->reader;
    const char *const *seats = results->game->seats.names;
    const char *const winners[] = {seats[0], seats[1], NOBODY, NULL};
    const Pairing expected = schedule_pairing(&results->terms.schedule, results->next);
    Report *report = &played->result.report;
    int pilots[CONTEST_SEATS] = {0};
    int winner = 0;
    if (!reader_form(reader, "game SEED RED BLUE TICKS REASON WINNER") ||
        !reader_whole(reader, 1, "the seed", &report->seed) ||
        !reader_int(reader, 2, "the pilot", 1, TOURNAMENT_MAX_PILOTS, &pilots[0]) ||
        !reader_int(reader, 3, "the pilot", 1, TOURNAMENT_MAX_PILOTS, &pilots[1]) ||
        !reader_int(reader, 4, "the ticks", 0, INT_MAX - 1, &report->ticks) ||
        !reader_choice(reader, 6, "winner", winners, &winner))
        return false;
    if (results->next == schedule_games(&results->terms.schedule))
        return reader_fail(reader, "a game after the last seed; expected the end of the file");
    if (report->seed != expected.seed || pilots[0] != expected.pilots[0] + 1 ||
        pilots[1] != expected.pilots[1] + 1)
        return reader_fail(reader,
                           "a game is missing or repeated; expected `game %" PRIu64 " %d %d`",
                           expected.seed, expected.pilots[0] + 1, expected.pilots[1] + 1);
    reader_text(reader, 5, report->reason, sizeof report->reason);
    played->pairing = expected;
    played->result.winner = winner < CONTEST_SEATS ? winner : NO_SEAT;
    results->next++;
    update_complete_bytes(results);
    return true;
}

static void read_test(ResultsFile *results)
{
    if (!reader_form(&results->reader, "sprt TERMS"))
        return;
    reader_text(&results->reader, 1, results->terms.test, sizeof results->terms.test);
    update_complete_bytes(results);
}

bool results_next(ResultsFile *results, PlayedGame *played)
{
    static const char *const keywords[] = {"game",  "thinking", "forfeit", "replay",
                                           "seeds", "sprt",     NULL};
    Reader *reader = &results->reader;
    *played = (PlayedGame){.result.game = results->game};
    while (reader_next(reader)) {
        if (reader_is(reader, "game"))
            return read_game(results, played);
        if (reader_is(reader, "thinking"))
            read_thinking(reader, &played->result);
        else if (reader_is(reader, "forfeit"))
            read_forfeit(reader, &played->result);
        else if (reader_is(reader, "replay") && reader_form(reader, "replay FILE"))
            reader_text(reader, 1, played->replay, sizeof played->replay);
        else if (reader_is(reader, "seeds") && read_seeds(reader, &results->terms.schedule))
            update_complete_bytes(results);
        else if (reader_is(reader, "sprt"))
            read_test(results);
        else if (!reader->failed)
            reader_refuse(reader, "keyword", reader->words[0], keywords);
    }
    return false;
}

bool results_open(ResultsFile *results, const Game *game, Source source, Error *error)
{
    Reader *reader = &results->reader;
    PlayedGame played;
    memset(results, 0, sizeof *results);
    results->game = game;
    reader_start(reader, source, error);
    if (!read_terms(reader, &results->terms))
        return false;
    update_complete_bytes(results);
    const ReaderPosition first_game = reader->end;
    /* A last line with no line ending was cut short while it was written, so ignore it. */
    while (reader->source.size > first_game.offset &&
           source.text[reader->source.size - 1] != '\n' &&
           source.text[reader->source.size - 1] != '\r')
        reader->source.size--;
    while (results_next(results, &played)) {
    }
    results->games = results->next;
    results->next = 0;
    reader->end = first_game;
    return !reader->failed;
}

static const char *label_of(const Entrant *entrant)
{
    return entrant->name[0] ? entrant->name : entrant->text;
}

/* Matches pilots by their labels alone, since a named program may have another path on each
 * machine. */
static bool match_entrants(const Terms *ours, const Terms *theirs, int *places, Error *error)
{
    bool taken[TOURNAMENT_MAX_PILOTS] = {false};
    const int count = ours->schedule.count;
    for (int i = 0; i < count; i++) {
        const char *label = label_of(&theirs->entrants[i]);
        int place = 0;
        while (place < count &&
               (taken[place] || strcmp(label_of(&ours->entrants[place]), label) != 0))
            place++;
        if (place == count)
            return error_set(error, "it has another pilot, `%.200s`", label);
        taken[place] = true;
        places[i] = place;
    }
    return !ours->schedule.gauntlet || places[0] == 0 ||
           error_set(error, "it is the gauntlet of `%.200s`", label_of(&theirs->entrants[0]));
}

bool results_compare_terms(const Terms *ours, const Terms *theirs,
                           int places[TOURNAMENT_MAX_PILOTS], Error *error)
{
    if (ours->schedule.count != theirs->schedule.count)
        return error_set(error, "it has %d pilots, not %d", theirs->schedule.count,
                         ours->schedule.count);
    if (ours->schedule.gauntlet != theirs->schedule.gauntlet)
        return error_set(error, "it was played %s --gauntlet",
                         theirs->schedule.gauntlet ? "with" : "without");
    if (ours->arena != theirs->arena)
        return error_set(error, "it was played with another --arena");
    if (ours->timeout_ms != theirs->timeout_ms || ours->budget_ms != theirs->budget_ms)
        return error_set(error, "it was played with --timeout %d and --budget %d",
                         theirs->timeout_ms, theirs->budget_ms);
    return match_entrants(ours, theirs, places, error);
}
