/* A static library does not stop a call in the wrong direction, so this holds the #include lines
 * of src/ to the map in src/README.md. */
#include "support/test.h"
#include "text/utf8.h"

#include <ftw.h>
#include <stdio.h>

enum { NAME_SIZE = 96, MAX_INCLUDES = 4096, MAX_MODULES = 512 };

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
    {"arcade/", "engine/ text/ games/ os/ play/ store/ room/"},
    {"ui/", "engine/ text/ games/ os/ play/ store/ room/ arcade/"},
    {"cli/", "engine/ text/ games/ os/ play/ contest/ store/ room/ arcade/ ui/"},
};

/* Outside os/ only ISO C is open, and to the layers that do no I/O only a part of it; stdio.h is
 * there for snprintf. */
static const char PURE_HEADERS[] = "<assert.h> <ctype.h> <errno.h> <float.h> <inttypes.h> "
                                   "<limits.h> <math.h> <stdarg.h> <stdbool.h> <stddef.h> "
                                   "<stdint.h> <stdio.h> <stdlib.h> <string.h>";
static const char OTHER_ISO_HEADERS[] = "<locale.h> <signal.h> <stdalign.h> <time.h> <wchar.h>";
enum { PURE_LAYERS = 3 };

typedef struct {
    char file[NAME_SIZE];
    char header[NAME_SIZE]; /* ours has lost its quotes, and a system's keeps its brackets */
} Include;

static Include includes[MAX_INCLUDES];
static int include_count;

static void add_include(const char *file, const char *header)
{
    REQUIRE(include_count < MAX_INCLUDES, "raise MAX_INCLUDES");
    Include *include = &includes[include_count++];
    header += header[0] == '"';
    utf8_format(include->file, NAME_SIZE, "%s", file);
    utf8_format(include->header, NAME_SIZE, "%.*s", (int)strcspn(header, "\""), header);
}

static int scan_file(const char *path, const struct stat *status, int kind)
{
    (void)status;
    const char *extension = strrchr(path, '.');
    if (kind != FTW_F || !extension ||
        (strcmp(extension, ".c") != 0 && strcmp(extension, ".h") != 0))
        return 0;
    for (const char *at = test_read_file(path); (at = strchr(at, '#')); at++) {
        char header[NAME_SIZE];
        if (sscanf(at, "# include %95s", header) == 1)
            add_include(path + strlen(SOURCES), header);
    }
    return 0;
}

static void scan_sources(void)
{
    ck_assert_int_eq(ftw(SOURCES, scan_file, 8), 0);
    ck_assert_int_gt(include_count, 100);
}

static int layer_of(const char *path)
{
    for (int layer = 0; layer < COUNT_OF(LAYERS); layer++)
        if (strstr(path, LAYERS[layer][0]) == path)
            return layer;
    ck_abort_msg("%s is in no layer", path);
    return 0;
}

static bool keeps_to_layers(const char *file, const char *header)
{
    const int layer = layer_of(file);
    if (header[0] != '<') {
        const int used = layer_of(header);
        return used == layer || strstr(LAYERS[layer][1], LAYERS[used][0]);
    }
    if (strstr(header, "curses") || strstr(header, "term.h"))
        return strcmp(file, "ui/display.c") == 0 || strcmp(file, "ui/terminfo.c") == 0;
    if (strcmp(header, "<sqlite3.h>") == 0)
        return strcmp(file, "arcade/database.c") == 0;
    if (strcmp(header, "<getopt.h>") == 0)
        return strcmp(file, "cli/options.c") == 0;
    return strstr(file, "os/") == file || strstr(PURE_HEADERS, header) ||
           (layer >= PURE_LAYERS && strstr(OTHER_ISO_HEADERS, header));
}

TEST(no_file_includes_from_a_layer_that_it_may_not_use)
{
    ck_assert(!keeps_to_layers("play/session.c", "store/save.h"));
    ck_assert(!keeps_to_layers("games/game.c", "<time.h>"));
    ck_assert(!keeps_to_layers("store/save.c", "<unistd.h>"));
    scan_sources();
    for (const Include *each = includes; each < includes + include_count; each++)
        REQUIRE(keeps_to_layers(each->file, each->header), "%s may not include %s", each->file,
                each->header);
}

static bool keeps_out_of_games(const char *file, const char *header)
{
    const char *folder_end = strstr(header, "games/") == header ? strchr(header + 6, '/') : NULL;
    return !folder_end || strcmp(file, "games/registry.c") == 0 ||
           strncmp(file, header, (size_t)(folder_end + 1 - header)) == 0;
}

TEST(only_the_registry_includes_a_header_from_a_games_folder)
{
    ck_assert(!keeps_out_of_games("ui/screens/menu.c", "games/duel/duel.h"));
    ck_assert(!keeps_out_of_games("games/bounce/draw.c", "games/duel/draw.h"));
    scan_sources();
    for (const Include *each = includes; each < includes + include_count; each++)
        REQUIRE(keeps_out_of_games(each->file, each->header), "%s may not include %s", each->file,
                each->header);
}

/* A module is a header and the .c file of the same name. */
static char modules[MAX_MODULES][NAME_SIZE];
static int module_count;

static int module_of(const char *path)
{
    char name[NAME_SIZE];
    utf8_format(name, sizeof name, "%.*s", (int)strcspn(path, "."), path);
    for (int i = 0; i < module_count; i++)
        if (strcmp(modules[i], name) == 0)
            return i;
    REQUIRE(module_count < MAX_MODULES, "raise MAX_MODULES");
    memcpy(modules[module_count], name, sizeof name);
    return module_count++;
}

/* The modules that lead back to themselves, by Warshall's closure; empty if there are none. */
static const char *modules_in_cycles(void)
{
    static bool reaches[MAX_MODULES][MAX_MODULES];
    static char found[1024];
    for (const Include *each = includes; each < includes + include_count; each++) {
        const int from = module_of(each->file);
        const int to = module_of(each->header);
        reaches[from][to] = from != to;
    }
    for (int via = 0; via < module_count; via++)
        for (int from = 0; from < module_count; from++)
            for (int to = 0; reaches[from][via] && to < module_count; to++)
                reaches[from][to] = reaches[from][to] || reaches[via][to];
    for (int i = 0; i < module_count; i++)
        if (reaches[i][i])
            utf8_append(found, sizeof found, " %s", modules[i]);
    return found;
}

TEST(no_modules_include_each_other_in_a_cycle)
{
    scan_sources();
    ck_assert_str_eq(modules_in_cycles(), "");
}

TEST(a_cycle_is_found_through_c_files_too)
{
    add_include("ui/a.c", "\"ui/a.h\"");
    add_include("ui/a.c", "\"ui/b.h\"");
    add_include("ui/b.h", "\"ui/c.h\"");
    add_include("ui/c.c", "\"ui/a.h\"");
    add_include("ui/d.c", "\"ui/a.h\"");
    ck_assert_str_eq(modules_in_cycles(), " ui/a ui/b ui/c");
}
