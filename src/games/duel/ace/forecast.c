#include "games/duel/ace/forecast.h"

#include "engine/collide.h"
#include "engine/guard.h"

/* The rough model of a leg's time. Its constants are fitted to the times of real routes. */
#define DETOUR_SECONDS 0.52    /* the time lost to a mine right on the straight line */
#define DETOUR_RANGE 0.1       /* a mine this far from the line costs no time */
#define USEFUL_THRUST 0.084    /* the acceleration along the leg; the rest of the thrust steers */
#define MAX_PASSING_SPEED 0.22 /* the highest speed that a ball carries through a fuel */
#define TURNING_COST 3.6       /* seconds for each unit of speed across the new heading */
#define BRAKING_COST 0.7       /* the share of the ideal braking time that is lost */
#define FIRST_LEG_SLACK 0.15   /* the share by which a far first leg takes longer than one burn */
#define FAR_LEG_SECONDS 3.0    /* a first leg that takes this long counts as far */

int fuel_needed_to_win(const Duel *duel, int side)
{
    const int left = duel->arena.fuel_count;
    return int_clamp((left - duel_lead(duel, side) + 2) / 2, 0, left);
}

static double detour(const Space *space, Vec from, Vec to)
{
    const double gap = collide_path_distance(from, to, space->mines, space->mine_count);
    return DETOUR_SECONDS * greater(0, 1 - gap / DETOUR_RANGE);
}

void fuel_map_start(FuelMap *map, const Duel *duel, Vec from)
{
    Arena rest = duel->arena;
    map->space = duel_space(duel);
    for (map->count = 0; map->count < MAX_FUEL_TARGETS && rest.fuel_count > 0; map->count++) {
        const int nearest = int_max(0, collide_nearest(from, rest.fuel, rest.fuel_count));
        map->at[map->count] = rest.fuel[nearest];
        arena_remove(rest.fuel, &rest.fuel_count, nearest);
    }
    for (int a = 0; a < map->count; a++) {
        for (int b = 0; b <= a; b++) {
            const Vec way = vec_sub(map->at[b], map->at[a]);
            map->heading[a][b] = vec_unit(way);
            map->heading[b][a] = vec_scale(map->heading[a][b], -1);
            map->length[a][b] = map->length[b][a] = greater(vec_length(way) - 2 * FUEL_RADIUS, 0);
            map->detour[a][b] = map->detour[b][a] = detour(&map->space, map->at[a], map->at[b]);
        }
    }
}

int fuel_map_find(const FuelMap *map, Vec place)
{
    for (int target = 0; target < map->count; target++)
        if (vec_equal(map->at[target], place))
            return target;
    return -1;
}

Arrival fuel_map_first_leg(const FuelMap *map, Body body, int target)
{
    const Space *space = &map->space;
    const Vec at = map->at[target];
    const double ticks = burn_ticks_to(space, body, at, BALL_RADIUS + FUEL_RADIUS);
    const Vec vel = burn_fly(space, body, burn_towards(body, at, (int)ticks).direction, ticks).vel;
    /* A near fuel is flown at directly, so the time of one burn is a good estimate for it. */
    const double direct = ticks * TICK_SECONDS;
    const double doubt = lesser(1, direct * direct / (FAR_LEG_SECONDS * FAR_LEG_SECONDS));
    return (Arrival){target, vec_unit(vel), vec_length(vel),
                     direct + doubt * (direct * FIRST_LEG_SLACK + detour(space, body.pos, at))};
}

/* The sharper the corner, the more speed the ball sheds before it, and the more time it spends
 * turning. */
Arrival fuel_map_next_leg(const FuelMap *map, Arrival from, int target)
{
    const Vec heading = map->heading[from.target][target];
    const double straightness = (1 + vec_dot(from.heading, heading)) / 2;
    const double corner = lesser(from.speed, MAX_PASSING_SPEED * straightness * straightness);
    const double shed = from.speed - corner;
    const double turning = TURNING_COST * corner * fabs(vec_cross(from.heading, heading));
    const double braking =
        shed > 0 ? BRAKING_COST * shed * shed / (2 * USEFUL_THRUST * from.speed) : 0;
    const double speed =
        sqrt(corner * corner + 2 * USEFUL_THRUST * map->length[from.target][target]);
    return (Arrival){target, heading, speed,
                     braking + turning + map->detour[from.target][target] +
                         (speed - corner) / USEFUL_THRUST};
}

/* Converts a cost to odds. They fall like e^-cost at first and then more slowly, since pilots do
 * odd things. Plain arithmetic keeps the result the same on every machine. */
