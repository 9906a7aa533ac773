/* The suite's main: gathers the registered tests, and runs a few at a time, each in a folder of its
 * own. */
#include "support/test.h"

#include "os/child.h"
#include "os/file.h"
#include "support/leftovers.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_TESTS = 4096, OPEN_FOLDERS = 16, NAME_SIZE = 64 };

/* This only ends a test that hangs. The longest takes a minute under the sanitizers. */
enum { TIMEOUT_SECONDS = 240 };

/* Most tests wait for a game that runs in real time. With more at once, those that compute would
 * take the processor from them. */
enum { AT_ONCE = 4 };

enum { REPORT_SIZE = 8192 }; /* twice Check's longest message */

typedef enum { NOT_SELECTED, PASSED, FAILED, SKIPPED, VERDICTS } Verdict;

/* In memory that is shared with the process that runs the test. */
typedef struct {
    Verdict verdict;
    char text[REPORT_SIZE];
} Report;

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

static bool is_allowed_by(const char *variable, const char *name)
{
    const char *wanted = getenv(variable);
    return !wanted || strcmp(wanted, name) == 0;
}

static bool is_selected(const TTest *test)
{
    char suite[NAME_SIZE];
    name_suite(test->file, suite);
    return is_allowed_by("CK_RUN_SUITE", suite) && is_allowed_by("CK_RUN_CASE", test->name);
}

/* Check knows no skips and would count them as failures, so the verdict is ours. */
static void judge(TestResult *result, Report *report)
{
    const char *message = tr_msg(result);
    const bool skip =
        !getenv("FAIL_SKIPPED") && strncmp(message, SKIP_MARK, strlen(SKIP_MARK)) == 0;
    snprintf(report->text, sizeof report->text, "(%s:%d): %s", tr_lfile(result), tr_lno(result),
             message);
    if (tr_rtype(result) == CK_PASS)
        report->verdict = PASSED;
    else
        report->verdict = skip ? SKIPPED : FAILED;
}

/* In a process that runs no other test, so that whatever it adopts is this one's. */
static void run_test(const TTest *test, Report *report)
{
    char name[NAME_SIZE];
    name_suite(test->file, name);
    Suite *suite = suite_create(name);
    TCase *test_case = tcase_create(test->name);
    tcase_add_checked_fixture(test_case, enter_fresh_folder, NULL);
    tcase_set_timeout(test_case, TIMEOUT_SECONDS);
    tcase_add_test(test_case, test);
    suite_add_tcase(suite, test_case);
    SRunner *runner = srunner_create(suite);
    leftovers_adopt();
    srunner_run_all(runner, CK_SILENT);
    leftovers_end();
    TestResult **results = srunner_results(runner);
    if (srunner_ntests_run(runner) == 1)
        judge(results[0], report);
    free(results);
    srunner_free(runner);
}

static void run_selected(Report *reports)
{
    int running = 0;
    for (int i = 0; i < test_count; i++) {
        if (!is_selected(tests[i]))
            continue;
        if (running == AT_ONCE && wait(NULL) > 0)
            running--;
        reports[i].verdict = FAILED;
        snprintf(reports[i].text, sizeof reports[i].text, "(%s:%d): it gave no result",
                 tests[i]->file, tests[i]->line);
        const pid_t child = fork();
        if (child == 0) {
            run_test(tests[i], &reports[i]);
            _exit(EXIT_SUCCESS); /* the test's own process has been searched for leaks */
        }
        running += child > 0;
    }
    while (running > 0 && wait(NULL) > 0)
        running--;
}

static bool print_reports(const Report *reports)
{
    int counts[VERDICTS] = {0};
    for (int i = 0; i < test_count; i++) {
        const Verdict verdict = reports[i].verdict;
        counts[verdict]++;
        if (verdict == FAILED || verdict == SKIPPED)
            printf("%s %s %s\n", verdict == SKIPPED ? "SKIP" : "FAIL", tests[i]->name,
                   reports[i].text);
    }
    printf("%d passed, %d failed, %d skipped\n", counts[PASSED], counts[FAILED], counts[SKIPPED]);
    return counts[NOT_SELECTED] < test_count && counts[FAILED] == 0;
}

int main(void)
{
    Report *reports = mmap(NULL, MAX_TESTS * sizeof *reports, PROT_READ | PROT_WRITE,
                           MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (reports == MAP_FAILED || !mkdtemp(root)) {
        perror("cannot prepare the tests");
        return EXIT_FAILURE;
    }
    chmod(root, 0711); /* for the tests that let another account into their folder */
    run_selected(reports);
    const bool passed = print_reports(reports);
    /* Here and not in a teardown, which Check skips after a failure. */
    nftw(root, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
