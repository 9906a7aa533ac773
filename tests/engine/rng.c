#include "engine/rng.h"
#include "support/test.h"

enum { DRAWS = 60000, FACES = 6 };

TEST(draws_stay_in_their_range)
{
    Rng rng = {0};
    for (int i = 0; i < DRAWS; i++) {
        const double value = rng_between(&rng, -2, 3);
        REQUIRE(value >= -2 && value < 3, "drew %g", value);
        REQUIRE(fabs(vec_length(rng_direction(&rng)) - 1) < 1e-12, "not a unit vector");
    }
}

TEST(a_die_is_fair)
{
    Rng rng = {1};
    int seen[FACES] = {0};
    for (int i = 0; i < DRAWS; i++)
        seen[rng_below(&rng, FACES)]++;
    for (int face = 0; face < FACES; face++)
        ck_assert_double_eq_tol(seen[face], (double)DRAWS / FACES, 400);
}
