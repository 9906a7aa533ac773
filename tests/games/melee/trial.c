#include "games/melee/trial.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "engine/guard.h"
#include "games/melee/controls.h"
#include "games/melee/melee.h"
#include "games/melee/pilot.h"
#include "play/session.h"

#include <stdlib.h>

enum { KEY_TICKS = 25, BEATS_PER_BLIND_BOOST = 16, NO_KEY = -1 };

typedef struct {
    int next_key; /* decided on, and pressed at the next beat */
    bool boost;
    bool thrown; /* a bump has left the ball unable to stop */
} Person;

static int key_towards(Vec direction)
{
    static const int keys[] = {STEERING_RIGHT,   STEERING_UP_RIGHT,  STEERING_UP,
                               STEERING_UP_LEFT, STEERING_LEFT,      STEERING_DOWN_LEFT,
                               STEERING_DOWN,    STEERING_DOWN_RIGHT};
    return vec_is_zero(direction) ? STEERING_BRAKE : keys[angle_octant(direction)];
}

static int newcomer_key(const Melee *melee, int seat)
{
    const MeleeBall *own = &melee->balls[seat];
    Vec things[MELEE_CAPACITY + MAX_SEATS];
    int count = 0;
    for (int i = 0; own->fuel < MELEE_MAX_FUEL && i < melee->fuel_count; i++)
        things[count++] = melee->fuel[i];
    for (int other = 0; other < melee->ball_count; other++)
        if (melee_can_catch(own, &melee->balls[other]))
            things[count++] = melee->balls[other].body.pos;
    const int nearest = collide_nearest(own->body.pos, things, count);
    return nearest < 0 ? NO_KEY : key_towards(vec_sub(things[nearest], own->body.pos));
}

/* Chooses the person's next key, expecting the other balls to coast until that key is down. */
static void think_ahead(Person *person, Melee melee, int seat)
{
    void *mind = calloc(1, MELEE_PILOT.memory_size);
    for (int other = 0; other < melee.ball_count; other++) {
        MeleeBall *ball = &melee.balls[other];
        for (int tick = 0; tick < KEY_TICKS; tick++)
            ball->body = body_advance(ball->body, vec_scale(ball->acceleration, other == seat));
    }
    melee.balls[seat].difficulty = DIFFICULTY_HARD;
    const Command command = MELEE_PILOT.fly(mind, &melee, seat);
    person->next_key = key_towards(command.thrust);
    person->boost = command.buttons & MELEE_BUTTON_BOOST;
    free(mind);
}

static void tap(Session *session, int seat, int action)
{
    if (action != NO_KEY)
        session_input(session, seat, (Input){INPUT_TAP, action});
}

static void press_target_key(Session *session, int seat, Player player, int beat)
{
    const Steering *steering = session->seats[seat].memory;
    const bool idle = !session->seats[seat].target_active;
    if (idle)
        tap(session, seat, STEERING_TARGET);
    if ((player == PLAYER_TARGET_BOOST && beat % BEATS_PER_BLIND_BOOST == 0) ||
        (player == PLAYER_TARGET_LUNGE && idle && steering->order == ORDER_CHASE))
        tap(session, seat, MELEE_BOOST);
}

static void press_keys(Session *session, int seat, Player player, Person *person, Rng *rng)
{
    const Melee *melee = session->state;
    const Vec pos = melee->balls[seat].body.pos;
    const int beat = melee->tick / KEY_TICKS;
    if (player == PLAYER_NEWCOMER && beat % 2 == 0) {
        tap(session, seat, newcomer_key(melee, seat));
    } else if (player >= PLAYER_TARGET_KEY && player <= PLAYER_TARGET_LUNGE) {
        press_target_key(session, seat, player, beat);
    } else if (player == PLAYER_PRACTISED) {
        tap(session, seat, person->next_key);
        think_ahead(person, *melee, seat);
    } else if (player == PLAYER_RANDOM && rng_below(rng, 3) == 0) {
        Input input = {.kind = (InputKind)rng_below(rng, INPUT_KIND_COUNT)};
        input.action = rng_below(rng, STEERING_GUARD);
        input.point = rng_point(rng, 0, 1);
        session_input(session, seat, input);
    } else if (player == PLAYER_DIVER && beat % 16 == 0) {
        tap(session, seat, rng_below(rng, STEERING_BRAKE));
    } else if (player == PLAYER_RAMMER) {
        const int mine = collide_nearest(pos, melee->mines, melee->mine_count);
        tap(session, seat, key_towards(vec_sub(melee->mines[int_max(mine, 0)], pos)));
    }
}

