#include "store/save.h"

#include "games/registry.h"
#include "os/atomic_file.h"
#include "play/attempt.h"
#include "play/score_challenge.h"
#include "store/game_lines.h"

#include <ctype.h>
#include <string.h>

static const char PROGRAM[] = "program";
static const char RESEATED[] = "reseated";
static const char RECEIVED[] = "received";
static const char CHALLENGE[] = "challenge";
static const char NAME[] = "name";

void save_write(const Session *session, Buffer *out)
{
    const Attempt *attempt = session->attempt;
    const bool trying = attempt && attempt->status == ATTEMPT_RUNNING;
    buffer_printf(out, "spaceballs-save %d\n", GAME_FORMAT_VERSION);
    game_header_write(session, out);
    schema_write(session->game->schema, session->state, out);
    if (session->received || session->reseated)
        buffer_printf(out, "%s\n", session->received ? RECEIVED : RESEATED);
    if (trying)
        attempt_lines_write(attempt, out);
    if (session_is_challenge(session)) {
        buffer_printf(out, "%s %d", CHALLENGE, session->to_beat.score);
        buffer_word(out, session->to_beat.by);
        buffer_put(out, "\n");
    }
    for (int seat = 0; seat < session->seat_count; seat++) {
        const Seat *place = &session->seats[seat];
        const Pilot *pilot = &place->pilot;
        /* A stand-in stays one, or beating it would count as beating that pilot from the start. */
        const bool program = place->replaces_program || pilot->kind == PILOT_PROGRAM;
        const char *name = pilot->kind == PILOT_BUILTIN ? pilot->builtin->name : PILOT_PERSON_NAME;
        if (pilot->kind == PILOT_PERSON && strcmp(place->name, PILOT_PERSON_NAME) != 0) {
            buffer_put(out, NAME);
            buffer_word(out, place->name);
            buffer_put(out, "\n");
        }
        buffer_printf(out, "pilot %s %s %s %s %s %s\n", program ? PROGRAM : name,
                      choice_switch_name(pilot->guarded), choice_switch_name(pilot->aim),
                      choice_switch_name(place->used_guard), choice_switch_name(place->used_aim),
                      TARGET_USE_NAMES[place->target_use]);
        schema_write(program ? NULL : session_memory_schema(session, seat), place->memory, out);
    }
    if (trying) /* so that the save opens whatever becomes of the mission's file */
        mission_file_write(attempt, out);
}

static bool read_pilot(Reader *reader, const Game *game, Pilot *pilot, bool *replaces_program)
{
    const char *names[GAME_MAX_PILOTS + 3] = {PILOT_PERSON_NAME};
    const int count = 1 + game_pilot_names(game, names + 1);
    int chosen = 0;
    names[count] = game->contest ? PROGRAM : NULL;
    if (!reader_expect(reader, reader->version < 3
                                   ? "pilot NAME GUARD AIM USED-GUARD USED-AIM"
                                   : "pilot NAME GUARD AIM USED-GUARD USED-AIM FLOWN") ||
        !reader_choice(reader, 1, "pilot", names, &chosen))
        return false;
    *replaces_program = chosen == count;
    if (chosen == 0)
        *pilot = pilot_person(false, false);
    else
        *pilot = pilot_builtin(game->pilots[*replaces_program ? 0 : chosen - 1]);
    return reader_switch(reader, 2, "switch", &pilot->guarded) &&
           reader_switch(reader, 3, "switch", &pilot->aim);
}

/* What a built-in pilot remembers is a cache, so that the pilot is free to change. The `end` that
 * closes it is the save's own, and must be there. */
static bool read_cache(Reader *reader, Session *session, int seat)
{
    static const char *const bounds[] = {"end", "pilot", NULL};
    const ReaderPosition start = reader->end;
    if (schema_read(session_memory_schema(session, seat), session->seats[seat].memory, reader))
        return true;
    session_clear_memory(session, seat);
    reader->end = start;
    reader->failed = false;
    if (!reader_skip_to(reader, bounds))
        return reader_fail(reader, "the file is cut short here; expected more, up to `end`");
    return reader_is(reader, "end") || reader_fail(reader, "found `pilot`; expected `end`");
}

/* Only a person who played in a room has a name. */
static bool read_name(Reader *reader, char name[SEAT_NAME_SIZE])
{
    if (reader->version >= 4 && game_line_follows(reader, NAME) && reader_form(reader, "name NAME"))
        reader_text(reader, 1, name, SEAT_NAME_SIZE);
    return !reader->failed;
}

