#include "games/duel/debrief.h"

#include "engine/collide.h"
#include "engine/guard.h"
#include "games/duel/ace/race.h"
#include "text/utf8.h"

#include <string.h>

/* A fuel was not contested if the other ball needed longer than this to get there. A player
 * learns more from a far-off fuel that they lost than from one that they won, for which it is
 * halved. */
#define CONTESTED_SECONDS 2.0
/* A fuel that went by less than this was closer than any slip in flying. */
#define PHOTO_FINISH_SECONDS 0.5
/* A ball that passed a fuel with a narrower gap than this was probably trying for it. */
#define SLIP_GAP 0.05
/* A hunter that passed with a wider gap than this had no chance. */
#define CHANCE_GAP 0.1
/* The times of routes are estimates, so a smaller difference is not worth a word. */
#define NOTICEABLE_SECONDS 0.15

/* A moment, and by how little it went as it did: in seconds for a fuel that was taken, and as a gap
 * for a pass. */
typedef struct {
    int tick; /* 0 if there has been none */
    Vec at;
    double margin;
} CloseCall;

typedef struct {
    bool begun;
    Duel first;               /* as the round began, or was resumed */
    Vec fuel[ARENA_CAPACITY]; /* as they were one tick ago */
    int fuel_count;
    int decided_tick;         /* when the race was decided; 0 while it is open */
    int race_fuel[SIDES];     /* each side's fuel at that tick, or so far */
    CloseCall closest[SIDES]; /* of the fuel that each side took in the race */
    CloseCall chance;         /* the seat's nearest pass as the hunter */
    CloseCall last_safe;      /* the latest moment at which the seat could still have stopped */
    CloseCall route[MAX_FUEL_TARGETS]; /* the first fuel that the seat took in the race */
    int route_count;
    CloseCall rival[MAX_FUEL_TARGETS]; /* and those that the opponent took */
    int rival_count;
    CloseCall overtaken;              /* the fuel with which the opponent last took the lead */
    CloseCall passes[ARENA_CAPACITY]; /* the seat's nearest, by each fuel of `first` */
    CloseCall slip;                   /* the nearest of those whose fuel the opponent then took */
} DuelNotes;

static void keep_closer(CloseCall *kept, CloseCall call)
{
    if (kept->tick == 0 || call.margin < kept->margin)
        *kept = call;
}

static void note_fuel(DuelNotes *notes, const Duel *duel, int seat, Vec fuel)
{
    const Space space = duel_space(duel);
    const Arena *first = &notes->first.arena;
    const double reach = BALL_RADIUS + FUEL_RADIUS;
    for (int side = 0; side < duel_sides(duel); side++) {
        if (!collide_circles(duel->balls[side].body.pos, fuel, reach))
            continue;
        const double ticks = burn_ticks_to(&space, duel->balls[duel_other(side)].body, fuel, reach);
        const CloseCall call = {duel->tick, fuel, ticks * TICK_SECONDS};
        if (ticks > 0) /* a fuel that both balls take decides nothing */
            keep_closer(&notes->closest[side], call);
        const CloseCall pass = notes->passes[collide_nearest(fuel, first->fuel, first->fuel_count)];
        if (side != seat && pass.tick > 0 && pass.tick < duel->tick)
            keep_closer(&notes->slip, pass);
        if (duel_lead(duel, seat) == -1 && side != seat && ticks > 0)
            notes->overtaken = call;
        if (side == seat && notes->route_count < MAX_FUEL_TARGETS)
            notes->route[notes->route_count++] = call;
        else if (side != seat && ticks > 0 && notes->rival_count < MAX_FUEL_TARGETS)
            notes->rival[notes->rival_count++] = call;
    }
}

static void follow_race(DuelNotes *notes, const Duel *duel, int seat)
{
    const Arena *arena = &duel->arena;
    for (int i = 0; i < notes->fuel_count; i++)
        if (collide_any(notes->fuel[i], arena->fuel, arena->fuel_count, 0) < 0)
            note_fuel(notes, duel, seat, notes->fuel[i]);
    for (notes->fuel_count = 0; notes->fuel_count < arena->fuel_count; notes->fuel_count++)
        notes->fuel[notes->fuel_count] = arena->fuel[notes->fuel_count];
    for (int side = 0; side < SIDES; side++)
        notes->race_fuel[side] = duel->balls[side].fuel;
    if (duel_race_decided(duel))
        notes->decided_tick = duel->tick;
}

