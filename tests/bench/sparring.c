#include "sparring.h"

#include "engine/angle.h"
#include "engine/collide.h"
#include "engine/guard.h"
#include "engine/steer.h"
#include "games/duel/ace/race.h"
#include "games/duel/controls.h"

enum {
    FEW_MINES = 4,
    REPLAN_TICKS = 20,
    LUNGE_RANGES = 7, /* from 0.5 to 2 s */
    HAND_REACTION_TICKS = 25,
    HAND_SPEEDS = 9,
    TAP_TICKS = 25,
};

#define ORBIT_RADIUS (MINE_RADIUS + BALL_RADIUS + 0.02)
#define WALL_LANE (BALL_RADIUS + 0.01)

typedef struct {
    Route route;
    Rng rng;
    int fuel_left;
    int corner;
    Vec wish;
    bool parted; /* the pilot no longer copies the other ball */
} Mind;

/* How a partner flies once the race is decided. */
typedef Vec (*Defence)(Mind *mind, const Duel *duel, int side);

/* Thrusts straight at where the other ball would be if both kept their velocities. */
static Vec ram(Mind *mind, const Duel *duel, int side)
{
    const Space space = duel_space(duel);
    const Body own = duel->balls[side].body;
    const Body other = duel->balls[duel_other(side)].body;
    const Vec heading = steer_heading(&space, own.pos, other.pos);
    (void)mind;
    return steer_velocity(
        &space, own, vec_step(other.vel, heading, 0.08 + 0.4 * vec_distance(own.pos, other.pos)));
}

static Vec dodge(Mind *mind, const Duel *duel, int side)
{
    if (duel->tick % 10 == 0)
        mind->wish = duel_evade(duel, side, (Evasion){6, 0.12, 0.1, 0.02});
    return mind->wish;
}

/* Waits in a corner, and leaves along a wall for the safer neighbour as the hunter closes. */
static Vec run_corners(Mind *mind, const Duel *duel, int side)
{
    static const Vec corners[] = {{WALL_LANE, WALL_LANE},
                                  {1 - WALL_LANE, WALL_LANE},
                                  {1 - WALL_LANE, 1 - WALL_LANE},
                                  {WALL_LANE, 1 - WALL_LANE}};
    const Space space = duel_space(duel);
    const Body own = duel->balls[side].body;
    const Body hunter = duel->balls[duel_other(side)].body;
    const Vec threat = vec_step(hunter.pos, hunter.vel, 1);
    if (mind->corner == 0)
        mind->corner = 4 + collide_nearest(own.pos, corners, 4);
    const int at = mind->corner % 4;
    if (vec_distance(own.pos, corners[at]) < 0.05 && vec_distance(threat, own.pos) < 0.25) {
        const bool onward = vec_distance(threat, corners[(at + 1) % 4]) >
                            vec_distance(threat, corners[(at + 3) % 4]);
        mind->corner = 4 + (at + (onward ? 1 : 3)) % 4;
    }
    return steer_to(&space, own, corners[mind->corner % 4], (Pace){0.3, 0});
}

/* Keeps a mine between itself and the hunter, and takes to the corners when few are left. */
static Vec circle_mines(Mind *mind, const Duel *duel, int side)
{
    const Space space = duel_space(duel);
    const Body own = duel->balls[side].body;
    const Body hunter = duel->balls[duel_other(side)].body;
    if (space.mine_count <= FEW_MINES)
        return run_corners(mind, duel, side);
    const Vec mine = space.mines[collide_nearest(own.pos, space.mines, FEW_MINES + 1)];
    const Vec shade = vec_unit(vec_sub(mine, vec_step(hunter.pos, hunter.vel, 0.5)));
    const Vec out = vec_unit(vec_sub(own.pos, mine));
    const double radius = vec_distance(own.pos, mine);
    if (radius > 1.5 * ORBIT_RADIUS)
        return steer_to(&space, own, vec_step(mine, shade, ORBIT_RADIUS), (Pace){0.2, 0.04});
    const double lag =
        vec_dot(out, shade) > 0 ? vec_cross(out, shade) : copysign(1, vec_cross(out, shade));
    return steer_velocity(&space, own,
                          vec_step(vec_scale(vec_left(out), clamp(0.2 * lag, -0.08, 0.08)), out,
                                   2 * (ORBIT_RADIUS - radius)));
}

