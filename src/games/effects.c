#include "games/effects.h"

#include "engine/angle.h"

#include <assert.h>
#include <string.h>

enum {
    OLD_TRAIL_TICKS = 1000, /* ageing stops here, so that it cannot overflow */
    BURST_FRAME_TICKS = 6,  /* every other frame, at the usual rate */
};

void effects_advance(Effects *effects)
{
    for (int i = 0; i < EFFECTS_TRAILS; i++)
        effects->trails[i].age = int_min(effects->trails[i].age + 1, OLD_TRAIL_TICKS);
    for (int i = 0; i < EFFECTS_BURSTS; i++)
        effects->bursts[i].ticks_left = int_max(effects->bursts[i].ticks_left - 1, 0);
}

bool effects_bursting(const Effects *effects)
{
    for (int i = 0; i < EFFECTS_BURSTS; i++)
        if (effects->bursts[i].ticks_left > 0)
            return true;
    return false;
}

void effects_track(Effects *effects, int trail, Vec at, int interval)
{
    assert(trail >= 0 && trail < EFFECTS_TRAILS);
    Trail *track = &effects->trails[trail];
    if (track->count > 0 && track->age < interval)
        return;
    memmove(track->points + 1, track->points, sizeof track->points - sizeof *track->points);
    track->points[0] = at;
    track->count = int_min(track->count + 1, EFFECTS_TRAIL_POINTS);
    track->age = 0;
}

void effects_burst(Effects *effects, Role role, Vec at, double radius, int ticks)
{
    assert(ticks > 0);
    Burst *oldest = effects->bursts;
    for (int i = 1; i < EFFECTS_BURSTS; i++)
        if (effects->bursts[i].ticks_left < oldest->ticks_left)
            oldest = &effects->bursts[i];
    *oldest = (Burst){at, role, radius, ticks, ticks};
}

void effects_draw_trail(const Effects *effects, int trail, int points, Role role, Scene *scene)
{
    const Trail *track = &effects->trails[trail];
    for (int i = 0; i < int_min(track->count, points); i++)
        scene_dot(scene, role, track->points[i], '.');
}

static void draw_burst(const Burst *burst, Scene *scene)
{
    /* Moving in steps looks the same, and sends half the bytes. */
    const int shown = burst->ticks_left / BURST_FRAME_TICKS * BURST_FRAME_TICKS;
    const double left = (double)shown / burst->ticks;
    const double reach = burst->radius * (1 - left * left); /* fast at first, then slowing */
    const int sparks = 6 + (int)(burst->radius * 120);
    const double golden_angle = 137.5; /* spreads any number of sparks evenly */
    for (int i = 0; i < sparks; i++) {
        const double share = 1 - 0.2 * (i % 3);
        const Vec at = vec_step(burst->at, angle_direction(i * golden_angle), reach * share);
        if (left > 0.1 * (i % 4))
            scene_dot(scene, burst->role, at, left > 0.5 ? '+' : '\'');
    }
}

void effects_draw_bursts(const Effects *effects, Scene *scene)
{
    for (int i = 0; i < EFFECTS_BURSTS; i++)
        if (effects->bursts[i].ticks_left > 0)
            draw_burst(&effects->bursts[i], scene);
}
