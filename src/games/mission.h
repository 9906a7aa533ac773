/* A mission and its file: a setup, a briefing, and a goal for each of three stars. */
#pragma once

#include "games/goal.h"

#define MISSION_FOLDER "missions"

enum {
    MISSION_FORMAT_VERSION = 2,
    MISSION_STARS = 3,
    MISSION_MAX_EDITION = 999,
    MISSION_MAX_STEPS = 8,
    MISSION_MAX_RATION = 99,
    /* The longest texts, in characters, that fit a banner in a window of 80 by 24. */
    MISSION_TITLE_LENGTH = 24,
    MISSION_BRIEF_LENGTH = 150,
    MISSION_LINE_LENGTH = 72, /* the limit for a step or the hint */
};

#define MISSION_TEXT_SIZE(length) (4 * (length) + 1)

/* A bit for each star. The lowest is the star for finishing. */
typedef unsigned StarSet;

/* An instruction that shows until it has been followed. */
typedef struct {
    char text[MISSION_TEXT_SIZE(MISSION_LINE_LENGTH)];
    MissionGoal until; /* ends the step; with no conditions, the step shows to the end */
} MissionStep;

typedef struct {
    char title[MISSION_TEXT_SIZE(MISSION_TITLE_LENGTH)];
    char chapter[MISSION_TEXT_SIZE(MISSION_TITLE_LENGTH)];
    char brief[MISSION_TEXT_SIZE(MISSION_BRIEF_LENGTH)];
    char hint[MISSION_TEXT_SIZE(MISSION_LINE_LENGTH)]; /* shows after a failure */
    Setup setup;             /* without the map and the person, which mission_setup() adds */
    Source map;              /* a part of the file; its text is NULL if there is none */
    bool unguarded, by_hand; /* the mission forbids the guard, or the target key */
    int ration;              /* the errands that the target key may fly; 0 for any number */
    /* Meeting the first wins; the others are judged at that moment. */
    MissionGoal goals[MISSION_STARS];
    MissionGoal limit; /* the mission is lost as soon as this does not hold */
    MissionStep steps[MISSION_MAX_STEPS];
    int step_count;
    int edition; /* 0 if the file names none, which stands for the first */
} Mission;

/* Reads and checks a mission. The source must outlive the mission. */
bool mission_read(Mission *mission, Source source, Error *error);

/* What a review wants to know of a mission's lines. */
typedef struct {
    Warnings *problems;
    /* Is shown each line of the briefing, the steps and the hint. */
    void (*review_text)(const Reader *line, const Game *game, Warnings *problems);
} MissionReview;

/* Reads the lines before the map, and goes on after a faulty one, which it leaves out. Returns
 * whether the setup is sure to be the one that the author meant. */
bool mission_read_for_review(Mission *mission, Source source, const MissionReview *review);

/* Checks that the mission is neither won nor lost in its first state. `name` is the file's. */
bool mission_check_start(const Mission *mission, const void *state, const char *name, Error *error);

/* Returns the first state of a game that no session plays, for the caller to free; NULL on failure.
 */
void *setup_first_state(Setup setup, Error *error);

/* Returns the setup with `person` in the first seat. The setup points into the mission. */
Setup mission_setup(const Mission *mission, Pilot person);

/* Returns the revision of the board for a try under that revision of the game's rules. It rises
 * with the rules and with the mission's edition, so that only like tries are compared. */
int mission_board_revision(const Mission *mission, int rules_revision);

/* Returns the time limit of the game in `state`, in seconds, if that can lose the mission and no
 * goal or limit speaks of it; else 0. A save keeps the limit of the rules that it began under. */
int mission_game_seconds(const Mission *mission, const void *state);

/* Whether a star or the limit depends on the counter of that name. */
bool mission_uses_counter(const Mission *mission, const char *counter);

int stars_count(StarSet stars);

/* Returns a static string with a ★ for each star that is earned and a ☆ for each other. */
const char *stars_text(StarSet stars);
