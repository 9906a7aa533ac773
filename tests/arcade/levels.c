/* Publishing: what is accepted, what reaches a level's board, and what takes a level away. */
#include "arcade/sample.h"
#include "arcade/storage.h"
#include "games/assets.h"
#include "games/bounce/level.h"
#include "support/program.h"
#include "text/utf8.h"

static Limits limits;

static void open_arcade(void)
{
    sample_arcade();
    limits = LIMITS_DEFAULT;
    sample_player("ann");
    sample_player("bob");
}

/* Returns the level's name, or why it is refused. Valid until the next call. */
static const char *offer(const char *maker, const char *name, const char *text)
{
    static Error error;
    const int64_t player = sample_find(maker).id;
    Document level = {DOCUMENT_LEVEL};
    LevelCandidate candidate = {0};
    Database database;
    utf8_format(level.name, sizeof level.name, "%s", name);
    buffer_put(&level.text, text);
    if (levels_examine(&candidate, &level, &limits, &error)) {
        tables_open(&database, DATABASE_WRITE, &error);
        const PublishedLevel published = levels_publish(&database, &candidate, player, &limits);
        if (database_close(&database))
            error_set(&error, "%s", published.name);
    }
    document_free(&candidate.document);
    document_free(&level);
    return error.message;
}

static Board board_of(const char *name)
{
    return board_named(BOARD_LEVEL, sample_bounce_board().game, name);
}

/* Plays the text under the name of a file, and enters that on the board of `arc`. Returns why it is
 * refused, or an empty text. */
static const char *enter(const char *player, const char *file, const char *text, int throws)
{
    static Error error;
    int rank = 0;
    const Source replay = sample_bounce_on(&(Source){file, text, strlen(text)}, throws);
    const BoardResult result = {board_of("arc"), sample_find(player).id};
    return results_enter(&result, replay, &limits, &rank, &error) ? "" : error.message;
}

static void publish_and_play(void)
{
    open_arcade();
    ck_assert_str_eq(offer("ann", "arc", sample_level(0)), "arc");
    ck_assert_str_eq(enter("bob", "arc #1.level", sample_level(0), 2), "");
}

static void assert_nothing_is_left(void)
{
    ck_assert_int_eq(
        sample_sql("SELECT (SELECT count(*) FROM levels) + (SELECT count(*) FROM boards)"
                   " + (SELECT count(*) FROM replays) + (SELECT count(*) FROM feats)"),
        0);
}

TEST(a_level_must_be_solved_at_par_and_have_no_problem)
{
    static const char *const refused[][2] = {
        {"fuel 0.24 0.33\n", "finish the level in the editor first"},
        {"fuel 0.9 0.9\nsolution 69 58\n", "finish the level in the editor first"},
        {"par 1\nfuel 0.24 0.33\nsolution 90 10\nsolution 69 58\n", "takes 2 throws"},
        {"fuel 0.24 0.33\nflue 1\n", "arc:2"},
        {"", "no fuel"},
    };
    open_arcade();
    for (int i = 0; i < COUNT_OF(refused); i++)
        ASSERT_CONTAINS(offer("ann", "arc", refused[i][0]), refused[i][1]);
    assert_nothing_is_left();
}

TEST(a_level_that_plays_the_same_is_refused_however_it_is_written)
{
    static const char first[] = "platform 0.8 0.9 0.9 0.8\nfuel 0.24 0.33\nfuel 0.38 0.51\n"
                                "solution 69 58\n";
    open_arcade();
    ASSERT_CONTAINS(offer("ann", "mine", assets_at(LEVEL_FOLDER, 0)->text), "built-in level lob");
    ck_assert_str_eq(offer("ann", "arc", first), "arc");
    ASSERT_CONTAINS(offer("bob", "other",
                          "par 9\ngravity 3\nFUEL (0.381, 0.51) # new\nfuel 0.24 0.33\n"
                          "platform 0.9 0.8 0.8 0.9\nsolution 90 10\nsolution 69 58\n"),
                    "the same as arc, which ann has published");
    ck_assert_str_eq(offer("bob", "other",
                           "friction 0.5\nplatform 0.8 0.9 0.9 0.8\nfuel 0.24 0.33\n"
                           "fuel 0.38 0.51\nsolution 69 58\n"),
                     "other");
}

TEST(comments_are_left_out_and_names_stay_short_distinct_text)
{
    static const char *const names[][2] = {
        {"LOB", "LOB 2"},
        {" a/../b\x1b[2J ", "a .. b?[2J"},
        {"'); DROP TABLE levels;--", "'); DROP TABLE levels;--"},
        {"'); drop TABLE levels;-- and more", "'); drop TABLE levels; 2"},
        {"   ", "level"},
        {"ééééééééééééééé", "éééééééééééé"},
    };
    open_arcade();
    limits.levels_per_day = 99;
    for (int i = 0; i < COUNT_OF(names); i++)
        ck_assert_str_eq(offer("ann", names[i][0], sample_level(i)), names[i][1]);
    offer("ann", "arc", "# a rude word\r\nfuel (0.24, 0.33) # another\r\n\r\nsolution 69, 58");
    ck_assert_str_eq(sample_succeed("arcade . level 7"), "fuel 0.24 0.33\nsolution 69 58\n");
}

