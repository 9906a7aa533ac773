/* Makes a score challenge from a game that has been played. */
#pragma once

#include "play/score_challenge.h"
#include "store/document.h"

/* Each fills an empty document with a challenge that `by` has set, which may be empty. A name in a
 * session or a replay is never used, since it may be that of an account. Free the document even if
 * this fails. */
bool score_challenge_document(Document *document, ScoreChallenge challenge, const char *by,
                              Error *error);

/* These make the challenge to beat a result: that of the session, which must fit and be over, or
 * that of the last round that the replay finishes. */
bool score_challenge_of_session(Document *document, const Session *session, const char *by,
                                Error *error);
bool score_challenge_of_replay(Document *document, Source source, const char *by, Error *error);
