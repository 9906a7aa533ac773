#include "play/live_game.h"

#include "engine/body.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    RESULT_TICKS = 250,    /* a result shows for this long when no person plays */
    MIN_RESULT_TICKS = 30, /* so that a key meant for the game cannot skip the result */
    HURRY_TICKS = 200,     /* played between two looks at the keyboard, on the way to a tick */
};

/* After a longer delay the game goes on from where it was, and does not race to catch up. This is
 * over a second, so that --fps 1 loses no time. */
#define MAX_CATCH_UP_SECONDS 1.25

/* The time that is made up after waiting for a pilot's program: enough that one which is quick on
 * average keeps up, and too little to show as a jump. */
#define MAX_MADE_UP_SECONDS 0.1

/* Calls the function `event` of each listener that has one. */
#define ANNOUNCE(live, event, ...)                                  \
    for (const GameListener *each = (live)->listeners;              \
         each < (live)->listeners + (live)->listener_count; each++) \
        if (each->type->event)                                      \
    each->type->event(each->self, __VA_ARGS__)

static void copy_state(const LiveGame *live, void *copy)
{
    memcpy(copy, live->session->state, live->session->game->state_size);
}

void live_game_jumped(LiveGame *live)
{
    copy_state(live, live->before);
    live->effects = (Effects){0};
    live->over_ticks = 0;
}

bool live_game_attach(LiveGame *live, Session *session, Error *error)
{
    const size_t size = session->game->state_size;
    char *states = realloc(live->before, 2 * size);
    if (!states)
        return error_system(error, "cannot start a game");
    live->session = session;
    live->before = states;
    live->opening = states + size;
    live->finished = false;
    copy_state(live, live->opening);
    live_game_jumped(live);
    return true;
}

void live_game_listen(LiveGame *live, const ListenerType *type, void *self)
{
    assert(live->listener_count < LIVE_GAME_MAX_LISTENERS);
    live->listeners[live->listener_count++] = (GameListener){type, self};
}

void live_game_close(LiveGame *live)
{
    ANNOUNCE(live, close, live);
    free(live->before);
    *live = (LiveGame){0};
}

void live_game_begin(LiveGame *live)
{
    ANNOUNCE(live, began, live);
}

bool live_game_over(const LiveGame *live)
{
    return live->finished || session_over(live->session);
}

void live_game_stepped(LiveGame *live)
{
    const Session *session = live->session;
    const bool was_over = session->game->over(live->before);
    session->game->add_effects(live->before, session->state, &live->effects);
    copy_state(live, live->before);
    ANNOUNCE(live, stepped, live);
    if (session->new_round && !session->attempt)
        live_game_begin(live);
    else if (live_game_over(live) && !was_over)
        ANNOUNCE(live, ended, live);
}

void live_game_end(LiveGame *live)
{
    live->finished = true;
    ANNOUNCE(live, ended, live);
}

void live_game_leave(LiveGame *live, int seat)
{
    ANNOUNCE(live, left, live, seat);
}

void live_game_draw(const LiveGame *live, Scene *scene)
{
    ANNOUNCE(live, draw, live, scene);
}

void live_game_warn(const LiveGame *live, const char *what, Error *error)
{
    error_prefix(error, "could not %s", what);
    if (live->warn)
        live->warn(live->warn_context, error);
}

void live_game_input(LiveGame *live, int seat, Input input)
{
    if (input_is_deliberate(input) && !live_game_over(live))
        ANNOUNCE(live, acted, live);
    if (live->source->input)
        live->source->input(live, seat, input);
}

void live_game_pause(LiveGame *live, bool paused)
{
    live->clock = (GameClock){.paused = paused, .speed = live->clock.speed};
    live->waiting_since = 0;
    live->hurrying = false;
    if (!paused)
        return;
    session_release_keys(live->session);
    ANNOUNCE(live, paused, live);
}

