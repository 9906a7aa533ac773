#include "ui/editor/editor.h"

#include "engine/rng.h"
#include "games/assets.h"
#include "games/registry.h"
#include "os/file.h"
#include "store/code.h"
#include "store/sample.h"
#include "support/console.h"
#include "support/program.h"
#include "support/test.h"

#include <sys/stat.h>
#include <unistd.h>

#define HEADER "spaceballs-level 2\n"
#define PATH "work/my.level"

/* One throw straight up, at the usual power, clears this. */
#define EASY "# Up\nfuel 0.1 0.4 # above the start\n"
#define AIM_UP "left left left left left left left left left left"

static ScreenStack *stack;

static void open_document(const Document *start, const char *path)
{
    Error error;
    stack = console_open(80, 24);
    mkdir("work", S_IRWXU);
    REQUIRE(stack_push(stack, editor_screen(&stack->app, start, path, &error)), "%s",
            error.message);
    console_await_jobs(stack);
}

/* `typed` is what the file holds beforehand, or NULL if there is no file. */
static void open_level(const char *typed)
{
    mkdir("work", S_IRWXU);
    if (typed)
        test_write_file(PATH, typed);
    open_document(&(Document){DOCUMENT_LEVEL, "my"}, PATH);
}

static const char *stored(void)
{
    console_await_jobs(stack);
    return test_read_file(PATH);
}

static void mouse(EventKind kind, double x, double y)
{
    const Rect arena = app_layout(&stack->app).arena;
    stack_event(stack, &(Event){kind, .x = arena.x + (int)(x * arena.width),
                                .y = arena.y + (int)((1 - y) * arena.height)});
}

static void drag(Vec from, Vec to)
{
    mouse(EVENT_MOUSE_DOWN, from.x, from.y);
    if (!vec_equal(from, to))
        mouse(EVENT_MOUSE_DRAG, to.x, to.y);
    mouse(EVENT_MOUSE_UP, to.x, to.y);
}

TEST(keys_place_shape_move_copy_mirror_and_delete_and_every_change_is_in_the_file)
{
    open_level(NULL);
    ck_assert_str_eq(stored(), HEADER);
    console_keys(stack, "3 right right right right up up space up up 7 left left left left 1");
    ck_assert_str_eq(stored(), HEADER "fuel 0.5 0.7\nplatform 0.5 0.5 0.7 0.6\nbumper 0.7 0.7\n");
    console_keys(stack, "down down down down space down down space");
    ASSERT_CONTAINS(stored(), "platform 0.5 0.4 0.7 0.6\n");
    console_keys(stack, "right right up up space down down down down g down space");
    ASSERT_CONTAINS(stored(), "platform 0.5 0.175 0.7 0.375\n");
    console_keys(stack, "i c up up space tab tab x");
    console_snapshot(stack, "editor");
    ck_assert_str_eq(stored(), HEADER "fuel 0.5 0.7\nplatform 0.5 0.175 0.7 0.375\n"
                                      "platform 0.5 0.175 0.3 0.375\nplatform 0.5 0.225 0.7 0.425\n"
                                      "bumper 0.7 0.7\n");
    console_keys(stack, "tab delete u u u r");
    ck_assert_str_eq(stored(), HEADER "fuel 0.5 0.7\nplatform 0.5 0.175 0.7 0.375\n"
                                      "platform 0.5 0.175 0.3 0.375\nbumper 0.7 0.7\n");
    console_close(stack);
}

TEST(the_mouse_alone_makes_a_level)
{
    open_level(NULL);
    drag(vec(0.2, 0.8), vec(0.2, 0.8));
    console_click(stack, "platform");
    drag(vec(0.4, 0.2), vec(0.8, 0.4));
    console_click(stack, "ice");
    drag(vec(0.8, 0.4), vec(0.8, 0.4));
    drag(vec(0.8, 0.8), vec(0.8, 0.8));
    drag(vec(0.2, 0.8), vec(0.3, 0.6));
    ck_assert_str_eq(stored(),
                     HEADER "fuel 0.3 0.6\nplatform 0.4 0.2 0.8 0.4\nice 0.8 0.4 0.8 0.8\n");
    console_click(stack, "delete");
    ck_assert_ptr_null(strstr(stored(), "fuel"));
    console_click(stack, "undo");
    console_click(stack, "play");
    console_keys(stack, "space");
    console_await(stack, "in flight", 1);
    console_click(stack, "play from start");
    ASSERT_CONTAINS(console_text(stack), "at rest");
    console_click(stack, "back to editing");
    ASSERT_CONTAINS(console_text(stack), "editing my");
    console_close(stack);
}

