#include "games/asteroids/opening.h"
#include "games/asteroids/asteroids.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/scenery.h"
#include "games/asteroids/schema.h"
#include "games/asteroids/voyage/sectors.h"
#include "games/asteroids/voyage/upgrades.h"
#include "games/goal.h"
#include "support/test.h"

static const char FULL[] = "wave 7\nships 2\nscore 500\nwaves off\nsaucers off\ngun off\n"
                           "rock iron large 0.25 0.75 0.1 -0.05\npickup triple 0.5 0.9\n"
                           "saucer 0.9 0.9\nmothership 0.8 0.5 0 0.02\nship 0.1 0.2 -90\n";

static Asteroids field;

static uint64_t hash(void)
{
    return schema_hash(ASTEROIDS_SCHEMA, &field, ASTEROIDS_REVISION);
}

static const char *refusal(Rules rules, const char *text)
{
    static Error error;
    const Source map = {"mine", text, strlen(text), .lines_before = 10};
    const uint64_t before = hash();
    REQUIRE(!opening_read(&field, &(Setup){.rule_set = (int)rules, .map = &map}, &error),
            "accepted: %s", text);
    REQUIRE(hash() == before, "the state has changed");
    return error.message;
}

TEST(every_line_reaches_the_state)
{
    scenery_open(&field, RULES_ARCADE, FULL);
    ck_assert(field.wave == 7 && field.lives == 2 && field.score == 500);
    ck_assert(field.last_wave && field.no_stall_saucers && field.unarmed &&
              field.ships[0].heading == 270);
    ck_assert(field.rock_count == 1 && field.pickup_count == 1 && field.enemy_count == 2);
    ck_assert(field.rocks[0].kind == ROCK_IRON && field.rocks[0].size == ROCK_LARGE);
    ck_assert(field.pickups[0].kind == PICKUP_TRIPLE && field.enemies[1].kind == ENEMY_MOTHERSHIP);
    ASSERT_VEC(field.rocks[0].body.vel, 0.1, -0.05, 0);
    ASSERT_VEC(field.ships[0].body.pos, 0.1, 0.2, 0);
    scenery_run(&field, (Command){.buttons = BUTTON_FIRE}, 1);
    ck_assert_int_eq(field.bullet_count, 0);
}

TEST(a_typed_field_reads_as_a_clean_one)
{
    scenery_open(&field, RULES_ARCADE, FULL);
    const uint64_t clean = hash();
    scenery_open(&field, RULES_ARCADE,
                 "\xef\xbb\xbfWave\t7\r\n\r\n# two\r\nSHIPS 2\r\nscore: 500\r\nwaves OFF # one\r\n"
                 "saucers off\r\ngun off\r\n  Rock Iron LARGE 0,25 0,75 0,1 -0,05\r\n"
                 "pickup triple .5 .9\r\nsaucer 0.9, 0.9\r\nmothership 0.8 0.5 0 0.02\r\n"
                 "ship 0.1 0.2 270");
    ck_assert_uint_eq(hash(), clean);
}

TEST(a_field_that_places_nothing_gets_its_wave)
{
    scenery_open(&field, RULES_ARCADE, "wave 5\n");
    ck_assert(field.rock_count > 0 && field.enemies[0].kind == ENEMY_MOTHERSHIP);
}

TEST(the_last_wave_is_won_once_all_of_it_is_gone_and_any_other_is_followed)
{
    scenery_open(&field, RULES_ARCADE, "waves off\nrock gold small 0.5 0.7\n");
    scenery_run(&field, (Command){.buttons = BUTTON_FIRE}, 400);
    ck_assert(field.status == STATUS_PLAYING && field.rock_count == 0);
    scenery_run(&field, (Command){.thrust = {0, 1}}, 100);
    ck_assert(field.status == STATUS_WON && field.tally.waves == 1);
    scenery_open(&field, RULES_ARCADE, "rock stone small 0.5 0.7\n");
    scenery_run(&field, (Command){.buttons = BUTTON_FIRE}, 250);
    ck_assert(field.wave == 2 && field.rock_count > 0);
}

