#include "play/live_game.h"

#include "engine/body.h"

#include <stdlib.h>
#include <string.h>

enum {
    RESULT_TICKS = 250,         /* a result stays this long when nobody plays */
    SHORTEST_RESULT_TICKS = 30, /* so that a key meant for the game cannot skip it */
};

/* After a longer hitch the game goes on from where it was, and does not race to catch up. */
#define LONGEST_CATCH_UP_SECONDS 1.25

bool live_game_open(LiveGame *live, Session *session, Error *error)
{
    *live = (LiveGame){.session = *session, .before = malloc(session->game->state_size)};
    *session = (Session){0};
    if (!live->before)
        return error_system(error, "cannot start a game");
    live_game_count_down(live);
    return true;
}

void live_game_close(LiveGame *live)
{
    session_close(&live->session);
    free(live->before);
    live->before = NULL;
}

void live_game_count_down(LiveGame *live)
{
    if (session_people(&live->session) > 0 && !session_over(&live->session))
        live->countdown = live->session.game->countdown_ticks;
}

static void remember(LiveGame *live)
{
    memcpy(live->before, live->session.state, live->session.game->state_size);
}

static void announce_step(LiveGame *live)
{
    const Session *session = &live->session;
    session->game->observe(live->before, session->state, &live->effects);
    if (live->observer.stepped)
        live->observer.stepped(live->observer.context, session);
}

bool live_game_again(LiveGame *live)
{
    if (!session_over(&live->session) || live->over_ticks < SHORTEST_RESULT_TICKS)
        return false;
    remember(live);
    session_again(&live->session);
    announce_step(live);
    live->effects = (Effects){0};
    live->over_ticks = 0;
    live_game_count_down(live);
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
    } else if (!session_resting(session)) {
        remember(live);
        const TickResult result = session_tick(session, error);
        if (result != TICK_DONE)
            return result;
        announce_step(live);
    }
    effects_advance(&live->effects, 1);
    return TICK_DONE;
}

bool live_game_moving(const LiveGame *live)
{
    const Session *session = &live->session;
    if (live->paused)
        return live->single_steps > 0;
    if (effects_bursting(&live->effects))
        return true;
    if (session_over(session))
        return live->over_ticks < SHORTEST_RESULT_TICKS || goes_on_by_itself(session);
    return live->countdown > 0 || !session_resting(session);
}

bool live_game_advance(LiveGame *live, double now, Error *error)
{
    const double interval = ldexp(TICK_SECONDS, -live->speed);
    TickResult result = TICK_DONE;
    if (live->clock == 0 || now - live->clock > LONGEST_CATCH_UP_SECONDS)
        live->clock = now;
    while (live_game_moving(live) && (live->paused || live->clock + interval <= now)) {
        result = tick(live, error);
        if (result != TICK_DONE)
            break;
        live->waiting_since = 0;
        live->clock += interval;
        live->single_steps -= live->single_steps > 0;
    }
    if (result == TICK_WAITING) {
        /* A slow program slows the game down, and the time that it took is not made up. */
        const double most_behind = 0.1;
        live->clock = greater(live->clock, now - greater(most_behind, 2 * interval));
        live->waiting_since = live->waiting_since > 0 ? live->waiting_since : now;
    } else if (live->paused || !live_game_moving(live)) {
        live->clock = 0;
    }
    return result != TICK_FAILED;
}

void live_game_add_polls(const LiveGame *live, PollSet *polls)
{
    if (live->waiting_since > 0 && live_game_moving(live))
        session_add_polls(&live->session, polls);
}

void live_game_pause(LiveGame *live, bool paused)
{
    live->paused = paused;
    live->single_steps = 0;
    live->clock = 0;
    live->waiting_since = 0;
    /* A key that goes up during the pause may never be reported. */
    for (int seat = 0; paused && seat < live->session.game->seat_count; seat++)
        session_input(&live->session, seat, (Input){.kind = INPUT_LET_GO});
}