static double odds_of(double cost)
{
    const double root = 1 / (1 + cost / 8);
    const double fourth = root * root * (root * root);
    return fourth * fourth;
}

#define REACH (BALL_RADIUS + FUEL_RADIUS)
/* How long the opponent's thrust is extrapolated, to see which fuel it favours. */
#define PROBE_SECONDS 0.06

/* The model of the opponent's next fuel. These constants are maximum-likelihood fits to the flights
 * of many kinds of pilot. The `slip` of a fuel is the time that the current thrust loses on the way
 * to that fuel, for each second that the thrust is kept up. */
#define SLIP_SECONDS 0.55
#define SLIP_RANGE_SECONDS 0.6 /* this near to a fuel, a slip has little time left to lose */
/* The share of the rough model's extra time to add; the slip covers the rest. */
#define DETOUR_SHARE 0.3
#define BLOCKED_SECONDS 0.1
/* For each unit of distance by which the opponent could not stop after the fuel. */
#define OVERSHOOT_SECONDS 4.2
#define BRAKING_RANGE_SECONDS 2.0
#define COST_OF_SECOND 5.0
#define COST_OF_SLIP 1.7
#define COST_OF_TRAILING 1.2 /* for each second by which we could reach the fuel first */

/* A lunge is a last, straight burn at a fuel. A lunging pilot thrusts within a few degrees of the
 * quickest direction. */
#define LUNGE_CHANCE 0.7
#define LUNGE_COST_OF_SLIP 300.0
#define LUNGE_COST_OF_SQUARE_SECOND 0.1

static Intent estimate_intent(const FuelMap *map, const Ball *opponent, Body own, int target)
{
    const Space *space = &map->space;
    const Vec fuel = map->at[target];
    const double soonest = TICK_SECONDS * burn_ticks_to(space, opponent->body, fuel, REACH);
    const double probe = lesser(PROBE_SECONDS, soonest / 4) + TICK_SECONDS;
    const Body later =
        burn_fly(space, opponent->body, vec_unit(opponent->acceleration), probe * TICKS_PER_SECOND);
    const double ticks = burn_ticks_to(space, later, fuel, REACH);
    const double slip = greater(0, probe + ticks * TICK_SECONDS - soonest) / probe;
    const Burn dash = burn_towards(later, fuel, (int)ticks);
    const bool blocked = !burn_is_clear(space, later, dash);
    const double overshoot =
        greater(0, -guard_clearance(space, burn_fly(space, later, dash.direction, dash.ticks)));
    Intent intent = {.soonest = soonest,
                     .arrival = fuel_map_first_leg(map, later, target),
                     .ours = fuel_map_first_leg(map, own, target).seconds};
    intent.seconds = soonest + SLIP_SECONDS * slip * lesser(1, soonest / SLIP_RANGE_SECONDS) +
                     DETOUR_SHARE * (intent.arrival.seconds - ticks * TICK_SECONDS) +
                     (BLOCKED_SECONDS * blocked + OVERSHOOT_SECONDS * overshoot) *
                         lesser(1, soonest / BRAKING_RANGE_SECONDS);
    intent.odds = odds_of(COST_OF_SECOND * intent.seconds + COST_OF_SLIP * slip +
                          COST_OF_TRAILING * greater(0, intent.seconds - intent.ours));
    if (!blocked)
        intent.lunge = LUNGE_CHANCE * odds_of(LUNGE_COST_OF_SLIP * slip) *
                       odds_of(LUNGE_COST_OF_SQUARE_SECOND * soonest * soonest);
    return intent;
}

/* Step k of a fuel's risk is for k * k * STEP_SECONDS after the opponent's soonest arrival. Early
 * steps are fine because a tick decides a dead heat, and late ones coarse because far times are
 * known only to a second. */
#define STEP_SECONDS 0.015

/* The model of how the opponent picks its later fuel, fitted like the model of its next fuel. */
/* The opponent's times over the rough model's, which are fitted to ace. */
#define OPPONENT_SLOWNESS 1.15
#define COST_OF_LEG 3.3
#define COST_OF_NEXT_LEG 2.0
#define COST_OF_SECOND_LEG 1.7      /* applies when the opponent picks its first fuel */
#define COST_OF_TRAILING_LATER 0.45 /* for each second by which we could reach the fuel first */
/* Per second, since even a fuel that the opponent seems to ignore may be taken. */
#define COST_OF_DELAY 0.025
#define NOTICE_SECONDS 0.3 /* the time that the opponent takes to see that a fuel has gone */

