#include "engine/rng.h"
#include "games/assets.h"
#include "games/campaign.h"
#include "games/duel/controls.h"
#include "games/registry.h"
#include "support/solution.h"
#include "support/test.h"
#include "text/utf8.h"

#include <stdio.h>

#define STARS "star time at most 3\nstar target none\n"
#define HEAD "title T\ngame duel\n"
#define ONE_FUEL "map\nred 0.2 0.5\nfuel 0.5 0.5\n"

static Mission mission;
static Error error;

static bool read_mission(const char *text)
{
    return mission_read(&mission, (Source){"m", text, strlen(text)}, &error);
}

static Attempt play(const char *text, const char *keys)
{
    MissionPlay game;
    REQUIRE(read_mission(text) && mission_play_start(&game, &mission, &error) &&
                solution_play(&game, (Source){"keys", keys, strlen(keys)}, &error),
            "%s", error.message);
    mission_play_close(&game);
    return game.attempt;
}

TEST(each_star_is_judged_as_the_goal_is_met)
{
    static const char text[] = HEAD "goal fuel at least 1\n" STARS ONE_FUEL;
    ck_assert_str_eq(stars_text(play(text, "0 right").stars), "★★★");
    ck_assert_str_eq(stars_text(play(text, "100 right").stars), "★☆★");
    ck_assert_str_eq(stars_text(play(text, "0 target\n25 right").stars), "★★☆");
}

TEST(a_broken_limit_or_the_end_of_the_game_loses_it)
{
    const Attempt late =
        play(HEAD "goal fuel at least 1\nlimit time at most 2\n" STARS ONE_FUEL, "0 right");
    ck_assert(late.status == ATTEMPT_LOST && late.broken && late.counts.ticks == 201 &&
              !late.stars);
    const Attempt crash =
        play(HEAD "guard off\ngoal fuel at least 1\n" STARS ONE_FUEL, "0 guard\n25 left");
    ck_assert(crash.status == ATTEMPT_LOST && !crash.broken && crash.counts.ticks < 300);
}

TEST(the_guard_counts_each_time_that_it_steps_in)
{
    static const char text[] = HEAD "goal time at least 20\n" STARS "map\nred 0.5 0.5\n";
    ck_assert_int_eq(play(text, "").counts.guard, 0);
    ck_assert_int_eq(play(text, "0 left\n600 right").counts.guard, 2);
}

#define THREE_FUEL "map\nred 0.2 0.5\nfuel 0.4 0.5\nfuel 0.6 0.5\nfuel 0.8 0.5\n"
#define ALL_FUEL "goal fuel-left none\n" STARS THREE_FUEL

static MissionPlay start(const char *text)
{
    MissionPlay game;
    REQUIRE(read_mission(text) && mission_play_start(&game, &mission, &error), "%s", error.message);
    return game;
}

static const Duel *duel_of(const MissionPlay *game)
{
    return game->session.state;
}

static void repeat(MissionPlay *game, Input input, int gap_ticks, int times)
{
    for (int i = 0; i < times; i++) {
        mission_play_input(game, input);
        mission_play_wait(game, gap_ticks);
    }
}

TEST(a_target_line_forbids_the_key_or_rations_it)
{
    static const struct {
        const char *line;
        bool by_hand;
        int ration;
    } cases[] = {{"", false, 0},
                 {"target on", false, 0},
                 {"target off", true, 0},
                 {"Target: None", true, 0},
                 {"target 0", true, 0},
                 {"target 1", false, 1},
                 {"target = 12", false, 12}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[READER_MAX_LINE];
        snprintf(text, sizeof text, HEAD "%s\n" ALL_FUEL, cases[i].line);
        REQUIRE(read_mission(text) && mission.by_hand == cases[i].by_hand &&
                    mission.ration == cases[i].ration,
                "%s", cases[i].line);
    }
}

TEST(one_use_of_a_ration_fetches_one_fuel_by_key_click_or_drag)
{
    static const Input inputs[] = {{INPUT_TAP, STEERING_TARGET},
                                   {INPUT_PRESS, STEERING_TARGET},
                                   {INPUT_POINT_DOWN, .point = {0.4, 0.5}}};
    for (int i = 0; i < COUNT_OF(inputs); i++) {
        MissionPlay game = start(HEAD "target 1\n" ALL_FUEL);
        repeat(&game, inputs[i], ERRAND_CHOOSING_TICKS + 1, 1);
        repeat(&game, (Input){INPUT_POINT_MOVE, .point = {0.8, 0.5}}, 1, 1000);
        repeat(&game, inputs[i], 1, 1000);
        ck_assert_int_eq(duel_of(&game)->balls[RED].fuel, 1);
        ck_assert(game.attempt.counts.target == 1 && !attempt_is_assisted(&game.attempt));
        mission_play_close(&game);
    }
}

