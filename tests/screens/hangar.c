/* The way into a voyage from the menu, and what a voyage leaves behind there. */
#include "arcade/sample.h"
#include "games/asteroids/asteroids.h"
#include "games/asteroids/enemy.h"
#include "games/asteroids/voyage/upgrades.h"
#include "os/date.h"
#include "support/program.h"
#include "ui/game/game_screen.h"
#include "ui/game/local_game.h"

#define ASSERT_SHOWS(text) ASSERT_CONTAINS(console_text(stack), text)
#define ASSERT_HIDES(text) ck_assert_ptr_null(strstr(console_text(stack), text))

static ScreenStack *stack;

static void open_hangar(int width, int height)
{
    stack = console_open(width, height);
    paths_find(&stack->app.paths);
    console_menu(stack);
    console_choose(stack, "Asteroids");
}

static Asteroids *field(void)
{
    return ((const GameScreen *)stack->screens[stack->depth - 1].self)->live->session->state;
}

static void take_first_card(void)
{
    console_keys(stack, "enter");
    console_wait(stack, 0.2);
    ck_assert_int_eq(field()->voyage.stage, STAGE_FLYING);
}

/* Puts the voyage one tick before its win. */
static void win(void)
{
    field()->wave = VOYAGE_WAVES;
    field()->voyage.stage = STAGE_CLEARED;
    field()->voyage.stage_ticks = WAVE_GAP_TICKS;
    console_wait(stack, 0.5);
    console_await_jobs(stack);
}

static const char *stored_progress(void)
{
    console_await_jobs(stack);
    return program_shell("cat state/spaceballs/progress").out;
}

TEST(two_keys_set_out_and_the_other_rules_are_one_key_away)
{
    open_hangar(80, 24);
    console_keys(stack, "enter");
    ck_assert(asteroids_is_choosing(field()) && field()->voyage.difficulty == 0);
    console_keys(stack, "?");
    ASSERT_SHOWS("special move");
    ASSERT_HIDES("hyperspace");
    console_keys(stack, "enter m m down right enter");
    ck_assert_int_eq(field()->rules, RULES_ARCADE);
    console_keys(stack, "?");
    ASSERT_SHOWS("hyperspace");
    console_close(stack);
}

TEST(a_locked_ship_or_level_says_what_opens_it_and_does_not_set_out)
{
    open_hangar(80, 24);
    console_keys(stack, "down right enter");
    ASSERT_SHOWS(", locked");
    ASSERT_CONTAINS(stack->app.notice, SHIP_TYPES[1].feat.about);
    console_keys(stack, "left down right enter");
    ASSERT_CONTAINS(stack->app.notice, "Win a voyage at level 1.");
    ck_assert_int_eq(stack->depth, 2);
    console_close(stack);
}

TEST(a_kiosk_has_everything_open_and_stores_nothing)
{
    stack = console_open(80, 24);
    app_become_kiosk(&stack->app, 0);
    console_menu(stack);
    console_choose(stack, "Asteroids");
    console_keys(stack, "down right down left enter");
    ck_assert(field()->voyage.ship_type == 1 &&
              field()->voyage.difficulty == DIFFICULTY_LEVELS - 1);
    take_first_card();
    ck_assert_str_eq(stored_progress(), "");
    console_close(stack);
}

TEST(what_is_met_or_opened_is_stored_at_once_and_named_at_the_end)
{
    open_hangar(80, 24);
    console_keys(stack, "enter");
    take_first_card();
    ASSERT_CONTAINS(stored_progress(), "\nfound upgrades ");
    ASSERT_CONTAINS(stored_progress(), "\nfound sectors ");
    ck_assert_ptr_null(strstr(stored_progress(), "found ships"));
    field()->tally.motherships = SHIP_TYPES[1].feat.bosses;
    console_wait(stack, 0.1);
    ASSERT_CONTAINS(stack->app.notice, SHIP_TYPES[1].name);
    ASSERT_CONTAINS(stored_progress(), "\nfound ships ");
    win();
    ASSERT_SHOWS("opened: the ");
    ASSERT_SHOWS(", level 2");
    console_close(stack);

    open_hangar(80, 24);
    console_choose(stack, "Best results");
    ASSERT_SHOWS(", level 1, won");
    console_keys(stack, "m");
    console_select(stack, "ship");
    console_keys(stack, "right enter");
    ck_assert(field()->voyage.ship_type == 1 && field()->voyage.difficulty == 1);
    console_close(stack);
}

