/* Who played in a replay, in which colours, and how each of them did. The show and a contest's page
 * both introduce a game with this. */
#pragma once

#include "store/replay.h"

typedef struct {
    char name[SEAT_NAME_SIZE];
    Role role;
    int wins, score; /* over all the finished rounds */
    bool forfeited;  /* in the last of them, which then gave it no score */
    int rank;        /* in a contest's standings; 0 until somebody who knows it sets it */
} SeatOverview;

typedef struct {
    const Game *game;
    char setting[SCHEMA_TEXT_SIZE]; /* what was played, such as the rule set; may be empty */
    long ticks;
    /* The ticks that are worth watching: all of them or, of a long game that one pilot flies alone,
     * the minute in which it scored most. */
    long start, end;
    int rounds;    /* that were finished */
    Report report; /* of the last of them; zero if the game has no contest */
    int seat_count;
    SeatOverview seats[MAX_SEATS];
} ReplayOverview;

/* Plays the replay through, and fails if it is damaged. */
bool overview_read(ReplayOverview *overview, Source text, Error *error);

/* Returns a positive number if the first seat did better than the second, and 0 if they are level.
 */
int overview_compare(const SeatOverview *first, const SeatOverview *second);

/* Lists the seats as a result shows them: from the best to the worst, unless the game's own words
 * on the ending count on their order. */
void overview_list(const ReplayOverview *overview, int order[MAX_SEATS]);

/* Each of these writes a phrase: the result, such as "ace wins"; what a seat scored, such as
 * "12 points" or "forfeit", which is empty in a game that is ranked by wins; and what was played,
 * such as "Melee · seed 7 · 2:00". */
void overview_write_result(const ReplayOverview *overview, char out[SCENE_TEXT_SIZE]);
void overview_write_score(const ReplayOverview *overview, int seat, char out[SCENE_TEXT_SIZE]);
void overview_write_setting(const ReplayOverview *overview, char out[SCENE_TEXT_SIZE]);

/* Writes what the game says of a result that has no scores, such as "catch, fuel 5 to 4", or else
 * nothing. */
void overview_write_ending(const ReplayOverview *overview, char out[SCENE_TEXT_SIZE]);
