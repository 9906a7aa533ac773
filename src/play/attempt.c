#include "play/attempt.h"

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

Attempt *attempt_to_watch(Source file, Error *error)
{
    AttemptBlock *block = (AttemptBlock *)attempt_of_mission(file, false, error);
    if (!block)
        return NULL;
    block->mission.step_count = block->mission.ration = 0;
    block->mission.hint[0] = '\0';
    return &block->attempt;
}

Attempt *attempt_of_daily(DailyId id, Error *error)
{
    Mission mission;
    Buffer map = {0};
    AttemptBlock *block =
        daily_mission(&mission, &map, id, error) ? new_block(map.size, error) : NULL;
    if (block) {
        block->mission = mission;
        if (mission.map.text)
            block->mission.map.text = memcpy(block->text, mission.map.text, map.size);
        block->attempt.date = id.date;
        block->attempt.kind = id.kind;
    }
    buffer_free(&map);
    return block ? &block->attempt : NULL;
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
    attempt->step = attempt->errand_ticks = 0;
    attempt->broken = NULL;
    attempt->guard_active = attempt->target_active = attempt->practice = false;
    session->attempt = attempt;
    return true;
}

void attempt_resume(Attempt *attempt, const Attempt *saved)
{
    attempt->on_the_day = saved->on_the_day;
    attempt->counts = saved->counts;
    attempt->step = saved->step;
    attempt->last_key = saved->last_key;
    attempt->errand_ticks = saved->errand_ticks;
    attempt->guard_active = saved->guard_active;
    attempt->target_active = saved->target_active;
}

static void count(Attempt *attempt, const Session *session)
{
    const Seat *seat = &session->seats[0];
    const bool guard_active = seat->guard_ticks > 0;
    const bool errand_begins = seat->target_active && !attempt->target_active;
    attempt->counts.ticks++;
    attempt->counts.engine_ticks += !vec_is_zero(session->commands[0].thrust);
    attempt->counts.guard += guard_active && !attempt->guard_active;
    attempt->counts.target += errand_begins;
    attempt->errand_ticks = errand_begins ? 1 : int_min(attempt->errand_ticks + 1, ERRAND_TICKS);
    attempt->guard_active = guard_active;
    attempt->target_active = seat->target_active;
}

static void end_long_errand(Attempt *attempt, Session *session)
{
    if (!attempt_is_rationed(attempt) || !attempt->target_active ||
        attempt->errand_ticks < ERRAND_TICKS)
        return;
    session->game->controls->end_target(session->seats[0].memory);
    attempt->target_active = false;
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

bool attempt_has_lost(const Attempt *attempt, const Condition *condition, const void *state)
{
    const bool in_series = attempt->mission->setup.first_to > 1;
    return condition_is_lost(condition, state, &attempt->counts, in_series);
}

/* Returns the first condition of the goal that is out of reach, or NULL. */
static const Condition *first_lost(const Attempt *attempt, const MissionGoal *goal,
                                   const void *state)
{
    for (const Condition *it = goal->conditions; it < goal->conditions + goal->count; it++)
        if (attempt_has_lost(attempt, it, state))
            return it;
    return NULL;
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
        return;
    }
    const bool over = session_over(session) && !session->game->outcome(state).unfinished;
    if (!attempt->broken && !over)
        attempt->broken = first_lost(attempt, &mission->limit, state);
    if (!attempt->broken && !over)
        attempt->broken = first_lost(attempt, &mission->goals[0], state);
    if (attempt->broken || over)
        attempt->status = ATTEMPT_LOST;
}

void attempt_observe(Attempt *attempt, Session *session)
{
    if (session->new_round)
        attempt->target_active = false; /* no errand goes on into the next round */
    if (attempt->status != ATTEMPT_RUNNING || session->new_round)
        return;
    count(attempt, session);
    end_long_errand(attempt, session);
    follow_steps(attempt, session->state);
    judge(attempt, session);
}

