#include "games/melee/targets.h"

#include "engine/collide.h"

enum { LOOKS = 50 };

#define LOOK_SECONDS 0.1
#define TIE_SECONDS 0.001
#define HUNTER_RANGE 0.25 /* a fuel this near to a hunter is worth less */
#define HUNTER_SECONDS 3  /* by so much, right beside it */
#define RIVAL_SECONDS 1.5 /* against a fuel that another ball will reach first */
#define DETOUR_SECONDS 0.7

static const Target NO_TARGET = {NO_SEAT, .seconds = INFINITY};

double melee_seconds_to(Body body, Body target, double thrust, double reach)
{
    const Vec offset = vec_sub(target.pos, body.pos);
    const Vec drift = vec_sub(target.vel, body.vel);
    int look = 1;
    for (; look < LOOKS; look++) {
        const double t = look * LOOK_SECONDS;
        const Vec gap = vec_step(offset, drift, t);
        const double range = thrust * t * t / 2 + reach;
        if (vec_dot(gap, gap) <= range * range)
            break;
    }
    /* Of two that are equally soon the nearer comes first, or the lower seat would always. */
    return look * LOOK_SECONDS - TIE_SECONDS / (1 + vec_length(offset));
}

static double seconds_round_mines(const Melee *melee, Body body, Body target, double reach)
{
    const bool blocked =
        collide_path_distance(body.pos, target.pos, melee->mines, melee->mine_count) <
        MELEE_MINE_RADIUS + MELEE_BALL_RADIUS;
    return melee_seconds_to(body, target, MELEE_THRUST, reach) + blocked * DETOUR_SECONDS;
}

/* Each ball is judged from where it will be in a moment. */
static double seconds_against(const Melee *melee, int seat, Vec fuel)
{
    const double moment = 0.8;
    const MeleeBall *own = &melee->balls[seat];
    const double ours = vec_distance(vec_step(own->body.pos, own->body.vel, moment), fuel);
    double seconds = 0;
    for (const MeleeBall *other = melee->balls; other < melee->balls + melee->ball_count; other++) {
        const double theirs =
            vec_distance(vec_step(other->body.pos, other->body.vel, moment), fuel);
        if (other == own || other->away > 0)
            continue;
        if (other->fuel > own->fuel)
            seconds += HUNTER_SECONDS * greater(0, 1 - theirs / HUNTER_RANGE);
        if (other->fuel < MELEE_MAX_FUEL && theirs < ours)
            seconds += RIVAL_SECONDS * (1 - theirs / ours);
    }
    return seconds;
}

static void consider_fuel(Target *best, const Melee *melee, int seat, Sprout fuel, bool wary)
{
    const double ripe = fuel.ticks * TICK_SECONDS;
    double seconds =
        seconds_round_mines(melee, melee->balls[seat].body, (Body){fuel.at}, MELEE_BALL_RADIUS);
    if (seconds < ripe) /* it would fly past too soon */
        return;
    if (wary && seconds < best->seconds)
        seconds += seconds_against(melee, seat, fuel.at);
    if (seconds < best->seconds)
        *best = (Target){NO_SEAT, {fuel.at}, seconds};
}

Target melee_best_fuel(const Melee *melee, int seat, bool wary)
{
    Target best = NO_TARGET;
    if (melee->balls[seat].fuel == MELEE_MAX_FUEL)
        return best;
    for (int i = 0; i < melee->fuel_count; i++)
        consider_fuel(&best, melee, seat, (Sprout){melee->fuel[i]}, wary);
    for (int i = 0; wary && i < melee->sprout_count; i++)
        if (melee->sprouts[i].ticks <= MELEE_SPROUT_SHOWN_TICKS)
            consider_fuel(&best, melee, seat, melee->sprouts[i], wary);
    return best;
}

Target melee_best_prey(const Melee *melee, int seat)
{
    const MeleeBall *own = &melee->balls[seat];
    Target best = NO_TARGET;
    for (int other = 0; other < melee->ball_count; other++) {
        const MeleeBall *prey = &melee->balls[other];
        if (!melee_can_catch(own, prey))
            continue;
        const double seconds = seconds_round_mines(melee, own->body, prey->body, MELEE_BALL_RADIUS);
        if (seconds < best.seconds)
            best = (Target){other, prey->body, seconds};
    }
    return best;
}

Target melee_worst_hunter(const Melee *melee, int seat)
{
    const MeleeBall *own = &melee->balls[seat];
    Target worst = NO_TARGET;
    for (int other = 0; other < melee->ball_count; other++) {
        const MeleeBall *hunter = &melee->balls[other];
        if (!melee_can_catch(hunter, own))
            continue;
        const double seconds =
            melee_seconds_to(hunter->body, own->body, MELEE_THRUST, 2 * MELEE_BALL_RADIUS);
        if (seconds < worst.seconds)
            worst = (Target){other, hunter->body, seconds};
    }
    return worst;
}
