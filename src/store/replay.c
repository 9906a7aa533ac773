#include "store/replay.h"

#include "os/date.h"
#include "os/file.h"
#include "store/game_lines.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <assert.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_SPACING = 200 }; /* ticks between keyframes: closer seeks faster, in more memory */

void replay_hash(const Session *session, char out[REPLAY_TEXT_SIZE])
{
    snprintf(out, REPLAY_TEXT_SIZE, "%08" PRIx32, (uint32_t)session_hash(session));
}

void replay_result(const Session *session, long ticks, char out[REPLAY_TEXT_SIZE])
{
    const Game *game = session->game;
    const Outcome outcome = game->outcome(session->state);
    const char *winner = outcome.winner == NO_SEAT ? "nobody" : game->seats.names[outcome.winner];
    snprintf(out, REPLAY_TEXT_SIZE, "%ld %s %d %016" PRIx64, ticks,
             session_over(session) ? winner : "unfinished", outcome.score, session_hash(session));
}

static void free_keyframe(const Keyframe *frame)
{
    free(frame->state);
    free(frame->notes);
}

static void thin_keyframes(Replay *replay)
{
    for (int i = 0; i < REPLAY_KEYFRAMES; i++) {
        if (i % 2)
            free_keyframe(&replay->keyframes[i]);
        else
            replay->keyframes[i / 2] = replay->keyframes[i];
    }
    replay->keyframe_count = REPLAY_KEYFRAMES / 2;
    replay->spacing *= 2;
}

static void add_keyframe_if_due(Replay *replay)
{
    const Session *session = &replay->session;
    if (replay->tick != replay->keyframe_count * replay->spacing)
        return;
    if (replay->keyframe_count == REPLAY_KEYFRAMES)
        thin_keyframes(replay);
    Keyframe frame = {
        .state = malloc(session->game->state_size),
        .notes = session->notes ? malloc(sizeof *session->notes) : NULL,
        .revision = session->revision,
        .seat_count = session->seat_count,
        .round_tick = session->tick,
        .position = replay->reader.end,
    };
    if (!frame.state || (session->notes && !frame.notes)) {
        free_keyframe(&frame);
        return;
    }
    if (frame.notes)
        *frame.notes = *session->notes;
    if (session->attempt)
        frame.attempt = *session->attempt;
    memcpy(frame.state, session->state, session->game->state_size);
    memcpy(frame.commands, session->commands, sizeof frame.commands);
    replay->keyframes[replay->keyframe_count++] = frame;
}

/* Whether the file was cut short in the current line: it is the last, has no line ending, and is
 * not a complete result. */
static bool is_truncated(const Reader *reader)
{
    const Source *source = &reader->source;
    return reader->end.offset == source->size && !strchr("\r\n", source->text[source->size - 1]) &&
           !(reader_is(reader, "result") && reader->count == 5 && strlen(reader->words[4]) >= 16);
}

static bool fail_as_truncated(Replay *replay)
{
    if (replay->keyframe_count == 0)
        return reader_fail(&replay->reader, "the file is cut short before the first tick; "
                                            "expected more, up to `result`");
    return reader_fail(&replay->reader,
                       "the file is cut short after tick %ld; expected more, up to `result`",
                       replay->tick);
}

/* If the current line is truncated, replaces the reader's error by one that says so. Returns
 * false. */
static bool report_truncation(Replay *replay)
{
    if (!is_truncated(&replay->reader))
        return false;
    replay->reader.failed = false;
    return fail_as_truncated(replay);
}

/* Notes where the mission's file is, and moves past it. */
static bool find_mission_file(Reader *reader, Source *file)
{
    static const char *const end[] = {MISSION_FILE_END, NULL};
    const Source rest = reader_rest(reader);
    if (!reader_skip_to(reader, end))
        return reader_fail(reader, "the mission is cut short; expected more, up to `%s`", *end);
    file->text = rest.text;
    file->size = (size_t)(reader->source.text + reader->start.offset - rest.text);
    return true;
}

/* Before version 9, only the name of a replay's file said that it was a run of a daily. */
static void find_daily(Replay *replay, DailyId id)
{
    const char *path = replay->reader.source.name;
    if (!id.date && !(path && daily_parse_name(file_name_of(path), &id) && date_exists(id.date)))
        return;
    if (replay->session.game == daily_game(id.kind) &&
        replay->session.seat_count == DAILY_RULES[id.kind].seat_count)
        replay->daily = id;
}

