/* Whole rounds of Melee with no screen, between pilots and models of people, for the tests and the
 * benchmark. The models play through a person's controls, with the guard and the aim assist. */
#pragma once

#include "games/melee/state.h"

typedef enum {
    PLAYER_PILOT,
    PLAYER_NEWCOMER,     /* points at the nearest thing twice a second, and forgets its momentum */
    PLAYER_TARGET_KEY,   /* presses nothing else */
    PLAYER_TARGET_BOOST, /* presses the target key, and boosts every four seconds */
    PLAYER_TARGET_LUNGE, /* presses the target key, and boosts whenever that starts a chase */
    PLAYER_PRACTISED,    /* thinks like the hard pilot, in eight directions and 0.25 s late */
    /* The remaining players try to crash. */
    PLAYER_RANDOM, /* any key or click, and many boosts */
    PLAYER_DIVER,  /* boosts at a wall or a corner */
    PLAYER_RAMMER, /* boosts at the nearest mine */
    PLAYER_COUNT,
} Player;

typedef struct {
    uint64_t seed;
    int ball_count;
    int ticks; /* 0 for the whole round */
    bool unguarded;
    int revision; /* 0 for the newest */
    Player players[MAX_SEATS];
    Difficulty difficulties[MAX_SEATS]; /* for the seats that pilots fly */
} Trial;

typedef struct {
    Melee melee;          /* the state at the end */
    int unexcused;        /* crashes, other than after a bump that left the ball unable to stop */
    int longest_lull;     /* the most ticks without a catch */
    int changed_commands; /* each changed command is a line of a replay */
    int early_leader;     /* the leader after two thirds of the round, or NO_SEAT in a tie */
    int late_leads;       /* how often the lead has gone to another ball since then */
} TrialResult;

void trial_play(const Trial *trial, TrialResult *result);
