#include "games/duel/rules.h"
#include "games/duel/ladder/pilots.h"
#include "support/test.h"

static const Arena BARE = {0};
static const Arena THREE_MINES = {.mines = {{0.2, 0.5}, {0.8, 0.5}, {0.5, 0.8}}, .mine_count = 3};

static Duel duel;
static Ball *const red = &duel.balls[RED];
static Ball *const blue = &duel.balls[BLUE];

static void place(const Arena *arena, Vec red_pos, Vec blue_pos)
{
    duel_start(&duel, 1, arena, 0);
    red->body.pos = red_pos;
    blue->body.pos = blue_pos;
}

static void coast(int ticks)
{
    for (int i = 0; i < ticks; i++)
        duel_step(&duel, (Command[SIDES]){0});
}

static void press(int red_buttons, int blue_buttons)
{
    duel_step(&duel, (Command[SIDES]){{.buttons = red_buttons}, {.buttons = blue_buttons}});
}

static void assert_result(Ending ending, int red_points, int blue_points)
{
    ck_assert_str_eq(DUEL_ENDING_NAMES[duel.ending], DUEL_ENDING_NAMES[ending]);
    ck_assert_int_eq(red->points, red_points);
    ck_assert_int_eq(blue->points, blue_points);
}

TEST(time_runs_out_after_tick_6000_and_more_fuel_does_not_win)
{
    duel_start(&duel, 1, NULL, 0);
    red->fuel = 3;
    coast(5999);
    assert_result(ENDING_NONE, 0, 0);
    coast(5);
    assert_result(ENDING_TIME, 0, 0);
    ck_assert_int_eq(duel.tick, 6000);
    ck_assert_int_eq(duel.arena.mine_count, 12);
    ASSERT_VEC(red->body.pos, 0.015, 0.015, 0);
    ASSERT_VEC(blue->body.pos, 0.985, 0.015, 0);
}

TEST(a_crash_in_the_last_tick_counts)
{
    place(&BARE, vec(0.5, 0.5), vec(0.99, 0.5));
    duel.tick = 5999;
    coast(1);
    assert_result(ENDING_WALL, 1, 0);
}

TEST(a_wall_touches_at_equality)
{
    place(&BARE, vec(nextafter(0.01, 1), 0.5), vec(0.5, 0.5));
    coast(1);
    assert_result(ENDING_NONE, 0, 0);
    red->body.pos.x = 0.01;
    coast(1);
    assert_result(ENDING_WALL, 0, 1);
}

TEST(a_mine_touches_at_equality)
{
    const double reach = 0.01 + 0.05;
    place(&(Arena){.mines = {{0, 0.5}}, .mine_count = 1}, vec(0.5, 0.5),
          vec(nextafter(reach, 1), 0.5));
    coast(1);
    assert_result(ENDING_NONE, 0, 0);
    blue->body.pos.x = reach;
    coast(1);
    assert_result(ENDING_MINE, 1, 0);
}

TEST(fuel_touches_at_equality)
{
    place(&(Arena){.fuel = {{0, 0.5}}, .fuel_count = 1}, vec(nextafter(0.02, 1), 0.5),
          vec(0.5, 0.5));
    coast(1);
    ck_assert_int_eq(red->fuel, 0);
    red->body.pos.x = 0.02;
    coast(1);
    ck_assert_int_eq(red->fuel, 1);
}

TEST(balls_touch_at_equality)
{
    place(&BARE, vec(0.02, 0.5), vec(nextafter(0.04, 1), 0.5));
    blue->fuel = 1;
    coast(1);
    assert_result(ENDING_NONE, 0, 0);
    blue->body.pos.x = 0.04;
    coast(1);
    assert_result(ENDING_CATCH, 0, 1);
}

TEST(shared_fuel_counts_for_both_and_level_balls_pass_through)
{
    place(&(Arena){.fuel = {{0.5, 0.5}}, .fuel_count = 1}, vec(0.495, 0.5), vec(0.505, 0.5));
    coast(2);
    ck_assert(red->fuel == 1 && blue->fuel == 1 && duel.arena.fuel_count == 0);
    assert_result(ENDING_NONE, 0, 0);
}

TEST(several_fuel_go_in_one_tick_and_the_rest_keep_their_order)
{
    place(&(Arena){.fuel = {{0.5, 0.5}, {0.1, 0.9}, {0.51, 0.5}, {0.2, 0.9}}, .fuel_count = 4},
          vec(0.5, 0.5), vec(0.9, 0.1));
    coast(1);
    ck_assert(red->fuel == 2 && duel.arena.fuel_count == 2);
    ASSERT_VEC(duel.arena.fuel[0], 0.1, 0.9, 0);
    ASSERT_VEC(duel.arena.fuel[1], 0.2, 0.9, 0);
}

TEST(fuel_taken_in_a_tick_decides_its_catch)
{
    place(&(Arena){.fuel = {{0.485, 0.5}}, .fuel_count = 1}, vec(0.5, 0.5), vec(0.515, 0.5));
    coast(1);
    assert_result(ENDING_CATCH, 1, 0);
}

