#include "cli/match.h"

#include "cli/contest.h"
#include "cli/headless.h"
#include "cli/pilot_name.h"
#include "contest/forfeits.h"
#include "contest/tally.h"
#include "games/registry.h"
#include "os/batch.h"
#include "os/signals.h"
#include "text/utf8.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

typedef struct {
    const Arguments *arguments;
    ContestOptions contest;
    Pilot pilots[CONTEST_SEATS];
    Tally tallies[CONTEST_SEATS];
    Forfeits forfeits[CONTEST_SEATS];
    bool warned_of_surplus[CONTEST_SEATS];
    uint64_t first_loss[CONTEST_SEATS]; /* its seed */
    Result latest;
} Match;

static bool play(const void *context, long index, void *result, Error *error)
{
    const Match *match = context;
    ContestGame game = {match->contest.seed, .pilots = {match->pilots[0], match->pilots[1]}};
    if (!match->contest.save_path[0])
        game.seed += (uint64_t)index;
    else if (index > 0)
        snprintf(game.label, sizeof game.label, "-%ld", index + 1);
    return contest_play(&match->contest, &game, result, error);
}

static void note_conduct(Match *match, const Result *result, int seat)
{
    if (result->conduct[seat].surplus && !match->warned_of_surplus[seat]) {
        match->warned_of_surplus[seat] = true;
        contest_report_surplus(result, seat, &match->pilots[seat]);
    }
    if (result->conduct[seat].forfeit)
        contest_report_forfeit(result, seat, &match->pilots[seat]);
    forfeits_add(&match->forfeits[seat], result, seat);
}

static bool collect(void *context, long index, const void *played, Error *error)
{
    Match *match = context;
    const Result *result = played;
    Buffer line = {0};
    (void)index;
    match->latest = *result;
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        note_conduct(match, result, seat);
        if (match->tallies[seat].verdicts[VERDICT_LOST] == 0)
            match->first_loss[seat] = result->report.seed;
        tally_add(&match->tallies[seat], result, seat);
    }
    if (match->arguments->text[OPTION_JSON])
        match_write_json(result, match->pilots, &line);
    return headless_print(&line, error);
}

/* A space, then the text as a shell word. */
static void put_word(Buffer *out, const char *text)
{
    char clean[READER_MAX_LINE];
    utf8_format(clean, sizeof clean, "%s", text);
    buffer_put(out, " ");
    buffer_shell(out, clean);
}

static void put_viewing_command(const Match *match, int loser, Buffer *out)
{
    const Game *game = match->contest.game;
    const char *map = match->arguments->text[OPTION_ARENA];
    const char *save = match->contest.save_path;
    buffer_printf(out, "\nWatch %s lose:\n  spaceballs %s", game->seats.names[loser],
                  save[0] ? "resume" : game->name);
    if (save[0])
        put_word(out, save);
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        buffer_printf(out, " --%s", game->seats.names[seat]);
        put_word(out, match->arguments->words[seat]);
    }
    if (map) {
        buffer_printf(out, " --%s", game->maps->kind);
        put_word(out, map);
    }
    if (!save[0])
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

static void put_heading(const Match *match, Buffer *out)
{
    const Report *last = &match->latest.report;
    const long games = match->tallies[0].games;
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        buffer_printf(out, "%s%s", seat ? ", " : "", match->contest.game->seats.names[seat]);
        put_word(out, pilot_label(&match->pilots[seat]));
    }
    if (games == 1)
        buffer_printf(out, ": seed %" PRIu64 ", %d ticks, %s\n\n", last->seed, last->ticks,
                      last->summary);
    else if (match->contest.save_path[0])
        buffer_printf(out, ": %ld games from one save\n\n", games);
    else
        buffer_printf(out, ": %ld games, seeds %" PRIu64 " to %" PRIu64 "\n\n", games,
                      match->contest.seed, last->seed);
}

static bool summarise(const Match *match, Error *error)
{
    const char *const *names = match->contest.game->seats.names;
    const Tally *first = &match->tallies[0];
    const Interval interval = tally_interval(first);
    Buffer text = {0};
    put_heading(match, &text);
    put_verdicts(match->contest.game, first, &text);
    if (first->seeds > 1)
        buffer_printf(&text, "\n%c%s scores %.1f%% (95%% interval: %.1f%% to %.1f%%).\n",
                      toupper(names[0][0]), names[0] + 1, 100 * tally_score(first),
                      100 * interval.low, 100 * interval.high);
    if (match->forfeits[0].count + match->forfeits[1].count > 0)
        buffer_put(&text, "\nForfeits:\n");
    for (int seat = 0; seat < CONTEST_SEATS; seat++)
        forfeits_write(&match->forfeits[seat], names[seat], &text);
    for (int seat = 0; seat < CONTEST_SEATS; seat++)
        if (match->tallies[seat].verdicts[VERDICT_LOST] > 0)
            put_viewing_command(match, seat, &text);
    if (first->verdicts[VERDICT_DRAWN] < first->games)
        buffer_put(&text, "\n");
    return headless_print(&text, error);
}

static bool read_pilots(Match *match, Error *error)
{
    for (int seat = 0; seat < CONTEST_SEATS; seat++)
        if (!pilot_parse(&match->pilots[seat], registry_default(), match->arguments->words[seat],
                         error) ||
            !pilot_check_headless(&match->pilots[seat], error))
            return false;
    return true;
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
    Error unprinted;
    bool done = read_pilots(&match, error) && contest_open(&match.contest, arguments, error) &&
                batch_run(&batch, error);
    /* Whatever stopped it, the games so far are summed up. */
    if (!arguments->text[OPTION_JSON] && match.tallies[0].games > 0)
        done = summarise(&match, done ? error : &unprinted) && done;
    if (done && signals_ending())
        done = error_set(error, "interrupted after %ld of %ld games", match.tallies[0].games,
                         batch.count);
    contest_close(&match.contest);
    return done;
}