static void follow_passes(DuelNotes *notes, int tick, Vec pos)
{
    const Arena *first = &notes->first.arena;
    const int nearest = collide_nearest(pos, first->fuel, first->fuel_count);
    const double gap = vec_distance(pos, first->fuel[nearest]) - BALL_RADIUS - FUEL_RADIUS;
    if (gap > 0 && gap < SLIP_GAP)
        keep_closer(&notes->passes[nearest], (CloseCall){tick, first->fuel[nearest], gap});
}

static void follow(void *self, const void *state, int seat)
{
    DuelNotes *notes = self;
    const Duel *duel = state;
    const Space space = duel_space(duel);
    const Body own = duel->balls[seat].body;
    const Vec other = duel->balls[duel_other(seat)].body.pos;
    if (!notes->begun)
        notes->first = *duel;
    notes->begun = true;
    const bool racing = !duel_race_decided(&notes->first) && notes->decided_tick == 0;
    if (racing)
        follow_passes(notes, duel->tick, own.pos);
    if (racing && notes->fuel_count != duel->arena.fuel_count)
        follow_race(notes, duel, seat);
    if (duel_lead(duel, seat) > 0)
        keep_closer(&notes->chance,
                    (CloseCall){duel->tick, other, vec_distance(own.pos, other) - 2 * BALL_RADIUS});
    if (guard_clearance(&space, own) > 0)
        notes->last_safe = (CloseCall){duel->tick, own.pos};
}

/* Returns the point with the first line of its sentence. */
static TurningPoint decided_by(CloseCall call)
{
    TurningPoint point = {call.tick, TURNING_POINT_LEAD_IN_TICKS, call.at, true};
    utf8_format(point.lines[0], SCENE_TEXT_SIZE,
                "Decided at %.1f s (circled):", call.tick * TICK_SECONDS);
    return point;
}

static TurningPoint missed_by(CloseCall pass, const char *what)
{
    TurningPoint point = decided_by(pass);
    utf8_format(point.lines[1], SCENE_TEXT_SIZE, "you missed %s by %.1f ball widths", what,
                greater(0.1, pass.margin / (2 * BALL_RADIUS)));
    return point;
}

static TurningPoint judge_race(const DuelNotes *notes, int winner, int seat)
{
    const CloseCall call = notes->closest[winner];
    const char *other = DUEL_SIDE_NAMES[duel_other(seat)];
    const char *faster = winner == seat ? "you" : other;
    const char *slower = winner == seat ? other : "you";
    TurningPoint point = {notes->first.tick};
    if (winner != seat && notes->slip.tick > 0 && call.margin > PHOTO_FINISH_SECONDS) {
        point = missed_by(notes->slip, "a ◆");
        point.at_fuel = true;
    } else if (call.tick > 0 &&
               call.margin <= (winner == seat ? CONTESTED_SECONDS / 2 : CONTESTED_SECONDS)) {
        point = decided_by(call);
        point.at_fuel = true;
        point.lead_in_ticks += (int)(call.margin * TICKS_PER_SECOND);
        utf8_format(point.lines[1], SCENE_TEXT_SIZE, "%s took that ◆ %.*f s before %s", faster,
                    call.margin < 0.1 ? 2 : 1, greater(call.margin, TICK_SECONDS), slower);
    } else if (notes->decided_tick > 0) {
        utf8_format(point.lines[0], SCENE_TEXT_SIZE, "Pace decided it: after %.1f s",
                    notes->decided_tick * TICK_SECONDS);
        utf8_format(point.lines[1], SCENE_TEXT_SIZE, "%s had %d ◆, and %s had %d", faster,
                    notes->race_fuel[winner], slower, notes->race_fuel[duel_other(winner)]);
    }
    return point;
}

