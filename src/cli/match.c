#include "cli/match.h"

#include "cli/contest.h"
#include "cli/headless.h"
#include "contest/tally.h"
#include "os/batch.h"
#include "os/signals.h"
#include "text/utf8.h"

#include <ctype.h>
#include <inttypes.h>

typedef struct {
    const Arguments *arguments;
    ContestOptions contest;
    Pilot pilots[CONTEST_SEATS];
    Tally tallies[CONTEST_SEATS];
    uint64_t first_loss[CONTEST_SEATS]; /* its seed */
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
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        if (match->tallies[seat].verdicts[VERDICT_LOST] == 0)
            match->first_loss[seat] = result->report.seed;
        tally_add(&match->tallies[seat], result, seat);
    }
    if (match->arguments->text[OPTION_JSON])
        match_write_json(result, match->pilots, &line);
    return headless_print(&line, error);
}

static void put_argument(Buffer *out, const char *before, const char *name, const char *value)
{
    char clean[READER_MAX_LINE];
    utf8_format(clean, sizeof clean, "%s", value);
    buffer_printf(out, "%s%s ", before, name);
    buffer_shell(out, clean);
}

static void put_viewing_command(const Match *match, int loser, Buffer *out)
{
    const Game *game = match->contest.game;
    const char *map = match->arguments->text[OPTION_ARENA];
    buffer_printf(out, "\nWatch %s lose:\n  spaceballs %s", game->seats.names[loser], game->name);
    for (int seat = 0; seat < CONTEST_SEATS; seat++)
        put_argument(out, " --", game->seats.names[seat], match->pilots[seat].text);
    if (map)
        put_argument(out, " --", game->maps->kind, map);
    buffer_printf(out, " --seed %" PRIu64 " --rounds 1", match->first_loss[loser]);
}

/* `tally` is the first seat's, so what it lost the other won. */
static void put_verdicts(const Game *game, const Tally *tally, Buffer *out)
{
    for (int verdict = 0; verdict < VERDICTS; verdict++) {
        const long count = tally->verdicts[verdict];
        char label[SEAT_NAME_SIZE] = "drawn";
        if (verdict != VERDICT_DRAWN)
            utf8_format(label, sizeof label, "%s won", game->seats.names[verdict == VERDICT_LOST]);
        buffer_printf(out, "  %-8s %6ld %6.1f%%%s", label, count,
                      100.0 * (double)count / (double)tally->games, count ? "   " : "");
        tally_write_endings(tally, game->contest->endings, (Verdict)verdict, out);
        buffer_put(out, "\n");
    }
}

static bool summarise(const Match *match, Error *error)
{
    const char *const *names = match->contest.game->seats.names;
    const Tally *first = &match->tallies[0];
    const Result *last = &match->latest;
    const Interval interval = tally_interval(first);
    Buffer text = {0};
    put_argument(&text, "", names[0], match->pilots[0].text);
    put_argument(&text, ", ", names[1], match->pilots[1].text);
    if (first->games == 1)
        buffer_printf(&text, ": seed %" PRIu64 ", %d ticks, %s\n\n", last->report.seed,
                      last->report.ticks, last->report.summary);
    else
        buffer_printf(&text, ": %ld games, seeds %" PRIu64 " to %" PRIu64 "\n\n", first->games,
                      match->contest.seed, last->report.seed);
    put_verdicts(match->contest.game, first, &text);
    if (first->games > 1)
        buffer_printf(&text, "\n%c%s scores %.1f%% (95%% interval: %.1f%% to %.1f%%).\n",
                      toupper(names[0][0]), names[0] + 1, 100 * tally_score(first),
                      100 * interval.low, 100 * interval.high);
    for (int seat = 0; seat < CONTEST_SEATS; seat++)
        if (match->tallies[seat].verdicts[VERDICT_LOST] > 0)
            put_viewing_command(match, seat, &text);
    if (first->verdicts[VERDICT_DRAWN] < first->games)
        buffer_put(&text, "\n");
    return headless_print(&text, error);
}

bool match_run(const Arguments *arguments, Error *error)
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
    bool done =
        contest_open(&match.contest, arguments, match.pilots, error) && batch_run(&batch, error);
    if (done && !arguments->text[OPTION_JSON] && match.tallies[0].games > 0)
        done = summarise(&match, error);
    if (done && signals_ending())
        done = error_set(error, "interrupted after %ld of %ld games", match.tallies[0].games,
                         batch.count);
    contest_close(&match.contest);
    return done;
}
