/* What a pilot program is told and may answer, and what resigning does. */
#include "games/asteroids/contest.h"

#include "games/asteroids/asteroids.h"
#include "games/asteroids/controls.h"
#include "games/asteroids/draw.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/rewards.h"
#include "games/asteroids/rules.h"
#include "games/asteroids/scenery.h"
#include "games/asteroids/ship.h"
#include "games/asteroids/voyage/cards.h"
#include "games/asteroids/voyage/sectors.h"
#include "games/asteroids/voyage/voyage.h"
#include "support/program.h"
#include "support/test.h"

#include <stdio.h>

#define PROTOCOL (ASTEROIDS_CONTEST.protocol)

static Asteroids field;
static Buffer told;

static void start(Rules rules, int ships)
{
    asteroids_start(&field, &(Setup){.rule_set = (int)rules, .seed = 1, .seat_count = ships});
}

/* The text is valid until the next call. */
static const char *question(void)
{
    buffer_clear(&told);
    PROTOCOL->describe(&field, &told);
    return buffer_text(&told);
}

static const char *last_line(void)
{
    buffer_clear(&told);
    PROTOCOL->conclude(&field, &told);
    return buffer_text(&told);
}

/* Plays ticks in which every seat holds this answer. */
static void hold(Vec numbers, int buttons, int ticks)
{
    for (int tick = 0; tick < ticks; tick++) {
        Command commands[MAX_SHIPS];
        for (int seat = 0; seat < asteroids_ship_count(&field); seat++)
            commands[seat] = PROTOCOL->command(&field, seat, numbers, buttons);
        asteroids_step(&field, commands);
    }
}

/* Holds the answer until the cards are gone. */
static void choose(double number)
{
    const Stage stage = field.voyage.stage;
    for (int tick = 0; field.voyage.stage == stage; tick++) {
        REQUIRE(tick < CREW_CHOICE_TICKS / 2, "the answer %g stalls the choice", number);
        hold(vec(number, 0), 0, 1);
    }
}

static void resign(int seat)
{
    Command commands[MAX_SHIPS] = {0};
    commands[seat].buttons = BUTTON_RESIGN;
    asteroids_step(&field, commands);
}

/* What a pilot is told. */

TEST(the_greeting_gives_the_seat_and_the_rules)
{
    start(RULES_TIMED, 2);
    PROTOCOL->greet(&field, 1, &told);
    ck_assert_str_eq(told.data, "spaceballs 1\ngame asteroids\nside second\n"
                                "rules dt 0.01 period 5 ticks 18000 turn_rate 450 max_speed 0.4 "
                                "drag 0.6 max_shots 2\nrule_set timed\nstart\n");
    asteroids_start(&field, &(Setup){.rule_set = RULES_VOYAGE, .ship = 2, .difficulty = 3});
    PROTOCOL->greet(&field, 0, &told);
    ASSERT_CONTAINS(told.data, "\nrule_set voyage ox 4\nstart\n");
}

TEST(a_question_has_a_line_for_each_thing)
{
    scenery_open(&field, RULES_ARCADE,
                 "wave 5\nscore 987654\nship 0.1 0.2 270\nrock iron large 0.25 0.75 0.1 -0.05\n"
                 "pickup triple 0.5 0.9\nmothership 0.8 0.5 0 0.02\n");
    field.rocks[0].hits = 1;
    field.enemies[0].hits = 4;
    field.enemies[0].flee_ticks = 9;
    field.ships[0].shield_ticks = 101;
    field.stall_ticks = STALL_TICKS - 1;
    asteroids_add_bullet(&field, (Bullet){{{0.3, 0.4}, {0, 1.0 / 3}}, .hostile = true});
    asteroids_add_bullet(&field, (Bullet){{{0.6, 0.4}, {0.9, 0}}});
    ck_assert_str_eq(question(), "tick 1\nwave 5 flying 1\nscore 987654 3\nsaucer 1\n"
                                 "sector space wrap 0 0\n"
                                 "panel ship 987654 0 0 0 2 0 0\nfit ship 0.9 0.9 2 18\n"
                                 "ship 0.1 0.2 0 0 0.028 ship 270 0 flying\n"
                                 "rock 0.25 0.75 0.1 -0.05 0.075 hostile iron 2\n"
                                 "enemy 0.8 0.5 0 0.02 0.095 hostile mothership fleeing 75 0 all "
                                 "0 0 0\n"
                                 "shot 0.3 0.4 0 0.33333 0 hostile\nshot 0.6 0.4 0.9 0 0 ship\n"
                                 "pickup 0.5 0.9 0 0 0.035 neutral triple steady\ngo\n");
}

