#include "games/duel/ace/fuel_order.h"

#include "engine/collide.h"

/* The model's constants are fitted to the times of real routes. */
#define DETOUR_SECONDS 0.52  /* for a mine right on the straight line */
#define DETOUR_RANGE 0.1     /* from the line, at which a mine costs nothing */
#define USEFUL_THRUST 0.084  /* along the way; the rest goes into steering */
#define STRAIGHT_SPEED 0.22  /* the most that is carried through a fuel */
#define TURNING_COST 3.6     /* seconds for each unit of speed across the new heading */
#define BRAKING_COST 0.7     /* the share of the ideal braking time that is lost */
#define FIRST_LEG_SLACK 0.15 /* the share by which a far first leg takes longer than one burn */
#define NEAR_SECONDS 3.0     /* from here on, a first leg counts as far */

#define LOSS_SECONDS 15.0     /* what it costs to find a fuel gone */
#define LATENESS_SECONDS 24.0 /* for each unit of lateness, in fuel_order_risk() */
/* Per second squared: the farther a fuel, the less likely the opponent's dash for it. */
#define DASH_REGRET 0.14
#define WIDEST_REGRET_SECONDS 4.0

typedef struct {
    const FuelTargets *targets;
    Vec heading[FUEL_ORDER_TARGETS][FUEL_ORDER_TARGETS];
    double length[FUEL_ORDER_TARGETS][FUEL_ORDER_TARGETS];
    double detour[FUEL_ORDER_TARGETS][FUEL_ORDER_TARGETS];
    int need;
    Sequence *best;
    int found, room;
} Search;

/* On arriving at a fuel. */
typedef struct {
    Sequence sequence;
    Vec heading;
    double speed, seconds;
    unsigned taken;
} Visit;

int fuel_order_need(const Duel *duel, int side)
{
    const int left = duel->arena.fuel_count;
    return int_clamp((left - duel_lead(duel, side) + 2) / 2, 0, left);
}

void fuel_order_nearest(FuelTargets *targets, const Duel *duel, Vec from)
{
    Arena rest = duel->arena;
    for (targets->count = 0; targets->count < FUEL_ORDER_TARGETS && rest.fuel_count > 0;
         targets->count++) {
        const int nearest = int_max(0, collide_nearest(from, rest.fuel, rest.fuel_count));
        targets->at[targets->count] = rest.fuel[nearest];
        targets->deadline[targets->count] = INFINITY;
        arena_remove(rest.fuel, &rest.fuel_count, nearest);
    }
}

double fuel_order_nth_deadline(const FuelTargets *targets, int n)
{
    double nth = n < 0 ? 0 : INFINITY;
    for (int i = 0; i < targets->count; i++) {
        int not_later = 0;
        for (int k = 0; k < targets->count; k++)
            not_later += targets->deadline[k] <= targets->deadline[i];
        if (not_later > n)
            nth = lesser(nth, targets->deadline[i]);
    }
    return nth;
}

double fuel_order_risk(double seconds, double deadline)
{
    if (deadline == INFINITY)
        return 0;
    /* A soft step, the softer the farther off, since the forecast is less sure; and a ramp, so
     * that of two bad chances the better is still preferred. */
    const double late = (seconds - 0.97 * deadline) / (0.08 + 0.12 * deadline);
    const double root = sqrt(1 + late * late);
    return LOSS_SECONDS * (1 + late / root) / 2 + LATENESS_SECONDS * (late + root) / 2;
}

static double detour(const Space *space, Vec from, Vec to)
{
    const double gap = collide_path_distance(from, to, space->mines, space->mine_count);
    return DETOUR_SECONDS * greater(0, 1 - gap / DETOUR_RANGE);
}

static void prepare(Search *search, const Space *space)
{
    const FuelTargets *targets = search->targets;
    for (int a = 0; a < targets->count; a++) {
        for (int b = 0; b <= a; b++) {
            const Vec way = vec_sub(targets->at[b], targets->at[a]);
            search->heading[a][b] = vec_unit(way);
            search->heading[b][a] = vec_scale(search->heading[a][b], -1);
            search->length[a][b] = search->length[b][a] =
                greater(vec_length(way) - 2 * FUEL_RADIUS, 0);
            search->detour[a][b] = search->detour[b][a] =
                detour(space, targets->at[a], targets->at[b]);
        }
    }
}

static void arrive(const Search *search, Visit *visit, int target, double seconds)
{
    visit->seconds += seconds;
    visit->sequence.cost +=
        seconds + fuel_order_risk(visit->seconds, search->targets->deadline[target]);
    visit->sequence.targets[visit->sequence.count++] = target;
    visit->taken |= 1U << target;
}

