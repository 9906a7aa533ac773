#include "games/edited_map.h"

#include "engine/rng.h"
#include "games/bounce/bounce.h"
#include "games/duel/duel.h"
#include "support/test.h"

#include <stdio.h>

static const char TYPED[] = "\xef\xbb\xbf# My level\r\n"
                            "Spaceballs-Level 1\r\n"
                            "\r\n"
                            "  FUEL (0.5, 0.6)   # the hard one\r\n"
                            "# The guard\r\n"
                            "mine;0,8;0,3\r\n"
                            "par = 4";

static EditedMap map;

static void open_text(const Game *game, const char *text)
{
    Error error;
    REQUIRE(edited_map_open(&map, game->maps, (Source){"typed", text, strlen(text)}, &error), "%s",
            error.message);
}

static const MapPart *part_named(const char *keyword)
{
    const MapPart *part = map.maps->editing->parts;
    while (strcmp(part->keyword, keyword) != 0)
        part++;
    return part;
}

static int add_point(const char *keyword, double x, double y)
{
    return edited_map_add(&map, part_named(keyword), (MapPlace){{{x, y}, {x, y}}});
}

TEST(a_change_to_a_typed_map_rewrites_only_its_own_values)
{
    open_text(&BOUNCE_GAME, TYPED);
    edited_map_move(&map, 0, (MapPlace){{{0.1 + 0.2, 0.7}}});
    add_point("fuel", 0.9, 0.1);
    add_point("bumper", 0.5, 0.5);
    edited_map_adjust(&map, &map.maps->editing->settings[0], 1);
    ck_assert_str_eq(buffer_text(&map.text), "\xef\xbb\xbf# My level\r\n"
                                             "spaceballs-level 2\r\n"
                                             "\r\n"
                                             "  fuel 0.3 0.7   # the hard one\r\n"
                                             "fuel 0.9 0.1\r\n"
                                             "# The guard\r\n"
                                             "mine;0,8;0,3\r\n"
                                             "par 5\r\n"
                                             "bumper 0.5 0.5\r\n");
    edited_map_cancel(&map);
    ck_assert_str_eq(buffer_text(&map.text), TYPED);
    edited_map_close(&map);
}

TEST(a_text_that_does_not_read_is_refused_with_its_place_and_replaces_nothing)
{
    Error error;
    open_text(&BOUNCE_GAME, TYPED);
    ck_assert(!edited_map_replace(&map, (Source){"mine.level", "\nfeul 1 1", 9}, &error));
    ASSERT_CONTAINS(error.message, "mine.level:2: ");
    ck_assert_str_eq(buffer_text(&map.text), TYPED);
    ASSERT_VEC(map.things[0].place.ends[0], 0.5, 0.6, 0);
    edited_map_close(&map);
}

TEST(a_change_that_would_make_a_line_too_long_to_read_is_not_made)
{
    char text[READER_MAX_LINE + 1];
    snprintf(text, sizeof text, "fuel 0 0 #%*s", READER_MAX_LINE - 10, "");
    open_text(&BOUNCE_GAME, text);
    edited_map_move(&map, 0, (MapPlace){{{0.5, 0.5}}});
    ck_assert(!edited_map_commit(&map));
    ck_assert_int_eq(map.thing_count, 2);
    edited_map_close(&map);
}

TEST(every_problem_of_a_map_is_found_with_the_line_of_its_thing)
{
    open_text(&BOUNCE_GAME, "start 0.5 0.5\nplatform 0 0.5 1 0.5\nmine 0.2 0.2\nfuel 0.2 0.2\n"
                            "mine 0.5 0.55\n");
    ck_assert_int_eq(map.problems.count, 3);
    ASSERT_CONTAINS(map.problems.first[0].message, "the ball starts on mine 2");
    ck_assert_int_eq(map.problems.lines[0], 5);
    ck_assert_int_eq(map.problems.lines[1], 2);
    ck_assert_int_eq(map.problems.lines[2], 4);
    edited_map_close(&map);
    open_text(&DUEL_GAME, "fuel 0.5 0.5\nblue 0.015 0.02\n");
    ck_assert_int_eq(map.problems.count, 1);
    ck_assert_str_eq(map.problems.first[0].message, "red and blue start in the same place");
    ck_assert_int_eq(map.problems.lines[0], 2);
    edited_map_close(&map);
}

TEST(only_a_shorter_solution_replaces_the_stored_one_and_sets_par)
{
    static const char two[] = "solution 270 2\nsolution 90 50\n";
    open_text(&BOUNCE_GAME, "par 9 # generous\nfuel 0.1 0.4\n");
    edited_map_show_attempt(&map, "solution 0 2\n");
    ck_assert_int_gt(map.path.ticks, 0);
    ck_assert_int_eq(edited_map_keep_attempt(&map, true), 0);
    ck_assert(!edited_map_commit(&map));
    edited_map_show_attempt(&map, two);
    ck_assert_int_eq(edited_map_keep_attempt(&map, true), 2);
    ck_assert_str_eq(buffer_text(&map.text),
                     "par 2 # generous\nfuel 0.1 0.4\nsolution 270 2\nsolution 90 50\n");
    edited_map_show_attempt(&map, "solution 90 60\n");
    ck_assert_int_eq(edited_map_keep_attempt(&map, false), 1);
    edited_map_show_attempt(&map, two);
    ck_assert_int_eq(edited_map_keep_attempt(&map, true), 2);
    ck_assert_str_eq(buffer_text(&map.text), "par 2 # generous\nfuel 0.1 0.4\nsolution 90 60\n");
    add_point("fuel", 0.9, 0.9);
    ck_assert_int_eq(map.solved_in, 0);
    ASSERT_CONTAINS(map.problems.first[0].message, "the solution leaves 1 fuel");
    edited_map_close(&map);
}

