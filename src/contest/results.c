#include "contest/results.h"

#include "games/registry.h"
#include "games/voyage.h"
#include "text/hash.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define MAX_MICROSECONDS 1e12 /* of thinking in one game, so that sums cannot overflow */

enum { MAX_SCORE = 1000000000 };

/* The words of a `game` line besides the pilots. */
enum { OUTCOME_WORDS = 5 };

static const char *const KINDS[] = {"round-robin", "gauntlet", NULL};
static const char NOBODY[] = "nobody";

static const char *label_of(const ListedPilot *pilot)
{
    return pilot->name[0] ? pilot->name : pilot->text;
}

void results_set_rules(Terms *terms, const Setup *setup)
{
    const Game *game = setup->game;
    terms->schedule.game = game;
    terms->revision = game_revision(game, setup->rule_set);
    if (game->rule_sets)
        utf8_format(terms->choices[0], SCHEMA_TEXT_SIZE, "%s", game->rule_sets[setup->rule_set]);
    if (!voyage_is_chosen(game, setup->rule_set))
        return;
    const CatalogItem ship = game->voyage->item(CATALOG_SHIPS, setup->ship);
    utf8_format(terms->choices[1], SCHEMA_TEXT_SIZE, "%s", ship.name);
    utf8_format(terms->choices[2], SCHEMA_TEXT_SIZE, "%d", setup->difficulty + 1);
}

static void write_rules(const Terms *terms, Buffer *out)
{
    buffer_printf(out, "spaceballs-results %d\nrules %s %d", RESULTS_FORMAT_VERSION,
                  terms->schedule.game->name, terms->revision);
    for (int i = 0; i < RULE_CHOICES && terms->choices[i][0]; i++)
        buffer_word(out, terms->choices[i]);
    buffer_put(out, "\n");
}

static void write_pilots(const Terms *terms, Buffer *out)
{
    buffer_printf(out, "tournament %s %d %d\n", KINDS[terms->schedule.gauntlet],
                  terms->schedule.count, terms->schedule.seats);
    for (int i = 0; i < terms->schedule.count; i++) {
        const ListedPilot *pilot = &terms->pilots[i];
        buffer_printf(out, "entrant %d %" PRIu64, pilot->number, pilot->fingerprint);
        buffer_word(out, pilot->text);
        if (pilot->name[0])
            buffer_word(out, pilot->name);
        buffer_put(out, "\n");
    }
}

static bool same_pilots(const Terms *a, const Terms *b)
{
    bool same = a->schedule.count == b->schedule.count &&
                a->schedule.gauntlet == b->schedule.gauntlet &&
                a->schedule.seats == b->schedule.seats;
    for (int i = 0; same && i < a->schedule.count; i++)
        same = a->pilots[i].number == b->pilots[i].number &&
               a->pilots[i].fingerprint == b->pilots[i].fingerprint &&
               strcmp(a->pilots[i].name, b->pilots[i].name) == 0 &&
               strcmp(a->pilots[i].text, b->pilots[i].text) == 0;
    return same;
}

void results_write_terms(const ResultsFile *results, const Terms *terms, Buffer *out)
{
    const Terms *before = &results->terms;
    if (results->version == 0)
        write_rules(terms, out);
    if (!same_pilots(before, terms))
        write_pilots(terms, out);
    if (results->version == 0) {
        for (int i = 0; i < terms->arena_count; i++)
            buffer_printf(out, "arena %" PRIu64 "\n", terms->arenas[i]);
        buffer_printf(out, "limits %d %d\nseed %" PRIu64 "\n", terms->timeout_ms, terms->budget_ms,
                      terms->schedule.seed);
    }
    if (terms->schedule.seeds > before->schedule.seeds)
        buffer_printf(out, "seeds %ld\n", terms->schedule.seeds);
    if (strcmp(terms->test, before->test) != 0) {
        buffer_put(out, "sprt");
        buffer_word(out, terms->test);
        buffer_put(out, "\n");
    }
}

