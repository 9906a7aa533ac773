#include "games/duel/counters.h"

#include "games/counting.h"
#include "games/duel/rules.h"

#define SPEED_ROUNDING 0.01 /* the panel shows hundredths */

static double fuel(const void *state)
{
    return ((const Duel *)state)->balls[RED].fuel;
}

static double fuel_left(const void *state)
{
    return ((const Duel *)state)->arena.fuel_count;
}

static double their_fuel(const void *state)
{
    return ((const Duel *)state)->balls[BLUE].fuel;
}

static double mines(const void *state)
{
    return ((const Duel *)state)->arena.mine_count;
}

static double rounds_won(const void *state)
{
    return ((const Duel *)state)->balls[RED].rounds_won;
}

static double rounds_lost(const void *state)
{
    return ((const Duel *)state)->balls[BLUE].rounds_won;
}

static double lead(const void *state)
{
    return duel_lead(state, RED);
}

static double catches(const void *state)
{
    const Duel *duel = state;
    return duel->ending == ENDING_CATCH && duel_winner(duel) == RED;
}

static double victory(const void *state)
{
    return duel_winner(state) == RED;
}

/* Returns red's speed, rounded as the panel rounds it, so that a ball which has braked counts as
 * still. */
static double speed(const void *state)
{
    return round(100 * vec_length(((const Duel *)state)->balls[RED].body.vel)) / 100;
}

static double most_fuel(const void *state)
{
    return fuel(state) + fuel_left(state);
}

/* Returns the fuel that the two balls still race for. */
static double contested_fuel(const void *state)
{
    return ((const Duel *)state)->solo ? 0 : fuel_left(state);
}

static double most_their_fuel(const void *state)
{
    return their_fuel(state) + contested_fuel(state);
}

static double least_lead(const void *state)
{
    return lead(state) - contested_fuel(state);
}

static double most_lead(const void *state)
{
    return lead(state) + contested_fuel(state);
}

/* Only a ball that leads can catch. */
static double most_catches(const void *state)
{
    return most_lead(state) > 0;
}

/* A fuel run is won only by taking the last fuel. */
static double most_victory(const void *state)
{
    return !((const Duel *)state)->solo || fuel_left(state) > 0 || victory(state) > 0;
}

static double most_rounds(const Duel *duel)
{
    if (duel->first_to > 0)
        return duel->first_to;
    return duel->round_limit > 0 ? (double)duel->round_limit : INFINITY;
}

static double most_wins(const void *state)
{
    return most_victory(state) > 0 ? most_rounds(state) : rounds_won(state);
}

static double most_losses(const void *state)
{
    return ((const Duel *)state)->solo ? rounds_lost(state) : most_rounds(state);
}

/* No mine vanishes in a fuel run. */
static double least_mines(const void *state)
{
    return ((const Duel *)state)->solo ? mines(state) : 0;
}

/* The longest run-up is the arena's diagonal: v² = v0² + 2 a d. The rest allows for rounding. */
static double most_speed(const void *state)
{
    const double now = speed(state) + SPEED_ROUNDING;
    return ceil(100 * sqrt(now * now + 2 * DUEL_THRUST * sqrt(2))) / 100 + SPEED_ROUNDING;
}

/* Returns the fuel that red must still take to be sure of the lead. A ball that has won the round
 * needs none, so that a mission about the race is not lost by winning the duel. */
static double fuel_needed(const void *state)
{
    if (duel_winner(state) == RED)
        return 0;
    return greater(0, floor((fuel_left(state) - lead(state)) / 2) + 1);
}

/* Each fuel that red takes is one less that it needs. This leaves out that blue may crash, so that
 * a race ends once it is lost. */
static double least_fuel_needed(const void *state)
{
    return greater(0, fuel_needed(state) - fuel_left(state));
}