/* All partners race alike: on real routes, a few fuel ahead, ignoring the opponent, and with little
 * annealing. */
static Command spar(Mind *mind, const Duel *duel, int side, int horizon, Defence defend, bool rams)
{
    const Space space = duel_space(duel);
    const Body own = duel->balls[side].body;
    const int lead = duel_lead(duel, side);
    const bool hunting = lead > 0 && (rams || duel->arena.fuel_count == 0);
    const bool racing =
        !hunting && duel->arena.fuel_count > 0 && (lead >= 0 || !duel_race_decided(duel));
    Command command = {0};
    if (racing && (mind->fuel_left != duel->arena.fuel_count ||
                   (mind->route.count == 0 && duel->tick % REPLAN_TICKS == 0)))
        race_plan(duel, side, (PlanEffort){.orders = 3, .trials = 100, .horizon = horizon},
                  &mind->rng, &mind->route);
    mind->fuel_left = duel->arena.fuel_count;
    if (!racing && guard_clearance(&space, own) >= GUARD_MARGIN)
        mind->route = (Route){0};
    if (route_next_thrust(&mind->route, &command.thrust))
        return command;
    const Vec wish =
        racing ? body_brake(own, DUEL_THRUST) : (lead > 0 ? ram : defend)(mind, duel, side);
    return (Command){.thrust = guard_thrust(&space, own, wish)};
}

static Command fly_router(void *memory, const void *state, int seat)
{
    return spar(memory, state, seat, ROUTE_LEGS, dodge, false);
}

static Command fly_runner(void *memory, const void *state, int seat)
{
    return spar(memory, state, seat, 3, run_corners, false);
}

static Command fly_circler(void *memory, const void *state, int seat)
{
    return spar(memory, state, seat, 3, circle_mines, false);
}

static Command fly_rammer(void *memory, const void *state, int seat)
{
    return spar(memory, state, seat, 2, dodge, true);
}

/* Takes one burn at the fuel on the centre line, if that fuel is near enough and the way is clear.
 * The range depends on the seed, so that no fixed tactic beats it. */
static bool lunge(const Duel *duel, int side, Vec *thrust)
{
    const Space space = duel_space(duel);
    const Body own = duel->balls[side].body;
    const int range_ticks = 50 + 25 * (int)(duel->seed % LUNGE_RANGES);
    for (int i = 0; i < duel->arena.fuel_count; i++) {
        const Vec fuel = duel->arena.fuel[i];
        const double ticks = burn_ticks_to(&space, own, fuel, BALL_RADIUS + FUEL_RADIUS);
        const Burn burn = burn_towards(own, fuel, (int)lesser(ticks, range_ticks) + 1);
        if (fuel.x == 0.5 && ticks < range_ticks && burn_is_clear(&space, own, burn)) {
            *thrust = burn.direction;
            return true;
        }
    }
    return false;
}

/* Copying the other ball keeps this pilot level in the race, a tick behind. After its lunge it
 * flies as the router does. */
static Command fly_mirror(void *memory, const void *state, int seat)
{
    Mind *mind = memory;
    const Duel *duel = state;
    const Vec theirs = duel->balls[duel_other(seat)].acceleration;
    Command command = {.thrust = vec(-theirs.x, theirs.y)};
    if (lunge(duel, seat, &command.thrust)) {
        mind->parted = true;
        return command;
    }
    mind->parted = mind->parted || duel_race_decided(duel);
    return mind->parted ? fly_router(memory, state, seat) : command;
}

const BuiltinPilot *const SPARRING_PARTNERS[] = {
    &(const BuiltinPilot){"router", "plans the whole race, and dodges", fly_router, sizeof(Mind)},
    &(const BuiltinPilot){"runner", "runs from corner to corner", fly_runner, sizeof(Mind)},
    &(const BuiltinPilot){"circler", "hides behind mines", fly_circler, sizeof(Mind)},
    &(const BuiltinPilot){"rammer", "attacks whenever it leads", fly_rammer, sizeof(Mind)},
    &(const BuiltinPilot){"mirror", "copies, and lunges for the centre", fly_mirror, sizeof(Mind)},
    NULL,
};

