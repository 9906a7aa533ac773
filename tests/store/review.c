#include "store/review.h"

#include "engine/rng.h"
#include "games/assets.h"
#include "games/registry.h"
#include "support/console.h"
#include "support/test.h"
#include "text/utf8.h"
#include "ui/screens/sharing.h"

#define STARS "star keys at most 9\nstar time at most 9\n"
#define HEAD "title T\ngame duel\ngoal time at least 5\n" STARS

static Warnings problems;

static Source source_of(const char *text)
{
    problems = (Warnings){0};
    return (Source){"f", text, strlen(text)};
}

/* Returns the lines of the problems, such as "2 5". */
static const char *lines_found(void)
{
    static char lines[100];
    lines[0] = '\0';
    for (int i = 0; i < int_min(problems.count, WARNINGS_KEPT); i++)
        utf8_append(lines, sizeof lines, "%s%d", i ? " " : "", problems.lines[i]);
    return lines;
}

static const char *in_mission(const char *text)
{
    Mission mission;
    review_mission(&mission, source_of(text), &problems);
    return lines_found();
}

static const char *in_level(const char *text)
{
    review_map(registry_find("bounce"), source_of(text), &problems);
    return lines_found();
}

TEST(every_faulty_line_of_a_map_is_found_and_no_fault_that_only_follows_from_them)
{
    ck_assert_str_eq(in_level("feul 0.5 0.5\r\npar 2\r\nmine 3 3\r\ngravity up\r\n"), "1 3 4");
    ck_assert_str_eq(in_level("fuel 0.5\n"), "1");
    ck_assert_str_eq(in_level("spaceballs-level 99\nlaser 1\nfuel 0.5 0.5\n"), "1");
}

TEST(a_line_that_is_no_text_hides_no_later_fault)
{
    static const char text[] = "feul 0 0\rfuel\0\0\rfuel 0.5 0.5\rmine\r";
    problems = (Warnings){0};
    review_map(registry_find("bounce"), (Source){"f", text, sizeof text - 1}, &problems);
    ck_assert_str_eq(lines_found(), "1 2 4");
}

TEST(every_faulty_line_of_a_mission_is_found)
{
    ck_assert_str_eq(in_mission("titel T\ngame duel\ngoal fule at least 1\nstar time at most x\n"
                                "star keys none\nstep A\nuntil\tspeed\nstep B\n"
                                "map\nfuel 2 2\nmine\n"),
                     "1 3 4 7 10 11");
    ck_assert_str_eq(in_mission("game duel\n"), "1 1 1");
}

TEST(a_mission_whose_setup_is_in_doubt_is_not_counted)
{
    ck_assert_str_eq(in_mission("title T\ngame duel\noponent ace\ngoal catches at least 1\n" STARS),
                     "3");
    ck_assert_str_eq(
        in_mission("title T\ngame duel\nopponent acer\ngoal catches at least 1\n" STARS), "3");
}

TEST(a_missions_map_is_reviewed_with_the_missions_lines)
{
    ck_assert_str_eq(in_mission(HEAD "map\nred 0.5 0.5\nmine 0.5 0.5\n"), "8");
    ASSERT_CONTAINS(problems.first[0].message, "f:8: this mine is on red's starting place");
    ck_assert_str_eq(in_mission(HEAD "opponent idle\nmap\nmine 0.98 0.02\n"), "8");
}

TEST(what_a_mission_makes_harmless_is_no_problem)
{
    ck_assert_str_eq(in_mission(HEAD "map\nmine 0.98 0.02\n"), "");
    ck_assert_str_eq(in_mission("title T\ngame bounce\ngoal fuel at least 1\n" STARS
                                "map\npar 1\nfuel 0.5 0.9\nsolution 0 2\nsolution 0 2\n"),
                     "");
}

TEST(a_key_in_braces_must_be_an_action)
{
    ck_assert_str_eq(in_mission(HEAD "brief {Right}, {retry} :-{ {}\nhint Tap {rihgt}.\n"
                                     "step Tap {left, then\n"),
                     "7 8");
    ASSERT_CONTAINS(problems.first[0].message, "unknown action `rihgt` (did you mean `right`?)");
    ASSERT_CONTAINS(problems.first[1].message, "`{left` lacks its closing brace");
}

TEST(a_text_that_loses_its_hash_to_fit_is_a_problem)
{
    ck_assert_str_eq(in_mission(HEAD "chapter The long way round, part #12\n"), "6");
    ASSERT_CONTAINS(problems.first[0].message, "what follows a `#` in it is left out");
}

TEST(a_player_is_told_of_the_goal_first_and_of_no_path)
{
    static const char text[] = "title T\nhint {x}\ngame duel\ngoal catches at least 1\n" STARS;
    Error warning;
    ck_assert(review_mission_for_player((Source){"/a/b", text, strlen(text), 40}, &warning));
    ck_assert_str_eq(warning.message,
                     "Line 4 of this mission: the goal cannot be met: it needs `catches at least "
                     "1`, but `catches` can be no more than 0, since there is no `opponent`. It "
                     "has 1 more problem.");
    ck_assert(!review_mission_for_player(source_of(HEAD), &warning));
}

TEST(a_received_mission_that_cannot_be_met_opens_and_says_so_before_the_first_key)
{
    ScreenStack *stack = console_open(80, 24);
    Document document = {DOCUMENT_MISSION, "sent"};
    Error error;
    buffer_put(&document.text, "title T\ngame duel\ngoal fuel at least 10\n" STARS);
    ck_assert(stack_push(stack, document_receive_screen(&stack->app, &document, &error)));
    ASSERT_CONTAINS(console_text(stack), "Line 3 of this mission: the goal cannot be met");
    console_close(stack);
    document_free(&document);
}

/* Earlier releases took all of these for comments, and saves hold the missions that they played. */
TEST(a_mission_opens_whatever_comments_its_lines_have)
{
    static const char *const comments[] = {
        "",
        "#x",
        " # a",
        " #1",
        "\t# \"b\"",
        "   # c",
        " # a comment for which no title has room, and hardly any step or hint"};
    Rng rng = {1};
    const Source *built_in;
    for (int i = 0; (built_in = assets_at(MISSION_FOLDER, i)); i++) {
        Buffer text = {0};
        Mission mission;
        Error error;
        for (const char *line = built_in->text; *line; line += strcspn(line, "\n") + 1)
            buffer_printf(&text, "%.*s%s\n", (int)strcspn(line, "\n"), line,
                          comments[rng_below(&rng, COUNT_OF(comments))]);
        REQUIRE(mission_read(&mission, source_of(buffer_text(&text)), &error), "%s\n%s",
                error.message, text.data);
        buffer_free(&text);
    }
}

TEST(a_review_finds_a_problem_in_every_damaged_mission_that_does_not_open)
{
    Rng rng = {2};
    const Source *built_in;
    for (int i = 0; (built_in = assets_at(MISSION_FOLDER, i / 10)); i++) {
        Buffer text = {0};
        Mission mission;
        Error error;
        buffer_add(&text, built_in->text, built_in->size);
        for (int n = 0; n < 3; n++)
            text.data[rng_below(&rng, (int)text.size)] = "\n #\"{,9x"[rng_below(&rng, 8)];
        const bool opens = mission_read(&mission, source_of(buffer_text(&text)), &error);
        REQUIRE(*in_mission(buffer_text(&text)) || opens, "%s\n%s", error.message, text.data);
        buffer_free(&text);
    }
}
