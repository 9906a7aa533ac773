#include "store/save.h"

#include "os/atomic_file.h"

enum { MOST_PILOTS = 16 };

static const char PROGRAM[] = "program";

static const char *position(bool on)
{
    return on ? "on" : "off";
}

void save_write(const Session *session, Buffer *out)
{
    const Game *game = session->game;
    buffer_printf(out, "spaceballs-save %d\ngame %s\n", SAVE_FORMAT_VERSION, game->name);
    schema_write(game->schema, session->state, out);
    for (int seat = 0; seat < game->seat_count; seat++) {
        const Seat *place = &session->seats[seat];
        const Pilot *pilot = &place->pilot;
        /* A stand-in stays one, or beating it would count as beating that pilot from the start. */
        const bool program = place->stand_in || pilot_is_program(pilot);
        const char *name = pilot->kind == PILOT_BUILTIN ? pilot->builtin->name : PILOT_PERSON_NAME;
        buffer_printf(out, "pilot %s %s %s %s %s\n", program ? PROGRAM : name,
                      position(pilot->guarded), position(pilot->aim), position(place->used_guard),
                      position(place->used_aim));
        schema_write(program ? NULL : session_memory_schema(session, seat), place->memory, out);
    }
}

static bool read_pilot(Reader *reader, const Game *game, Pilot *pilot, bool *stand_in)
{
    const char *names[MOST_PILOTS] = {PILOT_PERSON_NAME};
    int count = 1;
    int chosen = 0;
    for (; game->pilots[count - 1]; count++)
        names[count] = game->pilots[count - 1]->name;
    names[count] = game->protocol ? PROGRAM : NULL;
    if (!reader_expect(reader, "pilot NAME GUARD AIM USED-GUARD USED-AIM") ||
        !reader_choice(reader, 1, "pilot", names, &chosen))
        return false;
    *stand_in = chosen == count;
    *pilot = chosen == 0 ? pilot_person(false, false)
                         : pilot_builtin(game->pilots[*stand_in ? 0 : chosen - 1]);
    return reader_switch(reader, 2, "switch", &pilot->guarded) &&
           reader_switch(reader, 3, "switch", &pilot->aim);
}

static bool read_seat(Reader *reader, Session *session, int seat)
{
    Seat *place = &session->seats[seat];
    Pilot pilot;
    bool stand_in = false;
    if (!read_pilot(reader, session->game, &pilot, &stand_in) ||
        !session_seat(session, seat, pilot, reader->error))
        return false;
    place->stand_in = stand_in;
    return reader_switch(reader, 4, "switch", &place->used_guard) &&
           reader_switch(reader, 5, "switch", &place->used_aim) &&
           schema_read(stand_in ? NULL : session_memory_schema(session, seat), place->memory,
                       reader);
}

static bool read_own(Session *session, Reader *reader)
{
    const Game *game =
        reader_header(reader, "save", SAVE_FORMAT_VERSION, true) ? game_read_name(reader) : NULL;
    bool read = game && session_open(session, game, reader->error) &&
                schema_read(game->schema, session->state, reader);
    for (int seat = 0; read && seat < game->seat_count; seat++)
        read = read_seat(reader, session, seat);
    return read && reader_expect_nothing(reader);
}

bool save_read(Session *session, Source source, Error *error)
{
    Reader reader = {0};
    *session = (Session){0};
    for (const Game *const *game = GAMES; *game && !reader.failed; game++) {
        if (!(*game)->import)
            continue;
        reader_start(&reader, source, error);
        if (session_open(session, *game, error) && (*game)->import(session->state, &reader) &&
            session_seat(session, 0, pilot_person(false, false), error))
            return true;
        session_close(session);
    }
    if (reader.failed)
        return false;
    reader_start(&reader, source, error);
    if (read_own(session, &reader))
        return true;
    session_close(session);
    return false;
}

bool save_store(const Session *session, const char *path, Error *error)
{
    Buffer text = {0};
    save_write(session, &text);
    const bool stored = atomic_file_write(path, &text, error);
    buffer_free(&text);
    return stored;
}

bool save_load(Session *session, const char *path, Error *error)
{
    Buffer text = {0};
    *session = (Session){0};
    const bool loaded =
        file_read(path, &text, error) && save_read(session, file_source(path, &text), error);
    buffer_free(&text);
    return loaded;
}

bool save_is_sound(const char *path)
{
    Session session;
    Error ignored;
    const bool sound = save_load(&session, path, &ignored);
    session_close(&session);
    return sound;
}
