#include "games/asteroids/asteroids.h"

#include "games/asteroids/controls.h"
#include "games/asteroids/draw.h"
#include "games/asteroids/events.h"
#include "games/asteroids/pilot.h"
#include "games/asteroids/rules.h"
#include "games/asteroids/tutorial_save.h"
#include "text/utf8.h"

static const char *const HELP[] = {
    "Shoot every rock. All but bullets wrap round the edges, and nothing slows you down. Each tap "
    "turns 15 degrees, gives a short push or fires three shots, and they all run together.",
    "The enemy drifts (?) until you are inside its circle, then follows and fires (!). A hit makes "
    "it flee (~); under arcade rules a later one destroys it.",
    NULL,
};

static const BuiltinPilot *const PILOTS[] = {&ASTEROIDS_GUNNER, NULL};

static bool start(void *state, const Setup *setup, Error *error)
{
    (void)error;
    asteroids_start(state, (Rules)setup->rule_set, setup->seed);
    return true;
}

static void step(void *state, const Command *commands, int revision)
{
    (void)revision;
    asteroids_step(state, commands[0]);
}

static bool over(const void *state)
{
    return ((const Asteroids *)state)->status != STATUS_PLAYING;
}

static Outcome outcome(const void *state)
{
    const Asteroids *field = state;
    Outcome result = {.winner = field->status == STATUS_WON ? 0 : NO_SEAT,
                      .again = "play again",
                      .score = field->score};
    utf8_format(result.board, sizeof result.board, "%s", ASTEROIDS_RULES_NAMES[field->rules]);
    return result;
}

static GameSummary summary(const void *state)
{
    const Asteroids *field = state;
    GameSummary result = {.ticks = field->tick};
    utf8_format(result.setting, sizeof result.setting, "%s", ASTEROIDS_RULES_NAMES[field->rules]);
    utf8_format(result.standing, sizeof result.standing, "%d points", field->score);
    return result;
}

const Game ASTEROIDS_GAME = {
    .name = "asteroids",
    .title = "Asteroids",
    .mark = "▲",
    .about = "shoot the rocks, wave after wave",
    .help = HELP,
    .seats = {1, 1, 1, {"ship"}},
    .ranking = RANK_HIGHEST,
    .revision = 1,
    .state_size = sizeof(Asteroids),
    .schema = ASTEROIDS_SCHEMA,
    .start = start,
    .step = step,
    .over = over,
    .outcome = outcome,
    .add_effects = asteroids_add_effects,
    .draw = asteroids_draw,
    .controls = &ASTEROIDS_CONTROLS,
    .rule_sets = ASTEROIDS_RULES_NAMES,
    .pilots = PILOTS,
    .score_unit = "point",
    .summary = summary,
    .import = tutorial_import,
};
