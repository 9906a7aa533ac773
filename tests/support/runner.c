/* The suite's main: gathers the registered tests and gives each a folder of its own. */
#include "support/test.h"

#include "os/child.h"
#include "os/file.h"
#include "support/leftovers.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_TESTS = 4096, TIMEOUT_SECONDS = 120, OPEN_FOLDERS = 16, NAME_SIZE = 64 };

static const TTest *tests[MAX_TESTS];
static int test_count;

/* Not under TMPDIR, which may be too long for the path of a socket. */
static char root[] = "/tmp/spaceballs-test-XXXXXX";

void test_register(const TTest *test)
{
    if (test_count == MAX_TESTS)
        abort();
    tests[test_count++] = test;
}

void test_write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    REQUIRE(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

const char *test_read_file(const char *path)
{
    static Buffer text;
    Error error;
    buffer_clear(&text);
    REQUIRE(file_read(path, &text, &error), "%s", error.message);
    return buffer_text(&text);
}

void test_require_program(const char *name)
{
    if (!child_can_run(name))
        ck_abort_msg(SKIP_MARK "%s is not installed", name);
}

void test_require_root(void)
{
    if (geteuid() != 0)
        SKIP("only root can act as another account");
}

static void set_folder(const char *variable, const char *home, const char *below)
{
    char path[FILE_PATH_SIZE];
    Error error;
    REQUIRE(file_path(path, &error, "%s%s", home, below), "%s", error.message);
    setenv(variable, path, 1);
}

static void enter_fresh_folder(void)
{
    char home[sizeof root + NAME_SIZE];
    snprintf(home, sizeof home, "%s/XXXXXX", root);
    REQUIRE(mkdtemp(home) && chdir(home) == 0, "cannot enter %s", home);
    set_folder("HOME", home, "");
    set_folder("XDG_CONFIG_HOME", home, "/config");
    set_folder("XDG_STATE_HOME", home, "/state");
    set_folder("XDG_DATA_HOME", home, "/data");
    set_folder("XDG_CACHE_HOME", home, "/cache");
    set_folder("XDG_RUNTIME_DIR", home, "");
    set_folder("SPACEBALLS_SOCKET_DIR", home, ""); /* apart from any real game's sockets */
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    if (remove(path) != 0)
        perror(path);
    return 0;
}

/* "../tests/engine/guard.c" gives "engine/guard". */
static void name_suite(const char *file, char name[NAME_SIZE])
{
    const char *start = file;
    for (const char *found = file; (found = strstr(found, "tests/")); found++)
        start = found + strlen("tests/");
    snprintf(name, NAME_SIZE, "%.*s", (int)strcspn(start, "."), start);
}

static void add_tests(SRunner *runner)
{
    static char names[MAX_TESTS][NAME_SIZE]; /* Check keeps the pointers */
    Suite *suite = NULL;
    for (int i = 0; i < test_count; i++) {
        if (i == 0 || strcmp(tests[i]->file, tests[i - 1]->file) != 0) {
            name_suite(tests[i]->file, names[i]);
            suite = suite_create(names[i]);
            srunner_add_suite(runner, suite);
        }
        TCase *test_case = tcase_create(tests[i]->name);
        tcase_add_checked_fixture(test_case, enter_fresh_folder, NULL);
        /* An unchecked fixture runs in this process, and after a failure too. */
        tcase_add_unchecked_fixture(test_case, leftovers_adopt, leftovers_end);
        tcase_set_timeout(test_case, TIMEOUT_SECONDS);
        tcase_add_test(test_case, tests[i]);
        suite_add_tcase(suite, test_case);
    }
}

/* Check knows no skips and would count them as failures, so the report is ours. */
static bool report(SRunner *runner)
{
    TestResult **results = srunner_results(runner);
    const int run = srunner_ntests_run(runner);
    const bool strict = getenv("FAIL_SKIPPED") != NULL;
    int failed = 0;
    int skipped = 0;
    for (int i = 0; i < run; i++) {
        TestResult *result = results[i];
        if (tr_rtype(result) == CK_PASS)
            continue;
        const char *message = tr_msg(result);
        const bool skip = !strict && strncmp(message, SKIP_MARK, strlen(SKIP_MARK)) == 0;
        printf("%s %s (%s:%d): %s\n", skip ? "SKIP" : "FAIL", tr_tcname(result), tr_lfile(result),
               tr_lno(result), message);
        skipped += skip;
        failed += !skip;
    }
    printf("%d passed, %d failed, %d skipped\n", run - failed - skipped, failed, skipped);
    free(results);
    return run > 0 && failed == 0;
}

int main(void)
{
    if (!mkdtemp(root)) {
        perror(root);
        return EXIT_FAILURE;
    }
    chmod(root, 0711); /* for the tests that let another account into their folder */
    SRunner *runner = srunner_create(NULL);
    add_tests(runner);
    srunner_run_all(runner, CK_SILENT);
    const bool passed = report(runner);
    srunner_free(runner);
    /* Here and not in a teardown, which Check skips after a failure. */
    nftw(root, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
