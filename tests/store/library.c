#include "store/library.h"
#include "store/sample.h"
#include "support/program.h"
#include "support/test.h"
#include "text/utf8.h"

#define OWN "state/spaceballs/library/own/"
#define RECEIVED "state/spaceballs/library/received/"

static Error error;
static LibraryItem item;

static bool receive(const char *name, const char *text)
{
    Document level = {DOCUMENT_LEVEL};
    utf8_format(level.name, sizeof level.name, "%s", name);
    buffer_put(&level.text, text);
    const bool kept = library_receive(sample_paths(), &level, &item, &error);
    document_free(&level);
    return kept;
}

static bool claim(const char *name)
{
    char path[FILE_PATH_SIZE];
    Document level = {DOCUMENT_LEVEL};
    utf8_format(level.name, sizeof level.name, "%s", name);
    return library_claim(sample_paths(), SHELF_OWN, &level, &item, path, &error);
}

static int count_items(void)
{
    Library library = {0};
    library_list(&library, sample_paths());
    const int count = library.count;
    library_free(&library);
    return count;
}

TEST(the_same_text_is_kept_once_and_another_of_its_name_overwrites_nothing)
{
    MUST(receive("hill", "one") && receive("hill", "two") && receive("other", "one"));
    ck_assert_str_eq(item.name, "hill");
    ck_assert_str_eq(test_read_file(RECEIVED "hill.level"), "one");
    ck_assert_str_eq(test_read_file(RECEIVED "hill-2.level"), "two");
    ck_assert_int_eq(count_items(), 2);
}

TEST(any_name_makes_one_file_that_is_listed_under_a_printable_name)
{
    static const char *const parts[] = {"/",       "..", ".",  "-", " ",   "\\",
                                        "\033[2J", "é",  "宇", "a", "\xff"};
    Rng rng = {1};
    for (int i = 1; i <= 60; i++) {
        char name[SCHEMA_TEXT_SIZE] = "";
        char text[SCHEMA_TEXT_SIZE];
        for (int left = rng_below(&rng, 24); left > 0; left--)
            utf8_append(name, sizeof name, "%s", parts[rng_below(&rng, COUNT_OF(parts))]);
        utf8_format(text, sizeof text, "%d", i);
        MUST(receive(name, text));
        REQUIRE(!strpbrk(item.file, "/\\\033") && !strchr(" .-", item.file[0]), "%s", item.file);
        REQUIRE(count_items() == i, "`%s` is not listed", item.file);
    }
}

TEST(files_that_a_person_puts_there_are_listed_and_others_are_not)
{
    Library library = {0};
    program_shell("mkdir -p " OWN " && cd " OWN " && touch notes.txt a.level~ .a.level b.save && "
                  "touch -t 200001010000 old.arena && touch \"$(printf 'New\\033 v1.2.LEVEL')\"");
    library_list(&library, sample_paths());
    ck_assert_int_eq(library.count, 2);
    ck_assert_str_eq(library.items[0].name, "New? v1.2");
    ck_assert_int_eq(library.items[1].kind, DOCUMENT_ARENA);
    library_free(&library);
}

TEST(a_full_shelf_takes_nothing_more_and_loses_nothing)
{
    ck_assert_int_eq(SHELF_MAX_FILES, 120);
    program_shell("mkdir -p " RECEIVED " && for i in $(seq 120); do echo $i >" RECEIVED
                  "$i.level; done");
    ck_assert(!receive("more", "more"));
    ASSERT_CONTAINS(error.message, "at most 120");
    MUST(receive("known", "7\n"));
    ck_assert_int_eq(count_items(), SHELF_MAX_FILES);
    program_shell("rm " RECEIVED "* && head -c 262144 /dev/zero >" RECEIVED "large.level");
    ck_assert(!receive("more", "more"));
    MUST(claim("mine"));
}

TEST(two_new_maps_get_two_names_before_either_is_written)
{
    MUST(claim("mine") && claim("mine"));
    ck_assert_str_eq(item.name, "mine-2");
}

TEST(only_a_map_with_nothing_but_a_header_counts_as_blank)
{
    static const char *const texts[] = {"", "spaceballs-level 2\n", "fuel 0.5 0.5\n",
                                        "spaceballs-level 2 # an idea\n",
                                        "spaceballs-level 2\n# an idea\n"};
    MUST(claim("mine"));
    for (int i = 0; i < COUNT_OF(texts); i++) {
        test_write_file(OWN "mine.level", texts[i]);
        library_delete_if_blank(sample_paths(), &item);
        ck_assert_int_eq(count_items(), i >= 2);
    }
}

TEST(a_failed_write_leaves_no_file_and_names_no_path)
{
    sample_limit_files(2);
    const bool kept = receive("hill", "too long for the disk");
    sample_limit_files(0);
    ck_assert(!kept && !strchr(error.message, '/'));
    ck_assert_int_eq(count_items(), 0);
}

TEST(a_rename_takes_no_other_files_name)
{
    MUST(receive("a", "one") && receive("b", "two"));
    ck_assert(!library_rename(sample_paths(), &item, "a", &error));
    ck_assert_str_eq(test_read_file(RECEIVED "a.level"), "one");
    MUST(library_rename(sample_paths(), &item, "../c/d ", &error));
    ck_assert_str_eq(test_read_file(RECEIVED "c-d.level"), "two");
    ck_assert_int_eq(count_items(), 2);
}

TEST(received_saves_displace_only_each_other)
{
    char path[FILE_PATH_SIZE];
    Buffer text = {0};
    program_shell("mkdir -p state/spaceballs/saves && cd state/spaceballs/saves && "
                  "touch -t 200001010000 $(seq -f duel-%g.save 100)");
    for (int i = 0; i < SAVE_FOLDER_MAX_RECEIVED + 3; i++) {
        buffer_put(&text, "x");
        MUST(library_receive_save(sample_paths(), &text, path, &error) &&
             library_receive_save(sample_paths(), &text, path, &error));
    }
    ck_assert_str_eq(program_shell("ls state/*/saves | grep -c received").out, "20\n");
    save_folder_mark_newest(sample_paths(), &FOLDER_SAVES, path, file_exists);
    ck_assert_str_eq(program_shell("ls state/*/saves | grep -c duel").out, "100\n");
    ck_assert(file_exists(path));
    buffer_free(&text);
}

TEST(a_thousand_seeds_invent_a_thousand_short_names)
{
    Buffer seen = {0};
    char name[SCHEMA_TEXT_SIZE];
    for (uint64_t seed = 0; seed < 1024; seed++) {
        library_invent_name(seed, NULL, name);
        ck_assert_uint_le(strlen(name), 11);
        utf8_append(name, sizeof name, " ");
        REQUIRE(!strstr(buffer_text(&seen), name), "%s", name);
        buffer_put(&seen, name);
    }
    library_invent_name(0, "ring", name);
    ck_assert_str_eq(name, "amber-ring");
    buffer_free(&seen);
}
