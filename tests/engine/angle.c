#include "engine/angle.h"
#include "support/test.h"

TEST(directions_agree_with_libm)
{
    for (int tenths = -7300; tenths <= 7300; tenths += 7) {
        const double radians = tenths * ANGLE_PI / 1800;
        ASSERT_VEC(angle_direction(tenths / 10.0), cos(radians), sin(radians), 1e-12);
    }
}

TEST(quarter_turns_are_exact)
{
    ASSERT_VEC(angle_direction(0), 1, 0, 0);
    ASSERT_VEC(angle_direction(90), 0, 1, 0);
    ASSERT_VEC(angle_direction(180), -1, 0, 0);
    ASSERT_VEC(angle_direction(-90), 0, -1, 0);
}

TEST(wrapping_never_gives_a_full_turn)
{
    ck_assert_double_eq(angle_wrap(360), 0);
    ck_assert_double_eq(angle_wrap(-450), 270);
    ck_assert_double_lt(angle_wrap(-1e-20), 360);
}

TEST(the_nearest_compass_point_wins)
{
    for (int octant = 0; octant < 8; octant++) {
        ck_assert_int_eq(angle_octant(angle_direction(45 * octant - 22)), octant);
        ck_assert_int_eq(angle_octant(angle_direction(45 * octant + 22)), octant);
    }
}