TEST(a_demo_and_a_preview_find_nothing)
{
    open_hangar(80, 24);
    console_wait(stack, 2);
    console_play(stack, &ASTEROIDS_GAME, (Setup){.rule_set = RULES_VOYAGE}, "gunner", NULL);
    console_wait(stack, 2);
    win();
    ck_assert_str_eq(stored_progress(), "");
    console_close(stack);
}

TEST(a_voyage_under_way_comes_first_and_outlives_other_games)
{
    open_hangar(80, 24);
    console_keys(stack, "enter");
    take_first_card();
    field()->wave = WAVES_PER_SECTOR + 3;
    const uint64_t seed = field()->seed;
    console_keys(stack, "m");
    ck_assert(console_is_selected(console_text(stack), "Continue"));
    console_keys(stack, "m");
    ASSERT_SHOWS("sector 2 wave 3");
    console_choose(stack, "Duel");
    console_keys(stack, "up");
    console_wait(stack, 3);
    console_keys(stack, "m");
    console_choose(stack, "Asteroids");
    console_keys(stack, "enter");
    ck_assert(field()->seed == seed);
    console_keys(stack, "space enter m");
    console_choose(stack, "Set out afresh");
    take_first_card();
    console_close(stack);
    ck_assert_int_eq(sample_count(&FOLDER_SAVES), 3);
}

TEST(a_key_during_a_pause_takes_no_card_and_waiting_cards_stop_the_clock)
{
    open_hangar(80, 24);
    console_keys(stack, "enter p space enter");
    console_wait(stack, 4);
    ck_assert(!console_wait(stack, 1) && asteroids_is_choosing(field()));
    take_first_card();
    console_close(stack);
}

TEST(the_cards_answer_their_keys_as_soon_as_the_help_is_closed)
{
    open_hangar(80, 24);
    console_keys(stack, "enter");
    console_wait(stack, 0.5);
    console_keys(stack, "? esc");
    take_first_card();
    console_close(stack);
}

TEST(a_mission_shows_its_briefing_and_then_its_cards)
{
    static const char text[] = "title T\ngame asteroids\nrules voyage\nbrief Good luck.\n"
                               "goal bosses at least 1\nstar hull at least 2\nstar misses none\n";
    Error error;
    stack = console_open(80, 24);
    MUST(stack_push(stack,
                    mission_file_screen(&stack->app, (Source){"m", text, strlen(text)}, &error)));
    ASSERT_SHOWS("Good luck.");
    console_keys(stack, "space");
    console_wait(stack, 0.2);
    ck_assert(asteroids_is_choosing(field()));
    take_first_card();
    console_close(stack);
}

TEST(the_catalogue_shows_only_what_has_been_met)
{
    static const int sizes[][2] = {{80, 24}, {50, 16}, {40, 14}};
    const CatalogItem boss = ASTEROIDS_GAME.voyage->item(CATALOG_BOSSES, 1);
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        Error error;
        open_hangar(sizes[i][0], sizes[i][1]);
        MUST(progress_add_find(&stack->app.results.progress, CATALOG_BOSSES, boss.name, &error));
        console_choose(stack, "Catalogue");
        ASSERT_SHOWS("0 of ");
        ASSERT_HIDES(UPGRADES[0].about);
        console_keys(stack, "right right");
        ASSERT_SHOWS("1 of ");
        ck_assert(console_is_selected(console_text(stack), boss.name));
        ASSERT_SHOWS("answer");
        ASSERT_HIDES(ASTEROIDS_GAME.voyage->item(CATALOG_BOSSES, 0).name);
        console_keys(stack, "right right down");
        ASSERT_SHOWS("to open");
        console_close(stack);
    }
}

