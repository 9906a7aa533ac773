#include "play/league.h"

#include "text/utf8.h"

#include <inttypes.h>

enum { NAME_SIZE = 200, WIDEST_NAME = 60 };

long league_games(const League *league)
{
    return league->seeds * league->count * (league->count - 1);
}

Fixture league_fixture(const League *league, long index)
{
    const int per_seed = league->count * (league->count - 1);
    const int swapped = (int)(index % 2);
    int first = 0;
    int rest = (int)(index % per_seed) / 2;
    for (; rest >= league->count - 1 - first; first++)
        rest -= league->count - 1 - first;
    Fixture fixture = {.seed = league->seed + (uint64_t)(index / per_seed)};
    fixture.pilots[swapped] = first;
    fixture.pilots[!swapped] = first + 1 + rest;
    return fixture;
}

void league_add(League *league, Fixture fixture, const Result *result)
{
    league->played++;
    for (int side = 0; side < SIDES; side++) {
        const int pilot = fixture.pilots[side];
        tally_add(&league->totals[pilot], result, side);
        tally_add(&league->pairs[pilot][fixture.pilots[duel_other(side)]], result, side);
    }
}

static void rank(const League *league, int order[LEAGUE_MAX_PILOTS])
{
    for (int i = 0; i < league->count; i++) {
        int place = i;
        for (; place > 0 &&
               tally_score(&league->totals[order[place - 1]]) < tally_score(&league->totals[i]);
             place--)
            order[place] = order[place - 1];
        order[place] = i;
    }
}

static void put_name(const League *league, int place, int pilot, int width, Buffer *out)
{
    char name[NAME_SIZE];
    utf8_format(name, sizeof name, "%s", league->pilots[pilot].text);
    buffer_printf(out, "%2d  %s%*s", place + 1, name, int_max(0, width - utf8_length(name)), "");
}

static void write_matrix(const League *league, const int *order, int width, Buffer *out)
{
    buffer_printf(out, "\nWins of each row against each column:\n\n    %*s", width, "");
    for (int column = 0; column < league->count; column++)
        buffer_printf(out, " %6d", column + 1);
    for (int row = 0; row < league->count; row++) {
        buffer_put(out, "\n");
        put_name(league, row, order[row], width, out);
        for (int column = 0; column < league->count; column++) {
            if (row == column)
                buffer_printf(out, " %6s", "-");
            else
                buffer_printf(out, " %6ld",
                              league->pairs[order[row]][order[column]].verdicts[VERDICT_WON]);
        }
    }
    buffer_put(out, "\n");
}

void league_write(const League *league, Buffer *out)
{
    int order[LEAGUE_MAX_PILOTS] = {0};
    int width = utf8_length("pilot");
    rank(league, order);
    for (int i = 0; i < league->count; i++)
        width = int_clamp(utf8_length(league->pilots[i].text), width, WIDEST_NAME);
    buffer_printf(out, "%ld of %ld games: %ld seed%s from %" PRIu64 ", each from both sides\n\n",
                  league->played, league_games(league), league->seeds, plural(league->seeds),
                  league->seed);
    buffer_printf(out, "    %-*s    won  drawn   lost   score  95%% interval\n", width, "pilot");
    for (int place = 0; place < league->count; place++) {
        const Tally *total = &league->totals[order[place]];
        const Interval interval = tally_interval(total);
        put_name(league, place, order[place], width, out);
        buffer_printf(out, " %6ld %6ld %6ld %6.1f%% %5.1f to %.1f\n", total->verdicts[VERDICT_WON],
                      total->verdicts[VERDICT_DRAWN], total->verdicts[VERDICT_LOST],
                      100 * tally_score(total), 100 * interval.low, 100 * interval.high);
    }
    write_matrix(league, order, width, out);
}

void league_write_json(const League *league, Buffer *out)
{
    int order[LEAGUE_MAX_PILOTS] = {0};
    rank(league, order);
    buffer_printf(
        out, "{\"seed\":%" PRIu64 ",\"seeds\":%ld,\"games\":%ld,\"complete\":%s,\"standings\":[",
        league->seed, league->seeds, league->played,
        league->played == league_games(league) ? "true" : "false");
    for (int place = 0; place < league->count; place++) {
        const Tally *total = &league->totals[order[place]];
        const Interval interval = tally_interval(total);
        buffer_put(out, place ? ",{\"pilot\":" : "{\"pilot\":");
        buffer_json(out, league->pilots[order[place]].text);
        buffer_printf(out,
                      ",\"won\":%ld,\"drawn\":%ld,\"lost\":%ld,\"score\":%.6f,\"interval\":[%.6f,%."
                      "6f],\"wins\":[",
                      total->verdicts[VERDICT_WON], total->verdicts[VERDICT_DRAWN],
                      total->verdicts[VERDICT_LOST], tally_score(total), interval.low,
                      interval.high);
        for (int other = 0; other < league->count; other++)
            buffer_printf(out, "%s%ld", other ? "," : "",
                          league->pairs[order[place]][order[other]].verdicts[VERDICT_WON]);
        buffer_put(out, "]}");
    }
    buffer_put(out, "]}\n");
}
