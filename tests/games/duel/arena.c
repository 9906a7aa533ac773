#include "games/duel/arena.h"
#include "engine/collide.h"
#include "engine/rng.h"
#include "games/assets.h"
#include "support/program.h"
#include "support/test.h"

#include <stdio.h>

static Arena arena;
static Error error;

static bool read_text(const char *text)
{
    return arena_read(&arena, (Source){"my.arena", text, strlen(text)}, &error);
}

static void require_mirrored(const Vec *points, int count)
{
    for (int i = 0; i < count; i += 2)
        REQUIRE(vec_equal(points[i + 1], vec(1 - points[i].x, points[i].y)), "no mirror image");
}

static void require_room(Vec spot, const Vec *others, int count)
{
    REQUIRE(!collide_wall(spot, 0.075), "a claim touches a wall");
    REQUIRE(collide_any(spot, ARENA_STARTS, SIDES, 0.085) < 0, "a claim touches a ball");
    REQUIRE(collide_any(spot, others, count, 0.15) < 0, "two claims touch");
}

TEST(generated_arenas_are_mirrored_and_roomy)
{
    double previous = 0;
    for (uint64_t seed = 0; seed < 2000; seed++) {
        arena_generate(&arena, seed);
        REQUIRE(arena.fuel_count == 9 && arena.mine_count == 12, "wrong counts");
        REQUIRE(arena.fuel[0].x == 0.5 && arena.fuel[0].y != previous, "wrong first fuel");
        previous = arena.fuel[0].y;
        require_mirrored(arena.fuel + 1, 8);
        require_mirrored(arena.mines, 12);
        for (int i = 0; i < arena.fuel_count; i++) {
            require_room(arena.fuel[i], arena.fuel, i);
            require_room(arena.fuel[i], arena.mines, arena.mine_count);
        }
        for (int i = 0; i < arena.mine_count; i++)
            require_room(arena.mines[i], arena.mines, i);
    }
}

TEST(a_written_arena_reads_back_exactly)
{
    Arena written;
    Buffer text = {0};
    arena_generate(&written, 4);
    arena_write_generated(4, &text);
    ck_assert(read_text(text.data));
    ck_assert_mem_eq(arena.fuel, written.fuel, sizeof arena.fuel);
    ck_assert_mem_eq(arena.mines, written.mines, sizeof arena.mines);
    ck_assert_int_eq(arena.vanish, written.vanish);
    buffer_free(&text);
}

TEST(an_arena_may_be_typed_loosely)
{
    ck_assert(read_text("\xef\xbb\xbf# mine\r\n\r\nFUEL\t.25  7,5e-1\r\n Mine 0 1 # corner"));
    ck_assert(arena.fuel_count == 1 && arena.mine_count == 1);
    ASSERT_VEC(arena.fuel[0], 0.25, 0.75, 0);
    ASSERT_VEC(arena.mines[0], 0, 1, 0);
}

TEST(brackets_and_separators_are_read_as_meant)
{
    static const char *const half[] = {
        "fuel 0.5, 0.6",
        "fuel (0.5, 0.6)",
        "fuel(0.5,0.6);",
        "fuel 0,5 0,6",
        "fuel 0,5, 0,6",
        "fuel;0,5;0,6;;",
        "fuel,0.5,0.6,",
        "fuel = [.5 ,.6]",
        "fuel ,5 ,6",
        "fuel: {5e-1|0,6}",
        "\"fuel\",\"0,5\",\"0,6\"",
        "fuel （0.5，0.6）",
        ";;;\nspaceballs-arena;1;\nfuel 0.5 0.6",
    };
    static const char *const whole[] = {"fuel 0, 1", "fuel,0,1", "fuel 0,1.0", "fuel \"0\",1"};
    for (int i = 0; i < COUNT_OF(half); i++) {
        REQUIRE(read_text(half[i]) && arena.fuel_count == 1, "%s: %s", half[i], error.message);
        ASSERT_VEC(arena.fuel[0], 0.5, 0.6, 0);
    }
    for (int i = 0; i < COUNT_OF(whole); i++) {
        REQUIRE(read_text(whole[i]), "%s: %s", whole[i], error.message);
        ASSERT_VEC(arena.fuel[0], 0, 1, 0);
    }
}

#define ANY(list) (list)[rng_below(&rng, COUNT_OF(list))]

