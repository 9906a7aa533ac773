#include "games/melee/layout.h"
#include "games/mission.h"
#include "support/test.h"

static Melee melee;
static Error error;

static bool read_map(const char *text)
{
    const Source map = {"map", text, strlen(text)};
    return melee_read_opening(
        &melee, &(Setup){.rule_set = DIFFICULTY_HARD, .map = &map, .seat_count = 3}, &error);
}

TEST(a_map_places_things_and_leaves_the_other_balls_in_their_ring)
{
    REQUIRE(read_map("Ball (0.2, 0.3) 4\r\nball 0,6 0,7 1 Idle\nfuel;0.5;0.5\nmine 0.1 0.9\n"
                     "regrow = 0\nseconds: 30 # short\n"),
            "%s", error.message);
    ASSERT_VEC(melee.balls[1].body.pos, 0.6, 0.7, 0);
    ck_assert(melee.balls[0].fuel == 4 && melee.balls[0].difficulty == DIFFICULTY_HARD);
    ck_assert(melee.balls[1].difficulty == DIFFICULTY_IDLE && melee.ball_count == 3);
    ck_assert(melee.fuel_count == 1 && melee.mine_count == 1 && melee.fixed_fuel);
    ck_assert(melee.regrow_ticks == 0 && melee.last_tick == 3000);
}

TEST(a_map_that_places_nothing_gets_the_usual_arena)
{
    REQUIRE(read_map("seconds 60\n"), "%s", error.message);
    ck_assert(melee.fuel_count == 5 && melee.mine_count > 0 && !melee.fixed_fuel);
}

TEST(a_map_has_a_crown_and_a_finale_only_if_it_asks_for_them)
{
    REQUIRE(read_map("points 0 7\n"), "%s", error.message);
    ck_assert(melee_crown(&melee) == NO_SEAT && melee.finale_ticks == 0);
    ck_assert_int_eq(melee.last_tick, 180 * TICKS_PER_SECOND);
    REQUIRE(read_map("Points: 0, 7\r\nFinale = 20\nCROWN On\nseconds 20\n"), "%s", error.message);
    ck_assert(melee_crown(&melee) == 1 && melee.balls[1].points == 7 && melee_in_finale(&melee));
}

TEST(a_wrong_line_is_named_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"\nball 0.5 0.5", "map:2: "},
        {"ball 0.5 0.5 6", "from 0 to 5"},
        {"ball 0.5 0.5 1 hidr", "did you mean `hider`"},
        {"ball .2 .2 0\nball .4 .4 0\nball .6 .6 0\nball .8 .8 0", "map:4: one `ball` too many"},
        {"ball 0.5 0.5 0\nball 0.01 0.5 0", "map:2: this ball touches a wall"},
        {"mine 0.5 0.55\nball 0.5 0.5 0", "map:1: this mine touches a ball"},
        {"mine 0.5 0.5\nfuel 0.51 0.5", "map:2: this fuel is inside a mine"},
        {"seconds 0", "from 1 to 180"},
        {"seconds 20\nfinale 21", "map:2: this finale is longer than the round"},
        {"points 1 2 3 4", "expected from 1 to 3"},
        {"points 1 -2", "from 0 to 999"},
        {"crown", "map:1: "},
        {"regrow 1\nregrow 2", "map:2: a second `regrow`"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        REQUIRE(!read_map(cases[i][0]), "%s", cases[i][0]);
        ASSERT_CONTAINS(error.message, cases[i][1]);
        ck_assert_int_eq(melee.ball_count, 0);
    }
}

TEST(there_is_a_limit_to_mines)
{
    Buffer text = {0};
    for (int i = 0; i <= MELEE_CAPACITY; i++)
        buffer_put(&text, "mine 0.5 0.5\n");
    ck_assert(!read_map(text.data));
    ASSERT_CONTAINS(error.message, "map:25: one `mine` too many");
    buffer_free(&text);
}

TEST(a_mission_names_its_players_before_or_after_its_opponent)
{
    static const struct {
        const char *lines;
        int seats; /* 0 if the map is refused */
    } cases[] = {{"", 2},
                 {"opponent pilot\n", 6},
                 {"players 8\nopponent pilot\n", 8},
                 {"opponent pilot\nplayers 3\n", 3},
                 {"players 9\n", 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Buffer text = {0};
        Mission mission;
        buffer_printf(
            &text, "title T\ngame melee\ngoal points >= 1\nstar caught none\nstar boosts none\n%s",
            cases[i].lines);
        const bool read = mission_read(&mission, (Source){"m", text.data, text.size}, &error);
        ck_assert_int_eq(read ? mission.setup.seat_count : 0, cases[i].seats);
        buffer_free(&text);
    }
}
