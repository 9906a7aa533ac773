#include "cli/tournament.h"

#include "cli/contest.h"
#include "cli/headless.h"
#include "os/clock.h"
#include "os/signals.h"
#include "play/batch.h"
#include "play/league.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { DEFAULT_SEEDS = 50, BAR_CELLS = 20, BAR_LINE_COLUMNS = 39 };

#define BAR_INTERVAL_SECONDS 0.1

typedef struct {
    Contest contest;
    Pilot pilots[LEAGUE_MAX_PILOTS];
    League league;
    bool has_bar;
    double bar_drawn_at;
} Tournament;

static void draw_bar(Tournament *tournament)
{
    const long total = league_games(&tournament->league);
    const long played = tournament->league.played;
    char bar[BAR_CELLS + 1] = "";
    if (!tournament->has_bar || clock_now() < tournament->bar_drawn_at + BAR_INTERVAL_SECONDS)
        return;
    tournament->bar_drawn_at = clock_now();
    for (long i = 0; i < BAR_CELLS; i++)
        bar[i] = i < played * BAR_CELLS / total ? '#' : '.';
    fprintf(stderr, "\r[%s] %ld/%ld", bar, played, total);
}

static void erase_bar(const Tournament *tournament)
{
    if (tournament->has_bar)
        fprintf(stderr, "\r%*s\r", BAR_LINE_COLUMNS, "");
}

static bool play(const void *context, long index, void *result, Error *error)
{
    const Tournament *tournament = context;
    const Fixture fixture = league_fixture(&tournament->league, index);
    const Pilot pilots[SIDES] = {tournament->pilots[fixture.pilots[RED]],
                                 tournament->pilots[fixture.pilots[BLUE]]};
    char pairing[CONTEST_LABEL_SIZE];
    snprintf(pairing, sizeof pairing, "-%dv%d", fixture.pilots[RED] + 1, fixture.pilots[BLUE] + 1);
    return contest_play(&tournament->contest, fixture.seed, pairing, pilots, result, error);
}

static bool collect(void *context, long index, const void *played, Error *error)
{
    Tournament *tournament = context;
    const Result *result = played;
    (void)error;
    if (result->ending == ENDING_FORFEIT)
        erase_bar(tournament);
    contest_report_forfeits(result);
    league_add(&tournament->league, league_fixture(&tournament->league, index), result);
    draw_bar(tournament);
    return true;
}

static bool hold(Tournament *tournament, const Arguments *arguments, Error *error)
{
    League *league = &tournament->league;
    Buffer text = {0};
    league->pilots = tournament->pilots;
    league->count = arguments->word_count;
    league->seed = tournament->contest.seed;
    league->seeds = options_int(arguments, OPTION_GAMES, DEFAULT_SEEDS);
    const Batch batch = {league_games(league),
                         options_int(arguments, OPTION_JOBS, clock_processors()),
                         sizeof(Result),
                         tournament,
                         play,
                         collect};
    tournament->has_bar = isatty(STDERR_FILENO);
    draw_bar(tournament);
    const bool ran = batch_run(&batch, error);
    erase_bar(tournament);
    if (!ran)
        return false;
    (arguments->text[OPTION_JSON] ? league_write_json : league_write)(league, &text);
    return headless_print(&text, error) &&
           (!signals_ending() ||
            error_set(error, "interrupted after %ld of %ld games", league->played, batch.count));
}

bool tournament_run(const Subcommand *command, const Arguments *arguments, Error *error)
{
    Tournament *tournament = calloc(1, sizeof *tournament);
    (void)command;
    if (!tournament)
        return error_system(error, "cannot start");
    const bool done = contest_open(&tournament->contest, arguments, tournament->pilots, error) &&
                      hold(tournament, arguments, error);
    contest_close(&tournament->contest);
    free(tournament);
    return done;
}
