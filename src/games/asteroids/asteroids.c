#include "games/asteroids/asteroids.h"

#include "games/asteroids/controls.h"
#include "games/asteroids/counters.h"
#include "games/asteroids/crew.h"
#include "games/asteroids/draw.h"
#include "games/asteroids/events.h"
#include "games/asteroids/opening.h"
#include "games/asteroids/pilot.h"
#include "games/asteroids/rules.h"
#include "games/asteroids/score.h"
#include "games/asteroids/styles.h"
#include "games/asteroids/tutorial_save.h"
#include "text/utf8.h"

static const char *const HELP[] = {
    "Shoot every rock. One tap turns a little, and quick taps more and more: four turn you round. "
    "Fire when the sight (+) shows. Three hits in a row raise the multiplier, and a miss ends it.",
    "Iron (3) takes three hits, an explosive (%) destroys all that is near, and gold ($) drops a "
    "[S]hield, [T]riple shot or [F]reeze. Saucers come if you stall, and show ! before they fire; "
    "you can shoot their shots down. "
    "A jump lands anywhere, and a second one too soon may destroy you.",
    "Classic has none of that. Its enemy drifts (?), follows (!) and, once hit, flees (~).",
    "In a crew, fly into the ring round a friend's wreck to bring them back.",
    NULL,
};

static const BuiltinPilot *const PILOTS[] = {&ASTEROIDS_GUNNER, NULL};

static bool start(void *state, const Setup *setup, Error *error)
{
    if (setup->map)
        return opening_read(state, setup, error);
    asteroids_start(state, setup);
    return true;
}

static void step(void *state, const Command *commands, int revision)
{
    (void)revision; /* the state has it too, since drawing and the controls depend on it */
    asteroids_step(state, commands);
}

static bool over(const void *state)
{
    return ((const Asteroids *)state)->status != STATUS_PLAYING;
}

static Outcome outcome(const void *state)
{
    const Asteroids *field = state;
    Outcome result = {.winner = NO_SEAT, .again = "play again", .score = field->score};
    /* No one of a crew beats the others, and its score cannot be compared with a lone ship's. */
    if (asteroids_is_crew(field))
        return result;
    if (field->status == STATUS_WON)
        result.winner = 0;
    utf8_format(result.board, sizeof result.board, "%s", ASTEROIDS_RULES_NAMES[field->rules]);
    return result;
}

static Vec position(const void *state, int seat)
{
    return ((const Asteroids *)state)->ships[seat].body.pos;
}

static GameSummary summary(const void *state)
{
    const Asteroids *field = state;
    GameSummary result = {.ticks = field->tick};
    utf8_format(result.setting, sizeof result.setting, "%s", ASTEROIDS_RULES_NAMES[field->rules]);
    utf8_format(result.standing, sizeof result.standing, "%d points", field->score);
    return result;
}

static int points(const void *state, int seat)
{
    return score_share(state, seat);
}

static void add_seat(void *state)
{
    crew_add_ship(state);
}

static const GameSharing SHARING = {2, SHIP_ROLES, &ASTEROIDS_GUNNER, points, add_seat};

const Game ASTEROIDS_GAME = {
    .name = "asteroids",
    .title = "Asteroids",
    .mark = "▲",
    .about = "shoot the rocks, wave after wave",
    .help = HELP,
    .seats = {1, 1, MAX_SHIPS, {"ship", "second", "third", "fourth"}},
    .ranking = RANK_HIGHEST,
    .revision = ASTEROIDS_REVISION,
    .state_size = sizeof(Asteroids),
    .schema = ASTEROIDS_SCHEMA,
    .start = start,
    .step = step,
    .over = over,
    .outcome = outcome,
    .add_effects = asteroids_add_effects,
    .draw = asteroids_draw,
    .controls = &ASTEROIDS_CONTROLS,
    .countdown_ticks = 210,
    .rule_sets = ASTEROIDS_RULES_NAMES,
    .pilots = PILOTS,
    .sharing = &SHARING,
    .counters = ASTEROIDS_COUNTERS,
    .score_unit = "point",
    .summary = summary,
    .position = position,
    .import = tutorial_import,
};
