#include "games/assets.h"
#include "games/duel/duel.h"
#include "play/attempt.h"
#include "store/replay.h"
#include "store/sample.h"
#include "store/summary.h"
#include "support/console.h"
#include "support/program.h"
#include "support/test.h"
#include "text/utf8.h"
#include "ui/game/game_screen.h"
#include "ui/game/local_game.h"
#include "ui/screens/campaign_map.h"
#include "ui/screens/help.h"
#include "ui/screens/star_chart.h"

static ScreenStack *open_menu(int width, int height)
{
    ScreenStack *stack = console_open(width, height);
    paths_find(&stack->app.paths);
    console_menu(stack);
    return stack;
}

static void lift_off(ScreenStack *stack)
{
    console_keys(stack, "right");
    console_await(stack, "step 2 of 2", 5);
    console_keys(stack, "up");
    console_await(stack, "DONE", 10);
}

static ScreenStack *open_file(const char *text)
{
    ScreenStack *stack = open_menu(80, 24);
    Error error;
    MUST(stack_push(stack,
                    mission_file_screen(&stack->app, (Source){"own", text, strlen(text)}, &error)));
    return stack;
}

TEST(t_starts_the_flight_school_whose_stars_are_kept)
{
    ScreenStack *stack = open_menu(80, 24);
    console_keys(stack, "t enter");
    ck_assert(!console_wait(stack, 3));
    console_snapshot(stack, "mission-start");
    lift_off(stack);
    console_wait(stack, 6);
    console_snapshot(stack, "mission-won");
    console_keys(stack, "enter");
    ASSERT_CONTAINS(console_text(stack), "Full stop");
    console_await_jobs(stack);
    console_close(stack);
    ck_assert(sample_count(&FOLDER_SAVES) == 0 && sample_count(&FOLDER_REPLAYS) == 1);
    ck_assert(replay_is_valid(sample_newest(&FOLDER_REPLAYS)));
    const Summary summary = summary_of_replay(sample_newest(&FOLDER_REPLAYS));
    ck_assert_str_eq(summary.against, "Lift-off");
    ck_assert_str_eq(summary.result, "mission won");
    stack = open_menu(80, 24);
    ASSERT_CONTAINS(console_text(stack), "3 ★");
    console_choose(stack, "Campaign");
    console_snapshot(stack, "campaign-map");
    console_close(stack);
}

TEST(a_mission_that_is_left_goes_on_from_the_menu_with_its_step_its_time_and_its_stars)
{
    ScreenStack *stack = open_menu(80, 24);
    console_keys(stack, "t right");
    console_await(stack, "step 2 of 2", 5);
    const GameScreen *screen = stack->screens[stack->depth - 1].self;
    const PlayCounts counts = screen->live->session->attempt->counts;
    console_close(stack);
    stack = open_menu(80, 24);
    console_choose(stack, "Continue");
    screen = stack->screens[stack->depth - 1].self;
    ck_assert_mem_eq(&screen->live->session->attempt->counts, &counts, sizeof counts);
    console_keys(stack, "enter");
    console_await(stack, "step 2 of 2", 3);
    console_keys(stack, "up");
    console_await(stack, "DONE", 10);
    console_keys(stack, "enter");
    ASSERT_CONTAINS(console_text(stack), "Full stop");
    console_close(stack);
    ck_assert_int_eq(sample_count(&FOLDER_SAVES), 0);
    stack = open_menu(80, 24);
    ASSERT_CONTAINS(console_text(stack), "3 ★");
    console_close(stack);
}

TEST(a_try_that_is_lost_or_started_again_leaves_no_save_and_no_replay)
{
    ScreenStack *stack = open_file(test_read_file(FIXTURES "v1.mission"));
    console_keys(stack, "right");
    console_wait(stack, 0.6);
    console_await_jobs(stack);
    ck_assert(sample_count(&FOLDER_SAVES) == 1 && sample_count(&FOLDER_REPLAYS) == 1);
    console_keys(stack, "r");
    console_await_jobs(stack);
    ck_assert(sample_count(&FOLDER_SAVES) == 0 && sample_count(&FOLDER_REPLAYS) == 0);
    console_keys(stack, "left");
    console_await(stack, "NOT THIS TIME", 9);
    console_close(stack);
    ck_assert(sample_count(&FOLDER_SAVES) == 0 && sample_count(&FOLDER_REPLAYS) == 0);
}

