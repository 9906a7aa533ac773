#include "cli/dispatch.h"
#include "os/signals.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { EXIT_USAGE = 2 };

/* A file opened in the place of a closed standard stream would get that stream's output. */
static void plug_closed_streams(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDONLY) != fd)
            return;
}

int main(int argc, char **argv)
{
    Error error = {0};
    plug_closed_streams();
    signals_survive_writes();
    bool done = dispatch_command(argc, argv, &error);
    if (done && (fflush(stdout) != 0 || ferror(stdout)))
        done = error_system(&error, "standard output");
    if (done)
        return EXIT_SUCCESS;
    if (error.message[0])
        fprintf(stderr, "spaceballs: %s\n", error.message);
    return error.usage ? EXIT_USAGE : EXIT_FAILURE;
}