TEST(the_comments_of_a_removed_thing_and_of_a_replaced_solution_stay_where_they_were)
{
    open_text(&BOUNCE_GAME, "fuel 0.9 0.9 # too far\r\nfuel 0.1 0.4\r\n# My throws:\r\n"
                            "solution 270 2 # a nudge\r\nsolution 90 50\r\n# The end");
    edited_map_remove(&map, 0);
    edited_map_show_attempt(&map, "solution 90 60\n");
    ck_assert_int_eq(edited_map_keep_attempt(&map, false), 1);
    ck_assert_str_eq(buffer_text(&map.text), "# too far\r\nfuel 0.1 0.4\r\n# My throws:\r\n"
                                             "# a nudge\r\nsolution 90 60\r\n# The end");
    edited_map_close(&map);
}

static int par_after_finishing(const char *throws)
{
    edited_map_show_attempt(&map, throws);
    edited_map_keep_attempt(&map, true);
    return map.maps->par(edited_map_source(&map));
}

TEST(a_finish_that_is_no_shorter_than_the_solution_still_mends_par_unless_that_was_chosen)
{
    static const char two[] = "solution 270 2\nsolution 90 50\n";
    open_text(&BOUNCE_GAME, "par 3\nfuel 0.1 0.4\nsolution 90 60\n");
    ck_assert_int_eq(par_after_finishing(two), 2);
    ck_assert_int_eq(par_after_finishing("solution 90 50\n"), 1);
    ck_assert_int_eq(par_after_finishing(two), 1);
    edited_map_adjust(&map, &map.maps->editing->settings[0], 3);
    ck_assert_int_eq(par_after_finishing(two), 4);
    edited_map_close(&map);
    open_text(&BOUNCE_GAME, "par 1\nfuel 0.1 0.4\nsolution 270 2\nsolution 90 60\n");
    ck_assert_int_eq(par_after_finishing(two), 2);
    ck_assert_int_eq(map.problems.count, 0);
    edited_map_close(&map);
}

static void change_at_random(Rng *rng)
{
    const MapEditing *editing = map.maps->editing;
    const int thing = rng_below(rng, map.thing_count);
    MapPlace place;
    int parts = 0;
    int settings = 0;
    while (editing->parts[parts].keyword)
        parts++;
    while (editing->settings[settings].keyword)
        settings++;
    for (int end = 0; end < 2; end++)
        place.ends[end] = rng_point(rng, -0.1, 1.1);
    const MapSetting *setting = &editing->settings[rng_below(rng, settings)];
    const int kind = rng_below(rng, 5);
    if (kind == 0)
        edited_map_move(&map, thing, place);
    else if (kind == 1 && !edited_map_is_single(&map, map.things[thing].part))
        edited_map_remove(&map, thing);
    else if (kind == 2)
        edited_map_adjust(&map, setting, rng_below(rng, 61) - 30);
    else
        edited_map_add(&map, &editing->parts[rng_below(rng, parts)], place);
}

TEST(any_changes_leave_a_text_that_reads_and_undo_and_redo_retrace_them)
{
    static const char *const arena = "# Mine\nfuel 0.5 0.5\n# The guard\nmine 0.2 0.2";
    for (uint64_t seed = 0; seed < 8; seed++) {
        const char *first = seed % 2 ? TYPED : arena;
        Rng rng = {seed};
        Buffer last = {0};
        Error error;
        open_text(seed % 2 ? &BOUNCE_GAME : &DUEL_GAME, first);
        for (int i = 0; i < 60; i++) {
            change_at_random(&rng);
            edited_map_commit(&map);
            buffer_clear(&last);
            buffer_put(&last, buffer_text(&map.text));
            REQUIRE(edited_map_replace(&map, (Source){"it", last.data, last.size}, &error), "%s",
                    error.message);
        }
        ASSERT_CONTAINS(last.data, "# The guard");
        while (edited_map_undo(&map)) {
        }
        ck_assert_str_eq(buffer_text(&map.text), first);
        while (edited_map_redo(&map)) {
        }
        ck_assert_str_eq(buffer_text(&map.text), last.data);
        buffer_free(&last);
        edited_map_close(&map);
    }
}

TEST(a_map_takes_things_until_its_format_is_full)
{
    for (int i = 0; i < 2; i++) {
        const Game *game = i ? &BOUNCE_GAME : &DUEL_GAME;
        const MapPlace place = {{{0.5, 0.5}, {0.6, 0.5}}};
        Buffer text = {0};
        for (const SchemaLine *kind = game->maps->editing->schema; kind->keyword; kind++)
            for (int n = 1; strcmp(kind->keyword, "solution") != 0 && n < kind->capacity; n++)
                buffer_printf(&text, "%s 0.%d 0.8%s\n", kind->keyword,
                              2 + 5 * (*kind->keyword == 'f'),
                              kind->fields[2].name ? " 0.3 0.9" : "");
        open_text(game, buffer_text(&text));
        for (const MapPart *part = game->maps->editing->parts; part->keyword; part++) {
            ck_assert_int_ne(edited_map_add(&map, part, place), NO_THING);
            ck_assert((edited_map_add(&map, part, place) != NO_THING) ==
                      edited_map_is_single(&map, part));
        }
        ck_assert_int_eq(map.thing_count, i ? 2 * 64 + 5 * 32 + 1 : 2 * 64 + 2);
        edited_map_close(&map);
        buffer_free(&text);
    }
}
