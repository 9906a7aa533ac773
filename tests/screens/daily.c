#include "arcade/sample.h"
#include "games/assets.h"
#include "games/duel/duel.h"
#include "os/date.h"
#include "play/attempt.h"
#include "store/replay.h"
#include "store/sample.h"
#include "store/save.h"
#include "support/console.h"
#include "support/program.h"
#include "support/regular.h"
#include "support/test.h"
#include "text/utf8.h"
#include "ui/game/game_screen.h"
#include "ui/game/local_game.h"
#include "ui/screens/list.h"

#define LEAP_DAY_BEGINS 1835395200.0 /* 2028-02-29, in UTC: a Tuesday, and so nine fuel */
#define DAY 86400.0

enum { WHOLE_RUN = 99 };

static ScreenStack *open_daily(double now)
{
    ScreenStack *stack = console_open(80, 24);
    console_calendar = now;
    paths_find(&stack->app.paths);
    console_menu(stack);
    console_choose(stack, "Daily");
    return stack;
}

static const LiveGame *live_of(const ScreenStack *stack)
{
    return ((const GameScreen *)stack->screens[stack->depth - 1].self)->live;
}

/* Plays until that many checkpoints are passed or the run is over, and waits until its result, if
 * any, is stored. */
static void play(ScreenStack *stack, int checkpoints, uint64_t seed)
{
    static Regular regular;
    const LiveGame *live = live_of(stack);
    const Session *session = live->session;
    double due = stack->app.now;
    regular_start(&regular, session->attempt->kind, session, seed);
    while (!live->finished &&
           session->game->time_trial->checkpoints(session->state) < checkpoints) {
        char key[KEY_NAME_SIZE] = "enter";
        int wait = 0;
        const int action = regular_key(&regular, session, &wait);
        if (action != REGULAR_NO_KEY) {
            const char *keys = session->game->controls->actions[action].keys;
            utf8_format(key, sizeof key, "%.*s", (int)strcspn(keys, " "), keys);
        }
        if (action != REGULAR_NO_KEY || live->held)
            console_keys(stack, key);
        due += wait * TICK_SECONDS; /* whole frames would slow their reactions down */
        console_wait(stack, due - stack->app.now);
    }
    console_await_jobs(stack);
}

static void fly(ScreenStack *stack, int checkpoints)
{
    play(stack, checkpoints, 1);
}

/* Tries again until a run is finished, since some kinds can be lost. */
static void finish(ScreenStack *stack)
{
    fly(stack, WHOLE_RUN);
    for (uint64_t seed = 2; live_of(stack)->session->attempt->status != ATTEMPT_WON; seed++) {
        ck_assert_uint_le(seed, 10);
        console_keys(stack, "r");
        play(stack, WHOLE_RUN, seed);
    }
    console_wait(stack, 10); /* for any slow motion */
}

static const char *leave(ScreenStack *stack)
{
    static char line[SCENE_TEXT_SIZE];
    memcpy(line, stack->app.share_line, sizeof line);
    console_close(stack);
    return line;
}

TEST(a_run_earns_a_medal_and_becomes_the_ghost_to_race)
{
    ScreenStack *stack = open_daily(LEAP_DAY_BEGINS);
    fly(stack, WHOLE_RUN);
    ASSERT_CONTAINS(console_text(stack), " s, gold medal");
    ASSERT_CONTAINS(leave(stack), "spaceballs daily 2028-02-29: ");
    ck_assert(replay_is_valid("state/spaceballs/ghosts/2028-02-29.replay"));
    stack = open_daily(LEAP_DAY_BEGINS + 60);
    ASSERT_CONTAINS(console_text(stack), "○ best");
    fly(stack, 3);
    ASSERT_CONTAINS(console_text(stack), "best   +0.00");
    console_snapshot(stack, "daily");
    console_close(stack);
}

TEST(the_help_tells_of_the_daily_and_of_no_key_that_is_off)
{
    ScreenStack *stack = open_daily(LEAP_DAY_BEGINS);
    console_keys(stack, "?");
    ASSERT_CONTAINS(console_text(stack), "as fast as you can");
    ASSERT_CONTAINS(console_text(stack), "brake");
    ck_assert(!strstr(console_text(stack), "other ball") && !strstr(console_text(stack), "chase"));
    console_close(stack);
}

