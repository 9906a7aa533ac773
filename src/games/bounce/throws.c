#include "games/bounce/throws.h"

/* Two landings count as alike if they are on the same ledge, and near enough for the next throw to
 * need only a few more taps. */
#define NEAR_ACROSS 0.15
#define NEAR_UP 0.08

int throw_watch(Bounce *bounce, Vec velocity, ThrowWatcher watcher, void *context)
{
    Command command = {velocity, .buttons = BOUNCE_THROW};
    for (int ticks = 1;; ticks++) {
        bounce_step(bounce, command);
        if ((watcher && !watcher(context, bounce)) || !bounce->flying)
            return ticks;
        command = (Command){0};
    }
}

int throw_play(Bounce *bounce, Shot shot)
{
    return throw_watch(bounce, level_shot_velocity(shot), NULL, NULL);
}

Landing throw_landing(const Bounce *bounce)
{
    return (Landing){bounce->taken, bounce->ball.pos, bounce_cleared(bounce),
                     bounce->put_back_cause != PUT_BACK_NONE};
}

Shot throw_slip(Shot shot, int slip)
{
    /* A cell of a 3x3 grid, skipping the middle. */
    const int cell = slip + (slip >= THROW_SLIPS / 2);
    return (Shot){
        int_wrap(shot.angle + (cell % 3 - 1) * SHOT_ANGLE_STEP, 360),
        int_clamp(shot.power + (cell / 3 - 1) * SHOT_POWER_STEP, SHOT_POWER_STEP, SHOT_FULL_POWER)};
}

bool throw_forgives(Landing meant, Landing slipped)
{
    const Vec off = vec_sub(slipped.place, meant.place);
    return slipped.cleared || (!slipped.put_back && (slipped.taken & meant.taken) == meant.taken &&
                               fabs(off.x) <= NEAR_ACROSS && fabs(off.y) <= NEAR_UP);
}
