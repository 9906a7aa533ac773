/* Playing a level's solution, noting one from play, and searching for one. */
#include "games/bounce/solution.h"
#include "engine/rng.h"
#include "games/assets.h"
#include "games/bounce/controls.h"
#include "games/bounce/search.h"
#include "support/test.h"

#include <stdlib.h>

/* The ball soon rests in this level, which keeps the searches short. */
#define CLAY "restitution 0\nfriction 1\ngravity 6\n"

static Source source_of(const char *name, const char *text)
{
    return (Source){name, text, strlen(text)};
}

static void open_level(Bounce *bounce, const char *text)
{
    LevelFile file;
    Error error;
    REQUIRE(level_read(&file, source_of("own.level", text), &error), "%s", error.message);
    bounce_open(bounce, &file.level, "own", 0);
}

static int play_with(const char *level, const Buffer *lines, Ghost *path)
{
    Buffer text = {0};
    Error ignored;
    buffer_printf(&text, "%s%s", level, buffer_text(lines));
    const int score = BOUNCE_SOLUTIONS.play(source_of(NULL, text.data), path, &ignored);
    buffer_free(&text);
    return score;
}

TEST(every_built_in_solution_makes_par)
{
    for (int i = 0; i < level_built_in_count(); i++) {
        const Source *level = assets_at(LEVEL_FOLDER, i);
        Error error;
        const int score = BOUNCE_SOLUTIONS.play(*level, NULL, &error);
        REQUIRE(score > 0, "%s", error.message);
        ck_assert_int_le(score, level_par(*level));
    }
}

TEST(a_failing_solution_is_explained_at_its_line)
{
    static const char *const cases[][3] = {
        {"fuel 0.5 0.9\n", "a.level: ", "the level has no solution"},
        {"fuel 0.5 0.9\nsolution 0 10\n\nsolution 0 10\n",
         "a.level:4: ", "the solution leaves 1 fuel"},
        {"fuel 0.5 0.9\nmine 0.1 0.5\nsolution 90 2\nsolution 90 90\nsolution 90 2\n",
         "a.level:4: ", "throw 2 hits a mine, and the solution leaves 1 fuel"},
        {"fuel 0.5 0.9\nfuel 0.6 0.9\nrestitution 1\nsolution 90 50\n",
         "a.level:4: ", "throw 1 never comes to rest, and the solution leaves 2 fuel"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        ck_assert_int_eq(BOUNCE_SOLUTIONS.play(source_of(NULL, cases[i][0]), NULL, &error), 0);
        ck_assert_str_eq(error.message, cases[i][2]);
        ck_assert_int_eq(BOUNCE_SOLUTIONS.play(source_of("a.level", cases[i][0]), NULL, &error), 0);
        ck_assert_ptr_eq(strstr(error.message, cases[i][1]), error.message);
        ck_assert_str_eq(error.message + strlen(cases[i][1]), cases[i][2]);
    }
}

TEST(a_solution_that_would_hold_a_screen_up_is_given_up_early)
{
    Buffer text = {0};
    Error error;
    buffer_put(&text, "gravity 0\nrestitution 1\nfriction 0\nplatform 0 0.0402 1 0.0402\n");
    for (int i = 0; i < LEVEL_CAPACITY; i++)
        buffer_put(&text, "fuel 0.9 0.9\nmine 0.1 0.9\n");
    for (int i = 0; i < LEVEL_MAX_PAR; i++)
        buffer_put(&text, "solution 60 100\n");
    ck_assert_int_eq(BOUNCE_SOLUTIONS.play(source_of(NULL, text.data), NULL, &error), 0);
    ck_assert_str_eq(error.message,
                     "the solution is too long to check, with so many things in the level");
    buffer_free(&text);
}

/* Presses keys at random until the level is cleared: several in a tick, and also in flight. Returns
 * the ticks of flight since the last restart. */
static int play_at_random(Bounce *bounce, Rng *rng, Buffer *lines)
{
    BounceControls controls = {0};
    int ticks = 0;
    while (!bounce_cleared(bounce)) {
        while (rng_below(rng, 3) == 0) {
            const bool restarts = rng_below(rng, 1000) == 0 || bounce->throws > 50;
            const int key = rng_below(rng, BOUNCE_ACTION_THROW + 1);
            BOUNCE_CONTROLS.input(&controls, bounce, 0,
                                  (Input){INPUT_TAP, restarts ? BOUNCE_ACTION_RESTART : key});
        }
        const Command command = BOUNCE_CONTROLS.command(&controls, bounce, 0, false);
        REQUIRE(BOUNCE_SOLUTIONS.note(bounce, command, lines), "a key's throw was refused");
        ticks += bounce->flying || command.buttons == BOUNCE_THROW;
        ticks = command.buttons == BOUNCE_RESTART ? 0 : ticks;
        bounce_step(bounce, command);
    }
    return ticks;
}

TEST(noted_throws_play_to_the_very_run_that_was_flown)
{
    static const char level[] = CLAY "start 0.5 0.02\nfuel 0.7 0.2\nfuel 0.3 0.2\nmine 0.85 0.1\n"
                                     "mine 0.15 0.1\nbumper 0.5 0.4\n";
    int mines = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        Bounce bounce;
        Buffer lines = {0};
        Ghost path = {0};
        open_level(&bounce, level);
        const int ticks = play_at_random(&bounce, &(Rng){seed}, &lines);
        ck_assert(BOUNCE_SOLUTIONS.note(&bounce, (Command){.buttons = BOUNCE_THROW}, &lines));
        ck_assert_int_eq(play_with(level, &lines, &path), bounce.throws);
        ck_assert_int_eq(path.ticks, ticks);
        ASSERT_VEC(ghost_position(&path, ticks), bounce.ball.pos.x, bounce.ball.pos.y, 0);
        ck_assert(BOUNCE_SOLUTIONS.note(&bounce, (Command){.buttons = BUTTON_AGAIN}, &lines));
        ck_assert_uint_eq(lines.size, 0);
        mines += bounce.tally.mines;
        ghost_free(&path);
        buffer_free(&lines);
    }
    ck_assert_int_gt(mines, 0);
}

