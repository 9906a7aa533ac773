/* Results that are accepted give no more games than they hold, standings that print, and best
 * games that differ. */
#include "contest/best_games.h"
#include "contest/standings_json.h"
#include "contest/standings_text.h"
#include "fuzz/exercise.h"

static void drop(void *context, const Candidate *candidate)
{
    (void)context;
    (void)candidate;
}

/* A best game has a leader who played to the end and, unless it flew alone, a rival who did. */
static bool secure(void *context, Candidate *candidate, BestGame *game)
{
    const Schedule *schedule = context;
    const int finishers = schedule->seats - seats_count(candidate->forfeited);
    (void)game;
    require(!seats_have(candidate->forfeited, candidate->leader));
    require(finishers >= int_min(2, schedule->seats));
    return true;
}

static void pick_best(BestSearch *search, const Standings *standings)
{
    static BestGames best;
    best_search_pick(search, standings, &best);
    for (int i = 0; i < best.count; i++)
        for (int j = 0; j < i; j++)
            require(schedule_index(search->schedule, best.games[i].pairing) !=
                    schedule_index(search->schedule, best.games[j].pairing));
    best_search_shortlist(search);
    require(search->pinned.count <= BEST_SHORTLIST_SIZE);
    best_search_free(search);
}

static void print_standings(ResultsFile *results)
{
    static Pilot pilots[TOURNAMENT_MAX_PILOTS];
    Schedule schedule = results->terms.schedule;
    Tournament tournament;
    BestSearch search = {&schedule, &schedule, drop, secure};
    Buffer rows = {0};
    Buffer text = {0};
    PlayedGame played;
    Error error;
    for (int i = 0; i < schedule.count; i++)
        pilots[i].text = results->terms.pilots[i].text;
    require(tournament_start(&tournament, schedule, pilots, NULL, &error));
    for (long i = 0; i < results->selected_count; i++) {
        results_read(results, i, &played);
        require(schedule_index(&schedule, played.pairing) == results->selected[i].index);
        require(played.key == results_key(&results->terms, &played));
        best_search_add(&search, &played, (Recording){RECORDING_OWN});
        tournament_add(&tournament, played.pairing, &played.result);
        standings_write_game_json(&tournament, played.pairing, &played.result, played.replay,
                                  &rows);
    }
    const Standings standings = standings_of(&tournament);
    for (int i = 0; i < schedule.count; i++)
        require(!(standings.figures[i][FIGURE_ELO].interval.low >
                  standings.figures[i][FIGURE_ELO].interval.high));
    standings_write(&standings, 80, &text);
    standings_write_json(&standings, &text);
    pick_best(&search, &standings);
    tournament_free(&tournament);
    buffer_free(&rows);
    buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    static ResultsFile results;
    int numbers[TOURNAMENT_MAX_PILOTS];
    Error error;
    const bool opened = results_open(&results, exercise_source(bytes, count), &error);
    if (opened)
        require(results_compare_pilots(&results.terms, &results.terms, numbers, &error));
    if (opened && results_select(&results, &results.terms.schedule, &error)) {
        require(results.selected_count <= results.games && results.complete_bytes <= count);
        print_standings(&results);
    } else {
        exercise_refusal(&error);
    }
    results_close(&results);
    return 0;
}