TEST(two_crashes_draw)
{
    place(&THREE_MINES, vec(0.005, 0.1), vec(0.8, 0.5));
    coast(1);
    assert_result(ENDING_BOTH, 0, 0);
    ck_assert_int_eq(duel_winner(&duel), -1);
}

static void catch_at_the_wall(double hunter_x, double prey_x)
{
    place(&BARE, vec(hunter_x, 0.5), vec(prey_x, 0.5));
    red->fuel = 1;
    coast(1);
}

TEST(a_hunter_that_crashes_as_it_catches_draws)
{
    catch_at_the_wall(0.009, 0.02);
    assert_result(ENDING_CATCH, 1, 1);
}

TEST(a_prey_that_crashes_as_it_is_caught_gives_one_point)
{
    catch_at_the_wall(0.02, 0.009);
    assert_result(ENDING_CATCH, 1, 0);
}

TEST(a_catch_wins_when_both_crash)
{
    catch_at_the_wall(0.009, 0.008);
    assert_result(ENDING_CATCH, 1, 0);
}

TEST(the_last_mine_is_gone_when_pilots_look_at_every_300th_tick)
{
    duel_start(&duel, 1, &THREE_MINES, 0);
    red->fuel = 1;
    coast(298);
    ck_assert_int_eq(duel.arena.mine_count, 3);
    coast(1);
    ck_assert_int_eq(duel.arena.mine_count, 2);
    ASSERT_VEC(duel.arena.mines[1], 0.8, 0.5, 0);
    coast(300);
    ck_assert_int_eq(duel.arena.mine_count, 1);
    coast(6000);
    ck_assert_int_eq(duel.arena.mine_count, 0);
}

TEST(fuel_taken_in_tick_300_is_too_late_for_that_mine)
{
    for (int tick = 299; tick <= 300; tick++) {
        place(&THREE_MINES, vec(0.5, 0.2), vec(0.9, 0.1));
        duel.arena.fuel[duel.arena.fuel_count++] = red->body.pos;
        duel.tick = tick - 1;
        coast(10);
        ck_assert_int_eq(duel.arena.mine_count, tick == 299 ? 2 : 3);
    }
}

TEST(vanish_nearest_takes_the_mine_by_the_hunted_ball_or_else_the_last)
{
    const double left[][2] = {{0.8, 0.5}, {0.2, 0.8}, {0.2, 0.5}};
    Arena arena = THREE_MINES;
    arena.vanish = VANISH_NEAREST;
    for (int fuel = 0; fuel < 3; fuel++) {
        duel_start(&duel, 1, &arena, 0);
        red->fuel = fuel;
        blue->fuel = 1;
        coast(299);
        ck_assert_int_eq(duel.arena.mine_count, 2);
        ck_assert(duel.arena.mines[0].x == left[fuel][0] && duel.arena.mines[1].x == left[fuel][1]);
    }
}

TEST(resigning_loses_unless_both_do)
{
    duel_start(&duel, 1, NULL, 0);
    press(BUTTON_RESIGN, 0);
    assert_result(ENDING_FORFEIT, 0, 1);
    duel_start(&duel, 1, NULL, 0);
    press(BUTTON_RESIGN, BUTTON_RESIGN);
    assert_result(ENDING_FORFEIT, 0, 0);
}

TEST(rounds_keep_the_score_and_take_the_next_seed_until_a_rematch)
{
    Arena next;
    arena_generate(&next, 8);
    duel_start(&duel, 7, NULL, 2);
    press(BUTTON_AGAIN, 0);
    ck_assert_int_eq(duel.round, 1);
    press(0, BUTTON_RESIGN);
    ck_assert(!duel_series_complete(&duel));
    press(BUTTON_AGAIN, 0);
    ck_assert(duel.round == 2 && duel.tick == 0 && red->rounds_won == 1 && red->points == 0);
    ck_assert_mem_eq(duel.arena.mines, next.mines, sizeof next.mines);
    press(0, BUTTON_RESIGN);
    ck_assert(duel_series_complete(&duel) && red->rounds_won == 2);
    press(BUTTON_AGAIN, 0);
    ck_assert(duel.round == 1 && red->rounds_won == 0);
}

TEST(a_chosen_arena_is_whole_again_in_the_next_round)
{
    duel_start(&duel, 1, &THREE_MINES, 0);
    coast(6000);
    press(BUTTON_AGAIN, 0);
    ck_assert_int_eq(duel.arena.mine_count, 3);
}

/* The hash is the same under every compiler and optimisation level. If it changes, then the rules,
 * the generator or one of these two pilots has changed. A change to either of the first two would
 * break old replays. */
TEST(a_seeded_duel_has_a_pinned_hash)
{
    duel_start(&duel, 2016, NULL, 0);
    while (duel.ending == ENDING_NONE)
        duel_step(&duel, (Command[SIDES]){DUEL_CLASSIC.fly(NULL, &duel, RED),
                                          DUEL_ROOKIE.fly(NULL, &duel, BLUE)});
    ck_assert_uint_eq(schema_hash(DUEL_SCHEMA, &duel, 1), UINT64_C(6747400497723873621));
}
