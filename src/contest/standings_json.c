#include "contest/standings_json.h"

#include "text/json.h"
#include "text/utf8.h"

/* The precision of each kind of figure in the JSON. */
enum { ELO_DECIMALS = 1, MS_DECIMALS = 3, LLR_DECIMALS = 4, SCORE_DECIMALS = 6, SPRT_DIGITS = 6 };
enum { MEAN_DECIMALS = 3 };

static void write_interval_json(Interval interval, const char *key, int decimals, Buffer *out)
{
    json_begin_array(out, key);
    json_fixed(out, NULL, interval.low, decimals);
    json_fixed(out, NULL, interval.high, decimals);
    json_end_array(out);
}

/* Writes null for a number or an interval that is not known. */
static void write_estimate_json(Estimate estimate, const char *key, const char *interval_key,
                                int decimals, Buffer *out)
{
    json_fixed(out, key, estimate.value, decimals);
    if (isnan(estimate.interval.low))
        json_null(out, interval_key);
    else
        write_interval_json(estimate.interval, interval_key, decimals, out);
}

/* Writes the figures that only some games' tables have. */
static void write_own_figures_json(const Standings *standings, int place, Buffer *out)
{
    static const bool own[FIGURE_KINDS] = {[FIGURE_GAMES] = true,
                                           [FIGURE_PLACE] = true,
                                           [FIGURE_POINTS] = true,
                                           [FIGURE_BEST] = true,
                                           [FIGURE_LEAD] = true};
    for (int i = 0; i < standings->column_count; i++) {
        const Column *column = &standings->columns[i];
        const Estimate figure = standings_figure(standings, place, column->kind);
        char interval_key[2 * COLUMN_NAME_SIZE];
        utf8_format(interval_key, sizeof interval_key, "%s_interval", column->key);
        if (!own[column->kind])
            continue;
        if (column->interval == INTERVAL_NONE)
            json_fixed(out, column->key, figure.value, column->decimals ? MEAN_DECIMALS : 0);
        else
            write_estimate_json(figure, column->key, interval_key, MEAN_DECIMALS, out);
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

static void write_verdicts_json(const long verdicts[VERDICTS], Buffer *out)
{
    json_int(out, "won", verdicts[VERDICT_WON]);
    json_int(out, "drawn", verdicts[VERDICT_DRAWN]);
    json_int(out, "lost", verdicts[VERDICT_LOST]);
}

static void write_sides_json(const Schedule *schedule, const PilotTotals *totals, Buffer *out)
{
    json_begin_object(out, "sides");
    for (int seat = 0; seat < schedule->seats; seat++) {
        json_begin_object(out, schedule->game->seats.names[seat]);
        write_verdicts_json(totals->by_seat[seat], out);
        json_end_object(out);
    }
    json_end_object(out);
}

/* Writes how often the pilot finished above each pilot or, if `met`, how often it could have. */
static void write_against_json(const Standings *standings, int place, bool met, Buffer *out)
{
    json_begin_array(out, met ? "met" : "wins");
    for (int other = 0; other < standings->tournament->schedule.count; other++) {
        const Points pair = standings_versus(standings, place, other);
        json_int(out, NULL, met ? pair.games : pair.wins);
    }
    json_end_array(out);
}

static void write_row_json(const Standings *standings, int place, Buffer *out)
{
    const PilotTotals *totals = standings_totals(standings, place);
    json_begin_object(out, NULL);
    match_write_pilot_json(standings_pilot(standings, place), out);
    write_verdicts_json(totals->total.verdicts, out);
    write_estimate_json(standings_figure(standings, place, FIGURE_SCORE), "score", "interval",
                        SCORE_DECIMALS, out);
    write_against_json(standings, place, false, out);
    if (standings->cross.share)
        write_against_json(standings, place, true, out);
    write_estimate_json(standings_figure(standings, place, FIGURE_ELO), "elo", "elo_interval",
                        ELO_DECIMALS, out);
    write_own_figures_json(standings, place, out);
    faults_write_json(&totals->faults, out);
    write_thinking_json(&totals->thinking, out);
    json_int(out, "rank", standings->ranks[place]);
    write_sides_json(&standings->tournament->schedule, totals, out);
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

void standings_write_json(const Standings *standings, Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    const Schedule *schedule = &tournament->schedule;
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
    json_string(out, "game", schedule->game->name);
    json_int(out, "seats", schedule->seats);
    json_int(out, "counted", tournament->counted);
}

void standings_write_game_json(const Tournament *tournament, Pairing pairing,
                               const ContestResult *result, const char *replay, Buffer *rows)
{
    json_begin_object(rows, NULL);
    match_write_outcome_json(result, rows);
    for (int seat = 0; seat < tournament->schedule.seats; seat++)
        json_string(rows, result->game->seats.names[seat],
                    pilot_label(&tournament->pilots[pairing.pilots[seat]]));
    json_string(rows, "file", replay);
    json_end_object(rows);
}
