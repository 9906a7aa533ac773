#include "play/session.h"

#include "text/utf8.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { GUARD_INDICATOR_TICKS = 25 }; /* long enough to notice a correction of one tick */

const char *const TARGET_USE_NAMES[] = {"hand", "target", "unknown", NULL};

static size_t memory_size(const Session *session, const Pilot *pilot)
{
    if (pilot->kind == PILOT_PERSON)
        return session->game->controls->size;
    return pilot->kind == PILOT_BUILTIN ? pilot->builtin->memory_size : 0;
}

const SchemaLine *session_memory_schema(const Session *session, int seat)
{
    const Pilot *pilot = &session->seats[seat].pilot;
    if (pilot->kind == PILOT_PERSON)
        return session->game->controls->schema;
    return pilot->kind == PILOT_BUILTIN ? pilot->builtin->schema : NULL;
}

bool session_seat(Session *session, int seat, Pilot pilot, Error *error)
{
    const Game *game = session->game;
    Seat *occupant = &session->seats[seat];
    assert(seat >= 0 && seat < session->seat_count && !occupant->program);
    assert(pilot.kind != PILOT_PROGRAM || game->contest);
    if (pilot.kind == PILOT_UNSET)
        pilot = game->pilots ? pilot_builtin(game->pilots[0]) : pilot_person(false, false);
    const BuiltinPilot *substitute = game_substitute(game);
    commentary_close(occupant->commentary);
    free(occupant->memory);
    free(occupant->substitute_memory);
    /* One byte more, because calloc() may answer a size of zero with NULL. */
    *occupant =
        (Seat){.pilot = pilot,
               .memory = calloc(1, memory_size(session, &pilot) + 1),
               .substitute_memory = calloc(1, (substitute ? substitute->memory_size : 0) + 1)};
    utf8_format(occupant->name, sizeof occupant->name, "%s",
                pilot.kind == PILOT_PERSON && !pilot.name[0] ? PILOT_PERSON_NAME
                                                             : pilot_label(&pilot));
    return (occupant->memory && occupant->substitute_memory) ||
           error_system(error, "cannot seat a pilot");
}

bool session_hand_over(Session *session, int seat, Pilot pilot, Error *error)
{
    Seat *occupant = &session->seats[seat];
    const Pilot *old = &occupant->pilot;
    if (pilot.kind == PILOT_PERSON && old->kind == PILOT_PERSON) {
        occupant->pilot = pilot; /* keeps the record of the assists used so far */
        return true;
    }
    if (pilot.kind == PILOT_BUILTIN && !occupant->replaces_program &&
        pilot.builtin == old->builtin && pilot.guarded == old->guarded) {
        utf8_format(occupant->name, sizeof occupant->name, "%s", pilot_label(&pilot));
        return true;
    }
    session->reseated = true;
    return session_seat(session, seat, pilot, error);
}

bool session_can_grow(const Session *session)
{
    const Game *game = session->game;
    return game->sharing && game->sharing->add_seat && session->seat_count < game->seats.max;
}

bool session_add_seat(Session *session, Pilot pilot, Error *error)
{
    assert(session_can_grow(session));
    if (!session_seat(session, session->seat_count++, pilot, error)) {
        session->seat_count--;
        return false;
    }
    session->game->sharing->add_seat(session->state);
    session_mark_snapshot(session);
    return true;
}

void session_mark_snapshot(Session *session)
{
    memset(session->commands, 0, sizeof session->commands);
    session->new_round = false;
    session->snapshot = session->reseated = true;
}

void session_name_people(Session *session, const char *name)
{
    for (int seat = 0; seat < session->seat_count; seat++)
        if (strcmp(session->seats[seat].name, PILOT_PERSON_NAME) == 0)
            utf8_format(session->seats[seat].name, SEAT_NAME_SIZE, "%s", name);
}

void session_clear_memory(Session *session, int seat)
{
    Seat *occupant = &session->seats[seat];
    memset(occupant->memory, 0, memory_size(session, &occupant->pilot));
}

void session_drop_attempt(Session *session)
{
    free(session->attempt);
    session->attempt = NULL;
    session->to_beat = (ScoreToBeat){0};
}

int session_ticks_played(const Session *session)
{
    return session->game->summary ? session->game->summary(session->state).ticks : 0;
}