TEST(however_a_point_is_punctuated_it_is_read_rightly_or_refused)
{
    static const char *const leads[] = {" ", "\t", ": ", " = ", "=", ";", ", ", ","};
    static const char *const brackets[][2] = {{"", ""}, {"(", ")"}, {"[ ", " ]"}, {"<", ">;"}};
    static const char *const joints[] = {" ", ", ", " , ", ";", "; ", " | ", ","};
    static const struct {
        const char *text;
        double value;
    } numbers[] = {{"0", 0}, {"1", 1}, {"0.25", 0.25}, {".5", 0.5}, {"0,75", 0.75}, {"1e-1", 0.1}};
    Rng rng = {5};
    for (int round = 0; round < 20000; round++) {
        char line[64];
        const char *lead = ANY(leads);
        const char *const *bracket = ANY(brackets);
        const char *joint = ANY(joints);
        const int x = rng_below(&rng, COUNT_OF(numbers));
        const int y = rng_below(&rng, COUNT_OF(numbers));
        snprintf(line, sizeof line, "mine%s%s%s%s%s%s", lead, bracket[0], numbers[x].text, joint,
                 numbers[y].text, bracket[1]);
        if (read_text(line))
            REQUIRE(vec_equal(arena.mines[0], vec(numbers[x].value, numbers[y].value)), "%s", line);
        else /* only a comma with no space after it can be ambiguous */
            REQUIRE(strcmp(joint, ",") == 0 || (strcmp(lead, ",") == 0 && strstr(line, "0,75")),
                    "%s: %s", line, error.message);
    }
}

static const char *warnings_of(const char *text)
{
    test_write_file("my.arena", text);
    const Run run = program_run("match idle idle --arena my.arena --json");
    ck_assert(run.status == 0 && run.out[0] == '{');
    return run.err;
}

TEST(an_arena_that_makes_a_poor_game_plays_with_a_warning)
{
    ASSERT_CONTAINS(warnings_of(""), "warning: my.arena: the arena is empty");
    ASSERT_CONTAINS(warnings_of("# to do\nmine 0.5 0.5\n"), "my.arena: the arena has no fuel");
    ASSERT_CONTAINS(warnings_of("fuel 0.5 0.9\nmine 0.5 0.5\n\nmine 1 0\n"),
                    "my.arena:4: this mine is on blue's starting place");
    ASSERT_CONTAINS(warnings_of("mine 0.5 0.5\nfuel 0.5 0.52\n"), ":2: this fuel is inside a mine");
    ck_assert_str_eq(warnings_of("mine 0.015 0.08\nfuel 0.015 0.125\n"), "");
    ASSERT_CONTAINS(program_run("duel --arena /dev/null").err, "the arena is empty");
}

TEST(mistakes_are_refused_with_their_line)
{
    static const char *const cases[][2] = {
        {"\nfuel 120 80", "coordinates run from 0 to 1"},
        {"\nmien 0.1 0.1", "did you mean `mine`"},
        {"\nfuel 0.1", "has 1 value"},
        {"\nfuel 0,1", "`0,1` is ambiguous"},
        {"\nfuel (0,5,0,6)", "`0,5,0,6` is ambiguous"},
        {"\nfuel 0,5,0 1", "`0,5,0` is ambiguous"},
        {"\nfuel,0,5,0,6", "has 4 values"},
        {"\nfuel 1/2 1/2", "not a finite number"},
        {"\n; mine 0.5 0.5", "unknown keyword `;`"},
        {"\nfuel nan 0.5", "not a finite number"},
        {"\nvanish first", "`last` or `nearest`"},
        {"vanish last\nvanish nearest", "too many"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ck_assert(!read_text(cases[i][0]));
        ASSERT_CONTAINS(error.message, "my.arena:2: ");
        ASSERT_CONTAINS(error.message, cases[i][1]);
    }
}

TEST(an_arena_holds_64_mines_and_no_more)
{
    Buffer text = {0};
    for (int i = 0; i < 64; i++)
        buffer_put(&text, "mine 0.5 0.5\n");
    ck_assert(read_text(text.data));
    buffer_put(&text, "mine 0.5 0.5\n");
    ck_assert(!read_text(text.data));
    ASSERT_CONTAINS(error.message, "my.arena:65: ");
    buffer_free(&text);
}

TEST(built_in_arenas_keep_fuel_and_starts_clear_of_mines)
{
    ck_assert_ptr_nonnull(assets_at("arenas", 0));
    const Source *source;
    for (int index = 0; (source = assets_at("arenas", index)); index++) {
        REQUIRE(arena_read(&arena, *source, &error), "%s", error.message);
        ck_assert_int_eq(assets_find("arenas", source->name), index);
        for (int i = 0; i < arena.mine_count; i++)
            REQUIRE(collide_any(arena.mines[i], arena.fuel, arena.fuel_count, 0.06) < 0 &&
                        collide_any(arena.mines[i], ARENA_STARTS, SIDES, 0.07) < 0,
                    "mine %d of %s is in the way", i, source->name);
    }
}
