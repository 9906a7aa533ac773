/* Accounts, their keys, and the bytes that they may take. */
#include "arcade/sample.h"
#include "arcade/storage.h"
#include "support/program.h"

#include <unistd.h>

TEST(names_that_differ_only_by_case_are_one_name)
{
    sample_arcade();
    const int64_t ann = sample_player("Ann");
    const int64_t bob = sample_player("bob");
    players_register(sample_begin(DATABASE_WRITE), "another key", "aNN");
    ASSERT_CONTAINS(sample_refusal(), "the name aNN is taken");
    players_rename(sample_begin(DATABASE_WRITE), bob, "ANN");
    ASSERT_CONTAINS(sample_refusal(), "taken");
    players_rename(sample_begin(DATABASE_WRITE), ann, "ANN");
    sample_commit();
    ck_assert_str_eq(sample_find("ann").name, "ANN");
}

TEST(a_suggestion_is_free_when_all_the_plain_names_are_taken)
{
    char name[PLAYER_NAME_SIZE] = "";
    sample_arcade();
    Database *database = sample_begin(DATABASE_WRITE);
    for (int i = 0; i < 800; i++) {
        players_suggest_name(database, name);
        players_register(database, name, name);
    }
    sample_commit();
    ck_assert_int_eq(sample_sql("SELECT count(*) FROM players"), 800);
}

TEST(two_first_visits_of_one_key_make_one_account)
{
    sample_arcade();
    const int64_t ann = sample_player("ann");
    ck_assert_int_eq(players_register(sample_begin(DATABASE_WRITE), "key ann", "other").id, ann);
    sample_commit();
}

TEST(a_deleted_players_folder_is_not_given_out_again)
{
    sample_arcade();
    const int64_t ann = sample_player("ann");
    players_remove(sample_begin(DATABASE_WRITE), ann);
    sample_commit();
    ck_assert_int_gt(sample_player("bob"), ann);
}

static JoinCode offer(int64_t player)
{
    const JoinCode code = players_offer_link(sample_begin(DATABASE_WRITE), player);
    sample_commit();
    return code;
}

static void assert_refused(const char *key, const JoinCode *code, const char *why)
{
    players_link(sample_begin(DATABASE_WRITE), key, code);
    ASSERT_CONTAINS(sample_refusal(), why);
}

TEST(a_code_links_one_new_key_once_and_for_a_short_time)
{
    sample_arcade();
    const int64_t ann = sample_player("ann");
    sample_player("bob");
    const JoinCode replaced = offer(ann);
    JoinCode code = offer(ann);
    assert_refused("laptop", &replaced, "wrong");
    assert_refused("key bob", &code, "has an account already");
    ck_assert_int_eq(players_link(sample_begin(DATABASE_WRITE), "laptop", &code).key_count, 2);
    sample_commit();
    assert_refused("phone", &code, "used");
    code = offer(ann);
    sample_sql("UPDATE links SET expires = expires - 600");
    assert_refused("phone", &code, "too old");
    code = offer(ann);
    sample_sql("UPDATE links SET expires = expires + 86400"); /* offered under a wrong clock */
    assert_refused("phone", &code, "too old");
    code = offer(ann);
    sample_sql("UPDATE players SET banned = 1");
    assert_refused("phone", &code, "wrong");
}

static StorageVerdict settle(int64_t player, const Limits *limits)
{
    StorageVerdict verdict;
    Error error;
    MUST(storage_enforce_quota(player, limits, &verdict, &error));
    return verdict;
}

/* Of 400 kB each, the first the oldest. */
static void fill_folder(void)
{
    ck_assert_int_eq(
        program_shell(
            "mkdir -p players/1/saves players/1/replays; cd players/1; echo x >progress; n=0\n"
            "for file in saves/a.save saves/b.save replays/a.replay replays/b.replay; do\n"
            "head -c 400000 /dev/zero >$file; touch -d \"2020-01-0$((n += 1))\" $file; done")
            .status,
        0);
}

static const char *folder(void)
{
    return program_shell("cd players/1; find * -type f | sort | xargs").out;
}

TEST(a_player_over_the_limit_loses_old_replays_then_old_saves_and_never_progress)
{
    Limits limits = LIMITS_DEFAULT;
    sample_arcade();
    const int64_t ann = sample_player("ann");
    fill_folder();
    ck_assert_int_eq(settle(ann, &limits), STORAGE_KEPT);
    ck_assert_int_eq(sample_find("ann").bytes, 1600002);
    limits.player_megabytes = 1;
    ck_assert_int_eq(settle(ann, &limits), STORAGE_OVER_OWN_LIMIT);
    ck_assert_str_eq(folder(), "progress saves/a.save saves/b.save\n");
    sample_enter(ann, 1);
    sample_sql("UPDATE entries SET bytes = 400000");
    settle(ann, &limits);
    ck_assert_str_eq(folder(), "progress saves/b.save\n");
}

TEST(in_a_full_arcade_a_folder_keeps_what_it_had_and_does_not_grow)
{
    Limits limits = LIMITS_DEFAULT;
    sample_arcade();
    const int64_t ann = sample_player("ann");
    fill_folder();
    settle(ann, &limits);
    limits.total_megabytes = 1;
    ck_assert_int_eq(settle(ann, &limits), STORAGE_KEPT);
    program_shell("head -c 1000 /dev/zero >players/1/replays/c.replay");
    ck_assert_int_eq(settle(ann, &limits), STORAGE_OVER_TOTAL);
    ck_assert_str_eq(folder(),
                     "progress replays/b.replay replays/c.replay saves/a.save saves/b.save\n");
}

TEST(only_a_deleted_players_folder_is_removed)
{
    sample_arcade();
    fill_folder();
    settle(1, &LIMITS_DEFAULT); /* as when the database has been moved away */
    ck_assert_int_eq(access("players/1/progress", F_OK), 0);
    const int64_t ann = sample_player("ann");
    players_remove(sample_begin(DATABASE_WRITE), ann);
    sample_commit();
    settle(ann, &LIMITS_DEFAULT);
    ck_assert_int_ne(access("players/1", F_OK), 0);
}
