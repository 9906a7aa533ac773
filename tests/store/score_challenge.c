/* A score challenge's file, and the way from a game to a challenge and back. */
#include "store/score_challenge.h"
#include "games/assets.h"
#include "games/registry.h"
#include "games/voyage.h"
#include "store/sample.h"
#include "store/save.h"
#include "support/test.h"
#include "text/utf8.h"

#include <stdlib.h>

static Source source_of(const char *text)
{
    return (Source){"c", text, strlen(text)};
}

static Session start_text(const char *text)
{
    ScoreChallenge challenge;
    Session session;
    Error error;
    MUST(score_challenge_read(&challenge, source_of(text), &error));
    MUST(score_challenge_start(&session, &challenge, pilot_person(true, true), &error));
    return session;
}

TEST(the_fixtures_open_and_are_written_back_unchanged)
{
    static const char *const names[] = {FIXTURES "v1-level.challenge",
                                        FIXTURES "v1-melee.challenge", FIXTURES "v1.challenge"};
    ScoreChallenge challenge;
    Error error;
    for (int i = 0; i < COUNT_OF(names); i++) {
        const char *text = test_read_file(names[i]);
        Buffer written = {0};
        MUST(score_challenge_read(&challenge, source_of(text), &error));
        score_challenge_write(&challenge, &written);
        ck_assert_str_eq(written.data, text);
        buffer_free(&written);
    }
    const Setup *setup = &challenge.setup;
    ck_assert(setup->seed == UINT64_MAX && setup->ship == 2 && setup->difficulty == 1);
    ck_assert(setup->revision == 3 && challenge.score == 12400);
    ck_assert_str_eq(challenge.by, "Ann Lee");
}

