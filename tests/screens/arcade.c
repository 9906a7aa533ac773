/* A visit to an arcade, as the visitor sees it. What needs a room is in system/arcade.c. */
#include "arcade/sample.h"
#include "os/clock.h"
#include "os/date.h"
#include "support/program.h"
#include "text/utf8.h"

#include <sys/resource.h>
#include <unistd.h>

/* Turns the pages of the list of boards to the one that starts with the board, and opens it. */
static void open_board(ScreenStack *stack, const char *label)
{
    enum { MAX_PAGES = 20 };
    for (int page = 0; !console_is_selected(console_text(stack), label); page++) {
        REQUIRE(page < MAX_PAGES, "no board `%s` in:\n%s", label, console_text(stack));
        console_keys(stack, "right");
    }
    console_keys(stack, "enter");
}

/* Starts a game from the menu; Asteroids has its arcade rules. */
static void start_game(ScreenStack *stack, const char *title)
{
    console_select(stack, title);
    console_keys(stack, strcmp(title, "Asteroids") == 0 ? "down right enter" : "enter");
}

static void pick_next_opponent(ScreenStack *stack)
{
    console_select(stack, "opponent");
    console_keys(stack, "right");
}

/* Lets both run, in turns. */
static void run_both(ScreenStack *first, ScreenStack *second, double seconds)
{
    for (int i = 0; i < seconds / 0.03; i++) {
        console_wait(first, 0.03);
        console_wait(second, 0.03);
    }
}

static ScreenStack *visit_as(const char *name)
{
    sample_player(name);
    return sample_visit(name);
}

TEST(a_first_visit_takes_the_suggestion_or_a_typed_name_and_says_what_is_wrong)
{
    sample_arcade();
    sample_player("Quill");
    ScreenStack *stack = sample_visit("new");
    sample_type(stack, "quill");
    ASSERT_CONTAINS(console_text(stack), "The name quill is taken");
    console_snapshot(stack, "arcade-welcome");
    stack_event(stack, &(Event){EVENT_TAP, '/'});
    ASSERT_CONTAINS(console_text(stack), "Only letters");
    console_keys(stack, "backspace backspace backspace");
    sample_type(stack, "Ee");
    ASSERT_CONTAINS(console_text(stack), "Public melee");
    ck_assert_str_eq(sample_find("quee").name, "quEe");
    console_close(stack);
    stack = sample_visit("other");
    console_keys(stack, "enter");
    ASSERT_CONTAINS(console_text(stack), stack->app.arcade->visit.player.name);
    ck_assert_int_eq(sample_sql("SELECT count(*) FROM players"), 3);
    console_close(stack);
}

TEST(a_suggestion_that_another_takes_meanwhile_gives_way_to_a_new_one)
{
    sample_arcade();
    ScreenStack *stack = sample_visit("new");
    const Visit *visit = &stack->app.arcade->visit;
    ASSERT_CONTAINS(console_text(stack), visit->suggestion);
    sample_player(visit->suggestion);
    console_keys(stack, "enter");
    ck_assert_int_eq(visit->player.id, 2);
    ASSERT_CONTAINS(console_text(stack), "You can change that under Account");
    console_close(stack);
}

static void fly_lift_off(ScreenStack *stack)
{
    console_keys(stack, "t right");
    console_wait(stack, 1.5);
    console_keys(stack, "up");
    console_wait(stack, 2);
    console_keys(stack, "e");
    console_wait(stack, 0.25);
    console_keys(stack, "up");
    sample_await(stack, "1st on the board");
    console_keys(stack, "m m");
}

TEST(settings_a_save_and_stars_are_there_next_time_and_nobody_elses)
{
    sample_arcade();
    ScreenStack *stack = visit_as("ann");
    pick_next_opponent(stack);
    fly_lift_off(stack);
    start_game(stack, "Asteroids");
    console_wait(stack, 3);
    console_keys(stack, "left p f");
    ASSERT_CONTAINS(console_text(stack), "saved by themselves");
    console_close(stack);
    ck_assert_str_eq(program_shell("ls *.save").out, "");

    stack = sample_visit("ann");
    ASSERT_CONTAINS(console_text(stack), "3 ★");
    console_keys(stack, "right");
    ASSERT_CONTAINS(console_text(stack), "coward");
    console_choose(stack, "Continue");
    ASSERT_CONTAINS(console_text(stack), "PAUSED");
    console_close(stack);
    stack = visit_as("bob");
    const char *menu = console_text(stack);
    ck_assert(!strstr(menu, "3 ★") && !strstr(menu, "Continue"));
    console_keys(stack, "right");
    ASSERT_CONTAINS(console_text(stack), "rookie");
    console_close(stack);
}

