#include "cli/tournament.h"

#include "cli/contest.h"
#include "cli/headless.h"
#include "contest/tournament.h"
#include "os/batch.h"
#include "os/clock.h"
#include "os/descriptor.h"
#include "os/signals.h"

#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_SEEDS = 50, BAR_CELLS = 20, BAR_LINE_COLUMNS = 39 };

#define BAR_INTERVAL_SECONDS 0.1

typedef struct {
    ContestOptions contest;
    Pilot pilots[TOURNAMENT_MAX_PILOTS];
    Tournament tournament;
    bool has_bar;
    double bar_drawn_at;
} TournamentRun;

static void draw_bar(TournamentRun *run)
{
    const long total = tournament_games(&run->tournament);
    const long played = run->tournament.played;
    char bar[BAR_CELLS + 1] = "";
    if (!run->has_bar || clock_now() < run->bar_drawn_at + BAR_INTERVAL_SECONDS)
        return;
    run->bar_drawn_at = clock_now();
    for (long i = 0; i < BAR_CELLS; i++)
        bar[i] = i < played * BAR_CELLS / total ? '#' : '.';
    fprintf(stderr, "\r[%s] %ld/%ld", bar, played, total);
}

static void erase_bar(const TournamentRun *run)
{
    if (run->has_bar)
        fprintf(stderr, "\r%*s\r", BAR_LINE_COLUMNS, "");
}

static bool play(const void *context, long index, void *result, Error *error)
{
    const TournamentRun *run = context;
    const Pairing pairing = tournament_pairing(&run->tournament, index);
    const Pilot pilots[CONTEST_SEATS] = {run->pilots[pairing.pilots[0]],
                                         run->pilots[pairing.pilots[1]]};
    char label[CONTEST_LABEL_SIZE];
    snprintf(label, sizeof label, "-%dv%d", pairing.pilots[0] + 1, pairing.pilots[1] + 1);
    return contest_play(&run->contest, pairing.seed, label, pilots, result, error);
}

static bool collect(void *context, long index, const void *played, Error *error)
{
    TournamentRun *run = context;
    const Result *result = played;
    (void)error;
    if (result->forfeits[0].message[0] || result->forfeits[1].message[0])
        erase_bar(run);
    contest_report_forfeits(result);
    tournament_add(&run->tournament, tournament_pairing(&run->tournament, index), result);
    draw_bar(run);
    return true;
}

static bool play_all(TournamentRun *run, const Arguments *arguments, Error *error)
{
    Tournament *tournament = &run->tournament;
    Buffer text = {0};
    tournament->pilots = run->pilots;
    tournament->count = arguments->word_count;
    tournament->seed = run->contest.seed;
    tournament->seeds = options_int(arguments, OPTION_GAMES, DEFAULT_SEEDS);
    const Batch batch = {tournament_games(tournament),
                         options_int(arguments, OPTION_JOBS, batch_processors()),
                         sizeof(Result),
                         run,
                         play,
                         collect};
    run->has_bar = descriptor_is_terminal(DESCRIPTOR_ERROR);
    draw_bar(run);
    const bool ran = batch_run(&batch, error);
    erase_bar(run);
    if (!ran)
        return false;
    (arguments->text[OPTION_JSON] ? tournament_write_json : tournament_write)(tournament, &text);
    return headless_print(&text, error) &&
           (!signals_ending() || error_set(error, "interrupted after %ld of %ld games",
                                           tournament->played, batch.count));
}

bool tournament_run(const Arguments *arguments, Error *error)
{
    TournamentRun *run = calloc(1, sizeof *run);
    if (!run)
        return error_system(error, "cannot start");
    const bool done = contest_open(&run->contest, arguments, run->pilots, error) &&
                      play_all(run, arguments, error);
    contest_close(&run->contest);
    free(run);
    return done;
}
