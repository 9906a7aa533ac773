#include "games/duel/report.h"

#include "games/duel/protocol.h"
#include "games/duel/rules.h"
#include "text/utf8.h"

typedef enum {
    WAY_CATCH,
    WAY_WALL,
    WAY_MINE,
    WAY_FORFEIT,
    WAY_AHEAD, /* time ran out, with more fuel than the other */
    WAY_BEHIND,
    WAY_LEVEL,
    WAY_BOTH,
} DuelWay;

static const char ON_FUEL[] = "on fuel, red was ";

static const Way WAYS[] = {
    [WAY_CATCH] = {"catch"},
    [WAY_WALL] = {"wall"},
    [WAY_MINE] = {"mine"},
    [WAY_FORFEIT] = {"forfeit"},
    [WAY_AHEAD] = {"ahead", ON_FUEL},
    [WAY_BEHIND] = {"behind", ON_FUEL},
    [WAY_LEVEL] = {"level", ON_FUEL},
    [WAY_BOTH] = {"both crashed"},
    {0},
};

static DuelWay way_of(const Duel *duel, int side)
{
    static const DuelWay ways[] = {
        [ENDING_CATCH] = WAY_CATCH, [ENDING_WALL] = WAY_WALL,  [ENDING_MINE] = WAY_MINE,
        [ENDING_BOTH] = WAY_BOTH,   [ENDING_TIME] = WAY_LEVEL, [ENDING_FORFEIT] = WAY_FORFEIT,
    };
    const int lead = duel_lead(duel, side);
    if (duel->ending == ENDING_TIME && lead != 0)
        return lead > 0 ? WAY_AHEAD : WAY_BEHIND;
    return ways[duel->ending];
}

static void make_report(const void *state, Report *report)
{
    const Duel *duel = state;
    *report = (Report){
        .seed = duel->seed,
        .ticks = duel->tick,
        .reason = DUEL_ENDING_NAMES[duel->ending],
        .figures = {{"mines_left", 1, {duel->arena.mine_count}}},
    };
    utf8_format(report->summary, sizeof report->summary, "fuel %d to %d", duel->balls[RED].fuel,
                duel->balls[BLUE].fuel);
    for (int side = 0; side < SIDES; side++) {
        const Ball *ball = &duel->balls[side];
        Figure *figures = report->seats[side].figures;
        report->seats[side].way = (int)way_of(duel, side);
        figures[0] = (Figure){"points", 1, {ball->points}};
        figures[1] = (Figure){"fuel", 1, {ball->fuel}};
        figures[2] = (Figure){"pos", 2, {ball->body.pos.x, ball->body.pos.y}};
        figures[3] = (Figure){"vel", 2, {ball->body.vel.x, ball->body.vel.y}};
    }
}

const GameContest DUEL_CONTEST = {&DUEL_PROTOCOL, WAYS, make_report};
