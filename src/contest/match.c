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
        .conduct = {session->seats[0].conduct, session->seats[1].conduct},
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

void match_write_outcome_json(const Result *result, Buffer *out)
{
    const Report *report = &result->report;
    buffer_printf(out, "\"seed\":%" PRIu64 ",\"ticks\":%d,\"winner\":", report->seed,
                  report->ticks);
    if (result->winner == NO_SEAT)
        buffer_put(out, "null");
    else
        buffer_json(out, result->game->seats.names[result->winner]);
    buffer_put(out, ",\"reason\":");
    buffer_json(out, report->reason);
}

void match_write_pilot_json(const Pilot *pilot, Buffer *out)
{
    buffer_put(out, "\"pilot\":");
    buffer_json(out, pilot_label(pilot));
    if (pilot->name[0]) {
        buffer_put(out, ",\"command\":");
        buffer_json(out, pilot->text);
    }
}

void match_write_json(const Result *result, const Pilot pilots[CONTEST_SEATS], Buffer *out)
{
    buffer_put(out, "{");
    match_write_outcome_json(result, out);
    write_members(result->report.members, out);
    for (int seat = 0; seat < CONTEST_SEATS; seat++) {
        buffer_printf(out, ",\"%s\":{", result->game->seats.names[seat]);
        match_write_pilot_json(&pilots[seat], out);
        write_members(result->report.seats[seat].members, out);
        buffer_put(out, "}");
    }
    buffer_put(out, "}\n");
}
