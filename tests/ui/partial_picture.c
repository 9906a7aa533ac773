#include "ui/partial_picture.h"
#include "support/test.h"
#include "ui/picture/dots.h"

enum { WIDTH = 80, HEIGHT = 24, KINDS = 4 };

/* Returns how many of each of the cells are left, of a canvas that is full of them in turn. */
static int count_left(const Cell *kinds, PictureStage stage, int left[KINDS])
{
    Canvas canvas = {0};
    int total = 0;
    canvas_reset(&canvas, WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        canvas.cells[i] = kinds[i % KINDS];
    partial_picture_trim(&canvas, stage);
    memset(left, 0, KINDS * sizeof *left);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        left[i % KINDS] += canvas.cells[i].code != ' ';
        total += canvas.cells[i].code != ' ';
    }
    canvas_free(&canvas);
    return total;
}

TEST(the_frame_comes_first_then_the_things_then_the_words_then_the_rest)
{
    static const Cell kinds[KINDS] = {
        {.code = U'│'}, {.code = 'o', .layer = LAYER_BALL}, {.code = 'a'}, {.code = U'█'}};
    int left[KINDS];
    const int outline = count_left(kinds, PICTURE_OUTLINE, left);
    ck_assert(outline == left[0] && outline > 100 && outline < 150);
    for (int kind = 1; kind < KINDS; kind++)
        ck_assert_int_eq(count_left(kinds, (PictureStage)(PICTURE_OUTLINE + kind), left),
                         (kind + 1) * WIDTH * HEIGHT / KINDS);
}

TEST(a_screen_without_a_frame_starts_with_a_few_words)
{
    static const Cell kinds[KINDS] = {{.code = 'a'}, {.code = ' '}, {.code = ' '}, {.code = U'█'}};
    int left[KINDS];
    const int outline = count_left(kinds, PICTURE_OUTLINE, left);
    ck_assert(outline == left[0] && outline > 50 && outline < 100);
}

TEST(while_the_crowd_is_held_a_ship_and_the_panel_still_change)
{
    Cell old[] = {{.code = 'R', .layer = LAYER_SOLID},
                  {.code = ' '},
                  {.code = 'S', .layer = LAYER_SHIP},
                  {.code = 'R', .layer = LAYER_BODY},
                  {.code = '1'}};
    Cell cells[] = {{.code = ' '},
                    {.code = 'R', .layer = LAYER_SOLID},
                    {.code = ' '},
                    {.code = 'S', .layer = LAYER_SHIP},
                    {.code = '2'}};
    partial_picture_hold_crowd(&(Canvas){NULL, COUNT_OF(cells), 1, cells},
                               &(Canvas){NULL, COUNT_OF(old), 1, old});
    for (int i = 0; i < COUNT_OF(cells); i++)
        ck_assert_int_eq(cells[i].code, "R  S2"[i]);
}
