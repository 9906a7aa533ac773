#include "games/asteroids/controls.h"
#include "engine/angle.h"
#include "games/asteroids/rocks.h"
#include "games/asteroids/rules.h"
#include "games/asteroids/scenery.h"
#include "support/test.h"

static Asteroids field;
static AsteroidsControls controls;
static bool aim;

static void open_field(void)
{
    scenery_open(&field, RULES_ARCADE, "saucers off\nship 0.5 0.5 0\nrock stone small 0 0\n");
    controls = (AsteroidsControls){0};
}

static void pass(int ticks)
{
    for (int i = 0; i < ticks; i++)
        scenery_run(&field, ASTEROIDS_CONTROLS.command(&controls, &field, 0, aim), 1);
}

static void send(InputKind kind, AsteroidsAction action, int then_ticks)
{
    ASTEROIDS_CONTROLS.input(&controls, &field, 0, (Input){kind, (int)action});
    pass(then_ticks);
}

/* Waits until the ship has stopped turning, and returns its heading from -180 to 180. */
static double turned(void)
{
    pass(50);
    return angle_wrap(field.ships[0].heading + 179) - 179;
}

TEST(four_quick_taps_turn_round_whether_or_not_keys_report_their_release)
{
    const double degrees[] = {7.5, 30, 90, 180};
    for (int gap = 8; gap <= ASTEROIDS_QUICK_TAP_TICKS; gap++) {
        for (int i = 0; i < 2 * COUNT_OF(degrees); i++) {
            open_field();
            for (int tap = 0; tap <= i / 2; tap++) {
                send(i % 2 ? INPUT_PRESS : INPUT_TAP, ASTEROIDS_LEFT, gap / 2);
                send(INPUT_RELEASE, ASTEROIDS_LEFT, gap - gap / 2);
            }
            REQUIRE(fabs(turned() - degrees[i / 2]) < 1e-9, "case %d, %d ticks apart", i, gap);
        }
    }
}

TEST(slow_taps_a_tap_back_and_one_after_a_shot_are_fine_ones)
{
    open_field();
    for (int tap = 0; tap < 3; tap++)
        send(INPUT_TAP, ASTEROIDS_RIGHT, ASTEROIDS_QUICK_TAP_TICKS + 1);
    ck_assert_double_eq_tol(turned(), -22.5, 1e-9);
    send(INPUT_TAP, ASTEROIDS_LEFT, 15);
    send(INPUT_TAP, ASTEROIDS_LEFT, 15);
    send(INPUT_TAP, ASTEROIDS_RIGHT, 15);
    ck_assert_double_eq_tol(turned(), 0, 1e-9);
    send(INPUT_TAP, ASTEROIDS_LEFT, 10);
    send(INPUT_TAP, ASTEROIDS_FIRE, 10);
    send(INPUT_TAP, ASTEROIDS_LEFT, 10);
    ck_assert_double_eq_tol(turned(), 15, 1e-9);
}

TEST(a_held_key_turns_steadily_and_stops_when_it_is_let_go)
{
    open_field();
    for (int repeat = 0; repeat < 16; repeat++)
        send(INPUT_TAP, ASTEROIDS_LEFT, 3);
    ck_assert_double_eq_tol(turned(), 120, 1e-9);
    open_field();
    send(INPUT_PRESS, ASTEROIDS_LEFT, 68);
    send(INPUT_RELEASE, ASTEROIDS_LEFT, 0);
    ck_assert_double_eq_tol(turned(), 7.5 + 105, 1e-9);
}

TEST(classic_keeps_its_even_taps_and_bursts)
{
    asteroids_start(&field, &(Setup){.rule_set = RULES_CLASSIC, .seed = 5});
    send(INPUT_TAP, ASTEROIDS_FIRE, 0);
    for (int tap = 0; tap < 3; tap++)
        send(INPUT_TAP, ASTEROIDS_RIGHT, 15);
    ck_assert_double_eq_tol(turned(), 45, 1e-9);
    ck_assert_int_eq(field.tally.shots, 3);
}

TEST(a_tap_fires_once_and_a_held_key_jumps_once)
{
    open_field();
    send(INPUT_TAP, ASTEROIDS_FIRE, 100);
    ck_assert_int_eq(field.tally.shots, 1);
    send(INPUT_TAP, ASTEROIDS_HYPERSPACE, 66);
    for (int repeat = 0; repeat < 50; repeat++)
        send(INPUT_TAP, ASTEROIDS_HYPERSPACE, 3);
    ck_assert_int_eq(field.tally.jumps, 1);
}

/* Counts the hits on 200 small rocks, at random bearings and on random courses, each after the best
 * number of fine taps. */
static int hits_in_200(void)
{
    Rng rng = {9};
    int hits = 0;
    for (int i = 0; i < 200; i++) {
        const double bearing = rng_between(&rng, 0, 360);
        const Vec vel = rng_point(&rng, -0.1, 0.1);
        const Vec meeting = vec_step(vec(0.5, 0.5), angle_direction(bearing), 0.45);
        open_field();
        rocks_add(&field, (Body){vec_step(meeting, vel, -0.5), vel}, ROCK_STONE, ROCK_SMALL);
        field.ships[0].heading = angle_wrap(7.5 * round(bearing / 7.5));
        send(INPUT_TAP, ASTEROIDS_FIRE, 60);
        hits += field.tally.hits;
    }
    return hits;
}

TEST(the_aim_assist_closes_the_gap_between_two_fine_taps)
{
    ck_assert_int_lt(hits_in_200(), 170);
    aim = true;
    ck_assert_int_eq(hits_in_200(), 200);
}

TEST(autofire_is_not_play_by_hand)
{
    open_field();
    send(INPUT_PRESS, ASTEROIDS_FIRE, 1);
    ck_assert(!ASTEROIDS_CONTROLS.target_active(&controls));
    send(INPUT_TAP, ASTEROIDS_AUTOFIRE, 1);
    ck_assert(ASTEROIDS_CONTROLS.target_active(&controls));
}

static void open_second_draft(void)
{
    asteroids_start(&field, &(Setup){.rule_set = RULES_VOYAGE, .seat_count = 1});
    field.wave = field.voyage.drafts = 2;
    controls = (AsteroidsControls){0};
}

TEST(a_fire_key_that_is_still_held_from_the_fight_takes_no_card)
{
    open_second_draft();
    for (int repeat = 0; repeat < 60; repeat++)
        send(INPUT_TAP, ASTEROIDS_FIRE, 4);
    ck_assert_int_eq(field.ships[0].drafts, 0);
    pass(20);
    send(INPUT_TAP, ASTEROIDS_FIRE, 1);
    ck_assert_int_eq(field.ships[0].drafts, 1);
}

TEST(a_key_that_is_held_on_one_card_does_not_take_the_next)
{
    open_second_draft();
    pass(100);
    send(INPUT_TAP, ASTEROIDS_FIRE, 66); /* the longest usual wait before a key repeats */
    for (int repeat = 0; repeat < 60; repeat++)
        send(INPUT_TAP, ASTEROIDS_FIRE, 4);
    ck_assert_int_eq(field.ships[0].drafts, 1);
}