TEST(a_voyage_adds_its_sector_its_warnings_and_the_ships_build)
{
    scenery_open(&field, RULES_VOYAGE, "sector cage\nupgrade long shot\nenemy lancer 0.5 0.8\n");
    field.enemies[0] = (Enemy){{{0.5, 0.8}},     ENEMY_WARNING, .hits = 50,
                               .armour = 100,    .phase = 1,    .kind = enemy_kind_named("bull"),
                               .facing = {0, -1}};
    field.sector.obstacles[0] = (Obstacle){{0.2, 0.3}, {0.4, 0.3}, 0.01, OBSTACLE_PLATFORM};
    field.sector.obstacles[1] = (Obstacle){{0.7, 0.3}, {0.7, 0.3}, 0.04, OBSTACLE_MINE};
    field.sector.obstacle_count = 2;
    asteroids_add_device(
        &field, (Device){DEVICE_LANE, NO_SEAT, {{0.5, 0.8}}, 0.07, .wait = 10, .along = {0, -0.8}});
    asteroids_add_device(&field, (Device){DEVICE_DRONE, 0, {{0.4, 0.4}}, 0.02});
    enemy_send(&field, enemy_kind_named("hive"), vec(0.1, 0.9));
    ASSERT_CONTAINS(question(), "\nsector cage walls 0 0\n");
    ASSERT_CONTAINS(question(), "\nupgrade ship sniper long shot\n");
    ASSERT_CONTAINS(question(), "\nenemy 0.5 0.8 0 0 0.07 hostile bull attacking 50 2 none 0 -1 0\n"
                                "arrival 0.1 0.9 0 0 0.048 hostile enemy\n"
                                "zone 0.5 0.8 0 0 0.07 hostile lane 0 -0.8 imminent\n"
                                "device 0.4 0.4 0 0 0.02 ship drone\n"
                                "obstacle 0.2 0.3 0 0 0.01 neutral platform 0.2 0\n"
                                "obstacle 0.7 0.3 0 0 0.04 hostile mine 0 0\ngo\n");
    field.enemies[1].arriving_ticks = MAX_MARKED_TICKS + 1;
    ck_assert_ptr_null(strstr(question(), "arrival"));
}

TEST(every_name_that_stands_inside_a_line_is_one_word)
{
    for (const EnemyType *type = ENEMY_TYPES; type->name; type++)
        ck_assert_ptr_null(strchr(type->name, ' '));
    for (const SectorType *type = SECTOR_TYPES; type->name; type++)
        ck_assert_ptr_null(strchr(type->name, ' '));
    for (const Prize *prize = PRIZES; prize->name; prize++)
        ck_assert_ptr_null(strchr(prize->name, ' '));
    for (const ShipType *type = SHIP_TYPES; type->name; type++)
        ck_assert_ptr_null(strchr(type->name, ' '));
}

/* What a pilot is not told. */

static Rng chance;

static int any_count(void)
{
    return 1 + rng_below(&chance, 50);
}

/* Returns another time that the panel shows as the same whole seconds. */
static int blur_seconds(int ticks)
{
    return ticks == 0 ? 0 : asteroids_whole_seconds(ticks) * TICKS_PER_SECOND - any_count();
}

