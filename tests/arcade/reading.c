/* What an arcade reads from outside: names, the login's key, and the file of limits. */
#include "arcade/players.h"
#include "arcade/sample.h"
#include "support/program.h"
#include "text/utf8.h"

#include <stdlib.h>

static Source text_of(const char *text)
{
    return (Source){"text", text, strlen(text)};
}

/* Mostly of the characters that matter. */
static void scramble(char *text, int size, const char *likely, Rng *rng)
{
    const int length = rng_below(rng, size);
    for (int i = 0; i < length; i++)
        text[i] = (char)(rng_below(rng, 8) ? likely[rng_below(rng, (int)strlen(likely))]
                                           : 1 + rng_below(rng, 255));
    text[length] = '\0';
}

TEST(no_name_carries_a_control_byte_a_path_or_sql)
{
    static const char *const refused[] = {"",      "a",        "1st", "-rf",    "../1",
                                          "a/b",   "a.b",      "a b", "o'neil", "a;b",
                                          "ann\n", "a\033[2J", "Zoë", "ａｎｎ", "thirteenchars",
                                          "You",   "GUEST",    "Ace", "gunner"};
    Rng rng = {1};
    Error error;
    int accepted = 0;
    for (int i = 0; i < COUNT_OF(refused); i++)
        REQUIRE(!players_check_name(refused[i], &error), "`%s` passes", refused[i]);
    for (int i = 0; i < 20000; i++) {
        char name[16];
        PlayerName in_room;
        scramble(name, sizeof name, "abcXYZ019-_", &rng);
        if (!players_check_name(name, &error))
            continue;
        accepted++;
        REQUIRE(
            !name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_")],
            "%s", name);
        MUST(player_name_parse(&in_room, name, &error));
    }
    ck_assert_int_gt(accepted, 1000);
}

TEST(every_invented_name_is_allowed)
{
    for (uint64_t seed = 0; seed < 20000; seed++) {
        char name[PLAYER_NAME_SIZE];
        Error error;
        players_invent_name(seed, seed % 2, name);
        REQUIRE(players_check_name(name, &error), "%s: %s", name, error.message);
    }
}

TEST(the_key_is_the_first_that_was_proved)
{
    static const char *const cases[][2] = {
        {"publickey ssh-ed25519 AAAA\n", "ssh-ed25519 AAAA"},
        {"publickey ssh-rsa BB+/==", "ssh-rsa BB+/=="},
        {"password\npublickey a b\npublickey c d\n", "a b"},
        {"publickey a b comment\r\n", "a b"},
        {"keyboard-interactive/pam\n", ""},
        {"", ""},
    };
    static char key[LOGIN_KEY_SIZE];
    Error error;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        MUST(login_key_parse(text_of(cases[i][0]), key, &error));
        ck_assert_str_eq(key, cases[i][1]);
    }
    ck_assert(!login_key_parse(text_of("publickey ssh-rsa\n"), key, &error));
    ASSERT_CONTAINS(error.message, "expected `publickey TYPE BASE64`");
}

TEST(a_key_is_never_cut_to_pass_for_another)
{
    static char key[LOGIN_KEY_SIZE];
    Buffer text = {0};
    Rng rng = {2};
    Error error;
    buffer_printf(&text, "publickey ssh-rsa %0*d\n", LOGIN_KEY_SIZE, 0);
    ck_assert(!login_key_parse(file_source("long", &text), key, &error));
    buffer_free(&text);
    for (int i = 0; i < 20000; i++) {
        char line[40] = "publickey ";
        const size_t start = strlen(line);
        scramble(line + start, 20, "aB0+/ \n", &rng);
        if (login_key_parse(text_of(line), key, &error))
            REQUIRE(strchr(key, ' ') && strncmp(line + start, key, strlen(key)) == 0 &&
                        strchr(" \t\n\v\f\r", line[start + strlen(key)]),
                    "%s", line);
    }
}

