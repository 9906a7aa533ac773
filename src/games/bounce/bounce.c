#include "games/bounce/bounce.h"

#include "games/assets.h"
#include "games/bounce/controls.h"
#include "games/bounce/counters.h"
#include "games/bounce/draw.h"
#include "games/bounce/editing.h"
#include "games/bounce/rules.h"
#include "games/bounce/solution.h"
#include "games/bounce/time_trial.h"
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

static const GameMaps LEVELS = {"level",
                                LEVEL_FOLDER,
                                BOUNCE_SANDBOX_NAME,
                                .review = level_review,
                                .editing = &LEVEL_EDITING,
                                .par = level_par,
                                .solutions = &BOUNCE_SOLUTIONS};

/* Writes the file's name, without its folder or extension. */
static void base_name(const char *path, char out[SCHEMA_TEXT_SIZE])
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
    base_name(setup->map->name, name);
    bounce_open(state, &file.level, name, built_in ? index + 1 : 0);
    return true;
}

/* The rules restart only a level that is under way, so a cleared one is opened anew. */
static bool next_setup(const void *state, const Command *commands, Setup *next)
{
    const Bounce *bounce = state;
    if (commands[0].buttons == 0) /* finding the levels takes longer than a tick's flight */
        return false;
    const int both = BUTTON_AGAIN | BOUNCE_RESTART;
    const int number = (commands[0].buttons & both) == both && !bounce_is_own_level(bounce)
                           ? bounce->number
                           : bounce_level_wanted(bounce, commands[0], level_built_in_count());
    next->map = assets_at(LEVEL_FOLDER, number - 1);
    return number != BOUNCE_SAME_LEVEL;
}

static void step(void *state, const Command *commands, int revision)
{
    if (revision == 1)
        bounce_step_revision_1(state, commands[0]);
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
        /* Two level files of one name may differ, so the board's name includes the level's hash. */
        result.again = "play again";
        utf8_format(result.board, sizeof result.board, "%.38s-%08x", bounce->name,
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
    utf8_format(result.score_text, sizeof result.score_text, "%d throw%s", bounce->throws,
                plural(bounce->throws));
    return result;
}

const Game BOUNCE_GAME = {
    .name = "bounce",
    .title = "Bounce",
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
    .time_trial = &BOUNCE_TIME_TRIAL,
    .counters = BOUNCE_COUNTERS,
    .relate_counters = bounce_relate_counters,
    .score_unit = "throw",
    .summary = summary,
    .position = position,
    .next_setup = next_setup,
};