TEST(one_key_starts_again_with_no_wait)
{
    ScreenStack *stack = open_menu(80, 24);
    console_keys(stack, "t left");
    console_await(stack, "· 3 s", 4);
    console_keys(stack, "r");
    ASSERT_CONTAINS(console_text(stack), "· 0 s");
    lift_off(stack);
    console_keys(stack, "r");
    ASSERT_CONTAINS(console_text(stack), "step 1 of 2");
    console_close(stack);
}

TEST(the_briefing_makes_way_for_a_look_at_the_arena_and_can_come_back)
{
    ScreenStack *stack = open_file(test_read_file(FIXTURES "v1.mission"));
    ASSERT_CONTAINS(console_text(stack), "Take both");
    console_keys(stack, "enter");
    ck_assert(!console_wait(stack, 1) && !strstr(console_text(stack), "Take both"));
    console_keys(stack, "r");
    ASSERT_CONTAINS(console_text(stack), "Take both");
    console_keys(stack, "enter enter");
    ck_assert(console_wait(stack, 1));
    console_keys(stack, "r");
    ASSERT_CONTAINS(console_text(stack), "Tap [right].");
    console_close(stack);
}

TEST(stars_open_a_chapter_but_the_command_line_opens_any_mission)
{
    static Campaign campaign;
    ScreenStack *stack = open_menu(80, 24);
    Error error;
    MUST(campaign_load(&campaign, &error));
    console_choose(stack, "Campaign");
    console_choose(stack, campaign.missions[campaign.chapters[1].first].title);
    ASSERT_CONTAINS(console_text(stack), "needs 9 more stars");
    ASSERT_CONTAINS(stack->app.notice, "Earn 9 more stars");
    for (int i = 0; i < 4; i++)
        MUST(progress_add_stars(&stack->app.results.progress,
                                (const char *[]){"tag", "run", "rookie", "minefield"}[i], 7,
                                &error));
    console_keys(stack, "enter");
    ASSERT_CONTAINS(console_text(stack), "GOAL");
    console_keys(stack, "m m");
    MUST(stack_push(stack, campaign_map_screen(&stack->app, 30, &error)));
    console_wait(stack, 0.1);
    ASSERT_CONTAINS(console_text(stack), "GOAL");
    console_close(stack);
}

TEST(the_map_names_every_mission_and_its_chapter_in_any_window_and_stands_still)
{
    static const int sizes[][2] = {{LAYOUT_MIN_WIDTH, LAYOUT_MIN_HEIGHT}, {80, 24}, {120, 40}};
    static Campaign campaign;
    ScreenStack *stack = open_menu(80, 24);
    Error error;
    MUST(campaign_load(&campaign, &error));
    console_choose(stack, "Campaign");
    for (int size = 0; size < COUNT_OF(sizes); size++) {
        stack_resize(stack, sizes[size][0], sizes[size][1]);
        for (const CampaignEntry *each = campaign.missions;
             each < campaign.missions + campaign.count; each++) {
            const char *text = console_text(stack);
            REQUIRE(console_is_selected(text, each->title), "no `%s` in:\n%s", each->title, text);
            ASSERT_CONTAINS(text, campaign.chapters[each->chapter].title);
            console_keys(stack, "right");
        }
    }
    ck_assert(!console_wait(stack, 0.1));
    console_close(stack);
}

TEST(the_usual_window_shows_every_chapter_at_once)
{
    ScreenStack *stack = open_menu(80, 24);
    console_choose(stack, "Campaign");
    ASSERT_CONTAINS(console_text(stack), "Voyage");
    ASSERT_CONTAINS(console_text(stack), "the odds");
    ASSERT_CONTAINS(console_text(stack), "Melee");
    console_close(stack);
}

TEST(a_result_names_the_chapter_that_it_has_opened_and_not_one_that_was_open)
{
    ScreenStack *stack = open_menu(80, 24);
    Error error;
    console_keys(stack, "t");
    for (int i = 0; i < 2; i++)
        MUST(progress_add_stars(&stack->app.results.progress, (const char *[]){"tag", "run"}[i], 7,
                                &error));
    lift_off(stack);
    ASSERT_CONTAINS(console_text(stack), "New chapter: First races");
    console_close(stack);
}

