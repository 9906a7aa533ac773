/* Against a model of a link, and of a game whose frames shrink with each level. */
#include "ui/detail_control.h"
#include "engine/rng.h"
#include "support/test.h"
#include "ui/terminal/pacer.h"

enum { FPS = 30, FAST = 1000000 };

static const double BYTES_A_SECOND[DETAIL_LEVELS] = {12000, 9500, 6500, 4500, 4200, 2400};

static struct {
    DetailControl control;
    DetailLimits limits;
    Pacer pacer;
    Rng rng;
    double now, link_free_at, replies[MAX_UNANSWERED_QUERIES];
    double jitter; /* the most that a reply is held up by */
    double crowd;  /* multiplies the bytes */
    double sent;   /* in the latest run */
    int frames;    /* likewise */
    int changes;   /* of the level, likewise */
    int look_changes;
    bool late;
    int tick;
    int recent[BUDGET_SECONDS * FPS]; /* the bytes of each tick */
    int busiest;                      /* the greatest sum of those */
} model = {.limits = {DETAIL_FULL, DETAIL_BARE, .size = 1}, .crowd = 1};

#define ROUND_TRIP 0.05
#define PACKET_BYTES 36 /* that SSH adds to a frame, and that the link has to carry too */

static DetailLevel shown_level(void)
{
    if (model.control.level == DETAIL_LEAN && model.control.moving_level == DETAIL_FLAT)
        return DETAIL_BARE;
    return (DetailLevel)int_max((int)model.control.level, (int)model.control.moving_level);
}

static void send_frame(double link)
{
    const DetailLevel old = shown_level();
    detail_control_choose(&model.control, model.limits, model.now);
    const DetailLevel level = shown_level();
    const bool new_look = DETAILS[level].rich != DETAILS[old].rich;
    const double share = detail_control_holds_crowd(&model.control, model.now) ? 0.05 : 1;
    const int wanted = (int)(share * BYTES_A_SECOND[level] * model.crowd / FPS *
                             rng_between(&model.rng, 0.5, 1.5)) +
                       2000 * new_look;
    const int bytes = (int)fmin(
        wanted, link < FAST ? INFINITY : 1.5 * detail_control_slice(&model.control, model.now));
    model.changes += level != old;
    model.look_changes += new_look;
    model.link_free_at = fmax(model.link_free_at, model.now) + bytes / link;
    model.replies[model.pacer.unanswered] =
        model.link_free_at + ROUND_TRIP + rng_between(&model.rng, 0, model.jitter);
    if (pacer_count_frame(&model.pacer, model.now, bytes, detail_control_capacity(&model.control)))
        pacer_ask(&model.pacer, model.now, bytes);
    detail_control_spend(&model.control, bytes, model.now);
    model.recent[model.tick % COUNT_OF(model.recent)] = bytes;
    pacer_limit_rate(&model.pacer, model.now, bytes, model.limits.rate);
    detail_control_count_frame(&model.control, bytes, model.late);
    model.sent += bytes + PACKET_BYTES;
    model.frames++;
}

/* Returns the level at the end. */
static DetailLevel run(int seconds, double link)
{
    Pacer *pacer = &model.pacer;
    if (!pacer->has_replied) {
        pacer_ask(pacer, -ROUND_TRIP, 0);
        pacer_count_reply(pacer, 0);
    }
    model.sent = model.frames = model.changes = model.look_changes = 0;
    for (int frame = 0; frame < seconds * FPS; frame++) {
        model.now += 1.0 / FPS;
        while (pacer->unanswered > 0 && model.replies[0] <= model.now) {
            const int bytes = pacer_count_reply(pacer, model.replies[0]);
            detail_control_count_reply(&model.control, bytes,
                                       pacer->last_round_trip - pacer->min_round_trip);
            memmove(model.replies, model.replies + 1, sizeof model.replies - sizeof *model.replies);
        }
        const bool may = pacer_allows(pacer, model.now, FPS) &&
                         model.now >= pacer->rate_limited_until &&
                         model.now >= model.control.budget.spent_until;
        model.recent[++model.tick % COUNT_OF(model.recent)] = 0;
        if (may)
            send_frame(link);
        model.late = !may;
        int sum = 0;
        for (int i = 0; i < COUNT_OF(model.recent); i++)
            sum += model.recent[i];
        model.busiest = int_max(model.busiest, sum);
    }
    return shown_level();
}