static void write_conduct(const Conduct *conduct, int seat, Buffer *out)
{
    if (conduct->thinking.answers > 0)
        buffer_printf(out, "thinking %d %ld %lld %lld\n", seat + 1, conduct->thinking.answers,
                      conduct->thinking.total, conduct->thinking.longest);
    if (conduct->stray.tick) {
        buffer_printf(out, "stray %d %d", seat + 1, conduct->stray.tick);
        buffer_word(out, conduct->stray.text);
        buffer_put(out, "\n");
    }
    if (conduct->forfeit) {
        buffer_printf(out, "forfeit %d %s", seat + 1, FORFEIT_NAMES[conduct->forfeit]);
        buffer_word(out, conduct->why.message);
        buffer_printf(out, " %d\n", conduct->forfeit_tick);
    }
}

void results_write_game(const Terms *terms, const PlayedGame *played, Buffer *out)
{
    const ContestResult *result = &played->result;
    for (int seat = 0; seat < result->seat_count; seat++)
        write_conduct(&result->conduct[seat], seat, out);
    if (played->replay[0]) {
        buffer_put(out, "replay");
        buffer_word(out, played->replay);
        buffer_printf(out, " %" PRIu64 "\n", played->replay_hash);
    }
    if (result->identity)
        buffer_printf(out, "identity %" PRIu64 "\n", result->identity);
    buffer_put(out, "scores");
    for (int seat = 0; seat < result->seat_count; seat++)
        buffer_printf(out, " %d", result->report.seats[seat].score);
    buffer_printf(out, "\ngame %" PRIu64, played->pairing.seed);
    for (int seat = 0; seat < result->seat_count; seat++)
        buffer_printf(out, " %d", terms->pilots[played->pairing.pilots[seat]].number);
    buffer_printf(out, " %d %s %s\n", result->report.ticks, result->report.reason,
                  result->winner == NO_SEAT ? NOBODY : result->game->seats.names[result->winner]);
}

/* A key is made of the rules and the outcome, and then of each seat's pilot and score. The names of
 * stored replays hold it, so it must never change. */
static uint64_t start_key(const Terms *terms, const PlayedGame *played)
{
    uint64_t key = hash_text(HASH_START, terms->schedule.game->name);
    for (int i = 0; i < RULE_CHOICES; i++)
        key = hash_text(key, terms->choices[i]);
    key = hash_word(hash_word(key, terms->arenas[0]), played->pairing.seed);
    return hash_word(key, results_rough_identity(&played->result));
}

static uint64_t add_seat_to_key(uint64_t key, int number, uint64_t fingerprint, int score)
{
    return hash_word(hash_word(hash_word(key, (uint64_t)number), fingerprint), (uint64_t)score);
}

uint64_t results_key(const Terms *terms, const PlayedGame *played)
{
    uint64_t key = start_key(terms, played);
    for (int seat = 0; seat < played->result.seat_count; seat++) {
        const ListedPilot *pilot = &terms->pilots[played->pairing.pilots[seat]];
        key = add_seat_to_key(key, pilot->number, pilot->fingerprint,
                              played->result.report.seats[seat].score);
    }
    return key;
}

uint64_t results_hash_replay(const Buffer *text)
{
    return hash_bytes(HASH_START, buffer_text(text), text->size) | 1;
}

