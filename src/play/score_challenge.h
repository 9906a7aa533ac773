/* The session that answers a score challenge.
 *
 * It is a plain game with a ScoreToBeat. Its state shows the rest of the challenge, so a save needs
 * only one line more. Its scores go to a board of that challenge alone, since whoever chose the
 * seed could otherwise fill the ordinary boards from an easy one. */
#pragma once

#include "games/score_challenge.h"
#include "play/session.h"

/* Starts the challenge's game. A failure leaves the session zeroed. */
bool score_challenge_start(Session *session, const ScoreChallenge *challenge, Pilot person,
                           Error *error);

/* Fails, and says why, unless the first seat has a score of its own, and any other seat has the
 * pilot that a challenge would give it. The next two functions need such a session. */
bool score_challenge_has_lone_score(const Session *session, Error *error);

/* Makes a game that is under way an answer to the challenge with that score. */
void score_challenge_attach(Session *session, int score, const char *by);

/* Returns a challenge with the setup of the present round, and no score. It points into `map`. */
ScoreChallenge score_challenge_recall(const Session *session, Buffer *map);

/* Fails, and says why, unless the round has a lone score, and is a plain game that one person has
 * played from its start. It does not ask whether the round is over. */
bool score_challenge_fits_session(const Session *session, Error *error);