TEST(one_key_in_two_sessions_loses_no_progress)
{
    static PlayerProgress stored;
    Error error;
    sample_arcade();
    ScreenStack *first = visit_as("ann");
    ScreenStack *second = sample_visit("ann");
    const Paths paths = first->app.paths;
    PlayerProgress *known_to_second = &second->app.results.progress;
    pick_next_opponent(first);
    fly_lift_off(first);
    MUST(progress_add_stars(known_to_second, "tag", 7, &error) &&
         progress_store(known_to_second, &paths, &error));
    sample_aim_bounce(first);
    sample_aim_bounce(second);
    console_keys(first, "space");
    console_keys(second, "space v");
    run_both(first, second, 3);
    console_await_jobs(first);
    console_await_jobs(second);
    console_close(first);
    console_close(second);
    MUST(progress_load(&stored, &paths, &error));
    ck_assert_int_eq(progress_all_stars(&stored), 6);
    ASSERT_CONTAINS(test_read_file(paths.config), "coward");
    ASSERT_CONTAINS(test_read_file(paths.config), "ascii");
    ck_assert_str_eq(
        program_shell("ls players/1/replays | wc -l; grep -c lob players/1/scores").out, "3\n2\n");
}

TEST(nothing_of_a_guests_is_kept)
{
    sample_arcade();
    ScreenStack *stack = sample_visit(NULL);
    ASSERT_CONTAINS(console_text(stack), "guest 1");
    console_keys(stack, "v v");
    sample_aim_bounce(stack);
    console_keys(stack, "space");
    console_await(stack, "CLEARED", 5);
    ASSERT_CONTAINS(console_text(stack), "you are a guest");
    console_await_jobs(stack);
    console_close(stack);
    ck_assert_int_eq(
        sample_sql("SELECT count(*) FROM players") + sample_sql("SELECT count(*) FROM entries"), 0);
    ck_assert(access("players", F_OK) != 0 && access("drafts", F_OK) != 0);
}

TEST(the_menu_shows_who_is_on_and_feats_and_a_board_leads_to_the_replay_and_the_ghost)
{
    console_calendar = 1835395200; /* the menu names the day's daily */
    sample_arcade();
    sample_enter(sample_player("cy"), 2);
    ScreenStack *ann = visit_as("ann");
    sample_aim_bounce(ann);
    console_keys(ann, "space");
    sample_await(ann, "1st on the board");
    ScreenStack *bob = visit_as("bob");
    console_snapshot(bob, "arcade-menu");
    console_choose(bob, "Boards");
    console_snapshot(bob, "arcade-boards");
    open_board(bob, "lob");
    console_snapshot(bob, "arcade-entries");
    console_choose(bob, "ann");
    console_await(bob, "CLEARED", 10);
    console_keys(bob, "m");
    console_choose(bob, "race this ghost");
    ASSERT_CONTAINS(console_text(bob), "lob · @ 1 throw");
    ck_assert(bob->app.arcade->race.flying && bob->app.arcade->race.tick == 0);
    console_keys(bob, "space");
    console_wait(bob, 0.25);
    console_snapshot(bob, "arcade-ghost");
    console_close(ann);
    console_close(bob);
}

TEST(the_menu_has_three_pages_which_keys_and_clicks_turn)
{
    sample_arcade();
    ScreenStack *stack = visit_as("ann");
    ASSERT_CONTAINS(console_text(stack), "▸ Campaign");
    ck_assert_ptr_null(strstr(console_text(stack), "Settings"));
    console_keys(stack, "left");
    ASSERT_CONTAINS(console_text(stack), "▸ Account");
    console_click(stack, "Games");
    ASSERT_CONTAINS(console_text(stack), "▸ Duel");
    console_keys(stack, "up");
    ASSERT_CONTAINS(console_text(stack), "▸ Published levels");
    console_click(stack, "›");
    console_click(stack, "Bounce");
    ASSERT_CONTAINS(console_text(stack), "LEVEL 1");
    console_close(stack);
}

