#include "play/live_game.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    RESULT_TICKS = 250,         /* a result stays this long when nobody plays */
    HURRY_TICKS = 200,          /* between looks at the keyboard, on the way to a tick */
    SHORTEST_RESULT_TICKS = 30, /* so that a key meant for the game cannot skip it */
};

static void remember_opening(LiveGame *live)
{
    memcpy(live->opening, live->session.state, live->session.game->state_size);
}

bool live_game_open(LiveGame *live, Session *session, Error *error)
{
    assert(session->game);
    *live = (LiveGame){.session = *session,
                       .before = malloc(session->game->state_size),
                       .opening = malloc(session->game->state_size)};
    *session = (Session){0};
    if (!live->before || !live->opening)
        return error_system(error, "cannot start a game");
    remember_opening(live);
    live_game_count_down(live);
    return true;
}

void live_game_close(LiveGame *live)
{
    session_close(&live->session);
    free(live->before);
    free(live->opening);
    live->before = live->opening = NULL;
}

void live_game_count_down(LiveGame *live)
{
    if (session_people(&live->session) != 0 && !session_over(&live->session))
        live->countdown = live->session.game->countdown_ticks;
}

static void remember(LiveGame *live)
{
    memcpy(live->before, live->session.state, live->session.game->state_size);
}

static void announce_step(LiveGame *live)
{
    const Session *session = &live->session;
    session->game->add_effects(live->before, session->state, &live->effects);
    if (live->observer.stepped)
        live->observer.stepped(live->observer.context, session);
}

void live_game_next(LiveGame *live)
{
    remember(live);
    session_again(&live->session);
    remember_opening(live);
    announce_step(live);
    live->effects = (Effects){0};
    live->over_ticks = 0;
    live_game_count_down(live);
}

bool live_game_again(LiveGame *live)
{
    if (!session_over(&live->session) || live->over_ticks < SHORTEST_RESULT_TICKS)
        return false;
    live_game_next(live);
    return true;
}

static bool goes_on_by_itself(const Session *session)
{
    return session_people(session) == 0 && !session->game->outcome(session->state).last;
}

static TickResult tick(LiveGame *live, Error *error)
{
    Session *session = &live->session;
    if (session_over(session)) {
        live->over_ticks = int_min(live->over_ticks + 1, RESULT_TICKS);
        if (live->over_ticks == RESULT_TICKS && goes_on_by_itself(session))
            live_game_again(live);
    } else if (live->countdown > 0) {
        live->countdown--;
        return session_launch(session, error) ? TICK_DONE : TICK_FAILED;
    } else if (!live->held && !session_resting(session)) {
        remember(live);
        const TickResult result = session_tick(session, error);
        if (result != TICK_DONE)
            return result;
        announce_step(live);
    }
    effects_advance(&live->effects);
    return TICK_DONE;
}

bool live_game_moving(const LiveGame *live)
{
    const Session *session = &live->session;
    if (live->clock.paused)
        return live->clock.single_steps > 0;
    if (effects_running(&live->effects))
        return true;
    if (session_over(session))
        return live->over_ticks < SHORTEST_RESULT_TICKS || goes_on_by_itself(session);
    return live->countdown > 0 || (!live->held && !session_resting(session));
}

bool live_game_advance(LiveGame *live, double now, Error *error)
{
    while (live_game_moving(live) && game_clock_due(&live->clock, now)) {
        const TickResult result = tick(live, error);
        if (result != TICK_DONE) {
            game_clock_hold(&live->clock, now);
            if (live->waiting_since == 0)
                live->waiting_since = now;
            return result == TICK_WAITING;
        }
        live->waiting_since = 0;
        game_clock_count(&live->clock);
        if (live->hurrying && session_over(&live->session))
            live_game_pause(live, true);
        if (live->hurrying && live->session.tick % HURRY_TICKS == 0)
            break;
    }
    if (!live_game_moving(live))
        game_clock_stop(&live->clock);
    return true;
}

void live_game_add_polls(const LiveGame *live, PollSet *polls)
{
    /* A clock that has been stopped asks no pilot, so an answer would wake the loop for ever. */
    if (live->waiting_since > 0 && live->clock.time > 0)
        session_add_polls(&live->session, polls);
}

void live_game_go_to(LiveGame *live, int tick)
{
    Session *session = &live->session;
    live_game_pause(live, true);
    if (tick < session->tick) {
        session_rewind(session, live->opening);
        remember(live);
        announce_step(live);
        live->effects = (Effects){0};
        live->over_ticks = 0;
    }
    live->clock.single_steps = session_over(session) ? 0 : int_max(0, tick - session->tick);
    live->hurrying = true;
}

void live_game_pause(LiveGame *live, bool paused)
{
    game_clock_pause(&live->clock, paused);
    live->waiting_since = 0;
    live->hurrying = false;
    if (paused)
        session_let_go(&live->session);
}
