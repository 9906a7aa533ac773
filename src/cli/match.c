#include "cli/match.h"

#include "cli/conduct.h"
#include "cli/headless.h"
#include "cli/match_summary.h"
#include "cli/roster.h"
#include "os/signals.h"
#include "text/hash.h"
#include "text/utf8.h"

#include <stdlib.h>

static bool play_game(const void *context, long index, void *result, Error *error)
{
    const Match *match = context;
    const long heat = index / match->games_per_heat;
    const int first = (int)(index % match->games_per_heat);
    ContestGame game = {match->contest.seed};
    for (int seat = 0; seat < match->contest.setup.seat_count; seat++)
        game.pilots[seat] = match->pilots[first + seat];
    if (!match->contest.save_path[0])
        game.seed += (uint64_t)heat;
    else if (heat > 0)
        utf8_format(game.label, sizeof game.label, "-%ld", heat + 1);
    if (match->games_per_heat > 1)
        utf8_append(game.label, sizeof game.label, "-pilot%d", first + 1);
    return contest_play(&match->contest, &game, result, error);
}

/* `first` is the index of the pilot in the game's first seat. */
static void add_to_heat(ContestResult *heat, const ContestResult *game, int first)
{
    if (first == 0) {
        *heat = *game;
        return;
    }
    heat->seat_count++;
    heat->conduct[first] = game->conduct[0];
    heat->report.seats[first] = game->report.seats[0];
    heat->identity = game->identity ? hash_word(heat->identity, game->identity) | 1 : 0;
}

static void count_heat(Match *match)
{
    const ContestResult *heat = &match->heat;
    const long earlier = heat->identity ? repeats_add(&match->repeats, heat->identity) : 0;
    match->last_seed = heat->report.seed;
    for (int i = 0; i < match->count; i++) {
        Rival *rival = &match->rivals[i];
        const int merit = match_merit(heat, i);
        const long halves_before = rival->tally.compared.halves;
        tally_add(&rival->tally, heat, i, earlier);
        sample_add(&rival->deficit, merit_points(match_merit(heat, 0)) - merit_points(merit));
        const long result =
            match_is_solo(match) ? merit : rival->tally.compared.halves - halves_before;
        if (rival->tally.games == 1 || result < rival->worst) {
            rival->worst = result;
            rival->worst_seed = heat->report.seed;
        }
    }
}

static bool collect_result(void *context, long index, const void *played, Error *error)
{
    Match *match = context;
    const ContestResult *result = &((const PlayedGame *)played)->result;
    const int first = (int)(index % match->games_per_heat);
    Buffer line = {0};
    match->played++;
    for (int seat = 0; seat < result->seat_count; seat++) {
        const Pilot *pilot = &match->pilots[first + seat];
        Rival *rival = &match->rivals[first + seat];
        contest_warn(result, seat, pilot, &rival->warned);
        if (result->conduct[seat].forfeit)
            contest_report_forfeit(result, seat, pilot);
        faults_add(&rival->faults, result, seat);
    }
    add_to_heat(&match->heat, result, first);
    if (match->heat.seat_count == match->count)
        count_heat(match);
    if (match->arguments->text[OPTION_JSON])
        match_write_json(result, &match->pilots[first], &line);
    return headless_print(&line, error);
}

static bool read_pilots(Match *match, Error *error)
{
    const Arguments *arguments = match->arguments;
    const Game *game = NULL;
    if (!contest_read_game(arguments, &game, error))
        return false;
    const bool pair = game->contest->max_seats == PAIR_SEATS;
    if (pair && arguments->word_count < PAIR_SEATS)
        return error_usage(error, "too few arguments; expected two pilots for --game %s",
                           game->name);
    if (pair && arguments->word_count > PAIR_SEATS)
        return error_usage(error,
                           "unexpected `%.60s`; expected two pilots, or another --game than %s",
                           arguments->words[PAIR_SEATS], game->name);
    for (; match->count < arguments->word_count; match->count++)
        if (!roster_parse_pilot(&match->pilots[match->count], game, arguments->words[match->count],
                                error))
            return false;
    return true;
}

static bool fill_seats(Match *match, Error *error)
{
    const int seats = match->contest.setup.seat_count;
    match->games_per_heat = match_is_solo(match) ? match->count : 1;
    if (!match_is_solo(match) && match->count > seats)
        return error_usage(error, "%d pilots, but %s %d seats; expected a seat for each",
                           match->count,
                           match->contest.save_path[0] ? "the save has" : "--players gives", seats);
    while (match->count < seats)
        match->pilots[match->count++] = contest_opponent(&match->contest);
    return true;
}

static bool play_all(Match *match, Error *error)
{
    const Arguments *arguments = match->arguments;
    const long heats = options_int(arguments, OPTION_GAMES, match->contest.arena_count);
    const Batch batch = {
        .count = heats * match->games_per_heat,
        .workers = options_int(arguments, OPTION_JOBS, 1),
        .result_size = sizeof(PlayedGame),
        .context = match,
        .work = play_game,
        .collect = collect_result,
    };
    Error ignored;
    bool done = batch_run(&batch, error);
    /* The games that were finished are summed up even after a failure or a signal. */
    if (!arguments->text[OPTION_JSON] && match->rivals[0].tally.games > 0)
        done = match_summary_print(match, done ? error : &ignored) && done;
    return done && (!signals_ending() || error_set(error, "interrupted after %ld of %ld games",
                                                   match->played, batch.count));
}

bool match_command(const Arguments *arguments, Error *error)
{
    Match *match = calloc(1, sizeof *match);
    if (!match)
        return error_system(error, "cannot start");
    match->arguments = arguments;
    const bool done =
        read_pilots(match, error) &&
        contest_open(&match->contest, arguments, match->pilots, match->count, error) &&
        fill_seats(match, error) && play_all(match, error);
    repeats_free(&match->repeats);
    contest_close(&match->contest);
    free(match);
    return done;
}