TEST(large_boards_open_before_all_are_ranked_and_then_come_to_rest)
{
    sample_arcade();
    ScreenStack *ann = visit_as("ann");
    sample_sql("WITH n(i) AS (SELECT 2 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)"
               " INSERT INTO players (id, name, joined, seen) SELECT i, 'p' || i, 0, 0 FROM n");
    sample_sql("INSERT INTO boards VALUES (1, 'daily', 'duel', '2026-01-01', 1),"
               " (2, 'daily', 'duel', '2026-01-02', 1)");
    sample_sql("INSERT INTO entries SELECT NULL, boards.id, players.id,"
               " iif(boards.id = 1, -players.id, players.id), 0, 1, 0, 0, 0 FROM boards, players");
    console_choose(ann, "Boards");
    ASSERT_CONTAINS(console_text(ann), "1st of 10000");
    ck_assert_ptr_null(strstr(console_text(ann), "10000th of 10000"));
    console_await(ann, "10000th of 10000", 1);
    ck_assert(!console_wait(ann, 0.1));
    console_close(ann);
}

TEST(a_finished_game_of_asteroids_or_melee_is_listed_and_its_ghost_starts_the_same)
{
    static const char *const games[][2] = {{"Asteroids", "arcade"}, {"Melee", "easy"}};
    sample_arcade();
    ScreenStack *stack = visit_as("ann");
    const Arcade *arcade = stack->app.arcade;
    stack->app.idle_seconds = 0;
    for (int i = 0; i < COUNT_OF(games); i++) {
        start_game(stack, games[i][0]);
        const uint64_t start = session_hash(arcade->visit.broadcast.live->session);
        while (!arcade->result_visible)
            console_wait(stack, 1);
        sample_await(stack, "1st on the board");
        console_keys(stack, "m");
        console_choose(stack, "Boards");
        open_board(stack, games[i][1]);
        console_choose(stack, "race this ghost");
        ck_assert(arcade->race.flying &&
                  session_hash(arcade->visit.broadcast.live->session) == start);
        console_keys(stack, "m m m");
    }
    console_close(stack);
    ck_assert_int_eq(sample_assert_sound(), 2);
}

/* Returns the visit of ann, who is aiming in Bounce. Bob's is at "Who is on". */
static ScreenStack *ann_plays_and_bob_sees_her(ScreenStack **bob)
{
    sample_arcade();
    ScreenStack *ann = visit_as("ann");
    sample_aim_bounce(ann);
    *bob = visit_as("bob");
    console_choose(*bob, "Who is on");
    return ann;
}

TEST(a_spectator_follows_a_game_from_level_to_level_until_the_player_leaves)
{
    ScreenStack *bob = NULL;
    ScreenStack *ann = ann_plays_and_bob_sees_her(&bob);
    console_snapshot(bob, "arcade-visitors");
    console_choose(bob, "ann");
    run_both(ann, bob, 0.3);
    ASSERT_CONTAINS(console_text(bob), "watching ann");
    ASSERT_CONTAINS(console_text(ann), "1 watching");
    console_keys(ann, "space");
    run_both(ann, bob, 5);
    ASSERT_CONTAINS(console_text(bob), "CLEARED");
    ck_assert(!console_wait(bob, 0.1));
    console_keys(ann, "enter space");
    run_both(ann, bob, 1);
    ASSERT_CONTAINS(console_text(bob), "LEVEL 2");
    console_keys(ann, "m");
    run_both(ann, bob, 0.1);
    ASSERT_CONTAINS(console_text(bob), "That game is over");
    console_close(ann);
    console_close(bob);
}

TEST(a_player_can_turn_off_being_watched_and_challenged_for_good)
{
    sample_arcade();
    ScreenStack *ann = visit_as("ann");
    console_choose(ann, "Account");
    console_snapshot(ann, "arcade-account");
    console_choose(ann, "others may watch");
    console_choose(ann, "others may challenge");
    console_close(ann);
    ann = sample_visit("ann");
    sample_aim_bounce(ann);
    ScreenStack *bob = visit_as("bob");
    console_choose(bob, "Who is on");
    console_choose(bob, "ann");
    ASSERT_CONTAINS(console_text(bob), "They cannot be watched or challenged");

    Visitor stale = ann->app.arcade->visit.self; /* as if read from an outdated status file */
    stale.watchable = true;
    visitors_post(&ann->app.arcade->visit.acceptor, &stale);
    console_choose(bob, "ann");
    run_both(ann, bob, 0.3);
    ASSERT_CONTAINS(console_text(bob), "has no place for you");
    console_close(ann);
    console_close(bob);
}

static void challenge_ann(ScreenStack *ann, ScreenStack *challenger)
{
    console_choose(challenger, "ann");
    run_both(ann, challenger, 0.1);
}