/* Reads an `entrant` line or, as version 1 has it, a `pilot` line, whose number is its place. */
static bool read_pilot(ResultsFile *results, int place, int most, ListedPilot *pilot)
{
    Reader *reader = &results->reader;
    const bool old = reader_is(reader, "pilot");
    const int text = old ? 1 : 3;
    const bool named = reader->count > text + 1;
    static const char *const forms[2][2] = {
        {"entrant NUMBER FINGERPRINT PILOT", "entrant NUMBER FINGERPRINT PILOT NAME"},
        {"pilot PILOT", "pilot PILOT NAME"}};
    *pilot = (ListedPilot){place + 1};
    reader_back(reader);
    if (!reader_expect(reader, forms[old][named]) ||
        (!old && (!reader_int(reader, 1, "the number", 1, most, &pilot->number) ||
                  !reader_whole(reader, 2, "the fingerprint", &pilot->fingerprint))))
        return false;
    reader_text(reader, text, pilot->text, sizeof pilot->text);
    if (named)
        reader_text(reader, text + 1, pilot->name, sizeof pilot->name);
    for (int i = 0; i < place; i++)
        if (results->terms.pilots[i].number == pilot->number)
            return reader_fail(reader, "two pilots have the number %d", pilot->number);
    return true;
}

static bool remember_pilot(ResultsFile *results, const ListedPilot *pilot)
{
    if (pilot->number > results->known_count) {
        KnownPilot *more = realloc(results->known, (size_t)pilot->number * sizeof *more);
        if (!more)
            return reader_fail(&results->reader, "no memory for another pilot");
        results->known = more;
        while (results->known_count < pilot->number)
            more[results->known_count++] = (KnownPilot){0};
    }
    results->known[pilot->number - 1] =
        (KnownPilot){pilot->fingerprint, hash_text(HASH_START, pilot->text),
                     hash_text(HASH_START, label_of(pilot))};
    return true;
}

static bool has_lines(Reader *reader, int count)
{
    const ReaderPosition before = reader->end;
    while (count > 0 && reader_next(reader))
        count--;
    reader->end = before;
    return count == 0;
}

/* Reads a `tournament` line and the list of pilots after it. A later list that was cut short while
 * it was written is ignored, and gives false without a failure. */