TEST(the_cursor_is_on_the_thing_that_it_adds_anywhere_on_the_grid)
{
    open_document(&(Document){DOCUMENT_ARENA, "grid"}, NULL);
    for (int i = 0; i < 10; i++)
        console_keys(stack, "left up");
    for (int i = 0; i < 19; i++) {
        console_keys(stack, "right down 1");
        ASSERT_CONTAINS(console_text(stack), "[◆]");
    }
    console_close(stack);
}

TEST(a_line_that_has_just_been_begun_is_no_problem)
{
    open_level(EASY);
    console_keys(stack, "3");
    ASSERT_CONTAINS(console_text(stack), "ramp");
    ck_assert_ptr_null(strstr(console_text(stack), "(!)"));
    console_close(stack);
}

TEST(a_problem_shows_while_a_thing_is_carried_and_escape_puts_it_back)
{
    open_level("fuel 0.5 0.5\nmine 0.6 0.5\n");
    console_keys(stack, "space right right");
    ASSERT_CONTAINS(console_text(stack), "inside a mine");
    ASSERT_CONTAINS(console_text(stack), "(!)");
    stack_resize(stack, 40, 14);
    console_snapshot(stack, "editor-40x14");
    console_keys(stack, "esc");
    ck_assert_ptr_null(strstr(console_text(stack), "(!)"));
    ck_assert_str_eq(stored(), "fuel 0.5 0.5\nmine 0.6 0.5\n");
    console_close(stack);
}

TEST(what_cannot_be_done_is_refused_and_changes_nothing)
{
    open_level(NULL);
    console_keys(stack, "e");
    ASSERT_CONTAINS(console_text(stack), "First mend");
    console_keys(stack, "1 1");
    ASSERT_CONTAINS(console_text(stack), "The same fuel is there already.");
    console_keys(stack, "up up 3 space");
    ASSERT_CONTAINS(console_text(stack), "First move the platform's other end.");
    console_keys(stack, "esc tab tab x");
    ASSERT_CONTAINS(console_text(stack), "There is always one start.");
    ck_assert_str_eq(stored(), HEADER "fuel 0.5 0.5\n");
    console_close(stack);
}

TEST(finishing_a_level_stores_the_throws_since_the_restart_and_sets_par)
{
    open_level(EASY);
    console_keys(stack, "e space");
    console_wait(stack, 0.3);
    console_keys(stack, "r " AIM_UP " space");
    console_await(stack, "par is now 1", 5);
    console_keys(stack, "e");
    ASSERT_CONTAINS(console_text(stack), "solved in 1");
    ck_assert_str_eq(stored(), "# Up\npar 1\nfuel 0.1 0.4 # above the start\nsolution 90 50\n");
    console_keys(stack, "u");
    ck_assert_str_eq(stored(), EASY);
    console_close(stack);
}

TEST(a_restart_keeps_the_aim)
{
    open_level(EASY);
    console_keys(stack, "e left left r");
    ASSERT_CONTAINS(console_text(stack), "angle  66");
    console_keys(stack, "e e");
    ASSERT_CONTAINS(console_text(stack), "angle  66");
    console_close(stack);
}

TEST(a_throw_that_comes_after_the_finish_is_not_made_in_the_next_play)
{
    open_level(EASY);
    console_keys(stack, "e " AIM_UP " space");
    console_await(stack, "par is now 1", 5);
    console_keys(stack, "p space r");
    console_wait(stack, 1);
    ck_assert_ptr_null(strstr(console_text(stack), "SOLVED"));
    console_close(stack);
}

TEST(a_play_key_that_the_player_steers_with_stays_the_games)
{
    open_level(EASY);
    Keymap *keymap = &stack->app.settings.keymap;
    const Binding *left =
        keymap_binding(keymap, registry_find("bounce")->controls->actions, WHOLE_KEYBOARD, 0);
    keymap_bind(keymap, (int)(left - keymap->bindings), (Key[BINDING_KEYS]){'e'});
    console_keys(stack, "e e e");
    ASSERT_CONTAINS(console_text(stack), "angle  66");
    ASSERT_CONTAINS(console_text(stack), "m back to editing");
    console_keys(stack, "m");
    ASSERT_CONTAINS(console_text(stack), "editing my");
    console_close(stack);
}