static bool read_attempt(Replay *replay)
{
    Reader *reader = &replay->reader;
    Attempt *saved = &replay->mission;
    if (reader->version >= 9 && !attempt_lines_read(reader, saved))
        return false;
    if (saved->file.name)
        return find_mission_file(reader, &saved->file);
    find_daily(replay, attempt_daily(saved));
    return true;
}

static bool read_programs(Reader *reader, int seat_count, SeatSet *programs)
{
    int seat = 0;
    while (reader->version >= 9 && game_line_follows(reader, "program") &&
           reader_form(reader, "program SEAT") &&
           reader_int(reader, 1, "the seat", 1, seat_count, &seat))
        *programs |= seat_bit(seat - 1);
    return !reader->failed;
}

static bool read_start(Replay *replay)
{
    Reader *reader = &replay->reader;
    char names[MAX_SEATS][SEAT_NAME_SIZE] = {""};
    SeatSet programs = 0;
    Setup setup;
    if (!game_header_read(reader, &setup))
        return false;
    for (int seat = 0; seat < setup.seat_count; seat++) {
        if (!reader_expect(reader, "player NAME"))
            return false;
        reader_text(reader, 1, names[seat], SEAT_NAME_SIZE);
    }
    if (!read_programs(reader, setup.seat_count, &programs) ||
        !session_start(&replay->session, &setup, &replay->fault))
        return false;
    for (int seat = 0; seat < setup.seat_count; seat++) {
        memcpy(replay->session.seats[seat].name, names[seat], SEAT_NAME_SIZE);
        replay->session.seats[seat].replaces_program = seats_have(programs, seat);
    }
    return read_attempt(replay);
}

bool replay_open(Replay *replay, Source source, Error *error)
{
    *replay = (Replay){.spacing = FIRST_SPACING};
    reader_start(&replay->reader, source, &replay->fault);
    const bool is_replay = reader_header(&replay->reader, "replay", GAME_FORMAT_VERSION, true);
    if (!is_replay || !read_start(replay)) {
        if (is_replay)
            report_truncation(replay);
        *error = replay->fault;
        return false;
    }
    add_keyframe_if_due(replay);
    return replay->keyframe_count > 0 || error_system(error, "%s", source.name);
}

bool replay_load(Replay *replay, const char *path, Error *error)
{
    Buffer text = {0};
    *replay = (Replay){0};
    const bool opened =
        file_read(path, &text, error) && replay_open(replay, file_source(path, &text), error);
    replay->text = text;
    return opened;
}

void replay_close(Replay *replay)
{
    for (int i = 0; i < replay->keyframe_count; i++)
        free_keyframe(&replay->keyframes[i]);
    replay->keyframe_count = 0;
    session_close(&replay->session);
    buffer_free(&replay->text);
}

void replay_follow_mission(Replay *replay)
{
    const Attempt *saved = &replay->mission;
    Session *session = &replay->session;
    Error ignored; /* the ticks still play */
    assert(replay->tick == 0 && !session->attempt);
    session->attempt = saved->file.text ? attempt_to_watch(saved->file, &ignored) : NULL;
    if (!session->attempt || session->attempt->mission->setup.game != session->game) {
        session_drop_attempt(session);
        return;
    }
    attempt_resume(session->attempt, saved);
    replay->keyframes[0].attempt = *session->attempt;
}

/* The notes need to know of every tick, even of one for which no pilot wrote any. */
static void open_notes(Session *session)
{
    if (session->notes)
        notes_open_tick(session->notes, session->tick + 1);
}

/* Counts the tick that has just changed the state, and compares it with the current line. */
static bool check_tick(Replay *replay)
{
    Reader *reader = &replay->reader;
    char hash[REPLAY_TEXT_SIZE];
    replay->tick++;
    replay_hash(&replay->session, hash);
    if (!choice_same(hash, reader->words[1]))
        return reader_fail(reader,
                           "tick %ld differs: it was recorded with the hash %.16s, and plays to %s",
                           replay->tick, reader->words[1], hash);
    if (replay->session.attempt)
        attempt_observe(replay->session.attempt, &replay->session);
    add_keyframe_if_due(replay);
    return true;
}

