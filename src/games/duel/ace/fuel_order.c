#include "games/duel/ace/fuel_order.h"

#define QUICKEST_LEG_SECONDS 0.6
#define POLISH_GAIN 0.97 /* what annealing makes of the rough model's times */

typedef struct {
    const FuelMap *map;
    const Forecast *forecast; /* may be NULL */
    int need;
    Sequence *best;
    int found;
} Search;

/* An order so far. */
typedef struct {
    Sequence sequence;
    Arrival arrival;
    double seconds;
    unsigned taken;
} Visit;

static Visit arrive(const Search *search, Visit visit, Arrival arrival)
{
    visit.arrival = arrival;
    visit.seconds += arrival.seconds;
    visit.sequence.seconds[visit.sequence.count] = POLISH_GAIN * visit.seconds;
    visit.sequence.cost += arrival.seconds;
    if (search->forecast)
        visit.sequence.cost +=
            forecast_risk(search->forecast, arrival.target, POLISH_GAIN * visit.seconds);
    visit.sequence.targets[visit.sequence.count++] = arrival.target;
    visit.taken |= 1U << arrival.target;
    return visit;
}

static void keep(Search *search, const Sequence *sequence)
{
    int place = int_min(search->found, FUEL_ORDER_BEST - 1);
    search->found = place + 1;
    for (; place > 0 && search->best[place - 1].cost > sequence->cost; place--)
        search->best[place] = search->best[place - 1];
    search->best[place] = *sequence;
}

/* Depth first from one opening, cutting off whatever cannot get among the best. */
static void explore(Search *search, Visit opening)
{
    Visit path[ROUTE_LEGS] = {opening};
    int next[ROUTE_LEGS] = {0};
    for (int depth = 0; depth >= 0;) {
        const Visit *visit = &path[depth];
        const int left = search->need - 1 - depth;
        const bool hopeless = search->found == FUEL_ORDER_BEST &&
                              visit->sequence.cost + left * QUICKEST_LEG_SECONDS >=
                                  search->best[FUEL_ORDER_BEST - 1].cost;
        if (!hopeless && left == 0)
            keep(search, &visit->sequence);
        if (hopeless || left == 0 || next[depth] == search->map->count) {
            depth--;
            continue;
        }
        const int target = next[depth]++;
        if (!(visit->taken >> target & 1)) {
            path[depth + 1] =
                arrive(search, *visit, fuel_map_next_leg(search->map, visit->arrival, target));
            next[++depth] = 0;
        }
    }
}

Timetable fuel_order_timetable(const Sequence *sequence)
{
    Timetable plan = timetable_empty();
    for (int i = 0; i < sequence->count; i++)
        plan.seconds[sequence->targets[i]] = sequence->seconds[i];
    return plan;
}

/* What the opponent will go for depends on what we leave it, which each order has to be asked. */
static void rank_again(Search *search, const Opponent *opponent)
{
    const int count = search->found;
    for (search->found = 0; search->found < count;) {
        Sequence sequence = search->best[search->found];
        const Timetable plan = fuel_order_timetable(&sequence);
        Forecast forecast;
        forecast_make(&forecast, opponent, &plan);
        sequence.cost = sequence.seconds[sequence.count - 1];
        for (int i = 0; i < sequence.count; i++)
            sequence.cost += forecast_risk(&forecast, sequence.targets[i], sequence.seconds[i]);
        keep(search, &sequence);
    }
}

int fuel_order_rank(const FuelMap *map, const Opponent *opponent, Body body, int need,
                    Sequence *best)
{
    Forecast alone;
    Search search = {map, opponent ? &alone : NULL, int_min(need, int_min(ROUTE_LEGS, map->count)),
                     best};
    if (opponent)
        forecast_make(&alone, opponent, NULL);
    for (int i = 0; search.need > 0 && i < map->count; i++)
        explore(&search, arrive(&search, (Visit){0}, fuel_map_first_leg(map, body, i)));
    if (opponent)
        rank_again(&search, opponent);
    return search.found;
}