bool live_game_moving(const LiveGame *live)
{
    if (!live->session || live->unseen)
        return false;
    if (live->clock.paused)
        return live->clock.single_steps > 0;
    return effects_running(&live->effects) || live->source->running(live);
}

static double tick_seconds(const GameClock *clock)
{
    assert(clock->speed >= GAME_CLOCK_SLOWEST && clock->speed <= GAME_CLOCK_FASTEST);
    return ldexp(TICK_SECONDS, -clock->speed);
}

/* A clock that stood still starts from `now`. */
static bool tick_is_due(GameClock *clock, double now)
{
    if (clock->paused)
        return clock->single_steps > 0;
    if (clock->time == 0 || now - clock->time > MAX_CATCH_UP_SECONDS)
        clock->time = now;
    return clock->time + tick_seconds(clock) <= now;
}

/* The game slows down while a pilot's program thinks, and makes up only a little of the time. */
static void wait_for_pilot(LiveGame *live, double now)
{
    GameClock *clock = &live->clock;
    clock->time = greater(clock->time, now - greater(MAX_MADE_UP_SECONDS, 2 * tick_seconds(clock)));
    if (live->waiting_since == 0)
        live->waiting_since = now;
}

static TickResult play_tick(LiveGame *live, Error *error)
{
    const TickResult result = live->source->tick ? live->source->tick(live, error) : TICK_DONE;
    if (result == TICK_DONE)
        effects_advance(&live->effects);
    return result;
}

void live_game_skip(LiveGame *live, long ticks)
{
    Error ignored; /* only a pilot's program can fail, and then the next tick says so */
    while (ticks-- > 0)
        play_tick(live, &ignored);
}

static bool play_due_ticks(LiveGame *live, double now, Error *error)
{
    GameClock *clock = &live->clock;
    while (live_game_moving(live) && tick_is_due(clock, now)) {
        const double seconds = tick_seconds(clock);
        const TickResult result = play_tick(live, error);
        if (result != TICK_DONE) {
            wait_for_pilot(live, now);
            return result == TICK_WAITING;
        }
        live->waiting_since = 0;
        if (clock->paused)
            clock->single_steps--;
        else
            clock->time += seconds;
        if (live->hurrying && session_over(live->session))
            live_game_pause(live, true);
        if (live->hurrying && live->session->tick % HURRY_TICKS == 0)
            break;
    }
    if (!live_game_moving(live))
        clock->time = 0;
    return true;
}

bool live_game_advance(LiveGame *live, double now, bool *changed, Error *error)
{
    *changed = *changed || live_game_moving(live);
    if (!play_due_ticks(live, now, error))
        return false;
    for (int i = 0; live->session && i < live->listener_count; i++) {
        const GameListener listener = live->listeners[i];
        if (listener.type->advance && listener.type->advance(listener.self, live, now))
            *changed = true;
    }
    return true;
}

void live_game_add_polls(const LiveGame *live, PollSet *polls)
{
    /* A clock that has been stopped asks no pilot, so an answer would wake the loop for ever. */
    if (live->waiting_since > 0 && live->clock.time > 0)
        session_add_polls(live->session, polls);
    ANNOUNCE(live, add_polls, live, polls);
}

/* From here on: the source whose steps are made by the session's own pilots. */

void live_game_count_down(LiveGame *live)
{
    if (session_people(live->session) != 0 && !live_game_over(live) && !live->held &&
        !session_choosing(live->session))
        live->countdown = live->session->game->countdown_ticks;
}

static void begin_round(LiveGame *live)
{
    copy_state(live, live->opening);
    live_game_stepped(live);
    live_game_jumped(live);
    live_game_count_down(live);
}

bool live_game_start_over(LiveGame *live)
{
    for (int i = 0; i < live->listener_count; i++) {
        const GameListener listener = live->listeners[i];
        if (listener.type->starts_over && listener.type->starts_over(listener.self, live)) {
            begin_round(live);
            return true;
        }
    }
    return false;
}

