#include "games/asteroids/controls.h"

#include "games/asteroids/ship.h"
#include "games/asteroids/sight.h"
#include "games/asteroids/voyage/voyage.h"

#include <stdlib.h>

enum {
    /* The turn for every tap, under rules that turn too slowly for RUN_DEGREES. */
    EVEN_TAP_DEGREES = 15,
    MAX_DEGREES = 180, /* the most turn that taps can queue up; more would be the long way round */
    TAP_THRUST_TICKS = 10, /* a tap adds 0.09 to the speed */
    MAX_THRUST_TICKS = 40,
    /* A tap fires three shots, under rules in which a miss costs nothing. */
    BURST_TICKS = 2 * SHIP_RELOAD_TICKS + 2,
    REPEAT_TICKS = 6, /* the same tap this soon is the keyboard repeating a held key */
    HOLD_TICKS = 18,  /* a press that lasts longer than this is a hold and not a tap */
    RUN_LENGTH = 4,
    /* Cards ignore keys for this long, so that one meant for the fight takes nothing. */
    CARDS_DEAF_TICKS = 50,
    /* After a card is taken, the next waits for longer than a keyboard does to repeat. */
    NEXT_CARD_TICKS = 70,
    /* A key that takes no card keeps them deaf for this long, so a held key never takes one. */
    HELD_KEY_TICKS = 12,
    /* Cards show for this long before the clock stops, so that a replay shows them too. */
    CARDS_SHOWN_TICKS = 250,
};

/* The turn that each tap of a run adds. One tap is for aiming. Two quick taps make 30 degrees,
 * three a quarter turn and four a half turn. */
static const double RUN_DEGREES[RUN_LENGTH] = {7.5, 22.5, 60, 90};

#define HELD_TURN_RATE 210.0 /* degrees a second: slow enough to release the key on a target */

static const Action ACTIONS[] = {
    {"left", "turn left", "turn", ACTION_POSITIONAL, "left a h 4"},
    {"right", "turn right", "turn", ACTION_POSITIONAL, "right d l 6"},
    {"forward", "thrust forwards", "thrust", ACTION_POSITIONAL, "up w k 8"},
    {"back", "thrust backwards", "thrust", ACTION_POSITIONAL, "down s j 2"},
    {"fire", "fire", "fire", ACTION_MNEMONIC, "space x 5"},
    {"autofire", "keep firing, or stop", "auto", ACTION_TARGET, "tab t"},
    {"hyperspace", "jump through hyperspace", "jump", ACTION_POSITIONAL, "c 0"},
    {0},
};

static const Field FIELDS[] = {
    REAL_FIELD("turn", AsteroidsControls, turn, -MAX_DEGREES, MAX_DEGREES),
    INT_FIELD("thrust", AsteroidsControls, thrust_ticks, -MAX_THRUST_TICKS, MAX_THRUST_TICKS),
    INT_FIELD("fire", AsteroidsControls, fire_ticks, 0, BURST_TICKS),
    SWITCH_FIELD("autofire", AsteroidsControls, autofire),
    INT_FIELD("held keys", AsteroidsControls, held, 0, 255),
    INT_FIELD("last tap", AsteroidsControls, last_tap, ASTEROIDS_LEFT, ASTEROIDS_HYPERSPACE),
    INT_FIELD("tap age", AsteroidsControls, tap_age, 0, REPEAT_TICKS + 1),
    INT_FIELD("run", AsteroidsControls, run, -RUN_LENGTH, RUN_LENGTH, .since = 3),
    INT_FIELD("run age", AsteroidsControls, run_age, 0, ASTEROIDS_QUICK_TAP_TICKS + 1, .since = 3),
    SWITCH_FIELD("jump", AsteroidsControls, jump, .since = 3),
    INT_FIELD("jump wait", AsteroidsControls, jump_wait, 0, JUMP_WAIT_TICKS, .since = 3),
    SWITCH_FIELD("tapped", AsteroidsControls, tapped, .since = 3, .older = 1),
    SWITCH_FIELD("manual", AsteroidsControls, manual, .since = 7),
    INT_FIELD("card steps", AsteroidsControls, card_steps, -DRAFT_CARDS, DRAFT_CARDS, .since = 7),
    SWITCH_FIELD("choose", AsteroidsControls, choose, .since = 7),
    INT_FIELD("choose wait", AsteroidsControls, choose_wait, 0, NEXT_CARD_TICKS, .since = 7),
    {0},
};

static const SchemaLine SCHEMA[] = {SCHEMA_LINE("stick", FIELDS), {0}};

/* Returns the pending turn or thrust after a tap. Taps in one direction add up, and a tap in the
 * other direction replaces them. The repeats of a held key only top the amount up to one tap, so
 * that the ship stops soon after the key is released. */