const Counter DUEL_COUNTERS[] = {
    {"fuel", fuel, "take # fuel", "max # fuel", "take no fuel", .least = fuel, .most = most_fuel},
    {"fuel-left", fuel_left, "leave # fuel", "leave max #", "take all fuel", .most = fuel_left,
     .over = "# left to take"},
    {"fuel-needed", fuel_needed, "need # fuel", "need max #", "win the race",
     .least = least_fuel_needed, .over = "# fuel short"},
    {"their-fuel", their_fuel, "blue takes #", "blue max # ◆", "no ◆ for blue", .least = their_fuel,
     .most = most_their_fuel},
    {"lead", lead, "lead by #", "lead max #", "do not lead", .least = least_lead,
     .most = most_lead},
    {"mines", mines, "# mine(s) left", "max # mine(s)", "no mine left", .least = least_mines,
     .most = mines},
    {"speed", speed, "speed #", "speed max #", "stop", .most = most_speed, .under = "# too slow",
     .over = "# too fast"},
    {"final-speed", speed, "end at #+", "end at # or slower", "end at rest", .most = most_speed,
     .under = "# too slow", .over = "# too fast"},
    {"catches", catches, "catch blue", NULL, "no catch", .most = most_catches,
     .under = "it got away"},
    {"victory", victory, "win the duel", NULL, "do not win", .most = most_victory,
     .under = "not won"},
    {"wins", rounds_won, "win # round(s)", "win max #", "win no round", .least = rounds_won,
     .most = most_wins, .spans_rounds = true, .under = "# still to win"},
    {"losses", rounds_lost, "lose # round(s)", "lose max #", "lose no round", .least = rounds_lost,
     .most = most_losses, .spans_rounds = true},
    {0},
};

static void relate_fuel_run(const Duel *duel, Counting *counting)
{
    const double all = fuel_left(duel);
    const Relation relations[] = {
        {{{all, "victory"}, {1, "fuel-left"}}, AT_MOST(all)},
    };
    counting_relate(counting, relations, COUNT_OF(relations));
    counting_explain(counting, "their-fuel lead catches losses mines", "there is no `opponent`");
    counting_explain(counting, "victory", "a fuel run is won once, by taking its last fuel");
}

static void relate_race(const Duel *duel, Counting *counting)
{
    const double behind = greater(0, -least_lead(duel));
    const Relation relations[] = {
        {{{1, "fuel"}, {-1, "their-fuel"}, {-1, "lead"}}, EXACTLY(0)},
        /* After a catch, red leads. */
        {{{1 + behind, "catches"}, {-1, "lead"}}, AT_MOST(behind)},
        /* A mine vanishes every few seconds, one tick early. */
        {{{DUEL_VANISH_TICKS, "mines"}, {TICKS_PER_SECOND, "time"}},
         AT_LEAST(DUEL_VANISH_TICKS * mines(duel) - 1)},
    };
    counting_relate(counting, relations, COUNT_OF(relations));
    counting_explain(counting, "catches", "a catch takes a lead in fuel, and ends the round");
    counting_explain(counting, "victory", "it is about one round");
}

void duel_relate_counters(const void *state, Counting *counting)
{
    const Duel *duel = state;
    const double in_all = most_fuel(duel) + their_fuel(duel);
    const Relation relations[] = {
        {{{1, "fuel"}, {1, "fuel-left"}}, AT_MOST(most_fuel(duel))},
        {{{1, "their-fuel"}, {1, "fuel-left"}}, AT_MOST(their_fuel(duel) + fuel_left(duel))},
        /* Both balls get a fuel that they reach in the same tick. */
        {{{1, "fuel"}, {1, "their-fuel"}, {1, "fuel-left"}},
         AT_LEAST(lesser(in_all, ARENA_CAPACITY))},
        {{{1, "catches"}, {-1, "victory"}}, AT_MOST(0)},
        {{{1, "wins"}, {-1, "victory"}}, 0, duel->first_to > 1 ? INFINITY : 0},
        {{{1, "wins"}, {1, "losses"}}, AT_MOST(2 * most_rounds(duel) - 1)},
        {{{1, "speed"}, {-DUEL_THRUST, "time"}}, AT_MOST(speed(duel) + SPEED_ROUNDING)},
    };
    counting_relate(counting, relations, COUNT_OF(relations));
    counting_set_step(counting, "wins losses", 1);
    counting_set_step(counting, "fuel their-fuel",
                      counting_most_together(duel->arena.fuel, duel->arena.fuel_count,
                                             2 * (BALL_RADIUS + FUEL_RADIUS)));
    counting_range(counting, "fuel-needed")->least = 0; /* blue may crash */
    counting_explain(counting, "fuel fuel-left their-fuel lead", "the arena has no more fuel");
    counting_explain(counting, "mines", "the arena has no more");
    counting_explain(counting, "speed", "the arena has no room for a longer run-up");
    counting_explain(counting, "wins losses",
                     duel->first_to > 0 ? "that ends the series" : "there is no `first-to`");
    if (duel->solo)
        relate_fuel_run(duel, counting);
    else
        relate_race(duel, counting);
}
