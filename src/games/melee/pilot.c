#include "games/melee/pilot.h"

#include "engine/burn.h"
#include "engine/collide.h"
#include "engine/guard.h"
#include "engine/steer.h"
#include "games/melee/rules.h"

enum { MAX_SAMPLES = 50 };

#define SAMPLE_SECONDS 0.1
#define TIE_SECONDS 0.001
#define HUNTER_RANGE 0.25      /* a fuel within this distance of a hunter is worth less */
#define HUNTER_SECONDS 3       /* the penalty for a fuel right beside a hunter */
#define CONTESTED_SECONDS 1.5  /* the greatest penalty for a fuel that another ball is nearer to */
#define DETOUR_SECONDS 0.7     /* the penalty for a mine in the way */
#define STRAY_FUEL_SECONDS 2   /* the crown's penalty for a fuel outside the ring */
#define STRAY_PREY_SECONDS 0.7 /* the penalty for prey outside the ring, which scores half */
#define BOOST_SECONDS (MELEE_BOOST_TICKS * TICK_SECONDS)

/* A ram must look set to come this near within this time. Less of either wastes chances, and more
 * lets the boost end just before the touch, when the crown is a hunter again. */
#define RAM_REACH (1.5 * MELEE_BALL_RADIUS)
enum { RAM_TICKS = MELEE_BOOST_TICKS - 5 };

/* The crown boosts this long before a ram could start. Any sooner, and its boost ends first. */
enum { PARRY_TICKS = 10 };

static const Target NO_TARGET = {NO_SEAT, .seconds = INFINITY};

double melee_seconds_to(Body body, Body target, double thrust, double reach)
{
    const Vec offset = vec_sub(target.pos, body.pos);
    const Vec drift = vec_sub(target.vel, body.vel);
    int sample = 1;
    for (; sample < MAX_SAMPLES; sample++) {
        const double t = sample * SAMPLE_SECONDS;
        const Vec gap = vec_step(offset, drift, t);
        const double range = thrust * t * t / 2 + reach;
        if (vec_dot(gap, gap) <= range * range)
            break;
    }
    /* Of two targets that are equally soon, the nearer wins. Otherwise the lower seat always
     * would. */
    return sample * SAMPLE_SECONDS - TIE_SECONDS / (1 + vec_length(offset));
}

static double seconds_round_mines(const Melee *melee, Body body, Body target, double reach)
{
    const bool blocked =
        collide_path_distance(body.pos, target.pos, melee->mines, melee->mine_count) <
        MELEE_MINE_RADIUS + MELEE_BALL_RADIUS;
    return melee_seconds_to(body, target, MELEE_THRUST, reach) + blocked * DETOUR_SECONDS;
}

/* Returns the penalty, in seconds, for the other balls near a fuel. Each ball is judged from where
 * it will be in a moment. */
static double crowding_penalty(const Melee *melee, int seat, Vec fuel)
{
    const double moment = 0.8;
    const MeleeBall *own = &melee->balls[seat];
    const double ours = vec_distance(vec_step(own->body.pos, own->body.vel, moment), fuel);
    double seconds = 0;
    for (const MeleeBall *other = melee->balls; other < melee->balls + melee->ball_count; other++) {
        const double theirs =
            vec_distance(vec_step(other->body.pos, other->body.vel, moment), fuel);
        if (other == own || other->away > 0)
            continue;
        if (other->fuel > own->fuel)
            seconds += HUNTER_SECONDS * greater(0, 1 - theirs / HUNTER_RANGE);
        if (other->fuel < MELEE_MAX_FUEL && theirs < ours)
            seconds += CONTESTED_SECONDS * (1 - theirs / ours);
    }
    return seconds;
}

static void consider_fuel(Target *best, const Melee *melee, int seat, PendingFuel fuel, bool wary)
{
    const double seconds_to_appear = fuel.ticks * TICK_SECONDS;
    double seconds =
        seconds_round_mines(melee, melee->balls[seat].body, (Body){fuel.at}, MELEE_BALL_RADIUS);
    if (seconds < seconds_to_appear) /* the ball would arrive before the fuel appears */
        return;
    if (melee->balls[seat].crowned && melee_outside_ring(melee, fuel.at))
        seconds += STRAY_FUEL_SECONDS;
    if (wary && seconds < best->seconds)
        seconds += crowding_penalty(melee, seat, fuel.at);
    if (seconds < best->seconds)
        *best = (Target){NO_SEAT, {fuel.at}, seconds};
}