static double add_tap(double pending, double tap, double limit, bool repeat)
{
    if (pending * tap <= 0)
        return tap;
    if (repeat)
        return fabs(pending) > fabs(tap) ? pending : tap;
    return clamp(pending + tap, -limit, limit);
}

/* Adds a turning tap to the run of quick taps, and returns the degrees that the tap turns. */
static double continue_run(AsteroidsControls *controls, int sign, bool repeat)
{
    const bool quick = controls->run * sign > 0 && controls->run_age <= ASTEROIDS_QUICK_TAP_TICKS;
    const int length = quick && !repeat ? int_min(abs(controls->run) + 1, RUN_LENGTH) : 1;
    controls->run = repeat ? 0 : sign * length;
    controls->run_age = 0;
    return RUN_DEGREES[length - 1];
}

static void tap(AsteroidsControls *controls, int action, bool extras)
{
    const bool repeat =
        controls->tapped && action == controls->last_tap && controls->tap_age <= REPEAT_TICKS;
    const int sign = action == ASTEROIDS_LEFT || action == ASTEROIDS_FORWARD ? 1 : -1;
    if (action == ASTEROIDS_LEFT || action == ASTEROIDS_RIGHT) {
        const double degrees = extras ? continue_run(controls, sign, repeat) : EVEN_TAP_DEGREES;
        controls->turn = add_tap(controls->turn, sign * degrees, MAX_DEGREES, repeat);
    } else if (action == ASTEROIDS_FORWARD || action == ASTEROIDS_BACK) {
        controls->thrust_ticks =
            (int)add_tap(controls->thrust_ticks, sign * TAP_THRUST_TICKS, MAX_THRUST_TICKS, repeat);
    } else if (action == ASTEROIDS_FIRE) {
        controls->fire_ticks = extras ? SHIP_RELOAD_TICKS : BURST_TICKS;
    } else if (action == ASTEROIDS_AUTOFIRE) {
        controls->autofire = !controls->autofire;
    } else {
        controls->jump = controls->jump || controls->jump_wait == 0;
        controls->jump_wait = JUMP_WAIT_TICKS;
    }
    controls->tapped = true;
    controls->last_tap = action;
    controls->tap_age = 0;
}

/* Handles a press on a terminal that also reports releases. A short press still turns as a tap
 * does. */
static void press(AsteroidsControls *controls, int action, bool extras)
{
    const bool turns = action == ASTEROIDS_LEFT || action == ASTEROIDS_RIGHT;
    if (action >= ASTEROIDS_AUTOFIRE || (turns && extras))
        tap(controls, action, extras);
    if (action < ASTEROIDS_AUTOFIRE)
        controls->held |= 1 << action;
    if (action == ASTEROIDS_FIRE) /* even the shortest press fires one shot */
        controls->fire_ticks = SHIP_RELOAD_TICKS;
}

/* Any key that turns or thrusts moves along the cards, since they may lie in a row or a column. */
static void tap_on_cards(AsteroidsControls *controls, const Asteroids *field, int action)
{
    const int step = action == ASTEROIDS_LEFT || action == ASTEROIDS_FORWARD ? -1 : 1;
    if (action < ASTEROIDS_FIRE)
        controls->card_steps = int_clamp(controls->card_steps + step, -DRAFT_CARDS, DRAFT_CARDS);
    if (action != ASTEROIDS_FIRE)
        return;
    if (controls->choose_wait == 0 &&
        (field->voyage.stage_ticks >= CARDS_DEAF_TICKS || field->wave == 1))
        controls->choose = true;
    else
        controls->choose_wait = int_max(controls->choose_wait, HELD_KEY_TICKS);
}

static void take_input(void *self, const void *state, int seat, Input input)
{
    AsteroidsControls *controls = self;
    const bool extras = asteroids_rulebook(state)->extras;
    (void)seat;
    if (input.kind <= INPUT_PRESS && asteroids_is_choosing(state))
        tap_on_cards(controls, state, input.action);
    else if (input.kind <= INPUT_PRESS && input.action == ASTEROIDS_AUTOFIRE &&
             asteroids_is_voyage(state))
        controls->manual = !controls->manual;
    else if (input.kind == INPUT_TAP)
        tap(controls, input.action, extras);
    else if (input.kind == INPUT_PRESS)
        press(controls, input.action, extras);
    else if (input.kind == INPUT_RELEASE)
        controls->held &= ~(1 << input.action);
    else if (input.kind == INPUT_RELEASE_ALL)
        controls->held = 0;
    /* A shot ends the run of taps, since the next turn is for another target. */
    if (input.kind <= INPUT_PRESS && input.action == ASTEROIDS_FIRE)
        controls->run = 0;
}

