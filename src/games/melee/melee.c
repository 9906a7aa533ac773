#include "games/melee/melee.h"

#include "games/melee/contest.h"
#include "games/melee/controls.h"
#include "games/melee/counters.h"
#include "games/melee/draw.h"
#include "games/melee/layout.h"
#include "games/melee/pilot.h"
#include "games/melee/rules.h"
#include "games/melee/state.h"
#include "games/melee/time_trial.h"
#include "text/utf8.h"

enum { USUAL_BALLS = 6 };

static const char *const HELP[] = {
    "A ball's digit is its fuel ◆, up to 5. Touch a lower one ◖1◗ to catch it: your fuel turns "
    "into points, and you are empty. Keep away from higher ones ◄4►. Equals bounce.",
    "In a full round, the leader's crown ♛ earns a point every five seconds. Catch it, and you "
    "take 2 of its points. Boost into it to catch it with less fuel, and score its fuel, unless it "
    "boosts too.",
    "For a full round's last 30 seconds a ring closes. Catches inside it count double, and outside "
    "it the crown loses points.",
    "A boost costs a fuel; when you are empty it is free, every four seconds. A crash costs a "
    "point. A 5 leaks after ten seconds. The most points at the end win.",
    NULL,
};

static const BuiltinPilot *const PILOTS[] = {
    &MELEE_PILOT,
    &MELEE_FIXED_PILOTS[DIFFICULTY_EASY],
    &MELEE_FIXED_PILOTS[DIFFICULTY_NORMAL],
    &MELEE_FIXED_PILOTS[DIFFICULTY_HARD],
    &PILOT_IDLE,
    NULL,
};

static void begin_round(Melee *melee, const Setup *setup)
{
    melee_begin(melee, setup->seed, (Difficulty)setup->rule_set, setup->seat_count);
    if (setup->revision == 1)
        melee_make_plain(melee);
    melee_place_mines_and_fuel(melee);
}

static bool start(void *state, const Setup *setup, Error *error)
{
    if (setup->map)
        return melee_read_opening(state, setup, error);
    begin_round(state, setup);
    return true;
}

static void step(void *state, const Command *commands, int revision)
{
    Melee *melee = state;
    int buttons = 0;
    for (int seat = 0; seat < melee->ball_count; seat++)
        buttons |= commands[seat].buttons;
    if (!melee_over(melee))
        melee_step(melee, commands);
    else if (buttons & BUTTON_AGAIN)
        begin_round(melee, &(Setup){.revision = revision,
                                    .rule_set = (int)melee->default_difficulty,
                                    .seed = melee->seed + 1,
                                    .seat_count = melee->ball_count});
}

static bool over(const void *state)
{
    return melee_over(state);
}

static int points(const void *state, int seat)
{
    return ((const Melee *)state)->balls[seat].points;
}

static void name_board(const Melee *melee, char out[SCHEMA_TEXT_SIZE])
{
    utf8_format(out, SCHEMA_TEXT_SIZE, "%s, %d balls",
                MELEE_RULE_SET_NAMES[melee->default_difficulty], melee->ball_count);
}

static Outcome outcome(const void *state)
{
    Outcome result = {melee_leader(state), "play again", .score = points(state, 0)};
    name_board(state, result.board);
    return result;
}

static Vec position(const void *state, int seat)
{
    return ((const Melee *)state)->balls[seat].body.pos;
}

static int time_limit(const void *state)
{
    return ((const Melee *)state)->last_tick;
}

static GameSummary summary(const void *state)
{
    const Melee *melee = state;
    GameSummary result = {.ticks = melee->tick};
    name_board(melee, result.setting);
    utf8_format(result.score_text, sizeof result.score_text, "%d point%s", points(state, 0),
                plural(points(state, 0)));
    return result;
}

static void draw(const void *state, const View *view, Scene *scene)
{
    melee_draw_arena(state, view, scene);
    melee_draw_panels(state, view, scene);
}

static void add_seat(void *state)
{
    melee_add_ball(state);
}

static const GameSharing SHARING = {USUAL_BALLS, MELEE_ROLES, &MELEE_PILOT,
                                    points,      add_seat,    .public_room = true};

const Game MELEE_GAME = {
    .name = "melee",
    .title = "Melee",
    .about = "catch the balls that carry less fuel, in a crowd",
    .help = HELP,
    .seats = {2, USUAL_BALLS, MAX_SEATS, {MELEE_SEAT_NAMES}},
    .ranking = RANK_HIGHEST,
    .revision = 2,
    .state_size = sizeof(Melee),
    .schema = MELEE_SCHEMA,
    .start = start,
    .step = step,
    .over = over,
    .outcome = outcome,
    .add_effects = melee_add_effects,
    .draw = draw,
    .controls = &MELEE_CONTROLS,
    .countdown_ticks = 210,
    .rule_sets = MELEE_RULE_SET_NAMES,
    .pilots = PILOTS,
    .contest = &MELEE_CONTEST,
    .sharing = &SHARING,
    .time_trial = &MELEE_TIME_TRIAL,
    .counters = MELEE_COUNTERS,
    .relate_counters = melee_relate_counters,
    .score_unit = "point",
    .summary = summary,
    .time_limit = time_limit,
    .position = position,
    .guard = melee_guard,
    .project = melee_project,
};