TEST(quick_presses_only_choose_the_errand_and_a_late_one_begins_another)
{
    MissionPlay game = start(HEAD "target 2\n" ALL_FUEL);
    const Steering *steering = game.session.seats[0].memory;
    repeat(&game, (Input){INPUT_TAP, STEERING_TARGET}, SOLUTION_KEY_TICKS, 3);
    ck_assert(steering->target.x == 0.8 && attempt_uses_left(&game.attempt) == 1);
    mission_play_wait(&game, ERRAND_CHOOSING_TICKS);
    repeat(&game, (Input){INPUT_TAP, STEERING_TARGET}, 1, 1);
    ck_assert(steering->target.x == 0.4 && attempt_uses_left(&game.attempt) == 0);
    mission_play_close(&game);
}

TEST(fleeing_chasing_and_autofire_end_with_their_errand)
{
#define RATIONED "target 1\ngoal time at least 30\n" STARS
    static const char *const texts[] = {
        HEAD "opponent idle\n" RATIONED "map\nblue-fuel 1\n",
        HEAD "opponent idle\n" RATIONED "map\nred-fuel 1\n",
        "title T\ngame melee\nplayers 2\n" RATIONED
        "map\nregrow 0\nball 0.2 0.2 0\nball 0.9 0.9 4 idle\n",
        "title T\ngame asteroids\n" RATIONED
        "map\nwaves off\nsaucers off\nrock iron large 0.1 0.1\n",
    };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        MissionPlay game = start(texts[i]);
        Input key = {INPUT_TAP};
        while (game.session.game->controls->actions[key.action].kind != ACTION_TARGET)
            key.action++;
        repeat(&game, key, ERRAND_TICKS - 1, 1);
        REQUIRE(game.session.seats[0].target_active, "%s", texts[i]);
        mission_play_wait(&game, 2);
        repeat(&game, key, 1, 1);
        REQUIRE(game.attempt.status == ATTEMPT_RUNNING && !game.session.seats[0].target_active,
                "%s", texts[i]);
        mission_play_close(&game);
    }
}

TEST(a_free_target_key_ignores_the_ban_and_the_ration_and_earns_stars)
{
    static const char *const texts[] = {HEAD "target off\n" ALL_FUEL, HEAD "target 1\n" ALL_FUEL};
    for (int i = 0; i < COUNT_OF(texts); i++) {
        MissionPlay game = start(texts[i]);
        game.attempt.free_target = true;
        repeat(&game, (Input){INPUT_TAP, STEERING_TARGET}, 500, 3);
        ck_assert(game.attempt.stars == 1 && attempt_is_assisted(&game.attempt));
        mission_play_close(&game);
    }
}

TEST(the_games_own_time_limit_is_named_unless_the_mission_has_a_tighter_one)
{
#define MINUTE HEAD STARS "opponent idle\n"
    static const struct {
        const char *text;
        int seconds;
    } cases[] = {
        {MINUTE "goal fuel at least 1\n", 60},
        {MINUTE "goal fuel at least 1\nlimit time at most 90\n", 60},
        {MINUTE "goal fuel at least 1 and time at least 20\n", 60},
        {MINUTE "goal fuel at least 1 and time at least 60\n", 0},
        {MINUTE "goal fuel at least 1\nlimit time at most 30\n", 0},
        {MINUTE "goal time at least 20\n", 0},
        {MINUTE "first-to 2\ngoal wins at least 2\n", 0},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        MissionPlay game;
        REQUIRE(read_mission(cases[i].text) && mission_play_start(&game, &mission, &error), "%s",
                error.message);
        REQUIRE(mission_game_seconds(&mission, game.session.state) == cases[i].seconds, "%s",
                cases[i].text);
        mission_play_close(&game);
    }
}

TEST(a_try_names_the_time_limit_of_the_rules_that_it_began_under)
{
    static const char *const expected[] = {"Limits: within 180 s.", "Limits: within 120 s."};
    REQUIRE(read_mission("title T\ngame melee\ngoal points at least 30\n" STARS), "%s",
            error.message);
    for (int i = 0; i < COUNT_OF(expected); i++) {
        Session session;
        char limits[100];
        Setup setup = mission_setup(&mission, pilot_person(false, false));
        setup.revision = i + 1;
        REQUIRE(session_start(&session, &setup, &error), "%s", error.message);
        attempt_describe_limits(&(Attempt){.mission = &mission}, session.state, limits,
                                sizeof limits);
        ck_assert_str_eq(limits, expected[i]);
        session_close(&session);
    }
}