Target melee_best_fuel(const Melee *melee, int seat, bool wary)
{
    Target best = NO_TARGET;
    if (melee->balls[seat].fuel == MELEE_MAX_FUEL)
        return best;
    for (int i = 0; i < melee->fuel_count; i++)
        consider_fuel(&best, melee, seat, (PendingFuel){melee->fuel[i]}, wary);
    for (int i = 0; wary && i < melee->pending_count; i++)
        if (melee->pending_fuel[i].ticks <= MELEE_FUEL_MARKER_TICKS)
            consider_fuel(&best, melee, seat, melee->pending_fuel[i], wary);
    return best;
}

Target melee_best_prey(const Melee *melee, int seat)
{
    const MeleeBall *own = &melee->balls[seat];
    Target best = NO_TARGET;
    for (int other = 0; other < melee->ball_count; other++) {
        const MeleeBall *prey = &melee->balls[other];
        if (!melee_can_catch(own, prey))
            continue;
        const double seconds =
            seconds_round_mines(melee, own->body, prey->body, MELEE_BALL_RADIUS) +
            STRAY_PREY_SECONDS * melee_outside_ring(melee, prey->body.pos);
        if (seconds < best.seconds)
            best = (Target){other, prey->body, seconds};
    }
    return best;
}

Target melee_worst_hunter(const Melee *melee, int seat)
{
    const MeleeBall *own = &melee->balls[seat];
    Target worst = NO_TARGET;
    for (int other = 0; other < melee->ball_count; other++) {
        const MeleeBall *hunter = &melee->balls[other];
        if (!melee_can_catch(hunter, own))
            continue;
        const double seconds =
            melee_seconds_to(hunter->body, own->body, MELEE_THRUST, 2 * MELEE_BALL_RADIUS);
        if (seconds < worst.seconds)
            worst = (Target){other, hunter->body, seconds};
    }
    return worst;
}

/* Returns the vector from where the ball would coast to, to where the target will be when the two
 * can meet. */
static Vec interception(Body body, Body target, double thrust)
{
    const double seconds = melee_seconds_to(body, target, thrust, MELEE_BALL_RADIUS / 2);
    return vec_step(vec_sub(target.pos, body.pos), vec_sub(target.vel, body.vel), seconds);
}

enum { RAM_STEP_TICKS = 5 };

/* Flies one short step, or brakes as the guard would if that step is unsafe. */
static Body step_guarded(const Space *space, Body body, Vec thrust)
{
    const Body next = burn_fly(space, body, thrust, RAM_STEP_TICKS);
    if (guard_clearance(space, next) >= 0)
        return next;
    return burn_fly(space, body, vec_unit(vec_scale(body.vel, -1)), RAM_STEP_TICKS);
}

/* Whether a boost that starts after the delay brings the ball to a target that coasts. Near a wall
 * or a mine the guard holds a boost back, so a formula only rules out what is too far. */
static bool boost_reaches(const Space *space, Body body, Body target, int delay_ticks)
{
    const double seconds = BOOST_SECONDS + delay_ticks * TICK_SECONDS;
    Vec thrust = {0, 0};
    if (melee_seconds_to(body, target, MELEE_BOOST_THRUST, RAM_REACH) > seconds)
        return false;
    for (int tick = -delay_ticks; tick < RAM_TICKS; tick += RAM_STEP_TICKS) {
        if (tick >= 0 && vec_is_zero(thrust))
            thrust = body_thrust(interception(body, target, MELEE_BOOST_THRUST),
                                 MELEE_BOOST_THRUST / MELEE_THRUST);
        body = step_guarded(space, body, thrust);
        target.pos = vec_step(target.pos, target.vel, RAM_STEP_TICKS * TICK_SECONDS);
        if (collide_circles(body.pos, target.pos, RAM_REACH))
            return true;
    }
    return false;
}

/* Whether the ball has a boost to spend, and needs it to catch the crown. */
static bool could_ram(const MeleeBall *ball, const MeleeBall *crown)
{
    return ball != crown && ball->fuel <= crown->fuel && melee_can_boost(ball) &&
           melee_is_solid(ball) && melee_is_solid(crown);
}

