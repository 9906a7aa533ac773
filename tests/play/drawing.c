#include "engine/rng.h"
#include "play/notes.h"
#include "store/game_lines.h"
#include "support/test.h"

#include <stdio.h>

static Scene scene;
static Notes notes;
static Error error;

static bool draw(const char *line)
{
    Mark mark;
    return mark_parse(&mark, line, &error) && notes_draw(&notes, 0, &mark);
}

TEST(a_line_of_any_length_is_cut_to_the_arena)
{
    Rng rng = {1};
    int shown = 0;
    for (int trial = 0; trial < 2000; trial++) {
        const double reach = trial % 2 ? 2 : 1e6;
        const Vec from = rng_point(&rng, -reach, reach);
        const Vec to = trial % 3 ? rng_point(&rng, 0, 1) : vec(from.x, -from.y);
        const Drawing drawing = {{{MARK_LINE, .values = {from.x, from.y, to.x, to.y}}}, 1};
        scene_clear(&scene);
        drawing_show(&drawing, ROLE_RED, &scene);
        REQUIRE(scene.shape_count == 1 || trial % 3 == 0, "a line that ends inside is not shown");
        if (scene.shape_count == 0)
            continue;
        const Vec ends[] = {scene.shapes[0].at, vec_add(scene.shapes[0].at, scene.shapes[0].along)};
        for (int i = 0; i < 2; i++)
            REQUIRE(greater(fabs(ends[i].x - 0.5), fabs(ends[i].y - 0.5)) < 0.5 + 1e-6, "outside");
        REQUIRE(trial % 3 == 0 || vec_distance(ends[1], to) < 1e-6, "its end has moved");
        shown++;
    }
    ck_assert_int_gt(shown, 1300);
}

TEST(a_wrong_line_says_what_was_expected)
{
    static const char *const cases[][2] = {
        {"draw", "expected `line`, `circle`"},
        {"draw line 0 0 1", "expected `line X Y X Y [COLOR]`"},
        {"draw line 0 0 1 nan", "not a finite number"},
        {"draw circle 0 0 -1", "sizes run from 0 to 1"},
        {"draw circle 0 0 1 gren", "did you mean `green`"},
        {"draw clear all", "expected `clear`"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ck_assert(!draw(cases[i][0]));
        ASSERT_CONTAINS(error.message, cases[i][1]);
    }
}

TEST(a_drawing_stays_until_a_later_tick_draws_and_keeps_to_its_limits)
{
    for (int i = 0; i <= DRAWING_MAX_LABELS; i++)
        ck_assert(draw("draw label 0.5 0.5 a label that is far too long") ==
                  (i < DRAWING_MAX_LABELS));
    for (int i = DRAWING_MAX_LABELS; i <= DRAWING_MAX_MARKS; i++)
        ck_assert(draw("draw circle 0.5 0.5 0.1 teal") == (i < DRAWING_MAX_MARKS));
    ck_assert_str_eq(notes.drawings[0].marks[0].text, "a label that is");
    notes.stepped = true;
    notes_open_tick(&notes, 2);
    ck_assert_int_eq(notes.drawings[0].count, DRAWING_MAX_MARKS);
    ck_assert(draw("draw line 0 0 1 1"));
    ck_assert_int_eq(notes.drawings[0].count, 1);
}

TEST(a_flood_of_log_lines_keeps_the_first_of_each_tick)
{
    Buffer text = {0};
    for (int i = 0; i < 1000; i++)
        notes_log(&notes, 0, "flood");
    notes_log(&notes, 1, "calm");
    note_lines_write(&notes, &text);
    ck_assert_int_eq(notes.line_count, NOTES_MAX_LINES_PER_TICK + 2);
    ASSERT_CONTAINS(buffer_text(&text), "--log-dir%20keeps)\nlog 2 calm\n");
    buffer_free(&text);
}

TEST(a_chatty_program_pushes_out_only_its_own_lines)
{
    enum { TICKS = 3 * NOTES_LINES / NOTES_MAX_LINES_PER_TICK };
    notes_log(&notes, 1, "calm");
    for (int tick = 1; tick <= TICKS; tick++) {
        notes.stepped = true;
        notes_open_tick(&notes, tick);
        for (int i = 0; i < NOTES_MAX_LINES_PER_TICK; i++)
            notes_log(&notes, 0, "flood");
    }
    const long oldest = notes.line_count - NOTES_LINES;
    ck_assert_str_eq(notes_line(&notes, oldest)->text, "calm");
    for (long number = oldest + 1; number < notes.line_count; number++) {
        const long later_ticks = (notes.line_count - 1 - number) / NOTES_MAX_LINES_PER_TICK;
        ck_assert_int_eq(notes_line(&notes, number)->tick, TICKS - later_ticks);
    }
}