TEST(the_solver_shortens_a_makers_solution_but_gives_an_unsolved_level_none)
{
    open_level(EASY);
    stack_resize(stack, 40, 14);
    console_keys(stack, "b");
    console_await(stack, "The solver found this way.", 600);
    ck_assert_str_eq(stored(), EASY);
    console_snapshot(stack, "editor-solver");
    console_close(stack);
    open_level("par 2\nfuel 0.1 0.4\nsolution 270 2\nsolution 90 50\n");
    console_keys(stack, "b");
    console_await(stack, "The solver needs only 1.", 600);
    ASSERT_CONTAINS(stored(), "par 2\n");
    ASSERT_CONTAINS(console_text(stack), "solved in 1");
    console_close(stack);
}

TEST(a_change_made_elsewhere_is_read_and_played_and_is_never_overwritten)
{
    open_level(EASY);
    console_keys(stack, "e");
    test_write_file(PATH, EASY "fuel 0.9 0.9\n");
    console_wait(stack, 1.1);
    console_keys(stack, "r");
    ASSERT_CONTAINS(console_text(stack), "◆◆");
    test_write_file(PATH, EASY "feul 0.8 0.8\n");
    console_keys(stack, "e 2");
    ASSERT_CONTAINS(stack->app.notice, "my.level:3: ");
    ck_assert_str_eq(stored(), EASY "feul 0.8 0.8\n");
    test_write_file(PATH, EASY "fuel 0.8 0.8\n");
    console_keys(stack, "2 3 up");
    ck_assert_str_eq(stored(), EASY "fuel 0.8 0.8\nmine 0.5 0.5\n");
    test_write_file(PATH, "# Typed while a platform was carried\n" EASY);
    console_keys(stack, "space");
    ASSERT_CONTAINS(stored(), "platform 0.5 0.5 0.5 0.55\n");
    ASSERT_CONTAINS(test_read_file("work/my-other-1.level"), "# Typed while");
    ASSERT_CONTAINS(stack->app.notice, "my-other-1.level");
    console_close(stack);
}

TEST(a_write_that_keeps_failing_keeps_no_copy_of_the_other_version)
{
    open_level(EASY);
    console_keys(stack, "3 up");
    test_write_file(PATH, "#");
    sample_limit_files(2);
    stack_event(stack, &(Event){EVENT_TAP, ' '}); /* only the job that this forks has the limit */
    sample_limit_files(0);
    ck_assert_str_eq(stored(), "#");
    stack_advance(stack, stack->app.now + 60);
    ASSERT_CONTAINS(stored(), "platform");
    ck_assert_str_eq(test_read_file("work/my-other-1.level"), "#");
    ck_assert(!file_exists("work/my-other-2.level"));
    console_close(stack);
}

static void assert_rescued(const char *text)
{
    Document rescued = {0};
    Error error;
    stack_close(stack);
    REQUIRE(code_read(&rescued, buffer_text(&stack->app.exit_messages), &error), "%s",
            error.message);
    ck_assert_str_eq(buffer_text(&rescued.text), text);
    document_free(&rescued);
    console_close(stack);
}

TEST(a_failed_save_is_tried_again_and_work_that_is_in_no_file_leaves_as_a_code)
{
    open_level(NULL);
    ck_assert_int_eq(rename("work", "away"), 0);
    console_keys(stack, "1");
    console_await_jobs(stack);
    ASSERT_CONTAINS(console_text(stack), "not saved");
    ck_assert_int_eq(rename("away", "work"), 0);
    stack_advance(stack, stack->app.now + 60);
    ck_assert_str_eq(stored(), HEADER "fuel 0.5 0.5\n");
    ck_assert_int_eq(rename("work", "away"), 0);
    console_keys(stack, "up 1");
    assert_rescued(HEADER "fuel 0.5 0.5\nfuel 0.5 0.55\n");
    open_document(&(Document){DOCUMENT_LEVEL, "kiosk"}, NULL);
    console_keys(stack, "1 m u r m"); /* after more work, it warns again */
    ASSERT_CONTAINS(console_text(stack), "Nothing is stored here");
    assert_rescued(HEADER "fuel 0.5 0.5\n");
}