bool melee_ram_would_land(const Melee *melee, int seat, int delay_ticks)
{
    const int wearer = melee_crown(melee);
    if (wearer == NO_SEAT)
        return false;
    const MeleeBall *own = &melee->balls[seat];
    const MeleeBall *crown = &melee->balls[wearer];
    const Space space = melee_space(melee);
    return could_ram(own, crown) && crown->boost == 0 &&
           boost_reaches(&space, own->body, crown->body, delay_ticks);
}

/* How the pilot flies at one Difficulty: human limits and preferences, but no random blunders. */
typedef struct {
    double max_speed;
    double flee_seconds; /* the pilot flees from a hunter that could arrive within this time */
    /* Indexed by the fuel carried: the pilot prefers prey to a fuel that is up to this many seconds
     * nearer. */
    double prey_bonus_seconds[MELEE_MAX_FUEL + 1];
    double range_seconds; /* the pilot ignores prey that would take longer to reach */
    int reaction_ticks;   /* how long the pilot holds each thrust */
    bool wary;            /* the pilot considers which other balls are near a fuel, and parries */
    bool boosts;          /* the pilot boosts to get away, and to close in */
    bool hides;           /* the pilot also ignores fuel beyond `range_seconds` */
    /* If not 0, the pilot seeks the crown out, and prefers it to a target that is up to this many
     * seconds nearer. */
    double crown_seconds;
    int ram_fuel; /* the pilot rams the crown while it carries less fuel than this */
} Behaviour;

#define FAR_SECONDS 99 /* seconds: longer than any estimate */

static const Behaviour BEHAVIOURS[DIFFICULTY_COUNT] = {
    [DIFFICULTY_EASY] = {0.08, 0, {0, -1, -0.5, 0.5, 1, 2}, FAR_SECONDS, 60, .crown_seconds = 0.8},
    [DIFFICULTY_NORMAL] =
        {0.15, 0.6, {0, -1, -0.3, 0.5, 1, 2}, FAR_SECONDS, 32, .boosts = true, .ram_fuel = 1},
    [DIFFICULTY_HARD] = {0.22,
                         1.1,
                         {0, -2, -1.3, -0.5, 0, 2},
                         FAR_SECONDS,
                         14,
                         true,
                         true,
                         .crown_seconds = 0.2,
                         .ram_fuel = MELEE_MAX_FUEL},
    /* This is the hard pilot, except that it treats the crown as any other ball. */
    [DIFFICULTY_LOYAL] = {0.22, 1.1, {0, -2, -1.3, -0.5, 0, 2}, FAR_SECONDS, 14, true, true},
    /* These three are as skilled as the hard pilot, but each does only one of hiding, collecting
     * and chasing. */
    [DIFFICULTY_HIDER] = {0.22, 2, {0}, 1, 14, true, true, .hides = true},
    [DIFFICULTY_COLLECTOR] = {0.22,
                              1.1,
                              {0, -FAR_SECONDS, -FAR_SECONDS, -FAR_SECONDS, -FAR_SECONDS,
                               -FAR_SECONDS},
                              1,
                              14,
                              true,
                              true},
    [DIFFICULTY_CHASER] = {0.22,
                           1.1,
                           {0, FAR_SECONDS, FAR_SECONDS, FAR_SECONDS, FAR_SECONDS, FAR_SECONDS},
                           FAR_SECONDS,
                           14,
                           true,
                           true},
};

static const Evasion EVASION = {5, 0.1, 0.1, 0.05};

/* More makes fewer replay lines along a wall, but strays further from the course. */
#define EXTRA_TURN 0.3

/* The crown turns back if it would coast out of the ring within this time. Longer is safer, and
 * gives up the fuel near the ring. */
enum { RING_FORESIGHT_TICKS = 120 };

typedef struct {
    Vec wish;
    int wait; /* ticks until the pilot decides again */
} PilotMemory;

static const Field FIELDS[] = {
    VEC_FIELDS("directions", PilotMemory, wish, -1, 1),
    INT_FIELD("wait", PilotMemory, wait, 0, TICKS_PER_SECOND),
    {0},
};

static const SchemaLine SCHEMA[] = {SCHEMA_LINE("mind", FIELDS), {0}};

static Vec approach(const Space *space, const MeleeBall *ball, Body target,
                    const Behaviour *behaviour)
{
    const Body body = ball->body;
    const Vec meeting = steer_lead(space, body, target);
    const Vec straight =
        interception(body, target, ball->boost ? MELEE_BOOST_THRUST : MELEE_THRUST);
    const bool blocked = collide_path_distance(body.pos, meeting, space->mines, space->mine_count) <
                         space_mine_reach(space);
    const bool too_fast =
        vec_length(body.vel) > behaviour->max_speed && vec_dot(straight, body.vel) > 0;
    if (blocked || (too_fast && !ball->boost))
        return steer_to(space, body, meeting, (Pace){behaviour->max_speed, behaviour->max_speed});
    return straight;
}

