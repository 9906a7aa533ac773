/* The rich look's shapes. */
#include "engine/angle.h"
#include "engine/rng.h"
#include "support/picture.h"
#include "support/test.h"
#include "ui/picture/blocks.h"
#include "ui/picture/dots.h"
#include "ui/picture/game_layout.h"
#include "ui/picture/raster.h"

#include <stdio.h>

static const Rect AREA = {3, 1, 44, 22}; /* as at 80x24 */

static Scene scene;

static Canvas *drawn(Rect area, ColorDepth depth, DetailLevel level)
{
    Canvas *canvas =
        picture_in_color(area.x + area.width + 3, area.y + area.height + 1, depth, level);
    canvas_fill(canvas, area, picture_look.palette.background);
    raster_draw(canvas, area, &scene);
    return canvas;
}

TEST(each_block_is_the_best_fit_of_its_own_shape)
{
    static const struct {
        BlockMask mask;
        uint32_t code;
        Style style;
    } cases[] = {
        {0xff00000000000000, U'▁'},
        {0xffffffffff000000, U'▅'},
        {0x0707070707070707, U'▍'},
        {0xf0f0f0f00f0f0f0f, U'▚'},
        {0x000000000000ffff, U'▆', STYLE_REVERSE},
        {0x8080808080808080, U'▉', STYLE_REVERSE},
        {0x0000000000000001, ' '},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Cell cell = {.code = ' '};
        blocks_put(&cell, cases[i].mask, COLOR_DIRECT);
        REQUIRE(cell.code == cases[i].code && cell.style == cases[i].style, "case %d", i);
    }
}

TEST(a_sphere_covers_its_own_area_round_its_own_centre_in_cells_of_any_shape)
{
    Rng rng = {1};
    for (int i = 0; i < 100; i++) {
        const Rect area = game_layout_fit(132, 44, rng_between(&rng, 1.5, 2.6)).arena;
        const Vec centre = rng_point(&rng, 0.2, 0.8);
        const double radius = rng_between(&rng, 0.05, 0.15);
        double covered = 0;
        Vec moment = {0, 0};
        scene_clear(&scene);
        scene_sphere(&scene, ROLE_MINE, centre, radius);
        const Canvas *canvas = drawn(area, DEPTH_256, DETAIL_FULL);
        for (int at = 0; at < canvas->width * canvas->height; at++) {
            const double share = canvas->cells[at].coverage / 64.0 / area.width / area.height;
            covered += share;
            moment =
                vec_step(moment, raster_point(area, at % canvas->width, at / canvas->width), share);
        }
        REQUIRE(fabs(covered / (ANGLE_PI * radius * radius) - 1) < 0.08, "area %d", i);
        REQUIRE(vec_distance(vec_scale(moment, 1 / covered), centre) < 0.005, "centre %d", i);
    }
}

TEST(the_arena_is_square_to_the_eye_and_as_large_as_its_panels_allow)
{
    const int between_panels = 46;
    for (int tenths = 10; tenths <= 30; tenths++) {
        const double aspect = tenths / 10.0;
        const GameLayout layout = game_layout_fit(80, 24, aspect);
        const Rect arena = layout.arena;
        REQUIRE(fabs(arena.height * aspect - arena.width) <= 0.5 && layout.panel_width >= 15 &&
                    (arena.height == 22 || (arena.height + 1) * aspect > between_panels),
                "cells of 1:%.1f", aspect);
    }
}

/* Returns where the one cell with an arrowhead is, and sets the way in which it points. */
static Vec find_arrowhead(const Canvas *canvas, Vec *pointing)
{
    Vec place = {0, 0};
    int count = 0;
    for (int at = 0; at < canvas->width * canvas->height; at++) {
        for (int octant = 0; octant < 8; octant++) {
            if (canvas->cells[at].code == U"▶◥▲◤◀◣▼◢"[octant]) {
                place = raster_point(AREA, at % canvas->width, at / canvas->width);
                *pointing = angle_direction(45.0 * octant);
                count++;
            }
        }
    }
    ck_assert_int_eq(count, 1);
    return place;
}

