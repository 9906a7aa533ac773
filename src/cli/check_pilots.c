#include "cli/check_pilots.h"

#include "cli/contest.h"
#include "cli/roster.h"
#include "games/registry.h"
#include "os/batch.h"
#include "os/signals.h"
#include "text/json.h"
#include "text/utf8.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SEED = 1, NAME_SIZE = 200 };

/* The games of all the pilots. Game `index` has pilot index / 2 in seat index % 2. */
typedef struct {
    const Arguments *arguments;
    Contest contest;
    Roster roster;
    Pilot opponent;
    ContestResult games[CONTEST_SEATS]; /* of the current pilot, by its seat */
    const PilotReports *reports;
    int unsound;
} Check;

static bool play_game(const void *context, long index, void *result, Error *error)
{
    const Check *check = context;
    ContestGame game = {check->contest.seed, .pilots = {check->opponent, check->opponent}};
    game.pilots[index % CONTEST_SEATS] = check->roster.pilots[index / CONTEST_SEATS];
    snprintf(game.label, sizeof game.label, "-%ld", index / CONTEST_SEATS + 1);
    return contest_play(&check->contest, &game, result, error);
}

static JobKind kind_of_game(const void *context, long index)
{
    const Check *check = context;
    return contest_job_kind(check->arguments, &check->roster.pilots[index / CONTEST_SEATS]);
}

static bool is_sound(const Check *check)
{
    bool sound = true;
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        const Conduct *conduct = &check->games[seat].conduct[seat];
        sound = sound && !conduct->forfeit && !conduct->stray.tick;
    }
    return sound;
}

/* Says all that went wrong in the game in which the pilot had this seat; nothing if nothing did. */
static Error problem_of(const Check *check, int seat)
{
    const ContestResult *result = &check->games[seat];
    const Conduct *conduct = &result->conduct[seat];
    Error problem = {0};
    if (conduct->stray.tick)
        error_set(&problem, "tick %d: stray line: %s; " STRAY_ADVICE, conduct->stray.tick,
                  conduct->stray.text);
    else if (conduct->forfeit == FORFEIT_START)
        problem = conduct->why;
    else if (conduct->forfeit)
        error_set(&problem, "tick %d: %s", result->report.ticks + 1, conduct->why.message);
    if (conduct->hint[0])
        utf8_append(problem.message, ERROR_SIZE, "%s%s", problem.message[0] ? "; " : "",
                    conduct->hint);
    return problem;
}

static const char *verdict_of(const ContestResult *result, int seat)
{
    if (result->winner == NO_SEAT)
        return "drew";
    return result->winner == seat ? "won" : "lost";
}

static void write_text(const Check *check, const Pilot *pilot, Buffer *out)
{
    const char *const *sides = check->contest.game->seats.names;
    const Error problems[CONTEST_SEATS] = {problem_of(check, 0), problem_of(check, 1)};
    const bool alike = strcmp(problems[0].message, problems[1].message) == 0;
    char name[NAME_SIZE];
    utf8_format(name, sizeof name, "%s", pilot_label(pilot));
    buffer_printf(out, "%-5s  %s", is_sound(check) ? "ok" : "FAILS", name);
    for (int seat = 0; is_sound(check) && seat < CONTEST_SEATS; seat++)
        buffer_printf(out, "%s %s as %s (%s)", seat ? "," : ":",
                      verdict_of(&check->games[seat], seat), sides[seat],
                      check->games[seat].report.reason);
    buffer_put(out, "\n");
    for (int seat = 0; seat < (alike ? 1 : CONTEST_SEATS); seat++) {
        if (problems[seat].message[0] && alike)
            buffer_printf(out, "         %s\n", problems[seat].message);
        else if (problems[seat].message[0])
            buffer_printf(out, "         as %s: %s\n", sides[seat], problems[seat].message);
    }
}

static void write_json(const Check *check, const Pilot *pilot, Buffer *out)
{
    json_begin_object(out, NULL);
    match_write_pilot_json(pilot, out);
    json_bool(out, "sound", is_sound(check));
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        const Error problem = problem_of(check, seat);
        json_begin_object(out, check->contest.game->seats.names[seat]);
        match_write_outcome_json(&check->games[seat], out);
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
    const Pilot *pilot = &check->roster.pilots[index / CONTEST_SEATS];
    Buffer text = {0};
    check->games[index % CONTEST_SEATS] = ((const PlayedGame *)played)->result;
    if (index % CONTEST_SEATS < CONTEST_SEATS - 1)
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
    const Batch batch = {
        .count = (long)count * CONTEST_SEATS,
        .workers = options_int(check->arguments, OPTION_JOBS, batch_processors()),
        .result_size = sizeof(PlayedGame),
        .context = check,
        .work = play_game,
        .collect = collect_result,
        .kind = kind_of_game,
    };
    check->opponent = pilot_builtin(check->contest.game->pilots[0]);
    check->contest.limits.start_forfeits = true;
    if (!check->arguments->text[OPTION_SEED])
        check->contest.seed = DEFAULT_SEED;
    contest_announce_confinement(&check->contest);
    if (!batch_run(&batch, error))
        return false;
    if (signals_ending())
        return error_set(error, "interrupted");
    if (check->unsound > 0)
        error_set(verdict, "%d of %d pilot%s failed against `%s`; --log-dir keeps their logs",
                  check->unsound, count, plural(count), check->opponent.text);
    return true;
}

bool check_pilots(const Arguments *arguments, const PilotReports *reports, Error *verdict,
                  Error *error)
{
    Check *check = calloc(1, sizeof *check);
    if (!check)
        return error_system(error, "cannot start");
    Roster *roster = &check->roster;
    check->arguments = arguments;
    check->reports = reports;
    const bool done =
        roster_gather(roster, registry_game_with(CAPABILITY_CONTEST), arguments, error) &&
        contest_open(&check->contest, arguments, roster->pilots, roster->count, error) &&
        check_all(check, verdict, error);
    contest_close(&check->contest);
    free(check);
    return done;
}