/* Whether to boost at the prey. A boost costs a fuel, and so a point, so it is only for a catch
 * that would otherwise be in doubt. */
static bool should_boost_to_catch(const Melee *melee, const MeleeBall *ball, Target prey)
{
    return ball->fuel - 1 > melee->balls[prey.seat].fuel && ball->fuel >= 3 &&
           prey.seconds > 1.6 * BOOST_SECONDS &&
           melee_seconds_to(ball->body, prey.body, MELEE_BOOST_THRUST, MELEE_BALL_RADIUS) <=
               1.2 * BOOST_SECONDS;
}

/* Whether to boost away from the hunter. The pilot does so if the boost is free, or saves more fuel
 * than it costs. */
static bool should_boost_to_flee(const MeleeBall *ball, Target hunter, const Behaviour *behaviour)
{
    return behaviour->boosts && hunter.seconds <= BOOST_SECONDS &&
           (ball->fuel == 0 || ball->fuel > 2);
}

static Command keep_away(const Melee *melee, const MeleeBall *ball, Target hunter)
{
    const Space space = melee_space(melee);
    const Pace pace = {0.15, 0};
    if (hunter.seat == NO_SEAT)
        return (Command){vec_length(ball->body.vel) > 0.03 ? vec_scale(ball->body.vel, -1)
                                                           : vec(0, 0)};
    return (Command){
        steer_to(&space, ball->body, steer_refuge(&space, ball->body, hunter.body), pace)};
}

/* Returns the crown as a target, if the pilot seeks it out and could catch it or ram it. */
static Target crown_target(const Melee *melee, int seat, const Behaviour *behaviour)
{
    const int wearer = melee_crown(melee);
    if (wearer == NO_SEAT || behaviour->crown_seconds == 0)
        return NO_TARGET;
    const MeleeBall *own = &melee->balls[seat];
    const MeleeBall *crown = &melee->balls[wearer];
    if (!melee_can_catch(own, crown) && !(own->fuel < behaviour->ram_fuel && could_ram(own, crown)))
        return NO_TARGET;
    const double seconds = seconds_round_mines(melee, own->body, crown->body, MELEE_BALL_RADIUS);
    return (Target){wearer, crown->body, seconds - behaviour->crown_seconds};
}

/* Whether the body is outside the ring, or soon will be. */
static bool strays_from_ring(const Melee *melee, Body body)
{
    const Vec soon = vec_step(body.pos, body.vel, RING_FORESIGHT_TICKS * TICK_SECONDS);
    return greater(vec_distance(body.pos, MELEE_MIDDLE), vec_distance(soon, MELEE_MIDDLE)) >
           melee_ring_radius(melee, melee->tick + RING_FORESIGHT_TICKS);
}

static Command boost_at(const MeleeBall *ball, Body target)
{
    return (Command){interception(ball->body, target, MELEE_BOOST_THRUST),
                     .buttons = MELEE_BUTTON_BOOST};
}

/* Returns a ball whose free boost is about to catch the crown, or NULL. */
static const MeleeBall *likely_rammer(const Melee *melee)
{
    for (int seat = 0; seat < melee->ball_count; seat++)
        if (melee->balls[seat].fuel == 0 && melee_ram_would_land(melee, seat, PARRY_TICKS))
            return &melee->balls[seat];
    return NULL;
}

/* The crown's own boost cancels a ram. With fuel left after that, the crown catches the rammer. */
static Command parry(const Space *space, const MeleeBall *crown, const MeleeBall *rammer)
{
    if (crown->fuel > 1)
        return boost_at(crown, rammer->body);
    return (Command){evade_wish(space, crown->body, rammer->body, EVASION),
                     .buttons = MELEE_BUTTON_BOOST};
}

