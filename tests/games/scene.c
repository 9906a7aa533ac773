#include "games/effects.h"
#include "support/test.h"

static Scene scene;

TEST(a_scene_full_of_dots_still_takes_a_glyph)
{
    scene_clear(&scene);
    for (int i = 0; i < 2 * SCENE_MAX_SHAPES; i++)
        scene_dot(&scene, ROLE_FAINT, vec(0.5, 0.5), '.');
    scene_glyph(&scene, ROLE_RED, vec(0.5, 0.5), 'O', 'O');
    ck_assert_int_le(scene.shape_count, SCENE_MAX_SHAPES);
    ck_assert_int_eq(scene.shapes[scene.shape_count - 1].kind, SHAPE_GLYPH);
}

TEST(a_trail_keeps_its_newest_points_and_a_burst_burns_out)
{
    Effects effects = {0};
    effects_add(&effects, (Effect){EFFECT_EXPLOSION, ROLE_RED, vec(0.5, 0.5), 0.1, .age = -80});
    for (int tick = 0; tick < 200; tick++) {
        ck_assert(effects_running(&effects));
        effects_track(&effects, 0, ROLE_RED, vec(tick, 0), 2);
        effects_advance(&effects);
    }
    ck_assert(!effects_running(&effects));
    ck_assert_int_eq(effects.trails[0].count, EFFECTS_TRAIL_POINTS);
    ASSERT_VEC(effects.trails[0].points[1], 196, 0, 0);
}