TEST(the_chart_has_room_for_the_largest_campaign_with_the_longest_names)
{
    static const Rect areas[] = {{0, 0, LAYOUT_MIN_WIDTH, 8}, {0, 0, 80, 16}};
    static const Source file = {"own"};
    static StarChart chart;
    enum { SIZE = CAMPAIGN_MAX_MISSIONS / CAMPAIGN_MAX_CHAPTERS };
    ScreenStack *stack = open_menu(80, 24);
    Campaign *campaign = &chart.campaign;
    Canvas canvas = {0};
    Buffer text = {0};
    chart.progress = &stack->app.results.progress;
    for (int i = 0; i < CAMPAIGN_MAX_MISSIONS; i++) {
        CampaignEntry *entry = &campaign->missions[campaign->count++];
        *entry = (CampaignEntry){&file, .chapter = i / SIZE};
        utf8_format(entry->title, sizeof entry->title, "M%0*d", MISSION_TITLE_LENGTH - 1, i);
        campaign->chapters[i / SIZE] = (Chapter){"Far away", i - i % SIZE, SIZE};
    }
    campaign->chapter_count = CAMPAIGN_MAX_CHAPTERS;
    stack_draw(stack, &canvas);
    for (int i = 0; i < COUNT_OF(areas) * campaign->count; i++) {
        const Rect area = areas[i / campaign->count];
        const CampaignEntry *entry = &campaign->missions[chart.selected = i % campaign->count];
        canvas_reset(&canvas, area.width, area.height);
        star_chart_draw(&chart, &canvas, area);
        buffer_clear(&text);
        canvas_write(&canvas, &text);
        REQUIRE(console_is_selected(buffer_text(&text), entry->title), "%s", buffer_text(&text));
        ck_assert_int_gt(chart.planets[entry->chapter].width, 0);
    }
    buffer_free(&text);
    canvas_free(&canvas);
    console_close(stack);
}

TEST(a_click_on_the_map_selects_a_chapter_or_a_mission_and_a_second_plays)
{
    ScreenStack *stack = open_menu(80, 24);
    console_choose(stack, "Campaign");
    console_click(stack, "Melee");
    ASSERT_CONTAINS(console_text(stack), "▸ Pecking order");
    console_click(stack, "Getaway");
    ASSERT_CONTAINS(console_text(stack), "▸ Getaway");
    const int depth = stack->depth;
    console_click(stack, "Getaway");
    ck_assert_int_eq(stack->depth, depth + 1);
    console_close(stack);
}

/* Returns the text of one of the two panels of a window of 80 by 24, as a single line. */
static const char *panel_text(ScreenStack *stack, int first_column)
{
    static char text[HELP_TEXT_SIZE];
    Canvas canvas = {0};
    bool after_space = true;
    text[0] = '\0';
    stack_draw(stack, &canvas);
    for (int y = 0; y < canvas.height; y++) {
        for (int x = first_column; x < first_column + 17; x++) {
            char character[UTF8_MAX_BYTES + 1];
            utf8_encode(canvas_at(&canvas, x, y)->code, character);
            if (character[0] != ' ' || !after_space)
                utf8_append(text, sizeof text, "%s", character);
            after_space = character[0] == ' ';
        }
    }
    canvas_free(&canvas);
    return text;
}

TEST(every_mission_shows_its_keys_and_its_whole_goals)
{
    static Campaign campaign;
    ScreenStack *stack = console_open(80, 24);
    Mission mission;
    Error error;
    console_menu(stack);
    MUST(campaign_load(&campaign, &error));
    for (int i = 0; i < campaign.count; i++) {
        MUST(mission_read(&mission, *campaign.missions[i].source, &error) &&
             stack_push(stack, mission_screen(&stack->app, &i, &error)));
        const char *text = console_text(stack);
        REQUIRE(!strchr(text, '{'), "%s", text);
        for (const MissionGoal *goal = mission.goals; goal < mission.goals + MISSION_STARS;
             goal++) {
            char last[GOAL_TEXT_SIZE];
            condition_describe(&goal->conditions[goal->count - 1], last);
            REQUIRE(strstr(panel_text(stack, 63), last), "%s lacks `%s`", mission.title, last);
        }
        console_keys(stack, "m");
    }
    console_close(stack);
}

