#include "games/bounce/search.h"

#include <assert.h>

/* Work is counted in tests of the ball against one thing, such as a platform or a fuel. */
enum {
    STEP_WORK = 120000,
    TICK_WORK = 16, /* of a tick, besides its tests */
    RANK_WORK = 40, /* of ranking one throw */
};

#define SAME_PLACE 0.12 /* two nodes this near, with the same fuel, are not both worth keeping */

/* Between throws that take as much fuel, these prefer the one that is easiest to foresee: it
 * forgives slips, and is soon over. A fuel is worth 1. */
#define SLIP_WORTH 0.02
#define TICK_COST 0.0003

static Shot shot_at(int index)
{
    return (Shot){index % SEARCH_ANGLES * SHOT_ANGLE_STEP,
                  (index / SEARCH_ANGLES + 1) * SHOT_POWER_STEP};
}

static int index_of(Shot shot)
{
    return (shot.power / SHOT_POWER_STEP - 1) * SEARCH_ANGLES + shot.angle / SHOT_ANGLE_STEP;
}

static int play(const ThrowSearch *search, Bounce *bounce, Shot shot)
{
    return throw_watch(bounce, level_shot_velocity(shot), search->options.watcher, NULL);
}

/* Returns the throws that lead to a node of the present beam. */
static ThrowPlan plan_of(const ThrowSearch *search, int index)
{
    ThrowPlan plan = {.count = search->depth, .least_slips = THROW_SLIPS};
    for (int depth = search->depth; depth > 0; depth--) {
        const SearchNode *node = &search->beams[depth].nodes[index];
        plan.shots[depth - 1] = shot_at(node->shot);
        plan.ticks[depth - 1] = node->ticks;
        plan.least_slips = int_min(plan.least_slips, node->slips);
        index = node->parent;
    }
    return plan;
}

/* A node holds no state, which is large, so the throws that lead to it are played again. */
static void go_to_node(ThrowSearch *search, int index)
{
    const ThrowPlan plan = plan_of(search, index);
    search->parent = index;
    search->tried = search->ranked = 0;
    search->place = search->start;
    for (int i = 0; i < plan.count; i++)
        play(search, &search->place, plan.shots[i]);
}

static double mean_distance_to_fuel(const Bounce *bounce)
{
    double sum = 0;
    for (int i = 0; i < bounce->level.fuel_count; i++)
        if (!bounce_has_taken(bounce, i))
            sum += vec_distance(bounce->ball.pos, bounce->level.fuel[i]);
    return sum / int_max(1, bounce_fuel_left(bounce));
}

/* A mine costs a second throw, which never pays. A throw that runs out of time costs nothing more,
 * and is the only kind in a level where the ball never rests. Returns the ticks played. */
static int try_throw(ThrowSearch *search, int shot)
{
    const SearchOptions *options = &search->options;
    Bounce trial = search->place;
    const int ticks = play(search, &trial, shot_at(shot));
    const double missing =
        options->shortfall ? options->shortfall(&trial) : bounce_fuel_left(&trial);
    SearchNode node = {throw_landing(&trial), .ticks = ticks, .shot = shot,
                       .parent = search->parent};
    node.landing.put_back = node.landing.put_back || missing < 0;
    node.landing.cleared = missing == 0;
    node.useless = missing < 0 || trial.put_back_cause == PUT_BACK_MINE ||
                   (node.landing.put_back && options->least_slips > 0);
    node.worth = -missing - mean_distance_to_fuel(&trial) - TICK_COST * ticks;
    search->trials[shot] = node;
    return ticks;
}

/* Returns the index of the node that lands like this one, or the beam's count if there is none. */
static int find_alike(const SearchBeam *beam, const SearchNode *node)
{
    int index = 0;
    for (; index < beam->count; index++) {
        const Landing *other = &beam->nodes[index].landing;
        if (other->taken == node->landing.taken && other->cleared == node->landing.cleared &&
            vec_distance(other->place, node->landing.place) < SAME_PLACE)
            break;
    }
    return index;
}