TEST(the_voyage_of_the_day_is_ranked_in_an_arcade_after_a_break_and_can_be_tried_again)
{
    sample_arcade();
    sample_player("ann");
    stack = sample_visit("ann");
    stack->app.idle_seconds = 0;
    console_choose(stack, "Asteroids");
    console_choose(stack, "Voyage of the day");
    ck_assert_int_eq(field()->voyage.day, date_today());
    take_first_card();
    console_keys(stack, "m enter enter");
    for (int second = 0; !stack->app.arcade->result_visible; second++) {
        REQUIRE(second < 2000, "the voyage does not end:\n%s", console_text(stack));
        console_keys(stack, asteroids_is_choosing(field()) ? "enter" : "up");
        console_wait(stack, 1);
    }
    sample_await(stack, "1st on the board");
    console_keys(stack, "m");
    console_choose(stack, "Boards");
    console_choose(stack, "voyage 2");
    console_choose(stack, "try this voyage");
    ck_assert(field()->voyage.day == date_today() && !stack->app.arcade->unranked_because);
    console_close(stack);
}

static void beat_the_boss(void)
{
    console_keys(stack, "left");
    console_wait(stack, 2);
    enemy_hit(field(), 0, (Blow){.damage = MAX_DAMAGE, .dazes = true});
    console_await(stack, "DONE", 5);
    console_wait(stack, 4);
}

TEST(the_lessons_are_open_to_a_newcomer_and_the_last_leads_into_a_voyage)
{
    open_hangar(80, 24);
    ASSERT_SHOWS("New here?");
    console_choose(stack, "Lessons");
    ASSERT_SHOWS("▸ Fair warning");
    console_keys(stack, "right right right right enter");
    const int depth = stack->depth;
    beat_the_boss();
    ASSERT_SHOWS("set out on the Voyage");
    console_keys(stack, "enter");
    console_wait(stack, 0.1);
    ASSERT_SHOWS("CHOOSE AN UPGRADE");
    ck_assert(stack->depth == depth && field()->wave == 1 && field()->ships[0].upgrades == 0);
    console_keys(stack, "m");
    ASSERT_SHOWS("▸ The bull");
    console_close(stack);
}

TEST(a_lesson_adds_what_it_shows_to_the_catalogue_but_opens_no_ship_and_enters_no_board)
{
    open_hangar(80, 24);
    console_choose(stack, "Lessons");
    console_keys(stack, "right right right right enter");
    beat_the_boss();
    ASSERT_CONTAINS(stored_progress(), "bosses bull");
    ck_assert_ptr_null(strstr(stored_progress(), "heron"));
    console_keys(stack, "r left");
    console_await(stack, "NOT THIS TIME", 90);
    console_wait(stack, 4);
    ASSERT_SHOWS("You collided with the bull.");
    console_await_jobs(stack);
    console_close(stack);
    ck_assert(!file_exists("state/spaceballs/scores"));
}

TEST(a_lesson_that_begins_with_cards_shows_its_briefing_and_then_asks_for_them)
{
    open_hangar(80, 24);
    console_choose(stack, "Lessons");
    console_keys(stack, "right right enter");
    ASSERT_SHOWS("Take three");
    console_keys(stack, "space");
    console_wait(stack, 0.1);
    ASSERT_SHOWS("CHOOSE AN UPGRADE, AND THEN 2 MORE");
    ck_assert_int_eq(field()->ships[0].drafts, 0);
    console_close(stack);
}

TEST(a_players_own_mission_adds_nothing_to_the_catalogue)
{
    static const char text[] = "title T\ngame asteroids\nrules voyage\ngoal bosses at least 1\n"
                               "star harms none\nstar shots none\nmap\nwave 20\nupgrade prism\n";
    Error error;
    open_hangar(80, 24);
    MUST(stack_push(stack,
                    mission_file_screen(&stack->app, (Source){"own", text, strlen(text)}, &error)));
    beat_the_boss();
    ck_assert_int_eq(stack->app.results.progress.find_count, 0);
    console_close(stack);
}