TEST(every_briefing_shows_whole_and_names_every_limit)
{
    ScreenStack *stack = open_menu(80, 24);
    Error error;
    for (int i = 0; assets_at(MISSION_FOLDER, i); i++) {
        char limits[HELP_TEXT_SIZE];
        MUST(stack_push(stack, mission_screen(&stack->app, &i, &error)));
        const GameScreen *screen = stack->screens[stack->depth - 1].self;
        const Attempt *attempt = screen->live->session->attempt;
        attempt_describe_limits(attempt, screen->live->session->state, limits, sizeof limits);
        ck_assert(limits[0] || attempt->mission->limit.count == 0);
        REQUIRE(strstr(panel_text(stack, 0), limits) || strstr(panel_text(stack, 63), limits),
                "no `%s` in:\n%s", limits, console_text(stack));
        if (attempt->mission->brief[0])
            ASSERT_CONTAINS(panel_text(stack, 0), "Your first key starts it.");
        console_keys(stack, "m");
    }
    console_close(stack);
}

#define OWN "title T\ngame duel\nbrief Go.\n"
#define TWO_FUEL "map\nred 0.2 0.5\nfuel 0.4 0.5\nfuel 0.7 0.5\n"

TEST(the_briefing_names_limits_that_the_author_did_not)
{
    static const char limits[] =
        "Limits: speed max 0.1, within 60 s, no guard, 2 uses of the target key.";
    ScreenStack *stack =
        open_file(OWN "opponent idle\nguard off\ntarget 2\nlimit speed at most 0.1\n"
                      "goal fuel at least 2\nstar guard none\nstar target none\n" TWO_FUEL);
    ASSERT_CONTAINS(panel_text(stack, 0), limits);
    stack_resize(stack, 50, 24);
    ASSERT_CONTAINS(console_text(stack), "Limits: speed max 0.1");
    console_close(stack);
}

