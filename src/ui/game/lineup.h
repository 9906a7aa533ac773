/* Who played in a replay, in which colours, and how each of them did. The show and a contest's page
 * both introduce a game with this. */
#pragma once

#include "store/replay.h"

typedef struct {
    char name[SEAT_NAME_SIZE];
    Role role;
    int wins, score; /* over all the finished rounds */
    int rank;        /* in a contest's standings; 0 until somebody who knows it sets it */
} LineupSeat;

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
    LineupSeat seats[MAX_SEATS];
} Lineup;

/* Plays the replay through, and fails if it is damaged. */
bool lineup_read(Lineup *lineup, Source text, Error *error);

/* Returns a positive number if the first seat did better than the second, and 0 if they are level.
 */
int lineup_compare(const LineupSeat *first, const LineupSeat *second);

/* Lists the seats as a result shows them: from the best to the worst, unless the game's own words
 * on the ending count on their order. */
void lineup_list(const Lineup *lineup, int order[MAX_SEATS]);

/* Each of these writes a phrase: the result, such as "ace wins"; what a seat scored, such as
 * "12 points", which is empty in a game that is ranked by wins; and what was played, such as
 * "Melee · seed 7 · 2:00". */
void lineup_write_result(const Lineup *lineup, char out[SCENE_TEXT_SIZE]);
void lineup_write_score(const Lineup *lineup, int seat, char out[SCENE_TEXT_SIZE]);
void lineup_write_setting(const Lineup *lineup, char out[SCENE_TEXT_SIZE]);

/* Writes what the game says of a result that has no scores, such as "catch, fuel 5 to 4", or else
 * nothing. */
void lineup_write_ending(const Lineup *lineup, char out[SCENE_TEXT_SIZE]);
