#include "games/melee/contest.h"

#include "games/melee/draw.h"
#include "games/melee/state.h"
#include "text/utf8.h"

/* Twenty answers a second are more than a person gives, and keep a contest of slow languages
 * short. */
enum { PERIOD = 5 };

static const char *const NAMES[MAX_SEATS] = {MELEE_SEAT_NAMES};

static const AnswerWord WORDS[] = {{"boost", MELEE_BUTTON_BOOST}, {0}};

typedef enum { KIND_TIME, KIND_FORFEIT } MeleeEndingKind;

static const EndingKind ENDINGS[] = {[KIND_TIME] = {"time"}, [KIND_FORFEIT] = {"forfeit"}, {0}};

static void greet(const void *state, int seat, Buffer *out)
{
    const Melee *melee = state;
    buffer_printf(out, "spaceballs 1\ngame melee\nside %s\n", NAMES[seat]);
    buffer_printf(out, "rules dt %g period %d ticks %d players %d", TICK_SECONDS, PERIOD,
                  melee->last_tick, melee->ball_count);
    buffer_printf(out, " thrust %g boost_thrust %g", MELEE_THRUST, MELEE_BOOST_THRUST);
    buffer_printf(out, " ball_radius %g fuel_radius %g mine_radius %g", MELEE_BALL_RADIUS,
                  MELEE_FUEL_RADIUS, MELEE_MINE_RADIUS);
    buffer_printf(out, " max_fuel %d bounty %d finale %d\nstart\n", MELEE_MAX_FUEL, melee->bounty,
                  melee->finale_ticks);
}

static void put_seat(Buffer *out, const char *keyword, int seat)
{
    buffer_put(out, keyword);
    buffer_put(out, " ");
    buffer_put(out, NAMES[seat]);
}

/* The place where a ball will come back is left out, since the screen hides it from rivals. */
static void put_ball(Buffer *out, const MeleeBall *ball, int seat)
{
    if (melee_is_gone(ball)) {
        put_seat(out, "gone", seat);
    } else if (ball->away > 0) {
        put_seat(out, "away", seat);
        buffer_int(out, ball->points);
        buffer_int(out, ball->away);
    } else {
        put_seat(out, "ball", seat);
        protocol_put_vec(out, ball->body.pos);
        protocol_put_vec(out, ball->body.vel);
        protocol_put_vec(out, ball->acceleration);
        buffer_int(out, ball->fuel);
        buffer_int(out, ball->points);
        buffer_int(out, ball->boost);
        buffer_int(out, ball->recharge);
        buffer_int(out, ball->shield);
        buffer_int(out, ball->fuel == MELEE_MAX_FUEL ? MELEE_LEAK_TICKS - ball->full_ticks : 0);
    }
    buffer_put(out, "\n");
}

static void put_places(Buffer *out, const char *keyword, const Vec *places, int count)
{
    for (const Vec *place = places; place < places + count; place++) {
        buffer_put(out, keyword);
        protocol_put_vec(out, *place);
        buffer_put(out, "\n");
    }
}

static void put_markers(Buffer *out, const Melee *melee)
{
    for (int i = 0; i < melee->pending_count; i++) {
        const PendingFuel *fuel = &melee->pending_fuel[i];
        if (fuel->ticks > MELEE_FUEL_MARKER_TICKS)
            continue;
        buffer_put(out, "marker");
        protocol_put_vec(out, fuel->at);
        buffer_int(out, fuel->ticks);
        buffer_put(out, "\n");
    }
}

static void describe(const void *state, Buffer *out)
{
    const Melee *melee = state;
    buffer_put(out, "tick");
    buffer_int(out, melee->tick + 1);
    buffer_put(out, "\nleft");
    buffer_int(out, melee->last_tick - melee->tick);
    buffer_put(out, "\n");
    for (int seat = 0; seat < melee->ball_count; seat++)
        put_ball(out, &melee->balls[seat], seat);
    if (melee_crown(melee) != NO_SEAT) {
        put_seat(out, "crown", melee_crown(melee));
        buffer_put(out, "\n");
    }
    if (melee_in_finale(melee)) {
        buffer_put(out, "ring");
        buffer_rounded(out, melee_ring_radius(melee, melee->tick));
        buffer_put(out, "\n");
    }
    put_places(out, "fuel", melee->fuel, melee->fuel_count);
    put_markers(out, melee);
    put_places(out, "mine", melee->mines, melee->mine_count);
    buffer_put(out, "go\n");
}

/* A round ends early only if every ball is gone. */
static const char *reason_of(const Melee *melee)
{
    return ENDINGS[melee_is_deserted(melee) ? KIND_FORFEIT : KIND_TIME].name;
}

static void conclude(const void *state, Buffer *out)
{
    const Melee *melee = state;
    const int winner = melee_leader(melee);
    for (int seat = 0; seat < melee->ball_count; seat++)
        buffer_printf(out, "result %s %d %d\n", NAMES[seat], melee_place(melee, seat),
                      melee->balls[seat].points);
    buffer_printf(out, "end %s %s\n", winner == NO_SEAT ? "draw" : NAMES[winner], reason_of(melee));
}

static const PilotProtocol PROTOCOL = {greet, describe, conclude, PERIOD, WORDS};

static void make_report(const void *state, Report *report)
{
    const Melee *melee = state;
    *report = (Report){.seed = melee->seed, .ticks = melee->tick, .summary = "points"};
    utf8_format(report->reason, sizeof report->reason, "%s", reason_of(melee));
    for (int seat = 0; seat < melee->ball_count; seat++) {
        const MeleeBall *ball = &melee->balls[seat];
        JsonMember *members = report->seats[seat].members;
        utf8_append(report->summary, sizeof report->summary, "%s %d", seat ? "," : "",
                    ball->points);
        report->seats[seat].ending = melee_is_gone(ball) ? KIND_FORFEIT : KIND_TIME;
        report->seats[seat].score = ball->points;
        report->seats[seat].gone = melee_is_gone(ball);
        members[0] = (JsonMember){"place", 1, {melee_place(melee, seat)}};
        members[1] = (JsonMember){"points", 1, {ball->points}};
        members[2] = (JsonMember){"catches", 1, {ball->catches}};
        members[3] = (JsonMember){"caught", 1, {ball->caught}};
        members[4] = (JsonMember){"crashes", 1, {ball->crashes}};
        members[5] = (JsonMember){"boosts", 1, {ball->boosts}};
    }
}

const GameContest MELEE_CONTEST = {
    .protocol = &PROTOCOL,
    .endings = ENDINGS,
    .report = make_report,
    .max_seats = MAX_SEATS,
    .usual_seeds = 15,
    .opponent = "easy",
};