static Visit first_visit(const Search *search, const Space *space, Body body, int target)
{
    const Vec at = search->targets->at[target];
    const double ticks = burn_ticks_to(space, body, at, BALL_RADIUS + FUEL_RADIUS);
    const Vec vel = burn_fly(space, body, burn_towards(body, at, (int)ticks).direction, ticks).vel;
    /* A fuel that is near is flown at directly, and its time is known well. */
    const double direct = ticks * TICK_SECONDS;
    const double doubt = lesser(1, direct * direct / (NEAR_SECONDS * NEAR_SECONDS));
    Visit visit = {.heading = vec_unit(vel), .speed = vec_length(vel)};
    arrive(search, &visit, target,
           direct + doubt * (direct * FIRST_LEG_SLACK + detour(space, body.pos, at)));
    return visit;
}

/* The sharper the corner, the more speed is shed before it and the more is spent turning. */
static Visit next_visit(const Search *search, Visit visit, int target)
{
    const int from = visit.sequence.targets[visit.sequence.count - 1];
    const Vec heading = search->heading[from][target];
    const double straightness = (1 + vec_dot(visit.heading, heading)) / 2;
    const double corner = lesser(visit.speed, STRAIGHT_SPEED * straightness * straightness);
    const double shed = visit.speed - corner;
    const double turning = TURNING_COST * corner * fabs(vec_cross(visit.heading, heading));
    const double braking =
        shed > 0 ? BRAKING_COST * shed * shed / (2 * USEFUL_THRUST * visit.speed) : 0;
    visit.speed = sqrt(corner * corner + 2 * USEFUL_THRUST * search->length[from][target]);
    visit.heading = heading;
    arrive(search, &visit, target,
           braking + turning + search->detour[from][target] +
               (visit.speed - corner) / USEFUL_THRUST);
    return visit;
}

static void keep(Search *search, const Sequence *sequence)
{
    int place = int_min(search->found, search->room - 1);
    search->found = place + 1;
    for (; place > 0 && search->best[place - 1].cost > sequence->cost; place--)
        search->best[place] = search->best[place - 1];
    search->best[place] = *sequence;
}

/* Depth first from one opening, cutting off whatever cannot get among the best. */
static void explore(Search *search, Visit opening)
{
    const double quickest_leg = 0.6;
    Visit path[ROUTE_LEGS] = {opening};
    int next[ROUTE_LEGS] = {0};
    for (int depth = 0; depth >= 0;) {
        const Visit *visit = &path[depth];
        const int left = search->need - 1 - depth;
        const bool hopeless =
            search->found == search->room &&
            visit->sequence.cost + left * quickest_leg >= search->best[search->room - 1].cost;
        if (!hopeless && left == 0)
            keep(search, &visit->sequence);
        if (hopeless || left == 0 || next[depth] == search->targets->count) {
            depth--;
            continue;
        }
        const int target = next[depth]++;
        if (!(visit->taken >> target & 1)) {
            path[depth + 1] = next_visit(search, *visit, target);
            next[++depth] = 0;
        }
    }
}

static int search_all(Search *search, const Space *space, Body body)
{
    search->need = int_min(search->need, int_min(ROUTE_LEGS, search->targets->count));
    prepare(search, space);
    for (int i = 0; search->need > 0 && i < search->targets->count; i++)
        explore(search, first_visit(search, space, body, i));
    return search->found;
}

int fuel_order_rank(const FuelTargets *targets, const Space *space, Body body, int need,
                    Sequence *best)
{
    Search search = {.targets = targets, .need = need, .best = best, .room = FUEL_ORDER_BEST};
    return search_all(&search, space, body);
}

/* The opponent may take any of its good orders; a worse one counts as if flown later. */
void fuel_order_expect(FuelTargets *targets, const Space *space, Body opponent, int need)
{
    const FuelTargets unopposed = *targets;
    Sequence best[FUEL_ORDER_BEST];
    Search search = {.targets = &unopposed, .need = need, .best = best, .room = FUEL_ORDER_BEST};
    const int found = search_all(&search, space, opponent);
    for (int i = 0; i < targets->count; i++) {
        const double dash = first_visit(&search, space, opponent, i).seconds;
        targets->deadline[i] = dash + lesser(WIDEST_REGRET_SECONDS, DASH_REGRET * dash * dash);
    }
    for (int i = 0; i < found; i++) {
        const double regret = best[i].cost - best[0].cost;
        Visit visit = first_visit(&search, space, opponent, best[i].targets[0]);
        for (int k = 0; k < best[i].count; k++) {
            const int target = best[i].targets[k];
            if (k > 0)
                visit = next_visit(&search, visit, target);
            targets->deadline[target] = lesser(targets->deadline[target], visit.seconds + regret);
        }
    }
}
