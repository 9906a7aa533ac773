#include "contest/standings_json.h"

#include <inttypes.h>

static void write_rating(const Standings *standings, int pilot, Buffer *out)
{
    const Rating *rating = &standings->ratings[pilot];
    if (standings->rated)
        buffer_printf(out, ",\"elo\":%.1f,\"elo_interval\":[%.1f,%.1f]", rating->elo,
                      rating->interval.low, rating->interval.high);
    else
        buffer_put(out, ",\"elo\":null,\"elo_interval\":null");
}

static void write_conduct(const Tournament *tournament, int pilot, Buffer *out)
{
    const Thinking *thinking = &tournament->thinking[pilot];
    buffer_printf(out, ",\"forfeits\":%ld,\"causes\":", tournament->forfeits[pilot].count);
    forfeits_write_json(&tournament->forfeits[pilot], out);
    if (thinking->answers > 0)
        buffer_printf(out, ",\"thinking\":{\"mean_ms\":%.3f,\"longest_ms\":%.3f}",
                      thinking_mean_ms(thinking), (double)thinking->longest / 1000);
    else
        buffer_put(out, ",\"thinking\":null");
}

static void write_standing(const Standings *standings, int pilot, Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    const Tally *total = &tournament->totals[pilot];
    const Interval interval = tally_interval(total);
    buffer_put(out, "{");
    match_write_pilot_json(&tournament->pilots[pilot], out);
    buffer_printf(out, ",\"won\":%ld,\"drawn\":%ld,\"lost\":%ld", total->verdicts[VERDICT_WON],
                  total->verdicts[VERDICT_DRAWN], total->verdicts[VERDICT_LOST]);
    buffer_printf(out, ",\"score\":%.6f,\"interval\":[%.6f,%.6f],\"wins\":", tally_score(total),
                  interval.low, interval.high);
    for (int other = 0; other < tournament->schedule.count; other++)
        buffer_printf(out, "%c%ld", other ? ',' : '[',
                      tournament->pairs[pilot][standings->order[other]].verdicts[VERDICT_WON]);
    buffer_put(out, "]");
    write_rating(standings, pilot, out);
    write_conduct(tournament, pilot, out);
    buffer_put(out, "}");
}

static void write_test(const Tournament *tournament, Buffer *out)
{
    static const char *const verdicts[] = {
        [SPRT_OPEN] = "null", [SPRT_BETTER] = "true", [SPRT_NOT_BETTER] = "false"};
    const Sprt *sprt = tournament->sprt;
    const SprtState state = sprt_judge(sprt, tournament->sums.outcomes);
    buffer_printf(out, ",\"sprt\":{\"elo0\":%g,\"elo1\":%g,\"alpha\":%g,\"beta\":%g,\"pairs\":",
                  sprt->elo0, sprt->elo1, sprt->alpha, sprt->beta);
    for (int i = 0; i < SPRT_OUTCOMES; i++)
        buffer_printf(out, "%c%ld", i ? ',' : '[', tournament->sums.outcomes[i]);
    buffer_printf(out, "],\"llr\":%.4f,\"bounds\":[%.4f,%.4f],\"better\":%s}", state.ratio,
                  state.lower, state.upper, verdicts[state.verdict]);
}

void standings_json_write(const Standings *standings, const Buffer *rows, Buffer *out)
{
    const Tournament *tournament = standings->tournament;
    const Schedule *schedule = &tournament->schedule;
    buffer_printf(out, "{\"seed\":%" PRIu64 ",\"seeds\":%ld,\"games\":%ld,\"complete\":%s",
                  schedule->seed,
                  tournament->verdict == SPRT_OPEN ? schedule->seeds : tournament->sums.seeds,
                  tournament->played, tournament_is_complete(tournament) ? "true" : "false");
    for (int place = 0; place < schedule->count; place++) {
        buffer_put(out, place ? "," : ",\"standings\":[");
        write_standing(standings, standings->order[place], out);
    }
    buffer_put(out, "]");
    if (tournament->sprt)
        write_test(tournament, out);
    if (rows->size > 0)
        buffer_printf(out, ",\"replays\":[%s]", buffer_text(rows));
    buffer_put(out, "}\n");
}

void standings_json_write_game(const Tournament *tournament, Pairing pairing, const Result *result,
                               const char *replay, Buffer *rows)
{
    buffer_put(rows, rows->size > 0 ? ",{" : "{");
    match_write_outcome_json(result, rows);
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        buffer_printf(rows, ",\"%s\":", result->game->seats.names[seat]);
        buffer_json(rows, pilot_label(&tournament->pilots[pairing.pilots[seat]]));
    }
    buffer_put(rows, ",\"file\":");
    buffer_json(rows, replay);
    buffer_put(rows, "}");
}