TEST(a_held_key_counts_once_and_coasting_burns_nothing)
{
    const PlayCounts counts = play(HEAD "goal time at least 4\n" STARS "map\nred 0.2 0.5\n",
                                   "0 right 4\n25 coast\n200 target 2")
                                  .counts;
    ck_assert_int_eq(counts.keys, 4);
    ck_assert_int_eq(counts.engine_ticks, 200);
}

TEST(a_try_ends_as_soon_as_its_goal_is_out_of_reach)
{
#define RACE "map\nblue 0.8 0.5\nfuel 0.7 0.5\nfuel 0.6 0.5\nfuel 0.1 0.9\n"
    static const char *const texts[] = {
        HEAD "opponent classic\ngoal fuel at least 2\n" STARS RACE,
        HEAD "opponent classic\ngoal fuel-needed none\n" STARS RACE,
        HEAD "opponent classic\ngoal lead at least 1\n" STARS RACE,
        HEAD "opponent classic\ngoal catches at least 1\n" STARS RACE,
        HEAD "goal fuel at least 1 and time at most 2\n" STARS ONE_FUEL,
    };
    for (int i = 0; i < COUNT_OF(texts); i++) {
        const Attempt attempt = play(texts[i], "");
        REQUIRE(attempt.status == ATTEMPT_LOST && attempt.broken && attempt.counts.ticks < 300,
                "%s", texts[i]);
    }
}

TEST(a_limit_on_throws_ends_the_try_when_the_last_throw_comes_to_rest)
{
    static const char text[] =
        "title T\ngame bounce\ngoal fuel-left none\nlimit throws at most 2\n" STARS
        "map\nrestitution 0.1\nfuel 0.05 0.95\n";
    ck_assert_int_eq(play(text, "0 throw").status, ATTEMPT_RUNNING);
    ck_assert_int_eq(play(text, "0 throw\n1200 throw").status, ATTEMPT_LOST);
}

TEST(a_lost_race_puts_nothing_out_of_reach_while_a_series_has_more_rounds)
{
    MissionPlay game = start(HEAD "opponent classic\nfirst-to 2\ngoal wins at least 2\n"
                                  "star their-fuel none\nstar losses none\n" RACE);
    while (duel_of(&game)->round == 1)
        mission_play_wait(&game, 1);
    ck_assert_str_eq(stars_text(attempt_open_stars(&game.attempt, game.session.state)), "★★☆");
    mission_play_close(&game);
}

TEST(a_solution_may_not_type_faster_than_a_person)
{
    static const char keys[] = "0 left\n24 up\n";
    MissionPlay game;
    ck_assert(read_mission(HEAD "goal fuel at least 1\n" STARS) &&
              mission_play_start(&game, &mission, &error));
    ck_assert(!solution_play(&game, (Source){"keys", keys, strlen(keys)}, &error));
    ASSERT_CONTAINS(error.message, "keys:2:");
    mission_play_close(&game);
}

TEST(a_mistake_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {"", "no game is named"},
        {"spaceballs-mission 3\n", "m:1:"},
        {"game chess\n", "m:1: unknown game `chess`"},
        {HEAD "gaol fuel at least 1\n", "m:3: unknown keyword `gaol` (did you mean `goal`?)"},
        {HEAD "goal fule at least 1\n", "m:3: unknown counter `fule` (did you mean `fuel`?)"},
        {HEAD "goal fuel 3\n", "m:3: found `fuel 3`; expected `fuel at least N`"},
        {HEAD "goal fuel at least many\n", "m:3: found `many`; expected a number"},
        {HEAD "goal time at least 1,500\n", "m:3: `1,500` is ambiguous"},
        {HEAD "goal fuel none or time none\n", "m:3: found `or time none`"},
        {HEAD "goal fuel none, time none, guard none, lead none\n", "m:3: too many conditions"},
        {HEAD "title Again\n", "m:3: a second `title`"},
        {"game duel\ntitle A title that goes on and on\n", "m:2: the title has 27 characters"},
        {HEAD "until fuel none\n", "m:3: this `until` ends nothing"},
        {HEAD "step One\nstep Two\n", "m:4: the step before this one never ends"},
        {HEAD "opponent nobody\n", "m:3: unknown pilot"},
        {"game asteroids\ntitle T\nopponent gunner\n", "m:3: asteroids has no opponents"},
        {HEAD "target 100\n", "m:3: the number of uses"},
        {HEAD "target -1\n", "m:3: the number of uses"},
        {HEAD "target at most 2\n", "m:3: expected `target on`, `target off`, or a number"},
        {HEAD "target\n", "m:3: expected `target on`"},
        {"game bounce\ntitle T\ntarget 2\n", "m:3: bounce has no target key"},
        {HEAD STARS, "there is no goal"},
        {HEAD "goal fuel at least 1\n", "a star is missing"},
        {HEAD STARS STARS, "m:5: one `star` too many"},
        {HEAD "goal fuel none\n" STARS, "m:3: the goal is met from the start"},
        {HEAD "goal fuel at least 1\nlimit time at least 5\n" STARS, "m:4: the limit is broken"},
        {HEAD "goal fuel at least 1\n" STARS "map\n\nfuel 2 0.5\n", "m:8:"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        REQUIRE(!read_mission(cases[i][0]), "accepted: %s", cases[i][0]);
        ASSERT_CONTAINS(error.message, cases[i][1]);
    }
}