TEST(a_slower_run_leaves_the_best_and_its_ghost_alone)
{
    ScreenStack *stack = open_daily(LEAP_DAY_BEGINS);
    fly(stack, WHOLE_RUN);
    const int best = progress_day(&stack->app.results.progress, daily_on(20280229))->ticks;
    console_await_jobs(stack);
    program_shell("cp -r state/spaceballs/ghosts before");
    console_keys(stack, "r enter");
    console_wait(stack, 20);
    fly(stack, WHOLE_RUN);
    ASSERT_CONTAINS(console_text(stack), "behind your best");
    console_close(stack);
    ck_assert_int_eq(program_shell("diff -r state/spaceballs/ghosts before").status, 0);
    stack = open_daily(LEAP_DAY_BEGINS);
    ck_assert_int_eq(progress_day(&stack->app.results.progress, daily_on(20280229))->ticks, best);
    console_close(stack);
}

TEST(a_run_across_midnight_counts_for_the_day_on_which_it_began)
{
    ScreenStack *stack = open_daily(LEAP_DAY_BEGINS - 5);
    fly(stack, 4);
    console_calendar += 10;
    finish(stack);
    ASSERT_CONTAINS(console_text(stack), "A new daily is out");
    ASSERT_CONTAINS(leave(stack), "2028-02-28");
    for (int day = 0; day < 2; day++) {
        stack = open_daily(LEAP_DAY_BEGINS + day * DAY);
        finish(stack);
        ASSERT_CONTAINS(leave(stack), day == 0 ? ", 2 days in a row" : ", 3 days in a row");
    }
}

TEST(setting_the_clock_during_a_run_changes_neither_its_time_nor_its_day)
{
    char steady[SCENE_TEXT_SIZE];
    ScreenStack *stack = open_daily(LEAP_DAY_BEGINS);
    fly(stack, 4);
    fly(stack, WHOLE_RUN);
    memcpy(steady, leave(stack), sizeof steady);
    program_shell("rm -r state");
    stack = open_daily(LEAP_DAY_BEGINS);
    fly(stack, 4);
    console_calendar -= 400 * DAY;
    fly(stack, WHOLE_RUN);
    ck_assert_str_eq(leave(stack), steady);
    stack = open_daily(LEAP_DAY_BEGINS + DAY);
    ASSERT_CONTAINS(console_text(stack), "1 day in a row");
    console_close(stack);
}

TEST(another_days_run_is_kept_but_makes_no_streak)
{
    ScreenStack *stack = open_daily(LEAP_DAY_BEGINS);
    Error error;
    MUST(stack_push(stack, daily_screen(&stack->app, daily_on(20280228), &error)));
    finish(stack);
    ck_assert(progress_day(&stack->app.results.progress, daily_on(20280228)) &&
              progress_streak(&stack->app.results.progress, date_today()) == 0);
    console_close(stack);
}

TEST(a_late_run_leaves_the_day_in_the_streak)
{
    ScreenStack *stack = open_daily(LEAP_DAY_BEGINS);
    Error error;
    console_keys(stack, "enter enter");
    console_wait(stack, 5);
    fly(stack, WHOLE_RUN);
    const int slower = progress_day(&stack->app.results.progress, daily_on(20280229))->ticks;
    console_close(stack);
    stack = open_daily(LEAP_DAY_BEGINS + DAY);
    MUST(stack_push(stack, daily_screen(&stack->app, daily_on(20280229), &error)));
    fly(stack, WHOLE_RUN);
    ck_assert_int_lt(progress_day(&stack->app.results.progress, daily_on(20280229))->ticks, slower);
    ASSERT_CONTAINS(console_text(stack), "1 day in a row");
    console_close(stack);
    stack = open_daily(LEAP_DAY_BEGINS + DAY);
    ck_assert(progress_day(&stack->app.results.progress, daily_on(20280229))->on_the_day);
    ASSERT_CONTAINS(console_text(stack), "1 day in a row");
    console_close(stack);
}

