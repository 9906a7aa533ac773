/* Rates the rounds of a challenge, from inside its room. A round is lost by whoever leaves it while
 * the other is at the controls; one that was waiting for the other counts for nobody. */
#pragma once

#include "arcade/submission.h"
#include "arcade/visitors.h"
#include "room/shared_game.h"

typedef struct {
    Limits limits;
    Visitor players[RATING_SEATS]; /* in any order */
    Submission submission;
} Referee;

/* For the room's options. It has no type if either is a guest, or the two are one player. */
GameListener referee_listener(Referee *referee);