static bool read_seat(Reader *reader, Session *session, int seat)
{
    Seat *place = &session->seats[seat];
    Pilot pilot;
    bool replaces_program = false;
    int target_use = TARGET_UNKNOWN;
    char name[SEAT_NAME_SIZE] = "";
    if (!read_name(reader, name) || !read_pilot(reader, session->game, &pilot, &replaces_program) ||
        !session_seat(session, seat, pilot, reader->error) ||
        !reader_switch(reader, 4, "switch", &place->used_guard) ||
        !reader_switch(reader, 5, "switch", &place->used_aim) ||
        (reader->version >= 3 &&
         !reader_choice(reader, 6, "way to fly", TARGET_USE_NAMES, &target_use)))
        return false;
    place->target_use = (TargetUse)target_use;
    place->replaces_program = replaces_program;
    if (pilot.kind == PILOT_BUILTIN)
        return read_cache(reader, session, seat);
    if (name[0])
        memcpy(place->name, name, sizeof name);
    return schema_read(session_memory_schema(session, seat), place->memory, reader);
}

/* The mission's file is all that is left of the save, but for the last line. */
static Attempt *read_mission(Reader *reader, const Attempt *saved)
{
    static const char end[] = "\n" MISSION_FILE_END;
    const size_t mark = strlen(end);
    Source file = reader_rest(reader);
    while (file.size > 0 && isspace((unsigned char)file.text[file.size - 1]))
        file.size--;
    if (file.size < mark || memcmp(file.text + file.size - mark, end, mark) != 0) {
        reader_fail(reader, "the mission that follows is cut short; expected more, up to `%s`",
                    MISSION_FILE_END);
        return NULL;
    }
    file.name = saved->name;
    file.size -= mark;
    Attempt *attempt = attempt_of_mission(file, saved->in_campaign, reader->error);
    if (!attempt)
        error_prefix(reader->error, "%s", reader->source.name);
    return attempt;
}

static bool restore_attempt(Reader *reader, const Attempt *saved, Session *session)
{
    if (saved->date && !reader_expect_nothing(reader))
        return false;
    Attempt *attempt = saved->date ? attempt_of_daily(attempt_daily(saved), reader->error)
                                   : read_mission(reader, saved);
    session->attempt = attempt;
    if (!attempt)
        return false;
    attempt_resume(attempt, saved);
    return (attempt->mission->setup.game == session->game &&
            session_people(session) == seat_bit(0)) ||
           reader_fail(reader, "the mission does not go with the game; expected %s, for one person",
                       attempt->mission->setup.game->name);
}

static bool read_challenge(Reader *reader, Session *session)
{
    char by[SCHEMA_TEXT_SIZE];
    int score = 0;
    Error why;
    if (!reader_form(reader, "challenge SCORE BY") ||
        !reader_int(reader, 1, "the score", 0, SCORE_CHALLENGE_MAX_SCORE, &score))
        return false;
    if (!score_challenge_has_lone_score(session, &why))
        return reader_fail(reader, "%s", why.message);
    reader_text(reader, 2, by, sizeof by);
    score_challenge_attach(session, score, by);
    return true;
}

static bool read_own(Session *session, Reader *reader)
{
    Setup setup;
    Attempt saved = {0};
    if (!reader_header(reader, "save", GAME_FORMAT_VERSION, true) ||
        !game_header_read(reader, &setup) || !session_start(session, &setup, reader->error))
        return false;
    session->received = game_line_follows(reader, RECEIVED);
    session->reseated = session->received || game_line_follows(reader, RESEATED);
    bool read = game_line_follows(reader, CHALLENGE)
                    ? read_challenge(reader, session)
                    : reader->version < 6 || attempt_lines_read(reader, &saved);
    for (int seat = 0; read && seat < session->seat_count; seat++)
        read = read_seat(reader, session, seat);
    if (read && (saved.date || saved.file.name))
        return restore_attempt(reader, &saved, session);
    return read && reader_expect_nothing(reader);
}

bool save_read(Session *session, Source source, Error *error)
{
    Reader reader = {0};
    *session = (Session){0};
    for (const Game *const *game = GAMES; *game && !reader.failed; game++) {
        if (!(*game)->import)
            continue;
        const Setup setup = {*game, (*game)->revision, .pilots = {pilot_person(false, false)}};
        reader_start_typed(&reader, source, error);
        if (session_start(session, &setup, error) && (*game)->import(session->state, &reader))
            return true;
        session_close(session);
    }
    if (reader.failed)
        return false;
    reader_start(&reader, source, error);
    if (read_own(session, &reader)) {
        session->tick = session_ticks_played(session);
        return true;
    }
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

bool save_is_valid(const char *path)
{
    Session session;
    Error ignored;
    const bool valid = save_load(&session, path, &ignored);
    session_close(&session);
    return valid;
}
