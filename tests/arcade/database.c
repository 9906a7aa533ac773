/* The schema's versions, and what a transaction promises. */
#include "arcade/sample.h"
#include "support/program.h"

static const char GROW[] = "ALTER TABLE players ADD COLUMN motto TEXT NOT NULL DEFAULT 'hello'";

static void use_fixture(void)
{
    sample_require_arcade();
    ck_assert_int_eq(program_shell("cp -R '" FIXTURES "v1-arcade/.' . && chmod -R u+w .").status,
                     0);
    sample_arcade();
}

/* As a later release would, with these scripts after today's. */
static bool migrate(DatabaseUse use, const char *first, const char *second, Error *error)
{
    const char *scripts[16] = {0};
    Database database;
    int count = 0;
    for (; TABLES_MIGRATIONS[count]; count++)
        scripts[count] = TABLES_MIGRATIONS[count];
    scripts[count] = first;
    scripts[count + 1] = second;
    database_open(&database, TABLES_FILE, use, error);
    database_migrate(&database, scripts);
    return database_close(&database);
}

static int64_t raw_number(const char *sql)
{
    Database database;
    Error error;
    database_open(&database, TABLES_FILE, DATABASE_READ, &error);
    const int64_t number = database_run(&database, (Statement){sql});
    MUST(database_close(&database));
    return number;
}

TEST(a_new_database_has_a_log_and_the_newest_version)
{
    sample_arcade();
    ck_assert_int_eq(sample_sql("SELECT journal_mode = 'wal' FROM pragma_journal_mode"), 1);
    ck_assert(TABLES_MIGRATIONS[sample_sql("PRAGMA user_version")] == NULL);
}

TEST(an_arcade_of_version_1_opens_whole)
{
    Limits limits;
    Error error;
    use_fixture();
    MUST(limits_load(&limits, &error));
    ck_assert_int_eq(limits.visitors, 40);
    ck_assert_int_eq(sample_assert_sound(), 4);
    ck_assert_str_eq(sample_standings(sample_bounce_board()), "Ann 1");
    ck_assert(sample_find("Bob").rating == 1212 && sample_find("Ann").key_count == 2);
    ScreenStack *stack = sample_visit("Ann");
    ASSERT_CONTAINS(console_text(stack), "Ann 1188");
    ASSERT_CONTAINS(console_text(stack), "Ann 1st in Lift-off");
    ASSERT_CONTAINS(console_text(stack), "3 ★");
    console_close(stack);
}

TEST(an_arcade_with_addresses_and_version_2_of_the_limits_opens_whole)
{
    Limits limits;
    Error error;
    use_fixture();
    ck_assert_int_eq(program_shell("cp '" FIXTURES "v1-arcade-additions'/* .").status, 0);
    MUST(limits_load(&limits, &error));
    ck_assert(limits.invitation_only && limits.sessions_per_address == 12);
    ck_assert_str_eq(limits.reserved[1].name, "referee");
    ck_assert_int_eq(sample_assert_sound(), 4);
    sample_come_from("203.0.113.9");
    ck_assert(!sample_try_visit("Ann", &error));
    ASSERT_CONTAINS(error.message, "your address is banned");
}

