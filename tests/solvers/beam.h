/* A beam search for the keys that earn a mission's three stars, in a game of steady taps. */
#pragma once

#include "support/solution.h"

typedef struct {
    const int *actions; /* the actions to choose from, besides pressing no key */
    int action_count;
    bool (*is_hopeless)(const MissionPlay *play); /* asked only while the attempt runs */
    double (*worth)(const MissionPlay *play);
    /* The beam keeps only one of two plays that are alike, so that it stays varied. */
    bool (*are_alike)(const MissionPlay *a, const MissionPlay *b);
} BeamGame;

/* Returns the condition of any star that bounds the counter in that direction, or NULL. */
const Condition *beam_wanted(const Mission *mission, const char *counter, bool at_least);

/* Whether beam_wanted() finds a condition, and that condition does not hold at present. */
bool beam_unmet(const MissionPlay *play, const char *counter, bool at_least);

/* Takes the arguments MISSION [WIDTH [WAIT]], prints the keys, and returns the exit status. */
int beam_main(const BeamGame *game, int argc, char **argv);
