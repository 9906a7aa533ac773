#include "cli/dispatch.h"
#include "os/descriptor.h"
#include "os/signals.h"

#include <stdio.h>
#include <stdlib.h>

enum { EXIT_USAGE = 2 };

int main(int argc, char **argv)
{
    Error error = {0};
    descriptor_plug_standard_streams();
    signals_survive_writes();
    bool done = dispatch_command(argc, argv, &error);
    if (done && (fflush(stdout) != 0 || ferror(stdout)))
        done = error_system(&error, "standard output");
    if (!done && error.message[0])
        fprintf(stderr, "spaceballs: %s\n", error.message);
    signals_die_if_fatal();
    if (done)
        return EXIT_SUCCESS;
    return error.usage ? EXIT_USAGE : EXIT_FAILURE;
}
