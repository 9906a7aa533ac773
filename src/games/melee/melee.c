#include "games/melee/melee.h"

#include "games/melee/controls.h"
#include "games/melee/counters.h"
#include "games/melee/draw.h"
#include "games/melee/events.h"
#include "games/melee/layout.h"
#include "games/melee/opening.h"
#include "games/melee/panels.h"
#include "games/melee/pilot.h"
#include "games/melee/rules.h"
#include "text/utf8.h"

enum { USUAL_BALLS = 6 };

static const char *const HELP[] = {
    "A ball's digit is its fuel ◆, up to 5. Touch a lower one (1) to catch it: your fuel turns "
    "into "
    "points, and you are empty. Keep away from higher ones ◄4►. Equals bounce.",
    "A boost costs a fuel; when you are empty it is free, every four seconds. A crash costs a "
    "point. A 5 leaks after ten seconds. The most points after three minutes win.",
    NULL,
};

static const BuiltinPilot *const PILOTS[] = {&MELEE_PILOT, NULL};

static bool start(void *state, const Setup *setup, Error *error)
{
    if (setup->map)
        return melee_read_opening(state, setup, error);
    melee_begin(state, setup->seed, (Manner)setup->rule_set, setup->seat_count);
    melee_furnish(state);
    return true;
}

static void step(void *state, const Command *commands, int revision)
{
    (void)revision; /* there is only one */
    melee_step(state, commands);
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
    utf8_format(out, SCHEMA_TEXT_SIZE, "%s, %d balls", MELEE_LEVEL_NAMES[melee->level],
                melee->ball_count);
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

static GameSummary summary(const void *state)
{
    const Melee *melee = state;
    GameSummary result = {.ticks = melee->tick};
    name_board(melee, result.setting);
    utf8_format(result.standing, sizeof result.standing, "%d point%s", points(state, 0),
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
    .mark = "5",
    .about = "catch the balls that carry less fuel, in a crowd",
    .help = HELP,
    .seats = {2, USUAL_BALLS, SEATS_MAX, {MELEE_SEAT_NAMES}},
    .ranking = RANK_HIGHEST,
    .revision = 1,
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
    .rule_sets = MELEE_LEVEL_NAMES,
    .pilots = PILOTS,
    .sharing = &SHARING,
    .counters = MELEE_COUNTERS,
    .score_unit = "point",
    .summary = summary,
    .position = position,
    .guard = melee_guard,
};
