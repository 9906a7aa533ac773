#include "games/bounce/bounce.h"

#include "games/assets.h"
#include "games/bounce/controls.h"
#include "games/bounce/counters.h"
#include "games/bounce/draw.h"
#include "games/bounce/events.h"
#include "games/bounce/frozen_levels.h"
#include "games/bounce/pilot.h"
#include "text/utf8.h"

#include <string.h>

static const char *const HELP[] = {
    "Aim, set the power and throw; dots show how the flight starts. In the sandbox, change the "
    "physics as it flies, or grab the ball and fling it.",
    "In a level, take all the fuel ◆ in few throws, each from where the ball stops. A mine costs "
    "a throw and puts the ball back.",
    "Ice is slippery, glue holds the ball wherever it touches, a spring gives back nearly all "
    "its speed, and a bumper kicks it.",
    NULL,
};

static const GameMaps LEVELS = {"level", LEVEL_FOLDER, BOUNCE_SANDBOX_NAME, .review = level_review,
                                .par = level_par};

/* The file's name, without its folder or extension. */
static void name_after(const char *path, char out[SCHEMA_TEXT_SIZE])
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    const size_t length = dot && dot > name ? (size_t)(dot - name) : strlen(name);
    utf8_format(out, SCHEMA_TEXT_SIZE, "%.*s", (int)length, name);
}

static bool start(void *state, const Setup *setup, Error *error)
{
    LevelFile file;
    char name[SCHEMA_TEXT_SIZE];
    if (!setup->map) {
        bounce_open_sandbox(state);
        return true;
    }
    if (!level_read(&file, *setup->map, error))
        return false;
    const int index = assets_find(LEVEL_FOLDER, setup->map->name);
    const bool built_in = assets_at(LEVEL_FOLDER, index) == setup->map;
    name_after(setup->map->name, name);
    bounce_open(state, &file.level, name, built_in ? index + 1 : 0);
    return true;
}

static bool next_setup(const void *state, const Command *commands, Setup *next)
{
    const int number = bounce_level_wanted(state, commands[0], level_built_in_count());
    next->map = assets_at(LEVEL_FOLDER, number - 1);
    return number != BOUNCE_SAME_LEVEL;
}

static void step(void *state, const Command *commands, int revision)
{
    if (revision == 1)
        frozen_levels_step(state, commands[0]);
    else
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
                      .carries_on = !bounce_is_own_level(bounce),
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

static Vec position(const void *state, int seat)
{
    (void)seat;
    return ((const Bounce *)state)->ball.pos;
}

static GameSummary summary(const void *state)
{
    const Bounce *bounce = state;
    GameSummary result = {0};
    utf8_format(result.setting, sizeof result.setting, "%s", bounce->name);
    utf8_format(result.standing, sizeof result.standing, "%d throw%s", bounce->throws,
                plural(bounce->throws));
    return result;
}

const Game BOUNCE_GAME = {
    .name = "bounce",
    .title = "Bounce",
    .mark = "◆",
    .about = "throw a ball, in a sandbox or against par",
    .help = HELP,
    .seats = {1, 1, 1, {"ball"}},
    .ranking = RANK_LOWEST,
    .revision = 2,
    .state_size = sizeof(Bounce),
    .schema = BOUNCE_SCHEMA,
    .start = start,
    .step = step,
    .over = over,
    .outcome = outcome,
    .add_effects = bounce_add_effects,
    .draw = bounce_draw,
    .controls = &BOUNCE_CONTROLS,
    .preview = {&BOUNCE_LOBBER},
    .maps = &LEVELS,
    .counters = BOUNCE_COUNTERS,
    .score_unit = "throw",
    .summary = summary,
    .position = position,
    .next_setup = next_setup,
};