TEST(the_menu_and_the_run_say_when_the_next_daily_comes)
{
    ScreenStack *stack = open_daily(LEAP_DAY_BEGINS + DAY - 5 * 3600);
    ASSERT_CONTAINS(console_text(stack), "new in 5 h");
    console_calendar += 4 * 3600 + 48 * 60;
    console_keys(stack, "m");
    ASSERT_CONTAINS(console_text(stack), "Golf comes in 12 min");
    console_close(stack);
}

static const char *record;

static ScreenStack *resume(const char *path)
{
    ScreenStack *stack = console_open(80, 24);
    Session session;
    Error error;
    paths_find(&stack->app.paths);
    MUST(save_load(&session, path, &error) &&
         stack_push(stack, local_game_screen(&stack->app, &session,
                                             (AutosaveOptions){record, .resumed = true}, &error)));
    return stack;
}

static void play_on(ScreenStack *stack)
{
    console_keys(stack, "enter");
    console_wait(stack, DUEL_GAME.countdown_ticks * TICK_SECONDS);
    fly(stack, WHOLE_RUN);
}

static void leave_a_run_as(const char *copy)
{
    Buffer command = {0};
    ScreenStack *stack = open_daily(LEAP_DAY_BEGINS);
    fly(stack, 4);
    console_close(stack);
    buffer_printf(&command, "cp state/spaceballs/saves/daily-*.save %s", copy);
    ck_assert_int_eq(program_shell(command.data).status, 0);
    buffer_free(&command);
}

TEST(a_run_that_was_left_goes_on_once_for_a_time_and_a_whole_ghost)
{
    leave_a_run_as("copy.save");
    ScreenStack *stack = resume("copy.save");
    ASSERT_CONTAINS(console_text(stack), "fuel 4  "); /* its splits are back too */
    play_on(stack);
    ASSERT_CONTAINS(console_text(stack), " medal");
    const int ticks = progress_day(&stack->app.results.progress, daily_on(20280229))->ticks;
    ASSERT_CONTAINS(leave(stack), "spaceballs daily 2028-02-29: ");
    char whole[SCENE_TEXT_SIZE];
    utf8_format(whole, sizeof whole, "ok, %d ticks", ticks);
    ASSERT_CONTAINS(program_run("replay --check state/spaceballs/ghosts/*.replay").out, whole);

    program_shell("rm state/spaceballs/progress");
    stack = resume("copy.save");
    play_on(stack);
    ASSERT_CONTAINS(console_text(stack), "in practice");
    ck_assert_str_eq(leave(stack), "");
}

TEST(of_two_terminals_with_the_same_save_only_the_first_to_go_on_sets_a_time)
{
    leave_a_run_as("copy.save");
    ScreenStack *first = resume("copy.save");
    ScreenStack *second = resume("copy.save");
    console_keys(first, "enter");
    console_wait(first, 3);
    play_on(second);
    ASSERT_CONTAINS(console_text(second), "in practice");
    ck_assert_str_eq(leave(second), "");
    console_close(first);
}

TEST(a_fresh_try_from_yesterdays_save_mends_no_streak)
{
    leave_a_run_as("copy.save");
    console_calendar += DAY;
    ScreenStack *stack = resume("copy.save");
    console_keys(stack, "r");
    fly(stack, WHOLE_RUN);
    ck_assert(!progress_day(&stack->app.results.progress, daily_on(20280229))->on_the_day);
    console_close(stack);
}

TEST(starting_a_continued_run_again_removes_its_save)
{
    leave_a_run_as("copy.save");
    ScreenStack *stack = console_open(80, 24);
    paths_find(&stack->app.paths);
    console_menu(stack);
    console_choose(stack, "Continue");
    console_keys(stack, "r");
    console_close(stack);
    ck_assert_int_eq(sample_count(&FOLDER_SAVES), 0);
}

TEST(a_recording_of_a_resumed_run_ends_with_that_try)
{
    leave_a_run_as("copy.save");
    record = "run.replay";
    ScreenStack *stack = resume("copy.save");
    play_on(stack);
    console_keys(stack, "r");
    fly(stack, 2);
    console_close(stack);
    ck_assert(replay_is_valid("run.replay"));
}

