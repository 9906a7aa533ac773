#include "store/score_challenge.h"

#include "store/replay.h"
#include "text/hash.h"
#include "text/utf8.h"

#include <string.h>

/* Returns a challenge with the setup of the present round, and no score. It points into `map`. */
static ScoreChallenge recall_challenge(const Session *session, Buffer *map)
{
    ScoreChallenge challenge = {session_recall(session, map)};
    challenge.setup.map = NULL;
    if (session->game->maps)
        utf8_format(challenge.level, sizeof challenge.level, "%s",
                    session->game->summary(session->state).setting);
    challenge.map = (Source){NULL, map->data, map->size};
    return challenge;
}

/* Challenges that differ only in their score or their setter are the same game, and share a board.
 * Scores are stored under this hash, so it must not change. */
static void set_score_to_beat(Session *session, int score, const char *by)
{
    const Game *game = session->game;
    ScoreToBeat *to_beat = &session->to_beat;
    char stem[SCHEMA_TEXT_SIZE / 2]; /* leaves room for the rest of the board's name */
    Buffer map = {0};
    const ScoreChallenge challenge = recall_challenge(session, &map);
    const Setup *setup = &challenge.setup;
    uint64_t hash = hash_word(hash_text(HASH_START, game->name), setup->seed);
    const int choices[] = {setup->rule_set, setup->revision, setup->ship, setup->difficulty,
                           setup->seat_count};
    for (int i = 0; i < COUNT_OF(choices); i++)
        hash = hash_word(hash, (uint64_t)choices[i]);
    hash = hash_text(hash, map.size > 0 ? map.data : challenge.level);
    utf8_format(stem, sizeof stem, "%s",
                game->rule_sets ? game->rule_sets[setup->rule_set] : challenge.level);
    utf8_format(to_beat->board, sizeof to_beat->board, "%s challenge-%08x", stem,
                (unsigned)(hash & UINT32_MAX));
    utf8_format(to_beat->by, sizeof to_beat->by, "%s", by);
    to_beat->score = score;
    buffer_free(&map);
}

bool score_challenge_start(Session *session, const ScoreChallenge *challenge, Pilot person,
                           Error *error)
{
    Source map;
    const Setup setup = score_challenge_setup(challenge, person, &map);
    if (!session_start(session, &setup, error))
        return false;
    set_score_to_beat(session, challenge->score, challenge->by);
    return true;
}

/* A replay has only the pilots' names, so this goes by those. */
static bool has_lone_score(const Session *session, Error *error)
{
    const Game *game = session->game;
    if (!score_challenge_suits(game, error))
        return false;
    if (!game->outcome(session->state).board[0])
        return error_set(error, "this game has no score of one player");
    for (int seat = 1; seat < session->seat_count; seat++)
        if (!game->pilots || strcmp(session->seats[seat].name, game->pilots[0]->name) != 0)
            return error_set(error, "%s played too, and would not be in a friend's game",
                             session->seats[seat].name);
    return true;
}

bool score_challenge_fits_session(const Session *session, Error *error)
{
    if (!has_lone_score(session, error))
        return false;
    return (session_people(session) == seat_bit(0) && !session->reseated && !session->attempt) ||
           error_set(error, "this is not a plain game that one person has played from its start");
}

bool score_challenge_of_session(Document *document, const Session *session, const char *by,
                                Error *error)
{
    const Game *game = session->game;
    Buffer map = {0};
    ScoreChallenge challenge = recall_challenge(session, &map);
    challenge.score = game->outcome(session->state).score;
    utf8_format(challenge.by, sizeof challenge.by, "%s", by);
    document->kind = DOCUMENT_CHALLENGE;
    utf8_format(document->name, sizeof document->name, "%s",
                game->maps ? challenge.level : game->name);
    buffer_clear(&document->text);
    score_challenge_write(&challenge, &document->text);
    const bool written = !map.failed && !document->text.failed;
    buffer_free(&map);
    /* A save that was edited may hold a game that no challenge can. */
    return written ? score_challenge_read(&challenge, document_source(document), error)
                   : error_set(error, "there is no memory left for the challenge");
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
                               Error *error)
{
    const char *name = session->seats[0].name;
    if (!has_lone_score(session, error))
        return false;
    if (!from_start)
        return error_set(error, "its game does not begin from a seed alone, as a challenge would");
    return score_challenge_of_session(document, session,
                                      strcmp(name, PILOT_PERSON_NAME) == 0 ? "" : name, error);
}

static bool challenge_of_last_round(Document *document, Replay *replay, Error *error)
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
            made = challenge_of_round(document, session, from_start, error);
    }
    return made;
}

bool score_challenge_of_replay(Document *document, Source source, Error *error)
{
    Replay replay;
    Error why;
    bool made = replay_open(&replay, source, error);
    if (made) {
        const bool found = challenge_of_last_round(document, &replay, &why);
        made = replay_check(&replay, error) &&
               (found ||
                error_set(error, "%s: %s", source.name ? source.name : "the replay", why.message));
    }
    replay_close(&replay);
    return made;
}

void score_challenge_write_line(const Session *session, Buffer *out)
{
    if (!session_is_challenge(session))
        return;
    buffer_printf(out, "challenge %d", session->to_beat.score);
    buffer_word(out, session->to_beat.by);
    buffer_put(out, "\n");
}

bool score_challenge_read_line(Reader *reader, Session *session)
{
    char by[SCHEMA_TEXT_SIZE];
    int score = 0;
    Error why;
    if (!reader_form(reader, "challenge SCORE BY") ||
        !reader_int(reader, 1, "the score", 0, SCORE_CHALLENGE_MAX_SCORE, &score))
        return false;
    if (!has_lone_score(session, &why))
        return reader_fail(reader, "%s", why.message);
    reader_text(reader, 2, by, sizeof by);
    set_score_to_beat(session, score, by);
    return true;
}
