/* A mission and its file: a setup, a briefing, and a goal for each of three stars. */
#pragma once

#include "games/goal.h"

#define MISSION_FOLDER "missions"

enum {
    MISSION_FORMAT_VERSION = 1,
    MISSION_STARS = 3,
    MISSION_MAX_STEPS = 8,
    /* The most characters, which fit a banner in a window of 80 by 24. */
    MISSION_TITLE_LENGTH = 24,
    MISSION_BRIEF_LENGTH = 150,
    MISSION_LINE_LENGTH = 72, /* of a step or the hint */
};

#define MISSION_TEXT_SIZE(length) (4 * (length) + 1)

/* A bit for each star, the first for finishing. */
typedef unsigned StarSet;

/* An instruction that shows until it has been followed. */
typedef struct {
    char text[MISSION_TEXT_SIZE(MISSION_LINE_LENGTH)];
    MissionGoal until; /* with no conditions, it shows to the end */
} MissionStep;

typedef struct {
    char title[MISSION_TEXT_SIZE(MISSION_TITLE_LENGTH)];
    char chapter[MISSION_TEXT_SIZE(MISSION_TITLE_LENGTH)];
    char brief[MISSION_TEXT_SIZE(MISSION_BRIEF_LENGTH)];
    char hint[MISSION_TEXT_SIZE(MISSION_LINE_LENGTH)]; /* shows after a failure */
    Setup setup;                      /* but for the map and the person; see mission_setup() */
    Source map;                       /* a part of the file; its text is NULL if there is none */
    bool unguarded, by_hand;          /* the guard, or the target key, cannot be had */
    MissionGoal goals[MISSION_STARS]; /* the first ends it, and the others are judged then */
    MissionGoal limit;                /* it is lost once this does not hold */
    MissionStep steps[MISSION_MAX_STEPS];
    int step_count;
    int goal_line, limit_line; /* in the file */
} Mission;

/* The source must outlive the mission. */
bool mission_read(Mission *mission, Source source, Error *error);

/* It points into the mission. */
Setup mission_setup(const Mission *mission, Pilot person);

/* Whether actions of that kind can be had. */
bool mission_allows(const Mission *mission, ActionKind kind);

/* Whether a star or the limit depends on the counter of that name. */
bool mission_counts(const Mission *mission, const char *counter);

int stars_count(StarSet stars);

/* A star or a dot for each. Valid for ever. */
const char *stars_text(StarSet stars);
