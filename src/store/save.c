#include "store/save.h"

#include "games/registry.h"
#include "os/atomic_file.h"
#include "os/date.h"
#include "play/attempt.h"
#include "store/game_lines.h"

#include <ctype.h>
#include <string.h>

enum { MAX_COUNT = 999999999 };

static const char PROGRAM[] = "program";
static const char RESEATED[] = "reseated";
static const char NAME[] = "name";
static const char MISSION_END[] = "\nend-of-mission";

/* Says what is being tried, and how far the try has come. */
static void write_attempt(const Attempt *attempt, Buffer *out)
{
    if (attempt->date) {
        buffer_printf(out, "daily %d %s %s\n", attempt->date,
                      choice_switch_name(attempt->on_the_day), DAILY_RULES[attempt->kind].name);
    } else {
        buffer_put(out, "mission");
        buffer_word(out, attempt->name);
        buffer_printf(out, " %s\n", choice_switch_name(attempt->in_campaign));
    }
    buffer_printf(out, "counts %d %d %d %d %s %s\n", attempt->counts.ticks, attempt->counts.guard,
                  attempt->counts.target, attempt->step, choice_switch_name(attempt->guard_active),
                  choice_switch_name(attempt->target_active));
    if (!attempt->date)
        buffer_printf(out, "usage %d %d %d %d\n", attempt->counts.keys, attempt->last_key,
                      attempt->counts.engine_ticks, attempt->errand_ticks);
}

void save_write(const Session *session, Buffer *out)
{
    const Attempt *attempt = session->attempt;
    const bool trying = attempt && attempt->status == ATTEMPT_RUNNING;
    buffer_printf(out, "spaceballs-save %d\n", GAME_FORMAT_VERSION);
    game_header_write(session, out);
    schema_write(session->game->schema, session->state, out);
    if (session->reseated)
        buffer_printf(out, "%s\n", RESEATED);
    if (trying)
        write_attempt(attempt, out);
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
    if (trying &&
        !attempt->date) /* so that the save opens whatever becomes of the mission's file */
        buffer_printf(out, "%s%s\n", attempt->file.text, MISSION_END);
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

/* Moves to the next line if that has the keyword. */
static bool next_is(Reader *reader, const char *keyword)
{
    if (!reader_next(reader))
        return false;
    if (reader_is(reader, keyword))
        return true;
    reader_back(reader);
    return false;
}

/* Only a person who played in a room has a name. */
static bool read_name(Reader *reader, char name[SEAT_NAME_SIZE])
{
    if (reader->version >= 4 && next_is(reader, NAME) && reader_form(reader, "name NAME"))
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

/* A daily has no goal that needs these counts. */
static bool read_usage(Reader *reader, Attempt *saved)
{
    return reader->version < 8 || saved->date ||
           (reader_expect(reader, "usage KEYS LAST-KEY ENGINE ERRAND") &&
            reader_int(reader, 1, "the count", 0, MAX_COUNT, &saved->counts.keys) &&
            reader_int(reader, 2, "the key", -1, MAX_ACTIONS - 1, &saved->last_key) &&
            reader_int(reader, 3, "the ticks", 0, MAX_COUNT, &saved->counts.engine_ticks) &&
            reader_int(reader, 4, "the ticks", 0, ERRAND_TICKS, &saved->errand_ticks));
}

/* Before version 8 every daily was nine fuel, whatever its date. */
static bool read_daily(Reader *reader, Attempt *saved)
{
    const bool has_kind = reader->version >= 8;
    const char *names[DAILY_KIND_COUNT + 1];
    int kind = DAILY_NINE_FUEL;
    for (int i = 0; i <= DAILY_KIND_COUNT; i++)
        names[i] = DAILY_RULES[i].name;
    if (!reader_form(reader, has_kind ? "daily DATE ON-THE-DAY KIND" : "daily DATE ON-THE-DAY") ||
        !reader_int(reader, 1, "the date", DATE_FIRST, DATE_LAST, &saved->date) ||
        !reader_switch(reader, 2, "switch", &saved->on_the_day) ||
        (has_kind && !reader_choice(reader, 3, "kind of daily", names, &kind)))
        return false;
    if (!date_exists(saved->date))
        return reader_fail(reader, "there is no day %d; expected one such as 20240229",
                           saved->date);
    const DailyKind usual = daily_on(saved->date).kind;
    saved->kind = (DailyKind)kind;
    return saved->kind == usual || saved->kind == DAILY_NINE_FUEL ||
           reader_fail(reader, "the daily of %d is not %s; expected %s", saved->date, names[kind],
                       names[usual]);
}

/* Leaves `saved` zeroed if the save is of a plain game. */
static bool read_attempt(Reader *reader, Attempt *saved)
{
    if (next_is(reader, "daily")) {
        if (!read_daily(reader, saved))
            return false;
    } else if (next_is(reader, "mission")) {
        if (!reader_form(reader, "mission NAME IN-CAMPAIGN") ||
            !reader_switch(reader, 2, "switch", &saved->in_campaign))
            return false;
        reader_text(reader, 1, saved->name, sizeof saved->name);
        saved->file.name = saved->name;
    } else {
        return !reader->failed;
    }
    return reader_expect(reader, "counts TICKS GUARD TARGET STEP GUARD-ACTIVE TARGET-ACTIVE") &&
           reader_int(reader, 1, "the ticks", 0, MAX_COUNT, &saved->counts.ticks) &&
           reader_int(reader, 2, "the count", 0, MAX_COUNT, &saved->counts.guard) &&
           reader_int(reader, 3, "the count", 0, MAX_COUNT, &saved->counts.target) &&
           reader_int(reader, 4, "the step", 0, MISSION_MAX_STEPS, &saved->step) &&
           reader_switch(reader, 5, "switch", &saved->guard_active) &&
           reader_switch(reader, 6, "switch", &saved->target_active) && read_usage(reader, saved);
}

/* The mission's file is all that is left of the save, but for the last line. */
static Attempt *read_mission(Reader *reader, const Attempt *saved)
{
    const size_t mark = strlen(MISSION_END);
    Source file = reader_rest(reader);
    while (file.size > 0 && isspace((unsigned char)file.text[file.size - 1]))
        file.size--;
    if (file.size < mark || memcmp(file.text + file.size - mark, MISSION_END, mark) != 0) {
        reader_fail(reader, "the mission that follows is cut short; expected more, up to `%s`",
                    MISSION_END + 1);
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
    attempt->on_the_day = saved->on_the_day;
    attempt->counts = saved->counts;
    attempt->step = saved->step;
    attempt->last_key = saved->last_key;
    attempt->errand_ticks = saved->errand_ticks;
    attempt->guard_active = saved->guard_active;
    attempt->target_active = saved->target_active;
    return (attempt->mission->setup.game == session->game &&
            session_people(session) == seat_bit(0)) ||
           reader_fail(reader, "the mission does not go with the game; expected %s, for one person",
                       attempt->mission->setup.game->name);
}

static bool read_own(Session *session, Reader *reader)
{
    Setup setup;
    Attempt saved = {0};
    if (!reader_header(reader, "save", GAME_FORMAT_VERSION, true) ||
        !game_header_read(reader, &setup) || !session_start(session, &setup, reader->error))
        return false;
    session->reseated = next_is(reader, RESEATED);
    bool read = reader->version < 6 || read_attempt(reader, &saved);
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