TEST(a_fast_link_keeps_all_detail_through_jitter_and_a_hiccup)
{
    model.jitter = 0.06;
    ck_assert_int_eq(run(120, FAST), DETAIL_FULL);
    model.link_free_at = model.now + 0.8;
    run(60, FAST);
    ck_assert_int_eq(model.look_changes, 0);
    ck_assert_int_eq(model.control.level, DETAIL_FULL);
}

TEST(jitter_round_small_frames_is_not_taken_for_a_slow_link)
{
    model.jitter = 0.1;
    for (int second = 0; second < 600; second++) {
        const int minute = second / 60;
        model.crowd = 0.1 + 0.05 * minute;
        run(1, FAST);
        REQUIRE(model.control.slow_seconds < 2 && DETAILS[model.control.level].rich, "%d", second);
    }
}

TEST(detail_goes_before_the_look_and_the_look_before_frames)
{
    run(10, 9000);
    ck_assert(DETAILS[run(30, 9000)].rich && model.control.level > DETAIL_FULL);
    ck_assert_int_ge(model.frames, 29 * 30);
    run(10, 3200);
    ck_assert(!DETAILS[run(30, 3200)].rich);
    ck_assert_int_ge(model.frames, 27 * 30);
    run(10, 1000);
    ck_assert_int_lt(model.frames, 20 * 10);
}

TEST(a_link_that_was_fast_is_measured_again_when_it_slows)
{
    for (int link = 1500; link < 9000; link += 1000) {
        model.control = (DetailControl){0};
        run(10, FAST);
        run(8, link);
        REQUIRE(model.control.link_rate < 1.3 * link, "%g at %d", model.control.link_rate, link);
    }
}

TEST(it_recovers_when_the_link_does)
{
    ck_assert_int_eq(run(5, 2000), DETAIL_BARE);
    ck_assert_int_eq(run(6, FAST), DETAIL_FULL);
}

TEST(the_look_changes_once_on_a_link_of_any_speed_as_waves_come_and_go)
{
    for (int link = 1000; link < 30000; link += 700) {
        int look_changes = 0;
        model.control = (DetailControl){0};
        for (int wave = 0; wave < 20; wave++) {
            model.crowd = wave % 2 ? 2 : 0.3;
            run(15, link);
            look_changes += model.look_changes;
        }
        REQUIRE(look_changes <= 1, "%d changes at %d bytes a second", look_changes, link);
    }
}

TEST(a_steady_game_on_a_steady_link_settles)
{
    for (int link = 1000; link < 30000; link += 700) {
        model.control = (DetailControl){0};
        run(60, link);
        run(120, link);
        REQUIRE(model.changes <= 2, "%d changes at %d bytes a second", model.changes, link);
    }
}

TEST(a_cap_holds_on_a_link_that_seems_fast_and_is_heeded_from_the_first_frame)
{
    model.limits.rate = 2000;
    ck_assert(!DETAILS[detail_control_choose(&model.control, model.limits, 0)].rich);
    run(30, FAST);
    ck_assert(model.sent <= 2000 * 30 && model.sent > 1500 * 30);
    model.limits.rate = 9000;
    run(10, FAST);
    ck_assert(DETAILS[run(30, FAST)].rich && model.frames >= 29 * 30 && model.sent <= 9000 * 30);
}

TEST(a_crowd_costs_detail_but_neither_frames_nor_the_look)
{
    model.crowd = 3;
    run(5, FAST);
    ck_assert(DETAILS[run(10, FAST)].rich);
    ck_assert_int_eq(model.frames, 10 * FPS);
    model.crowd = 5;
    ck_assert_int_eq(run(20, FAST), DETAIL_FLAT);
    ck_assert_int_ge(model.sent, 0.9 * 16000 * 20);
    ck_assert_int_eq(model.frames, 20 * FPS);
}

