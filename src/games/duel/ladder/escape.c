#include "games/duel/ladder/tactics.h"

#include "engine/collide.h"

#define THREATENING_SPEED 0.04 /* towards it; a ball that creeps up does not scare a coward */
#define ALARM_DISTANCE 0.15
#define HIDING_DISTANCE (MINE_RADIUS + 0.035) /* from the mine's centre */

static const Evasion DODGING = {16, 0.08, 0.018, 0.07};

bool tactic_shy(Decision *decision)
{
    const Vec away = vec_unit(vec_sub(decision->own.pos, decision->other.pos));
    if (decision->race_won || decision->distance > decision->style->range ||
        vec_dot(decision->other.vel, away) < THREATENING_SPEED)
        return false;
    decision->wish = away;
    return true;
}

bool tactic_retreat(Decision *decision)
{
    const bool alarmed = decision->lead < 0 && decision->distance <= ALARM_DISTANCE;
    if (!decision->race_lost && !alarmed)
        return false;
    decision_head_for(decision, steer_refuge(&decision->space, decision->own, decision->other), 0);
    return true;
}

bool tactic_hide(Decision *decision)
{
    const Space *space = &decision->space;
    const int nearest = collide_nearest(decision->own.pos, space->mines, space->mine_count);
    if (!decision->race_lost || nearest < 0)
        return false;
    const Vec mine = space->mines[nearest];
    const Vec far_side = vec_unit(vec_sub(mine, decision->other.pos));
    decision_head_for(decision, vec_step(mine, far_side, HIDING_DISTANCE), 0);
    return true;
}

bool tactic_dodge(Decision *decision)
{
    if (!decision->race_lost)
        return false;
    decision->wish = duel_evade(decision->duel, decision->side, DODGING);
    return true;
}