TEST(each_limit_refuses_and_withdrawing_gives_no_day_back)
{
    open_arcade();
    limits.levels_per_player = limits.levels_per_day = 1;
    limits.levels = 2;
    ck_assert_str_eq(offer("ann", "a", sample_level(0)), "a");
    ASSERT_CONTAINS(offer("ann", "b", sample_level(1)), "may have 1 level published");
    levels_withdraw(sample_begin(DATABASE_WRITE), 1, 1);
    sample_commit();
    ASSERT_CONTAINS(offer("ann", "b", sample_level(1)), "1 level a day");
    sample_sql("UPDATE publications SET at = at - 86400");
    ck_assert_str_eq(offer("ann", "a", sample_level(0)), "a");
    limits.levels = 1;
    ASSERT_CONTAINS(offer("bob", "b", sample_level(1)), "room for 1 published level");
    limits.level_bytes = 20;
    ASSERT_CONTAINS(offer("bob", "b", sample_level(1)), "may take 20");
    limits.levels = 0;
    ASSERT_CONTAINS(offer("bob", "b", sample_level(1)), "turned publishing off");
}

TEST(only_a_game_of_the_published_level_reaches_its_board)
{
    static BoardList list;
    publish_and_play();
    ASSERT_CONTAINS(enter("ann", "arc.level", sample_level(0), 1), "not of the level");
    ASSERT_CONTAINS(enter("ann", "arc #1.level", sample_level(1), 1), "not of the level");
    ck_assert_str_eq(enter("ann", "arc #1.level", sample_level(0), 1), "");
    ck_assert_str_eq(sample_standings(board_of("arc")), "ann 1, bob 2");
    boards_list(sample_begin(DATABASE_READ), &list);
    sample_commit();
    ck_assert_int_eq(list.count, 0);
    ck_assert_int_eq(sample_sql("SELECT group_concat(text) = 'published arc' FROM feats"), 1);
}

TEST(only_its_maker_withdraws_a_level_and_a_late_result_makes_no_board)
{
    publish_and_play();
    levels_withdraw(sample_begin(DATABASE_WRITE), 1, 2);
    ASSERT_CONTAINS(sample_refusal(), "only its maker");
    levels_withdraw(sample_begin(DATABASE_WRITE), 1, 1);
    sample_commit();
    ASSERT_CONTAINS(enter("bob", "arc #1.level", sample_level(0), 1), "no longer published");
    assert_nothing_is_left();
}

TEST(the_operator_lists_and_removes_a_level_which_cannot_come_back)
{
    char changed[ERROR_SIZE];
    publish_and_play();
    sample_succeed("arcade . rename ann Anna");
    ASSERT_CONTAINS(sample_succeed("arcade . levels"),
                    "1  arc                       Anna           2       1");
    ck_assert(!strstr(sample_succeed("arcade . levels bob"), "arc"));
    ASSERT_CONTAINS(sample_succeed("arcade . boards"), "Level arc");
    ASSERT_CONTAINS(sample_succeed("arcade . boards bob"), "Level arc");
    ASSERT_CONTAINS(sample_succeed("arcade . --json"),
                    "\"boards\":[],\"levels\":[{\"level\":1,\"maker\":\"Anna\",\"par\":2,");
    sample_succeed("arcade . backup copy");
    sample_assert_fails("arcade . remove-level 2", 1, "no published level has the number 2");
    sample_assert_fails("arcade . level arc", 2, "not a level's number");
    ASSERT_CONTAINS(sample_succeed("arcade . remove-level 1"), "arc by Anna, has been removed");
    assert_nothing_is_left();
    snprintf(changed, sizeof changed, "preview 1\n%s", sample_level(0));
    ASSERT_CONTAINS(offer("bob", "again", changed), "has taken a level like this one down");
    arcade_folder_release();
    sample_succeed("arcade . restore copy");
    ck_assert_str_eq(sample_standings(board_of("arc")), "bob 2");
    ASSERT_CONTAINS(sample_succeed("arcade . level 1"), "solution 69 58");
}

TEST(a_ban_hides_a_makers_levels_and_deleting_the_maker_deletes_them)
{
    PublishedLevel level;
    publish_and_play();
    sample_succeed("arcade . ban ann");
    ck_assert_int_eq(levels_list(sample_begin(DATABASE_READ), (LevelQuery){0}, &level, 1), 0);
    sample_commit();
    ASSERT_CONTAINS(sample_succeed("arcade . levels"), "hidden");
    ASSERT_CONTAINS(offer("ann", "b", sample_level(1)), "the account has been closed");
    ASSERT_CONTAINS(offer("bob", "b", sample_level(0)), "has taken a level like this one down");
    ASSERT_CONTAINS(enter("bob", "arc #1.level", sample_level(0), 1), "no longer published");
    sample_succeed("arcade . unban ann");
    ck_assert_str_eq(enter("bob", "arc #1.level", sample_level(0), 1), "");
    sample_sql("DELETE FROM players WHERE name = 'ann'"); /* as an earlier release does it */
    assert_nothing_is_left();
}

TEST(the_quota_counts_the_library_and_takes_received_saves_before_a_players_own)
{
    StorageVerdict verdict;
    Error error;
    open_arcade();
    limits.player_megabytes = 1;
    program_shell("mkdir -p players/1/library/own players/1/saves && cd players/1 &&"
                  "for file in library/own/a.level saves/own.save saves/received-1.save; do"
                  " head -c 400000 /dev/zero >$file; done; touch -d 2020-01-01 saves/own.save");
    MUST(storage_enforce_quota(1, &limits, &verdict, &error));
    ck_assert_str_eq(program_shell("cd players/1; ls library/own/* saves/*").out,
                     "library/own/a.level\nsaves/own.save\n");
    ck_assert_int_ge(sample_find("ann").bytes, 800000);
}