StarSet attempt_open_stars(const Attempt *attempt, const void *state)
{
    StarSet stars = 0;
    if (attempt->status != ATTEMPT_RUNNING)
        return attempt->stars;
    for (int star = 0; star < MISSION_STARS; star++)
        stars |= (StarSet)!first_lost(attempt, &attempt->mission->goals[star], state) << star;
    return stars;
}

static const Controls *controls_of(const Attempt *attempt)
{
    return attempt->mission->setup.game->controls;
}

static bool is_key_down(const Attempt *attempt, Input input, ActionKind kind)
{
    return input.kind <= INPUT_PRESS && controls_of(attempt)->actions[input.action].kind == kind;
}

/* Where a game has a target key, the mouse gives the same orders. */
static bool orders_errand(const Attempt *attempt, Input input)
{
    if (input.kind == INPUT_POINT_DOWN || input.kind == INPUT_POINT_MOVE)
        return controls_of(attempt)->target_active && controls_of(attempt)->mouse;
    return is_key_down(attempt, input, ACTION_TARGET);
}

bool attempt_allows(const Attempt *attempt, Input input)
{
    if (orders_errand(attempt, input))
        return !attempt->mission->by_hand || attempt->free_target;
    return !(attempt->mission->unguarded && is_key_down(attempt, input, ACTION_GUARD));
}

static bool admit_errand(Attempt *attempt, Input input)
{
    if (attempt->target_active &&
        (controls_of(attempt)->target_toggles || attempt->errand_ticks <= ERRAND_CHOOSING_TICKS))
        return true;
    if (input.kind == INPUT_POINT_MOVE || attempt_uses_left(attempt) == 0)
        return false;
    attempt->target_active = false; /* so that the next step counts a new errand */
    return true;
}

/* A terminal repeats a key that is held, so only a change of key counts, or a new errand. */
static void count_key(Attempt *attempt, Input input)
{
    attempt->counts.keys += attempt->counts.keys == 0 || input.action != attempt->last_key ||
                            input.kind == INPUT_POINT_DOWN || orders_errand(attempt, input);
    attempt->last_key = input.kind == INPUT_POINT_DOWN ? -1 : input.action;
}

bool attempt_admit(Attempt *attempt, Input input)
{
    const bool rationed = attempt_is_rationed(attempt) && orders_errand(attempt, input);
    const bool admitted = rationed ? admit_errand(attempt, input) : attempt_allows(attempt, input);
    if (admitted && input_is_deliberate(input))
        count_key(attempt, input);
    return admitted;
}

bool attempt_is_rationed(const Attempt *attempt)
{
    return attempt->mission->ration > 0 && !attempt->free_target;
}

int attempt_uses_left(const Attempt *attempt)
{
    return int_max(0, attempt->mission->ration - attempt->counts.target);
}

bool attempt_is_assisted(const Attempt *attempt)
{
    const Mission *mission = attempt->mission;
    return (mission->by_hand || mission->ration > 0) && attempt->counts.target > mission->ration;
}

void attempt_describe_limits(const Attempt *attempt, const void *state, char *out, size_t size)
{
    const Mission *mission = attempt->mission;
    const int seconds = mission_game_seconds(mission, state);
    char list[(GOAL_MAX_CONDITIONS + 3) * GOAL_TEXT_SIZE] = "";
    if (mission->limit.count > 0)
        utf8_append(list, sizeof list, ", ");
    goal_describe(&mission->limit, list, sizeof list);
    if (seconds > 0)
        utf8_append(list, sizeof list, ", within %d s", seconds);
    if (mission->unguarded)
        utf8_append(list, sizeof list, ", no guard");
    if (mission->by_hand && !attempt->free_target)
        utf8_append(list, sizeof list, ", no target key");
    if (attempt_is_rationed(attempt))
        utf8_append(list, sizeof list, ", %d use%s of the target key", mission->ration,
                    mission->ration == 1 ? "" : "s");
    out[0] = '\0';
    if (list[0])
        utf8_format(out, size, "Limits:%s.", list + 1);
}
