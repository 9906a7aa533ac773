#include "cli/headless.h"

#include "games/duel/arena.h"
#include "os/file.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

bool headless_print(Buffer *text, Error *error)
{
    const bool printed = !text->failed && file_write_all(STDOUT_FILENO, text->data, text->size);
    if (!printed && errno == EPIPE)
        *error = (Error){0};
    else if (!printed)
        error_system(error, "standard output");
    buffer_free(text);
    return printed;
}

bool headless_arena(const Subcommand *command, const Arguments *arguments, Error *error)
{
    const uint64_t seed = options_seed(arguments);
    Arena arena;
    Buffer text = {0};
    (void)command;
    arena_generate(&arena, seed);
    buffer_printf(&text, "spaceballs-arena %d\n# seed %" PRIu64 "\n", ARENA_FORMAT_VERSION, seed);
    arena_write(&arena, &text);
    return headless_print(&text, error);
}