static bool play_tick(Replay *replay)
{
    Session *session = &replay->session;
    if (!reader_form(&replay->reader, "tick HASH"))
        return false;
    open_notes(session);
    session_follow(session);
    return check_tick(replay);
}

/* Plays a tick in which another setup began. The state changes only once all of the new one has
 * been read. */
static bool play_setup(Replay *replay)
{
    Reader *reader = &replay->reader;
    Session *session = &replay->session;
    Session next = {0};
    Setup setup;
    bool read = reader_form(reader, "setup") && game_header_read(reader, &setup);
    const bool grows = read && reader->version >= 4 && setup.seat_count > session->seat_count;
    if (read &&
        (setup.game != session->game || (setup.seat_count != session->seat_count && !grows)))
        read = reader_fail(reader, "another game or number of seats; expected %s with %d",
                           session->game->name, session->seat_count);
    read = read && session_start(&next, &setup, &replay->fault) &&
           reader_expect(reader, "tick HASH") && !is_truncated(reader);
    if (read) {
        memcpy(session->state, next.state, session->game->state_size);
        session->revision = next.revision;
        for (; session->seat_count < next.seat_count; session->seat_count++)
            utf8_format(session->seats[session->seat_count].name, SEAT_NAME_SIZE, "newcomer");
        open_notes(session);
        session->snapshot = true;
        session_count_step(session);
    }
    session_close(&next);
    return read ? check_tick(replay) : report_truncation(replay);
}

static void check_result(Replay *replay)
{
    Reader *reader = &replay->reader;
    char played[REPLAY_TEXT_SIZE];
    char recorded[REPLAY_TEXT_SIZE] = "";
    if (!reader_form(reader, "result TICKS WINNER SCORE HASH"))
        return;
    replay_result(&replay->session, replay->tick, played);
    for (int i = 1; i < reader->count; i++)
        utf8_append(recorded, sizeof recorded, "%s%s", i > 1 ? " " : "", reader->words[i]);
    if (choice_same(played, recorded))
        replay->ended = reader_expect_nothing(reader);
    else
        reader_fail(reader, "the result differs: it was recorded as `%s`, and plays to `%s`",
                    recorded, played);
}

bool replay_step(Replay *replay)
{
    static const char *const keywords[] = {"do",   "log",   "draw",   "used",
                                           "tick", "setup", "result", NULL};
    Reader *reader = &replay->reader;
    Attempt *attempt = replay->session.attempt;
    while (!replay->ended && reader_next(reader) && !is_truncated(reader)) {
        if (reader_is(reader, "tick"))
            return play_tick(replay);
        if (reader_is(reader, "setup"))
            return play_setup(replay);
        if (reader_is(reader, "do"))
            command_lines_read(reader, &replay->session);
        else if (reader_is(reader, "log") || reader_is(reader, "draw"))
            note_lines_read(reader, &replay->session);
        else if (reader_is(reader, "used"))
            used_line_read(reader, attempt ? &attempt->counts : &(PlayCounts){0});
        else if (reader_is(reader, "result"))
            check_result(replay);
        else
            reader_refuse(reader, "keyword", reader->words[0], keywords);
    }
    if (!replay->ended)
        fail_as_truncated(replay);
    return false;
}

void replay_seek(Replay *replay, long tick)
{
    assert(replay->keyframe_count > 0);
    Session *session = &replay->session;
    const long wanted = tick > 0 ? tick / replay->spacing : 0;
    const long index = wanted < replay->keyframe_count ? wanted : replay->keyframe_count - 1;
    if (tick < replay->tick || index * replay->spacing > replay->tick) {
        const Keyframe *frame = &replay->keyframes[index];
        memcpy(session->state, frame->state, session->game->state_size);
        session->revision = frame->revision;
        session->seat_count = frame->seat_count;
        session->tick = frame->round_tick;
        if (session->notes && frame->notes)
            *session->notes = *frame->notes;
        else if (session->notes)
            memset(session->notes, 0, sizeof *session->notes);
        if (session->attempt)
            *session->attempt = frame->attempt;
        memcpy(session->commands, frame->commands, sizeof frame->commands);
        replay->tick = index * replay->spacing;
        replay->reader.end = frame->position;
        replay->reader.failed = replay->ended = false;
    }
    while (replay->tick < tick && replay_step(replay)) {
    }
}