/* For a time of which the picture shows only whether it runs. */
static int blur_running(int ticks)
{
    return ticks == 0 ? 0 : any_count();
}

static void scramble_ship(Ship *ship)
{
    ship->reload_ticks = any_count();
    ship->shots_fired = any_count();
    ship->away_ticks = blur_running(ship->away_ticks);
    ship->jump_ticks = blur_running(ship->jump_ticks);
    ship->guard_ticks = blur_running(ship->guard_ticks);
    ship->shield_ticks = blur_seconds(ship->shield_ticks);
    ship->triple_ticks = blur_seconds(ship->triple_ticks);
    ship->heat_ticks = blur_seconds(ship->heat_ticks);
}

static void scramble_rock(Rock *rock)
{
    rock->id = rock->harmless_ticks = any_count();
    rock->fuse_ticks = blur_running(rock->fuse_ticks);
    rock->arriving_ticks = blur_running(rock->arriving_ticks);
    if (rock->arriving_ticks > 0) {
        rock->kind = (RockKind)rng_below(&chance, ROCK_KINDS);
        rock->body.vel = rng_direction(&chance);
    }
}

static void scramble_enemy(Enemy *enemy)
{
    const EnemyLook look = asteroids_enemy_look(enemy);
    enemy->id = enemy->reload_ticks = enemy->mode_ticks = enemy->attacks = any_count();
    enemy->flee_ticks = blur_running(enemy->flee_ticks);
    enemy->stun_ticks = blur_running(enemy->stun_ticks);
    enemy->arriving_ticks = blur_running(enemy->arriving_ticks);
    if (enemy->arriving_ticks > 0 || enemy->stun_ticks > 0)
        enemy->body.vel = rng_direction(&chance);
    if (look.sign != '!' && look.shield != SHIELD_FRONT)
        enemy->facing = rng_direction(&chance);
    if (enemy_type(enemy)->rank == RANK_ROLE) {
        enemy->armour = 200 + any_count();
        enemy->hits = (look.cracked ? 170 : 0) + any_count() / 2;
        enemy->phase = any_count();
    }
}

static void scramble_device(Device *device)
{
    device->id = device->source = device->ticks = device->damage = any_count();
    device->seeks = device->stops_shots = device->interrupts = any_count() % 2;
    if (!voyage_is_zone(device))
        device->wait = any_count();
    else if (voyage_zone_stage(device) == ZONE_WAITING)
        device->wait += any_count();
    else
        device->wait = blur_running(device->wait);
}

/* Changes all that a person cannot see. The cards on the table come from the seed, which therefore
 * stays while there are any. */
static void scramble(Asteroids *state)
{
    state->seed += asteroids_is_choosing(state) ? 0 : rng_next(&chance);
    state->rng.state = rng_next(&chance);
    state->next_id = state->voyage.group_ticks = state->voyage.stage_ticks = any_count();
    state->wave_gap_ticks = blur_running(state->wave_gap_ticks);
    state->freeze_ticks = blur_seconds(state->freeze_ticks);
    if (state->stall_ticks <= STALL_TICKS - STALL_WARNING_TICKS)
        state->stall_ticks = any_count();
    scramble_ship(&state->ships[0]);
    for (int i = 0; i < state->rock_count; i++)
        scramble_rock(&state->rocks[i]);
    for (int i = 0; i < state->enemy_count; i++)
        scramble_enemy(&state->enemies[i]);
    for (int i = 0; i < state->device_count; i++)
        scramble_device(&state->devices[i]);
    for (Bullet *shot = state->bullets; shot < state->bullets + state->bullet_count; shot++)
        shot->age = shot->life = shot->damage = shot->pierce = shot->bounces = any_count();
    for (Pickup *it = state->pickups; it < state->pickups + state->pickup_count; it++)
        it->ticks = any_count() + (it->ticks > PICKUP_FADING_TICKS ? PICKUP_FADING_TICKS : 0);
}