/* Arrival times are smoothed BLURS times, each step giving BLUR_SHARE to both neighbours. More
 * smoothing trusts the model less. */
enum { BLURS = 8 };
#define BLUR_SHARE 0.236

/* A less likely choice is dropped, and its chance shared among the others. */
#define MIN_BRANCH_CHANCE 0.01
/* A less likely path is not followed: lower is more exact, and costs more CPU. */
#define MIN_PATH_CHANCE 0.001

#define LOSS_SECONDS 40.0 /* losing a fuel with chance p costs LOSS_SECONDS * p * (1 + p) */
/* The penalty for each second late, so that the better of two bad chances wins. */
#define LATENESS_SECONDS 5.0

/* The opponent's arrival at a fuel, on one of its possible paths. */
typedef struct {
    Arrival arrival; /* the target is -1 at the start of a path */
    double seconds, chance;
    unsigned gone; /* a bit for each target that has been taken */
    int gains;
} PathStop;

void forecast_observe(Opponent *opponent, const FuelMap *map, const Duel *duel, int side)
{
    const int other = duel_other(side);
    opponent->map = map;
    opponent->need = fuel_needed_to_win(duel, other);
    for (int a = 0; a < map->count; a++) {
        opponent->intents[a] = estimate_intent(map, &duel->balls[other], duel->balls[side].body, a);
        for (int b = 0; b < map->count; b++) {
            const Arrival at =
                a == b ? opponent->intents[a].arrival : fuel_map_next_leg(map, (Arrival){a}, b);
            for (int c = 0; c < map->count; c++)
                opponent->onward[a][b][c] = fuel_map_next_leg(map, at, c).seconds;
        }
    }
}

static double step_at(const Forecast *forecast, int target, double seconds)
{
    const double late = greater(0, seconds - forecast->opponent->intents[target].soonest);
    return lesser(sqrt(late / STEP_SECONDS), FORECAST_STEPS - 1.001);
}

double forecast_risk(const Forecast *forecast, int target, double seconds)
{
    const double step = step_at(forecast, target, seconds);
    const double *risk = &forecast->risk[target][(int)step];
    return risk[0] + (risk[1] - risk[0]) * (step - (int)step);
}

/* Returns the seconds of the opponent's quickest leg after this stop, or 0 if no fuel is left. */
static double quickest_next_leg(const Opponent *opponent, int from, const PathStop *stop)
{
    double least = INFINITY;
    for (int i = 0; i < opponent->map->count; i++)
        if (!(stop->gone >> i & 1))
            least = lesser(least, opponent->onward[from][stop->arrival.target][i]);
    return least < INFINITY ? least : 0;
}

/* Returns the stop that follows if the opponent goes to `target`. The stop's `chance` is only a
 * weight, relative to the other choices. */
static PathStop next_stop(const Opponent *opponent, const PathStop *from, int target)
{
    const Intent *intent = &opponent->intents[target];
    const bool goes_on = from->gains + 1 < opponent->need;
    PathStop stop = {intent->arrival, intent->seconds, intent->odds, from->gone | 1U << target,
                     from->gains};
    if (from->arrival.target < 0) {
        stop.chance *=
            odds_of(goes_on ? COST_OF_SECOND_LEG * quickest_next_leg(opponent, target, &stop) : 0);
        return stop;
    }
    stop.arrival = fuel_map_next_leg(opponent->map, from->arrival, target);
    stop.seconds = from->seconds + OPPONENT_SLOWNESS * stop.arrival.seconds;
    const double next = goes_on ? quickest_next_leg(opponent, from->arrival.target, &stop) : 0;
    stop.chance = odds_of(COST_OF_LEG * stop.arrival.seconds + COST_OF_NEXT_LEG * next +
                          COST_OF_TRAILING_LATER * greater(0, stop.seconds - intent->ours));
    return stop;
}

/* Lists the likely next stops in `choices`, shares the chance of `from` among them, and returns
 * their number. */
static int branch(const Opponent *opponent, const Timetable *plan, PathStop from, PathStop *choices)
{
    double total = 0;
    double likeliest = 0;
    int count = 0;
    for (int i = 0; plan && i < opponent->map->count; i++)
        if (plan->seconds[i] + NOTICE_SECONDS < from.seconds)
            from.gone |= 1U << i;
    for (int i = 0; i < opponent->map->count; i++) {
        if (from.gone >> i & 1)
            continue;
        choices[count] = next_stop(opponent, &from, i);
        total += choices[count].chance;
        likeliest = greater(likeliest, choices[count++].chance);
    }
    const double least = lesser(likeliest, MIN_BRANCH_CHANCE * total / from.chance);
    int kept = 0;
    total = 0;
    for (int i = 0; i < count; i++) {
        if (choices[i].chance >= least) {
            total += choices[i].chance;
            choices[kept++] = choices[i];
        }
    }
    for (int i = 0; i < kept; i++)
        choices[i].chance *= from.chance / total;
    return kept;
}

