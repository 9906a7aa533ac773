/* Declaring tests. `TEST(name) { ... }` adds a Check test to the suite named after its file:
 * tests/engine/guard.c is `CK_RUN_SUITE=engine/guard`, and `CK_RUN_CASE=name` picks one test.
 *
 * Each test runs in a process of its own, in an empty working folder that is also its HOME.
 * Whatever it leaves running is killed. */
#pragma once

#include <check.h>
#include <stdbool.h>
#include <string.h>

void test_register(const TTest *test);

#define TEST(name)                                                                \
    static void test_body_##name(void);                                           \
    static void test_entry_##name(int iteration)                                  \
    {                                                                             \
        (void)iteration;                                                          \
        test_body_##name();                                                       \
    }                                                                             \
    __attribute__((constructor)) static void test_register_##name(void)           \
    {                                                                             \
        static const TTest test = {#name, test_entry_##name, __FILE__, __LINE__}; \
        test_register(&test);                                                     \
    }                                                                             \
    static void test_body_##name(void)

/* Ends a test that cannot run on this machine. It is reported as skipped, and never as passed; with
 * FAIL_SKIPPED set in the environment, it fails the suite. */
#define SKIP(reason) ck_abort_msg(SKIP_MARK "%s", reason)
#define SKIP_MARK "skipped: "

/* Each skips the test unless it has that. */
void test_require_program(const char *name);
void test_require_root(void);

/* Unless a test sets this, its locks behave as on NFS: see os/locks.c. */
extern bool test_disk_is_local;

enum { TEST_NOBODY = 65534 }; /* another account, and its group */

/* ck_assert() writes to a file each time that it passes, which is too slow inside a long loop. */
#define REQUIRE(condition, ...)        \
    do {                               \
        if (!(condition))              \
            ck_abort_msg(__VA_ARGS__); \
    } while (0)

#define ASSERT_CONTAINS(text, part)                                                        \
    do {                                                                                   \
        const char *const text_found = (text);                                             \
        const char *const part_wanted = (part);                                            \
        ck_assert_msg(strstr(text_found, part_wanted) != NULL, "\"%.1500s\" lacks \"%s\"", \
                      text_found, part_wanted);                                            \
    } while (0)

/* Files in the test's folder. Failing to write or read one fails the test. */
void test_write_file(const char *path, const char *text);

/* The text is valid until the next call. */
const char *test_read_file(const char *path);

#define ASSERT_VEC(actual, expected_x, expected_y, tolerance)                              \
    do {                                                                                   \
        const Vec vec_found = (actual);                                                    \
        ck_assert_msg(vec_distance(vec_found, vec(expected_x, expected_y)) <= (tolerance), \
                      "%s is (%.17g, %.17g)", #actual, vec_found.x, vec_found.y);          \
    } while (0)