static void tell_all(const Asteroids *state, Buffer *out)
{
    buffer_clear(out);
    PROTOCOL->greet(state, 0, out);
    PROTOCOL->describe(state, out);
    PROTOCOL->conclude(state, out);
}

/* Lets the built-in pilot fly, and adds all that it is told to `sample`. */
static void assert_nothing_hidden_is_told(int ticks, Buffer *sample)
{
    static Asteroids twin;
    Buffer twin_told = {0};
    for (int tick = 0; tick < ticks && field.status == STATUS_PLAYING; tick++) {
        const Command command = ASTEROIDS_GUNNER.fly(NULL, &field, 0);
        if (tick % 20 == 0) {
            twin = field;
            scramble(&twin);
            tell_all(&field, &told);
            tell_all(&twin, &twin_told);
            REQUIRE(strcmp(told.data, twin_told.data) == 0, "%.1500s became %.1500s", told.data,
                    twin_told.data);
            buffer_put(sample, told.data);
        }
        asteroids_step(&field, &command);
    }
    buffer_free(&twin_told);
}

TEST(nothing_that_a_person_cannot_see_changes_what_a_pilot_is_told)
{
    static const char *const lines[] = {"\nrock ",    "\nenemy ",  "\nshot ",
                                        "\nzone ",    "\ndevice ", "\npickup ",
                                        "\narrival ", "\ncard ",   "\nobstacle "};
    Buffer sample = {0};
    for (Rules rules = 0; rules < RULES_COUNT; rules++) {
        start(rules, 1);
        assert_nothing_hidden_is_told(2000, &sample);
    }
    for (int sector = 0; SECTOR_TYPES[sector].name; sector++) {
        char text[100];
        snprintf(text, sizeof text, "wave %d\nsector %s\nupgrade wingman\nupgrade gravity well\n",
                 11 + sector % 2, SECTOR_TYPES[sector].name);
        scenery_open(&field, RULES_VOYAGE, text);
        assert_nothing_hidden_is_told(1000, &sample);
    }
    for (int i = 0; i < COUNT_OF(lines); i++)
        ASSERT_CONTAINS(sample.data, lines[i]);
    buffer_free(&sample);
}

/* Returns the question without its lines that begin with `start`, and counts those. */
static Buffer question_without(const char *start, int *count)
{
    Buffer rest = {0};
    *count = 0;
    for (const char *line = question(); *line; line = strchr(line, '\n') + 1) {
        if (strncmp(line, start, strlen(start)) == 0)
            ++*count;
        else
            buffer_add(&rest, line, strcspn(line, "\n") + 1);
    }
    return rest;
}

TEST(in_a_choice_the_seed_shows_only_in_the_cards_on_the_table)
{
    for (int route = 0; route <= 1; route++) {
        int count;
        start(RULES_VOYAGE, 1);
        field.voyage.drafts = 3;
        field.voyage.stage = route ? STAGE_ROUTE : STAGE_DRAFT;
        Buffer first = question_without(route ? "route " : "card ", &count);
        field.seed = 2;
        Buffer second = question_without(route ? "route " : "card ", &count);
        ck_assert_int_eq(count, route ? ROUTE_CARDS : DRAFT_CARDS);
        ck_assert_str_eq(first.data, second.data);
        buffer_free(&first);
        buffer_free(&second);
    }
}

/* Answers. */

