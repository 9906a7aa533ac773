#include "contest/standings.h"

#include "games/registry.h"
#include "os/file.h"
#include "text/json.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <string.h>

enum {
    NAME_SIZE = 200,
    MIN_NAME_WIDTH = 5,
    MAX_NAME_WIDTH = 60,
    FIGURES_WIDTH = 59,
    OUTCOME_SIZE = 48
};

/* With more pilots, the matrix of wins pushes the table out of the window. */
enum { MAX_PILOTS_IN_WINDOW = 10 };

/* With more, its rows are too long for any window, and only the JSON has it. */
enum { MAX_PILOTS_IN_MATRIX = 32 };

/* Returns the figure that a pilot is ranked by. In a gauntlet the first pilot has other
 * opponents than the rest, so scores do not compare and Elo is used. */
static double ranking_key(const Standings *standings, int pilot)
{
    const Tournament *tournament = standings->tournament;
    if (tournament->schedule.gauntlet && standings->rated)
        return standings->ratings[pilot].elo;
    return tally_score(&tournament->of[pilot].total);
}

/* Pilots that are level are listed by name, so that the order of entry shows nowhere. */
static bool is_listed_before(const Standings *standings, int pilot, int other)
{
    const Pilot *pilots = standings->tournament->pilots;
    if (ranking_key(standings, pilot) != ranking_key(standings, other))
        return ranking_key(standings, pilot) > ranking_key(standings, other);
    return strcmp(pilot_label(&pilots[pilot]), pilot_label(&pilots[other])) < 0;
}

static int name_width(const Tournament *tournament)
{
    int width = utf8_width("pilot");
    for (int i = 0; i < tournament->schedule.count; i++)
        width = int_clamp(utf8_width(pilot_label(&tournament->pilots[i])), width, MAX_NAME_WIDTH);
    return width;
}

/* The columns before a name: a rank, a mark for a tie, and a space. */
static int rank_width(const Tournament *tournament)
{
    return tournament->schedule.count < 100 ? 4 : 5;
}

Standings standings_of(const Tournament *tournament, int columns)
{
    const int room = int_max(MIN_NAME_WIDTH, columns - rank_width(tournament) - FIGURES_WIDTH);
    const bool narrow = columns > 0 && name_width(tournament) > room;
    Standings standings = {tournament, .name_width = narrow ? room : name_width(tournament),
                           .narrow = narrow};
    int *order = standings.order;
    standings.rated = elo_rate(tournament, standings.ratings);
    for (int i = 0; i < tournament->schedule.count; i++) {
        int place = i;
        for (; place > 0 && is_listed_before(&standings, i, order[place - 1]); place--)
            order[place] = order[place - 1];
        order[place] = i;
    }
    for (int place = 0; place < tournament->schedule.count; place++) {
        const bool level = place > 0 && ranking_key(&standings, order[place]) ==
                                            ranking_key(&standings, order[place - 1]);
        standings.ranks[place] = level ? standings.ranks[place - 1] : place + 1;
    }
    return standings;
}

static bool is_tied(const Standings *standings, int place)
{
    return standings->ranks[place] != place + 1 ||
           (place + 1 < standings->tournament->schedule.count &&
            standings->ranks[place + 1] == standings->ranks[place]);
}

static const char *side_name(int seat)
{
    return registry_game_with(CAPABILITY_CONTEST)->seats.names[seat];
}

static const char *name_of(const Tournament *tournament, int pilot, char name[NAME_SIZE])
{
    utf8_format(name, NAME_SIZE, "%s", pilot_label(&tournament->pilots[pilot]));
    return name;
}

static void put_name(const Tournament *tournament, int pilot, Buffer *out)
{
    char name[NAME_SIZE];
    const int padding = name_width(tournament) - utf8_width(name_of(tournament, pilot, name));
    buffer_printf(out, "%s%*s", name, int_max(0, padding), "");
}

static void put_place(const Standings *standings, int place, Buffer *out)
{
    buffer_printf(out, "%*d%s ", rank_width(standings->tournament) - 2, standings->ranks[place],
                  is_tied(standings, place) ? "=" : " ");
    char name[NAME_SIZE];
    const int padding = standings->name_width -
                        utf8_width(name_of(standings->tournament, standings->order[place], name));
    if (padding < 0 && standings->narrow)
        buffer_printf(out, "%s\n%*s", name,
                      rank_width(standings->tournament) + standings->name_width, "");
    else
        buffer_printf(out, "%s%*s", name, int_max(0, padding), "");
}