bool replay_check(Replay *replay, Error *error)
{
    while (replay_step(replay)) {
    }
    if (!replay->ended)
        *error = replay->fault;
    return replay->ended;
}

/* Moves the reader to the last line that begins with `start`. Returns false if none lies ahead. */
static bool skip_to_last(Reader *reader, const char *start)
{
    const char *last = NULL;
    for (const char *at = reader->source.text + reader->end.offset - 1; (at = strstr(at, start));)
        last = ++at;
    if (last)
        reader->end.offset = (size_t)(last - reader->source.text);
    return last != NULL;
}

bool replay_skim(Replay *replay, ReplayResult *result)
{
    Reader *reader = &replay->reader;
    const Session *session = &replay->session;
    if (skip_to_last(reader, "\nsetup"))
        replay_step(replay);
    if (!skip_to_last(reader, "\nresult") ||
        !reader_expect(reader, "result TICKS WINNER SCORE HASH"))
        return false;
    *result =
        (ReplayResult){.finished = !choice_same(reader->words[2], "unfinished"), .winner = NO_SEAT};
    for (int seat = 0; seat < session->seat_count; seat++)
        if (choice_same(reader->words[2], session->game->seats.names[seat]))
            result->winner = seat;
    return reader_int(reader, 1, "the ticks", 0, INT_MAX, &result->ticks) &&
           reader_int(reader, 3, "the score", INT_MIN, INT_MAX, &result->score);
}

bool replay_is_valid(const char *path)
{
    Replay replay;
    Error ignored;
    const bool valid = replay_load(&replay, path, &ignored) && replay_check(&replay, &ignored);
    replay_close(&replay);
    return valid;
}

void replay_track(Replay *replay, int seat, Ghost *ghost)
{
    const Session *session = &replay->session;
    while (replay_step(replay))
        ghost_track(ghost, session->game->position(session->state, seat), 0);
}

static bool begins_mission(const Session *first, const Mission *mission, Error *error)
{
    const Setup setup = mission_setup(mission, pilot_person(false, false));
    Session start;
    const bool same = session_start(&start, &setup, error) &&
                      ((first->game == start.game && first->revision == start.revision &&
                        session_hash(first) == session_hash(&start)) ||
                       error_set(error, "its replay does not begin as that daily does"));
    session_close(&start);
    return same;
}

bool replay_track_daily(Replay *replay, const Mission *mission, DailyKind kind, Ghost *ghost,
                        Error *error)
{
    Session *session = &replay->session;
    Attempt attempt = {mission};
    bool whole = true;
    if (!begins_mission(session, mission, error))
        return false;
    while (whole && replay_step(replay)) {
        whole = attempt.status == ATTEMPT_RUNNING && !session->snapshot;
        attempt_observe(&attempt, session);
        daily_track(kind, session->state, ghost);
    }
    if (whole && replay->ended && attempt.status == ATTEMPT_WON)
        return true;
    ghost_free(ghost);
    return replay_check(replay, error) && error_set(error, "its replay is not of one whole run");
}

/* Returns the pilot that a recorded seat suggests, or PILOT_UNSET if it may be a program. Programs
 * flew the ladder's game before replays marked their seats, so there a strange name is enough. */
static Pilot recorded_pilot(const Game *game, const Seat *seat)
{
    const char *name = seat->name;
    const char *colon = strrchr(name, ':');
    const bool guarded = strncmp(name, "guard:", strlen("guard:")) == 0;
    const BuiltinPilot *builtin = game_find_pilot(game, guarded ? colon + 1 : name);
    Pilot pilot = {0};
    if (seat->replaces_program && game->contest)
        return pilot;
    if (builtin) {
        pilot = pilot_builtin(builtin);
        pilot.guarded = guarded;
    } else if (!game_has(game, CAPABILITY_LADDER) || strcmp(name, PILOT_PERSON_NAME) == 0) {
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
        setup.pilots[seat] = recorded_pilot(game, &played->seats[seat]);
    const bool started = session_start(session, &setup, error);
    buffer_free(&text);
    for (int seat = 0; started && seat < played->seat_count; seat++) {
        session->seats[seat].replaces_program = setup.pilots[seat].kind == PILOT_UNSET;
        if (setup.pilots[seat].kind == PILOT_PERSON)
            memcpy(session->seats[seat].name, played->seats[seat].name, SEAT_NAME_SIZE);
    }
    session->reseated = true;
    return started;
}