TEST(a_challenge_moves_no_cursor_and_one_that_lapses_says_so)
{
    sample_arcade();
    ScreenStack *ann = visit_as("ann");
    ScreenStack *bob = visit_as("bob");
    console_select(ann, "Asteroids");
    console_choose(bob, "Who is on");
    challenge_ann(ann, bob);
    ASSERT_CONTAINS(console_text(ann), "bob challenges you to a duel");
    ASSERT_CONTAINS(console_text(ann), "▸ Asteroids");
    ck_assert_ptr_null(strstr(console_text(ann), "Answer in the menu"));
    console_keys(bob, "m");
    run_both(ann, bob, 0.1);
    ASSERT_CONTAINS(console_text(ann), "bob's challenge has lapsed");
    ck_assert_ptr_null(strstr(console_text(ann), "y accept"));
    console_wait(ann, 15);
    challenge_ann(ann, bob);
    console_await(bob, "ann has not answered", 61);
    console_await(ann, "bob's challenge has lapsed", 0.1);
    console_close(ann);
    console_close(bob);
}

TEST(a_guest_who_is_declined_cannot_ask_again_at_once_even_under_another_name)
{
    sample_arcade();
    ScreenStack *ann = visit_as("ann");
    sample_come_from("203.0.113.7");
    ScreenStack *guests[] = {sample_visit(NULL), sample_visit(NULL)};
    for (int i = 0; i < 2; i++) {
        console_choose(guests[i], "Who is on");
        challenge_ann(ann, guests[i]);
        if (i == 0)
            console_keys(ann, "n");
        run_both(ann, guests[i], 0.1);
        ASSERT_CONTAINS(console_text(guests[i]), "ann would rather not");
        ck_assert(!strstr(console_text(ann), "guest 3 challenges") &&
                  !strstr(console_text(ann), "lapsed"));
    }
    console_wait(ann, 60 * VISIT_REFUSAL_MINUTES);
    challenge_ann(ann, guests[1]);
    ASSERT_CONTAINS(console_text(ann), "guest 3 challenges you");
    console_close(ann);
    console_close(guests[0]);
    console_close(guests[1]);
}

TEST(a_challenge_is_announced_in_a_game_and_waits_in_the_menu)
{
    ScreenStack *bob = NULL;
    ScreenStack *ann = ann_plays_and_bob_sees_her(&bob);
    console_choose(bob, "challenge");
    run_both(ann, bob, 0.1);
    ASSERT_CONTAINS(console_text(ann), "Answer in the menu");
    console_keys(ann, "m m");
    console_wait(ann, 30);
    ASSERT_CONTAINS(console_text(ann), "y accept");
    stack_resize(ann, LAYOUT_MIN_WIDTH, LAYOUT_MIN_HEIGHT);
    ASSERT_CONTAINS(console_text(ann), "bob challenges you");
    console_choose(ann, "Who is on");
    console_click(ann, "decline");
    run_both(ann, bob, 0.1);
    ASSERT_CONTAINS(console_text(bob), "ann would rather not");
    console_close(ann);
    console_close(bob);
}

static ScreenStack *start_asteroids(void)
{
    sample_arcade();
    ScreenStack *stack = visit_as("ann");
    stack->app.idle_seconds = 0;
    start_game(stack, "Asteroids");
    console_wait(stack, 4);
    console_keys(stack, "left space");
    console_wait(stack, 1);
    return stack;
}

static void play_to_the_end(ScreenStack *stack)
{
    stack->app.idle_seconds = 0;
    console_keys(stack, "p");
    while (!session_over(stack->app.arcade->visit.broadcast.live->session))
        console_wait(stack, 1);
    console_await_jobs(stack);
}

TEST(a_game_that_is_left_and_continued_enters_its_board_whole)
{
    ScreenStack *stack = start_asteroids();
    console_keys(stack, "m");
    console_choose(stack, "Continue");
    console_keys(stack, "p");
    console_wait(stack, 4);
    console_close(stack);
    stack = sample_visit("ann");
    console_choose(stack, "Continue");
    play_to_the_end(stack);
    sample_await(stack, "1st on the board");
    const Session *session = stack->app.arcade->visit.broadcast.live->session;
    ck_assert_int_eq(sample_sql("SELECT ticks FROM entries"), session->tick);
    ck_assert_int_eq(sample_sql("SELECT ticks FROM entries"),
                     session->game->summary(session->state).ticks);
    console_close(stack);
    ck_assert_int_eq(sample_assert_sound(), 1);
    ck_assert_str_eq(program_shell("ls players/1/tickets").out, "");
}