TEST(a_result_says_what_was_missed_and_by_how_much)
{
#define BONUS "star time at most 2\nstar keys none and speed at most 0.2\n"
    static const char *const cases[][3] = {
        {OWN "goal fuel-left none\n" BONUS TWO_FUEL, "☆ within 2 s: missed by 1.1 s",
         "☆ press no key: 1 too many"},
        {OWN "goal fuel-left none\nlimit time at most 1\n" BONUS TWO_FUEL,
         "! within 1 s: time ran out", "× take all fuel: 2 left to take"},
        {OWN "goal fuel-left none\nlimit speed at most 0.25\n" BONUS TWO_FUEL,
         "! speed max 0.25: 0.01 too fast", "× take all fuel: 1 left to take"},
        {OWN "goal fuel at least 2 and time at most 2.5\n" BONUS TWO_FUEL,
         "the goal is out of reach", "× take 2 fuel: 1 short"},
        {OWN "opponent idle\ngoal fuel-left none\n" BONUS TWO_FUEL "blue 0.5 0.5\n",
         "you won the game, but not the mission", "× take all fuel: 1 left to take"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ScreenStack *stack = open_file(cases[i][0]);
        console_keys(stack, "right");
        console_await(stack, cases[i][1], 9);
        ASSERT_CONTAINS(console_text(stack), cases[i][2]);
        console_close(stack);
    }
}

TEST(the_panel_counts_down_an_allowance_and_crosses_out_a_bonus_that_is_gone)
{
    ScreenStack *stack = open_file(OWN "goal fuel-left none\nstar time at most 1\n"
                                       "star keys at most 3\n" TWO_FUEL);
    console_keys(stack, "up");
    ASSERT_CONTAINS(panel_text(stack, 63), "☆ within 1 s ☆ in 3 keys 2 left");
    console_await(stack, "× within 1 s", 2);
    console_close(stack);
}

TEST(a_ration_shows_what_is_left_even_after_a_save_and_a_setting_lifts_it)
{
    ScreenStack *stack = open_file(OWN "target 1\ngoal fuel-left none\n" BONUS TWO_FUEL);
    ASSERT_CONTAINS(console_text(stack), "1 use left");
    console_keys(stack, "tab");
    console_wait(stack, 2);
    console_close(stack);
    stack = open_menu(80, 24);
    console_choose(stack, "Continue");
    ASSERT_CONTAINS(console_text(stack), "0 uses left");
    console_keys(stack, "tab");
    ASSERT_CONTAINS(stack->app.notice, "uses are spent");
    console_keys(stack, "m");
    console_wait(stack, stack->app.notice_until - stack->app.now); /* the notice covers a row */
    console_choose(stack, "Settings");
    console_choose(stack, "target key always");
    console_keys(stack, "m");
    console_choose(stack, "Continue");
    ck_assert_ptr_null(strstr(console_text(stack), "uses left"));
    console_keys(stack, "enter");
    console_wait(stack, 6);
    console_keys(stack, "tab");
    console_await(stack, "DONE", 9);
    console_close(stack);
}

TEST(a_players_mission_gives_its_hint_and_adds_no_stars_to_the_campaign)
{
    ScreenStack *stack = open_file(test_read_file(FIXTURES "v1.mission"));
    console_keys(stack, "g");
    ASSERT_CONTAINS(stack->app.notice, "off here");
    console_keys(stack, "left");
    console_await(stack, "red hit a wall", 9);
    ASSERT_CONTAINS(console_text(stack), "They lie in a line.");
    console_keys(stack, "r right");
    console_await(stack, "DONE", 9);
    console_await_jobs(stack);
    ck_assert_int_eq(progress_all_stars(&stack->app.results.progress), 0);
    console_close(stack);
    ASSERT_CONTAINS(test_read_file("state/spaceballs/progress"), "mission own-");
}

TEST(a_series_goes_on_from_round_to_round_and_counts_on_the_ladder)
{
    ScreenStack *stack = open_file("title S\ngame duel\nopponent rookie\nfirst-to 2\nguard off\n"
                                   "goal wins at least 2\nstar losses none\nstar target none\n");
    console_keys(stack, "left");
    console_await(stack, "YOU LOSE THE ROUND", 3);
    console_wait(stack, 1);
    console_keys(stack, "enter left");
    ASSERT_CONTAINS(console_text(stack), "rounds 1 of 2");
    console_await(stack, "NOT THIS TIME", 6);
    console_await_jobs(stack);
    console_close(stack);
    ASSERT_CONTAINS(program_run("scores").out, "1 rookie        0    0    2 -\n");
}

TEST(between_the_rounds_of_a_mission_r_starts_the_whole_series_again)
{
    ScreenStack *stack = open_file("title S\ngame duel\nopponent rookie\nfirst-to 2\nguard off\n"
                                   "goal wins at least 2\nstar losses none\nstar target none\n");
    console_keys(stack, "left");
    console_await(stack, "YOU LOSE THE ROUND", 3);
    console_wait(stack, 1);
    ASSERT_CONTAINS(console_text(stack), "rounds 1 of 2");
    console_keys(stack, "r");
    ck_assert(!strstr(console_text(stack), "rounds 1 of 2"));
    ASSERT_CONTAINS(console_text(stack), "Your first key starts it");
    console_close(stack);
}

TEST(a_win_on_a_players_own_map_does_not_count_on_the_ladder)
{
    ScreenStack *stack = open_file(
        "title Rigged\ngame duel\nopponent ace\nfirst-to 1\nbrief Win.\ngoal wins at least 1\n"
        "star losses none\nstar target none\nmap\nred 0.5 0.5\nred-fuel 5\nblue 0.515 0.5\n");
    console_keys(stack, "right");
    console_await(stack, "DONE", 5);
    console_await_jobs(stack);
    ck_assert_int_ne(program_shell("grep -r '^record duel ace' .").status, 0);
    console_close(stack);
}

TEST(a_duel_to_two_rounds_ends_and_says_how_it_was_flown)
{
    ScreenStack *stack = console_open(80, 24);
    console_play(stack, &DUEL_GAME, (Setup){.first_to = 2}, "you", "idle");
    console_keys(stack, "g left");
    console_await(stack, "YOU LOSE THE ROUND", 12);
    ASSERT_CONTAINS(console_text(stack), "by hand");
    console_wait(stack, 1);
    console_keys(stack, "enter tab");
    console_wait(stack, 2.3);
    console_keys(stack, "down");
    console_await(stack, "YOU LOSE THE SERIES", 12);
    ASSERT_CONTAINS(console_text(stack), "with the target key");
    ASSERT_CONTAINS(console_text(stack), "rematch");
    console_close(stack);
}

TEST(help_in_a_mission_starts_with_the_mission)
{
    ScreenStack *stack = open_file("title Errand\ngame duel\nbrief Tap {brake} to stop.\n"
                                   "goal fuel at least 1\nstar guard none\nstar target none\n"
                                   "hint Look up.\n");
    console_keys(stack, "?");
    ASSERT_CONTAINS(console_text(stack), "Errand");
    ASSERT_CONTAINS(console_text(stack), "Tap [space] to stop.");
    ASSERT_CONTAINS(console_text(stack), "Look up.");
    ASSERT_CONTAINS(console_text(stack), "By hand means");
    ASSERT_CONTAINS(console_text(stack), "A tap keeps thrusting");
    ck_assert_ptr_null(strstr(console_text(stack), "other ball")); /* there is none */
    console_close(stack);
}
