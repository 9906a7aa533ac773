#include "games/duel/counters.h"

#include "games/duel/rules.h"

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

/* As the panel rounds it, so that a ball which has braked counts as still. */
static double speed(const void *state)
{
    return round(100 * vec_length(((const Duel *)state)->balls[RED].body.vel)) / 100;
}

const Counter DUEL_COUNTERS[] = {
    {"fuel", fuel, "take # fuel", "max # fuel", "take no fuel"},
    {"fuel-left", fuel_left, "leave # fuel", "leave max #", "take all fuel"},
    {"their-fuel", their_fuel, "blue takes #", "blue max # ◆", "no ◆ for blue"},
    {"lead", lead, "lead by #", "lead max #", "do not lead"},
    {"mines", mines, "# mine(s) left", "max # mine(s)", "no mine left"},
    {"speed", speed, "speed #", "speed max #", "stop"},
    {"catches", catches, "catch blue", NULL, "no catch"},
    {"wins", rounds_won, "win # round(s)", "win max #", "win no round"},
    {"losses", rounds_lost, "lose # round(s)", "lose max #", "lose no round"},
    {0},
};
