#include "contest/standings.h"

#include "os/file.h"
#include "text/json.h"
#include "text/utf8.h"

#include <inttypes.h>

enum { NAME_SIZE = 200, MAX_NAME_WIDTH = 60, OUTCOME_SIZE = 48 };

/* With more pilots, the matrix of wins pushes the table out of the window. */
enum { MAX_PILOTS_IN_WINDOW = 10 };

/* Returns the figure that a pilot is ranked by. In a gauntlet the first pilot has other
 * opponents than the rest, so scores do not compare and Elo is used. */
static double ranking_key(const Standings *standings, int pilot)
{
    const Tournament *tournament = standings->tournament;
    if (tournament->schedule.gauntlet && standings->rated)
        return standings->ratings[pilot].elo;
    return tally_score(&tournament->totals[pilot]);
}

Standings standings_of(const Tournament *tournament)
{
    Standings standings = {tournament};
    int *order = standings.order;
    standings.rated = elo_rate(tournament, standings.ratings);
    for (int i = 0; i < tournament->schedule.count; i++) {
        int place = i;
        for (; place > 0 && ranking_key(&standings, order[place - 1]) < ranking_key(&standings, i);
             place--)
            order[place] = order[place - 1];
        order[place] = i;
    }
    return standings;
}

static int name_width(const Tournament *tournament)
{
    int width = utf8_length("pilot");
    for (int i = 0; i < tournament->schedule.count; i++)
        width = int_clamp(utf8_length(pilot_label(&tournament->pilots[i])), width, MAX_NAME_WIDTH);
    return width;
}

static const char *name_of(const Tournament *tournament, int pilot, char name[NAME_SIZE])
{
    utf8_format(name, NAME_SIZE, "%s", pilot_label(&tournament->pilots[pilot]));
    return name;
}

static void put_name(const Tournament *tournament, int pilot, Buffer *out)
{
    char name[NAME_SIZE];
    const int padding = name_width(tournament) - utf8_length(name_of(tournament, pilot, name));
    buffer_printf(out, "%s%*s", name, int_max(0, padding), "");
}

static void put_place(const Standings *standings, int place, Buffer *out)
{
    buffer_printf(out, "%2d  ", place + 1);
    put_name(standings->tournament, standings->order[place], out);
}

