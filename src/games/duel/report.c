#include "games/duel/report.h"

#include "games/duel/protocol.h"
#include "games/duel/rules.h"
#include "text/utf8.h"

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
        members[0] = (JsonMember){"points", 1, {ball->points}};
        members[1] = (JsonMember){"fuel", 1, {ball->fuel}};
        members[2] = (JsonMember){"pos", 2, {ball->body.pos.x, ball->body.pos.y}};
        members[3] = (JsonMember){"vel", 2, {ball->body.vel.x, ball->body.vel.y}};
    }
}

const GameContest DUEL_CONTEST = {&DUEL_PROTOCOL, ENDINGS, make_report};