static TurningPoint turning_point(const void *self, const void *state, int seat)
{
    const DuelNotes *notes = self;
    const Duel *duel = state;
    const char *other = DUEL_SIDE_NAMES[duel_other(seat)];
    const int lead = duel_lead(duel, seat);
    const bool caught = duel->ending == ENDING_CATCH && lead < 0;
    /* A mission may end with the race, and then there has been no hunt. */
    const bool hunted =
        duel->ending == ENDING_TIME || (duel->ending == ENDING_NONE && duel_race_decided(duel) &&
                                        duel->tick > notes->decided_tick);
    TurningPoint point = {0};
    if (duel->balls[seat].crashed) {
        point = decided_by(notes->last_safe);
        utf8_format(point.lines[1], SCENE_TEXT_SIZE, "from there you could no longer stop");
    } else if (caught && notes->decided_tick == 0 && notes->overtaken.tick > 0) {
        point = decided_by(notes->overtaken);
        point.at_fuel = true;
        utf8_format(point.lines[1], SCENE_TEXT_SIZE, "that ◆ made %s the hunter", other);
    } else if (caught && notes->decided_tick == 0) {
        point = decided_by((CloseCall){duel->tick, duel->balls[seat].body.pos});
        utf8_format(point.lines[1], SCENE_TEXT_SIZE, "you let %s near while it led by %d", other,
                    -lead);
    } else if (lead > 0 && hunted && notes->chance.margin < CHANCE_GAP) {
        point = missed_by(notes->chance, other);
    } else if (!duel->solo) {
        point = judge_race(notes, lead > 0 ? seat : duel_other(seat), seat);
        point.settled = lead < 0 && notes->decided_tick > 0;
    }
    return point;
}

/* The seat's own route, as far as the map has its fuel. */
typedef struct {
    int count;
    double seconds, estimate; /* what it took, and what ace would need in the same order */
    int worst_leg;            /* counted from 1 */
    double worst_loss;
    int targets[MAX_FUEL_TARGETS];
} FlownRoute;

static FlownRoute route_flown(const DuelNotes *notes, const FuelMap *map, Body start)
{
    FlownRoute route = {0};
    Arrival arrival = {0};
    for (; route.count < notes->route_count; route.count++) {
        const CloseCall *take = &notes->route[route.count];
        const int target = fuel_map_find(map, take->at);
        const double seconds = (take->tick - notes->first.tick) * TICK_SECONDS;
        if (target < 0)
            break;
        arrival = route.count == 0 ? fuel_map_first_leg(map, start, target)
                                   : fuel_map_next_leg(map, arrival, target);
        if (seconds - route.seconds - arrival.seconds > route.worst_loss) {
            route.worst_loss = seconds - route.seconds - arrival.seconds;
            route.worst_leg = route.count + 1;
        }
        route.targets[route.count] = target;
        route.seconds = seconds;
        route.estimate += arrival.seconds;
    }
    return route;
}

static double estimate_of(const FuelMap *map, Body start, const FlownRoute *route)
{
    Arrival arrival = fuel_map_first_leg(map, start, route->targets[0]);
    double seconds = arrival.seconds;
    for (int leg = 1; leg < route->count; leg++) {
        arrival = fuel_map_next_leg(map, arrival, route->targets[leg]);
        seconds += arrival.seconds;
    }
    return seconds;
}

/* Tries each stretch of the route backwards, and with its first fuel moved to its end. Returns
 * whether one of those changes made the route quicker, and keeps that one. */
static bool improve(const FuelMap *map, Body start, FlownRoute *route)
{
    for (int first = 0; first < route->count; first++) {
        for (int last = first + 1; last < route->count; last++) {
            FlownRoute changes[] = {*route, *route};
            for (int i = first; i <= last; i++) {
                changes[0].targets[i] = route->targets[first + last - i];
                changes[1].targets[i] = route->targets[i < last ? i + 1 : first];
            }
            for (FlownRoute *it = changes; it < changes + COUNT_OF(changes); it++) {
                it->estimate = estimate_of(map, start, it);
                if (it->estimate < route->estimate) {
                    *route = *it;
                    return true;
                }
            }
        }
    }
    return false;
}