static void write_row(const Standings *standings, int place, Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    const int pilot = standings->order[place];
    const Tally *total = &tournament->of[pilot].total;
    const Interval interval = tally_interval(total);
    const Rating *rating = &standings->ratings[pilot];
    put_place(standings, place, out);
    buffer_printf(out, " %5ld %5ld %5ld %5.1f%% %5.1f to %5.1f", total->verdicts[VERDICT_WON],
                  total->verdicts[VERDICT_DRAWN], total->verdicts[VERDICT_LOST],
                  100 * tally_score(total), 100 * interval.low, 100 * interval.high);
    if (standings->rated)
        buffer_printf(out, " %6ld %+5ld %+5ld\n", lround(rating->elo),
                      lround(rating->interval.low - rating->elo),
                      lround(rating->interval.high - rating->elo));
    else
        buffer_printf(out, " %6s\n", "-");
}

static void put_heading(const Standings *standings, Buffer *out)
{
    buffer_printf(out, "%*s%-*s", rank_width(standings->tournament), "", standings->name_width,
                  "pilot");
}

static bool has_conduct(const PilotTotals *totals)
{
    return totals->faults.forfeits > 0 || totals->thinking.answers > 0;
}

static void write_details_row(const Standings *standings, int place, Buffer *out)
{
    const PilotTotals *totals = &standings->tournament->of[standings->order[place]];
    put_place(standings, place, out);
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        if (totals->sides[seat].games > 0)
            buffer_printf(out, " %7.1f%%", 100 * points_share(totals->sides[seat]));
        else
            buffer_printf(out, " %8s", "-");
    }
    if (has_conduct(totals))
        buffer_printf(out, " %9ld %7ld", totals->faults.forfeits, totals->faults.strays);
    if (totals->thinking.answers > 0)
        buffer_printf(out, " %10.2f %8.1f", thinking_mean_ms(&totals->thinking),
                      (double)totals->thinking.longest / 1000);
    buffer_put(out, "\n");
}

/* Writes each pilot's score from either side and, for a program, its faults and times. */
static void write_details(const Standings *standings, Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    bool programs = false;
    for (int i = 0; i < tournament->schedule.count; i++)
        programs = programs || has_conduct(&tournament->of[i]);
    buffer_put(out, "\n");
    put_heading(standings, out);
    for (int seat = 0; seat < CONTEST_SEATS; seat++)
        buffer_printf(out, " %*s %s", 7 - utf8_width(side_name(seat)), "as", side_name(seat));
    buffer_put(out, programs ? "  forfeits  strays  ms a tick  longest\n" : "\n");
    for (int place = 0; place < tournament->schedule.count; place++)
        write_details_row(standings, place, out);
}

static void write_sprt(const Tournament *tournament, Buffer *out)
{
    const Sprt *sprt = tournament->sprt;
    const SprtState state = tournament_test(tournament);
    char names[CONTEST_SEATS][NAME_SIZE];
    buffer_printf(out, "\nSPRT of %g against %g Elo, after %ld seed%s: LLR %.2f (%.2f to %.2f)\n",
                  sprt->elo1, sprt->elo0, tournament->whole_seeds, plural(tournament->whole_seeds),
                  state.ratio, state.lower, state.upper);
    sprt_write_verdict(sprt, state.verdict, name_of(tournament, 0, names[0]),
                       name_of(tournament, 1, names[1]), out);
    buffer_put(out, "\n");
    if (tournament->verdict == SPRT_OPEN && tournament_test_is_over(tournament))
        buffer_put(out, "The test has stopped, since the games keep repeating each other.\n");
}

static void write_ranks(const Standings *standings, Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    put_heading(standings, out);
    buffer_put(out, "   won drawn  lost  score   95% interval    Elo  95% margin\n");
    for (int place = 0; place < tournament->schedule.count; place++)
        write_row(standings, place, out);
}

void standings_write_table(const Standings *standings, Buffer *out)
{
    write_ranks(standings, out);
    write_details(standings, out);
    if (standings->tournament->sprt)
        write_sprt(standings->tournament, out);
}

static void write_matrix(const Standings *standings, Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    const int count = tournament->schedule.count;
    buffer_printf(out, "\nWins of each row against each column, in the same order:\n\n    %*s",
                  standings->name_width, "");
    for (int column = 0; column < count; column++)
        buffer_printf(out, " %5d", column + 1);
    for (int row = 0; row < count; row++) {
        buffer_put(out, "\n");
        put_place(standings, row, out);
        for (int column = 0; column < count; column++) {
            const Points pair =
                tournament->of[standings->order[row]].against[standings->order[column]];
            if (pair.games > 0)
                buffer_printf(out, " %5ld", pair.wins);
            else
                buffer_printf(out, " %5s", "-");
        }
    }
    buffer_put(out, "\n");
}