void live_game_next_round(LiveGame *live)
{
    if (live_game_start_over(live))
        return;
    session_again(live->session);
    begin_round(live);
}

void live_game_restart(LiveGame *live, int seat)
{
    Session *session = live->session;
    live_game_pause(live, false);
    if (live_game_start_over(live))
        return;
    if (session_over(session)) {
        session_restart(session);
        begin_round(live);
    } else {
        live_game_input(live, seat, (Input){INPUT_TAP, session->game->controls->restart_action});
    }
}

static bool next_round_is_automatic(const Session *session)
{
    return session_people(session) == 0 && !session->game->outcome(session->state).last;
}

static bool session_running(const LiveGame *live)
{
    const Session *session = live->session;
    if (live->finished)
        return false;
    if (session_over(session))
        return live->over_ticks < MIN_RESULT_TICKS || next_round_is_automatic(session);
    return live->countdown > 0 || (!live->held && !session_resting(session));
}

static TickResult tick_session(LiveGame *live, Error *error)
{
    Session *session = live->session;
    if (!session_running(live))
        return TICK_DONE;
    if (session_over(session)) {
        live->over_ticks = int_min(live->over_ticks + 1, RESULT_TICKS);
        if (live->over_ticks == RESULT_TICKS && next_round_is_automatic(session))
            live_game_next_round(live);
        return TICK_DONE;
    }
    if (live->countdown > 0) {
        live->countdown--;
        return session_start_programs(session, error) ? TICK_DONE : TICK_FAILED;
    }
    const TickResult result = session_tick(session, error);
    if (result == TICK_DONE)
        live_game_stepped(live);
    return result;
}

static void give_input(LiveGame *live, int seat, Input input)
{
    /* A card that was taken during a pause, or by the key that starts play, would go unseen. */
    const bool stopped = live->clock.paused || live->held;
    if (!stopped || !session_choosing(live->session) || !input_is_deliberate(input))
        session_input(live->session, seat, input);
    live->held = live->held && !input_is_deliberate(input);
}

static void toggle_pause(LiveGame *live)
{
    if (live->session->tick > 0 && !live_game_over(live))
        ANNOUNCE(live, acted, live);
    live_game_pause(live, !live->clock.paused);
}

static void confirm(LiveGame *live)
{
    if (live->clock.paused)
        live_game_pause(live, false);
    else if (session_over(live->session) && live->over_ticks >= MIN_RESULT_TICKS)
        live_game_next_round(live);
    else
        live->held = false;
}

static bool awaits_a_person(const Session *session)
{
    return session_choosing(session) && session->seat_count == 1 && session_people(session) != 0;
}

/* A game that waits for its player's choice needs no pause. A small window only stops the clock,
 * and a stall harms nobody who merely watches. */
static void interrupt(LiveGame *live, Interruption cause)
{
    const bool pauses = cause == INTERRUPT_AWAY ||
                        (cause == INTERRUPT_STALLED && session_people(live->session) != 0);
    if (cause == INTERRUPT_LARGE_ENOUGH)
        live_game_count_down(live);
    else if (pauses && session_running(live) && !awaits_a_person(live->session))
        live_game_pause(live, true);
    else
        ANNOUNCE(live, paused, live);
}

/* A tick that has passed is reached by playing the round again. */
static void go_to(LiveGame *live, int tick)
{
    Session *session = live->session;
    live_game_pause(live, true);
    if (tick < session->tick) {
        session_rewind(session, live->opening);
        live_game_stepped(live);
        live_game_jumped(live);
    }
    live->clock.single_steps = session_over(session) ? 0 : int_max(0, tick - session->tick);
    live->hurrying = true;
}

const StepSource SESSION_SOURCE = {
    session_running, tick_session, give_input, toggle_pause, confirm, interrupt, go_to,
};
