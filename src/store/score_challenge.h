/* Makes a score challenge from a game that has been played, and a game from a challenge.
 *
 * An answer to a challenge is a plain game with a ScoreToBeat. Its state shows the rest of the
 * challenge, so a save needs only one line more. Its scores go to a board of that challenge alone,
 * since whoever chose the seed could otherwise fill the ordinary boards from an easy one. */
#pragma once

#include "games/score_challenge.h"
#include "play/session.h"
#include "store/document.h"

/* Starts the challenge's game. A failure leaves the session zeroed. */
bool score_challenge_start(Session *session, const ScoreChallenge *challenge, Pilot person,
                           Error *error);

/* Fails, and says why, unless one person has played the round alone, or against the pilots that a
 * challenge would give their friend. It does not ask whether the round is over. */
bool score_challenge_fits_session(const Session *session, Error *error);

/* Each fills an empty document with the challenge to beat a result: that of the session, which must
 * fit and be over, or that of the last round that the replay finishes. `by` may be empty. Free the
 * document even if this fails. */
bool score_challenge_of_session(Document *document, const Session *session, const char *by,
                                Error *error);
bool score_challenge_of_replay(Document *document, Source source, Error *error);

/* For a save: writes the `challenge` line, if the session answers one. */
void score_challenge_write_line(const Session *session, Buffer *out);

/* Reads that line, which is the reader's current one, into a session that has its state. */
bool score_challenge_read_line(Reader *reader, Session *session);