TEST(a_save_counts_only_once_and_the_result_says_why_not)
{
    ScreenStack *first = start_asteroids();
    console_keys(first, "p");
    console_await_jobs(first);
    ScreenStack *second = sample_visit("ann");
    console_choose(second, "Continue");
    console_keys(second, "p");
    console_wait(second, 2.5);
    console_await_jobs(second);
    ScreenStack *third = sample_visit("ann");
    console_choose(third, "Continue");
    ASSERT_CONTAINS(console_text(third), "will not be on the board: its first part was not kept");
    play_to_the_end(first);
    ASSERT_CONTAINS(console_text(first), "it went on at another terminal");
    ck_assert_int_eq(sample_assert_sound(), 0);
    console_close(first);
    console_close(second);
    console_close(third);
}

static void tap(ScreenStack *stack, const char *key, int times)
{
    for (int i = 0; i < times; i++) {
        console_keys(stack, key);
        console_wait(stack, 0.5);
    }
}

TEST(a_game_at_rest_counts_from_another_terminal_and_a_result_that_is_no_better_says_so)
{
    sample_arcade();
    ScreenStack *silent = visit_as("ann");
    sample_enter(1, 1);
    console_choose(silent, "Bounce");
    tap(silent, "left", 10); /* straight up, so that the ball lands where it was */
    tap(silent, "space", 1);
    console_wait(silent, 20);
    console_await_jobs(silent);
    ScreenStack *stack = sample_visit("ann");
    console_choose(stack, "Continue");
    tap(stack, "p", 1);
    tap(stack, "right", 7);
    tap(stack, "up", 4);
    tap(stack, "space", 1);
    sample_await(stack, "your earlier entry is as good");
    console_close(silent);
    console_close(stack);
}

TEST(a_player_is_told_of_a_round_that_was_rated_after_they_had_gone)
{
    sample_arcade();
    sample_player("ann");
    sample_sql("INSERT INTO boards VALUES (1, 'rating', 'duel', 'duel', 0)");
    sample_sql("INSERT INTO entries SELECT 1, 1, 1, -1188, 1188, 1, 0, seen, 0 FROM players");
    sample_sql("UPDATE players SET seen = seen - 30");
    for (int visits = 0; visits < 2; visits++) {
        ScreenStack *stack = sample_visit("ann");
        ck_assert((strstr(console_text(stack), "your rating is 1188") != NULL) == (visits == 0));
        console_close(stack);
        for (const double start = clock_now();
             sample_sql("SELECT seen < at FROM players, entries");)
            REQUIRE(program_keep_waiting(start), "the end of the visit is never stored");
    }
}

TEST(renaming_reaches_the_other_session_and_deleting_ends_it_and_leaves_nothing)
{
    sample_arcade();
    ScreenStack *stack = visit_as("ann");
    ScreenStack *other = sample_visit("ann");
    sample_enter(1, 1);
    pick_next_opponent(stack);
    console_choose(stack, "Account");
    console_choose(stack, "name");
    sample_type(stack, "Annie");
    console_await(other, "Annie 1st in Bounce", 3);
    console_choose(stack, "delete");
    sample_type(stack, "ann");
    ASSERT_CONTAINS(console_text(stack), "Your name is Annie");
    sample_type(stack, "ie");
    console_wait(other, 0.1);
    ck_assert(stack->depth == 0 && other->depth == 0);
    ASSERT_CONTAINS(buffer_text(&other->app.exit_messages), "has no account here");
    console_close(stack);
    console_close(other);
    ck_assert_int_ne(access("players/1", F_OK), 0);
    ck_assert_int_eq(sample_sql("SELECT count(*) FROM (SELECT 1 FROM keys UNION ALL SELECT 1 FROM "
                                "replays UNION ALL SELECT 1 FROM feats)"),
                     0);
}

TEST(each_limit_on_coming_in_has_its_message)
{
    Error error;
    sample_arcade();
    test_write_file("limits", "visitors 2\nsessions-per-key 1\naccounts-per-hour 1\n");
    sample_allow_guests();
    ScreenStack *ann = sample_visit("ann");
    console_keys(ann, "enter");
    ck_assert(!sample_try_visit("ann", &error));
    ASSERT_CONTAINS(error.message, "your key has 1 session here already");
    ScreenStack *late = sample_visit("late");
    console_keys(late, "enter");
    ASSERT_CONTAINS(console_text(late), "takes 1 new account an hour");
    console_keys(late, "esc");
    ASSERT_CONTAINS(console_text(late), "guest 2");
    ck_assert(!sample_try_visit(NULL, &error));
    ASSERT_CONTAINS(error.message, "full, with 2 visitors");
    console_close(late);
    console_close(sample_visit(NULL));
    console_close(ann);
}