static int held(const AsteroidsControls *controls, AsteroidsAction action)
{
    return controls->held >> action & 1;
}

/* Returns the command's turn for this tick, from -1 to 1, and takes it off the pending turn. */
static double next_turn(AsteroidsControls *controls, const Rulebook *book)
{
    const double per_tick = book->turn_rate * TICK_SECONDS;
    const double tapped = clamp(controls->turn, -per_tick, per_tick);
    const int holding = held(controls, ASTEROIDS_LEFT) - held(controls, ASTEROIDS_RIGHT);
    const bool may_be_a_tap = controls->run != 0 && controls->run_age < HOLD_TICKS;
    const double rate = may_be_a_tap ? 0 : lesser(HELD_TURN_RATE / book->turn_rate, 1);
    controls->turn -= tapped;
    return clamp(tapped / per_tick + holding * rate, -1, 1);
}

static void count_tick(AsteroidsControls *controls)
{
    controls->thrust_ticks -= int_clamp(controls->thrust_ticks, -1, 1);
    controls->fire_ticks -= controls->fire_ticks > 0;
    controls->tap_age += controls->tap_age <= REPEAT_TICKS;
    controls->run_age += controls->run_age <= ASTEROIDS_QUICK_TAP_TICKS;
    controls->jump_wait -= controls->jump_wait > 0;
    controls->choose_wait -= controls->choose_wait > 0;
    controls->jump = false;
}

/* While there are cards to choose from, no order for the ship stays in force. */
static Command command_for_cards(AsteroidsControls *controls, const Asteroids *field, int seat)
{
    const int count = voyage_card_count(field, seat);
    Command command = {0};
    if (count > 0 && controls->card_steps != 0)
        command.buttons = BUTTON_POINT
                          << int_wrap(field->ships[seat].card + controls->card_steps, count);
    if (controls->choose)
        command.buttons |= BUTTON_CHOOSE;
    *controls = (AsteroidsControls){
        .manual = controls->manual,
        .choose_wait = controls->choose ? NEXT_CARD_TICKS : int_max(controls->choose_wait - 1, 0)};
    return command;
}

/* The aim assist makes up for the coarseness of taps: as a shot leaves, it turns the ship the last
 * few degrees on to the target. Autofire gets no such help. In a voyage the gun fires by itself
 * whenever the sight shows, which leaves the keys for flying. */
static Command give_command(void *self, const void *state, int seat, bool aim)
{
    AsteroidsControls *controls = self;
    const Asteroids *field = state;
    if (asteroids_is_choosing(field))
        return command_for_cards(controls, field, seat);
    const Rulebook *book = asteroids_rulebook(field);
    const bool automatic = asteroids_is_voyage(field) && !controls->manual;
    const bool trigger = controls->fire_ticks > 0 || held(controls, ASTEROIDS_FIRE);
    const bool shot_leaves = (trigger || automatic) && ship_can_fire(field, seat);
    Command command = {
        .thrust.y = int_clamp(controls->thrust_ticks, -1, 1) + held(controls, ASTEROIDS_FORWARD) -
                    held(controls, ASTEROIDS_BACK),
        .turn = next_turn(controls, book),
        .buttons = trigger || controls->autofire ? BUTTON_FIRE : 0,
    };
    AimLock lock;
    if (controls->jump)
        command.buttons |= BUTTON_JUMP;
    if (book->extras && shot_leaves && command.turn == 0 && sight_lock(field, seat, &lock)) {
        command.buttons |= BUTTON_FIRE;
        command.turn = aim ? sight_turn(field, seat, lock.aim) : 0;
    }
    count_tick(controls);
    return command;
}

static bool is_target_active(const void *self)
{
    return ((const AsteroidsControls *)self)->autofire;
}

static void end_target(void *self)
{
    ((AsteroidsControls *)self)->autofire = false;
}

static bool is_resting(const void *self, const void *state)
{
    const AsteroidsControls *controls = self;
    const Asteroids *field = state;
    return asteroids_is_choosing(field) && !asteroids_is_crew(field) &&
           field->voyage.stage_ticks >= CARDS_SHOWN_TICKS && controls->card_steps == 0 &&
           !controls->choose && controls->choose_wait == 0;
}

static int live_actions(const void *state)
{
    return ASTEROIDS_HYPERSPACE + asteroids_rulebook(state)->extras;
}

const Controls ASTEROIDS_CONTROLS = {
    .actions = ACTIONS,
    .size = sizeof(AsteroidsControls),
    .schema = SCHEMA,
    .input = take_input,
    .command = give_command,
    .target_active = is_target_active,
    .end_target = end_target,
    .target_toggles = true,
    .resting = is_resting,
    .live_actions = live_actions,
    .choose_action = ASTEROIDS_FIRE,
};