/* Writes one kind of fault for every pilot, under the heading if there is any. */
static void write_faults(const Standings *standings, const char *heading,
                         void (*write)(const Faults *, const char *who, Buffer *), Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    Buffer list = {0};
    for (int place = 0; place < tournament->schedule.count; place++) {
        const int pilot = standings->order[place];
        char name[NAME_SIZE];
        write(&tournament->of[pilot].faults, name_of(tournament, pilot, name), &list);
    }
    if (list.size > 0)
        buffer_printf(out, "%s%s", heading, list.data);
    buffer_free(&list);
}

void standings_write(const Standings *standings, Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    const Schedule *schedule = &tournament->schedule;
    const bool stopped = tournament_test_is_over(tournament);
    const long seeds = stopped ? tournament->whole_seeds : schedule->seeds;
    buffer_printf(out, "%ld of %ld games: %ld seed%s from %" PRIu64 ", each from both sides\n",
                  tournament->played, stopped ? tournament->played : schedule_games(schedule),
                  seeds, plural(seeds), schedule->seed);
    redundancy_write(tournament->redundancy, tournament->played, out);
    buffer_put(out, "\n");
    write_ranks(standings, out);
    write_details(standings, out);
    if (schedule->count <= MAX_PILOTS_IN_MATRIX)
        write_matrix(standings, out);
    write_faults(standings, "\nForfeits:\n", faults_write_forfeits, out);
    write_faults(standings, FAULTS_STRAYS_HEADING, faults_write_strays, out);
    if (schedule->count > MAX_PILOTS_IN_WINDOW) { /* the ranks have scrolled away by now */
        buffer_put(out, "\n");
        write_ranks(standings, out);
    }
    if (tournament->sprt)
        write_sprt(tournament, out);
}

void standings_write_game(const Tournament *tournament, Pairing pairing,
                          const ContestResult *result, const char *replay, Buffer *rows)
{
    const char *const *seats = result->game->seats.names;
    const int width = name_width(tournament);
    char outcome[OUTCOME_SIZE];
    char file[FILE_PATH_SIZE];
    if (rows->size == 0)
        buffer_printf(rows, "%6s  %-*s  %-*s  %-18s %s\n", "seed", width, seats[0], width, seats[1],
                      "result", "replay");
    if (result->winner == NO_SEAT)
        utf8_format(outcome, sizeof outcome, "drawn: %s", result->report.reason);
    else
        utf8_format(outcome, sizeof outcome, "%s won: %s", seats[result->winner],
                    result->report.reason);
    buffer_printf(rows, "%6" PRIu64, pairing.seed);
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        buffer_put(rows, "  ");
        put_name(tournament, pairing.pilots[seat], rows);
    }
    utf8_format(file, sizeof file, "%s", replay);
    buffer_printf(rows, "  %-18s %s\n", outcome, file);
}

/* The precision of each kind of figure in the JSON. */
enum { ELO_DECIMALS = 1, MS_DECIMALS = 3, LLR_DECIMALS = 4, SCORE_DECIMALS = 6, SPRT_DIGITS = 6 };

static void write_interval_json(Interval interval, const char *key, int decimals, Buffer *out)
{
    json_begin_array(out, key);
    json_fixed(out, NULL, interval.low, decimals);
    json_fixed(out, NULL, interval.high, decimals);
    json_end_array(out);
}

static void write_rating_json(const Standings *standings, int pilot, Buffer *out)
{
    const Rating *rating = &standings->ratings[pilot];
    if (standings->rated) {
        json_fixed(out, "elo", rating->elo, ELO_DECIMALS);
        write_interval_json(rating->interval, "elo_interval", ELO_DECIMALS, out);
    } else {
        json_null(out, "elo");
        json_null(out, "elo_interval");
    }
}

static void write_thinking_json(const Thinking *thinking, Buffer *out)
{
    if (thinking->answers == 0) {
        json_null(out, "thinking");
        return;
    }
    json_begin_object(out, "thinking");
    json_fixed(out, "mean_ms", thinking_mean_ms(thinking), MS_DECIMALS);
    json_fixed(out, "longest_ms", (double)thinking->longest / 1000, MS_DECIMALS);
    json_end_object(out);
}