TEST(a_board_is_pinned_and_depends_on_the_game_alone)
{
    static const char *const cases[][2] = {
        {"game melee\nseed 7\nscore 1", "easy challenge-a7ac27da"},
        {"\xef\xbb\xbfSCORE = 9\r\nby: Bo\r\nSeed\t7\r\nplayers 6\r\ngame Melee\r\n",
         "easy challenge-a7ac27da"},
        {"game melee\nseed 8\nscore 1", "easy challenge-dd64c09f"},
        {"game bounce\nlevel LOB\nscore 1", "lob challenge-d28123fc"},
        {"game bounce\nscore 1\nmap\nfuel .5 .5", "level challenge-05b06c23"},
        {"game bounce\nscore 1\nmap\n# the same\nfuel 0,5 0,5\nsolution 3 4",
         "level challenge-05b06c23"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Session session = start_text(cases[i][0]);
        ck_assert_str_eq(session_outcome(&session).board, cases[i][1]);
        session_close(&session);
    }
}

TEST(a_bad_challenge_is_refused_with_the_line_and_the_cause)
{
    static const char *const cases[][2] = {
        {"seed 1\nscore 1", "c:2: there is no game"},
        {"game melee\nscore 1", "c:2: there is no seed"},
        {"game melee\nseed 1", "there is no score"},
        {"game bounce\nscore 1", "there is no level"},
        {"seed 1\ngame duel\nscore 1", "c:2: a duel is won or lost, and has no score"},
        {"game melee\nseed 1\nseed 2", "c:3: a second `seed`"},
        {"game melee\nsead 1", "c:2: unknown keyword `sead`"},
        {"revision 3\ngame asteroids\nrules timed", "c:1: revision 3 of these rules needs a newer"},
        {"game asteroids\nseed 1\ndifficulty 2", "c:3: `difficulty` does not go with the rules"},
        {"game asteroids\nseed 1\nplayers 2\nscore 1", "c:3: "},
        {"game asteroids\nrules voyage\nseed 1\nship ark", "c:4: unknown ship `ark`"},
        {"game bounce\nseed 1", "c:2: `seed` does not go with the game bounce"},
        {"game bounce\nlevel lob\nscore 0", "c:3: "},
        {"game bounce\nlevel sandbox\nscore 1", "c:2: no built-in level is called `sandbox`"},
        {"game bounce\nscore 1\nmap\nfuel 1 1\nfuel 2 2", "c:5: "},
        {"spaceballs-challenge 2\n", "c:1: "},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ScoreChallenge challenge;
        Error error;
        REQUIRE(!score_challenge_read(&challenge, source_of(cases[i][0]), &error), "%s",
                cases[i][0]);
        ASSERT_CONTAINS(error.message, cases[i][1]);
    }
}

/* Plays on a little, so that the challenge cannot come from the first state. */
static void check_same_start(Session *session, uint64_t start_hash, Rng *rng)
{
    Document document = {0};
    Error error;
    for (int tick = 0; tick < 30; tick++)
        sample_step(session, rng);
    MUST(score_challenge_fits_session(session, &error));
    MUST(score_challenge_of_session(&document, session, "#1", &error));
    Session friend = start_text(document.text.data);
    REQUIRE(session_hash(&friend) == start_hash && friend.revision == session->revision, "%s",
            document.text.data);
    session_close(&friend);
    document_free(&document);
}

TEST(a_friend_gets_the_very_game_under_every_rule_set_and_revision)
{
    Rng rng = {1};
    for (const Game *const *each = GAMES; *each; each++) {
        const Game *game = *each;
        for (int i = 0; game->ranking == RANK_HIGHEST && i < 48; i++) {
            Setup setup = {game, .rule_set = i % game_rule_set_count(game), .seed = rng_next(&rng),
                           .pilots = {pilot_person(true, true)}};
            setup.revision = 1 + rng_below(&rng, game_revision(game, setup.rule_set));
            if (game->seats.min > 1)
                setup.seat_count = game->seats.min + rng_below(&rng, 7);
            if (voyage_is_chosen(game, setup.rule_set)) {
                setup.ship = rng_below(&rng, catalog_count(game->voyage, CATALOG_SHIPS));
                setup.difficulty = rng_below(&rng, catalog_count(game->voyage, CATALOG_LEVELS));
            }
            Session session;
            Error error;
            MUST(session_start(&session, &setup, &error));
            check_same_start(&session, session_hash(&session), &rng);
            session_close(&session);
        }
    }
}

TEST(a_level_is_named_if_it_is_built_in_and_else_sent_without_its_solution)
{
    const Game *game = registry_find("bounce");
    for (int i = 0; assets_at("levels", i); i++) {
        const Source *level = assets_at("levels", i);
        for (int own = 0; own < 2; own++) {
            const Source map = {own ? "mine" : level->name, level->text, level->size};
            Session session = sample_session(game, (Setup){.map = &map}, "you", NULL);
            const uint64_t hash = session_hash(&session);
            Document document = {0};
            Error error;
            session_input(&session, 0, (Input){INPUT_TAP, 4}); /* a throw */
            session_tick(&session, &error);
            MUST(score_challenge_of_session(&document, &session, "", &error));
            ck_assert((strstr(document.text.data, "\nmap\n") != NULL) == own);
            ck_assert_ptr_null(strstr(document.text.data, "solution"));
            Session friend = start_text(document.text.data);
            ck_assert_uint_eq(session_hash(&friend), hash);
            session_close(&friend);
            session_close(&session);
            document_free(&document);
        }
    }
}

TEST(a_replay_gives_the_challenge_of_its_last_finished_round_or_says_why_not)
{
    static const char *const cases[][2] = {
        {"v1-asteroids-classic", "rules classic\nrevision 1\nseed "},
        {"v1-bounce-levels", "game bounce\nrevision 1\nlevel "},
        {"v1-duel-series", "a duel is won or lost"},
        {"v4-melee", "its game is not finished"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char path[FILE_PATH_SIZE];
        Document document = {0};
        Error error;
        utf8_format(path, sizeof path, FIXTURES "%s.replay", cases[i][0]);
        const bool made =
            score_challenge_of_replay(&document, source_of(test_read_file(path)), "", &error);
        ck_assert(made == (i < 2));
        ASSERT_CONTAINS(made ? document.text.data : error.message, cases[i][1]);
        document_free(&document);
    }
}

TEST(a_replay_that_begins_midway_gives_no_challenge)
{
    Session session = start_text("game asteroids\nrules classic\nseed 3\nscore 1");
    Document document = {0};
    Error error;
    void *before = malloc(session.game->state_size);
    while (!session_over(&session)) {
        memcpy(before, session.state, session.game->state_size);
        session_tick(&session, &error);
    }
    session_rewind(&session, before);
    sample_record("midway.replay", &session, 1);
    free(before);
    ck_assert(!score_challenge_of_replay(&document, source_of(test_read_file("midway.replay")), "",
                                         &error));
    ASSERT_CONTAINS(error.message, "does not begin from a seed");
    session_close(&session);
}

TEST(a_saved_challenge_is_still_one)
{
    static const char *const names[] = {FIXTURES "v1-level.challenge",
                                        FIXTURES "v1-melee.challenge", FIXTURES "v1.challenge"};
    Session resumed;
    Error error;
    for (int i = 0; i < COUNT_OF(names); i++) {
        Session session = start_text(test_read_file(names[i]));
        MUST(save_store(&session, "saved", &error) && save_load(&resumed, "saved", &error));
        ck_assert_str_eq(resumed.to_beat.board, session.to_beat.board);
        ck_assert_int_eq(resumed.to_beat.score, session.to_beat.score);
        session_close(&resumed);
        session_close(&session);
    }
    MUST(save_load(&resumed, FIXTURES "v9-challenge.save", &error));
    ck_assert_str_eq(resumed.to_beat.board, "voyage challenge-b8fb7e82");
    ck_assert_str_eq(resumed.to_beat.by, "Ann Lee");
    session_close(&resumed);
}

TEST(a_saved_duel_cannot_claim_to_be_a_challenge)
{
    Session session = sample_session(registry_find("duel"), (Setup){0}, "you", "idle");
    Error error;
    session.to_beat = (ScoreToBeat){"forged", 1};
    MUST(save_store(&session, "saved", &error));
    session_close(&session);
    ck_assert(!save_load(&session, "saved", &error));
    ASSERT_CONTAINS(error.message, "no score to beat");
}