TEST(no_save_from_earlier_in_a_run_sets_a_time)
{
    ScreenStack *stack = open_daily(LEAP_DAY_BEGINS);
    fly(stack, 2);
    console_keys(stack, "p f p");
    fly(stack, 5);
    console_await_jobs(stack);
    program_shell("mv daily-*.save paused.save; cp state/spaceballs/saves/*.save killed.save");
    fly(stack, 6);
    console_close(stack);
    for (int i = 0; i < 2; i++) {
        stack = resume(i == 0 ? "paused.save" : "killed.save");
        ASSERT_CONTAINS(stack->app.notice, "as practice");
        console_close(stack);
    }
}

TEST(it_is_flown_by_hand)
{
    ScreenStack *stack = open_daily(LEAP_DAY_BEGINS);
    ck_assert_ptr_null(strstr(console_text(stack), "tab    target"));
    console_keys(stack, "tab");
    stack_event(stack, &(Event){EVENT_MOUSE_DOWN, .x = 40, .y = 12});
    ck_assert(!console_wait(stack, 1));
    ck_assert_str_eq(leave(stack), "");
}

TEST(a_damaged_ghost_costs_only_itself)
{
    program_shell(
        "mkdir -p state/spaceballs/ghosts && echo junk >state/spaceballs/ghosts/2028-02-29.replay");
    ScreenStack *stack = open_daily(LEAP_DAY_BEGINS);
    fly(stack, WHOLE_RUN);
    console_close(stack);
    ASSERT_CONTAINS(test_read_file("state/spaceballs/progress"), "daily 20280229");
}

static ScreenStack *open_in_arcade(const char *name, double now)
{
    console_calendar = now;
    sample_player(name);
    return sample_visit(name);
}

TEST(in_an_arcade_a_run_is_on_the_board_for_others_to_race_and_the_streak_is_kept)
{
    sample_arcade();
    ScreenStack *stack = open_in_arcade("ann", LEAP_DAY_BEGINS);
    console_choose(stack, "Daily");
    fly(stack, WHOLE_RUN);
    sample_await(stack, "1st on the board");
    console_close(stack);
    ck_assert_int_eq(sample_assert_sound(), 1);

    stack = open_in_arcade("bob", LEAP_DAY_BEGINS + 60);
    console_choose(stack, "Boards");
    ASSERT_CONTAINS(console_text(stack), "2028-02-29");
    console_choose(stack, "2028-02-29");
    console_choose(stack, "race this ghost");
    fly(stack, 3);
    ASSERT_CONTAINS(console_text(stack), "ann");
    ck_assert(stack->app.arcade->race.flying && stack->app.arcade->race.tick > 0);
    console_close(stack);

    stack = open_in_arcade("ann", LEAP_DAY_BEGINS + DAY);
    ck_assert_int_eq(progress_streak(&stack->app.results.progress, date_today()), 1);
    console_close(stack);
}

TEST(in_an_arcade_a_run_that_another_session_has_rehearsed_enters_no_board)
{
    sample_arcade();
    ScreenStack *first = open_in_arcade("ann", LEAP_DAY_BEGINS);
    console_choose(first, "Daily");
    fly(first, 4);
    console_keys(first, "p");
    console_await_jobs(first);
    ScreenStack *second = sample_visit("ann");
    console_choose(second, "Continue");
    console_keys(second, "enter");
    console_wait(second, 3);
    console_keys(first, "p");
    fly(first, WHOLE_RUN);
    ASSERT_CONTAINS(console_text(first), "in practice");
    console_close(first);
    console_close(second);
    ck_assert_int_eq(sample_assert_sound(), 0);
}

