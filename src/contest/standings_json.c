#include "contest/standings_json.h"

#include "text/json.h"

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

void standings_json_write(const Standings *standings, const Buffer *rows, Buffer *out)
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

void standings_json_write_game(const Tournament *tournament, Pairing pairing, const Result *result,
                               const char *replay, Buffer *rows)
{
    json_begin_object(rows, NULL);
    match_write_outcome_json(result, rows);
    for (int seat = 0; seat < CONTEST_SEATS; seat++)
        json_string(rows, result->game->seats.names[seat],
                    pilot_label(&tournament->pilots[pairing.pilots[seat]]));
    json_string(rows, "file", replay);
    json_end_object(rows);
}