static void write_sides_json(const PilotTotals *totals, Buffer *out)
{
    json_begin_object(out, "sides");
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        const Points points = totals->sides[seat];
        const long drawn = points.halves - 2 * points.wins;
        json_begin_object(out, side_name(seat));
        json_int(out, "won", points.wins);
        json_int(out, "drawn", drawn);
        json_int(out, "lost", points.games - points.wins - drawn);
        json_end_object(out);
    }
    json_end_object(out);
}

static void write_row_json(const Standings *standings, int place, Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    const int pilot = standings->order[place];
    const PilotTotals *totals = &tournament->of[pilot];
    const Tally *total = &totals->total;
    json_begin_object(out, NULL);
    match_write_pilot_json(&tournament->pilots[pilot], out);
    json_int(out, "won", total->verdicts[VERDICT_WON]);
    json_int(out, "drawn", total->verdicts[VERDICT_DRAWN]);
    json_int(out, "lost", total->verdicts[VERDICT_LOST]);
    json_fixed(out, "score", tally_score(total), SCORE_DECIMALS);
    write_interval_json(tally_interval(total), "interval", SCORE_DECIMALS, out);
    json_begin_array(out, "wins");
    for (int other = 0; other < tournament->schedule.count; other++)
        json_int(out, NULL, totals->against[standings->order[other]].wins);
    json_end_array(out);
    write_rating_json(standings, pilot, out);
    faults_write_json(&totals->faults, out);
    write_thinking_json(&totals->thinking, out);
    json_int(out, "rank", standings->ranks[place]);
    write_sides_json(totals, out);
    json_end_object(out);
}

static void write_sprt_json(const Tournament *tournament, Buffer *out)
{
    const Sprt *sprt = tournament->sprt;
    const SprtState state = tournament_test(tournament);
    json_begin_object(out, "sprt");
    json_rounded(out, "elo0", sprt->elo0, SPRT_DIGITS);
    json_rounded(out, "elo1", sprt->elo1, SPRT_DIGITS);
    json_rounded(out, "alpha", sprt->alpha, SPRT_DIGITS);
    json_rounded(out, "beta", sprt->beta, SPRT_DIGITS);
    json_begin_array(out, "pairs");
    for (int i = 0; i < SPRT_OUTCOMES; i++)
        json_int(out, NULL, tournament->outcomes[i]);
    json_end_array(out);
    json_fixed(out, "llr", state.ratio, LLR_DECIMALS);
    write_interval_json((Interval){state.lower, state.upper}, "bounds", LLR_DECIMALS, out);
    if (state.verdict == SPRT_OPEN)
        json_null(out, "better");
    else
        json_bool(out, "better", state.verdict == SPRT_ABOVE);
    /* An end that the test has not shown is infinite, and so null. */
    json_begin_array(out, "lead");
    json_rounded(out, NULL, state.verdict == SPRT_ABOVE ? sprt->elo0 : -INFINITY, SPRT_DIGITS);
    json_rounded(out, NULL, state.verdict == SPRT_BELOW ? sprt->elo1 : INFINITY, SPRT_DIGITS);
    json_end_array(out);
    json_end_object(out);
}

void standings_write_json(const Standings *standings, const Buffer *rows, Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    const Schedule *schedule = &tournament->schedule;
    json_begin_object(out, NULL);
    json_uint(out, "seed", schedule->seed);
    json_int(out, "seeds",
             tournament_test_is_over(tournament) ? tournament->whole_seeds : schedule->seeds);
    json_int(out, "games", tournament->played);
    json_int(out, "repeats", tournament->redundancy.games);
    json_bool(out, "complete", tournament_is_complete(tournament));
    json_begin_array(out, "standings");
    for (int place = 0; place < schedule->count; place++)
        write_row_json(standings, place, out);
    json_end_array(out);
    if (tournament->sprt)
        write_sprt_json(tournament, out);
    if (rows->size > 0)
        json_array_from(out, "replays", rows);
    json_end_object(out);
    json_end_document(out);
}

void standings_write_game_json(const Tournament *tournament, Pairing pairing,
                               const ContestResult *result, const char *replay, Buffer *rows)
{
    json_begin_object(rows, NULL);
    match_write_outcome_json(result, rows);
    for (int seat = 0; seat < CONTEST_SEATS; seat++)
        json_string(rows, result->game->seats.names[seat],
                    pilot_label(&tournament->pilots[pairing.pilots[seat]]));
    json_string(rows, "file", replay);
    json_end_object(rows);
}