TEST(the_viewers_craft_has_an_arrowhead_before_it_at_every_heading_and_level)
{
    Rng rng = {5};
    for (int i = 0; i < 60 * DETAIL_LEVELS; i++) {
        const Vec centre = rng_point(&rng, 0.2, 0.8);
        const Vec heading = rng_direction(&rng);
        const ShapeKind kind = rng_below(&rng, 2) ? SHAPE_SHIP : SHAPE_BALL;
        Vec pointing = {0, 0};
        scene_clear(&scene);
        scene_add(&scene, (Shape){kind, ROLE_BLUE, centre, kind == SHAPE_SHIP ? 0.028 : 0.01,
                                  heading, .glyph = U'●', .badge = BADGE_OWN});
        const Vec tip =
            find_arrowhead(drawn(AREA, DEPTH_256, (DetailLevel)(i % DETAIL_LEVELS)), &pointing);
        REQUIRE(vec_dot(pointing, heading) > angle_direction(31).x, "case %d", i);
        REQUIRE(vec_dot(vec_sub(tip, centre), heading) > 0, "case %d", i);
    }
}

TEST(a_ball_that_flies_at_a_wall_keeps_its_arrowhead)
{
    for (int octant = 0; octant < 8; octant += 2) {
        const Vec heading = angle_direction(45.0 * octant);
        Vec pointing = {0, 0};
        scene_clear(&scene);
        scene_add(&scene, (Shape){SHAPE_BALL, ROLE_RED, vec_step(vec(0.5, 0.5), heading, 0.49),
                                  0.01, heading, .glyph = U'●', .badge = BADGE_OWN});
        find_arrowhead(drawn(AREA, DEPTH_256, DETAIL_FULL), &pointing);
        ASSERT_VEC(pointing, heading.x, heading.y, 1e-9);
    }
}

TEST(nothing_that_floats_about_hides_an_enemys_shot)
{
    for (int level = 0; level < DETAIL_LEVELS; level++) {
        const Vec at = {0.51, 0.51};
        scene_clear(&scene);
        scene_add(&scene,
                  (Shape){SHAPE_SHOT, ROLE_RED, at, .along = {1, 0}, .badge = BADGE_HUNTER});
        scene_add(&scene, (Shape){SHAPE_SHOT, ROLE_PLAIN, at, .along = {1, 0}});
        scene_add(&scene, (Shape){SHAPE_ROCK, ROLE_ROCK, at, 0.075, .glyph = '$'});
        scene_add(&scene, (Shape){SHAPE_SHIP, ROLE_BLUE, at, 0.028, {0, 1}});
        ASSERT_CONTAINS(picture_text(drawn(AREA, DEPTH_256, (DetailLevel)level)), "✱");
    }
}

TEST(a_dense_crowd_moves_by_whole_cells_whatever_detail_is_allowed)
{
    static const struct {
        int rocks, most_changes, least_changes;
    } cases[] = {{3, 11, 7}, {30, 6, 4}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char last[4096] = "";
        int changes = -1;
        for (int dot = 0; dot < 10; dot++) {
            scene_clear(&scene);
            for (int rock = 0; rock < cases[i].rocks; rock++)
                scene_add(&scene, (Shape){SHAPE_ROCK,
                                          ROLE_ROCK,
                                          {0.3 + dot / 88.0, rock / 33.0},
                                          0.021,
                                          .velocity = {0.1, 0},
                                          .number = rock});
            const char *text = picture_text(drawn(AREA, DEPTH_256, DETAIL_FULL));
            changes += strcmp(text, last) != 0;
            snprintf(last, sizeof last, "%s", text);
        }
        REQUIRE(changes >= cases[i].least_changes && changes <= cases[i].most_changes, "%d",
                changes);
    }
}

/* A frame that holds the crowd still goes by the layers to keep the ship moving. */
TEST(a_ships_hull_is_in_the_layer_of_ships)
{
    scene_clear(&scene);
    scene_add(&scene,
              (Shape){SHAPE_SHIP, ROLE_BLUE, {0.5, 0.5}, 0.028, {0, 1}, .badge = BADGE_OWN});
    const Canvas *canvas = drawn(AREA, DEPTH_256, DETAIL_FLAT);
    ck_assert_int_eq(canvas_at(canvas, AREA.x + 22, AREA.y + 11)->layer, LAYER_SHIP);
}