TEST(all_detail_is_back_soon_after_every_one_of_many_bursts_and_the_backdrop_never_goes)
{
    for (int burst = 0; burst < 10; burst++) {
        model.crowd = 3;
        ck_assert_int_gt(run(3, FAST), DETAIL_FULL);
        ck_assert_int_eq(model.control.level, DETAIL_FULL);
        model.crowd = 0.7;
        ck_assert_int_eq(run(6, FAST), DETAIL_FULL);
    }
}

TEST(the_budget_holds_for_any_four_seconds_whatever_the_scene_does)
{
    static const struct {
        DetailLimits limits;
        int budget;
    } cases[] = {
        {{DETAIL_LEAN, DETAIL_BARE, .size = 1}, 8000},
        {{DETAIL_FULL, DETAIL_BARE, .size = 1}, 16000},
        {{DETAIL_FULL, DETAIL_BARE, .rgb = true, .size = 1}, 30000},
        {{DETAIL_FULL, DETAIL_BARE, .size = 2}, 64000},
        {{DETAIL_FULL, DETAIL_BARE, .size = 1, .sparse = true}, 5000},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        model.limits = cases[i].limits;
        model.control = (DetailControl){0};
        model.busiest = 0;
        memset(model.recent, 0, sizeof model.recent);
        for (int wave = 0; wave < 100; wave++) {
            model.crowd = exp(rng_between(&model.rng, -1, 3));
            run(1 + rng_below(&model.rng, 4), FAST);
        }
        REQUIRE(model.busiest <= 4 * cases[i].budget && model.busiest > 3.6 * cases[i].budget,
                "case %d: %d", i, model.busiest);
    }
}

TEST(a_repaint_after_a_storm_of_resizes_does_not_wait)
{
    model.limits.sparse = true;
    model.crowd = 20;
    run(2, FAST);
    ck_assert(detail_control_holds_crowd(&model.control, model.now));
    detail_control_renew_budget(&model.control);
    ck_assert(!detail_control_holds_crowd(&model.control, model.now));
    ck_assert(model.control.budget.spent_until <= model.now);
    ck_assert_double_ge(detail_control_slice(&model.control, model.now), 5000);
}

TEST(a_window_that_shrinks_is_drawn_at_once)
{
    model.limits.size = 3;
    model.crowd = 8;
    run(5, FAST);
    model.limits.size = model.crowd = 1;
    run(1, FAST);
    ck_assert_int_ge(model.sent, 6000);
}

TEST(a_steady_crowd_of_any_size_settles)
{
    for (int step = 0; step < 20; step++) {
        model.crowd = 0.8 + 0.12 * step;
        model.control = (DetailControl){0};
        run(20, FAST);
        run(60, FAST);
        REQUIRE(model.changes <= 2 && model.frames == 60 * FPS, "%d changes and %d frames at %g",
                model.changes, model.frames, model.crowd);
    }
}

TEST(the_first_reply_chooses_the_look_and_whether_to_take_rgb)
{
    static const struct {
        double delay;
        bool rich, rgb;
    } cases[] = {{0, true, true}, {0.025, true, true}, {0.08, true, false}, {0.4, false, false}};
    model.limits.rgb_offered = true;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        DetailControl control = {0};
        detail_control_count_first_reply(&control, 800, cases[i].delay);
        const DetailLevel level = detail_control_choose(&control, model.limits, 0);
        REQUIRE(DETAILS[level].rich == cases[i].rich && control.rgb == cases[i].rgb, "case %d", i);
    }
}

TEST(rgb_comes_later_only_on_a_link_with_ample_room_and_only_a_slow_link_is_called_slow)
{
    model.limits.rgb_offered = true;
    detail_control_count_first_reply(&model.control, 800, 0.05);
    run(30, 20000);
    ck_assert(!model.control.rgb);
    run(10, FAST);
    ck_assert(model.control.rgb && model.control.slow_seconds == 0);
    run(15, 2000);
    ck_assert(!model.control.rgb && model.control.slow_seconds >= 3);
}

TEST(a_look_that_was_asked_for_is_kept)
{
    model.limits.worst = DETAIL_FLAT;
    ck_assert_int_eq(run(20, 1000), DETAIL_FLAT);
}
