#include "games/asteroids/asteroids.h"
#include "games/asteroids/state.h"
#include "support/console.h"
#include "support/test.h"

TEST(both_rule_sets_look_right)
{
    App *app = console_open(80, 24);
    console_play(app, &ASTEROIDS_GAME, (Setup){.seed = 5}, "you", NULL);
    for (int tap = 0; tap < 3; tap++) {
        console_keys(app, "right");
        console_wait(app, 0.15);
    }
    console_keys(app, "space");
    console_wait(app, 0.6);
    console_snapshot(app, "asteroids-arcade");
    console_play(app, &ASTEROIDS_GAME, (Setup){.seed = 5, .rules = RULES_CLASSIC}, "you", NULL);
    console_snapshot(app, "asteroids-classic");
    console_close(app);
}

TEST(enter_starts_again_after_a_loss)
{
    App *app = console_open(80, 24);
    console_play(app, &ASTEROIDS_GAME, (Setup){.seed = 5, .rules = RULES_CLASSIC}, "you", NULL);
    console_await(app, "GAME OVER", 120);
    ck_assert(!console_wait(app, 2));
    console_keys(app, "enter");
    ASSERT_CONTAINS(console_text(app), "seed 6");
    console_close(app);
}

TEST(the_demo_starts_again_by_itself)
{
    App *app = console_open(80, 24);
    console_play(app, &ASTEROIDS_GAME, (Setup){.seed = 5, .rules = RULES_CLASSIC}, "gunner", NULL);
    console_await(app, "seed 6", 300);
    console_close(app);
}
