/* Makes a score challenge from a game that has been played. */
#pragma once

#include "play/score_challenge.h"
#include "store/document.h"

/* Each fills an empty document with the challenge to beat a result: that of the session, which must
 * fit and be over, or that of the last round that the replay finishes. `by` may be empty. Free the
 * document even if this fails. */
bool score_challenge_of_session(Document *document, const Session *session, const char *by,
                                Error *error);
bool score_challenge_of_replay(Document *document, Source source, Error *error);
