/* Score challenges on the game screen: playing one, and making one from a result. */
#pragma once

#include "ui/game/game_screen.h"

/* The key for a code may also be one that plays, so it is ignored for this long after play stops.
 */
#define STRAY_KEY_SECONDS 0.8

typedef struct {
    GameScreen *screen;
    bool resumed;
    bool has_best; /* the player has finished this challenge before the present round */
    int best;
    double ended_at; /* the time at which the last round ended */
} ChallengeRun;

/* Adds a listener to a plain local game. If the game answers a challenge, the listener shows the
 * score to beat and the verdict, and starts each round from the same seed. */
void challenge_run_open(ChallengeRun *run, GameScreen *screen, bool resumed);

/* Handles the key that makes a challenge of the result, and the one that starts a paused challenge
 * again. challenge_run_offer_keys() adds them to the banner. */
Transition challenge_run_event(ChallengeRun *run, const Event *event);
void challenge_run_offer_keys(const ChallengeRun *run);