TEST(a_goal_reads_the_same_however_it_is_typed)
{
    static const char *const joints[] = {" and ", ", ", " AND ", "; ", ", and "};
    static const char *const signs[2][4] = {{" at most ", " <= ", "<=", " At  Most "},
                                            {" at least ", " ≥ ", ">=", " at-least "}};
    const Game *game = registry_game_with(CAPABILITY_LADDER);
    Rng rng = {1};
    for (int round = 0; round < 2000; round++) {
        MissionGoal meant = {.count = 1 + rng_below(&rng, GOAL_MAX_CONDITIONS)};
        MissionGoal read = {0};
        char text[READER_MAX_LINE] = "";
        for (int i = 0; i < meant.count; i++) {
            Condition *it = &meant.conditions[i];
            it->counter = &game->counters[rng_below(&rng, 9)];
            it->at_least = rng_below(&rng, 2);
            const int tenths = rng_below(&rng, 1000);
            it->bound = tenths / 10.0;
            utf8_append(text, sizeof text, "%s%s",
                        i > 0 ? joints[rng_below(&rng, COUNT_OF(joints))] : "", it->counter->name);
            utf8_append(text, sizeof text, "%s%d", signs[it->at_least][rng_below(&rng, 4)],
                        tenths / 10);
            utf8_append(text, sizeof text, "%c%d", ".,"[rng_below(&rng, 2)], tenths % 10);
        }
        REQUIRE(goal_parse(&read, game, text, &error) && read.count == meant.count, "%s: %s", text,
                error.message);
        for (int i = 0; i < meant.count; i++)
            REQUIRE(read.conditions[i].counter == meant.conditions[i].counter &&
                        read.conditions[i].at_least == meant.conditions[i].at_least &&
                        read.conditions[i].bound == meant.conditions[i].bound,
                    "%s", text);
    }
}

TEST(prose_keeps_its_punctuation_in_a_file_from_any_editor)
{
    REQUIRE(read_mission("\xef\xbb\xbfTitle:\tRun, Red!\r\nGAME = Duel\r\nbrief Go; it's 1,5 "
                         "m.\r\nbrief (Now.)\r\n"
                         "Goal: Fuel >= 1 # one\r\n" STARS),
            "%s", error.message);
    ck_assert_str_eq(mission.title, "Run, Red!");
    ck_assert_str_eq(mission.brief, "Go; it's 1,5 m. (Now.)");
}

static const char *title_of(const char *line)
{
    char text[400];
    snprintf(text, sizeof text, "%s\ngame duel\ngoal fuel at least 1#one\n" STARS, line);
    REQUIRE(read_mission(text), "%s: %s", line, error.message);
    return mission.title;
}

