/* What a mission asks for: bounds on counters, such as "fuel at least 3 and time at most 12". */
#pragma once

#include "engine/body.h"
#include "games/game.h"

enum { GOAL_MAX_CONDITIONS = 3, GOAL_MAX_COUNTERS = 32, GOAL_TEXT_SIZE = 48 };

/* The counters that every game has. They describe how it was played, so they are not in its
 * state. */
typedef struct {
    int ticks;
    int guard;  /* the times that the guard has corrected the thrust */
    int target; /* the times that the target key has started to fly or aim */
    int keys;   /* the keys and clicks; only the target key counts again when it is repeated */
    int engine_ticks; /* the ticks with any thrust, including the guard's */
} PlayCounts;

typedef struct {
    const Counter *counter;
    bool reads_play_counts; /* the counter reads the PlayCounts instead of the game's state */
    bool at_least;          /* `bound` is a minimum; otherwise it is a maximum */
    double bound;
} Condition;

/* A goal holds when all of its conditions do, so a goal with no conditions always holds. */
typedef struct {
    Condition conditions[GOAL_MAX_CONDITIONS];
    int count;
    int line; /* in the mission's file; 0 if there is none */
} MissionGoal;

/* Lists the condition `none` on each counter that the game's goals can use. Returns their number.
 */
int goal_list_counters(const Game *game, Condition list[GOAL_MAX_COUNTERS]);

/* Adds the conditions that the text states. The caller adds the file and line to an error. */
bool goal_parse(MissionGoal *goal, const Game *game, const char *text, Error *error);

bool goal_holds(const MissionGoal *goal, const void *state, const PlayCounts *counts);

/* Whether a condition of the goal is on the counter of that name. */
bool goal_uses_counter(const MissionGoal *goal, const char *counter);

/* Returns the seconds of the goal's tightest `time at most`, or INFINITY. */
double goal_deadline(const MissionGoal *goal);

/* Returns the present value of the condition's counter. */
double condition_value(const Condition *condition, const void *state, const PlayCounts *counts);

bool condition_holds(const Condition *condition, const void *state, const PlayCounts *counts);

/* Whether no further play can end with the condition holding. `in_series` says that other
 * rounds may follow this one. */
bool condition_is_lost(const Condition *condition, const void *state, const PlayCounts *counts,
                       bool in_series);

/* Describes the condition in a few words, such as "within 12 s". */
void condition_describe(const Condition *condition, char out[GOAL_TEXT_SIZE]);

/* Says by how much a condition that does not hold is missed, such as "2 left". */
void condition_describe_miss(const Condition *condition, const void *state,
                             const PlayCounts *counts, char out[GOAL_TEXT_SIZE]);

/* Says how far a count has come, such as "2 so far", or how much is left of an allowance, such as
 * "3 left" of the keys. Returns false if there is neither to tell. */
bool condition_describe_progress(const Condition *condition, const void *state,
                                 const PlayCounts *counts, char out[GOAL_TEXT_SIZE]);

/* Appends the descriptions of the goal's conditions, separated by commas. */
void goal_describe(const MissionGoal *goal, char *out, size_t size);
