/* Every kind of event gets its effect, in whole games that pilots play. */
#include "games/assets.h"
#include "games/bounce/rules.h"
#include "games/registry.h"
#include "play/session.h"
#include "store/sample.h"
#include "support/test.h"

#include <stdlib.h>

static const char *const KINDS[] = {"pickup", "pulse",    "graze", "debris", "explosion",
                                    "catch",  "firework", "bump",  "word"};

static Scene scene;

/* Returns a line such as "pickup +1" for each effect that began. Also checks that flashes keep to
 * their limit. */
static const char *effects_seen(const char *name, const char *map, int seeds, int ticks)
{
    static Buffer seen;
    const Game *game = registry_find(name);
    void *before = malloc(game->state_size);
    for (int seed = 1; seed <= seeds; seed++) {
        Setup setup = {game, .seed = (uint64_t)seed};
        Session session;
        Effects effects = {0};
        Error error;
        int flashed_at = -TICKS_PER_SECOND;
        for (int seat = 0; game->preview[seat]; seat++)
            setup.pilots[seat] = pilot_builtin(game->preview[seed % 2 ? seat : 0]);
        if (map)
            setup.map = assets_at(game->maps->folder, assets_find(game->maps->folder, map));
        MUST(session_start(&session, &setup, &error));
        for (int tick = 0; tick < ticks && !session_over(&session); tick++) {
            memcpy(before, session.state, game->state_size);
            session_tick(&session, &error);
            game->add_effects(before, session.state, &effects);
            for (const Effect *effect = effects.running; effect < effects.running + effects.count;
                 effect++) {
                if (effect->age == 0)
                    buffer_printf(&seen, "%s %s\n", KINDS[effect->kind], effect->text);
                if (effect->age != 0 || effect->no_flash || effect->kind == EFFECT_PULSE ||
                    effect->kind == EFFECT_GRAZE || effect->kind == EFFECT_WORD)
                    continue;
                REQUIRE(3 * (tick - flashed_at) > TICKS_PER_SECOND, "flashes again at %d", tick);
                flashed_at = tick;
            }
            effects_advance(&effects);
        }
        session_close(&session);
    }
    free(before);
    return buffer_text(&seen);
}

static void assert_has_each(const char *seen, const char *const *lines)
{
    for (; *lines; lines++)
        REQUIRE(strstr(seen, *lines), "never came: %s", *lines);
}

TEST(the_duel_has_effects_for_fuel_the_lead_near_misses_vanishing_mines_and_the_catch)
{
    assert_has_each(effects_seen("duel", NULL, 20, 6000),
                    (const char *[]){"pickup +1\n", "pulse \n", "graze close!\n", "graze \n",
                                     "debris \n", "explosion \n", NULL});
}

TEST(asteroids_has_effects_for_rocks_enemies_ships_and_waves)
{
    assert_has_each(effects_seen("asteroids", NULL, 4, 30000),
                    (const char *[]){"debris +20\n", "debris +1000\n", "explosion +2000\n",
                                     "word x2\n", "word miss\n", "pickup shield\n", "graze jump\n",
                                     "explosion \n", "pulse \n", "pulse +1 ship\n",
                                     "graze close!\n", "firework \n", NULL});
}

TEST(melee_has_effects_for_catches_points_and_the_lead)
{
    assert_has_each(effects_seen("melee", NULL, 1, 12000),
                    (const char *[]){"catch \n", "word 1 point\n", "pulse leads\n", "graze \n",
                                     "word ♛ +1\n", "word ♛ -2\n", "pulse FINALE\n", " (x2)\n",
                                     NULL});
}

TEST(bounce_has_effects_for_fuel_bounces_and_mines)
{
    assert_has_each(effects_seen("bounce", "pinball", 1, 20000),
                    (const char *[]){"pickup +1\n", "graze \n", "explosion \n", NULL});
}

TEST(only_par_wins_fireworks_in_bounce)
{
    for (int throws = 1; throws <= 2; throws++) {
        const Bounce before = {.level = {.par = 1, .fuel_count = 1}, .throws = throws};
        Bounce after = before;
        Effects effects = {0};
        after.taken = 1;
        registry_find("bounce")->add_effects(&before, &after, &effects);
        ck_assert_int_eq(effects.running[effects.count - 1].kind == EFFECT_FIREWORK, throws == 1);
    }
}

TEST(an_effect_is_the_same_whenever_it_is_drawn_and_ends)
{
    Effects effects = {0};
    effects_celebrate(&effects);
    int ticks = 0;
    for (; effects_running(&effects); ticks++) {
        effects_advance(&effects);
        scene_clear(&scene);
        effects_draw(&effects, &scene);
        const int count = scene.shape_count;
        effects_draw(&effects, &scene);
        for (int i = 0; i < count; i++)
            REQUIRE(vec_equal(scene.shapes[i].at, scene.shapes[count + i].at), "tick %d", ticks);
    }
    ck_assert_int_lt(ticks, 3 * TICKS_PER_SECOND);
}