static bool start_state(Session *session, Setup setup, Error *error)
{
    const Game *game = session->game;
    if (setup.revision == 0)
        setup.revision = game_revision(game, setup.rule_set);
    if (setup.seat_count == 0)
        setup.seat_count = game->seats.usual;
    assert(setup.revision >= 1 && setup.revision <= game->revision);
    assert(setup.seat_count >= game->seats.min && setup.seat_count <= game->seats.max);
    if (setup.stored ? !schema_read(game->schema, session->state, setup.stored)
                     : !game->start(session->state, &setup, error))
        return false;
    session->revision = setup.revision;
    session->seat_count = setup.seat_count;
    session->tick = session_ticks_played(session);
    return true;
}

bool session_start(Session *session, const Setup *setup, Error *error)
{
    *session = (Session){.game = setup->game, .state = calloc(1, setup->game->state_size)};
    if (!session->state) {
        session_close(session);
        return error_system(error, "cannot start a game");
    }
    bool started = start_state(session, *setup, error);
    for (int seat = 0; started && seat < session->seat_count; seat++)
        started = session_seat(session, seat, setup->pilots[seat], error);
    if (!started)
        session_close(session);
    return started;
}

/* Waits for the programs that have been told how the game ended to exit, all at the same time. */
static void let_programs_finish(Session *session)
{
    for (bool finished = false; !finished;) {
        PollSet polls = poll_set_new();
        finished = true;
        for (Seat *seat = session->seats; seat < session->seats + session->seat_count; seat++) {
            if (!seat->program || program_pilot_has_finished(seat->program, &seat->conduct))
                continue;
            program_pilot_add_polls(seat->program, &polls);
            finished = false;
        }
        if (!finished)
            poll_set_wait(&polls);
    }
}

void session_stop_programs(Session *session)
{
    let_programs_finish(session);
    for (int seat = 0; seat < session->seat_count; seat++) {
        Seat *occupant = &session->seats[seat];
        if (occupant->program)
            program_pilot_stop(occupant->program, &occupant->conduct);
        commentary_close(occupant->commentary);
        occupant->program = NULL;
        occupant->commentary = NULL;
        occupant->answered = false;
    }
    buffer_clear(&session->question);
}

void session_close(Session *session)
{
    session_stop_programs(session);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        free(session->seats[seat].memory);
        free(session->seats[seat].substitute_memory);
    }
    free(session->state);
    free(session->attempt);
    free(session->notes);
    buffer_free(&session->question);
    *session = (Session){0};
}

bool session_prefix_error(const Session *session, int seat, Error *error)
{
    const char *label = pilot_label(&session->seats[seat].pilot);
    if (session->seat_count == 1)
        return error_prefix(error, "pilot `%.200s`", label);
    return error_prefix(error, "%s pilot `%.200s`", session->game->seats.names[seat], label);
}

bool session_open_notes(Session *session, Error *error)
{
    if (!session->notes)
        session->notes = calloc(1, sizeof *session->notes);
    if (!session->notes)
        return error_system(error, "cannot keep a pilot's log");
    notes_open_tick(session->notes, session->tick + 1);
    return true;
}

/* Unlike session_programs(), this leaves out the programs that built-in pilots have replaced. */
static int count_flying_programs(const Session *session)
{
    int count = 0;
    for (int seat = 0; seat < session->seat_count; seat++)
        count += session->seats[seat].pilot.kind == PILOT_PROGRAM;
    return count;
}

bool session_start_programs(Session *session, Error *error)
{
    for (int seat = 0; seat < session->seat_count; seat++) {
        Seat *occupant = &session->seats[seat];
        if (occupant->program || occupant->pilot.kind != PILOT_PROGRAM)
            continue;
        if (!session_open_notes(session, error))
            return false;
        const ProgramSeat role = {session->game->contest->protocol, seat, session->notes,
                                  count_flying_programs(session)};
        session->hold_ticks = 0;
        occupant->program =
            program_pilot_start(&occupant->pilot, role, session->state, occupant->options, error);
        if (!occupant->program)
            return session_prefix_error(session, seat, error);
    }
    return true;
}

static bool owes_answer(const Seat *seat)
{
    return seat->program && !seat->answered && !seat->conduct.forfeit;
}

void session_add_polls(const Session *session, PollSet *polls)
{
    for (const Seat *seat = session->seats; seat < session->seats + session->seat_count; seat++)
        if (session->question.size > 0 && owes_answer(seat))
            program_pilot_add_polls(seat->program, polls);
}

