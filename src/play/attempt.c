#include "play/attempt.h"

#include "games/daily.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Attempt attempt;
    Mission mission;
    char text[];
} AttemptBlock;

static AttemptBlock *new_block(size_t text_size, Error *error)
{
    AttemptBlock *block = calloc(1, sizeof *block + text_size + 1);
    if (block)
        block->attempt.mission = &block->mission;
    else
        error_system(error, "cannot start a mission");
    return block;
}

Attempt *attempt_of_mission(Source file, bool in_campaign, Error *error)
{
    const char *slash = strrchr(file.name, '/');
    AttemptBlock *block = new_block(file.size, error);
    if (!block)
        return NULL;
    Attempt *attempt = &block->attempt;
    utf8_format(attempt->name, sizeof attempt->name, "%s", slash ? slash + 1 : file.name);
    memcpy(block->text, file.text, file.size);
    attempt->file = (Source){attempt->name, block->text, file.size, file.lines_before};
    attempt->in_campaign = in_campaign;
    if (mission_read(&block->mission, attempt->file, error))
        return attempt;
    free(block);
    return NULL;
}

Attempt *attempt_of_daily(int date, Error *error)
{
    AttemptBlock *block = new_block(0, error);
    if (!block || !daily_mission(&block->mission, date, error)) {
        free(block);
        return NULL;
    }
    block->attempt.date = date;
    return &block->attempt;
}

bool attempt_start(Session *session, Attempt *attempt, Pilot person, Error *error)
{
    *session = (Session){0};
    if (!attempt)
        return false;
    const Setup setup = mission_setup(attempt->mission, person);
    if (!session_start(session, &setup, error)) {
        free(attempt);
        return false;
    }
    attempt->status = ATTEMPT_RUNNING;
    attempt->stars = 0;
    attempt->counts = (PlayCounts){0};
    attempt->step = 0;
    attempt->broken = NULL;
    attempt->guard_active = attempt->target_active = attempt->practice = false;
    session->attempt = attempt;
    return true;
}

static void count(Attempt *attempt, const Seat *seat)
{
    const bool guard_active = seat->guard_ticks > 0;
    attempt->counts.ticks++;
    attempt->counts.guard += guard_active && !attempt->guard_active;
    attempt->counts.target += seat->target_active && !attempt->target_active;
    attempt->guard_active = guard_active;
    attempt->target_active = seat->target_active;
}

static void follow_steps(Attempt *attempt, const void *state)
{
    const Mission *mission = attempt->mission;
    for (; attempt->step < mission->step_count; attempt->step++) {
        const MissionGoal *until = &mission->steps[attempt->step].until;
        if (until->count == 0 || !goal_holds(until, state, &attempt->counts))
            return;
    }
}

static void judge(Attempt *attempt, const Session *session)
{
    const Mission *mission = attempt->mission;
    const void *state = session->state;
    for (int i = mission->limit.count - 1; i >= 0; i--)
        if (!condition_holds(&mission->limit.conditions[i], state, &attempt->counts))
            attempt->broken = &mission->limit.conditions[i];
    if (!attempt->broken && goal_holds(&mission->goals[0], state, &attempt->counts)) {
        attempt->status = ATTEMPT_WON;
        for (int star = 0; star < MISSION_STARS; star++)
            attempt->stars |= (StarSet)goal_holds(&mission->goals[star], state, &attempt->counts)
                              << star;
    } else if (attempt->broken ||
               (session_over(session) && !session->game->outcome(state).unfinished)) {
        attempt->status = ATTEMPT_LOST;
    }
}

void attempt_observe(Attempt *attempt, const Session *session)
{
    if (attempt->status != ATTEMPT_RUNNING || session->new_round)
        return;
    count(attempt, &session->seats[0]);
    follow_steps(attempt, session->state);
    judge(attempt, session);
}

bool attempt_allows(const Attempt *attempt, Input input)
{
    const Mission *mission = attempt->mission;
    if (input.kind >= INPUT_POINT_DOWN)
        return !mission->by_hand;
    return mission_allows(mission, mission->setup.game->controls->actions[input.action].kind);
}
