#include "cli/headless.h"

#include "games/registry.h"
#include "os/descriptor.h"
#include "os/file.h"
#include "os/terminal.h"
#include "store/replay_json.h"
#include "text/utf8.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { PRINT_BYTES = 65536 };

bool headless_print(Buffer *text, Error *error)
{
    const bool printed = !text->failed && file_write_all(DESCRIPTOR_OUTPUT, text->data, text->size);
    if (!printed && errno == EPIPE)
        *error = (Error){0};
    else if (!printed)
        error_system(error, "standard output");
    buffer_free(text);
    return printed;
}

int headless_columns(void)
{
    int columns = 0;
    int rows = 0;
    terminal_size_of(DESCRIPTOR_OUTPUT, &columns, &rows);
    return columns;
}

/* Appends one line, without its end, and indents the lines that continue it alike. */
static void put_wrapped(const char *line, int columns, Buffer *out)
{
    const int indent = (int)strspn(line, " ");
    int column = indent;
    buffer_add(out, line, (size_t)indent);
    for (const char *word = line + indent; *word;) {
        const char *end = word;
        int width = 0;
        for (; *end && *end != ' '; width++)
            utf8_next(&end);
        if (column > indent && column + 1 + width > columns) {
            buffer_printf(out, "\n%*s", indent, "");
            column = indent;
        }
        buffer_printf(out, "%s%.*s", column > indent ? " " : "", (int)(end - word), word);
        column += (column > indent) + width;
        word = end + (*end == ' ');
    }
}

bool headless_print_wrapped(Buffer *text, Error *error)
{
    const int columns = headless_columns();
    Buffer wrapped = {.failed = text->failed};
    if (columns == 0 || buffer_text(text)[0] == '{')
        return headless_print(text, error);
    for (char *line = text->data, *end; line && (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        if (strstr(line + strspn(line, " "), "  ")) /* only a table has two spaces in a row */
            buffer_put(&wrapped, line);
        else
            put_wrapped(line, columns, &wrapped);
        buffer_put(&wrapped, "\n");
    }
    buffer_free(text);
    return headless_print(&wrapped, error);
}

void headless_warn(const Warnings *warnings)
{
    const int more = warnings->count - WARNINGS_KEPT;
    for (int i = 0; i < int_min(warnings->count, WARNINGS_KEPT); i++)
        fprintf(stderr, "spaceballs: warning: %s\n", warnings->first[i].message);
    if (more > 0)
        fprintf(stderr, "spaceballs: and %d more warning%s\n", more, plural(more));
}

bool headless_arena(const Arguments *arguments, Error *error)
{
    Buffer text = {0};
    registry_game_with(CAPABILITY_CONTEST)->maps->generate(options_seed(arguments), &text);
    return headless_print(&text, error);
}

static bool print_verdict(Replay *replay, const char *path, Error *error)
{
    Buffer verdict = {0};
    char name[FILE_PATH_SIZE];
    if (!replay_check(replay, error))
        return false;
    utf8_format(name, sizeof name, "%s", path);
    buffer_printf(&verdict, "%s: ok, %ld tick%s of %s and the result agree\n", name, replay->tick,
                  plural(replay->tick), replay->session.game->name);
    return headless_print(&verdict, error);
}

/* Prints a line of JSON for each tick. A damaged replay is printed up to the damage, and then
 * fails. */
static bool print_ticks(Replay *replay, Error *error)
{
    Buffer lines = {0};
    while (replay_step(replay)) {
        replay_json_write(replay, &lines);
        if (lines.size >= PRINT_BYTES && !headless_print(&lines, error))
            return false;
    }
    return headless_print(&lines, error) && replay_check(replay, error);
}

static bool print_replay(const char *path, bool json, Error *error)
{
    Replay replay;
    const bool done = replay_load(&replay, path, error) &&
                      (json ? print_ticks(&replay, error) : print_verdict(&replay, path, error));
    replay_close(&replay);
    return done;
}

bool headless_try_each(char *const *paths, int count, PathAction action, void *context,
                       Error *error)
{
    bool all_done = true;
    for (int i = 0; i < count; i++) {
        Error fault;
        if (action(context, paths[i], &fault))
            continue;
        if (!all_done && error->message[0])
            fprintf(stderr, "spaceballs: %s\n", error->message);
        *error = fault;
        all_done = false;
    }
    return all_done;
}

static bool check_replay(void *context, const char *path, Error *error)
{
    (void)context;
    return print_replay(path, false, error);
}

bool headless_replay(const Arguments *arguments, Error *error)
{
    if (!arguments->text[OPTION_JSON])
        return headless_try_each(arguments->words, arguments->word_count, check_replay, NULL,
                                 error);
    if (arguments->word_count > 1)
        return error_usage(error, "--json prints one replay; found %d", arguments->word_count);
    return print_replay(arguments->words[0], true, error);
}