TEST(each_kind_says_where_it_was_decided_and_its_practice_sets_no_result)
{
    for (int day = 0; day < DAILY_KIND_COUNT; day++) {
        ScreenStack *stack = open_daily(LEAP_DAY_BEGINS + day * DAY);
        const DailyId id = daily_on(date_today());
        finish(stack);
        const DailyResult before = *progress_day(&stack->app.results.progress, id);
        const int ticks = live_of(stack)->session->tick;
        /* The showdown has the duel's own card, which may blame the pace of the whole race. */
        ASSERT_CONTAINS(console_text(stack), id.kind == DAILY_SHOWDOWN ? "ecided" : "(circled)");
        console_keys(stack, "o");
        ASSERT_CONTAINS(console_text(stack), "PRACTICE");
        ck_assert_int_lt(live_of(stack)->session->tick, ticks);
        ck_assert(id.kind != DAILY_GOLF || session_resting(live_of(stack)->session));
        play(stack, WHOLE_RUN, 99);
        ASSERT_CONTAINS(console_text(stack), "Practice does not count");
        ck_assert_int_eq(progress_day(&stack->app.results.progress, id)->ticks, before.ticks);
        console_keys(stack, "enter");
        ck_assert_int_eq(live_of(stack)->session->tick, ticks);
        console_close(stack);
    }
}

/* Returns the text of the selected row. */
static const char *selected_row(ScreenStack *stack)
{
    static char row[LIST_TEXT_SIZE];
    const char *mark = strstr(console_text(stack), SELECTION_MARK);
    utf8_format(row, sizeof row, "%.*s", (int)strcspn(mark, "\n"), mark);
    return row;
}

/* Opens the newest replay, which must be of that daily and have that score, and leaves again. */
static void watch_own_run(ScreenStack *stack, DailyKind kind, const char *score)
{
    char title[SCENE_TEXT_SIZE];
    console_choose(stack, "Replays and saves");
    ASSERT_CONTAINS(selected_row(stack), DAILY_RULES[kind].title);
    ASSERT_CONTAINS(selected_row(stack), score);
    console_select(stack, "best");
    ASSERT_CONTAINS(selected_row(stack), score);
    console_keys(stack, "enter");
    utf8_format(title, sizeof title, "%s · 0 of ", DAILY_RULES[kind].title);
    ASSERT_CONTAINS(console_text(stack), title);
    console_keys(stack, "m esc");
}

static void race_the_boards_first(ScreenStack *stack, DailyId id, const char *score)
{
    char title[SCHEMA_TEXT_SIZE];
    daily_title(id, title);
    console_choose(stack, "Boards");
    ASSERT_CONTAINS(selected_row(stack), title); /* the newest comes first, whatever its game */
    console_keys(stack, "enter");
    ASSERT_CONTAINS(selected_row(stack), score);
    console_choose(stack, "race this ghost");
    play(stack, 2, 1);
    ck_assert(stack->app.arcade->race.flying && stack->app.arcade->race.tick > 0);
    ASSERT_CONTAINS(console_text(stack), DAILY_RULES[id.kind].checkpoint);
    ASSERT_CONTAINS(console_text(stack), "best   ");
    console_keys(stack, "r");
}

TEST(each_day_of_a_week_earns_a_medal_a_replay_a_ghost_and_a_place_on_its_board)
{
    sample_arcade();
    sample_player("ann");
    for (int day = 0; day < DAILY_KIND_COUNT; day++) {
        char score[SCENE_WORD_SIZE];
        char row[SCENE_TEXT_SIZE];
        console_calendar = LEAP_DAY_BEGINS + day * DAY;
        const DailyId id = daily_on(date_today());
        ScreenStack *stack = sample_visit("ann");
        console_choose(stack, "Daily");
        ASSERT_CONTAINS(console_text(stack), DAILY_RULES[(day + 1) % DAILY_KIND_COUNT].title);
        finish(stack);
        sample_await(stack, "1st on the board");
        const DailyResult *result = progress_day(&stack->app.results.progress, id);
        ck_assert(result && result->medal >= MEDAL_BRONZE);
        daily_result_format(result, score);
        ASSERT_CONTAINS(stack->app.share_line, score);
        utf8_format(row, sizeof row, "%s, %s, %d day", DAILY_RULES[day].title,
                    MEDAL_NAMES[result->medal], day + 1);
        console_keys(stack, "m");
        ASSERT_CONTAINS(selected_row(stack), row);
        console_close(stack);
        stack = sample_visit("ann");
        watch_own_run(stack, id.kind, score);
        race_the_boards_first(stack, id, score);
        console_close(stack);
    }
    ck_assert_int_eq(sample_assert_sound(), DAILY_KIND_COUNT);
}