static TickResult hear_program(Session *session, int seat, Error *error)
{
    Seat *occupant = &session->seats[seat];
    const Answer answer = program_pilot_hear(occupant->program, &occupant->conduct);
    const char *name = program_pilot_name(occupant->program);
    if (name[0] && !occupant->pilot.name[0] && strcmp(name, occupant->name) != 0)
        utf8_format(occupant->name, sizeof occupant->name, "%s", name);
    if (answer == ANSWER_PENDING)
        return TICK_WAITING;
    if (answer == ANSWER_FAILED ||
        (occupant->conduct.forfeit == FORFEIT_START && !occupant->options.start_forfeits)) {
        *error = occupant->conduct.why;
        session_prefix_error(session, seat, error);
        return TICK_FAILED;
    }
    occupant->answered = true;
    return TICK_DONE;
}

/* Puts the question to every program that has not had it, and only then looks for answers. */
static TickResult ask_programs(Session *session, bool waits, Error *error)
{
    ProgramPilot *asked[MAX_SEATS];
    int count = 0;
    if (session->question.size == 0)
        session->game->contest->protocol->describe(session->state, &session->question);
    for (Seat *seat = session->seats; seat < session->seats + session->seat_count; seat++) {
        if (!owes_answer(seat))
            continue;
        program_pilot_ask(seat->program, &session->question, &seat->conduct);
        asked[count++] = seat->program;
    }
    if (count == 0)
        return TICK_DONE;
    if (waits)
        program_pilots_wait(asked, count);
    TickResult result = TICK_DONE;
    for (int seat = 0; seat < session->seat_count && result != TICK_FAILED; seat++) {
        if (!owes_answer(&session->seats[seat]))
            continue;
        const TickResult heard = hear_program(session, seat, error);
        result = heard == TICK_DONE ? result : heard;
    }
    program_pilots_drain_logs(asked, count);
    return result;
}

/* Returns for how many ticks after this one an answer holds. Questions keep to the game's own
 * clock, so that they fall on the same ticks in a game that has been resumed or rewound. */
static int ticks_to_hold(const Session *session)
{
    const int period = session->game->contest->protocol->period;
    if (period == 1)
        return 0;
    return period - 1 - session_ticks_played(session) % period;
}

/* Returns TICK_DONE once every program has an answer for this tick. */
static TickResult gather_answers(Session *session, bool waits, Error *error)
{
    if (!session_start_programs(session, error) || !session_open_notes(session, error))
        return TICK_FAILED;
    /* An answer about flying must not make a choice, nor the other way round. */
    if (session->hold_ticks > 0 && session_choosing(session) == session->asked_choosing) {
        session->hold_ticks--;
        return TICK_DONE;
    }
    const TickResult result = ask_programs(session, waits, error);
    if (result == TICK_DONE) {
        buffer_clear(&session->question);
        session->hold_ticks = ticks_to_hold(session);
        session->asked_choosing = session_choosing(session);
    }
    return result;
}

static void apply_guard(Session *session, int seat)
{
    Seat *occupant = &session->seats[seat];
    Command *command = &session->commands[seat];
    const Vec wish = command->thrust;
    *command = session->game->guard(session->state, seat, *command);
    occupant->used_guard = true;
    if (!vec_equal(wish, command->thrust))
        occupant->guard_ticks = GUARD_INDICATOR_TICKS;
}

static void take_command(Session *session, int seat)
{
    Seat *occupant = &session->seats[seat];
    const Pilot *pilot = &occupant->pilot;
    if (pilot->builtin == &PILOT_IDLE) {
        /* It answers `0 0`, which unlike an empty command also gets through a draft. */
        session->commands[seat] =
            protocol_command(session->game->contest->protocol, session->state, seat, vec(0, 0), 0);
    } else if (pilot->kind == PILOT_BUILTIN) {
        session->commands[seat] = pilot->builtin->fly(occupant->memory, session->state, seat);
    } else if (occupant->absent) {
        session_clear_memory(session, seat); /* an old order would surprise them on their return */
        session->commands[seat] =
            game_substitute(session->game)->fly(occupant->substitute_memory, session->state, seat);
    } else if (pilot->kind == PILOT_PERSON) {
        const Controls *controls = session->game->controls;
        session->commands[seat] =
            controls->command(occupant->memory, session->state, seat, pilot->aim);
        occupant->target_active =
            controls->target_active && controls->target_active(occupant->memory);
        if (occupant->target_active)
            occupant->target_use = TARGET_USED;
        occupant->used_aim = occupant->used_aim || (pilot->aim && session->game->guard);
    } else {
        /* A game may go on without a program that has forfeited. */
        session->commands[seat] = occupant->conduct.forfeit
                                      ? (Command){.buttons = BUTTON_RESIGN}
                                      : program_pilot_command(occupant->program, session->state);
    }
    occupant->answered = false;
    occupant->guard_ticks -= occupant->guard_ticks > 0;
    if ((pilot->guarded || occupant->absent) && session->game->guard)
        apply_guard(session, seat);
}