TEST(a_throw_that_no_file_can_hold_is_refused)
{
    const Command fair = {level_shot_velocity((Shot){359, 3}), .buttons = BOUNCE_THROW};
    Bounce bounce;
    Buffer lines = {0};
    open_level(&bounce, "fuel 0.5 0.5\n");
    ck_assert(!BOUNCE_SOLUTIONS.note(&bounce, (Command){{1, 1}, .buttons = BOUNCE_THROW}, &lines));
    bounce.throws = LEVEL_MAX_PAR - 1;
    ck_assert(BOUNCE_SOLUTIONS.note(&bounce, fair, &lines));
    bounce.throws++;
    ck_assert(!BOUNCE_SOLUTIONS.note(&bounce, fair, &lines));
    ck_assert_str_eq(buffer_text(&lines), "solution 359 3\n");
    buffer_free(&lines);
}

/* Returns the score of the solution that is found, or 0. */
static int solve(const char *level, int to_beat, Buffer *lines)
{
    void *search = calloc(1, BOUNCE_SOLUTIONS.search_size);
    Error error;
    ck_assert(BOUNCE_SOLUTIONS.search_begin(search, source_of(NULL, level), to_beat, &error));
    for (double done = 0; done < 1;) {
        const double before = done;
        done = BOUNCE_SOLUTIONS.search_step(search, lines);
        REQUIRE(done >= before && done <= 1, "the share went from %g to %g", before, done);
    }
    const size_t size = lines->size;
    ck_assert(BOUNCE_SOLUTIONS.search_step(search, lines) == 1 && lines->size == size);
    free(search);
    return play_with(level, lines, NULL);
}

TEST(the_solver_finds_only_what_beats_the_score)
{
    static const char level[] = CLAY "start 0.5 0.02\nfuel 0.1 0.1\nfuel 0.9 0.1\n";
    Buffer lines = {0};
    ck_assert(solve(level, 1, &lines) == 0 && solve(level, 2, &lines) == 0 && lines.size == 0);
    ck_assert_int_eq(solve(level, 0, &lines), 2);
    buffer_free(&lines);
}

TEST(the_solver_reports_a_narrow_throw_that_a_fair_search_passes_over)
{
    static const char level[] = CLAY "fuel 0.5 0.5\nmine 0.5 0.6\nmine 0.5 0.4\nfuel 0.9 0.45\n";
    static ThrowSearch fair;
    Bounce start;
    Buffer lines = {0};
    open_level(&start, level);
    search_begin(&fair, &start, (SearchOptions){1, SEARCH_FAIR_SLIPS, 1});
    while (search_step(&fair) < 1) {
    }
    ck_assert_int_eq(fair.found.count, 0);
    ck_assert_int_eq(solve(level, 2, &lines), 1);
    buffer_free(&lines);
}
