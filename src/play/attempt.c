#include "play/attempt.h"

static void count(Attempt *attempt, const Seat *seat)
{
    const bool guard_active = seat->guard_ticks > 0;
    attempt->counts.ticks++;
    attempt->counts.guard += guard_active && !attempt->guard_active;
    attempt->counts.target += seat->automatic && !attempt->automatic;
    attempt->guard_active = guard_active;
    attempt->automatic = seat->automatic;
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
    if (attempt->status != ATTEMPT_RUNNING || (session->commands[0].buttons & BUTTON_AGAIN))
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
