#include "room/frame.h"

#include "engine/body.h"
#include "games/voyage.h"
#include "store/game_lines.h"
#include "store/save.h"

#include <inttypes.h>
#include <string.h>

enum { ALL_SEATS = (1 << MAX_SEATS) - 1 };

const char FRAME_END[] = "shown";

typedef enum {
    PART_DO,
    PART_TICK,
    PART_PROBE,
    PART_LOBBY,
    PART_MOMENT,
    PART_CONTROLS,
    PART_SAVE,
} Part;

static const char *const PARTS[] = {"do",     "tick",     "probe", "lobby",
                                    "moment", "controls", "save",  NULL};

typedef struct {
    int seat, countdown;
    int guarded, steered; /* sets of seats: the guard is on; the guard is steering */
    uint64_t request_count, hash;
} Moment;

void frame_write_step(const Session *session, Command last[MAX_SEATS], Buffer *out)
{
    command_lines_write(session, last, out);
    buffer_put(out, "tick\n");
}

static void write_moment(int own_seat, uint64_t request_count, const LiveGame *live, Buffer *out)
{
    const Session *session = live->session;
    SeatSet guarded = 0;
    SeatSet steered = 0;
    for (int seat = 0; seat < session->seat_count; seat++) {
        guarded |= session->seats[seat].pilot.guarded ? seat_bit(seat) : 0;
        steered |= session->seats[seat].guard_ticks > 0 ? seat_bit(seat) : 0;
    }
    buffer_printf(out, "moment %d %d %u %u %" PRIu64 " %" PRIu64 "\n", own_seat, live->countdown,
                  guarded, steered, request_count, session_hash(session));
}

void frame_write(FrameContents *unsent, int seat, uint64_t request_count, const LiveGame *live,
                 const Lobby *lobby, Buffer *out)
{
    const Session *session = live->session;
    buffer_put(out, buffer_text(&unsent->steps));
    if (unsent->probe)
        buffer_put(out, "probe\n");
    if (unsent->lobby || unsent->save) {
        buffer_put(out, "lobby\n");
        schema_write(LOBBY_SCHEMA, lobby, out);
    }
    write_moment(seat, request_count, live, out);
    if (unsent->save) {
        buffer_put(out, "save\n");
        save_write(session, out);
    } else if (seat != NO_SEAT) {
        buffer_put(out, "controls\n");
        schema_write(session->game->controls->schema, session->seats[seat].memory, out);
    }
    buffer_printf(out, "%s\n", FRAME_END);
    buffer_clear(&unsent->steps);
    unsent->probe = unsent->lobby = unsent->save = false;
}

/* A round begins with its first step, since the players' names may change until then. */
static void step(RoomCopy *copy)
{
    if (!copy->begun)
        live_game_begin(&copy->live);
    copy->begun = true;
    session_follow(&copy->session);
    live_game_stepped(&copy->live);
}

static bool read_moment(Reader *reader, Moment *moment)
{
    return reader_form(reader, "moment SEAT COUNTDOWN GUARDED STEERED REQUESTS HASH") &&
           reader_int(reader, 1, "the seat", NO_SEAT, MAX_SEATS - 1, &moment->seat) &&
           reader_int(reader, 2, "the countdown", 0, 10 * TICKS_PER_SECOND, &moment->countdown) &&
           reader_int(reader, 3, "the seats", 0, ALL_SEATS, &moment->guarded) &&
           reader_int(reader, 4, "the seats", 0, ALL_SEATS, &moment->steered) &&
           reader_whole(reader, 5, "the requests", &moment->request_count) &&
           reader_whole(reader, 6, "the hash", &moment->hash);
}

static bool read_controls(Reader *reader, Session *session, int seat)
{
    if (seat == NO_SEAT || !seats_have(session_people(session), seat))
        return reader_fail(reader, "controls for a seat that is not ours");
    session_clear_memory(session, seat);
    return schema_read(session->game->controls->schema, session->seats[seat].memory, reader);
}

