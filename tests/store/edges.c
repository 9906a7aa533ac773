/* Whatever the game writes, it reads, even from a save that was edited to the edge of its ranges.
 */
#include "games/duel/duel.h"
#include "games/duel/rules.h"
#include "games/registry.h"
#include "store/replay.h"
#include "store/sample.h"
#include "store/save.h"
#include "support/test.h"

static void assert_opens_again(const Session *session)
{
    Buffer text = {0};
    Session copy;
    Error error;
    save_write(session, &text);
    MUST(save_read(&copy, file_source(session->game->name, &text), &error));
    session_close(&copy);
    buffer_free(&text);
}

TEST(a_duel_that_outruns_its_top_speed_is_saved_at_it)
{
    Session session = sample_session(&DUEL_GAME, (Setup){0}, "idle", "idle");
    Duel *duel = session.state;
    Error error;
    duel->balls[RED].body = (Body){{0.2, 0.02}, {2, 0}};
    duel->balls[BLUE].body = (Body){{1.1, -0.1}, {2, -2}};
    duel_step(duel, (Command[SIDES]){{.thrust = {1, 0}}});
    ck_assert(duel->balls[RED].body.vel.x > 2 && duel->balls[BLUE].body.pos.y < -0.1);
    MUST(save_store(&session, "edge.save", &error));
    session_close(&session);
    MUST(save_load(&session, "edge.save", &error));
    ASSERT_VEC(((const Duel *)session.state)->balls[RED].body.vel, 2, 0, 0);
    session_close(&session);
}

static Session edited_session(const Game *game, Rng *rng)
{
    const char *names[GAME_MAX_PILOTS + 2] = {PILOT_PERSON_NAME};
    const int count = 1 + game_pilot_names(game, names + 1);
    const char *red = names[rng_below(rng, 2) * rng_below(rng, count)];
    const Session session = sample_session(game, (Setup){0}, red, names[rng_below(rng, count)]);
    memset(session.state, 0, game->state_size);
    sample_scramble(game->schema, session.state, rng);
    for (int seat = 0; seat < session.seat_count; seat++)
        sample_scramble(session_memory_schema(&session, seat), session.seats[seat].memory, rng);
    return session;
}

TEST(any_save_plays_on_into_saves_and_replays_that_open)
{
    Rng rng = {3};
    for (const Game *const *game = GAMES; *game; game++) {
        for (int round = 0; round < 150; round++) {
            Session session = edited_session(*game, &rng);
            if (round % 3 == 0) {
                sample_record("edge.replay", &session, 20);
                REQUIRE(replay_is_valid("edge.replay"), "%s, round %d", (*game)->name, round);
            }
            for (int tick = 0; tick < 4; tick++) {
                sample_step(&session, &rng);
                assert_opens_again(&session);
            }
            session_close(&session);
        }
    }
}
