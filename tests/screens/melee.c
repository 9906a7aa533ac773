#include "games/melee/melee.h"
#include "games/melee/controls.h"
#include "games/melee/layout.h"
#include "support/console.h"
#include "support/picture.h"
#include "support/program.h"
#include "support/test.h"
#include "ui/picture/game_layout.h"
#include "ui/picture/raster.h"

static const char CROWD[] = "ball 0.5 0.5 2\nball 0.2 0.8 0\nball 0.5 0.8 1\nball 0.8 0.8 2\n"
                            "ball 0.2 0.2 3\nball 0.5 0.2 4\nball 0.8 0.2 5\nball 0.8 0.5 0\n"
                            "fuel 0.35 0.65\nmine 0.25 0.5\nseconds 20\n";

static ScreenStack *open_crowd(int width, int height)
{
    static const Source map = {"crowd", CROWD, sizeof CROWD - 1};
    ScreenStack *stack = console_open(width, height);
    console_play(stack, &MELEE_GAME, (Setup){.seed = 5, .map = &map, .seat_count = 8}, "you", NULL);
    return stack;
}

TEST(own_ball_prey_and_hunters_read_without_colour_at_every_size)
{
    static const struct {
        int width, height;
        const char *name;
    } sizes[] = {{40, 14, "melee-40x14"}, {80, 24, "melee-80x24"}, {132, 44, "melee-132x44"}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        ScreenStack *stack = open_crowd(sizes[i].width, sizes[i].height);
        console_wait(stack, 2.4);
        console_snapshot(stack, sizes[i].name);
        console_close(stack);
    }
}

TEST(the_crown_the_ring_and_the_cue_to_ram_read_without_colour)
{
    static const char text[] = "ball 0.35 0.5 0\nball 0.6 0.5 4 idle\nball 0.5 0.97 2 idle\n"
                               "fuel 0.5 0.3\npoints 3 9 5\ncrown on\nseconds 30\nfinale 30\n";
    static const Source map = {"finale", text, sizeof text - 1};
    ScreenStack *stack = console_open(80, 24);
    console_play(stack, &MELEE_GAME, (Setup){.seed = 5, .map = &map, .seat_count = 3}, "you", NULL);
    console_keys(stack, "right");
    console_await(stack, "BOOST!", 6);
    console_snapshot(stack, "melee-finale");
    console_wait(stack, 0.2);
    console_keys(stack, "e");
    console_await(stack, "RAM! 10 points", 1);
    console_await(stack, "OUT OF RING", 6);
    console_close(stack);
}

TEST(only_the_own_ball_is_in_reverse_video_even_in_ascii)
{
    static Scene scene;
    for (int ascii = 0; ascii < 2; ascii++) {
        for (Badge badge = BADGE_PLAIN; badge <= BADGE_PREY; badge++) {
            Canvas *canvas = picture_blank(44, 22, ascii);
            scene_clear(&scene);
            scene_add(&scene, (Shape){SHAPE_BALL,
                                      ROLE_RED,
                                      {0.51, 0.49},
                                      MELEE_BALL_RADIUS,
                                      .glyph = '3',
                                      .ascii_char = '3',
                                      .badge = badge});
            raster_draw(canvas, (Rect){0, 0, 44, 22}, &scene);
            const Cell *cell = canvas_at(canvas, 22, 11);
            ck_assert(cell->code == '3' && (cell->style == STYLE_REVERSE) == (badge == BADGE_OWN));
        }
    }
}

TEST(a_caught_person_is_told_by_whom_and_the_round_ends_with_the_standings)
{
    ScreenStack *stack = open_crowd(80, 24);
    console_keys(stack, "down");
    console_await(stack, "by violet", 6);
    console_await(stack, "enter: play again", 22);
    console_wait(stack, 2);
    console_snapshot(stack, "melee-result");
    console_keys(stack, "enter");
    ASSERT_CONTAINS(console_text(stack), "seed 6");
    console_close(stack);
}

/* The end of a round that seat 2 has won, as the person in that seat sees it. */
static const char *result_for(int viewer)
{
    static const char *const names[] = {"ann", "twelve-chars", "bob",   "eve",
                                        "eve", "pilot",        "pilot", "zoe"};
    static const MeleeControls controls;
    static Melee melee;
    static Scene scene;
    View view = {.row_height = 1.0 / 22};
    Canvas *canvas = picture_blank(80, 24, true);
    melee_begin(&melee, 1, DIFFICULTY_EASY, MAX_SEATS);
    melee.tick = melee.last_tick;
    melee.balls[2].points = 17;
    for (int seat = 0; seat < MAX_SEATS; seat++)
        view.seats[seat] = (SeatView){names[seat], seat == viewer ? &controls : NULL};
    scene_clear(&scene);
    MELEE_GAME.draw(&melee, &view, &scene);
    ck_assert_int_le(scene.banner_count, SCENE_BANNER_LINES - 2);
    game_layout_draw(canvas, &scene, &(LayoutHints){0});
    return picture_text(canvas);
}

TEST(in_a_room_everybody_has_a_name_of_their_own_and_only_the_winner_reads_you_win)
{
    static const char *const lines[] = {"17 bob",    " 0 ann",    " 0 twelve-chars", " 0 pink",
                                        " 0 silver", " 0 violet", " 0 teal",         " 0 zoe"};
    for (int i = 0; i < COUNT_OF(lines); i++)
        ASSERT_CONTAINS(result_for(7), lines[i]);
    ASSERT_CONTAINS(result_for(2), "YOU WIN");
    ASSERT_CONTAINS(result_for(0), "WINNER: bob");
    ASSERT_CONTAINS(result_for(NO_SEAT), "WINNER: bob");
}

TEST(the_number_of_players_must_suit_the_game)
{
    ASSERT_CONTAINS(program_run("melee --players 9").err, "from 2 to 8");
    ASSERT_CONTAINS(program_run("melee --players 1").err, "from 2 to 8");
    ASSERT_CONTAINS(program_run("melee --players 8").err, "not a terminal");
}
