#include "cli/match.h"

#include "cli/contest.h"
#include "cli/headless.h"
#include "cli/pilot_name.h"
#include "games/registry.h"
#include "os/signals.h"
#include "text/utf8.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

/* A run of the `match` command. */
typedef struct {
    const Arguments *arguments;
    Contest contest;
    Pilot pilots[CONTEST_SEATS];
    Tally tallies[CONTEST_SEATS];
    Faults faults[CONTEST_SEATS];
    Warned warned[CONTEST_SEATS];
    Repeats repeats;
    uint64_t first_loss[CONTEST_SEATS]; /* the seed of each seat's first lost game */
    ContestResult latest;
} Match;

static bool play_game(const void *context, long index, void *result, Error *error)
{
    const Match *match = context;
    ContestGame game = {match->contest.seed, .pilots = {match->pilots[0], match->pilots[1]}};
    if (!match->contest.save_path[0])
        game.seed += (uint64_t)index;
    else if (index > 0)
        snprintf(game.label, sizeof game.label, "-%ld", index + 1);
    return contest_play(&match->contest, &game, result, error);
}

static bool collect_result(void *context, long index, const void *played, Error *error)
{
    Match *match = context;
    const ContestResult *result = &((const PlayedGame *)played)->result;
    const long earlier = result->identity ? repeats_add(&match->repeats, result->identity) : 0;
    Buffer line = {0};
    (void)index;
    match->latest = *result;
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        contest_warn(result, seat, &match->pilots[seat], &match->warned[seat]);
        if (result->conduct[seat].forfeit)
            contest_report_forfeit(result, seat, &match->pilots[seat]);
        faults_add(&match->faults[seat], result, seat);
        if (match->tallies[seat].verdicts[VERDICT_LOST] == 0)
            match->first_loss[seat] = result->report.seed;
        tally_add(&match->tallies[seat], result, seat, earlier);
    }
    if (match->arguments->text[OPTION_JSON])
        match_write_json(result, match->pilots, &line);
    return headless_print(&line, error);
}

/* Appends a space and then the text, quoted as one shell word. */
static void put_word(Buffer *out, const char *text)
{
    char clean[READER_MAX_LINE];
    utf8_format(clean, sizeof clean, "%s", text);
    buffer_put(out, " ");
    buffer_shell(out, clean);
}

static void put_watch_command(const Match *match, int loser, Buffer *out)
{
    const Game *game = match->contest.game;
    const char *map =
        match->arguments->arenas[contest_arena_of(&match->contest, match->first_loss[loser])];
    const char *save = match->contest.save_path;
    buffer_printf(out, "\nWatch %s lose:\n  spaceballs %s", game->seats.names[loser],
                  save[0] ? "resume" : game->name);
    if (save[0])
        put_word(out, save);
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        buffer_printf(out, " --%s", game->seats.names[seat]);
        put_word(out, match->arguments->words[seat]);
    }
    if (match->arguments->text[OPTION_TRUST])
        buffer_put(out, " --trust");
    for (const char *const *folder = match->arguments->allowed; *folder; folder++) {
        buffer_put(out, " --allow");
        put_word(out, *folder);
    }
    if (map) {
        buffer_printf(out, " --%s", game->maps->kind);
        put_word(out, map);
    }
    if (!save[0])
        buffer_printf(out, " --seed %" PRIu64 " --rounds 1", match->first_loss[loser]);
}

/* `tally` is the first seat's, so its losses are the second seat's wins. */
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

static void put_faults(const Match *match, Buffer *out)
{
    const char *const *names = match->contest.game->seats.names;
    const Faults *faults = match->faults;
    if (faults[0].forfeits + faults[1].forfeits > 0)
        buffer_put(out, "\nForfeits:\n");
    for (int seat = 0; seat < CONTEST_SEATS; seat++)
        faults_write_forfeits(&faults[seat], names[seat], out);
    if (faults[0].strays + faults[1].strays > 0)
        buffer_put(out, FAULTS_STRAYS_HEADING);
    for (int seat = 0; seat < CONTEST_SEATS; seat++)
        faults_write_strays(&faults[seat], names[seat], out);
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
    if (first->redundancy.games > 0)
        buffer_put(&text, "\n");
    redundancy_write(first->redundancy, first->games, &text);
    /* A pilot that takes itself for red does well in a match, and loses every game as blue. */
    buffer_printf(&text,
                  "\nThe first pilot flew only as %s, and the second only as %s.\n"
                  "`spaceballs tournament` flies each from both sides.\n%s",
                  names[0], names[1], match->contest.entrants.has_folders ? "\n" : "");
    entrants_describe(&match->contest.entrants, &text);
    put_faults(match, &text);
    for (int seat = 0; seat < CONTEST_SEATS; seat++)
        if (match->tallies[seat].verdicts[VERDICT_LOST] > 0)
            put_watch_command(match, seat, &text);
    if (first->verdicts[VERDICT_DRAWN] < first->games)
        buffer_put(&text, "\n");
    return headless_print(&text, error);
}

static bool read_pilots(Match *match, Error *error)
{
    if (match->arguments->word_count != CONTEST_SEATS)
        return error_usage(error, "expected two pilots");
    for (int seat = 0; seat < CONTEST_SEATS; seat++)
        if (!pilot_parse(&match->pilots[seat], registry_game_with(CAPABILITY_CONTEST),
                         match->arguments->words[seat], error) ||
            !pilot_check_headless(&match->pilots[seat], error))
            return false;
    return true;
}

bool match_command(const Arguments *arguments, Error *error)
{
    Match match = {.arguments = arguments};
    int arena_count = 0;
    while (arguments->arenas[arena_count])
        arena_count++;
    const Batch batch = {
        .count = options_int(arguments, OPTION_GAMES, int_max(1, arena_count)),
        .workers = options_int(arguments, OPTION_JOBS, 1),
        .result_size = sizeof(PlayedGame),
        .context = &match,
        .work = play_game,
        .collect = collect_result,
    };
    Error ignored;
    bool done = read_pilots(&match, error) &&
                contest_open(&match.contest, arguments, match.pilots, CONTEST_SEATS, error) &&
                batch_run(&batch, error);
    /* The games that were finished are summed up even after a failure or a signal. */
    if (!arguments->text[OPTION_JSON] && match.tallies[0].games > 0)
        done = summarise(&match, done ? error : &ignored) && done;
    if (done && signals_ending())
        done = error_set(error, "interrupted after %ld of %ld games", match.tallies[0].games,
                         batch.count);
    repeats_free(&match.repeats);
    contest_close(&match.contest);
    return done;
}