TEST(a_bad_line_is_refused_with_its_number_and_the_cause)
{
    static const char *const cases[][2] = {
        {"\nrok stone small 0 0", "`rock`"},
        {"\nrock granite small 0 0", "granite"},
        {"\nrock stone huge 0 0", "huge"},
        {"\nrock stone 0 0", "rock KIND SIZE X Y"},
        {"\nrock stone small 0 0 0.1", "VX VY"},
        {"\nrock stone small 0 2", "coordinates"},
        {"\nrock stone small 0 0 9 0", "velocities"},
        {"\npickup cake 0 0", "cake"},
        {"\nships 0", "number of ships"},
        {"\ngun maybe", "maybe"},
        {"wave 2\nwave 3", "a second `wave`"},
        {"rock stone large 0.5 0.5\nrock stone large 0 0\nship 0.95 0 0", "lies on the ship"},
        {"saucer 0 0\nmothership 0.5 0.6", "mothership lies on the ship"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *message = refusal(RULES_ARCADE, cases[i][0]);
        ASSERT_CONTAINS(message, "mine:12: ");
        ASSERT_CONTAINS(message, cases[i][1]);
    }
    ASSERT_CONTAINS(refusal(RULES_CLASSIC, "wave 2"), "arcade or timed");
    ASSERT_CONTAINS(refusal(RULES_TIMED, "ships 2"), "endless");
}

TEST(one_thing_too_many_is_refused)
{
    static const struct {
        const char *line;
        int most;
    } things[] = {{"rock stone small 0 0\n", MAX_ROCKS},
                  {"pickup shield 0 0\n", MAX_PICKUPS},
                  {"saucer 0 0\n", MAX_SAUCERS}};
    for (int i = 0; i < COUNT_OF(things); i++) {
        Buffer text = {0};
        for (int count = 0; count < things[i].most; count++)
            buffer_put(&text, things[i].line);
        scenery_open(&field, RULES_ARCADE, text.data);
        buffer_put(&text, things[i].line);
        ASSERT_CONTAINS(refusal(RULES_ARCADE, text.data), "too many");
        buffer_free(&text);
    }
}

TEST(a_damaged_field_plays_or_is_refused_at_a_line)
{
    static const char noise[] = " \n\t#-.,019e\xff";
    Rng rng = {3};
    for (int i = 0; i < 3000; i++) {
        char text[sizeof FULL];
        const Source map = {"mine", text, sizeof text - 1};
        Error error;
        memcpy(text, FULL, sizeof text);
        const int place = rng_below(&rng, (int)map.size);
        text[place] = noise[rng_below(&rng, (int)strlen(noise))];
        if (opening_read(&field, &(Setup){.map = &map}, &error))
            scenery_run(&field, (Command){.thrust = {0, 1}}, 20);
        else
            REQUIRE(strncmp(error.message, "mine:", 5) == 0 &&
                        strspn(error.message + 5, "0123456789"),
                    "%s", error.message);
    }
}

TEST(the_counters_follow_the_play)
{
    static const char *const truths[] = {
        "rocks at least 1 and rocks at most 1 and rocks-left at least 2",
        "shots at least 2 and hits at most 1 and misses at least 1",
        "score at least 50 and streak at least 1 and multiplier at most 1",
        "pickups at least 1 and jumps at least 1 and ships-lost none",
        "turning at least 0.4 and turning at most 0.4 and thrusting none",
        "wave at most 1 and waves none and saucers none",
    };
    scenery_open(&field, RULES_ARCADE, "rock stone medium 0.5 0.8\npickup freeze 0.5 0.5\n");
    scenery_run(&field, (Command){.buttons = BUTTON_FIRE}, 1);
    scenery_run(&field, (Command){.turn = 1}, 40);
    scenery_run(&field, (Command){.buttons = BUTTON_FIRE | BUTTON_JUMP}, 1);
    scenery_run(&field, (Command){0}, 60);
    for (int i = 0; i < COUNT_OF(truths); i++) {
        MissionGoal goal = {0};
        Error error;
        REQUIRE(goal_parse(&goal, &ASTEROIDS_GAME, truths[i], &error), "%s", error.message);
        REQUIRE(goal_holds(&goal, &field, &(PlayCounts){0}), "not so: %s", truths[i]);
    }
}

static const char VOYAGE[] = "enemy warden 0.2 0.8 0\nenemy hive 0.8 0.8 20\nship-type ox\n"
                             "sector cage\nwave 6\nhull 2\nupgrade long shot\nupgrade wingman\n"
                             "ship 0.3 0.2 0\npickup salvage 0.5 0.5\n";

TEST(every_line_of_a_voyage_reaches_the_state_wherever_it_stands)
{
    const Ship *ship = &field.ships[0];
    scenery_open(&field, RULES_VOYAGE, VOYAGE);
    ck_assert_str_eq(SHIP_TYPES[field.voyage.ship_type].name, "ox");
    ck_assert_str_eq(sectors_type(&field)->name, "cage");
    ck_assert(field.sector.walled && field.wave == 6 && field.voyage.leg_count == 2);
    ck_assert(ship->hull == 2 && ship->max_hull == 2 && field.voyage.stage == STAGE_FLYING);
    ck_assert(ship->upgrades ==
              (upgrade_bit(upgrade_find("long shot")) | upgrade_bit(upgrade_find("wingman"))));
    ck_assert(field.device_count == 1 && field.pickup_count == 1 && field.enemy_count == 2);
    ck_assert_int_eq(field.enemies[0].armour, (int)(60 * enemy_toughness(&field)));
    ASSERT_VEC(ship->body.pos, 0.3, 0.2, 0);
    scenery_assert_saves(&field);
    const uint64_t clean = hash();
    scenery_open(&field, RULES_VOYAGE,
                 "\xef\xbb\xbfSector:\tCage\r\nWAVE 6\r\nhull = 2\r\nShip-Type Ox # tough\r\n"
                 "upgrade \"Long  Shot\"\r\nupgrade wingman\r\nupgrade wingman\r\n\r\n"
                 "Enemy Warden 0,2 0,8 0\r\nenemy hive (0.8, 0.8) 20\r\nship .3 .2 0\r\n"
                 "pickup salvage .5 .5");
    ck_assert_uint_eq(hash(), clean);
}

static int arrivals_marked(void)
{
    static Scene scene;
    int count = 0;
    scene_clear(&scene);
    ASTEROIDS_GAME.draw(&field, &(View){.row_height = 0.05, .in_mission = true}, &scene);
    for (int i = 0; i < scene.shape_count; i++)
        count += scene.shapes[i].kind == SHAPE_ARRIVAL;
    return count;
}

static void destroy_first_enemy(void)
{
    enemy_hit(&field, 0, (Blow){.damage = MAX_DAMAGE, .dazes = true});
    scenery_run(&field, (Command){0}, 1);
}

TEST(a_late_enemy_waits_unseen_and_comes_sooner_once_nothing_is_left_to_fight)
{
    scenery_open(&field, RULES_VOYAGE, VOYAGE);
    scenery_run(&field, (Command){0}, 100);
    ck_assert(field.enemy_count == 2 && arrivals_marked() == 0);
    destroy_first_enemy();
    ck_assert(arrivals_marked() == 1 && field.enemies[0].arriving_ticks == MAX_MARKED_TICKS);
    scenery_run(&field, (Command){0}, MAX_MARKED_TICKS);
    ck_assert(field.enemy_count == 1 && field.tally.waves == 0);
    destroy_first_enemy();
    ck_assert_int_eq(field.tally.waves, 1);
    scenery_run(&field, (Command){0}, WAVE_GAP_TICKS);
    ck_assert(field.wave == 7 && asteroids_is_choosing(&field));
}

TEST(what_a_voyage_places_outlasts_its_drafts_and_does_not_keep_a_boss_away)
{
    scenery_open(&field, RULES_VOYAGE, "sector cage\nwave 4\ndrafts 2\nenemy mortar 0.1 0.1\n");
    scenery_run(&field, (Command){.buttons = BUTTON_CHOOSE}, 1);
    ck_assert(asteroids_is_choosing(&field));
    scenery_run(&field, (Command){.buttons = BUTTON_CHOOSE}, 100);
    ck_assert(field.ships[0].drafts == 2 && field.enemy_count == 2);
    ck_assert_str_eq(enemy_type(enemy_find_boss(&field))->name, "bull");
    scenery_open(&field, RULES_VOYAGE, "wave 2\n");
    scenery_run(&field, (Command){0}, 100);
    ck_assert(field.voyage.groups == 1 && field.enemy_count > 0);
}

TEST(a_bad_line_of_a_voyage_is_refused_with_its_number_and_the_cause)
{
    static const char *const cases[][2] = {
        {"\nupgrade rail gun", "did you mean `railgun`"},
        {"\nsector cave", "`cage`"},
        {"\nship-type eagle", "`heron`"},
        {"\nenemy bull 0.2 0.2", "`warden`"},
        {"\nenemy hive 0.2 0.2 -1", "the seconds"},
        {"\nenemy hive 0.5 0.5", "lies on the ship"},
        {"sector sun\nenemy hive 0.52 0.52", "obstacles"},
        {"rock stone small 0.2 0.2\nship 0 0.5 0", "an edge"},
        {"\nship 0.1 0.1 0", "places the ship itself"},
        {"\nwave 21", "the wave"},
        {"\nhull 0", "the hull"},
        {"hull 2\nhull 3", "a second `hull`"},
        {"\nships 2", "a voyage has no `ships`"},
        {"\nrock explosive small 0.2 0.2", "no explosive"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *message = refusal(RULES_VOYAGE, cases[i][0]);
        ASSERT_CONTAINS(message, "mine:12: ");
        ASSERT_CONTAINS(message, cases[i][1]);
    }
    ASSERT_CONTAINS(refusal(RULES_ARCADE, "hull 2"), "`rules voyage`");
}

TEST(the_counters_follow_a_voyage)
{
    MissionGoal goal = {0};
    Error error;
    scenery_open(&field, RULES_VOYAGE,
                 "upgrade ram\nupgrade afterburner\nupgrade seeker\nenemy warden 0.5 0.8 0\n");
    scenery_run(&field, (Command){.buttons = BUTTON_FIRE}, 60);
    scenery_run(&field, (Command){0}, 500);
    REQUIRE(goal_parse(&goal, &ASTEROIDS_GAME, "family >= 2, wasted >= 2, harms >= 1", &error),
            "%s", error.message);
    ck_assert(goal_holds(&goal, &field, &(PlayCounts){0}));
    for (Condition *it = goal.conditions; it < goal.conditions + goal.count; it++)
        it->at_least = false;
    ck_assert(goal_holds(&goal, &field, &(PlayCounts){0}));
}