/* A save of the same round keeps the effects. If it skips steps, a replay stores a snapshot. */
static bool read_save(Reader *reader, RoomCopy *copy, bool same_round)
{
    LiveGame *live = &copy->live;
    Session *old = &copy->session;
    Session session;
    if (!save_read(&session, reader_rest(reader), reader->error))
        return false;
    session_drop_attempt(&session); /* goals are judged at the player's own terminal */
    same_round = same_round && session.game == old->game && session.seat_count >= old->seat_count;
    const bool skips = same_round && (session.seat_count > old->seat_count ||
                                      session_hash(&session) != session_hash(old));
    const Effects effects = same_round ? live->effects : (Effects){0};
    if (copy->begun && !same_round)
        live_game_end(live);
    copy->begun = copy->begun && same_round;
    session_close(old);
    *old = session;
    if (!live_game_attach(live, old, reader->error))
        return false;
    live->effects = effects;
    if (skips && copy->begun) {
        session_mark_snapshot(old);
        live_game_stepped(live);
    }
    return true;
}

/* Reads any part except the save. */
static bool read_part(Reader *reader, Part part, RoomCopy *copy, Moment *moment)
{
    Session *session = &copy->session;
    if (!session->game && (part <= PART_TICK || part == PART_CONTROLS))
        return reader_fail(reader, "`%s` before any save", PARTS[part]);
    switch (part) {
    case PART_DO:
        return command_lines_read(reader, session);
    case PART_TICK:
        step(copy);
        return true;
    case PART_PROBE:
        copy->probed = true;
        return true;
    case PART_LOBBY:
        copy->lobby = (Lobby){0};
        return schema_read(LOBBY_SCHEMA, &copy->lobby, reader);
    case PART_MOMENT:
        return read_moment(reader, moment);
    default:
        return read_controls(reader, session, moment->seat);
    }
}

/* Checks what the screens assume about a room, since a frame is untrusted input. */
static bool lobby_matches_game(const RoomCopy *copy, int seat)
{
    const Session *session = &copy->session;
    const Game *game = session->game;
    const char *names[GAME_MAX_PILOTS + 1];
    const bool broadcast = seat == NO_SEAT && copy->lobby.playing; /* any game can be broadcast */
    return game && (game->sharing || broadcast) && copy->lobby.seat_count == session->seat_count &&
           (seat == NO_SEAT || seats_have(session_people(session), seat)) &&
           copy->lobby.opponent <= game_pilot_names(game, names) &&
           copy->lobby.rule_set < int_max(1, game_rule_set_count(game)) &&
           (!game->voyage ||
            (copy->lobby.ship < catalog_count(game->voyage, CATALOG_SHIPS) &&
             copy->lobby.difficulty < catalog_count(game->voyage, CATALOG_LEVELS)));
}

static void apply_moment(RoomCopy *copy, const Moment *moment)
{
    Session *session = &copy->session;
    copy->seat = moment->seat;
    copy->request_count = moment->request_count;
    copy->live.countdown = moment->countdown;
    if (copy->live.clock.paused != copy->lobby.paused)
        live_game_pause(&copy->live, copy->lobby.paused);
    for (int seat = 0; seat < session->seat_count; seat++) {
        session->seats[seat].pilot.guarded = seats_have((SeatSet)moment->guarded, seat);
        session->seats[seat].used_guard |= session->seats[seat].pilot.guarded && session->tick > 0;
        session->seats[seat].guard_ticks = seats_have((SeatSet)moment->steered, seat);
    }
}

bool frame_read(Source frame, RoomCopy *copy, Error *error)
{
    const uint64_t round = copy->lobby.round;
    Moment moment = {.seat = NO_SEAT};
    Reader reader;
    int part = PART_DO;
    reader_start(&reader, frame, error);
    reader.version = GAME_FORMAT_VERSION; /* for the schema of the controls */
    while (part != PART_SAVE && reader_next(&reader)) {
        if (!reader_choice(&reader, 0, "keyword", PARTS, &part) ||
            !(part == PART_SAVE ? read_save(&reader, copy, copy->lobby.round == round)
                                : read_part(&reader, (Part)part, copy, &moment)))
            return false;
    }
    if (reader.failed)
        return false;
    if (!lobby_matches_game(copy, moment.seat))
        return error_set(error, "%s: the lobby does not go with the game", frame.name);
    if (part != PART_SAVE && moment.hash != session_hash(&copy->session))
        return error_set(error,
                         "%s: the game plays differently there; use the same version of "
                         "spaceballs",
                         frame.name);
    apply_moment(copy, &moment);
    return true;
}

void frame_close_copy(RoomCopy *copy)
{
    live_game_close(&copy->live);
    session_close(&copy->session);
}
