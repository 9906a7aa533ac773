#include "store/game_header.h"

#include "games/registry.h"

#include <limits.h>

void game_header_write(const Session *session, Buffer *out)
{
    buffer_printf(out, "game %s\nrevision %d\nseats %d\n", session->game->name, session->revision,
                  session->seat_count);
}

static bool read_revision(Reader *reader, Setup *setup)
{
    const Game *game = setup->game;
    if (!reader_expect(reader, "revision NUMBER") ||
        !reader_int(reader, 1, "the revision", 1, INT_MAX, &setup->revision))
        return false;
    return setup->revision <= game->revision ||
           reader_fail(reader, "revision %d of %s is from a newer spaceballs; expected at most %d",
                       setup->revision, game->name, game->revision);
}

bool game_header_read(Reader *reader, Setup *setup)
{
    const Game *game = NULL;
    if (!reader_expect(reader, "game NAME") || !registry_read(reader, 1, &game))
        return false;
    const GameSeats *seats = &game->seats;
    *setup = (Setup){game, .revision = 1, .seat_count = seats->usual, .stored = reader};
    if (reader->version == 1)
        return true;
    return read_revision(reader, setup) && reader_expect(reader, "seats COUNT") &&
           reader_int(reader, 1, "the number of seats", seats->least, seats->most,
                      &setup->seat_count);
}
