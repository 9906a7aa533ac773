#include "games/duel/contest.h"

#include "games/duel/rules.h"
#include "text/utf8.h"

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
    /* The default rule is left out, since a pilot may read every value on this line as a
     * number. */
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

static const PilotProtocol PROTOCOL = {greet, describe, conclude, .period = 1};

typedef enum {
    KIND_CATCH,
    KIND_WALL,
    KIND_MINE,
    KIND_FORFEIT,
    KIND_AHEAD, /* time ran out, with more fuel than the other */
    KIND_BEHIND,
    KIND_LEVEL,
    KIND_BOTH,
} DuelEndingKind;

static const char ON_FUEL[] = "on fuel, red was ";

static const EndingKind ENDINGS[] = {
    [KIND_CATCH] = {"catch"},
    [KIND_WALL] = {"wall"},
    [KIND_MINE] = {"mine"},
    [KIND_FORFEIT] = {"forfeit"},
    [KIND_AHEAD] = {"ahead", ON_FUEL},
    [KIND_BEHIND] = {"behind", ON_FUEL},
    [KIND_LEVEL] = {"level", ON_FUEL},
    [KIND_BOTH] = {"both crashed"},
    {0},
};

static DuelEndingKind ending_of(const Duel *duel, int side)
{
    static const DuelEndingKind endings[] = {
        [ENDING_CATCH] = KIND_CATCH,   [ENDING_WALL] = KIND_WALL,  [ENDING_MINE] = KIND_MINE,
        [ENDING_BOTH] = KIND_BOTH,     [ENDING_TIME] = KIND_LEVEL, [ENDING_FORFEIT] = KIND_FORFEIT,
        [ENDING_CLEARED] = KIND_LEVEL,
    };
    const int lead = duel_lead(duel, side);
    if (duel->ending == ENDING_TIME && lead != 0)
        return lead > 0 ? KIND_AHEAD : KIND_BEHIND;
    return endings[duel->ending];
}

static void make_report(const void *state, Report *report)
{
    const Duel *duel = state;
    *report = (Report){
        .seed = duel->seed,
        .ticks = duel->tick,
        .members = {{"mines_left", 1, {duel->arena.mine_count}}},
    };
    utf8_format(report->reason, sizeof report->reason, "%s", DUEL_ENDING_NAMES[duel->ending]);
    utf8_format(report->summary, sizeof report->summary, "fuel %d to %d", duel->balls[RED].fuel,
                duel->balls[BLUE].fuel);
    for (int side = 0; side < SIDES; side++) {
        const Ball *ball = &duel->balls[side];
        JsonMember *members = report->seats[side].members;
        report->seats[side].ending = (int)ending_of(duel, side);
        report->seats[side].score = ball->fuel;
        members[0] = (JsonMember){"points", 1, {ball->points}};
        members[1] = (JsonMember){"fuel", 1, {ball->fuel}};
        members[2] = (JsonMember){"pos", 2, {ball->body.pos.x, ball->body.pos.y}};
        members[3] = (JsonMember){"vel", 2, {ball->body.vel.x, ball->body.vel.y}};
    }
}

const GameContest DUEL_CONTEST = {
    .protocol = &PROTOCOL,
    .endings = ENDINGS,
    .report = make_report,
    .max_seats = SIDES,
    .usual_seeds = 50,
    .opponent = "rookie",
    .matlab_teams = true,
};
