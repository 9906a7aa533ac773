#include "engine/collide.h"
#include "support/test.h"

TEST(circles_touch_at_equality_and_not_beyond)
{
    ck_assert(collide_circles(vec(0, 0), vec(0.375, 0.5), 0.625));
    ck_assert(!collide_circles(vec(0, 0), vec(0.375, 0.5), nextafter(0.625, 0)));
}

TEST(every_wall_touches_at_equality_and_not_before)
{
    const Vec touching[] = {{0.25, 0.5}, {0.75, 0.5}, {0.5, 0.25}, {0.5, 0.75}};
    for (int i = 0; i < 4; i++) {
        ck_assert(collide_wall(touching[i], 0.25));
        ck_assert(!collide_wall(touching[i], 0.25 - 1e-15));
    }
}

TEST(the_first_of_equally_near_centres_is_nearest)
{
    const Vec centres[] = {{3, 0}, {0, 1}, {1, 0}};
    ck_assert_int_eq(collide_nearest(vec(0, 0), centres, 3), 1);
    ck_assert_int_eq(collide_nearest(vec(0, 0), centres, 0), -1);
}

TEST(a_path_is_measured_along_its_length_only)
{
    const Vec centre = {4, 3};
    ck_assert_double_eq(collide_path_distance(vec(0, 0), vec(8, 0), &centre, 1), 3);
    ck_assert_double_eq(collide_path_distance(vec(0, 0), vec(-8, 0), &centre, 1), 5);
    ck_assert_double_eq(collide_path_distance(vec(0, 0), vec(0, 0), &centre, 1), 5);
}