static bool read_pilots(ResultsFile *results)
{
    Reader *reader = &results->reader;
    Terms *terms = &results->terms;
    int kind = 0;
    int count = 0;
    int seats = PAIR_SEATS;
    const int most_seats = terms->schedule.game->contest->max_seats;
    const bool has_seats = reader->count > 3 || most_seats != PAIR_SEATS;
    if (!reader_form(reader,
                     has_seats ? "tournament KIND PILOTS SEATS" : "tournament KIND PILOTS") ||
        !reader_choice(reader, 1, "kind", KINDS, &kind) ||
        !reader_int(reader, 2, "the number of pilots", TOURNAMENT_MIN_PILOTS, TOURNAMENT_MAX_PILOTS,
                    &count) ||
        (has_seats && !reader_int(reader, 3, "the number of seats", int_min(PAIR_SEATS, most_seats),
                                  int_min(count, most_seats), &seats)))
        return false;
    if (!has_lines(reader, count))
        return results->known_count == 0 &&
               reader_fail(reader, "the file is cut short here; expected %d pilots", count);
    terms->schedule.gauntlet = kind;
    terms->schedule.count = count;
    terms->schedule.seats = seats;
    const int most = results->known_count + count;
    for (int i = 0; i < count; i++) {
        if (!reader_next(reader) || !read_pilot(results, i, most, &terms->pilots[i]) ||
            !remember_pilot(results, &terms->pilots[i]))
            return false;
        terms->schedule.numbers[i] = terms->pilots[i].number;
    }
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

/* Moves to the next line if it has the keyword. */
static bool next_is(Reader *reader, const char *keyword)
{
    const ReaderPosition before = reader->end;
    if (reader_next(reader) && reader_is(reader, keyword))
        return true;
    reader->end = before;
    return false;
}

static bool read_arenas(Reader *reader, Terms *terms)
{
    bool more = reader_expect(reader, "arena HASH");
    while (more && reader_form(reader, "arena HASH") &&
           reader_whole(reader, 1, "the hash", &terms->arenas[terms->arena_count++]))
        more = terms->arena_count < CONTEST_MAX_ARENAS && next_is(reader, "arena");
    return !reader->failed;
}

/* A file that began before version 3 has no `rules` line, and is of the first game that programs
 * could fly. */
static bool read_rules(Reader *reader, Terms *terms)
{
    static const char *const forms[RULE_CHOICES + 1] = {
        "rules GAME REVISION", "rules GAME REVISION SET", "rules GAME REVISION SET SHIP DIFFICULTY",
        "rules GAME REVISION SET SHIP DIFFICULTY"};
    const Game **game = &terms->schedule.game;
    *game = registry_game_with(CAPABILITY_CONTEST);
    terms->revision = 1;
    if (!next_is(reader, "rules"))
        return !reader->failed;
    const int choices = int_max(0, int_min(reader->count - 3, RULE_CHOICES));
    if (!reader_form(reader, forms[choices]) || !registry_read(reader, 1, game) ||
        !reader_int(reader, 2, "the revision", 1, INT_MAX, &terms->revision))
        return false;
    for (int i = 0; i < choices; i++)
        reader_text(reader, 3 + i, terms->choices[i], SCHEMA_TEXT_SIZE);
    return game_has(*game, CAPABILITY_CONTEST) ||
           reader_fail(reader, "%s has no contests; expected a game that programs can fly",
                       (*game)->name);
}

static bool read_terms(ResultsFile *results)
{
    Reader *reader = &results->reader;
    Terms *terms = &results->terms;
    if (!reader_header(reader, "results", RESULTS_FORMAT_VERSION, true))
        return false;
    const char *text = reader->source.text;
    results->version = reader->version;
    results->version_offset = reader->start.offset;
    while (text[results->version_offset] != '0' + reader->version)
        results->version_offset++;
    return read_rules(reader, terms) &&
           (next_is(reader, "tournament") ||
            reader_expect(reader, "tournament KIND PILOTS SEATS")) &&
           read_pilots(results) && read_arenas(reader, terms) &&
           reader_expect(reader, "limits TIMEOUT BUDGET") &&
           reader_int(reader, 1, "the timeout", 0, INT_MAX, &terms->timeout_ms) &&
           reader_int(reader, 2, "the budget", 0, INT_MAX, &terms->budget_ms) &&
           reader_expect(reader, "seed FIRST") &&
           reader_whole(reader, 1, "the seed", &terms->schedule.seed) &&
           reader_expect(reader, "seeds COUNT") && read_seeds(reader, &terms->schedule);
}

static bool read_thinking(Reader *reader, ContestResult *result)
{
    int seat = 0;
    int answers = 0;
    double total = 0;
    double longest = 0;
    if (!reader_form(reader, "thinking SEAT ANSWERS TOTAL LONGEST") ||
        !reader_int(reader, 1, "the seat", 1, result->game->contest->max_seats, &seat) ||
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
    const bool has_tick = reader->count > 4;
    if (!reader_form(reader,
                     has_tick ? "forfeit SEAT CAUSE MESSAGE TICK" : "forfeit SEAT CAUSE MESSAGE") ||
        !reader_int(reader, 1, "the seat", 1, result->game->contest->max_seats, &seat) ||
        !reader_choice(reader, 2, "cause", FORFEIT_NAMES + 1, &cause))
        return false;
    Conduct *conduct = &result->conduct[seat - 1];
    conduct->forfeit = (ForfeitCause)(cause + 1);
    reader_text(reader, 3, conduct->why.message, ERROR_SIZE);
    return !has_tick || reader_int(reader, 4, "the tick", 0, INT_MAX, &conduct->forfeit_tick);
}

static bool read_stray(Reader *reader, ContestResult *result)
{
    int seat = 0;
    if (!reader_form(reader, "stray SEAT TICK MESSAGE") ||
        !reader_int(reader, 1, "the seat", 1, result->game->contest->max_seats, &seat))
        return false;
    Stray *stray = &result->conduct[seat - 1].stray;
    reader_text(reader, 3, stray->text, sizeof stray->text);
    return reader_int(reader, 2, "the tick", 1, INT_MAX, &stray->tick);
}

static bool read_replay(Reader *reader, PlayedGame *played)
{
    const bool has_hash = reader->count > 2;
    if (!reader_form(reader, has_hash ? "replay FILE HASH" : "replay FILE"))
        return false;
    reader_text(reader, 1, played->replay, sizeof played->replay);
    return !has_hash || reader_whole(reader, 2, "the hash", &played->replay_hash);
}

/* Takes the number of seats from a line that has so many other words. */
static bool read_seat_count(Reader *reader, int other_words, const char *form,
                            ContestResult *result)
{
    const int most = result->game->contest->max_seats;
    const int count = reader->count - other_words;
    if (count < int_min(PAIR_SEATS, most) || count > most)
        return reader_fail(reader, "too %s values for a game of %s; expected `%s`",
                           count > most ? "many" : "few", result->game->name, form);
    if (result->seat_count && result->seat_count != count)
        return reader_fail(reader, "%d seats here; expected %d, as in `scores`", count,
                           result->seat_count);
    result->seat_count = count;
    return true;
}

static bool read_scores(Reader *reader, ContestResult *result)
{
    bool read = read_seat_count(reader, 1, "scores SCORE...", result);
    for (int seat = 0; read && seat < result->seat_count; seat++)
        read = reader_int(reader, 1 + seat, "the score", 0, MAX_SCORE,
                          &result->report.seats[seat].score);
    return read;
}

/* Reads the last three words of a `game` line. */
static bool read_ending(Reader *reader, ContestResult *result)
{
    const char *winners[MAX_SEATS + 2] = {0};
    const int first = reader->count - 3;
    memcpy(winners, result->game->seats.names, (size_t)result->seat_count * sizeof *winners);
    winners[result->seat_count] = NOBODY;
    if (!reader_int(reader, first, "the ticks", 0, INT_MAX - 1, &result->report.ticks) ||
        !reader_choice(reader, first + 2, "winner", winners, &result->winner))
        return false;
    reader_text(reader, first + 1, result->report.reason, sizeof result->report.reason);
    if (result->winner == result->seat_count)
        result->winner = NO_SEAT;
    /* Before version 3 a forfeit had no tick of its own, since it ended the game. */
    for (int seat = 0; seat < result->seat_count; seat++)
        if (result->conduct[seat].forfeit && !result->conduct[seat].forfeit_tick)
            result->conduct[seat].forfeit_tick = result->report.ticks + 1;
    return true;
}

/* The pairing gets the pilots' numbers. */
static bool read_outcome(ResultsFile *results, PlayedGame *played)
{
    Reader *reader = &results->reader;
    const Schedule *schedule = &results->terms.schedule;
    ContestResult *result = &played->result;
    played->lacks_scores = result->seat_count == 0;
    if (played->lacks_scores && result->game->ranking != RANK_WINS)
        return reader_fail(reader, "this game has no scores; expected a `scores` line before it");
    if (!read_seat_count(reader, OUTCOME_WORDS, "game SEED PILOT... TICKS REASON WINNER", result) ||
        !reader_whole(reader, 1, "the seed", &result->report.seed) || !read_ending(reader, result))
        return false;
    played->pairing.seed = result->report.seed;
    played->key = start_key(&results->terms, played);
    for (int seat = 0; seat < result->seat_count; seat++) {
        int *number = &played->pairing.pilots[seat];
        if (!reader_int(reader, 2 + seat, "the pilot", 1, results->known_count, number))
            return false;
        played->key = add_seat_to_key(played->key, *number, results->known[*number - 1].fingerprint,
                                      result->report.seats[seat].score);
    }
    return result->report.seed - schedule->seed < (uint64_t)schedule->seeds ||
           reader_fail(reader, "a game outside the tournament's seeds");
}

static void update_complete_bytes(ResultsFile *results)
{
    if (results->reader.end.offset > results->complete_bytes)
        results->complete_bytes = results->reader.end.offset;
}

/* Reads a line that changes the terms. Returns false at a list of pilots that is cut short. */
static bool read_change(ResultsFile *results)
{
    static const char *const keywords[] = {"game",  "scores",     "thinking", "forfeit",
                                           "stray", "replay",     "identity", "seeds",
                                           "sprt",  "tournament", NULL};
    Reader *reader = &results->reader;
    Terms *terms = &results->terms;
    if (reader_is(reader, "tournament"))
        return read_pilots(results);
    if (reader_is(reader, "seeds"))
        return read_seeds(reader, &terms->schedule);
    if (!reader_is(reader, "sprt"))
        return reader_refuse(reader, "keyword", reader->words[0], keywords);
    if (reader_form(reader, "sprt TERMS"))
        reader_text(reader, 1, terms->test, sizeof terms->test);
    return !reader->failed;
}

/* Reads up to the end of the next game. Only the first pass over the file changes the terms. */
static bool read_game(ResultsFile *results, PlayedGame *played, bool first_pass)
{
    Reader *reader = &results->reader;
    ContestResult *result = &played->result;
    *played = (PlayedGame){.result = {results->terms.schedule.game}};
    while (reader_next(reader)) {
        if (reader_is(reader, "game"))
            return read_outcome(results, played);
        if (reader_is(reader, "thinking"))
            read_thinking(reader, result);
        else if (reader_is(reader, "forfeit"))
            read_forfeit(reader, result);
        else if (reader_is(reader, "stray"))
            read_stray(reader, result);
        else if (reader_is(reader, "scores"))
            read_scores(reader, result);
        else if (reader_is(reader, "replay"))
            read_replay(reader, played);
        else if (reader_is(reader, "identity") && reader_form(reader, "identity HASH"))
            reader_whole(reader, 1, "the hash", &result->identity);
        else if (first_pass && (reader->failed || !read_change(results)))
            return false;
        else if (first_pass)
            update_complete_bytes(results);
    }
    return false;
}

bool results_open(ResultsFile *results, Source source, Error *error)
{
    Reader *reader = &results->reader;
    PlayedGame played;
    reader_start(reader, source, error);
    if (!read_terms(results))
        return false;
    update_complete_bytes(results);
    results->first_game = reader->end;
    /* A last line with no line ending was cut short while it was written, so ignore it. */
    while (reader->source.size > reader->end.offset &&
           source.text[reader->source.size - 1] != '\n' &&
           source.text[reader->source.size - 1] != '\r')
        reader->source.size--;
    const bool one_fixed_arena =
        results->terms.arena_count == 1 &&
        results->terms.arenas[0] != match_arena_hash(results->terms.schedule.game, NULL, error);
    for (; read_game(results, &played, true); results->games++) {
        update_complete_bytes(results);
        if (played.pairing.seed > results->last_seed)
            results->last_seed = played.pairing.seed;
        if (one_fixed_arena && played.lacks_scores && !played.result.identity)
            results->lacks_identities = true;
    }
    return !reader->failed;
}

void results_close(ResultsFile *results)
{
    free(results->known);
    free(results->selected);
    memset(results, 0, sizeof *results);
}

/* Returns the first number that the file has for the same program and that no listed pilot has
 * taken, or 0. */
static int find_number(const ResultsFile *results, const Terms *terms, const ListedPilot *pilot,
                       bool by_text, bool same_label)
{
    for (int number = 1; number <= results->known_count; number++) {
        const KnownPilot *known = &results->known[number - 1];
        bool found = known->fingerprint
                         ? known->fingerprint == pilot->fingerprint
                         : by_text && known->text_hash == hash_text(HASH_START, pilot->text);
        found =
            found && (!same_label || known->label_hash == hash_text(HASH_START, label_of(pilot)));
        for (int i = 0; found && i < terms->schedule.count; i++)
            found = terms->pilots[i].number != number;
        if (found)
            return number;
    }
    return 0;
}

void results_list_pilots(const ResultsFile *results, double written_at, const Pilot *pilots,
                         const Entrants *entrants, Terms *terms)
{
    const int count = terms->schedule.count;
    for (int i = 0; i < count; i++) {
        ListedPilot *listed = &terms->pilots[i];
        *listed = (ListedPilot){.fingerprint = entrants->items[i].fingerprint.hash};
        utf8_format(listed->name, sizeof listed->name, "%s", pilots[i].name);
        utf8_format(listed->text, sizeof listed->text, "%s", pilots[i].text);
    }
    /* Those that have kept their names choose first, since several may be the same program. */
    for (int renamed = 0; renamed <= 1; renamed++) {
        for (int i = 0; i < count; i++) {
            ListedPilot *listed = &terms->pilots[i];
            const bool by_text =
                results->version == 1 && entrants->items[i].fingerprint.changed_at <= written_at;
            if (!listed->number)
                listed->number = find_number(results, terms, listed, by_text, !renamed);
        }
    }
    for (int i = 0, last = results->known_count; i < count; i++) {
        if (!terms->pilots[i].number)
            terms->pilots[i].number = ++last;
        terms->schedule.numbers[i] = terms->pilots[i].number;
    }
}

bool results_pilot_has_changed(const ResultsFile *results, const ListedPilot *pilot)
{
    for (int i = 0; pilot->number > results->known_count && i < results->known_count; i++)
        if (results->known[i].label_hash == hash_text(HASH_START, label_of(pilot)))
            return true;
    return false;
}

static int compare_indexes(const void *a, const void *b)
{
    const long first = ((const StoredGame *)a)->index;
    const long second = ((const StoredGame *)b)->index;
    return (first > second) - (first < second);
}

/* Turns the numbers in a pairing into places in the schedule. */
static void place_pilots(const ResultsFile *results, PlayedGame *played)
{
    int *pilots = played->pairing.pilots;
    for (int seat = 0; seat < played->result.seat_count; seat++)
        pilots[seat] = results->known[pilots[seat] - 1].place;
}

bool results_select(ResultsFile *results, const Schedule *schedule, Error *error)
{
    Reader *reader = &results->reader;
    PlayedGame played;
    if (results->games == 0)
        return true;
    StoredGame *selected = results->selected = calloc((size_t)results->games, sizeof *selected);
    if (!selected)
        return error_system(error, "%s", reader->source.name);
    for (int i = 0; i < results->known_count; i++)
        results->known[i].place = -1;
    for (int i = 0; i < schedule->count; i++)
        if (schedule->numbers[i] <= results->known_count)
            results->known[schedule->numbers[i] - 1].place = i;
    reader->end = results->first_game;
    for (long i = 0; i < results->games; i++) {
        const ReaderPosition start = reader->end;
        read_game(results, &played, false);
        if (played.result.seat_count != schedule->seats)
            continue;
        place_pilots(results, &played);
        const long index = schedule_index(schedule, played.pairing);
        if (index >= 0)
            selected[results->selected_count++] = (StoredGame){index, start};
    }
    qsort(selected, (size_t)results->selected_count, sizeof *selected, compare_indexes);
    for (long i = 1; i < results->selected_count; i++) {
        if (selected[i].index == selected[i - 1].index) {
            results_read(results, i - (selected[i].start.offset < selected[i - 1].start.offset),
                         &played);
            return reader_fail(reader, "this game is in the file twice; expected it once");
        }
    }
    return true;
}

bool results_has(const ResultsFile *results, long index)
{
    return results->selected_count > 0 &&
           bsearch(&(StoredGame){index}, results->selected, (size_t)results->selected_count,
                   sizeof(StoredGame), compare_indexes);
}

void results_read(ResultsFile *results, long place, PlayedGame *played)
{
    results->reader.end = results->selected[place].start;
    read_game(results, played, false);
    place_pilots(results, played);
}

void results_visit_keys(ResultsFile *results, void (*visit)(void *context, uint64_t key),
                        void *context)
{
    PlayedGame played;
    results->reader.end = results->first_game;
    for (long i = 0; i < results->games && read_game(results, &played, false); i++)
        visit(context, played.key);
}

uint64_t results_rough_identity(const ContestResult *result)
{
    const uint64_t hash = hash_text(HASH_START, result->report.reason);
    return hash_word(hash_word(hash, (uint64_t)result->report.ticks), (uint64_t)result->winner);
}

bool results_compare_rules(const Terms *ours, const Terms *theirs, Error *error)
{
    static const char *const options[RULE_CHOICES] = {"rules", "ship", "difficulty"};
    if (ours->schedule.game != theirs->schedule.game)
        return error_set(error, "it was played with --game %s", theirs->schedule.game->name);
    for (int i = 0; i < RULE_CHOICES; i++)
        if (!choice_same(ours->choices[i], theirs->choices[i]))
            return error_set(error, "it was played with --%s %s", options[i], theirs->choices[i]);
    if (ours->revision != theirs->revision)
        return error_set(error, "it was played under revision %d of the rules, and not revision %d",
                         theirs->revision, ours->revision);
    if (ours->arena_count != theirs->arena_count ||
        memcmp(ours->arenas, theirs->arenas, (size_t)ours->arena_count * sizeof *ours->arenas) != 0)
        return error_set(error, "it was played with another --arena");
    return (ours->timeout_ms == theirs->timeout_ms && ours->budget_ms == theirs->budget_ms) ||
           error_set(error, "it was played with --timeout %d and --budget %d", theirs->timeout_ms,
                     theirs->budget_ms);
}

static bool same_program(const ListedPilot *a, const ListedPilot *b)
{
    if (a->fingerprint && b->fingerprint)
        return a->fingerprint == b->fingerprint;
    return fingerprint_of_text(a->text) == fingerprint_of_text(b->text);
}

bool results_compare_pilots(const Terms *ours, const Terms *theirs,
                            int numbers[TOURNAMENT_MAX_PILOTS], Error *error)
{
    const int count = ours->schedule.count;
    if (ours->schedule.gauntlet != theirs->schedule.gauntlet)
        return error_set(error, "it was played %s --gauntlet",
                         theirs->schedule.gauntlet ? "with" : "without");
    memset(numbers, 0, (size_t)count * sizeof *numbers);
    for (const ListedPilot *pilot = theirs->pilots; pilot < theirs->pilots + theirs->schedule.count;
         pilot++) {
        int place = 0;
        while (place < count &&
               (numbers[place] || strcmp(label_of(&ours->pilots[place]), label_of(pilot)) != 0))
            place++;
        if (place == count)
            return error_set(error, "it has another pilot, `%.200s`", label_of(pilot));
        if (!same_program(&ours->pilots[place], pilot))
            return error_set(error, "its `%.200s` is another program", label_of(pilot));
        numbers[place] = pilot->number;
    }
    for (int i = 0; i < count; i++)
        if (!numbers[i])
            return error_set(error, "it lacks the pilot `%.200s`", label_of(&ours->pilots[i]));
    if (ours->schedule.seats != theirs->schedule.seats)
        return error_set(error, "it was played with --players %d", theirs->schedule.seats);
    return !ours->schedule.gauntlet || numbers[0] == theirs->pilots[0].number ||
           error_set(error, "it is the gauntlet of `%.200s`", label_of(&theirs->pilots[0]));
}