TEST(a_seam_of_the_background_runs_between_two_rocks_that_overlap)
{
    Rng rng = {6};
    for (int i = 0; i < 50; i++) {
        const Vec at = rng_point(&rng, 0.3, 0.7);
        int seams = 0;
        scene_clear(&scene);
        scene_add(&scene, (Shape){SHAPE_ROCK, ROLE_ROCK, at, 0.25, .number = i});
        scene_add(&scene, (Shape){SHAPE_ROCK, ROLE_ROCK, at, 0.075, .number = i + 1});
        const Canvas *canvas = drawn(AREA, DEPTH_256, DETAIL_FULL);
        for (int j = 0; j < canvas->width * canvas->height; j++) {
            const Vec point = raster_point(AREA, j % canvas->width, j / canvas->width);
            seams += vec_distance(point, at) < 0.12 &&
                     canvas->cells[j].back == picture_look.palette.background;
        }
        REQUIRE(seams >= 8, "case %d has %d", i, seams);
    }
}

/* The expected numbers are from the names in Unicode 16's code charts. */
TEST(sextants_and_octants_are_numbered_as_in_unicode)
{
    static const struct {
        BlockMask mask;
        SolidCells cells;
        uint32_t code;
    } cases[] = {
        {0x00000000000f0f0f | 0xf0f0000000, CELLS_SEXTANTS, 0x1fb08}, /* 14 */
        {0xffffffffff000000 | 0xf0f0f0, CELLS_SEXTANTS, 0x1fb3b},     /* 23456 */
        {0x000000000f0f0000, CELLS_OCTANTS, 0x1cd00},                 /* 3 */
        {0xfffffffffffff0f0, CELLS_OCTANTS, 0x1cde5},                 /* 2345678 */
        {0x00000f0f0f0f0000, CELLS_OCTANTS, 0x1fbe6},                 /* the middle left quarter */
        {0x0f0f0f0fffffffff, CELLS_OCTANTS, U'▛'},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Cell cell = {.code = ' '};
        blocks_put_finely(&cell, cases[i].cells, cases[i].mask, COLOR_DIRECT);
        REQUIRE(cell.code == cases[i].code, "case %d is U+%X", i, (unsigned)cell.code);
    }
}

TEST(a_small_saucer_has_one_shape_wherever_it_is)
{
    Rng rng = {4};
    for (int i = 0; i < 50; i++) {
        scene_clear(&scene);
        scene_add(&scene, (Shape){SHAPE_SAUCER, ROLE_RED, rng_point(&rng, 0.1, 0.9), 0.0375,
                                  .velocity = rng_point(&rng, -1, 1), .glyph = '!'});
        ASSERT_CONTAINS(picture_text(drawn(AREA, DEPTH_256, DETAIL_FULL)), " ▂▆!▆▂\n");
    }
}

static bool lights_the_middle(ShapeKind kind, Role role, ColorDepth depth, DetailLevel level)
{
    scene_clear(&scene);
    scene_add(&scene, (Shape){kind, role, {0.5, 0.5}, 0.15, .strength = 1});
    const Cell *cell =
        canvas_at(drawn(AREA, depth, level), AREA.x + AREA.width / 2, AREA.y + AREA.height / 2);
    return cell->code != ' ' || cell->back != picture_look.palette.background;
}

TEST(fire_outlasts_halos_and_alone_shows_in_256_colours)
{
    ck_assert(lights_the_middle(SHAPE_HALO, ROLE_RED, DEPTH_RGB, DETAIL_FULL));
    ck_assert(!lights_the_middle(SHAPE_HALO, ROLE_RED, DEPTH_RGB, DETAIL_NO_HALOS));
    ck_assert(lights_the_middle(SHAPE_FLASH, ROLE_WARNING, DEPTH_RGB, DETAIL_NO_HALOS));
    ck_assert(!lights_the_middle(SHAPE_FLASH, ROLE_WARNING, DEPTH_RGB, DETAIL_COARSE));
    ck_assert(lights_the_middle(SHAPE_FLASH, ROLE_WARNING, DEPTH_256, DETAIL_FULL));
    ck_assert(!lights_the_middle(SHAPE_FLASH, ROLE_FUEL, DEPTH_256, DETAIL_FULL));
    ck_assert(!lights_the_middle(SHAPE_HALO, ROLE_WARNING, DEPTH_256, DETAIL_FULL));
}

