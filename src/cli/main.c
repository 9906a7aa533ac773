#include "cli/commands.h"
#include "cli/completion.h"
#include "os/descriptor.h"
#include "os/signals.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

int main(int argc, char **argv)
{
    Error error = {0};
    descriptor_open_standard_streams();
    signals_ignore_write_errors();
    const bool completing = argc > 2 && strcmp(argv[1], COMPLETION_COMMAND) == 0;
    bool done = completing ? completion_print(argv + 2, argc - 2, &error)
                           : commands_run(argc, argv, &error);
    if (done && (fflush(stdout) != 0 || ferror(stdout)))
        done = error_system(&error, "standard output");
    if (!done && error.message[0])
        fprintf(stderr, "spaceballs: %s\n", error.message);
    signals_die_if_fatal();
    if (done)
        return EXIT_SUCCESS;
    return error.usage ? EXIT_USAGE : EXIT_FAILURE;
}