TEST(a_hash_in_prose_is_text_unless_it_is_set_apart)
{
    static const char *const cases[][2] = {
        {"title Level #1", "Level #1"},
        {"title    #1 fan", "#1 fan"},
        {"title Level  #1", "Level  #1"},
        {"title C# minor", "C# minor"},
        {"title Press # to stop", "Press # to stop"},
        {"title Foo   # my comment", "Foo"},
        {"title Foo\t#comment", "Foo"},
        {"title Level #1  # the first", "Level #1"},
        {"title \"A  # b\" # comment", "A  # b"},
        {"title;Smash, then grab;;", "Smash, then grab"},
        {"\"title\",\"Level #1\",", "Level #1"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        ck_assert_str_eq(title_of(cases[i][0]), cases[i][1]);
    ck_assert(!read_mission("title   # later\ngame duel\ngoal fuel at least 1\n" STARS));
    ASSERT_CONTAINS(error.message, "m:1: `title` stands alone");
}

#define SIXTY "Fly to the fuel on the right, and then back to the left one."

/* Saves hold such missions, from when every `#` began a comment. */
TEST(a_text_that_fits_only_without_its_comment_still_opens)
{
    ck_assert_str_eq(title_of("title Foo # a comment that is longer than any title"), "Foo");
    ck_assert_str_eq(
        title_of("title Level #1\nbrief One. # " SIXTY "\nbrief " SIXTY "\nbrief " SIXTY),
        "Level #1");
    ck_assert_str_eq(mission.brief, "One. " SIXTY " " SIXTY);
    ck_assert(!read_mission("title #1 " SIXTY "\ngame duel\ngoal fuel at least 1\n" STARS));
    ASSERT_CONTAINS(error.message, "m:1: the title has 63 characters");
}

static const BuiltinPilot *opponent_in(const CampaignEntry *entry)
{
    Mission read;
    REQUIRE(mission_read(&read, *entry->source, &error), "%s", error.message);
    return read.setup.pilots[1].builtin;
}

TEST(the_campaign_has_chapters_that_mix_the_games_and_climb_the_ladder)
{
    static Campaign campaign;
    const Game *duel = registry_game_with(CAPABILITY_LADDER);
    const Game *melee = registry_find("melee");
    REQUIRE(campaign_load(&campaign, &error), "%s", error.message);
    ck_assert_int_ge(campaign.count, 30);
    for (int i = 0, rung = 1, earlier = 0; i < campaign.chapter_count; i++) {
        const Chapter *chapter = &campaign.chapters[i];
        const CampaignEntry *first = &campaign.missions[chapter->first];
        ck_assert(chapter->aside == (first->game == melee || chapter->teaches_voyage));
        if (chapter->aside) {
            ck_assert_int_eq(chapter->stars_needed, 0);
            ck_assert_int_ge(chapter->count, 5);
            continue;
        }
        ck_assert_int_eq(game_rung(duel, opponent_in(&first[chapter->count - 1])), rung++);
        ck_assert_int_ge(chapter->stars_needed, earlier);
        /* Two stars in each earlier mission are enough, even with one of them passed by. */
        ck_assert_int_le(chapter->stars_needed, 2 * int_max(0, earlier - 1));
        earlier += chapter->count;
        for (const Game *const *game = GAMES; *game; game++) {
            int found = 0;
            for (int place = 0; place < chapter->count; place++)
                found += first[place].game == *game;
            REQUIRE(found > 0 || *game == melee, "%s has no %s", chapter->title, (*game)->name);
        }
    }
    for (int i = 0; i < campaign.count; i++) /* progress is stored by name */
        ck_assert_int_eq(assets_find(MISSION_FOLDER, campaign.missions[i].source->name), i);
}

TEST(no_chapter_needs_more_stars_than_it_did_in_the_first_release)
{
    static const int needed[] = {0, 10, 17, 25, 31, 37, 43};
    static Campaign campaign;
    int place = 0;
    REQUIRE(campaign_load(&campaign, &error), "%s", error.message);
    for (const Chapter *it = campaign.chapters; it < campaign.chapters + campaign.chapter_count;
         it++)
        if (!it->aside && place < COUNT_OF(needed))
            ck_assert_int_le(it->stars_needed, needed[place++]);
    ck_assert_int_eq(place, COUNT_OF(needed));
}

/* This player earns two stars in each mission of the flight school. After it they earn only first
 * stars, and fail at two missions of every chapter, such as its series and one more. */
TEST(a_player_who_earns_only_first_stars_and_skips_some_opens_every_chapter)
{
    static Campaign campaign;
    REQUIRE(campaign_load(&campaign, &error), "%s", error.message);
    const Chapter *const end = campaign.chapters + campaign.chapter_count;
    int stars = 2 * campaign.chapters[0].count;
    for (const Chapter *it = campaign.chapters; it < end; it++)
        stars += it->aside ? it->count - 2 : 0;
    for (const Chapter *it = campaign.chapters + 1; it < end; it++) {
        REQUIRE(stars >= it->stars_needed, "%d stars do not open %s", stars, it->title);
        stars += it->aside ? 0 : it->count - 2;
    }
}

TEST(a_mission_can_be_a_voyage)
{
    static const char text[] = "title T\ngame asteroids\nrules voyage\ngoal upgrades at least 1\n"
                               "star hull at least 2\nstar bosses at least 1\n"
                               "limit sector at most 1\n";
    ck_assert_str_eq(stars_text(play(text, "0 fire").stars), "★★☆");
}
