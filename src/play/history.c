#include "play/history.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOMENT_TICKS = 100, /* nearer moments cost more memory, or cover less time */
    TRACK_TICKS = 10,   /* at any usual speed, a ball moves less than a cell in this time */
};

/* A moment at which the game waits for its player is the natural place to go back to. */
#define RESTING_WORTH 100.0

void history_clear(History *history)
{
    for (int i = 0; i < history->count; i++)
        free(history->moments[i].copy);
    buffer_free(&history->track);
    *history = (History){0};
}

static int ticks_since_first(const History *history, int tick)
{
    return history->count > 0 ? tick - history->moments[0].tick : 0;
}

bool history_is_due(const History *history, const Session *session)
{
    return ticks_since_first(history, session->tick) % TRACK_TICKS == 0 ||
           session_resting(session) != history->resting;
}

/* Returns the harm of dropping a moment: the gap that would open, for how near it is to being used.
 * So moments lie close together near the two ticks, and ever further apart away from them. */
static double harm_of_dropping(const History *history, int index, int now, int wanted)
{
    const Moment *moment = &history->moments[index];
    const int next = index + 1 < history->count ? moment[1].tick : now;
    const int distance = int_min(now - moment->tick, abs(wanted - moment->tick));
    return (moment->resting ? RESTING_WORTH : 1.0) * (next - moment[-1].tick) /
           (distance + MOMENT_TICKS / 2.0);
}

static void drop_a_moment(History *history, int now, int wanted)
{
    Moment *moments = history->moments;
    int least = 1;
    for (int i = 2; i < history->count; i++)
        if (harm_of_dropping(history, i, now, wanted) <
            harm_of_dropping(history, least, now, wanted))
            least = i;
    free(moments[least].copy);
    history->count--;
    memmove(moments + least, moments + least + 1,
            (size_t)(history->count - least) * sizeof *moments);
}

void history_add(History *history, const Session *session, int seat, int wanted)
{
    const Vec at = session->game->position(session->state, seat);
    const int ticks = ticks_since_first(history, session->tick);
    const bool came_to_rest = session_resting(session) && !history->resting;
    history->resting = session_resting(session);
    if (ticks % MOMENT_TICKS == 0 || came_to_rest) {
        if (history->count == HISTORY_MOMENTS)
            drop_a_moment(history, session->tick, wanted);
        Moment moment = {session->tick, came_to_rest, .copy = malloc(session_moment_size(session))};
        if (!moment.copy)
            return;
        if (session->attempt)
            moment.attempt = *session->attempt;
        session_keep_moment(session, moment.copy);
        history->moments[history->count++] = moment;
    }
    if (ticks % TRACK_TICKS == 0)
        buffer_add(&history->track, (const char *)&at, sizeof at);
}

int history_find(const History *history, int tick)
{
    int index = history->count - 1;
    while (index > 0 && history->moments[index].tick > tick)
        index--;
    return index;
}

void history_restore(const History *history, int index, Session *session)
{
    const Moment *moment = &history->moments[index];
    session_restore_moment(session, moment->copy);
    session->tick = moment->tick;
    if (session->attempt)
        *session->attempt = moment->attempt;
}

bool history_position(const History *history, int tick, Vec *at)
{
    const size_t offset = (size_t)(ticks_since_first(history, tick) / TRACK_TICKS) * sizeof *at;
    if (offset >= history->track.size)
        return false;
    memcpy(at, history->track.data + offset, sizeof *at);
    return true;
}
