#include "games/asteroids/asteroids.h"

#include "games/asteroids/contest.h"
#include "games/asteroids/controls.h"
#include "games/asteroids/counters.h"
#include "games/asteroids/draw.h"
#include "games/asteroids/opening.h"
#include "games/asteroids/rewards.h"
#include "games/asteroids/rules.h"
#include "games/asteroids/schema.h"
#include "games/asteroids/time_trial.h"
#include "games/asteroids/voyage/catalog.h"
#include "games/asteroids/voyage/upgrades.h"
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

static const BuiltinPilot *const PILOTS[] = {&ASTEROIDS_GUNNER, &PILOT_IDLE, NULL};

static bool start(void *state, const Setup *setup, Error *error)
{
    if (setup->map)
        return opening_read(state, setup, error);
    asteroids_start(state, setup);
    return true;
}

static void step(void *state, const Command *commands, int revision)
{
    (void)revision; /* the state holds the revision, since drawing and the controls depend on it */
    asteroids_step(state, commands);
}

static bool over(const void *state)
{
    return ((const Asteroids *)state)->status != STATUS_PLAYING;
}

static int time_limit(const void *state)
{
    return asteroids_rulebook(state)->ticks;
}

static bool choosing(const void *state)
{
    return asteroids_is_choosing(state);
}

static void describe_voyage(const Asteroids *field, Outcome *result)
{
    const Voyage *voyage = &field->voyage;
    voyage_name_board(&ASTEROIDS_GAME, voyage->day, result->board);
    utf8_format(result->detail, sizeof result->detail, "%s, level %d, ",
                SHIP_TYPES[voyage->ship_type].name, voyage->difficulty + 1);
    if (field->status == STATUS_WON)
        utf8_append(result->detail, sizeof result->detail, "won");
    else
        utf8_append(result->detail, sizeof result->detail, "sector %d", voyage->leg_count);
}

static Outcome outcome(const void *state)
{
    const Asteroids *field = state;
    Outcome result = {.winner = NO_SEAT, .again = "play again", .score = field->score};
    /* A crew has no winner, and no board: its score cannot be compared with a lone ship's. */
    if (asteroids_is_crew(field))
        return result;
    if (field->status == STATUS_WON)
        result.winner = 0;
    utf8_format(result.board, sizeof result.board, "%s", ASTEROIDS_RULES_NAMES[field->rules]);
    if (asteroids_is_voyage(field))
        describe_voyage(field, &result);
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
    utf8_format(result.score_text, sizeof result.score_text, "%d points", field->score);
    if (!asteroids_is_voyage(field))
        return result;
    utf8_append(result.setting, sizeof result.setting, ", %s",
                field->voyage.day ? "daily" : SHIP_TYPES[field->voyage.ship_type].name);
    utf8_format(result.score_text, sizeof result.score_text, "sector %d wave %d",
                (field->wave - 1) / WAVES_PER_SECTOR + 1, (field->wave - 1) % WAVES_PER_SECTOR + 1);
    return result;
}

static int points(const void *state, int seat)
{
    return score_share(state, seat);
}

static void add_seat(void *state)
{
    asteroids_add_ship(state);
}

static const GameSharing SHARING = {2, SHIP_ROLES, &ASTEROIDS_GUNNER, points, add_seat};

const Game ASTEROIDS_GAME = {
    .name = "asteroids",
    .title = "Asteroids",
    .about = "shoot the rocks, wave after wave",
    .help = HELP,
    .seats = {1, 1, MAX_SHIPS, ASTEROIDS_SEAT_NAMES},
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
    .rule_set_revisions = ASTEROIDS_RULES_REVISIONS,
    .pilots = PILOTS,
    .contest = &ASTEROIDS_CONTEST,
    .sharing = &SHARING,
    .voyage = &ASTEROIDS_VOYAGE,
    .time_trial = &ASTEROIDS_TIME_TRIAL,
    .counters = ASTEROIDS_COUNTERS,
    .relate_counters = asteroids_relate_counters,
    .score_unit = "point",
    .summary = summary,
    .time_limit = time_limit,
    .position = position,
    .choosing = choosing,
    .project = asteroids_project,
    .import = import_processing_save,
};
