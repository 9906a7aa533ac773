#include "os/capture.h"

#include "os/descriptor.h"
#include "os/extras.h"

#include <unistd.h>

enum { CHUNK_BYTES = 8192 };

bool capture_open(Capture *capture)
{
    int ends[2];
    if (!descriptor_pipe(ends))
        return false;
    *capture = (Capture){fdopen(ends[1], "w"), ends[1], ends[0], extras_pipe_size(ends[0])};
    descriptor_set_nonblocking(ends[0]);
    if (!capture->stream) {
        descriptor_close(&ends[0]);
        descriptor_close(&ends[1]);
    }
    return capture->stream != NULL;
}

void capture_close(Capture *capture)
{
    fclose(capture->stream);
    descriptor_close(&capture->read_fd);
}

void capture_collect(const Capture *capture, Buffer *out)
{
    char chunk[CHUNK_BYTES];
    fflush(capture->stream);
    for (ssize_t count = CHUNK_BYTES; count == CHUNK_BYTES;) {
        count = read(capture->read_fd, chunk, sizeof chunk);
        if (out && count > 0)
            buffer_add(out, chunk, (size_t)count);
    }
}
