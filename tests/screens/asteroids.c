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

TEST(every_kind_of_thing_reads_without_colour)
{
    static const char text[] = "wave 5\nship 0.5 0.4 180\npickup triple 0.5 0.4\n"
                               "rock explosive medium 0.2 0.4\nrock iron large 0.15 0.85\n"
                               "rock gold medium 0.8 0.15\nrock stone large 0.3 0.12\n"
                               "mothership 0.7 0.8\nsaucer 0.82 0.5\n"
                               "pickup shield 0.4 0.65\npickup freeze 0.6 0.2\n";
    const Source map = {"field", text, sizeof text - 1};
    ScreenStack *stack = console_open(80, 24);
    console_play(stack, &ASTEROIDS_GAME, (Setup){.seed = 5, .map = &map}, "you", NULL);
    console_wait(stack, 3);
    console_snapshot(stack, "asteroids-things");
    console_close(stack);
}

static int count_alarms(const char *text)
{
    const Source map = {"field", text, strlen(text)};
    ScreenStack *stack = console_open(80, 24);
    const Scene *scene = &stack->app.scene;
    int alarms = 0;
    console_play(stack, &ASTEROIDS_GAME, (Setup){.seed = 5, .map = &map}, "you", NULL);
    const bool shown = strstr(console_text(stack), "!▶");
    for (int i = 0; i < scene->shape_count; i++)
        alarms += scene->shapes[i].kind == SHAPE_ALARM;
    ck_assert_int_eq(shown, alarms > 0);
    console_close(stack);
    return alarms;
}

TEST(an_alarm_marks_only_what_will_come_at_the_ship_from_across_the_border)
{
    ck_assert_int_eq(count_alarms("ship 0.2 0.5 90\nrock stone small 0.92 0.5 0.15 0\n"), 1);
    ck_assert_int_eq(count_alarms("ship 0.2 0.5 90\nrock stone small 0.92 0.5 -0.15 0\n"), 0);
    ck_assert_int_eq(count_alarms("ship 0.2 0.5 90\nrock stone small 0.92 0.8 0.15 0\n"), 0);
    ck_assert_int_eq(count_alarms("ship 0.4 0.5 90\nrock stone small 0.12 0.5 0.15 0\n"), 0);
}

TEST(classic_counts_down_before_anything_moves)
{
    ScreenStack *stack = console_open(80, 24);
    console_play(stack, &ASTEROIDS_GAME, (Setup){.seed = 5, .rule_set = RULES_CLASSIC}, "you",
                 NULL);
    ASSERT_CONTAINS(console_text(stack), "ready in 3");
    ck_assert(!strstr(console_text(stack), "jump"));
    console_await(stack, "ready in 1", 2);
    console_close(stack);
}

TEST(the_panel_warns_of_a_hot_drive_and_of_a_saucer_and_the_time_runs_out)
{
    ScreenStack *stack = console_open(80, 24);
    console_play(stack, &ASTEROIDS_GAME, (Setup){.seed = 5, .rule_set = RULES_TIMED}, "you", NULL);
    ASSERT_CONTAINS(console_text(stack), "time   3:00");
    console_keys(stack, "c");
    console_await(stack, "60% risk", 3);
    console_await(stack, "saucer in 3", 8);
    console_await(stack, "TIME UP", 180);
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

static Command sit_still(void *memory, const void *state, int seat)
{
    (void)memory, (void)state, (void)seat;
    return (Command){0};
}

/* The small rock lies on the second ship's starting place. That ship is the player's, or else a
 * friend's who does nothing and has a name of the greatest length. */
static void play_with_a_wreck(ScreenStack *stack, const char *first, const char *second)
{
    static const char text[] = "wave 3\nship 0.2 0.2 0\nrock iron small 0.43 0.5 -0.2 0.2\n"
                               "rock stone large 0.8 0.85\nsaucer 0.85 0.15\ngun off\n";
    static const Source map = {"field", text, sizeof text - 1};
    static const BuiltinPilot friend = {"Bartholomeus", .fly = sit_still};
    const Setup setup = {
        .seed = 5, .map = &map, .seat_count = 4, .pilots[1] = pilot_builtin(&friend)};
    console_play(stack, &ASTEROIDS_GAME, setup, first, second);
}

TEST(a_crew_is_listed_and_told_how_to_rescue_a_friend)
{
    ScreenStack *stack = console_open(80, 24);
    play_with_a_wreck(stack, "you", NULL);
    console_await(stack, "down 7", 5);
    console_snapshot(stack, "asteroids-crew");
    console_await(stack, "rescued", 7);
    ck_assert(!strstr(console_text(stack), "down"));
    console_close(stack);
}

TEST(a_wrecked_player_is_told_so_and_a_spectator_sees_no_demo)
{
    ScreenStack *stack = console_open(80, 24);
    play_with_a_wreck(stack, "gunner", "you");
    console_await(stack, "a friend who flies to [2] rescues you", 5);
    ASSERT_CONTAINS(console_text(stack), "ship lost");
    play_with_a_wreck(stack, "gunner", NULL);
    console_await(stack, "down", 5);
    ASSERT_CONTAINS(console_text(stack), "─ arcade ─");
    ck_assert(!strstr(console_text(stack), "YOU"));
    console_close(stack);
}

TEST(an_unarmed_crew_makes_a_last_stand_and_loses)
{
    static const char text[] = "wave 9\nships 1\ngun off\n";
    const Source map = {"field", text, sizeof text - 1};
    ScreenStack *stack = console_open(80, 24);
    console_play(stack, &ASTEROIDS_GAME, (Setup){.seed = 5, .map = &map, .seat_count = 4}, "you",
                 NULL);
    console_await(stack, "last stand", 120);
    console_await(stack, "GAME OVER", 120);
    ck_assert_int_le(stack->app.scene.banner_count, SCENE_BANNER_LINES - 2);
    console_close(stack);
}
