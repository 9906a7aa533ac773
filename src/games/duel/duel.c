#include "games/duel/duel.h"

#include "games/duel/contest.h"
#include "games/duel/controls.h"
#include "games/duel/counters.h"
#include "games/duel/debrief.h"
#include "games/duel/draw.h"
#include "games/duel/ladder/pilots.h"
#include "games/duel/rules.h"
#include "games/duel/time_trial.h"
#include "text/utf8.h"

static const char *const HELP[] = {
    "Take more fuel ◆ than the other ball, then touch it to win. Touch a wall or a mine and you "
    "lose, but the guard steers you clear of them.",
    "A tap keeps thrusting until the next key; two together make a diagonal. Dots show where each "
    "ball is going, and ! where the guard will step in.",
    NULL,
};

static const GameMaps ARENAS = {
    "arena", "arenas", "random", arena_write_generated, arena_review, .editing = &ARENA_EDITING};

static bool start(void *state, const Setup *setup, Error *error)
{
    Duel *duel = state;
    Arena layout;
    if (setup->map && !arena_read(&layout, *setup->map, error))
        return false;
    duel_start(duel, setup->seed, setup->map ? &layout : NULL, setup->rounds);
    duel->first_to = setup->first_to;
    duel->solo = setup->seat_count == 1;
    return true;
}

static void step(void *state, const Command *commands, int revision)
{
    (void)revision; /* the contest's rules do not change */
    duel_step(state, commands);
}

static bool over(const void *state)
{
    return ((const Duel *)state)->ending != ENDING_NONE;
}

/* Names an arena from a file by its content, which is the same in every round. */
static void name_arena(const Duel *duel, char out[SCHEMA_TEXT_SIZE])
{
    Arena layout = duel->layout;
    Duel first;
    layout.vanish = duel->arena.vanish;
    duel_start(&first, 0, &layout, 0);
    utf8_format(out, SCHEMA_TEXT_SIZE, "arena-%08x",
                (unsigned)(schema_hash(DUEL_SCHEMA, &first, 1) & UINT32_MAX));
}

static Outcome outcome(const void *state)
{
    const Duel *duel = state;
    const bool last = duel_series_complete(duel);
    Outcome result = {
        .winner = duel_winner(duel),
        .again = last ? "rematch" : "next round",
        .last = last,
        .series_won = duel_series_won(duel),
        .carries_on = !last,
        .unfinished = !last && (duel->round_limit > 0 || duel->first_to > 0),
    };
    if (!duel->generated)
        name_arena(duel, result.board);
    return result;
}

static Vec position(const void *state, int seat)
{
    return ((const Duel *)state)->balls[seat].body.pos;
}

static int time_limit(const void *state)
{
    return duel_last_tick(state);
}

static GameSummary summary(const void *state)
{
    const Duel *duel = state;
    const Ball *balls = duel->balls;
    GameSummary result = {.ticks = duel->tick};
    if (duel->solo)
        utf8_format(result.setting, sizeof result.setting, "fuel run");
    else if (duel->round > 1 || over(duel))
        utf8_format(result.score_text, sizeof result.score_text, "rounds %d-%d",
                    balls[RED].rounds_won, balls[BLUE].rounds_won);
    else
        utf8_format(result.score_text, sizeof result.score_text, "fuel %d-%d", balls[RED].fuel,
                    balls[BLUE].fuel);
    return result;
}

static void draw(const void *state, const View *view, Scene *scene)
{
    duel_draw_arena(state, view, scene);
    duel_draw_panels(state, view, scene);
}

static int points(const void *state, int seat)
{
    return ((const Duel *)state)->balls[seat].points;
}

static const GameSharing SHARING = {SIDES, (const Role[]){ROLE_RED, ROLE_BLUE}, .points = points};

const Game DUEL_GAME = {
    .name = "duel",
    .title = "Duel",
    .about = "take more fuel than the other ball, then catch it",
    .help = HELP,
    .seats = {1, SIDES, SIDES, {"red", "blue"}},
    .ranking = RANK_WINS,
    .revision = 1,
    .state_size = sizeof(Duel),
    .schema = DUEL_SCHEMA,
    .start = start,
    .step = step,
    .over = over,
    .outcome = outcome,
    .add_effects = duel_add_effects,
    .draw = draw,
    .controls = &DUEL_CONTROLS,
    .countdown_ticks = 210,
    .pilots = DUEL_PILOTS,
    .preview = {&DUEL_CLASSIC, &DUEL_ROOKIE},
    .maps = &ARENAS,
    .contest = &DUEL_CONTEST,
    .debrief = &DUEL_DEBRIEF,
    .time_trial = &DUEL_TIME_TRIAL,
    .sharing = &SHARING,
    .counters = DUEL_COUNTERS,
    .relate_counters = duel_relate_counters,
    .summary = summary,
    .time_limit = time_limit,
    .position = position,
    .highlight = duel_highlight,
    .guard = duel_guard,
    .project = duel_project,
};