TEST(limits_are_read_as_people_type_them)
{
    Limits limits;
    Error error;
    MUST(limits_read(&limits,
                     text_of("\xef\xbb\xbfVisitors = 40  # small server\r\nwindow: 120, 40\r\n"),
                     &error));
    ck_assert(limits.visitors == 40 && limits.width == 120 && limits.height == 40);
    ck_assert_int_eq(limits.fps, LIMITS_DEFAULT.fps);
    ck_assert(!limits_read(&limits, text_of("fps 20\nvisiters 3\n"), &error));
    ASSERT_CONTAINS(error.message, "text:2:");
    ASSERT_CONTAINS(error.message, "did you mean `visitors`");
    ck_assert(!limits_read(&limits, text_of("visitors 5000\n"), &error));
    ASSERT_CONTAINS(error.message, "1000");
}

TEST(limits_that_are_printed_read_back_and_damaged_ones_name_their_line)
{
    Rng rng = {3};
    for (int i = 0; i < 2000; i++) {
        Limits written = LIMITS_DEFAULT;
        Limits read;
        Buffer text = {0};
        Buffer again = {0};
        Error error;
        written.visitors = rng_below(&rng, LIMITS_MAX_VISITORS);
        written.total_megabytes = 1 + rng_below(&rng, 1000000);
        written.height = 24 + rng_below(&rng, 400);
        written.invitation_only = i % 2;
        written.reserved_count = rng_below(&rng, 3);
        written.reserved[0] = (ReservedName){"ted"};
        written.reserved[1] = (ReservedName){"teacher"};
        limits_write(&written, &text);
        MUST(limits_read(&read, file_source("text", &text), &error));
        limits_write(&read, &again);
        REQUIRE(strcmp(again.data, text.data) == 0 && read.height == written.height &&
                    read.invitation_only == written.invitation_only,
                "%s", text.data);
        buffer_free(&again);
        const int place = rng_below(&rng, (int)text.size);
        text.data[place] = (char)rng_below(&rng, 256);
        if (limits_read(&read, file_source("text", &text), &error))
            REQUIRE(read.visitors <= LIMITS_MAX_VISITORS && read.fps > 0, "%s", text.data);
        else
            REQUIRE(strstr(error.message, "text:") == error.message, "%s", error.message);
        buffer_free(&text);
    }
}

static const char *plain(const char *key)
{
    static Buffer text;
    buffer_clear(&text);
    login_key_plain(key, &text);
    return buffer_text(&text);
}

/* Returns the file's key, for the caller to free. */
static char *key_in(const char *path)
{
    setenv("KEY_FILE", path, true);
    return strdup(program_shell("cut -d ' ' -f 1,2 \"$KEY_FILE\" | tr -d '\\n'").out);
}

TEST(a_certificate_stands_for_its_key_even_where_an_earlier_one_was_stored_whole)
{
    static const char *const types[] = {"ed25519", "ecdsa", "rsa -b 1024"};
    test_require_program("ssh-keygen");
    sample_arcade();
    for (int i = 0; i < COUNT_OF(types); i++) {
        setenv("TYPE", types[i], true);
        program_shell(
            "rm -f ca* key*; ssh-keygen -N '' -f ca -t ed25519; ssh-keygen -N '' -f key -t $TYPE\n"
            "for n in 1 2; do ssh-keygen -s ca -I $n key.pub; mv key-cert.pub key-$n; done");
        char *key = key_in("key.pub");
        char *first = key_in("key-1");
        char *renewed = key_in("key-2");
        ck_assert_str_eq(plain(first), key);
        ck_assert(strcmp(first, renewed) != 0 && login_key_hash(renewed) == login_key_hash(key));
        const int64_t id = sample_player((char[]){'p', (char)('a' + i), '\0'});
        Database *database = sample_begin(DATABASE_WRITE);
        ck_assert_int_eq(players_with_key(database, renewed).id, 0);
        database_run(database,
                     SQL("INSERT INTO keys VALUES (?, ?)", {sql_text(first), sql_number(id)}));
        ck_assert(players_with_key(database, renewed).id == id &&
                  players_with_key(database, key).id == id);
        sample_commit();
        for (size_t length = strlen(first); length > 0; length--) { /* a cut one is no other key */
            first[length] = '\0';
            REQUIRE(strcmp(plain(first), key) == 0 || strcmp(plain(first), first) == 0, "%s",
                    first);
        }
        free(key);
        free(first);
        free(renewed);
    }
}
