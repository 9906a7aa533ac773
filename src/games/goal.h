/* What a mission asks for: bounds on counters, such as "fuel at least 3 and time at most 12". */
#pragma once

#include "engine/body.h"
#include "games/game.h"

enum { GOAL_MAX_CONDITIONS = 3, GOAL_TEXT_SIZE = 48 };

/* The counters that every game has. They are about the play, so no state holds them. */
typedef struct {
    int ticks;
    int guard;  /* times that the guard has stepped in */
    int target; /* times that the target key has taken over */
} PlayCounts;

typedef struct {
    const Counter *counter;
    bool of_play; /* it reads the PlayCounts, and not the state */
    bool at_least;
    double bound;
} Condition;

/* All of its conditions must hold, so one with none always does. */
typedef struct {
    Condition conditions[GOAL_MAX_CONDITIONS];
    int count;
} MissionGoal;

/* Adds the conditions that the text states. The error names no place. */
bool goal_parse(MissionGoal *goal, const Game *game, const char *text, Error *error);

bool goal_holds(const MissionGoal *goal, const void *state, const PlayCounts *counts);

bool goal_counts(const MissionGoal *goal, const char *counter);

bool condition_holds(const Condition *condition, const void *state, const PlayCounts *counts);

/* In a few words, such as "within 12 s". */
void condition_describe(const Condition *condition, char out[GOAL_TEXT_SIZE]);

/* Appends those of all its conditions. */
void goal_describe(const MissionGoal *goal, char *out, size_t size);
