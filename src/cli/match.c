#include "cli/match.h"

#include "cli/contest.h"
#include "cli/headless.h"
#include "contest/tally.h"
#include "os/batch.h"
#include "os/signals.h"
#include "text/utf8.h"

#include <inttypes.h>

typedef struct {
    const Arguments *arguments;
    Contest contest;
    Pilot pilots[SIDES];
    Tally tallies[SIDES];
    uint64_t first_loss[SIDES]; /* its seed */
    Result latest;
} Match;

static bool play(const void *context, long index, void *result, Error *error)
{
    const Match *match = context;
    return contest_play(&match->contest, match->contest.seed + (uint64_t)index, "", match->pilots,
                        result, error);
}

static bool collect(void *context, long index, const void *played, Error *error)
{
    Match *match = context;
    const Result *result = played;
    Buffer line = {0};
    (void)index;
    contest_report_forfeits(result);
    match->latest = *result;
    for (int side = 0; side < SIDES; side++) {
        if (match->tallies[side].verdicts[VERDICT_LOST] == 0)
            match->first_loss[side] = result->seed;
        tally_add(&match->tallies[side], result, side);
    }
    if (match->arguments->text[OPTION_JSON])
        match_write_json(result, match->pilots, &line);
    return headless_print(&line, error);
}

static void put_argument(Buffer *out, const char *option, const char *value)
{
    char clean[READER_MAX_LINE];
    utf8_format(clean, sizeof clean, "%s", value);
    buffer_put(out, option);
    buffer_shell(out, clean);
}

static void put_viewing_command(const Match *match, int side, Buffer *out)
{
    const char *arena = match->arguments->text[OPTION_ARENA];
    buffer_printf(out, "\nWatch %s lose:\n  spaceballs duel", DUEL_SIDE_NAMES[side]);
    put_argument(out, " --red ", match->pilots[RED].text);
    put_argument(out, " --blue ", match->pilots[BLUE].text);
    if (arena)
        put_argument(out, " --arena ", arena);
    buffer_printf(out, " --seed %" PRIu64 " --rounds 1", match->first_loss[side]);
}

static void put_verdicts(const Tally *tally, Buffer *out)
{
    static const char *const labels[VERDICTS] = {"red won", "drawn", "blue won"};
    for (int verdict = 0; verdict < VERDICTS; verdict++) {
        const long count = tally->verdicts[verdict];
        buffer_printf(out, "  %-8s %6ld %6.1f%%%s", labels[verdict], count,
                      100.0 * (double)count / (double)tally->games, count ? "   " : "");
        if (verdict == VERDICT_DRAWN && count > tally->ways[verdict][WAY_BOTH])
            buffer_put(out, "on fuel, red was ");
        tally_write_ways(tally, (Verdict)verdict, out);
        buffer_put(out, "\n");
    }
}

static bool summarise(const Match *match, Error *error)
{
    const Tally *red = &match->tallies[RED];
    const Result *last = &match->latest;
    const Interval interval = tally_interval(red);
    Buffer text = {0};
    put_argument(&text, "red ", match->pilots[RED].text);
    put_argument(&text, ", blue ", match->pilots[BLUE].text);
    if (red->games == 1)
        buffer_printf(&text, ": seed %" PRIu64 ", %d ticks, fuel %d to %d\n\n", last->seed,
                      last->ticks, last->balls[RED].fuel, last->balls[BLUE].fuel);
    else
        buffer_printf(&text, ": %ld games, seeds %" PRIu64 " to %" PRIu64 "\n\n", red->games,
                      match->contest.seed, last->seed);
    put_verdicts(red, &text);
    if (red->games > 1)
        buffer_printf(&text, "\nRed scores %.1f%% (95%% interval: %.1f%% to %.1f%%).\n",
                      100 * tally_score(red), 100 * interval.low, 100 * interval.high);
    for (int side = 0; side < SIDES; side++)
        if (match->tallies[side].verdicts[VERDICT_LOST] > 0)
            put_viewing_command(match, side, &text);
    if (red->verdicts[VERDICT_DRAWN] < red->games)
        buffer_put(&text, "\n");
    return headless_print(&text, error);
}

bool match_run(const Subcommand *command, const Arguments *arguments, Error *error)
{
    Match match = {.arguments = arguments};
    const Batch batch = {
        .count = options_int(arguments, OPTION_GAMES, 1),
        .workers = options_int(arguments, OPTION_JOBS, 1),
        .result_size = sizeof(Result),
        .context = &match,
        .work = play,
        .collect = collect,
    };
    (void)command;
    bool done =
        contest_open(&match.contest, arguments, match.pilots, error) && batch_run(&batch, error);
    if (done && !arguments->text[OPTION_JSON] && match.tallies[RED].games > 0)
        done = summarise(&match, error);
    if (done && signals_ending())
        done = error_set(error, "interrupted after %ld of %ld games", match.tallies[RED].games,
                         batch.count);
    contest_close(&match.contest);
    return done;
}
