#include "room/guest.h"

#include "os/descriptor.h"
#include "os/file.h"
#include "os/stream.h"

#include <string.h>

enum { MOST_FRAME_BYTES = 65536, MOST_PENDING_BYTES = 16384, LINES_AT_ONCE = 20000 };

void guest_close(Guest *guest)
{
    descriptor_close(&guest->fd);
    buffer_free(&guest->received);
    buffer_free(&guest->pending);
    buffer_free(&guest->frame);
    live_game_close(&guest->live);
}

void guest_request(Guest *guest, Request request)
{
    if (guest->pending.size < MOST_PENDING_BYTES)
        message_write_request(request, &guest->pending);
    stream_send(guest->fd, &guest->pending);
}

static bool take_line(Guest *guest, const char *line, Error *error)
{
    if (strcmp(line, MESSAGE_FRAME_END) != 0) {
        buffer_put(&guest->frame, line);
        buffer_put(&guest->frame, "\n");
        return guest->frame.size < MOST_FRAME_BYTES ||
               error_set(error, "the host sent an oversized frame");
    }
    const bool read = message_read_frame(file_source("the host", &guest->frame), &guest->live,
                                         &guest->lobby, error);
    buffer_clear(&guest->frame);
    guest->changed = true;
    return read;
}

bool guest_advance(Guest *guest, double now, Error *error)
{
    for (; game_clock_due(&guest->live.clock, now); game_clock_count(&guest->live.clock))
        effects_advance(&guest->live.effects);
    stream_send(guest->fd, &guest->pending);
    for (int i = 0; i < LINES_AT_ONCE; i++) {
        char line[MESSAGE_LINE_SIZE];
        const StreamStatus status = stream_line(guest->fd, &guest->received, line, sizeof line);
        if (status == STREAM_WAITING)
            break;
        if (status != STREAM_OK) {
            descriptor_close(&guest->fd);
            return error_set(error, "the host has left the game");
        }
        if (!take_line(guest, line, error))
            return false;
    }
    return true;
}

void guest_add_polls(const Guest *guest, PollSet *polls)
{
    poll_set_read(polls, guest->fd);
    poll_set_write(polls, guest->pending.size > 0 ? guest->fd : -1);
}
