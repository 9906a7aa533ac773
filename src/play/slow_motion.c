#include "play/slow_motion.h"

#include <stdlib.h>
#include <string.h>

enum {
    SPACING_TICKS = 2, /* between two kept states; at a quarter of the speed, 12 show in a second */
    KEPT_STATES = 40,
    WAIT_TICKS = 110, /* for the ending to be seen at full speed first */
    SLOW_SPEED = -2,  /* as a GameClock's speed */
};

/* Index 0 is the oldest state that is kept. */
static void *state_at(const SlowMotion *slow, const Game *game, int index)
{
    const int oldest = int_max(0, slow->count - KEPT_STATES);
    return slow->states + (size_t)((oldest + index) % KEPT_STATES) * game->state_size;
}

static int last_index(const SlowMotion *slow)
{
    return int_min(slow->count, KEPT_STATES) - 1;
}

static bool has_states_to_show(const LiveGame *live)
{
    const SlowMotion *slow = live->source_data;
    return slow->tick <= last_index(slow) * SPACING_TICKS;
}

static TickResult show_next_state(LiveGame *live, Error *error)
{
    SlowMotion *slow = live->source_data;
    const int end = last_index(slow) * SPACING_TICKS;
    (void)error;
    slow->tick++;
    if (slow->tick > 0 && slow->tick <= end && slow->tick % SPACING_TICKS == 0) {
        slow->session.state = state_at(slow, slow->session.game, slow->tick / SPACING_TICKS);
        live_game_stepped(live);
    }
    live->clock.speed = slow->tick >= 0 && slow->tick < end ? SLOW_SPEED : 0;
    return TICK_DONE;
}

static void forget(void *self, LiveGame *live)
{
    SlowMotion *slow = self;
    (void)live;
    live_game_close(&slow->live);
    free(slow->states);
    *slow = (SlowMotion){0};
}

static void keep_state(void *self, LiveGame *live)
{
    SlowMotion *slow = self;
    const Session *session = live->session;
    const Game *game = session->game;
    if (game->highlight && !slow->states)
        slow->states = malloc(KEPT_STATES * game->state_size);
    if (!slow->states || (slow->steps++ % SPACING_TICKS != 0 && !session_over(session)))
        return;
    slow->count++;
    memcpy(state_at(slow, game, last_index(slow)), session->state, game->state_size);
}

static void start(void *self, LiveGame *live)
{
    static const StepSource source = {has_states_to_show, show_next_state};
    SlowMotion *slow = self;
    const Session *session = live->session;
    Error ignored; /* the result shows without it */
    if (slow->count == 0 || live->clock.paused || !session_over(session) ||
        !session->game->highlight(session->state, &slow->at))
        return;
    slow->session = *session;
    slow->session.state = state_at(slow, session->game, 0);
    slow->tick = -WAIT_TICKS;
    live_game_close(&slow->live);
    slow->live = (LiveGame){&source, slow};
    slow->running = live_game_attach(&slow->live, &slow->session, &ignored);
}

static bool advance(void *self, LiveGame *live, double now)
{
    SlowMotion *slow = self;
    bool changed = slow->running;
    Error ignored; /* only a pilot's program can fail */
    slow->running = slow->running && session_over(live->session) &&
                    live_game_advance(&slow->live, now, &changed, &ignored) &&
                    live_game_moving(&slow->live);
    return changed;
}

const ListenerType SLOW_MOTION_LISTENER = {
    .began = forget, .stepped = keep_state, .ended = start, .advance = advance, .close = forget};