TEST(no_number_turns_thrusts_or_fires_faster_than_a_persons_keys)
{
    static Asteroids by_keys;
    static const double sizes[] = {1, 1.5, 1e9, 1.7e308};
    for (Rules rules = 0; rules < RULES_COUNT; rules++) {
        for (int i = 0; i < 2 * COUNT_OF(sizes); i++) {
            const double sign = i % 2 ? -1 : 1;
            start(rules, 1);
            if (rules == RULES_VOYAGE)
                choose(0);
            by_keys = field;
            scenery_run(&by_keys, (Command){{0, sign}, sign, BUTTON_FIRE}, 30);
            hold(vec(sign * sizes[i / 2], sign * sizes[i / 2]), BUTTON_FIRE, 30);
            ck_assert(field.ships[0].heading == by_keys.ships[0].heading);
            ck_assert(vec_equal(field.ships[0].body.vel, by_keys.ships[0].body.vel));
            ck_assert_int_eq(field.tally.shots, by_keys.tally.shots);
        }
    }
}

TEST(a_held_jump_comes_again_no_sooner_than_a_persons_key_can)
{
    scenery_open(&field, RULES_ARCADE, "rock stone small 0 0\n");
    hold(vec(0, 0), BUTTON_JUMP, JUMP_WAIT_TICKS);
    ck_assert_int_eq(field.tally.jumps, 1);
    hold(vec(0, 0), BUTTON_JUMP, 1);
    ck_assert_int_eq(field.tally.jumps, 2);
}

TEST(any_answer_takes_the_nearest_card_as_the_question_names_it)
{
    static const struct {
        double number;
        int card;
    } answers[] = {{0, 0}, {1, 1}, {2, 2}, {0.6, 1}, {-1, 0}, {3, 2}, {1e300, 2}, {-1e300, 0}};
    for (int i = 0; i < COUNT_OF(answers); i++) {
        int cards[DRAFT_CARDS];
        char line[100];
        start(RULES_VOYAGE, 1);
        cards_offer(&field, 0, cards);
        const Upgrade *wanted = &UPGRADES[cards[answers[i].card]];
        snprintf(line, sizeof line, "\ncard ship %d %s %s\n", answers[i].card,
                 FAMILY_NAMES[wanted->family], wanted->name);
        ASSERT_CONTAINS(question(), line);
        choose(answers[i].number);
        ck_assert(field.ships[0].upgrades == upgrade_bit(cards[answers[i].card]));
    }
}

TEST(an_answer_that_was_given_before_the_cards_showed_takes_none)
{
    start(RULES_VOYAGE, 1);
    field.voyage.drafts = 3;
    for (int taken = 0; taken < 3; taken++) {
        hold(vec(1, 1), BUTTON_FIRE | BUTTON_JUMP, PROTOCOL->period);
        ck_assert_int_eq(field.ships[0].drafts, taken);
        ck_assert_int_eq(field.ships[0].card, 1);
        while (field.ships[0].drafts == taken)
            hold(vec(0, 0), 0, 1);
    }
    ck_assert_int_eq(field.voyage.stage, STAGE_FLYING);
}

TEST(a_crew_of_programs_takes_the_route_that_it_names)
{
    Leg routes[ROUTE_CARDS];
    char line[100];
    start(RULES_VOYAGE, 2);
    ASSERT_CONTAINS(question(), "\ndraft second 1\ncard second 0 ");
    choose(0);
    field.voyage.stage = STAGE_ROUTE;
    cards_routes(&field, routes);
    const SectorType *sector = &SECTOR_TYPES[routes[1].sector];
    snprintf(line, sizeof line, "\nroute 1 %s %s %s ", sector->name, sector->boss,
             PRIZES[routes[1].prize].name);
    ASSERT_CONTAINS(question(), line);
    asteroids_step(&field, (Command[]){{.buttons = BUTTON_POINT << 1 | BUTTON_CHOOSE}, {{0}}});
    ASSERT_CONTAINS(question(), "\nvote ship 1\n");
    choose(2);
    ck_assert_ptr_eq(sectors_type(&field), sector);
}

/* Resigning, and the end. */