TEST(each_limit_on_a_visit_has_its_message)
{
    sample_arcade();
    test_write_file("limits", "fps 15\nwindow 100 30\nidle-seconds 20\nplayer-megabytes 1\n");
    program_shell("mkdir -p players/1/replays; echo 'fps 60' >players/1/config\n"
                  "head -c 2000000 /dev/zero >players/1/replays/a.replay");
    ScreenStack *stack = visit_as("ann");
    ASSERT_CONTAINS(console_text(stack), "at most 15 frames a second");
    for (int step = 1; step < 8; step++)
        ck_assert_int_le(settings_cycle(&stack->app.settings, SETTING_FPS, step), 15);
    stack_resize(stack, 1000, 500);
    ASSERT_CONTAINS(console_text(stack), "at most 100 columns by 30 rows");
    ck_assert(stack->app.width == 100 && stack->app.height == 30);
    console_choose(stack, "Duel");
    console_keys(stack, "m");
    sample_await(stack, "A player may keep 1 MB");
    console_wait(stack, 21);
    ASSERT_CONTAINS(buffer_text(&stack->app.exit_messages), "idle for 20 seconds");
    console_close(stack);
}

TEST(a_locked_database_stops_no_game_and_the_result_comes_once_it_is_free)
{
    int locked[2];
    int release[2];
    char byte = 0;
    sample_arcade();
    sample_player("ann");
    ck_assert(pipe(locked) == 0 && pipe(release) == 0);
    if (fork() == 0) {
        sample_begin(DATABASE_WRITE);
        _exit(write(locked[1], &byte, 1) + read(release[0], &byte, 1) != 2);
    }
    ck_assert_int_eq(read(locked[0], &byte, 1), 1);
    ScreenStack *stack = sample_visit("ann");
    sample_aim_bounce(stack);
    console_keys(stack, "space");
    console_await(stack, "CLEARED", 5);
    console_keys(stack, "m");
    console_choose(stack, "Boards");
    ASSERT_CONTAINS(console_text(stack), "Nobody is here yet");
    ck_assert_ptr_null(strstr(console_text(stack), "enter open"));
    console_keys(stack, "m");
    start_game(stack, "Asteroids");
    console_await(stack, "WAVE 1", 1);
    ck_assert_int_eq(write(release[1], &byte, 1), 1);
    sample_await(stack, "You are 1st on the board: Bounce lob");
    console_close(stack);
}

TEST(a_database_that_cannot_grow_is_told_of_and_the_game_goes_on)
{
    sample_arcade();
    ScreenStack *stack = visit_as("ann");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    sample_aim_bounce(stack);
    /* Enough for the log's index, and too little for the pages of a first entry. */
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){32768, usual.rlim_max});
    console_keys(stack, "space");
    sample_await(stack, "that result is not on the board");
    setrlimit(RLIMIT_FSIZE, &usual);
    console_wait(stack, 1);
    console_keys(stack, "enter");
    ASSERT_CONTAINS(console_text(stack), "LEVEL 2");
    console_close(stack);
    ck_assert_int_eq(sample_assert_sound(), 0);
}

TEST(every_screen_can_be_drawn_in_the_smallest_window)
{
    static const char *const ways[][2] = {
        {"Who is on", "Twelve-chars"}, {"Boards", "lob"}, {"Account", "name"}};
    sample_arcade();
    ScreenStack *other = visit_as("Twelve-chars");
    sample_enter(1, 1);
    ScreenStack *stack = visit_as("bob");
    stack_resize(stack, 40, 14);
    for (int i = 0; i < COUNT_OF(ways); i++) {
        console_choose(stack, ways[i][0]);
        ASSERT_CONTAINS(console_text(stack), i == 0 ? "Twelve-chars" : i == 1 ? "lob" : "bob");
        console_choose(stack, ways[i][1]);
        ASSERT_CONTAINS(console_text(stack), i < 2 ? "Twelve-chars" : "bob");
        console_keys(stack, "esc esc");
    }
    console_close(stack);
    console_close(other);
}
