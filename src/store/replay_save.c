#include "store/replay_save.h"

#include "store/game_lines.h"

#include <string.h>

/* Unset for a name that may be a program's. */
static Pilot pilot_named(const Game *game, const char *name)
{
    const char *colon = strrchr(name, ':');
    const bool guarded = strncmp(name, "guard:", strlen("guard:")) == 0;
    const BuiltinPilot *builtin = game_find_pilot(game, guarded ? colon + 1 : name);
    Pilot pilot = {0};
    if (builtin) {
        pilot = pilot_builtin(builtin);
        pilot.guarded = guarded;
    } else if (!game->contest || strcmp(name, PILOT_PERSON_NAME) == 0) {
        pilot = pilot_person(true, true);
    }
    return pilot;
}

bool replay_save_session(const Replay *replay, Session *session, Error *error)
{
    const Session *played = &replay->session;
    const Game *game = played->game;
    Buffer text = {0};
    Reader reader;
    Setup setup = {game, .revision = played->revision, .seat_count = played->seat_count,
                   .stored = &reader};
    schema_write(game->schema, played->state, &text);
    reader_start(&reader, (Source){"the replay", buffer_text(&text), text.size}, error);
    reader.version = GAME_FORMAT_VERSION;
    for (int seat = 0; seat < played->seat_count; seat++)
        setup.pilots[seat] = pilot_named(game, played->seats[seat].name);
    const bool started = session_start(session, &setup, error);
    buffer_free(&text);
    for (int seat = 0; started && seat < played->seat_count; seat++) {
        session->seats[seat].stand_in = setup.pilots[seat].kind == PILOT_UNSET;
        if (setup.pilots[seat].kind == PILOT_PERSON)
            memcpy(session->seats[seat].name, played->seats[seat].name, SEAT_NAME_SIZE);
    }
    session->reseated = true;
    return started;
}
