/* Results that are accepted give as many games as they claim, and standings that print. */
#include "contest/results.h"
#include "contest/standings.h"
#include "fuzz/exercise.h"
#include "games/registry.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    static ResultsFile results;
    static Tournament tournament;
    static Pilot pilots[TOURNAMENT_MAX_PILOTS];
    Buffer rows = {0};
    Buffer text = {0};
    PlayedGame played;
    Error error;
    if (!results_open(&results, registry_game_with(CAPABILITY_CONTEST),
                      exercise_source(bytes, count), &error)) {
        exercise_refusal(&error);
        return 0;
    }
    for (int i = 0; i < results.terms.schedule.count; i++)
        pilots[i].text = results.terms.entrants[i].text;
    memset(&tournament, 0, sizeof tournament);
    tournament.schedule = results.terms.schedule;
    tournament.pilots = pilots;
    while (results_next(&results, &played)) {
        tournament_add(&tournament, played.pairing, &played.result);
        standings_write_game_json(&tournament, played.pairing, &played.result, played.replay,
                                  &rows);
    }
    require(tournament.played == results.games && results.complete_bytes <= count);
    const Standings standings = standings_of(&tournament);
    for (int i = 0; i < results.terms.schedule.count; i++)
        require(standings.ratings[i].interval.low <= standings.ratings[i].interval.high);
    standings_write(&standings, &text);
    standings_write_json(&standings, &rows, &text);
    buffer_free(&rows);
    buffer_free(&text);
    return 0;
}