TEST(an_arena_is_set_up_and_played_against_the_opponent)
{
    open_document(&(Document){DOCUMENT_ARENA, "pit"}, "work/pit.arena");
    console_keys(stack, "left left 1 i up up 4 o right down right down left enter e");
    ASSERT_CONTAINS(console_text(stack), "ready in");
    console_keys(stack, "e");
    console_await_jobs(stack);
    ck_assert_str_eq(test_read_file("work/pit.arena"),
                     "spaceballs-arena 2\nfuel 0.4 0.5\nfuel 0.6 0.5\nvanish nearest\n"
                     "red-velocity -0.05 0\nred-fuel 1\nblue 0.4 0.6\n");
    console_close(stack);
}

static void act_at_random(Rng *rng)
{
    static const char keys[] = "hjklhjklhjkl    \t\t12345678cixuurgeeoyb?pm"; /* p and m leave */
    const int kind = rng_below(rng, 20);
    Event event = {(EventKind)rng_below(rng, EVENT_RELEASE + 1)};
    if (kind == 0) {
        const int width = 30 + rng_below(rng, 171);
        stack_resize(stack, width, 10 + rng_below(rng, 51));
    } else if (kind < 6) {
        event.kind = (EventKind)(EVENT_MOUSE_DOWN + rng_below(rng, 3));
        event.x = rng_below(rng, stack->app.width);
        event.y = rng_below(rng, stack->app.height);
    } else {
        event.key = (Key)keys[rng_below(rng, (int)strlen(keys) - (stack->depth == 1 ? 2 : 0))];
    }
    stack_event(stack, &event);
    stack_advance(stack, stack->app.now + 0.1);
    console_text(stack);
}

TEST(any_keys_clicks_and_resizes_leave_a_map_that_reads_and_has_its_comments)
{
    for (int seed = 0; seed < 2; seed++) {
        const Document start = {seed % 2 ? DOCUMENT_ARENA : DOCUMENT_LEVEL, "my"};
        Rng rng = {(uint64_t)seed};
        test_write_file("my", EASY);
        open_document(&start, "my");
        for (int i = 0; i < 400; i++)
            act_at_random(&rng);
        console_await_jobs(stack);
        console_close(stack);
        ck_assert_str_ne(test_read_file("my"), EASY);
        ASSERT_CONTAINS(test_read_file("my"), "# above the start");
        ck_assert(!file_exists("my-other-1"));
        open_document(&start, "my");
        console_close(stack);
    }
}

/* Each thing is picked up and put down, and a change is made and undone. */
TEST(every_built_in_map_goes_through_the_editor_unchanged)
{
    for (const Asset *asset = ASSETS; asset->folder; asset++) {
        const bool is_level = strcmp(asset->folder, "levels") == 0;
        if (!is_level && strcmp(asset->folder, "arenas") != 0)
            continue;
        Document start = {is_level ? DOCUMENT_LEVEL : DOCUMENT_ARENA, "copy"};
        buffer_add(&start.text, asset->source.text, asset->source.size);
        unlink(PATH);
        open_document(&start, PATH);
        for (const char *line = start.text.data; (line = strchr(line + 1, '\n'));)
            console_keys(stack, "tab space space");
        console_keys(stack, "g g up 2");
        ck_assert_str_ne(stored(), start.text.data);
        console_keys(stack, "u");
        ck_assert_str_eq(stored(), start.text.data);
        console_close(stack);
        document_free(&start);
    }
}

TEST(the_command_refuses_what_it_cannot_edit_and_then_makes_no_file)
{
    test_write_file("there.level", EASY);
    ASSERT_CONTAINS(program_run("edit my.mission").err, "expected FILE.level or FILE.arena");
    ASSERT_CONTAINS(program_run("edit nowhere/my.level").err, "no such folder");
    ASSERT_CONTAINS(program_run("edit there.level lob").err, "is there already");
    ASSERT_CONTAINS(program_run("edit my.level lobb").err, "did you mean `lob`");
    ASSERT_CONTAINS(program_run("edit my.level").err, "terminal");
    ck_assert(!file_exists("my.level"));
}
