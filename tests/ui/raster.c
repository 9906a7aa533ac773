#include "ui/picture/raster.h"
#include "engine/rng.h"
#include "support/picture.h"
#include "support/test.h"

static const Rect AREA = {0, 0, 4, 2};

static Scene scene;

static Canvas *drawn(bool ascii)
{
    Canvas *canvas = picture_blank(AREA.width, AREA.height, ascii);
    raster_draw(canvas, AREA, &scene);
    return canvas;
}

TEST(the_corners_of_the_square_are_the_outermost_dots)
{
    scene_dot(&scene, ROLE_PLAIN, vec(0, 1), 0);
    scene_dot(&scene, ROLE_PLAIN, vec(1, 0), 0);
    ck_assert_str_eq(picture_text(drawn(false)), "⠁\n   ⢀\n");
}

TEST(a_line_is_dots_in_braille_and_a_stroke_in_ascii)
{
    scene_line(&scene, ROLE_PLAIN, vec(0, 1), vec(1, 0));
    ck_assert_str_eq(picture_text(drawn(false)), "⠉⠉⠉⠉\n\n");
    ck_assert_str_eq(picture_text(drawn(true)), "----\n\n");
}

TEST(a_wrapping_scene_shows_the_overhang_opposite)
{
    scene_line(&scene, ROLE_PLAIN, vec(0.8, 1), vec(0.375, 0));
    ck_assert_str_eq(picture_text(drawn(true)), "   -\n\n");
    scene.wraps = true;
    ck_assert_str_eq(picture_text(drawn(true)), "-  -\n\n");
}

TEST(nothing_hides_a_glyph)
{
    scene_glyph(&scene, ROLE_BLUE, vec(0.1, 0.9), U'○', 'O');
    scene_sphere(&scene, ROLE_WARNING, vec(0.5, 0.5), 1);
    ck_assert_str_eq(picture_text(drawn(false)), "○⣿⣿⣿\n⣿⣿⣿⣿\n");
    ck_assert_str_eq(picture_text(drawn(true)), "OXXX\nXXXX\n");
    const Color color = canvas_at(drawn(false), 0, 0)->fore;
    ck_assert_uint_eq(color, picture_look.palette.own[ROLE_BLUE]);
}

TEST(no_shape_leaves_the_area)
{
    const Rect area = {3, 2, 12, 6};
    Rng rng = {1};
    for (int i = 0; i < 200; i++) {
        const Vec at = rng_point(&rng, -2, 3);
        scene_line(&scene, ROLE_RED, at, rng_point(&rng, -1e9, 1e9));
        scene_sphere(&scene, ROLE_RED, at, rng_between(&rng, 0, 2));
        scene_ring(&scene, ROLE_RED, at, rng_between(&rng, 0, 2), 0);
    }
    Canvas *canvas = picture_blank(18, 10, false);
    raster_draw(canvas, area, &scene);
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            const bool inside =
                x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
            REQUIRE((canvas_at(canvas, x, y)->code != ' ') == inside, "cell %d, %d", x, y);
        }
    }
}

TEST(a_clicked_cell_maps_to_a_point_drawn_in_that_cell)
{
    for (int i = 0; i < AREA.width * AREA.height; i++) {
        scene_clear(&scene);
        scene_glyph(&scene, ROLE_RED, raster_point(AREA, i % AREA.width, i / AREA.width), 'x', 'x');
        ck_assert_uint_eq(drawn(false)->cells[i].code, 'x');
    }
}
