#include "cli/headless.h"

#include "games/registry.h"
#include "os/descriptor.h"
#include "os/file.h"
#include "store/replay.h"
#include "text/utf8.h"

#include <errno.h>
#include <stdio.h>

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
    registry_default()->maps->generate(options_seed(arguments), &text);
    return headless_print(&text, error);
}

bool headless_check_replay(const char *path, Error *error)
{
    Buffer text = {0};
    Buffer verdict = {0};
    Replay replay = {0};
    char name[FILE_PATH_SIZE];
    utf8_format(name, sizeof name, "%s", path);
    const bool valid = file_read(path, &text, error) &&
                       replay_open(&replay, file_source(path, &text), error) &&
                       replay_check(&replay, error);
    if (valid)
        buffer_printf(&verdict, "%s: ok, %ld tick%s of %s and the result agree\n", name,
                      replay.tick, plural(replay.tick), replay.session.game->name);
    replay_close(&replay);
    buffer_free(&text);
    return valid && headless_print(&verdict, error);
}