static Command decide(const Melee *melee, int seat, const Behaviour *behaviour)
{
    const MeleeBall *ball = &melee->balls[seat];
    if (ball->fuel < behaviour->ram_fuel && melee_ram_would_land(melee, seat, 0))
        return boost_at(ball, melee->balls[melee_crown(melee)].body);
    const Space space = melee_space(melee);
    const MeleeBall *rammer = ball->crowned && behaviour->wary ? likely_rammer(melee) : NULL;
    if (rammer && melee_can_boost(ball))
        return parry(&space, ball, rammer);
    const Target hunter = melee_worst_hunter(melee, seat);
    const Target fuel = melee_best_fuel(melee, seat, behaviour->wary);
    const Target crown = crown_target(melee, seat, behaviour);
    const Target soonest = melee_best_prey(melee, seat);
    const Target prey = crown.seconds < soonest.seconds ? crown : soonest;
    const bool hunts = prey.seconds <= behaviour->range_seconds &&
                       prey.seconds - behaviour->prey_bonus_seconds[ball->fuel] < fuel.seconds;
    const Target target = hunts ? prey : fuel;
    const bool no_target =
        target.seconds > (behaviour->hides ? behaviour->range_seconds : FAR_SECONDS);
    /* A pilot that means to ram lets a fuller crown come. */
    if (hunter.seconds <= behaviour->flee_seconds && hunter.seat != crown.seat &&
        (!hunts || hunter.seconds <= prey.seconds))
        return (Command){evade_wish(&space, ball->body, hunter.body, EVASION),
                         .buttons =
                             MELEE_BUTTON_BOOST * (should_boost_to_flee(ball, hunter, behaviour))};
    if (ball->crowned && strays_from_ring(melee, ball->body))
        return (Command){approach(&space, ball, (Body){MELEE_MIDDLE}, behaviour)};
    if (no_target)
        return keep_away(melee, ball, hunter);
    if (hunts && behaviour->boosts && should_boost_to_catch(melee, ball, prey))
        return boost_at(ball, prey.body);
    return (Command){approach(&space, ball, target.body, behaviour)};
}

static Command fly_at(Difficulty difficulty, PilotMemory *memory, const Melee *melee, int seat)
{
    const MeleeBall *ball = &melee->balls[seat];
    Command command = {0};
    if (ball->away > 0 || difficulty == DIFFICULTY_IDLE) {
        *memory = (PilotMemory){0};
    } else if (memory->wait == 0) {
        command = decide(melee, seat, &BEHAVIOURS[difficulty]);
        *memory = (PilotMemory){melee_round_direction(command.thrust),
                                BEHAVIOURS[difficulty].reaction_ticks};
    }
    memory->wait -= memory->wait > 0;
    command.thrust = memory->wish;
    const Command safe = melee_guard(melee, seat, command);
    if (vec_equal(safe.thrust, command.thrust))
        return safe;
    /* The guard has bent the thrust. The pilot turns a little further than the guard asks and holds
     * that thrust. Otherwise a replay would get a new line at every tick along a wall. */
    const Vec bend = vec_sub(vec_unit(safe.thrust), vec_unit(memory->wish));
    memory->wish =
        melee_round_direction(vec_step(vec_unit(safe.thrust), vec_unit(bend), EXTRA_TURN));
    command.thrust = memory->wish;
    return melee_guard(melee, seat, command);
}

static Command fly(void *memory, const void *state, int seat)
{
    const Melee *melee = state;
    return fly_at(melee->balls[seat].difficulty, memory, melee, seat);
}

static Command fly_easy(void *memory, const void *state, int seat)
{
    return fly_at(DIFFICULTY_EASY, memory, state, seat);
}

static Command fly_normal(void *memory, const void *state, int seat)
{
    return fly_at(DIFFICULTY_NORMAL, memory, state, seat);
}

static Command fly_hard(void *memory, const void *state, int seat)
{
    return fly_at(DIFFICULTY_HARD, memory, state, seat);
}

const BuiltinPilot MELEE_PILOT = {"pilot", "collects, chases and flees", fly, sizeof(PilotMemory),
                                  SCHEMA};

const BuiltinPilot MELEE_FIXED_PILOTS[] = {
    [DIFFICULTY_EASY] = {"easy", "is slow, and never flees", fly_easy, sizeof(PilotMemory), SCHEMA,
                         .unranked = true},
    [DIFFICULTY_NORMAL] = {"normal", "flees and boosts", fly_normal, sizeof(PilotMemory), SCHEMA,
                           .unranked = true},
    [DIFFICULTY_HARD] = {"hard", "is quick, rams and parries", fly_hard, sizeof(PilotMemory),
                         SCHEMA, .unranked = true},
};
