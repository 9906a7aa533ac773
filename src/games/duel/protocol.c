#include "games/duel/protocol.h"

#include "games/duel/rules.h"

static void put_vec(Buffer *out, Vec value)
{
    buffer_real(out, value.x);
    buffer_real(out, value.y);
}

static void put_points(Buffer *out, const char *keyword, const Vec *points, int count)
{
    for (int i = 0; i < count; i++) {
        buffer_put(out, keyword);
        put_vec(out, points[i]);
        buffer_put(out, "\n");
    }
}

static void greet(const void *state, int seat, Buffer *out)
{
    const Duel *duel = state;
    buffer_printf(out, "spaceballs 1\nside %s\n", DUEL_SIDE_NAMES[seat]);
    buffer_printf(out, "rules dt %g ticks %d thrust %g", TICK_SECONDS, DUEL_TICKS, DUEL_THRUST);
    buffer_printf(out, " ball_radius %g fuel_radius %g mine_radius %g", BALL_RADIUS, FUEL_RADIUS,
                  MINE_RADIUS);
    /* The usual rule goes unsaid, since a pilot may take every value on the line for a number. */
    if (duel->arena.vanish == VANISH_NEAREST)
        buffer_put(out, " vanish nearest");
    buffer_put(out, "\nstart\n");
}

static void describe(const void *state, Buffer *out)
{
    const Duel *duel = state;
    buffer_printf(out, "tick %d\n", duel->tick + 1);
    for (int side = 0; side < SIDES; side++) {
        const Ball *ball = &duel->balls[side];
        buffer_printf(out, "ball %s", DUEL_SIDE_NAMES[side]);
        put_vec(out, ball->body.pos);
        put_vec(out, ball->body.vel);
        put_vec(out, ball->acceleration);
        buffer_printf(out, " %d\n", ball->fuel);
    }
    put_points(out, "fuel", duel->arena.fuel, duel->arena.fuel_count);
    put_points(out, "mine", duel->arena.mines, duel->arena.mine_count);
    buffer_put(out, "go\n");
}

static void conclude(const void *state, Buffer *out)
{
    const Duel *duel = state;
    const int winner = duel_winner(duel);
    buffer_printf(out, "end %s %s\n", winner < 0 ? "draw" : DUEL_SIDE_NAMES[winner],
                  DUEL_ENDING_NAMES[duel->ending]);
}

const PilotProtocol DUEL_PROTOCOL = {greet, describe, conclude};
