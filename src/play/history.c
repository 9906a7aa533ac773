#include "play/history.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOMENT_TICKS = 100, /* nearer moments cost more memory, or cover less time */
    TRACK_TICKS = 10,   /* at any usual speed, a ball moves less than a cell in this time */
};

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
    return ticks_since_first(history, session->tick) % TRACK_TICKS == 0;
}

static int distance_from_use(int tick, int now, int wanted)
{
    return int_min(now - tick, abs(wanted - tick));
}

static void drop_a_moment(History *history, int now, int wanted)
{
    Moment *moments = history->moments;
    int furthest = 1;
    for (int i = 2; i < history->count; i++)
        if (distance_from_use(moments[i].tick, now, wanted) >
            distance_from_use(moments[furthest].tick, now, wanted))
            furthest = i;
    free(moments[furthest].copy);
    history->count--;
    memmove(moments + furthest, moments + furthest + 1,
            (size_t)(history->count - furthest) * sizeof *moments);
}

void history_add(History *history, const Session *session, int seat, int wanted)
{
    const Vec at = session->game->position(session->state, seat);
    if (ticks_since_first(history, session->tick) % MOMENT_TICKS == 0) {
        if (history->count == HISTORY_MOMENTS)
            drop_a_moment(history, session->tick, wanted);
        Moment moment = {session->tick, .copy = malloc(session_moment_size(session))};
        if (!moment.copy)
            return;
        if (session->attempt)
            moment.attempt = *session->attempt;
        session_keep_moment(session, moment.copy);
        history->moments[history->count++] = moment;
    }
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
