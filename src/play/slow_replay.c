#include "play/slow_replay.h"

#include <stdlib.h>
#include <string.h>

enum {
    SPACING_TICKS = 2,
    KEPT_STATES = 40,
    WAIT_TICKS = 110,
    SLOWDOWN = -2, /* as a GameClock's speed */
};

void slow_replay_close(SlowReplay *replay)
{
    free(replay->states);
    *replay = (SlowReplay){0};
}

/* 0 is the oldest that is kept. */
static void *state_at(const SlowReplay *replay, const Game *game, int index)
{
    const int oldest = int_max(0, replay->count - KEPT_STATES);
    return replay->states + (size_t)((oldest + index) % KEPT_STATES) * game->state_size;
}

static int last_index(const SlowReplay *replay)
{
    return int_min(replay->count, KEPT_STATES) - 1;
}

void slow_replay_record(SlowReplay *replay, const Session *session)
{
    const Game *game = session->game;
    const bool over = session_over(session);
    if (!game->highlight)
        return;
    if (!replay->states)
        replay->states = malloc(KEPT_STATES * game->state_size);
    if (replay->count > 0 && game->over(state_at(replay, game, last_index(replay))))
        *replay = (SlowReplay){replay->states}; /* the next game has begun */
    if (!replay->states || (replay->ticks++ % SPACING_TICKS != 0 && !over))
        return;
    replay->count++;
    memcpy(state_at(replay, game, last_index(replay)), session->state, game->state_size);
    replay->running = over && game->highlight(session->state, &replay->at);
    replay->tick = -WAIT_TICKS;
}

void slow_replay_advance(SlowReplay *replay, const Game *game, double now)
{
    const int end = last_index(replay) * SPACING_TICKS;
    while (replay->running && game_clock_due(&replay->clock, now)) {
        game_clock_count(&replay->clock);
        const int index = ++replay->tick / SPACING_TICKS;
        if (replay->tick > 0 && replay->tick <= end && replay->tick % SPACING_TICKS == 0)
            game->add_effects(state_at(replay, game, index - 1), state_at(replay, game, index),
                              &replay->effects);
        effects_advance(&replay->effects);
        replay->clock.speed = replay->tick >= 0 && replay->tick < end ? SLOWDOWN : 0;
        replay->running = replay->tick <= end || effects_running(&replay->effects);
    }
}

void *slow_replay_state(const SlowReplay *replay, const Game *game)
{
    if (!replay->running || replay->tick < 0)
        return NULL;
    return state_at(replay, game, int_min(replay->tick / SPACING_TICKS, last_index(replay)));
}
