#include "contest/match.h"

#include "os/signals.h"
#include "text/number.h"

#include <inttypes.h>

static void summarise(const Session *session, Result *result)
{
    const Duel *duel = session->state;
    *result = (Result){
        .seed = duel->seed,
        .ticks = duel->tick,
        .winner = duel_winner(duel),
        .ending = duel->ending,
        .mines_left = duel->arena.mine_count,
        .balls = {duel->balls[RED], duel->balls[BLUE]},
        .forfeits = {session->seats[RED].forfeit, session->seats[BLUE].forfeit},
    };
}

bool match_play(Session *session, StepObserver observer, Result *result, Error *error)
{
    while (!session_over(session)) {
        const TickResult tick = session_tick(session, error);
        if (tick == TICK_FAILED)
            return false;
        if (tick == TICK_WAITING) {
            if (signals_ending())
                return error_set(error, "interrupted");
            PollSet polls = poll_set_new();
            session_add_polls(session, &polls);
            poll_set_wait(&polls);
        } else if (observer.stepped) {
            observer.stepped(observer.context, session);
        }
    }
    summarise(session, result);
    return true;
}

static void write_pair(Buffer *out, const char *name, Vec value)
{
    char x[NUMBER_SIZE];
    char y[NUMBER_SIZE];
    number_format(value.x, x);
    number_format(value.y, y);
    buffer_printf(out, ",\"%s\":[%s,%s]", name, x, y);
}

void match_write_json(const Result *result, const Pilot pilots[SIDES], Buffer *out)
{
    buffer_printf(out, "{\"seed\":%" PRIu64 ",\"ticks\":%d,\"winner\":", result->seed,
                  result->ticks);
    if (result->winner < 0)
        buffer_put(out, "null");
    else
        buffer_json(out, DUEL_SIDE_NAMES[result->winner]);
    buffer_printf(out, ",\"reason\":\"%s\",\"mines_left\":%d", DUEL_ENDING_NAMES[result->ending],
                  result->mines_left);
    for (int side = 0; side < SIDES; side++) {
        const Ball *ball = &result->balls[side];
        buffer_printf(out, ",\"%s\":{\"pilot\":", DUEL_SIDE_NAMES[side]);
        buffer_json(out, pilots[side].text);
        buffer_printf(out, ",\"points\":%d,\"fuel\":%d", ball->points, ball->fuel);
        write_pair(out, "pos", ball->body.pos);
        write_pair(out, "vel", ball->body.vel);
        buffer_put(out, "}");
    }
    buffer_put(out, "}\n");
}
