#include "cli/check_pilots.h"

#include "cli/conduct.h"
#include "cli/contest.h"
#include "cli/roster.h"
#include "os/batch.h"
#include "os/signals.h"
#include "text/json.h"
#include "text/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SEED = 1, NAME_SIZE = 200, MAX_TRIALS = 2 };

/* Each pilot has a trial in the first seat and, if there are more seats, one in the last. Game
 * `index` is trial index % trials of pilot index / trials. */
typedef struct {
    const Arguments *arguments;
    Contest contest;
    Roster roster;
    int trials;
    ContestResult games[MAX_TRIALS]; /* of the current pilot */
    const PilotReports *reports;
    int unsound;
} Check;

static int seat_of(const Check *check, long trial)
{
    return trial == 0 ? 0 : check->contest.setup.seat_count - 1;
}

static const char *seat_name_of(const Check *check, int trial)
{
    return check->contest.game->seats.names[seat_of(check, trial)];
}

static bool play_game(const void *context, long index, void *result, Error *error)
{
    const Check *check = context;
    ContestGame game = {check->contest.seed};
    game.pilots[seat_of(check, index % check->trials)] =
        check->roster.pilots[index / check->trials];
    snprintf(game.label, sizeof game.label, "-%ld", index / check->trials + 1);
    return contest_play(&check->contest, &game, result, error);
}

static JobKind kind_of_game(const void *context, long index)
{
    const Check *check = context;
    return contest_job_kind(check->arguments, &check->roster.pilots[index / check->trials]);
}

static bool is_sound(const Check *check)
{
    bool sound = true;
    for (int trial = 0; trial < check->trials; trial++) {
        const Conduct *conduct = &check->games[trial].conduct[seat_of(check, trial)];
        sound = sound && !conduct->forfeit && !conduct->stray.tick;
    }
    return sound;
}

/* Says all that went wrong in a trial; nothing if nothing did. */
static Error problem_of(const Check *check, const Pilot *pilot, int trial)
{
    const ContestResult *result = &check->games[trial];
    const int seat = seat_of(check, trial);
    const Conduct *conduct = &result->conduct[seat];
    const Error why = contest_explain_forfeit(result, seat, pilot);
    Error problem = {0};
    if (conduct->stray.tick)
        error_set(&problem, "tick %d: stray line: %s; " STRAY_ADVICE, conduct->stray.tick,
                  conduct->stray.text);
    else if (conduct->forfeit == FORFEIT_START)
        problem = why;
    else if (conduct->forfeit)
        error_set(&problem, "tick %d: %s", conduct->forfeit_tick, why.message);
    if (conduct->hint[0])
        utf8_append(problem.message, ERROR_SIZE, "%s%s", problem.message[0] ? "; " : "",
                    conduct->hint);
    return problem;
}

static void put_outcome(const ContestResult *result, int seat, Buffer *out)
{
    const Game *game = result->game;
    const Report *report = &result->report;
    const char *verdict = result->winner == seat ? "won" : "lost";
    const int score = report->seats[seat].score;
    int place = 1;
    for (int rival = 0; rival < result->seat_count; rival++)
        place += match_merit(result, rival) > match_merit(result, seat);
    if (result->seat_count == 1)
        buffer_printf(out, "%s (%s)", report->summary, report->reason);
    else if (game->ranking == RANK_WINS)
        buffer_printf(out, "%s as %s (%s)", result->winner == NO_SEAT ? "drew" : verdict,
                      game->seats.names[seat], report->reason);
    else
        buffer_printf(out, "place %d of %d as %s (%d point%s)", place, result->seat_count,
                      game->seats.names[seat], score, plural(score));
}