static void play_beat(Session *session, int seat, Player player, Person *person, Rng *rng)
{
    if (player >= PLAYER_RANDOM)
        person->boost = rng_below(rng, 3) == 0;
    if (person->boost)
        tap(session, seat, MELEE_BOOST);
    press_keys(session, seat, player, person, rng);
}

/* Returns whether the ball has just crashed although no bump had left it unable to stop. */
static bool watch_guard(Person *person, const MeleeBall *before, const Melee *melee, int seat)
{
    const MeleeBall *ball = &melee->balls[seat];
    const Space space = melee_space(melee);
    const bool unexcused = ball->crashes > before->crashes && !person->thrown;
    if (ball->bumps > before->bumps || person->thrown)
        person->thrown = guard_clearance(&space, ball->body) <= 0;
    return unexcused;
}

static void start(Session *session, const Trial *trial)
{
    Setup setup = {&MELEE_GAME, trial->revision, .seed = trial->seed,
                   .seat_count = trial->ball_count};
    Error error;
    for (int seat = 0; seat < trial->ball_count; seat++)
        if (trial->players[seat] != PLAYER_PILOT)
            setup.pilots[seat] = pilot_person(!trial->unguarded, true);
    if (!session_start(session, &setup, &error))
        abort();
    for (int seat = 0; seat < trial->ball_count; seat++)
        ((Melee *)session->state)->balls[seat].difficulty = trial->difficulties[seat];
}

/* `leader` is the last ball to have led alone. */
static void watch_lead(TrialResult *result, const Melee *melee, int *leader)
{
    const int now = melee_leader(melee);
    if (3 * melee->tick <= 2 * melee->last_tick)
        result->early_leader = now;
    else
        result->late_leads += now != NO_SEAT && now != *leader;
    if (now != NO_SEAT)
        *leader = now;
}

void trial_play(const Trial *trial, TrialResult *result)
{
    Session session;
    Person people[MAX_SEATS] = {0};
    Rng rng = {trial->seed};
    int leader = NO_SEAT;
    Error ignored; /* only a pilot's program can fail */
    start(&session, trial);
    const Melee *melee = session.state;
    *result = (TrialResult){*melee};
    for (int lull = 1; melee->tick < (trial->ticks ? trial->ticks : melee->last_tick); lull++) {
        Command before[MAX_SEATS];
        for (int seat = 0; seat < trial->ball_count; seat++) {
            before[seat] = session.commands[seat];
            if (melee->tick % KEY_TICKS == 0)
                play_beat(&session, seat, trial->players[seat], &people[seat], &rng);
        }
        session_tick(&session, &ignored);
        watch_lead(result, melee, &leader);
        result->longest_lull = int_max(result->longest_lull, lull);
        for (int seat = 0; seat < trial->ball_count; seat++) {
            MeleeBall *old = &result->melee.balls[seat];
            result->unexcused += watch_guard(&people[seat], old, melee, seat);
            result->changed_commands +=
                !vec_equal(before[seat].thrust, session.commands[seat].thrust) ||
                before[seat].buttons != session.commands[seat].buttons;
            if (melee->balls[seat].catches > old->catches)
                lull = 0;
            *old = melee->balls[seat];
        }
    }
    result->melee = *melee;
    session_close(&session);
}
