#include "ui/export/animation.h"
#include "engine/angle.h"
#include "games/scene.h"
#include "support/test.h"
#include "ui/export/sprites.h"

#include <stdlib.h>

enum { FRAMES = 100, FRAME_TICKS = 2 };

static int count(const char *text, const char *part)
{
    int found = 0;
    for (; (text = strstr(text, part)); text++)
        found++;
    return found;
}

/* Returns the SVG, which is valid until the next call. */
static const char *finish(Animation *animation, int frames)
{
    static Buffer out;
    buffer_clear(&out);
    animation_write(animation, (long)frames * FRAME_TICKS, &out);
    animation_free(animation);
    return buffer_text(&out);
}

/* Moves one sprite along a course, from the second frame on. */
static const char *follow(Vec (*course)(int frame))
{
    Animation *animation = animation_new();
    buffer_put(animation_define(animation, 1), "<circle/>");
    ck_assert_ptr_null(animation_define(animation, 1));
    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame > 0)
            animation_place(animation, (Placement){1, .at = course(frame)});
        animation_end_frame(animation, (long)frame * FRAME_TICKS);
    }
    return finish(animation, FRAMES);
}

static Vec straight(int frame)
{
    return vec(5 * frame, 7);
}

static Vec jumping(int frame)
{
    return vec(5 * frame, frame < 50 ? 7 : 500);
}

static Vec circling(int frame)
{
    return vec_scale(angle_direction(3.0 * frame), 300);
}

TEST(a_straight_course_takes_two_positions)
{
    ASSERT_CONTAINS(follow(straight), "values=\"5 7;500 7\" begin=\"t.begin+0.02\" dur=\"1.98\"");
}

TEST(a_jump_begins_another_track)
{
    const char *svg = follow(jumping);
    ASSERT_CONTAINS(svg, "values=\"5 7;250 7\" begin=\"t.begin+0.02\" dur=\"0.98\"");
    ASSERT_CONTAINS(svg, "values=\"250 500;500 500\" begin=\"t.begin+1\" dur=\"1\"");
}

TEST(a_curve_is_thinned_and_still_followed_closely)
{
    const char *svg = follow(circling);
    char *values = strstr(svg, "values=\"") + strlen("values=");
    char *times = strstr(svg, "keyTimes=\"") + strlen("keyTimes=");
    Vec from = {0};
    double from_frame = 0;
    int corners = 0;
    do {
        const double x = strtod(values + 1, &values);
        const Vec to = {x, strtod(values, &values)};
        const double to_frame = 1 + (FRAMES - 1) * strtod(times + 1, &times);
        for (int frame = (int)ceil(from_frame); corners > 0 && frame < to_frame; frame++) {
            const double share = (frame - from_frame) / (to_frame - from_frame);
            const Vec wanted = circling(frame);
            ASSERT_VEC(vec_step(from, vec_sub(to, from), share), wanted.x, wanted.y, 4);
        }
        from = to;
        from_frame = to_frame;
        corners++;
    } while (*values == ';');
    ck_assert(*times == '"' && from_frame == FRAMES && corners < FRAMES / 3);
}

/* Hiding it at the clock's end would hide it for the whole of the next run. */
TEST(a_sprite_that_shows_throughout_is_never_hidden)
{
    Animation *animation = animation_new();
    animation_define(animation, 1);
    animation_place(animation, (Placement){1});
    animation_end_frame(animation, 0);
    ASSERT_CONTAINS(finish(animation, 1), "<use href=\"#s1\"></use>");
}

static const char *draw(Shape shape, Vec step, int frames)
{
    static Sprites sprites;
    static Scene scene;
    static Theme theme;
    theme_reset(&theme);
    sprites.animation = animation_new();
    sprites.theme = &theme;
    for (int frame = 0; frame < frames; frame++) {
        scene_clear(&scene);
        scene.wraps = true;
        scene_add(&scene, shape);
        sprites_place(&sprites, &scene, &(Effects){0});
        animation_end_frame(sprites.animation, (long)frame * FRAME_TICKS);
        shape.at = vec(fmod(shape.at.x + step.x, 1), shape.at.y + step.y);
    }
    return finish(sprites.animation, frames);
}

TEST(every_kind_of_shape_that_is_no_decoration_shows)
{
    for (ShapeKind kind = SHAPE_DOT; kind <= SHAPE_BALL; kind++) {
        const Shape shape = {kind,     ROLE_RED,     {0.5, 0.5},       0.05,
                             {0.1, 0}, .glyph = '<', .figure = "queen"};
        const char *svg = draw(shape, vec(0, 0), 1);
        ASSERT_CONTAINS(svg, "<use href=\"#s1\" transform=\"translate(500 500)");
        REQUIRE(!strstr(svg, "\"s1\"></g>") && !strstr(svg, "><<"), "kind %d: %s", kind, svg);
    }
}

TEST(a_wild_shape_gives_finite_numbers)
{
    for (ShapeKind kind = 0; kind <= SHAPE_BALL; kind++) {
        const Vec wild = {1e308, -1e308};
        const char *svg =
            draw((Shape){kind, ROLE_RED, wild, 1e308, wild, wild, wild, 1e308, .figure = ""},
                 vec(0, 0), 2);
        REQUIRE(!strstr(svg, "nan") && !strstr(svg, "inf") && strlen(svg) < 9000, "kind %d: %.999s",
                kind, svg);
    }
}

TEST(what_wraps_leaves_by_one_edge_as_it_comes_in_by_the_other)
{
    const char *svg = draw((Shape){SHAPE_ROCK, ROLE_ROCK, {0.9, 0.5}, 0.03}, vec(0.01, 0), 20);
    ck_assert_int_eq(count(svg, "<use "), 2);
    ASSERT_CONTAINS(svg, "values=\"0 0;150 0\"");
    ASSERT_CONTAINS(svg, "values=\"-40 500;100 500\"");
}