static void write_row(const Standings *standings, int place, Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    const int pilot = standings->order[place];
    const Tally *total = &tournament->totals[pilot];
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

/* Writes the table of forfeits and thinking times. Only pilot programs have a row in it. */
static void write_conduct(const Standings *standings, Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    bool has_heading = false;
    for (int place = 0; place < tournament->schedule.count; place++) {
        const Thinking *thinking = &tournament->thinking[standings->order[place]];
        const long forfeits = tournament->forfeits[standings->order[place]].count;
        if (forfeits == 0 && thinking->answers == 0)
            continue;
        if (!has_heading)
            buffer_printf(out, "\n    %-*s forfeits  ms a tick  longest\n", name_width(tournament),
                          "pilot");
        has_heading = true;
        put_place(standings, place, out);
        if (thinking->answers > 0)
            buffer_printf(out, " %8ld %10.2f %8.1f\n", forfeits, thinking_mean_ms(thinking),
                          (double)thinking->longest / 1000);
        else
            buffer_printf(out, " %8ld %10s %8s\n", forfeits, "-", "-");
    }
}

static void write_sprt(const Tournament *tournament, Buffer *out)
{
    static const char *const verdicts[] = {[SPRT_OPEN] = "is not yet known to be better than",
                                           [SPRT_BETTER] = "is better than",
                                           [SPRT_NOT_BETTER] = "is not better than"};
    const Sprt *sprt = tournament->sprt;
    const SprtState state = sprt_judge(sprt, tournament->sums.outcomes);
    char names[CONTEST_SEATS][NAME_SIZE];
    buffer_printf(out, "\nSPRT of %g against %g Elo, after %ld seed%s: LLR %.2f (%.2f to %.2f)\n",
                  sprt->elo1, sprt->elo0, tournament->sums.seeds, plural(tournament->sums.seeds),
                  state.ratio, state.lower, state.upper);
    buffer_printf(out, "%s %s %s.\n", name_of(tournament, 0, names[0]), verdicts[state.verdict],
                  name_of(tournament, 1, names[1]));
}

void standings_write_table(const Standings *standings, Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    buffer_printf(out, "    %-*s   won drawn  lost  score   95%% interval    Elo  95%% margin\n",
                  name_width(tournament), "pilot");
    for (int place = 0; place < tournament->schedule.count; place++)
        write_row(standings, place, out);
    write_conduct(standings, out);
    if (tournament->sprt)
        write_sprt(tournament, out);
}

static void write_matrix(const Standings *standings, Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    const int count = tournament->schedule.count;
    buffer_printf(out, "\nWins of each row against each column:\n\n    %*s", name_width(tournament),
                  "");
    for (int column = 0; column < count; column++)
        buffer_printf(out, " %5d", column + 1);
    for (int row = 0; row < count; row++) {
        buffer_put(out, "\n");
        put_place(standings, row, out);
        for (int column = 0; column < count; column++) {
            const Tally *pair = &tournament->pairs[standings->order[row]][standings->order[column]];
            if (pair->games > 0)
                buffer_printf(out, " %5ld", pair->verdicts[VERDICT_WON]);
            else
                buffer_printf(out, " %5s", "-");
        }
    }
    buffer_put(out, "\n");
}

static void write_forfeits(const Standings *standings, Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    const char *heading = "\nForfeits:\n";
    for (int place = 0; place < tournament->schedule.count; place++) {
        const int pilot = standings->order[place];
        char name[NAME_SIZE];
        if (tournament->forfeits[pilot].count == 0)
            continue;
        buffer_put(out, heading);
        heading = "";
        forfeits_write(&tournament->forfeits[pilot], name_of(tournament, pilot, name), out);
    }
}

void standings_write(const Standings *standings, Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    const Schedule *schedule = &tournament->schedule;
    const bool stopped = tournament->verdict != SPRT_OPEN;
    const long seeds = stopped ? tournament->sums.seeds : schedule->seeds;
    buffer_printf(out, "%ld of %ld games: %ld seed%s from %" PRIu64 ", each from both sides\n\n",
                  tournament->played, stopped ? tournament->played : schedule_games(schedule),
                  seeds, plural(seeds), schedule->seed);
    standings_write_table(standings, out);
    write_matrix(standings, out);
    write_forfeits(standings, out);
    if (schedule->count >
        MAX_PILOTS_IN_WINDOW) { /* repeat the table, which has scrolled away by now */
        buffer_put(out, "\n");
        standings_write_table(standings, out);
    }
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

static void write_row_json(const Standings *standings, int pilot, Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    const Tally *total = &tournament->totals[pilot];
    json_begin_object(out, NULL);
    match_write_pilot_json(&tournament->pilots[pilot], out);
    json_int(out, "won", total->verdicts[VERDICT_WON]);
    json_int(out, "drawn", total->verdicts[VERDICT_DRAWN]);
    json_int(out, "lost", total->verdicts[VERDICT_LOST]);
    json_fixed(out, "score", tally_score(total), SCORE_DECIMALS);
    write_interval_json(tally_interval(total), "interval", SCORE_DECIMALS, out);
    json_begin_array(out, "wins");
    for (int place = 0; place < tournament->schedule.count; place++)
        json_int(out, NULL,
                 tournament->pairs[pilot][standings->order[place]].verdicts[VERDICT_WON]);
    json_end_array(out);
    write_rating_json(standings, pilot, out);
    forfeits_write_json(&tournament->forfeits[pilot], out);
    write_thinking_json(&tournament->thinking[pilot], out);
    json_end_object(out);
}

static void write_sprt_json(const Tournament *tournament, Buffer *out)
{
    const Sprt *sprt = tournament->sprt;
    const SprtState state = sprt_judge(sprt, tournament->sums.outcomes);
    json_begin_object(out, "sprt");
    json_rounded(out, "elo0", sprt->elo0, SPRT_DIGITS);
    json_rounded(out, "elo1", sprt->elo1, SPRT_DIGITS);
    json_rounded(out, "alpha", sprt->alpha, SPRT_DIGITS);
    json_rounded(out, "beta", sprt->beta, SPRT_DIGITS);
    json_begin_array(out, "pairs");
    for (int i = 0; i < SPRT_OUTCOMES; i++)
        json_int(out, NULL, tournament->sums.outcomes[i]);
    json_end_array(out);
    json_fixed(out, "llr", state.ratio, LLR_DECIMALS);
    write_interval_json((Interval){state.lower, state.upper}, "bounds", LLR_DECIMALS, out);
    if (state.verdict == SPRT_OPEN)
        json_null(out, "better");
    else
        json_bool(out, "better", state.verdict == SPRT_BETTER);
    json_end_object(out);
}

void standings_write_json(const Standings *standings, const Buffer *rows, Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    const Schedule *schedule = &tournament->schedule;
    json_begin_object(out, NULL);
    json_uint(out, "seed", schedule->seed);
    json_int(out, "seeds",
             tournament->verdict == SPRT_OPEN ? schedule->seeds : tournament->sums.seeds);
    json_int(out, "games", tournament->played);
    json_bool(out, "complete", tournament_is_complete(tournament));
    json_begin_array(out, "standings");
    for (int place = 0; place < schedule->count; place++)
        write_row_json(standings, standings->order[place], out);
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