static void write_text(const Check *check, const Pilot *pilot, Buffer *out)
{
    const Error problems[MAX_TRIALS] = {problem_of(check, pilot, 0),
                                        problem_of(check, pilot, check->trials - 1)};
    const bool alike = strcmp(problems[0].message, problems[1].message) == 0;
    char name[NAME_SIZE];
    utf8_format(name, sizeof name, "%s", pilot_label(pilot));
    buffer_printf(out, "%-5s  %s", is_sound(check) ? "ok" : "FAILS", name);
    for (int trial = 0; is_sound(check) && trial < check->trials; trial++) {
        buffer_put(out, trial ? ", " : ": ");
        put_outcome(&check->games[trial], seat_of(check, trial), out);
    }
    buffer_put(out, "\n");
    for (int trial = 0; trial < (alike ? 1 : MAX_TRIALS); trial++) {
        const char *problem = problems[trial].message;
        if (problem[0] && alike)
            buffer_printf(out, "         %s\n", problem);
        else if (problem[0])
            buffer_printf(out, "         as %s: %s\n", seat_name_of(check, trial), problem);
    }
}

static void write_json(const Check *check, const Pilot *pilot, Buffer *out)
{
    json_begin_object(out, NULL);
    match_write_pilot_json(pilot, out);
    json_bool(out, "sound", is_sound(check));
    for (int trial = 0; trial < check->trials; trial++) {
        const ContestResult *result = &check->games[trial];
        const Error problem = problem_of(check, pilot, trial);
        json_begin_object(out, seat_name_of(check, trial));
        match_write_outcome_json(result, out);
        if (result->game->ranking != RANK_WINS)
            json_int(out, "points", result->report.seats[seat_of(check, trial)].score);
        if (problem.message[0])
            json_string(out, "problem", problem.message);
        else
            json_null(out, "problem");
        json_end_object(out);
    }
    json_end_object(out);
}

static bool collect_result(void *context, long index, const void *played, Error *error)
{
    Check *check = context;
    const Pilot *pilot = &check->roster.pilots[index / check->trials];
    Buffer text = {0};
    check->games[index % check->trials] = ((const PlayedGame *)played)->result;
    if (index % check->trials < check->trials - 1)
        return true;
    check->unsound += !is_sound(check);
    if (check->arguments->text[OPTION_JSON])
        write_json(check, pilot, &text);
    else
        write_text(check, pilot, &text);
    const bool taken = check->reports->take(check->reports->context, &text, error);
    buffer_free(&text);
    return taken;
}

static bool check_all(Check *check, Error *verdict, Error *error)
{
    const int count = check->roster.count;
    const GameContest *rules = check->contest.game->contest;
    if (!check->arguments->text[OPTION_PLAYERS])
        check->contest.setup.seat_count = rules->max_seats;
    check->trials = int_min(check->contest.setup.seat_count, MAX_TRIALS);
    const Batch batch = {
        .count = (long)count * check->trials,
        .workers = options_int(check->arguments, OPTION_JOBS, batch_processors()),
        .result_size = sizeof(PlayedGame),
        .context = check,
        .work = play_game,
        .collect = collect_result,
        .kind = kind_of_game,
    };
    check->contest.limits.start_forfeits = true;
    if (!check->arguments->text[OPTION_SEED])
        check->contest.seed = DEFAULT_SEED;
    contest_announce_confinement(&check->contest);
    if (!batch_run(&batch, error))
        return false;
    if (signals_ending())
        return error_set(error, "interrupted");
    if (check->unsound == 0)
        return true;
    error_set(verdict, "%d of %d pilot%s failed with --game %s", check->unsound, count,
              plural(count), check->contest.game->name);
    if (rules->max_seats > 1)
        utf8_append(verdict->message, ERROR_SIZE, ", against `%s`",
                    contest_opponent(&check->contest).builtin->name);
    utf8_append(verdict->message, ERROR_SIZE, "; --log-dir keeps their logs");
    return true;
}

bool check_pilots(const Arguments *arguments, const Game *game, const PilotReports *reports,
                  Error *verdict, Error *error)
{
    Check *check = calloc(1, sizeof *check);
    if (!check)
        return error_system(error, "cannot start");
    Roster *roster = &check->roster;
    check->arguments = arguments;
    check->reports = reports;
    const bool done =
        roster_gather(roster, game, arguments, error) &&
        contest_open(&check->contest, arguments, roster->pilots, roster->count, error) &&
        check_all(check, verdict, error);
    contest_close(&check->contest);
    free(check);
    return done;
}
