#include "store/score_challenge.h"

#include "store/replay.h"
#include "text/utf8.h"

bool score_challenge_document(Document *document, ScoreChallenge challenge, const char *by,
                              Error *error)
{
    const Game *game = challenge.setup.game;
    utf8_format(challenge.by, sizeof challenge.by, "%s", by);
    document->kind = DOCUMENT_CHALLENGE;
    utf8_format(document->name, sizeof document->name, "%s",
                game->maps ? challenge.level : game->name);
    buffer_clear(&document->text);
    score_challenge_write(&challenge, &document->text);
    /* A save that was edited may hold a game that no challenge can. */
    return document->text.failed ? error_system(error, "cannot make a challenge")
                                 : document_validate(document, error);
}

bool score_challenge_of_session(Document *document, const Session *session, const char *by,
                                Error *error)
{
    Buffer map = {0};
    ScoreChallenge challenge = score_challenge_recall(session, &map);
    challenge.score = session->game->outcome(session->state).score;
    const bool made = map.failed ? error_system(error, "cannot make a challenge")
                                 : score_challenge_document(document, challenge, by, error);
    buffer_free(&map);
    return made;
}

/* Whether the session stands at the first state of the setup that it recalls. A level settles its
 * whole game, so any state of one will do. */
static bool is_at_start(const Session *session)
{
    Buffer map = {0};
    Session start = {0};
    Error ignored;
    if (session->game->maps)
        return true;
    const Setup setup = session_recall(session, &map);
    const bool same =
        session_start(&start, &setup, &ignored) && session_hash(&start) == session_hash(session);
    session_close(&start);
    buffer_free(&map);
    return same;
}

static bool challenge_of_round(Document *document, const Session *session, bool from_start,
                               const char *by, Error *error)
{
    if (!score_challenge_has_lone_score(session, error))
        return false;
    if (!from_start)
        return error_set(error, "its game does not begin from a seed alone, as a challenge would");
    return score_challenge_of_session(document, session, by, error);
}

static bool challenge_of_last_round(Document *document, Replay *replay, const char *by,
                                    Error *error)
{
    const Session *session = &replay->session;
    if (!score_challenge_suits(session->game, error))
        return false;
    bool made = error_set(error, "its game is not finished, so there is no score to beat");
    bool from_start = is_at_start(session);
    for (bool was_over = session_over(session); replay_step(replay);
         was_over = session_over(session)) {
        if (session->snapshot || session->new_round)
            from_start = is_at_start(session);
        if (session_over(session) && !was_over)
            made = challenge_of_round(document, session, from_start, by, error);
    }
    return made;
}

bool score_challenge_of_replay(Document *document, Source source, const char *by, Error *error)
{
    Replay replay;
    Error why;
    bool made = replay_open(&replay, source, error);
    if (made) {
        const bool found = challenge_of_last_round(document, &replay, by, &why);
        made = replay_check(&replay, error) &&
               (found ||
                error_set(error, "%s: %s", source.name ? source.name : "the replay", why.message));
    }
    replay_close(&replay);
    return made;
}
