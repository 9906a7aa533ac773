#include "games/duel/ace/forecast.h"

/* Step k of a risk is for k * k of these after the soonest that the opponent can be there: a dead
 * heat is decided by a tick, and what is far off is known only to a second. */
#define STEP_SECONDS 0.015

/* How an opponent picks its later fuel, fitted as in intent.c. */
#define PACE 1.15 /* against the rough model, which has ace's own */
#define COST_OF_LEG 3.3
#define COST_OF_NEXT_LEG 2.0
#define COST_OF_SECOND_LEG 1.7 /* when it picks its first */
#define COST_OF_TRAILING 0.45  /* for each second by which we could be there first */
#define COST_OF_DELAY 0.025    /* per second: even what it does not seem to want may go */
#define NOTICE_SECONDS 0.3     /* until it sees that a fuel has gone */

enum { BLURS = 8 };
#define BLUR_SHARE 0.236

#define MIN_BRANCH 0.01 /* a less likely choice is shared out among the others */
#define MIN_PATH 0.001

#define LOSS_SECONDS 40.0 /* what the certain loss of a fuel is worth, and as much again */
#define LATENESS_SECONDS                                                     \
    5.0 /* for each second of it, so that the better of two bad chances wins \
         */

/* The opponent at a fuel, on one of its paths. */
typedef struct {
    Arrival arrival; /* its target is -1 at the start */
    double seconds, chance;
    unsigned gone; /* a bit for each target */
    int gains;
} Stop;

void forecast_observe(Opponent *opponent, const FuelMap *map, const Duel *duel, int side)
{
    const int other = duel_other(side);
    opponent->map = map;
    opponent->need = fuel_map_need(duel, other);
    for (int a = 0; a < map->count; a++) {
        opponent->intents[a] = intent_judge(map, &duel->balls[other], duel->balls[side].body, a);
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

/* The quickest leg that could follow; 0 if none can. */
static double next_leg(const Opponent *opponent, int from, const Stop *stop)
{
    double least = INFINITY;
    for (int i = 0; i < opponent->map->count; i++)
        if (!(stop->gone >> i & 1))
            least = lesser(least, opponent->onward[from][stop->arrival.target][i]);
    return least < INFINITY ? least : 0;
}

/* Its `chance` is only the odds against the other choices. */
static Stop choose(const Opponent *opponent, const Stop *from, int target)
{
    const Intent *intent = &opponent->intents[target];
    const bool goes_on = from->gains + 1 < opponent->need;
    Stop stop = {intent->arrival, intent->seconds, intent->appeal, from->gone | 1U << target,
                 from->gains};
    if (from->arrival.target < 0) {
        stop.chance *=
            intent_odds(goes_on ? COST_OF_SECOND_LEG * next_leg(opponent, target, &stop) : 0);
        return stop;
    }
    stop.arrival = fuel_map_next_leg(opponent->map, from->arrival, target);
    stop.seconds = from->seconds + PACE * stop.arrival.seconds;
    const double next = goes_on ? next_leg(opponent, from->arrival.target, &stop) : 0;
    stop.chance = intent_odds(COST_OF_LEG * stop.arrival.seconds + COST_OF_NEXT_LEG * next +
                              COST_OF_TRAILING * greater(0, stop.seconds - intent->ours));
    return stop;
}

/* Shares a stop's chance among its likely choices, and returns how many those are. */
static int branch(const Opponent *opponent, const Timetable *plan, Stop from, Stop *choices)
{
    double total = 0;
    double most = 0;
    int count = 0;
    for (int i = 0; plan && i < opponent->map->count; i++)
        if (plan->seconds[i] + NOTICE_SECONDS < from.seconds)
            from.gone |= 1U << i;
    for (int i = 0; i < opponent->map->count; i++) {
        if (from.gone >> i & 1)
            continue;
        choices[count] = choose(opponent, &from, i);
        total += choices[count].chance;
        most = greater(most, choices[count++].chance);
    }
    const double least = lesser(most, MIN_BRANCH * total / from.chance);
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

/* A soft step from 0 to 1 as our time beats its own, the softer the less sure that is. */
static double chance_of_beating(const Forecast *forecast, const Stop *stop, double ours)
{
    const double excess = stop->seconds - forecast->opponent->intents[stop->arrival.target].soonest;
    const double lead = (stop->seconds - ours) / (0.01 + 0.25 * sqrt(greater(0, excess)));
    return (1 + lead / sqrt(1 + lead * lead)) / 2;
}

/* Notes the arrival, in `risk` for now, and leaves in the stop what goes on from there. */
static void arrive(Forecast *forecast, const Timetable *plan, Stop *stop)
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

/* Turns the chance of its arriving at each step into our penalty for arriving then. A likely loss
 * costs more than in proportion, since a doubtful one can often be seen coming, and made good. */
static void price(double steps[FORECAST_STEPS], double lunge)
{
    for (int i = 0; i < BLURS; i++)
        blur(steps);
    double before = steps[0];
    double lateness = 0;
    steps[0] = 0;
    for (int k = 1; k < FORECAST_STEPS; k++) {
        const double stays = (1 - before - steps[k] / 2) * (1 - lunge) *
                             intent_odds(COST_OF_DELAY * STEP_SECONDS * k * k);
        const double gone = 1 - stays;
        before += steps[k];
        lateness += gone * STEP_SECONDS * 2 * k;
        steps[k] = LOSS_SECONDS * gone * (1 + gone) + LATENESS_SECONDS * lateness;
    }
}

void forecast_make(Forecast *forecast, const Opponent *opponent, const Timetable *plan)
{
    /* Left alone it is followed one fuel further, for we will have taken some that it wants. */
    const int most_gains = opponent->need + !plan;
    Stop open[FUEL_MAP_TARGETS * FUEL_MAP_TARGETS];
    int count = branch(opponent, plan, (Stop){.arrival.target = -1, .chance = 1}, open);
    *forecast = (Forecast){opponent};
    while (count > 0) {
        Stop stop = open[--count];
        arrive(forecast, plan, &stop);
        if (stop.gains < most_gains && stop.chance > MIN_PATH)
            count += branch(opponent, plan, stop, open + count);
    }
    for (Gain *gain = forecast->gains; gain < forecast->gains + ROUTE_LEGS; gain++)
        gain->seconds /= greater(gain->chance, MIN_PATH);
    for (int i = 0; i < opponent->map->count; i++)
        if (!plan || plan->seconds[i] < INFINITY)
            price(forecast->risk[i], opponent->intents[i].lunge);
}