TEST(a_ship_under_thrust_has_a_solid_flame_behind_it)
{
    const Vec centre = {0.5, 0.5};
    for (int degrees = 0; degrees < 360; degrees += 15) {
        const Vec heading = angle_direction(degrees);
        double farthest[2] = {0, 0};
        for (int thrust = 0; thrust < 2; thrust++) {
            scene_clear(&scene);
            scene_add(&scene, (Shape){SHAPE_SHIP, ROLE_BLUE, centre, 0.028, heading,
                                      .thrust = vec_scale(heading, thrust), .number = 2});
            const Canvas *canvas = drawn(AREA, DEPTH_256, DETAIL_FULL);
            for (int at = 0; at < canvas->width * canvas->height; at++) {
                const Vec point = raster_point(AREA, at % canvas->width, at / canvas->width);
                if (canvas->cells[at].layer == LAYER_SOLID)
                    farthest[thrust] =
                        greater(farthest[thrust], vec_dot(vec_sub(centre, point), heading));
            }
        }
        REQUIRE(farthest[1] > farthest[0] + 0.02, "at %d degrees", degrees);
    }
}

static void add_anything(Rng *rng, ShapeKind last)
{
    Shape shape = {.strength = 1,
                   .glyph = 'x',
                   .hunting = true,
                   .boosting = true,
                   .large = true,
                   .boxed = true,
                   .cracked = true,
                   .shield = SHIELDED_ALL_ROUND,
                   .figure = "default"};
    shape.kind = (ShapeKind)rng_below(rng, (int)last + 1);
    shape.role = (Role)rng_below(rng, ROLE_COUNT);
    shape.at = rng_point(rng, -0.2, 1.2);
    shape.radius = rng_between(rng, 0, 0.3);
    shape.along = shape.thrust = rng_direction(rng);
    shape.velocity = rng_point(rng, -1, 1);
    shape.number = rng_below(rng, 1000);
    shape.badge = (Badge)rng_below(rng, BADGE_PREY + 1);
    scene_add(&scene, shape);
    scene_label(&scene, ROLE_FUEL, rng_point(rng, 0, 1), "+100");
}

TEST(nothing_leaves_the_arena_at_any_level)
{
    Rng rng = {2};
    for (int i = 0; i < 20 * DETAIL_LEVELS; i++) {
        scene_clear(&scene);
        scene.wraps = rng_below(&rng, 2);
        for (int count = 0; count < 30; count++)
            add_anything(&rng, SHAPE_BALL);
        Canvas *canvas = drawn(AREA, DEPTH_RGB, (DetailLevel)(i % DETAIL_LEVELS));
        canvas_fill(canvas, AREA, COLOR_DEFAULT);
        for (int at = 0; at < canvas->width * canvas->height; at++)
            REQUIRE(canvas->cells[at].code == ' ' && !canvas->cells[at].back, "scene %d", i);
    }
}

TEST(no_effect_guide_or_label_hides_fuel)
{
    Rng rng = {3};
    for (int i = 0; i < 20 * DETAIL_LEVELS; i++) {
        scene_clear(&scene);
        scene_glyph(&scene, ROLE_FUEL, rng_point(&rng, 0, 1), U'◆', '*');
        for (int count = 0; count < 400; count++)
            add_anything(&rng, SHAPE_LINE);
        ASSERT_CONTAINS(picture_text(drawn(AREA, DEPTH_RGB, (DetailLevel)(i % DETAIL_LEVELS))),
                        "◆");
    }
}

TEST(a_moving_shape_changes_place_only_as_its_faster_coordinate_steps)
{
    const Viewport view = {NULL, AREA};
    Shape rock = {SHAPE_ROCK, .at = {0.1, 0.1}, .velocity = {0.08, 0.06}};
    Vec last = dots_place(&view, &rock, 1);
    int moves = 0;
    for (int tick = 0; tick < 1000; tick++) {
        rock.at = vec_step(rock.at, rock.velocity, 0.01);
        const Vec place = dots_place(&view, &rock, 1);
        REQUIRE(vec_distance(place, vec(88 * rock.at.x, 88 * (1 - rock.at.y))) < 1.2, "%d", tick);
        moves += !vec_equal(place, last);
        last = place;
    }
    ck_assert_int_le(moves, (int)(0.8 * 88) + 1);
}
