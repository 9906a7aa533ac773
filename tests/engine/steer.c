#include "engine/steer.h"
#include "support/test.h"

static const Vec MINE = {0.5, 0.5};
static const Space SPACE = {&MINE, 1, 0.05, 0.01, 0.1};

TEST(steering_goes_round_a_mine_to_the_target)
{
    const Vec target = {0.8, 0.5};
    Body body = {.pos = {0.2, 0.5}};
    for (int tick = 0; vec_distance(body.pos, target) > 0.01; tick++) {
        body = body_advance(body, body_thrust(steer_to(&SPACE, body, target, (Pace){0.1, 0}), 0.1));
        REQUIRE(tick < 1000, "never arrived");
        REQUIRE(vec_distance(body.pos, MINE) > space_mine_reach(&SPACE), "hit the mine");
    }
}

TEST(the_lead_lies_ahead_of_the_quarry_and_inside_the_square)
{
    const Vec lead = steer_lead(&SPACE, (Body){.pos = {0.1, 0.1}}, (Body){{0.9, 0.8}, {0.3, 0}});
    ck_assert(lead.x > 0.9 && lead.x < 0.99);
}

TEST(a_refuge_lies_away_from_the_hunter)
{
    const Vec refuge = steer_refuge(&SPACE, (Body){.pos = {0.6, 0.7}}, (Body){.pos = {0.3, 0.3}});
    ck_assert(refuge.x >= 0.5 && refuge.y >= 0.5);
}
