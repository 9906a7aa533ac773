#include "store/save_folder.h"
#include "os/clock.h"
#include "os/folder.h"
#include "store/sample.h"
#include "support/program.h"
#include "support/test.h"
#include "text/utf8.h"

#include <utime.h>

#define FOLDER "state/spaceballs/few"

enum { DAY_SECONDS = 86400 };

static const SaveFolder FEW = {"few", "save", 3};

static bool is_valid(const char *path)
{
    return strstr(path, "damaged") == NULL;
}

/* Writes a file that is dated that many days from now, and returns its path. */
static const char *put(const char *name, int days)
{
    static char path[FILE_PATH_SIZE];
    const time_t when = (time_t)clock_date() + (time_t)days * DAY_SECONDS;
    Error error;
    MUST(folder_make(FOLDER, &error) && file_path(path, &error, FOLDER "/%s.save", name));
    test_write_file(path, "");
    ck_assert_int_eq(utime(path, &(struct utimbuf){when, when}), 0);
    return path;
}

static void write_and_mark(const char *name, int days)
{
    save_folder_mark_newest(sample_paths(), &FEW, put(name, days), is_valid);
}

static const char *listed(void)
{
    static char names[FILE_PATH_SIZE];
    Listing listing;
    save_folder_list(sample_paths(), &FEW, &listing);
    names[0] = '\0';
    for (int i = 0; i < listing.count; i++)
        utf8_append(names, sizeof names, "%.*s ", (int)strcspn(listing.items[i].name, "."),
                    listing.items[i].name);
    return names;
}

TEST(a_new_file_outlasts_older_ones_that_are_dated_in_the_future)
{
    put("b", 3);
    put("a", 2);
    put("ab", 1);
    ck_assert_str_eq(listed(), "b a ab ");
    write_and_mark("new", 0);
    ck_assert_str_eq(listed(), "new b a ");
    write_and_mark("newer", -1);
    ck_assert_str_eq(listed(), "newer new b ");
}

TEST(a_file_that_is_written_again_is_the_newest_whenever_it_was_begun)
{
    write_and_mark("first", 0);
    write_and_mark("second", 1);
    write_and_mark("first", -1);
    ck_assert_str_eq(listed(), "first second ");
}

TEST(a_file_whose_writer_was_killed_before_marking_it_is_the_newest)
{
    write_and_mark("old", 1);
    put("killed", 0);
    ck_assert_str_eq(listed(), "killed old ");
    write_and_mark("next", -1);
    ck_assert_str_eq(listed(), "next killed old ");
}

TEST(damaged_files_stay_and_stay_old_however_many_there_are)
{
    for (int i = 0; i < SAVE_FOLDER_MAX_ITEMS + 5; i++) {
        char name[SAVE_FOLDER_NAME_SIZE];
        utf8_format(name, sizeof name, "damaged%d", i);
        put(name, 1);
    }
    write_and_mark("new", 0);
    ck_assert_int_eq(strncmp(listed(), "new damaged", strlen("new damaged")), 0);
    ck_assert_str_eq(program_shell("ls " FOLDER " | grep -c damaged").out, "125\n");
}
