#include "contest/match.h"

#include "os/signals.h"
#include "text/number.h"

#include <assert.h>
#include <inttypes.h>

static void summarise(const Session *session, Result *result)
{
    const Game *game = session->game;
    *result = (Result){
        .game = game,
        .winner = game->outcome(session->state).winner,
        .forfeits = {session->seats[0].forfeit, session->seats[1].forfeit},
    };
    game->contest->report(session->state, &result->report);
}

bool match_play(Session *session, StepObserver observer, Result *result, Error *error)
{
    assert(session->game->contest && session->seat_count == CONTEST_SEATS);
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

static void write_members(const JsonMember members[REPORT_MAX_MEMBERS], Buffer *out)
{
    for (int i = 0; i < REPORT_MAX_MEMBERS && members[i].name; i++) {
        char first[NUMBER_SIZE];
        char second[NUMBER_SIZE];
        number_format(members[i].values[0], first);
        number_format(members[i].values[1], second);
        if (members[i].count == 1)
            buffer_printf(out, ",\"%s\":%s", members[i].name, first);
        else
            buffer_printf(out, ",\"%s\":[%s,%s]", members[i].name, first, second);
    }
}

void match_write_json(const Result *result, const Pilot pilots[CONTEST_SEATS], Buffer *out)
{
    const char *const *names = result->game->seats.names;
    const Report *report = &result->report;
    buffer_printf(out, "{\"seed\":%" PRIu64 ",\"ticks\":%d,\"winner\":", report->seed,
                  report->ticks);
    if (result->winner == NO_SEAT)
        buffer_put(out, "null");
    else
        buffer_json(out, names[result->winner]);
    buffer_printf(out, ",\"reason\":\"%s\"", report->reason);
    write_members(report->members, out);
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        buffer_printf(out, ",\"%s\":{\"pilot\":", names[seat]);
        buffer_json(out, pilots[seat].text);
        write_members(report->seats[seat].members, out);
        buffer_put(out, "}");
    }
    buffer_put(out, "}\n");
}
