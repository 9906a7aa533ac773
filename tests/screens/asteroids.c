#include "games/asteroids/asteroids.h"
#include "games/asteroids/state.h"
#include "support/console.h"
#include "support/test.h"

TEST(both_rule_sets_look_right)
{
    ScreenStack *stack = console_open(80, 24);
    console_play(stack, &ASTEROIDS_GAME, (Setup){.seed = 5}, "you", NULL);
    console_wait(stack, 2.1);
    for (int tap = 0; tap < 2; tap++) {
        console_keys(stack, "right");
        console_wait(stack, 0.15);
    }
    console_keys(stack, "space");
    console_wait(stack, 0.3);
    console_snapshot(stack, "asteroids-arcade");
    console_play(stack, &ASTEROIDS_GAME, (Setup){.seed = 5, .rule_set = RULES_CLASSIC}, "you",
                 NULL);
    console_snapshot(stack, "asteroids-classic");
    console_close(stack);
}

TEST(the_frame_says_when_a_ship_is_lost_until_the_next_comes)
{
    ScreenStack *stack = console_open(80, 24);
    console_play(stack, &ASTEROIDS_GAME, (Setup){.seed = 5}, "you", NULL);
    console_await(stack, "ship lost", 120);
    ck_assert(!strstr(console_text(stack), "▲▲▲"));
    console_await(stack, "arcade", 10);
    console_close(stack);
}

TEST(enter_starts_again_after_a_loss)
{
    ScreenStack *stack = console_open(80, 24);
    console_play(stack, &ASTEROIDS_GAME, (Setup){.seed = 5, .rule_set = RULES_CLASSIC}, "you",
                 NULL);
    console_await(stack, "GAME OVER", 120);
    ck_assert(!console_wait(stack, 2));
    console_keys(stack, "enter");
    ASSERT_CONTAINS(console_text(stack), "seed 6");
    console_close(stack);
}

TEST(the_demo_starts_again_by_itself)
{
    ScreenStack *stack = console_open(80, 24);
    console_play(stack, &ASTEROIDS_GAME, (Setup){.seed = 5, .rule_set = RULES_CLASSIC}, "gunner",
                 NULL);
    console_await(stack, "seed 6", 300);
    console_close(stack);
}
