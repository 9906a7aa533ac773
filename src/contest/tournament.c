#include "contest/tournament.h"

#include "text/utf8.h"

#include <assert.h>
#include <inttypes.h>

enum { NAME_SIZE = 200, WIDEST_NAME = 60 };

long tournament_games(const Tournament *tournament)
{
    return tournament->seeds * tournament->count * (tournament->count - 1);
}

Pairing tournament_pairing(const Tournament *tournament, long index)
{
    assert(index >= 0 && index < tournament_games(tournament));
    const int per_seed = tournament->count * (tournament->count - 1);
    const int swapped = (int)(index % 2);
    int first = 0;
    int rest = (int)(index % per_seed) / 2;
    for (; rest >= tournament->count - 1 - first; first++)
        rest -= tournament->count - 1 - first;
    Pairing pairing = {.seed = tournament->seed + (uint64_t)(index / per_seed)};
    pairing.pilots[swapped] = first;
    pairing.pilots[!swapped] = first + 1 + rest;
    return pairing;
}

void tournament_add(Tournament *tournament, Pairing pairing, const Result *result)
{
    tournament->played++;
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        const int pilot = pairing.pilots[seat];
        tally_add(&tournament->totals[pilot], result, seat);
        tally_add(&tournament->pairs[pilot][pairing.pilots[1 - seat]], result, seat);
    }
}

static void rank(const Tournament *tournament, int order[TOURNAMENT_MAX_PILOTS])
{
    for (int i = 0; i < tournament->count; i++) {
        int place = i;
        for (; place > 0 && tally_score(&tournament->totals[order[place - 1]]) <
                                tally_score(&tournament->totals[i]);
             place--)
            order[place] = order[place - 1];
        order[place] = i;
    }
}

static void put_name(const Tournament *tournament, int place, int pilot, int width, Buffer *out)
{
    char name[NAME_SIZE];
    utf8_format(name, sizeof name, "%s", tournament->pilots[pilot].text);
    buffer_printf(out, "%2d  %s%*s", place + 1, name, int_max(0, width - utf8_length(name)), "");
}

static void write_matrix(const Tournament *tournament, const int *order, int width, Buffer *out)
{
    buffer_printf(out, "\nWins of each row against each column:\n\n    %*s", width, "");
    for (int column = 0; column < tournament->count; column++)
        buffer_printf(out, " %6d", column + 1);
    for (int row = 0; row < tournament->count; row++) {
        buffer_put(out, "\n");
        put_name(tournament, row, order[row], width, out);
        for (int column = 0; column < tournament->count; column++) {
            if (row == column)
                buffer_printf(out, " %6s", "-");
            else
                buffer_printf(out, " %6ld",
                              tournament->pairs[order[row]][order[column]].verdicts[VERDICT_WON]);
        }
    }
    buffer_put(out, "\n");
}

void tournament_write(const Tournament *tournament, Buffer *out)
{
    int order[TOURNAMENT_MAX_PILOTS] = {0};
    int width = utf8_length("pilot");
    rank(tournament, order);
    for (int i = 0; i < tournament->count; i++)
        width = int_clamp(utf8_length(tournament->pilots[i].text), width, WIDEST_NAME);
    buffer_printf(out, "%ld of %ld games: %ld seed%s from %" PRIu64 ", each from both sides\n\n",
                  tournament->played, tournament_games(tournament), tournament->seeds,
                  plural(tournament->seeds), tournament->seed);
    buffer_printf(out, "    %-*s    won  drawn   lost   score  95%% interval\n", width, "pilot");
    for (int place = 0; place < tournament->count; place++) {
        const Tally *total = &tournament->totals[order[place]];
        const Interval interval = tally_interval(total);
        put_name(tournament, place, order[place], width, out);
        buffer_printf(out, " %6ld %6ld %6ld %6.1f%% %5.1f to %.1f\n", total->verdicts[VERDICT_WON],
                      total->verdicts[VERDICT_DRAWN], total->verdicts[VERDICT_LOST],
                      100 * tally_score(total), 100 * interval.low, 100 * interval.high);
    }
    write_matrix(tournament, order, width, out);
}

void tournament_write_json(const Tournament *tournament, Buffer *out)
{
    int order[TOURNAMENT_MAX_PILOTS] = {0};
    rank(tournament, order);
    buffer_printf(
        out, "{\"seed\":%" PRIu64 ",\"seeds\":%ld,\"games\":%ld,\"complete\":%s,\"standings\":[",
        tournament->seed, tournament->seeds, tournament->played,
        tournament->played == tournament_games(tournament) ? "true" : "false");
    for (int place = 0; place < tournament->count; place++) {
        const Tally *total = &tournament->totals[order[place]];
        const Interval interval = tally_interval(total);
        buffer_put(out, place ? ",{\"pilot\":" : "{\"pilot\":");
        buffer_json(out, tournament->pilots[order[place]].text);
        buffer_printf(out,
                      ",\"won\":%ld,\"drawn\":%ld,\"lost\":%ld,\"score\":%.6f,\"interval\":[%.6f,%."
                      "6f],\"wins\":[",
                      total->verdicts[VERDICT_WON], total->verdicts[VERDICT_DRAWN],
                      total->verdicts[VERDICT_LOST], tally_score(total), interval.low,
                      interval.high);
        for (int other = 0; other < tournament->count; other++)
            buffer_printf(out, "%s%ld", other ? "," : "",
                          tournament->pairs[order[place]][order[other]].verdicts[VERDICT_WON]);
        buffer_put(out, "]}");
    }
    buffer_put(out, "]}\n");
}
