#include "games/bounce/bounce.h"

#include "games/bounce/controls.h"
#include "games/bounce/draw.h"
#include "games/bounce/rules.h"
#include "text/utf8.h"

static const char *const HELP[] = {
    "Aim, set the power and throw; dots show how the flight starts. In the sandbox, change the "
    "physics as it flies, or grab the ball and fling it.",
    "In a level, take all the fuel ◆ in few throws, each from where the ball stops. A mine costs "
    "a throw and puts the ball back.",
    NULL,
};

static const BuiltinPilot *const PILOTS[] = {NULL};

static bool start(void *state, const Setup *setup, Error *error)
{
    return bounce_start(state, setup->map, error);
}

static void step(void *state, const Command *commands)
{
    bounce_step(state, commands[0]);
}

static bool over(const void *state)
{
    return bounce_cleared(state);
}

static Outcome outcome(const void *state)
{
    const Bounce *bounce = state;
    Outcome result = {.winner = bounce_cleared(bounce) ? 0 : NO_SEAT,
                      .again = bounce->number == level_built_in_count() ? "level 1" : "next level",
                      .score = bounce->throws};
    if (bounce_is_own_level(bounce)) {
        /* Files of one name may differ, and must not share their records. */
        result.again = "play again";
        utf8_format(result.board, sizeof result.board, "%s-%08x", bounce->name,
                    (unsigned)(level_hash(&bounce->level) & UINT32_MAX));
    } else if (!bounce_is_sandbox(bounce)) {
        utf8_format(result.board, sizeof result.board, "%s", bounce->name);
    }
    return result;
}

const Game BOUNCE_GAME = {
    .name = "bounce",
    .title = "Bounce",
    .about = "throw a ball, in a sandbox or against par",
    .help = HELP,
    .seat_count = 1,
    .seat_names = {"ball"},
    .ranking = RANK_LOWEST,
    .map_kind = "level",
    .map_folder = LEVEL_FOLDER,
    .default_map = BOUNCE_SANDBOX_NAME,
    .state_size = sizeof(Bounce),
    .schema = BOUNCE_SCHEMA,
    .start = start,
    .step = step,
    .over = over,
    .outcome = outcome,
    .observe = bounce_observe,
    .draw = bounce_draw,
    .controls = &BOUNCE_CONTROLS,
    .pilots = PILOTS,
};
