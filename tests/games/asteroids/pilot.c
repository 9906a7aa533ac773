/* Those who fly a voyage by themselves: the built-in pilot, and the benchmark's model of a person.
 */
#include "games/asteroids/asteroids.h"
#include "games/asteroids/enemy_types.h"
#include "games/asteroids/rules.h"
#include "games/asteroids/voyage/cards.h"
#include "games/asteroids/voyage/voyage.h"
#include "support/test.h"
#include "support/voyager.h"

static Asteroids field;

static void start(int ships)
{
    asteroids_start(&field, &(Setup){.rule_set = RULES_VOYAGE, .seed = 1, .seat_count = ships});
}

/* Starts a lone ship in the middle of an empty field, facing up, with no special move ready. */
static void start_flying(void)
{
    start(1);
    field.voyage.stage = STAGE_FLYING;
    field.sector = (Sector){.walled = true};
    field.ships[0].body = (Body){{0.5, 0.5}};
    field.ships[0].heat_ticks = MAX_TIMER;
}

/* Plays a tick in which no group arrives. The model flies, unless it is NULL. */
static void fly(Voyager *model)
{
    const Command command =
        model ? voyager_command(model, &field) : ASTEROIDS_GUNNER.fly(NULL, &field, 0);
    field.voyage.group_ticks = 0;
    asteroids_step(&field, &command);
}

static Device threat(DeviceKind kind, Vec place, double radius, Vec along)
{
    return (Device){kind, NO_SEAT, {place}, radius, 0, 25, 190, NO_ID, along};
}

TEST(the_pilot_and_the_model_leave_a_beam_and_a_shell)
{
    const Device threats[] = {threat(DEVICE_BEAM, vec(0.5, 0.9), 0.005, vec(0, -0.9)),
                              threat(DEVICE_BLAST, vec(0.5, 0.5), 0.1, vec(0, 0))};
    for (int i = 0; i < 2 * COUNT_OF(threats); i++) {
        Voyager model = voyager_new(VOYAGER_PLANNER, 0, 0, 1);
        start_flying();
        asteroids_add_device(&field, threats[i / 2]);
        while (field.device_count > 0)
            fly(i % 2 ? &model : NULL);
        ck_assert_int_eq(field.ships[0].hull, field.ships[0].max_hull);
    }
}

TEST(the_pilot_and_the_model_go_round_a_platform_to_reach_an_enemy)
{
    int kind = 0;
    while (ENEMY_TYPES[kind].rank != RANK_ROLE)
        kind++;
    for (int i = 0; i < 8; i++) {
        Voyager model = voyager_new(VOYAGER_PLANNER, 0, 0, 1);
        start_flying();
        field.voyage.ship_type = i / 2;
        field.sector.obstacles[field.sector.obstacle_count++] =
            (Obstacle){{0.4, 0.62}, {0.6, 0.62}, 0.01, OBSTACLE_PLATFORM};
        enemy_send(&field, kind, vec(0.5, 0.75));
        field.enemies[0].stun_ticks = MAX_TIMER;
        while (field.enemy_count > 0 && field.enemies[0].hits == 0) {
            REQUIRE(field.tick < 3000, "case %d is stuck", i);
            fly(i % 2 ? &model : NULL);
        }
    }
}

TEST(the_model_reacts_after_a_quarter_of_a_second_and_taps_four_keys_a_second)
{
    Voyager model = voyager_new(VOYAGER_PLANNER, 0, 0, 1);
    int last_tap = 0;
    int taps = 0;
    start_flying();
    asteroids_add_device(&field, threat(DEVICE_BLAST, vec(0.5, 0.5), 0.1, vec(0, 0)));
    while (field.device_count > 0) {
        fly(&model);
        if (!model.controls.tapped || model.controls.tap_age != 1)
            continue;
        ck_assert_int_ge(field.tick - last_tap, TICKS_PER_SECOND / 4);
        last_tap = field.tick;
        taps++;
    }
    ck_assert_int_ge(taps, 2);
}

TEST(the_pilot_leaves_the_cards_up_to_be_read_and_repairs_a_low_hull)
{
    start(1);
    field.ships[0].hull = 1;
    while (asteroids_is_choosing(&field) && field.tick < 3 * TICKS_PER_SECOND)
        fly(NULL);
    ck_assert_int_ge(field.tick, TICKS_PER_SECOND);
    ck_assert_int_eq(field.ships[0].hull, 1 + REPAIR_HULL);
}

TEST(one_person_among_substitutes_chooses_the_route_at_once)
{
    for (int wish = 0; wish < ROUTE_CARDS; wish++) {
        const int person = 2;
        Leg routes[ROUTE_CARDS];
        Command commands[MAX_SHIPS];
        start(MAX_SHIPS);
        field.voyage.stage = STAGE_ROUTE;
        cards_routes(&field, routes);
        for (int tick = 0; tick <= TICKS_PER_SECOND; tick++) {
            ck_assert_int_eq(field.voyage.stage, STAGE_ROUTE);
            for (int seat = 0; seat < MAX_SHIPS; seat++)
                commands[seat] = ASTEROIDS_GUNNER.fly(NULL, &field, seat);
            commands[person].buttons =
                tick == TICKS_PER_SECOND ? BUTTON_POINT << wish | BUTTON_CHOOSE : 0;
            asteroids_step(&field, commands);
        }
        ck_assert_int_eq(field.voyage.leg_count, 2);
        ck_assert_int_eq(field.voyage.legs[1].sector, routes[wish].sector);
    }
}