TEST(a_run_of_every_kind_goes_on_from_its_save_for_a_result)
{
    for (int day = 1; day < DAILY_KIND_COUNT; day++) {
        ScreenStack *stack = open_daily(LEAP_DAY_BEGINS + day * DAY);
        fly(stack, 1);
        const uint64_t hash = session_hash(live_of(stack)->session);
        console_close(stack);
        stack = console_open(80, 24);
        paths_find(&stack->app.paths);
        console_menu(stack);
        console_choose(stack, "Continue");
        const Session *session = live_of(stack)->session;
        ck_assert(session_hash(session) == hash && (int)session->attempt->kind == day);
        ck_assert(!session->attempt->practice);
        console_close(stack);
    }
}

TEST(a_run_that_was_left_is_named_among_the_replays_too)
{
    ScreenStack *stack = open_daily(LEAP_DAY_BEGINS + DAILY_ROUND_UP * DAY);
    fly(stack, 1);
    console_keys(stack, "m");
    console_choose(stack, "Replays and saves");
    ASSERT_CONTAINS(selected_row(stack), "Round-up 4 Mar    unfinished");
    console_close(stack);
}

TEST(the_longest_title_and_medal_leave_room_in_the_menu_for_a_long_streak)
{
    ScreenStack *stack = console_open(80, 24);
    Error error;
    console_calendar = LEAP_DAY_BEGINS + DAILY_DEMOLITION * DAY;
    for (int day = 0; day < 365; day++) {
        const int date = date_add(date_today(), -day);
        const DailyResult result = {date, 1, MEDAL_BRONZE, true, .kind = daily_on(date).kind};
        MUST(progress_add_day(&stack->app.results.progress, result, &error));
    }
    console_menu(stack);
    console_select(stack, "Daily");
    ASSERT_CONTAINS(selected_row(stack), " Demolition, bronze, 365 d");
    console_close(stack);
}

/* Whoever upgrades late has flown nine fuel on days that now have another kind. */
TEST(an_earlier_releases_result_for_a_later_date_keeps_the_streak_and_is_no_best_to_beat)
{
    program_shell("mkdir -p state/spaceballs");
    test_write_file("state/spaceballs/progress",
                    "spaceballs-progress 3\ndaily 20280301 900 ace on 5 5\n"
                    "daily 20280302 900 ace on 5 5\nend\n");
    ScreenStack *stack = open_daily(LEAP_DAY_BEGINS + 2 * DAY + 600);
    ASSERT_CONTAINS(console_text(stack), "2 days in a row");
    ck_assert_ptr_null(strstr(console_text(stack), "best"));
    finish(stack);
    ck_assert_ptr_null(strstr(console_text(stack), "your best"));
    ASSERT_CONTAINS(leave(stack), "spaceballs daily 2028-03-02-hairpins: ");
    ASSERT_CONTAINS(test_read_file("state/spaceballs/progress"),
                    "daily 20280302 900 ace on 5 5 nine-fuel");
}

TEST(an_earlier_releases_save_for_a_later_date_stays_nine_fuel_and_has_its_own_ghost)
{
    program_shell("sed 's/^daily 20270101/daily 20280301/' '" FIXTURES
                  "v6-daily-221.save' >old.save");
    console_calendar = LEAP_DAY_BEGINS + DAY;
    ScreenStack *stack = resume("old.save");
    ASSERT_CONTAINS(console_text(stack), "Nine fuel");
    console_keys(stack, "r");
    finish(stack);
    ASSERT_CONTAINS(leave(stack), "spaceballs daily 2028-03-01: ");
    ck_assert(replay_is_valid("state/spaceballs/ghosts/2028-03-01.replay"));
    stack = open_daily(LEAP_DAY_BEGINS + DAY);
    ASSERT_CONTAINS(console_text(stack), "Golf");
    ASSERT_CONTAINS(console_text(stack), "1 day in a row");
    ck_assert_ptr_null(strstr(console_text(stack), "best"));
    console_close(stack);
}

