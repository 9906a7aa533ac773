#include "growth/sprint.h"

enum { STRIDE = 2, FARTHEST = 99, WALKER_TICKS = 10 };

static const Field RUNNER_FIELDS[] = {
    INT_FIELD("place", Runner, place, 0, FARTHEST),
    INT_FIELD("stride", Runner, stride, 1, STRIDE, .since = 2, .older = 1, .hashed_from = 2),
    {0},
};

static const SchemaLine SCHEMA[] = {SCHEMA_LIST("runner", RUNNER_FIELDS, Sprint, runners, count),
                                    {0}};

static int leader(const Sprint *sprint)
{
    for (int seat = 0; seat < sprint->count; seat++)
        if (sprint->runners[seat].place >= SPRINT_GOAL)
            return seat;
    return NO_SEAT;
}

static bool start(void *state, const Setup *setup, Error *error)
{
    Sprint *sprint = state;
    (void)error;
    *sprint = (Sprint){.count = setup->seat_count};
    for (int seat = 0; seat < sprint->count; seat++)
        sprint->runners[seat].stride = STRIDE;
    return true;
}

static void step(void *state, const Command *commands, int revision)
{
    Sprint *sprint = state;
    if (leader(sprint) != NO_SEAT)
        return;
    for (int seat = 0; seat < sprint->count; seat++)
        if (commands[seat].buttons & SPRINT_STEP)
            sprint->runners[seat].place += revision >= 2 ? sprint->runners[seat].stride : 1;
}

/* The next race is a new setup, and so has the newest rules. */
static bool next_setup(const void *state, const Command *commands, Setup *next)
{
    (void)state, (void)next;
    return commands[0].buttons & BUTTON_AGAIN;
}

static bool over(const void *state)
{
    return leader(state) != NO_SEAT;
}

static Outcome outcome(const void *state)
{
    return (Outcome){.winner = leader(state), .again = "run again"};
}

static void add_effects(const void *before, const void *after, Effects *effects)
{
    const Sprint *sprint = after;
    (void)before;
    for (int seat = 0; seat < sprint->count; seat++)
        effects_track(effects, seat, ROLE_RED,
                      vec(sprint->runners[seat].place * 0.08, 0.1 + seat * 0.1), 1);
}

static void draw(const void *state, const View *view, Scene *scene)
{
    const Sprint *sprint = state;
    char places[MAX_SEATS + 1] = "";
    for (int seat = 0; seat < sprint->count; seat++) {
        places[seat] = "0123456789*"[int_min(sprint->runners[seat].place, SPRINT_GOAL)];
        scene_panel(&scene->left, ROLE_PLAIN, "%s: %s", SPRINT_GAME.seats.names[seat],
                    view->seats[seat].name);
    }
    scene_panel(&scene->right, ROLE_PLAIN, "at %s.", places);
    if (over(state))
        scene_banner(scene, ROLE_ACCENT, "%s wins", SPRINT_GAME.seats.names[leader(sprint)]);
}

/* A person's controls and the pilot's memory are each one count. */
static const Field COUNT_FIELDS[] = {{"count", FIELD_INT, 0, 0, FARTHEST}, {0}};
static const SchemaLine COUNT_SCHEMA[] = {SCHEMA_LINE("count", COUNT_FIELDS), {0}};

static void tap(void *self, const void *state, int seat, Input input)
{
    int *owed = self;
    (void)state, (void)seat;
    *owed = int_min(*owed + (input.kind == INPUT_TAP || input.kind == INPUT_PRESS), FARTHEST);
}

static Command run(void *self, const void *state, int seat, bool aim)
{
    int *owed = self;
    const Command command = {.buttons = *owed > 0 ? SPRINT_STEP : 0};
    (void)state, (void)seat, (void)aim;
    *owed -= *owed > 0;
    return command;
}

static const Action ACTIONS[] = {
    {"step",
     "take a step",
     "step",
     ACTION_MNEMONIC,
     "space",
     {"1", "2", "3", "4", "5", "6", "7", "8"}},
    {0},
};

static const Controls CONTROLS = {ACTIONS, NULL, sizeof(int), COUNT_SCHEMA, tap, run};

/* The pilot stops short of the goal, each seat at a place of its own, so that a test can wait for
 * that. */
static Command walk(void *memory, const void *state, int seat)
{
    const Runner *runner = &((const Sprint *)state)->runners[seat];
    int *ticks = memory;
    *ticks = (*ticks + 1) % WALKER_TICKS;
    return (Command){.buttons =
                         *ticks == 0 && runner->place < int_min(2 * seat, 8) ? SPRINT_STEP : 0};
}

static const BuiltinPilot WALKER = {"walker", "gives up", walk, sizeof(int), COUNT_SCHEMA};

const Game SPRINT_GAME = {
    .name = "sprint",
    .title = "Sprint",
    .about = "tap your way to the goal",
    .help = (const char *const[]){"Be the first at the goal.", NULL},
    .seats = {2, 5, 8, {"one", "two", "three", "four", "five", "six", "seven", "eight"}},
    .ranking = RANK_WINS,
    .revision = 2,
    .state_size = sizeof(Sprint),
    .schema = SCHEMA,
    .start = start,
    .step = step,
    .over = over,
    .outcome = outcome,
    .add_effects = add_effects,
    .draw = draw,
    .controls = &CONTROLS,
    .pilots = (const BuiltinPilot *const[]){&WALKER, NULL},
    .next_setup = next_setup,
};