/* Returns the chance that we, arriving after `ours` seconds, reach the stop's fuel before the
 * opponent. It is a smooth step from 0 to 1, which is wider the less certain the opponent's time
 * is. */
static double chance_of_beating(const Forecast *forecast, const PathStop *stop, double ours)
{
    const double excess = stop->seconds - forecast->opponent->intents[stop->arrival.target].soonest;
    const double lead = (stop->seconds - ours) / (0.01 + 0.25 * sqrt(greater(0, excess)));
    return (1 + lead / sqrt(1 + lead * lead)) / 2;
}

/* Adds the stop's chance to `risk`, which holds chances of arrival until chances_to_penalties()
 * runs. Then updates the stop for the rest of its path. */
static void record_arrival(Forecast *forecast, const Timetable *plan, PathStop *stop)
{
    const int target = stop->arrival.target;
    const double step = step_at(forecast, target, stop->seconds);
    const bool ours = plan && plan->seconds[target] < INFINITY;
    const double beaten = ours ? chance_of_beating(forecast, stop, plan->seconds[target]) : 0;
    forecast->risk[target][(int)step] += stop->chance * ((int)step + 1 - step);
    forecast->risk[target][(int)step + 1] += stop->chance * (step - (int)step);
    if (stop->gains < ROUTE_LEGS && stop->seconds < FORECAST_SOON_SECONDS) {
        forecast->gains[stop->gains].chance += stop->chance * (1 - beaten);
        forecast->gains[stop->gains].seconds += stop->chance * (1 - beaten) * stop->seconds;
    }
    if (ours)
        stop->chance *= beaten;
    else
        stop->gains++;
}

static void blur(double steps[FORECAST_STEPS])
{
    double before = steps[0];
    for (int i = 0; i < FORECAST_STEPS; i++) {
        const double here = steps[i];
        steps[i] += BLUR_SHARE * (before + steps[int_min(i + 1, FORECAST_STEPS - 1)] - 2 * here);
        before = here;
    }
}

/* Turns the chance that the opponent arrives at each step into our penalty for arriving at that
 * step. A likely loss costs more than in proportion, since a doubtful one can often be seen coming
 * and avoided. */
static void chances_to_penalties(double steps[FORECAST_STEPS], double lunge)
{
    for (int i = 0; i < BLURS; i++)
        blur(steps);
    double before = steps[0];
    double lateness = 0;
    steps[0] = 0;
    for (int k = 1; k < FORECAST_STEPS; k++) {
        const double stays = (1 - before - steps[k] / 2) * (1 - lunge) *
                             odds_of(COST_OF_DELAY * STEP_SECONDS * k * k);
        const double gone = 1 - stays;
        before += steps[k];
        lateness += gone * STEP_SECONDS * 2 * k;
        steps[k] = LOSS_SECONDS * gone * (1 + gone) + LATENESS_SECONDS * lateness;
    }
}

void forecast_make(Forecast *forecast, const Opponent *opponent, const Timetable *plan)
{
    /* Without a plan the opponent is followed for one more fuel, since we will take some that it
     * wants. */
    const int max_gains = opponent->need + !plan;
    PathStop open[MAX_FUEL_TARGETS * MAX_FUEL_TARGETS];
    int count = branch(opponent, plan, (PathStop){.arrival.target = -1, .chance = 1}, open);
    *forecast = (Forecast){opponent};
    while (count > 0) {
        PathStop stop = open[--count];
        record_arrival(forecast, plan, &stop);
        if (stop.gains < max_gains && stop.chance > MIN_PATH_CHANCE)
            count += branch(opponent, plan, stop, open + count);
    }
    for (Gain *gain = forecast->gains; gain < forecast->gains + ROUTE_LEGS; gain++)
        gain->seconds /= greater(gain->chance, MIN_PATH_CHANCE);
    for (int i = 0; i < opponent->map->count; i++)
        if (!plan || plan->seconds[i] < INFINITY)
            chances_to_penalties(forecast->risk[i], opponent->intents[i].lunge);
}
