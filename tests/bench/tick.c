/* Plays duels between idle pilots for tick.sh to measure, and prints the number of ticks. */
#include "contest/match.h"
#include "games/duel/duel.h"
#include "games/duel/ladder/pilots.h"

#include <stdio.h>
#include <stdlib.h>

enum { GAME_COUNT = 10 };

int main(void)
{
    const Pilot pilots[] = {pilot_builtin(&PILOT_IDLE), pilot_builtin(&PILOT_IDLE)};
    long ticks = 0;
    for (uint64_t seed = 1; seed <= GAME_COUNT; seed++) {
        Session session;
        ContestResult result;
        Error error;
        const bool played =
            session_start(&session,
                          &(Setup){&DUEL_GAME, .seed = seed, .pilots = {pilots[0], pilots[1]}},
                          &error) &&
            match_play(&session, (StepObserver){0}, &result, &error);
        session_close(&session);
        if (!played) {
            fprintf(stderr, "%s\n", error.message);
            return EXIT_FAILURE;
        }
        ticks += result.report.ticks;
    }
    printf("%ld\n", ticks);
    return EXIT_SUCCESS;
}