/* Maps the round's fuel, less what the opponent took before that tick. The map refers to `open`,
 * which is set to the round's start with only that fuel left. */
static void map_free_fuel(FuelMap *map, Duel *open, const DuelNotes *notes, Vec start, int tick)
{
    Arena *arena = &open->arena;
    *open = notes->first;
    for (const CloseCall *take = notes->rival; take < notes->rival + notes->rival_count; take++)
        if (take->tick < tick)
            arena_remove(arena->fuel, &arena->fuel_count,
                         collide_nearest(take->at, arena->fuel, arena->fuel_count));
    fuel_map_start(map, open, start);
}

/* Ace's search finds the best way to any few fuel. A longer route only has its order improved. */
static FlownRoute better_route(const FuelMap *map, Body start, FlownRoute route, bool any_fuel)
{
    FuelOrder best[MAX_FUEL_ORDERS];
    if (any_fuel && route.count <= ROUTE_LEGS &&
        fuel_order_rank(map, NULL, start, route.count, best) > 0) {
        memcpy(route.targets, best->targets, sizeof best->targets);
        route.estimate = best->cost;
    }
    while (improve(map, start, &route)) {
    }
    return route;
}

static void add_loss(Panel *panel, const char *name, double seconds)
{
    const bool lost = seconds >= NOTICEABLE_SECONDS;
    scene_panel_value(panel, name, lost ? ROLE_WARNING : ROLE_FUEL, "%4.1f s", lost ? seconds : 0);
}

/* The time that a route lost is split in two by ace's rough model of flight: what ace would lose
 * by taking the fuel in the same order, and the rest. */
static int draw_route(const void *self, int seat, Scene *scene)
{
    const DuelNotes *notes = self;
    const Body start = notes->first.balls[seat].body;
    Panel *panel = &scene->left;
    FuelMap map;
    Duel open;
    /* A better route must not use a fuel that the opponent took within the time that ace would need
     * for the route that was flown. The first map serves only to estimate that time. */
    map_free_fuel(&map, &open, notes, start.pos, 0);
    const int ticks = (int)(route_flown(notes, &map, start).estimate * TICKS_PER_SECOND);
    map_free_fuel(&map, &open, notes, start.pos, notes->first.tick + ticks);
    const FlownRoute own = route_flown(notes, &map, start);
    if (own.count < 2)
        return 0;
    const int last_tick = notes->route[own.count - 1].tick;
    /* A hand-made arena for two may have a trick to it, such as a fuel that is best left alone. */
    const FlownRoute best = better_route(&map, start, own, open.generated || open.solo);
    const double estimate = lesser(own.estimate, own.seconds);
    const double least = lesser(best.estimate, estimate);
    panel->count = 0;
    scene_panel(panel, ROLE_ACCENT, "YOUR FIRST %d ◆", own.count);
    scene_panel_value(panel, "took", ROLE_PLAIN, "%4.1f s", own.seconds);
    scene_panel_value(panel, "ideal", ROLE_PLAIN, "%4.1f s", least);
    scene_panel_gap(panel);
    scene_panel(panel, ROLE_ACCENT, "TIME LOST TO");
    add_loss(panel, "route", estimate - least);
    add_loss(panel, "flying", own.seconds - estimate);
    /* Another leg may have beaten the estimate, and so won some of this back. */
    const double worst_loss = lesser(own.worst_loss, own.seconds - estimate);
    if (worst_loss >= NOTICEABLE_SECONDS) {
        scene_panel_gap(panel);
        scene_panel_prose(panel, ROLE_PLAIN, "You lost most on the way to fuel %d: %.1f s.",
                          own.worst_leg, worst_loss);
    }
    if (estimate - least < NOTICEABLE_SECONDS)
        return last_tick;
    scene_panel_gap(panel);
    scene_panel_prose(panel, ROLE_PLAIN, "The digits mark a better route.");
    for (int i = 0; i < best.count; i++)
        scene_glyph(scene, ROLE_FUEL, map.at[best.targets[i]], (uint32_t)('1' + i),
                    (char)('1' + i));
    return last_tick;
}

const GameDebrief DUEL_DEBRIEF = {sizeof(DuelNotes), follow, turning_point, draw_route};