TEST(a_lone_ship_that_resigns_ends_the_game_and_keeps_its_score)
{
    for (Rules rules = 0; rules < RULES_COUNT; rules++) {
        Report report;
        start(rules, 1);
        field.score = 120;
        resign(0);
        ck_assert(ASTEROIDS_GAME.over(&field));
        ck_assert_str_eq(last_line(), "end 120 forfeit\n");
        ASTEROIDS_CONTEST.report(&field, &report);
        ck_assert_int_eq(report.seats[0].score, 120);
        scenery_assert_saves(&field);
        scenery_run(&field, (Command){.buttons = BUTTON_AGAIN}, 1);
        ck_assert(asteroids_has_ship(&field, 0));
    }
}

TEST(the_last_line_tells_a_win_a_loss_and_the_end_of_time_apart)
{
    start(RULES_CLASSIC, 1);
    field.rock_count = 0;
    hold(vec(0, 0), 0, 1);
    ck_assert_str_eq(last_line(), "end 0 won\n");
    start(RULES_CLASSIC, 1);
    ship_destroy(&field, 0);
    ck_assert_str_eq(last_line(), "end 0 lost\n");
    start(RULES_TIMED, 1);
    field.tick = asteroids_rulebook(&field)->ticks - 1;
    hold(vec(0, 0), 0, 1);
    ck_assert_str_eq(last_line(), "end 0 time\n");
    start(RULES_ARCADE, 1);
    field.tick = ASTEROIDS_CONTEST.max_ticks(&field);
    resign(0);
    ck_assert_str_eq(last_line(), "end 0 time\n");
}

TEST(a_crew_flies_on_without_a_ship_that_resigns_and_can_still_lose)
{
    start(RULES_ARCADE, 2);
    field.rock_count = 1;
    field.rocks[0].body = (Body){{0, 0}};
    ship_destroy(&field, 0);
    resign(0);
    hold(vec(0, 0), 0, WRECK_TICKS + 1);
    ck_assert(field.status == STATUS_PLAYING && !asteroids_has_ship(&field, 0));
    ck_assert_int_eq(field.lives, asteroids_rulebook(&field)->lives);
    ASSERT_CONTAINS(question(), " ship 90 0 gone\n");
    field.lives = 1;
    ship_destroy(&field, 1);
    hold(vec(0, 0), 0, 1);
    ck_assert_str_eq(last_line(), "end 0 lost\n");
}

TEST(a_voyage_neither_waits_for_nor_pays_a_ship_that_has_resigned)
{
    asteroids_start(&field, &(Setup){.rule_set = RULES_VOYAGE, .ship = 3, .seat_count = 2});
    resign(0);
    choose(0);
    ck_assert_int_gt(field.device_count, 0); /* this ship has drones */
    for (int i = 0; i < field.device_count; i++)
        ck_assert_int_eq(field.devices[i].owner, 1);
    field.voyage.groups = MAX_ENEMIES;
    hold(vec(0, 0), 0, 1);
    ck_assert(score_share(&field, 0) == 0 && score_share(&field, 1) > 0);
    Leg routes[ROUTE_CARDS];
    field.voyage.stage = STAGE_ROUTE;
    cards_routes(&field, routes);
    choose(1);
    ck_assert_int_eq(sectors_leg(&field)->sector, routes[1].sector);
}

/* A real program. */

TEST(the_starter_takes_a_card_before_each_wave_of_a_voyage)
{
    test_require_program("python3");
    Run run = program_run("match --game asteroids --rules voyage --seed 1 "
                          "\"exec:tee told | python3 '" SOURCE_ROOT "/data/pilots/asteroids.py'\"");
    REQUIRE(run.status == 0, "%s", run.err);
    run =
        program_shell("sed '/^wave 3 draft/q' told | grep '^upgrade ship ' | sort -u | grep -c .");
    ck_assert_str_eq(run.out, "2\n");
    ASSERT_CONTAINS(program_shell("tail -n 1 told").out, " lost\n");
}