void session_count_step(Session *session)
{
    session->new_round = session->commands[0].buttons & BUTTON_AGAIN;
    const bool restarted = session->snapshot || session->new_round;
    session->tick =
        restarted ? session_ticks_played(session) : session->tick + (session->tick < INT_MAX - 1);
    if (session->notes && restarted)
        memset(session->notes, 0, sizeof *session->notes);
    else if (session->notes)
        session->notes->stepped = true;
}

void session_follow(Session *session)
{
    session->snapshot = false;
    session->game->step(session->state, session->commands, session->revision);
    session_count_step(session);
}

static bool start_next_setup(Session *session)
{
    const Game *game = session->game;
    Setup next = {.game = game, .seat_count = session->seat_count};
    Error ignored; /* only built-in maps come next, and the tests read them all */
    return game->next_setup(session->state, session->commands, &next) &&
           start_state(session, next, &ignored);
}

static void step(Session *session)
{
    if (session->game->next_setup && start_next_setup(session)) {
        session->snapshot = true;
        session_count_step(session);
    } else {
        session_follow(session);
    }
}

static void conclude_programs(Session *session)
{
    for (int seat = 0; seat < session->seat_count; seat++)
        if (session->seats[seat].program)
            program_pilot_conclude(session->seats[seat].program, session->state);
}

static bool log_reasons(Session *session, Error *error)
{
    for (int seat = 0; seat < session->seat_count; seat++) {
        Seat *occupant = &session->seats[seat];
        PilotReasons reasons = {0};
        if (occupant->pilot.kind != PILOT_BUILTIN || !occupant->pilot.builtin->explain)
            continue;
        if (!session_open_notes(session, error))
            return false;
        if (!occupant->commentary)
            occupant->commentary = commentary_open(occupant->options, session->notes, seat, error);
        if (!occupant->commentary)
            return false;
        occupant->pilot.builtin->explain(session->state, seat, &reasons);
        commentary_add(occupant->commentary, &reasons, session->tick + 1);
    }
    return true;
}

static TickResult tick(Session *session, bool waits, Error *error)
{
    const TickResult result =
        count_flying_programs(session) > 0 ? gather_answers(session, waits, error) : TICK_DONE;
    if (result != TICK_DONE)
        return result;
    if (session->explains && !log_reasons(session, error))
        return TICK_FAILED;
    /* People and built-in pilots are asked only after every program has answered, so that their
     * memory is never ahead of the state. */
    for (int seat = 0; seat < session->seat_count; seat++)
        take_command(session, seat);
    step(session);
    if (session_over(session))
        conclude_programs(session);
    return TICK_DONE;
}

TickResult session_tick(Session *session, Error *error)
{
    return tick(session, false, error);
}

TickResult session_await_tick(Session *session, Error *error)
{
    return tick(session, true, error);
}

void session_resign_all(Session *session)
{
    if (session->notes)
        notes_open_tick(session->notes, session->tick + 1);
    for (int seat = 0; seat < session->seat_count; seat++)
        session->commands[seat] = (Command){.buttons = BUTTON_RESIGN};
    step(session);
    assert(session_over(session));
    conclude_programs(session);
}

static void reset_seats(Session *session, int buttons, bool same_series)
{
    session->reseated = session->received;
    session_stop_programs(session);
    for (int seat = 0; seat < session->seat_count; seat++) {
        Seat *occupant = &session->seats[seat];
        session_clear_memory(session, seat);
        if (game_substitute(session->game))
            memset(occupant->substitute_memory, 0, game_substitute(session->game)->memory_size);
        occupant->used_guard = occupant->used_aim = occupant->target_active = false;
        if (!same_series)
            occupant->target_use = TARGET_UNUSED;
        occupant->guard_ticks = 0;
        occupant->conduct = (Conduct){0};
        session->commands[seat] = (Command){.buttons = buttons};
    }
}

static void leave_round(Session *session, int buttons)
{
    assert(session_over(session));
    reset_seats(session, buttons, session->game->outcome(session->state).unfinished);
    step(session);
}

bool session_start_over(Session *session, const Setup *setup, Error *error)
{
    const int buttons = session_over(session) ? BUTTON_AGAIN : 0;
    assert(setup->game == session->game && setup->seat_count == session->seat_count);
    if (!start_state(session, *setup, error))
        return false;
    reset_seats(session, buttons, false);
    session->snapshot = true;
    session_count_step(session);
    return true;
}