typedef struct {
    Vec held, next; /* directions; zero to coast */
} Hand;

/* Chooses the key to press after the reaction time. The model predicts its own ball, but not the
 * other. */
static Vec choose_key(const Duel *duel, int side, Vec held)
{
    const Space space = duel_space(duel);
    const Arena *arena = &duel->arena;
    const Body own = burn_fly(&space, duel->balls[side].body, held, HAND_REACTION_TICKS);
    const Body other = duel->balls[duel_other(side)].body;
    const double speed = 0.06 + 0.01 * (double)(duel->seed % HAND_SPEEDS);
    Vec target = steer_refuge(&space, own, other);
    if (!duel_race_decided(duel))
        target = arena->fuel[collide_nearest(own.pos, arena->fuel, arena->fuel_count)];
    else if (duel_lead(duel, side) > 0)
        target = steer_lead(&space, own, other);
    const Vec change = steer_to(&space, own, target, (Pace){speed, speed / 2});
    /* A key is of use only for more than half of the change that it will make. */
    double most = DUEL_THRUST * HAND_REACTION_TICKS * TICK_SECONDS / 2;
    Vec best = vec(0, 0);
    for (int degrees = 0; degrees < 360; degrees += 45) {
        const Vec key = angle_direction(degrees);
        if (vec_dot(key, change) > most) {
            most = vec_dot(key, change);
            best = key;
        }
    }
    return best;
}

static Command fly_by_hand(void *memory, const void *state, int seat)
{
    Hand *hand = memory;
    const Duel *duel = state;
    if (duel->tick % HAND_REACTION_TICKS == 0) {
        hand->held = hand->next;
        hand->next = choose_key(duel, seat, hand->held);
    }
    const Surroundings around = duel_surroundings(duel, seat);
    const Vec wish =
        steering_wish(&(Steering){ORDER_THRUST, hand->held}, &around, duel->balls[seat].body, true);
    return duel_guard(duel, seat, (Command){.thrust = wish});
}

const BuiltinPilot SPARRING_HAND = {"hand", "steers as a person does", fly_by_hand, sizeof(Hand)};

/* Returns the command that a person's controls give, with the aim assist and the guard. */
static Command give_command(Steering *controls, const Duel *duel, int seat)
{
    return duel_guard(duel, seat, DUEL_CONTROLS.command(controls, duel, seat, true));
}

static Command fly_tab_alone(void *memory, const void *state, int seat)
{
    const Duel *duel = state;
    if (duel->tick % TAP_TICKS == 0 && !DUEL_CONTROLS.target_active(memory))
        DUEL_CONTROLS.input(memory, duel, seat, (Input){INPUT_TAP, STEERING_TARGET});
    return give_command(memory, duel, seat);
}

const BuiltinPilot SPARRING_TAB = {"tab", "only taps the target key", fly_tab_alone,
                                   sizeof(Steering)};

typedef struct {
    Steering controls;
    CarefulPerson person;
    Lesson lesson;
    int wait;
} Careful;

static Command fly_carefully(void *memory, const void *state, int seat)
{
    Careful *careful = memory;
    const Duel *duel = state;
    if (duel->tick == 0)
        careful->person = careful_start(duel, ~duel->seed); /* unrelated to the arena's numbers */
    careful->person.lesson = careful->lesson;
    if (--careful->wait <= 0) {
        const SteeringAction key = careful_duel_key(&careful->person, duel, seat, &careful->wait);
        DUEL_CONTROLS.input(&careful->controls, duel, seat, (Input){INPUT_TAP, (int)key});
    }
    return give_command(&careful->controls, duel, seat);
}

const BuiltinPilot SPARRING_CAREFUL = {"careful", "picks a route by eye", fly_carefully,
                                       sizeof(Careful)};

void sparring_teach(void *memory, Lesson lesson)
{
    ((Careful *)memory)->lesson = lesson;
}