TEST(a_save_that_names_the_wrong_kind_for_its_date_is_refused)
{
    Session session;
    Error error;
    leave_a_run_as("copy.save");
    program_shell("sed -i 's/nine-fuel$/hairpins/' copy.save");
    ck_assert(!save_load(&session, "copy.save", &error));
    ASSERT_CONTAINS(error.message, "the daily of 20280229 is not hairpins; expected nine-fuel");
}

TEST(in_an_arcade_an_earlier_releases_board_of_the_day_stays_apart_and_can_be_raced)
{
    Error error;
    sample_arcade();
    ScreenStack *stack = open_in_arcade("ann", LEAP_DAY_BEGINS + DAY);
    MUST(
        stack_push(stack, daily_screen(&stack->app, (DailyId){20280301, DAILY_NINE_FUEL}, &error)));
    finish(stack);
    sample_await(stack, "1st on the board");
    console_close(stack);
    /* An earlier release looks for its board by just these values. */
    ck_assert_int_eq(sample_sql("SELECT count(*) FROM boards WHERE kind = 'daily' AND game = 'duel'"
                                " AND name = '2028-03-01' AND revision = 1"),
                     1);
    stack = open_in_arcade("bob", LEAP_DAY_BEGINS + DAY);
    console_choose(stack, "Daily");
    finish(stack);
    sample_await(stack, "1st on the board");
    console_keys(stack, "m");
    console_choose(stack, "Boards");
    ASSERT_CONTAINS(selected_row(stack), "2028-03-01 Golf");
    console_choose(stack, "2028-03-01 Nine fuel");
    console_choose(stack, "race this ghost");
    ck_assert(stack->app.arcade->race.flying);
    console_close(stack);
}

TEST(a_run_with_the_target_key_earns_a_marked_medal_and_enters_no_board)
{
    sample_arcade();
    ScreenStack *stack = open_in_arcade("ann", LEAP_DAY_BEGINS);
    stack->app.settings.values[SETTING_FREE_TARGET] = true;
    console_choose(stack, "Daily");
    console_keys(stack, "tab");
    console_wait(stack, 1);
    fly(stack, WHOLE_RUN);
    ASSERT_CONTAINS(console_text(stack), "with the target key");
    ASSERT_CONTAINS(console_text(stack), "not on the board");
    const DailyResult *result = progress_day(&stack->app.results.progress, daily_on(20280229));
    ck_assert(result->assisted && result->medal >= MEDAL_BRONZE);
    ASSERT_CONTAINS(leave(stack), " medal, target key");
    ck_assert_int_eq(sample_assert_sound(), 0);
}

TEST(a_mission_that_is_won_with_more_of_the_target_key_than_it_allows_enters_no_board)
{
    sample_arcade();
    ScreenStack *stack = open_in_arcade("ann", LEAP_DAY_BEGINS);
    int index = assets_find(MISSION_FOLDER, "needle");
    Error error;
    stack->app.settings.values[SETTING_FREE_TARGET] = true;
    MUST(stack_push(stack, mission_screen(&stack->app, &index, &error)));
    while (!live_of(stack)->finished) {
        if (!live_of(stack)->session->seats[0].target_active)
            console_keys(stack, "tab");
        console_wait(stack, 0.25);
    }
    ck_assert_int_eq(live_of(stack)->session->attempt->status, ATTEMPT_WON);
    ASSERT_CONTAINS(console_text(stack), "not on the board");
    console_await_jobs(stack);
    console_close(stack);
    ck_assert_int_eq(sample_assert_sound(), 0);
}

TEST(demolition_counts_the_stones_in_each_ring)
{
    ScreenStack *stack = open_daily(LEAP_DAY_BEGINS + DAILY_DEMOLITION * DAY);
    console_keys(stack, "left");
    console_wait(stack, 4);
    console_snapshot(stack, "daily-demolition");
    console_close(stack);
}
