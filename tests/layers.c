/* A static library does not stop an upward call, so this holds the #include lines to the map. */
#include "support/test.h"
#include "text/util.h"

#include <ftw.h>
#include <stdio.h>

static const char SOURCES[] = SOURCE_ROOT "/src/";

/* Each layer, and the others that it may use. */
static const char *const LAYERS[][2] = {
    {"engine/", ""},
    {"text/", ""},
    {"games/", "engine/ text/"},
    {"os/", "text/"},
    {"play/", "engine/ text/ games/ os/"},
    {"contest/", "engine/ text/ games/ os/ play/"},
    {"store/", "engine/ text/ games/ os/ play/"},
    {"room/", "engine/ text/ games/ os/ play/ store/"},
    {"ui/", "engine/ text/ games/ os/ play/ store/ room/"},
    {"cli/", "engine/ text/ games/ os/ play/ contest/ store/ room/ ui/"},
};

/* The system headers open to the layers that do no I/O; stdio.h is there for snprintf. */
static const char PURE_HEADERS[] = "<assert.h> <ctype.h> <errno.h> <float.h> <inttypes.h> "
                                   "<limits.h> <math.h> <stdarg.h> <stdbool.h> <stddef.h> "
                                   "<stdint.h> <stdio.h> <stdlib.h> <string.h>";

enum { PURE_LAYERS = 3 };

static int includes_seen;

static int layer_of(const char *path)
{
    for (int layer = 0; layer < COUNT_OF(LAYERS); layer++)
        if (strstr(path, LAYERS[layer][0]) == path)
            return layer;
    ck_abort_msg("%s is in no layer", path);
    return 0;
}

static bool may_include(const char *file, const char *header)
{
    const int layer = layer_of(file);
    if (header[0] == '"') {
        const int used = layer_of(header + 1);
        return used == layer || strstr(LAYERS[layer][1], LAYERS[used][0]);
    }
    if (strstr(header, "curses") || strstr(header, "term.h"))
        return strcmp(file, "ui/display.c") == 0;
    return layer >= PURE_LAYERS || strstr(PURE_HEADERS, header);
}

static int check_file(const char *path, const struct stat *status, int kind)
{
    (void)status;
    const char *extension = strrchr(path, '.');
    if (kind != FTW_F || !extension ||
        (strcmp(extension, ".c") != 0 && strcmp(extension, ".h") != 0))
        return 0;
    const char *file = path + strlen(SOURCES);
    for (const char *at = test_read_file(path); (at = strchr(at, '#')); at++) {
        char header[128];
        if (sscanf(at, "# include %127s", header) == 1) {
            REQUIRE(may_include(file, header), "%s may not include %s", file, header);
            includes_seen++;
        }
    }
    return 0;
}

TEST(no_file_includes_from_a_layer_above_it)
{
    ck_assert_int_eq(ftw(SOURCES, check_file, 8), 0);
    ck_assert_int_gt(includes_seen, 100);
}