TEST(an_arcade_with_published_levels_and_version_3_of_the_limits_opens_whole)
{
    Document copy = {DOCUMENT_LEVEL};
    LevelCandidate candidate = {0};
    Limits limits;
    Error error;
    use_fixture();
    ck_assert_int_eq(program_shell("cp '" FIXTURES "v1-arcade-levels'/* .").status, 0);
    MUST(limits_load(&limits, &error));
    ck_assert(limits.levels == 50 && limits.levels_per_day == 2 && limits.film_seconds == 60);
    ck_assert_int_eq(sample_assert_sound(), 5);
    /* These hold a level's stored hashes, and its stored outcome, to what is computed today. */
    const PublishedLevel level = levels_read(sample_begin(DATABASE_READ), 1, &copy.text);
    sample_commit();
    ck_assert_str_eq(sample_standings(level.board), "Bob 1");
    MUST(levels_examine(&candidate, &copy, &limits, &error));
    levels_publish(sample_begin(DATABASE_WRITE), &candidate, 2, &limits);
    ASSERT_CONTAINS(sample_refusal(), "the same as arc");
    ck_assert(sample_sql("SELECT layout_hash FROM levels") == (int64_t)candidate.layout_hash);
    Session game;
    MUST(levels_start(&game, (Setup){0}, &level, &copy.text, &error));
    const Outcome outcome = game.game->outcome(game.state);
    ck_assert_int_eq(levels_find_played(sample_begin(DATABASE_READ), outcome.board).id, 1);
    sample_commit();
    session_close(&game);
    document_free(&candidate.document);
    document_free(&copy);
}

TEST(an_arcade_that_no_writer_has_opened_since_the_upgrade_has_no_levels)
{
    use_fixture();
    ck_assert_int_eq(levels_count(sample_begin(DATABASE_READ)), 0);
    sample_commit();
    ASSERT_CONTAINS(sample_succeed("arcade . --json"), "\"levels\":[]");
    sample_assert_fails("arcade . level 1", 1, "no published level has the number 1");
}

TEST(a_migration_keeps_the_rows_and_runs_once_even_for_a_reader)
{
    Error error;
    use_fixture();
    const int64_t before = sample_sql("PRAGMA user_version");
    MUST(migrate(DATABASE_READ, GROW, NULL, &error));
    MUST(migrate(DATABASE_WRITE, GROW, NULL, &error));
    ck_assert_int_eq(raw_number("PRAGMA user_version"), before + 1);
    ck_assert_int_eq(raw_number("SELECT count(*) FROM players WHERE motto = 'hello'"), 2);
}

TEST(a_migration_that_fails_leaves_the_old_version_whole)
{
    Error error;
    use_fixture();
    ck_assert(!migrate(DATABASE_WRITE, GROW, "DELETE FROM entries; SELECT * FROM nowhere", &error));
    ASSERT_CONTAINS(error.message, "nowhere");
    ck_assert_int_eq(sample_assert_sound(), 4);
    ck_assert_int_eq(
        raw_number("SELECT count(*) FROM pragma_table_info('players') WHERE name = 'motto'"), 0);
}

TEST(a_newer_database_or_another_file_is_refused_and_left_alone)
{
    Error error;
    sample_arcade();
    MUST(migrate(DATABASE_WRITE, GROW, NULL, &error));
    ck_assert(!sample_try_visit("ann", &error));
    ASSERT_CONTAINS(error.message, "from a newer spaceballs");
    test_write_file(TABLES_FILE, "the operator's shopping list, which is no database at all\n");
    ck_assert(!sample_try_visit("ann", &error));
    ASSERT_CONTAINS(error.message, "not a database");
    ASSERT_CONTAINS(test_read_file(TABLES_FILE), "shopping list");
}

TEST(a_refusal_undoes_all_that_came_before_it)
{
    sample_arcade();
    const int64_t ann = sample_player("ann");
    Database *database = sample_begin(DATABASE_WRITE);
    players_set_banned(database, ann, true);
    players_rename(database, ann, "?");
    players_remove(database, ann);
    ASSERT_CONTAINS(sample_refusal(), "a name is");
    ck_assert(!sample_find("ann").banned);
}

TEST(a_bound_text_stays_text)
{
    static const char key[] = "x'); DROP TABLE players; --";
    sample_arcade();
    Database *database = sample_begin(DATABASE_WRITE);
    const int64_t id = players_register(database, key, "ann").id;
    ck_assert_int_eq(players_with_key(database, key).id, id);
    ck_assert_int_eq(players_with_key(database, "' OR ''='").id, 0);
    sample_commit();
    players_with_name(sample_begin(DATABASE_READ), "%");
    ASSERT_CONTAINS(sample_refusal(), "no player is called");
}