Setup session_recall(const Session *session, Buffer *map)
{
    Setup setup = {session->game, session->revision, .seat_count = session->seat_count};
    session->game->time_trial->recall(session->state, &setup, map);
    return setup;
}

void session_again(Session *session)
{
    leave_round(session, BUTTON_AGAIN);
}

void session_restart(Session *session)
{
    leave_round(session, BUTTON_AGAIN | session->game->controls->restart_button);
}

void session_rewind(Session *session, const void *state)
{
    session_stop_programs(session);
    memcpy(session->state, state, session->game->state_size);
    for (int seat = 0; seat < session->seat_count; seat++) {
        session_clear_memory(session, seat);
        session->seats[seat].conduct = (Conduct){0};
    }
    session_mark_snapshot(session);
    session_count_step(session);
}

size_t session_moment_size(const Session *session)
{
    size_t size = session->game->state_size;
    for (int seat = 0; seat < session->seat_count; seat++)
        size += memory_size(session, &session->seats[seat].pilot);
    return size;
}

void session_keep_moment(const Session *session, void *moment)
{
    char *next = (char *)moment + session->game->state_size;
    memcpy(moment, session->state, session->game->state_size);
    for (const Seat *seat = session->seats; seat < session->seats + session->seat_count; seat++) {
        memcpy(next, seat->memory, memory_size(session, &seat->pilot));
        next += memory_size(session, &seat->pilot);
    }
}

void session_restore_moment(Session *session, const void *moment)
{
    const char *next = (const char *)moment + session->game->state_size;
    session_rewind(session, moment);
    for (Seat *seat = session->seats; seat < session->seats + session->seat_count; seat++) {
        memcpy(seat->memory, next, memory_size(session, &seat->pilot));
        next += memory_size(session, &seat->pilot);
        seat->guard_ticks = 0;
    }
    session_release_keys(session);
}

void session_input(Session *session, int seat, Input input)
{
    const Controls *controls = session->game->controls;
    Seat *occupant = &session->seats[seat];
    const bool pressed = input.kind == INPUT_TAP || input.kind == INPUT_PRESS;
    assert(seat >= 0 && seat < session->seat_count);
    if (occupant->pilot.kind != PILOT_PERSON)
        return;
    if (pressed && controls->actions[input.action].kind == ACTION_GUARD)
        occupant->pilot.guarded = !occupant->pilot.guarded;
    else
        controls->input(occupant->memory, session->state, seat, input);
}

void session_release_keys(Session *session)
{
    for (int seat = 0; seat < session->seat_count; seat++)
        session_input(session, seat, (Input){.kind = INPUT_RELEASE_ALL});
}

bool session_over(const Session *session)
{
    return session->game->over(session->state);
}

Outcome session_outcome(const Session *session)
{
    Outcome outcome = session->game->outcome(session->state);
    if (session_is_challenge(session))
        memcpy(outcome.board, session->to_beat.board, sizeof outcome.board);
    return outcome;
}

bool session_choosing(const Session *session)
{
    return session->game->choosing && session->game->choosing(session->state);
}

SeatSet session_people(const Session *session)
{
    SeatSet people = 0;
    for (int seat = 0; seat < session->seat_count; seat++)
        if (session->seats[seat].pilot.kind == PILOT_PERSON)
            people |= seat_bit(seat);
    return people;
}

SeatSet session_programs(const Session *session)
{
    SeatSet programs = 0;
    for (int seat = 0; seat < session->seat_count; seat++)
        if (session->seats[seat].pilot.kind == PILOT_PROGRAM ||
            session->seats[seat].replaces_program)
            programs |= seat_bit(seat);
    return programs;
}

SeatSet session_present(const Session *session)
{
    SeatSet present = session_people(session);
    for (int seat = 0; seat < session->seat_count; seat++)
        if (session->seats[seat].absent)
            present &= ~seat_bit(seat);
    return present;
}

bool session_resting(const Session *session)
{
    const Controls *controls = session->game->controls;
    for (int seat = 0; seat < session->seat_count; seat++)
        if (!controls->resting || session->seats[seat].pilot.kind != PILOT_PERSON ||
            !controls->resting(session->seats[seat].memory, session->state))
            return false;
    return true;
}

uint64_t session_hash(const Session *session)
{
    return schema_hash(session->game->schema, session->state, session->revision);
}