static void offer(ThrowSearch *search, const SearchNode *node)
{
    SearchBeam *beam = &search->beams[search->depth + 1];
    if (beam->count == search->options.width && beam->nodes[beam->count - 1].worth >= node->worth)
        return;
    /* Places that have been searched are skipped, or the search would stay beneath fuel that takes
     * a long way round. */
    for (const SearchBeam *earlier = search->beams; earlier < beam; earlier++)
        if (find_alike(earlier, node) < earlier->count)
            return;
    int at = find_alike(beam, node);
    if (at < beam->count && beam->nodes[at].worth >= node->worth)
        return;
    beam->count = int_min(beam->count + (at == beam->count), search->options.width);
    for (; at > 0 && beam->nodes[at - 1].worth < node->worth; at--)
        beam->nodes[at] = beam->nodes[at - 1];
    beam->nodes[at] = *node;
}

static void rank_throw(ThrowSearch *search, int shot)
{
    SearchNode node = search->trials[shot];
    for (int slip = 0; slip < THROW_SLIPS; slip++) {
        const SearchNode *slipped = &search->trials[index_of(throw_slip(shot_at(shot), slip))];
        node.slips += throw_forgives(node.landing, slipped->landing);
    }
    node.worth += SLIP_WORTH * node.slips;
    if (!node.useless && node.slips >= search->options.least_slips)
        offer(search, &node);
}

/* Goes on to the next node, or to the next beam, or ends the search. */
static void move_on(ThrowSearch *search)
{
    if (search->parent + 1 < search->beams[search->depth].count) {
        go_to_node(search, search->parent + 1);
        return;
    }
    const SearchBeam *beam = &search->beams[++search->depth];
    for (int i = 0; i < beam->count && search->found.count == 0; i++)
        if (beam->nodes[i].landing.cleared)
            search->found = plan_of(search, i);
    search->over =
        search->found.count > 0 || beam->count == 0 || search->depth == search->options.most_throws;
    if (!search->over)
        go_to_node(search, 0);
}

void search_begin(ThrowSearch *search, const Bounce *start, SearchOptions options)
{
    assert(options.width > 0 && options.width <= SEARCH_MAX_WIDTH);
    assert(options.most_throws <= SEARCH_MAX_THROWS && !start->flying);
    search->options = options;
    search->start = *start;
    for (int depth = 0; depth <= SEARCH_MAX_THROWS; depth++)
        search->beams[depth].count = depth == 0;
    search->beams[0].nodes[0] = (SearchNode){throw_landing(start)};
    search->depth = search->found.count = 0;
    search->over = options.most_throws <= 0;
    go_to_node(search, 0);
}

static int work_of_tick(const Level *level)
{
    int work = TICK_WORK + level->fuel_count + level->mine_count;
    for (Surface surface = SURFACE_PLAIN; surface <= SURFACE_BUMPER; surface++)
        work += 2 * terrain_count(&level->terrain, surface);
    return terrain_is_empty(&level->terrain) ? work : work + 2 * TICK_WORK;
}

static double share_done(const ThrowSearch *search)
{
    const int width = search->options.width;
    const double of_node = (double)search->tried / (SEARCH_SHOTS + 1);
    const double of_beam = (search->parent + of_node) / search->beams[search->depth].count;
    /* The first beam has one node, and the others count as full. */
    const double nodes = search->depth == 0 ? of_beam : 1 + (search->depth - 1 + of_beam) * width;
    return nodes / (1 + (search->options.most_throws - 1) * width);
}

double search_step(ThrowSearch *search)
{
    const int tick_work = work_of_tick(&search->start.level);
    for (int work = 0; work < STEP_WORK && !search->over;) {
        if (search->tried < SEARCH_SHOTS) {
            work += tick_work * try_throw(search, search->tried++);
        } else if (search->ranked < SEARCH_SHOTS) {
            rank_throw(search, search->ranked++);
            work += RANK_WORK;
        } else {
            move_on(search);
            break;
        }
    }
    return search->over ? 1 : share_done(search);
}
