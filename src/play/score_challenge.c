#include "play/score_challenge.h"

#include "text/hash.h"
#include "text/utf8.h"

#include <string.h>

ScoreChallenge score_challenge_recall(const Session *session, Buffer *map)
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
void score_challenge_attach(Session *session, int score, const char *by)
{
    const Game *game = session->game;
    ScoreToBeat *to_beat = &session->to_beat;
    char stem[SCHEMA_TEXT_SIZE / 2]; /* leaves room for the rest of the board's name */
    Buffer map = {0};
    const ScoreChallenge challenge = score_challenge_recall(session, &map);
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
    score_challenge_attach(session, challenge->score, challenge->by);
    return true;
}

/* A replay has only the names of built-in pilots, so this goes by those too. */
bool score_challenge_has_lone_score(const Session *session, Error *error)
{
    const Game *game = session->game;
    if (!score_challenge_suits(game, error))
        return false;
    if (!game->outcome(session->state).board[0])
        return error_set(error, "this game has no score of one player");
    if (session_programs(session))
        return error_set(error, "a program flew in this game, and would not be in a friend's");
    for (int seat = 1; seat < session->seat_count; seat++)
        if (!game->pilots || session->seats[seat].pilot.builtin != game->pilots[0] ||
            strcmp(session->seats[seat].name, game->pilots[0]->name) != 0)
            return error_set(error, "%s played too, and would not be in a friend's game",
                             session->seats[seat].name);
    return true;
}

bool score_challenge_fits_session(const Session *session, Error *error)
{
    if (!score_challenge_has_lone_score(session, error))
        return false;
    return (session_people(session) == seat_bit(0) && !session->reseated && !session->attempt) ||
           error_set(error, "this is not a plain game that one person has played from its start");
}
