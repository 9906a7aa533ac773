#include "contest/match.h"

#include "os/signals.h"
#include "text/hash.h"
#include "text/json.h"

#include <assert.h>
#include <limits.h>

static void summarise(const Session *session, ContestResult *result)
{
    const Game *game = session->game;
    *result = (ContestResult){
        .game = game,
        .winner = game->outcome(session->state).winner,
        .seat_count = session->seat_count,
    };
    for (int seat = 0; seat < session->seat_count; seat++)
        result->conduct[seat] = session->seats[seat].conduct;
    game->contest->report(session->state, &result->report);
}

bool match_play(Session *session, StepObserver observer, ContestResult *result, Error *error)
{
    const GameContest *contest = session->game->contest;
    assert(contest && session->seat_count <= contest->max_seats);
    const int max_ticks = contest->max_ticks ? contest->max_ticks(session->state) : INT_MAX;
    for (bool over = session_over(session); !over;) {
        TickResult tick = TICK_DONE;
        if (session->tick < max_ticks)
            tick = session_await_tick(session, error);
        else
            session_resign_all(session);
        if (tick == TICK_FAILED)
            return false;
        if (tick == TICK_WAITING && signals_ending())
            return error_set(error, "interrupted");
        if (tick == TICK_WAITING)
            continue;
        over = session_over(session);
        if (over) /* what the programs write as they exit goes with the last step */
            session_stop_programs(session);
        if (observer.stepped)
            observer.stepped(observer.context, session);
    }
    summarise(session, result);
    return true;
}

uint64_t match_arena_hash(const Game *game, const Source *map, Error *error)
{
    Session session;
    const uint64_t hash =
        session_start(&session, &(Setup){game, .map = map}, error) ? session_hash(&session) : 0;
    session_close(&session);
    return hash;
}

/* The members hold the balls' last positions and velocities to the last bit, so two games that
 * differed anywhere differ there. */
void match_identify(ContestResult *result, uint64_t start)
{
    const Report *report = &result->report;
    uint64_t hash = hash_word(hash_text(start, report->reason), (uint64_t)report->ticks);
    for (int seat = 0; seat < result->seat_count; seat++)
        for (int i = 0; i < REPORT_MAX_MEMBERS; i++)
            hash = hash_bytes(hash, (const char *)report->seats[seat].members[i].values,
                              sizeof report->seats[seat].members[i].values);
    result->identity = hash_word(hash, (uint64_t)result->winner) | 1;
}

static void write_members(const JsonMember members[REPORT_MAX_MEMBERS], Buffer *out)
{
    for (int i = 0; i < REPORT_MAX_MEMBERS && members[i].name; i++) {
        if (members[i].count == 1) {
            json_double(out, members[i].name, members[i].values[0]);
            continue;
        }
        json_begin_array(out, members[i].name);
        json_double(out, NULL, members[i].values[0]);
        json_double(out, NULL, members[i].values[1]);
        json_end_array(out);
    }
}

void match_write_outcome_json(const ContestResult *result, Buffer *out)
{
    json_uint(out, "seed", result->report.seed);
    json_int(out, "ticks", result->report.ticks);
    if (result->winner == NO_SEAT)
        json_null(out, "winner");
    else
        json_string(out, "winner", result->game->seats.names[result->winner]);
    json_string(out, "reason", result->report.reason);
}

void match_write_pilot_json(const Pilot *pilot, Buffer *out)
{
    json_string(out, "pilot", pilot_label(pilot));
    if (pilot->name[0])
        json_string(out, "command", pilot->text);
}

void match_write_json(const ContestResult *result, const Pilot *pilots, Buffer *out)
{
    json_begin_object(out, NULL);
    match_write_outcome_json(result, out);
    write_members(result->report.members, out);
    for (int seat = 0; seat < result->seat_count; seat++) {
        json_begin_object(out, result->game->seats.names[seat]);
        match_write_pilot_json(&pilots[seat], out);
        write_members(result->report.seats[seat].members, out);
        json_end_object(out);
    }
    json_end_object(out);
    json_end_document(out);
}
