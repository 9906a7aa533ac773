#include "games/effects.h"

#include "engine/angle.h"
#include "engine/rng.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    OLD_TRAIL_TICKS = 1000, /* ageing stops here, so that it cannot overflow */
    /* Moving in steps looks the same, and sends fewer bytes. A flash covers many cells. */
    SPARK_STEP_TICKS = 6,
    TAIL_STEP_POINTS = 4,
    FLASH_STEP_TICKS = 20,
    /* Nothing flashes or rings more than three times a second. */
    CALM_TICKS = 34,
};

static const struct {
    int ticks;
    int sparks;
    double shell; /* the slowest spark's share of the radius: 1 makes a ring */
    double flash; /* its strength at first */
    double droop; /* how far the sparks have fallen at the end, in radii */
    bool flames;  /* half of the sparks have the colours of fire */
    bool loud;
} KINDS[] = {
    [EFFECT_PICKUP] = {60, 26, 0.35, 0.6, .loud = true},
    [EFFECT_PULSE] = {72, 24, 1},
    [EFFECT_GRAZE] = {42, 6, 0.3},
    [EFFECT_DEBRIS] = {60, 20, 0.55, 0.8, .flames = true},
    [EFFECT_EXPLOSION] = {120, 70, 0.15, 1, .flames = true, .loud = true},
    [EFFECT_CATCH] = {66, 36, 0.3, 0.8, .flames = true, .loud = true},
    [EFFECT_FIREWORK] = {84, 24, 0.8, 0.35, 0.4, .loud = true},
    [EFFECT_BUMP] = {30, 20, 1, 1},
    [EFFECT_WORD] = {70},
};

void effects_advance(Effects *effects)
{
    int kept = 0;
    for (int i = 0; i < EFFECTS_TRAILS; i++)
        effects->trails[i].age = int_min(effects->trails[i].age + 1, OLD_TRAIL_TICKS);
    for (int i = 0; i < effects->count; i++)
        if (++effects->running[i].age < KINDS[effects->running[i].kind].ticks)
            effects->running[kept++] = effects->running[i];
    effects->count = kept;
}

bool effects_running(const Effects *effects)
{
    return effects->count > 0;
}

void effects_track(Effects *effects, int trail, Role role, Vec at, int interval)
{
    assert(trail >= 0 && trail < EFFECTS_TRAILS);
    Trail *track = &effects->trails[trail];
    if (track->count > 0 && track->age < interval)
        return;
    memmove(track->points + 1, track->points, sizeof track->points - sizeof *track->points);
    track->role = role;
    track->points[0] = at;
    if (++track->count > EFFECTS_TRAIL_POINTS)
        track->count -= TAIL_STEP_POINTS;
    track->age = 0;
}

static double flash_of(const Effect *effect)
{
    return effect->dark ? 0 : KINDS[effect->kind].flash;
}

void effects_add(Effects *effects, Effect effect)
{
    for (const Effect *other = effects->running; other < effects->running + effects->count; other++)
        if (flash_of(other) > 0 && abs(other->age - effect.age) < CALM_TICKS)
            effect.dark = true;
    if (effects->count == EFFECTS_AT_ONCE)
        memmove(effects->running, effects->running + 1, (size_t)--effects->count * sizeof effect);
    effects->running[effects->count++] = effect;
}

void effects_celebrate(Effects *effects)
{
    static const struct {
        Role role;
        Vec at;
    } rockets[] = {{ROLE_FUEL, {0.25, 0.42}},
                   {ROLE_BLUE, {0.78, 0.6}},
                   {ROLE_RED, {0.6, 0.25}},
                   {ROLE_ACCENT, {0.3, 0.68}}};
    for (int i = 0; i < COUNT_OF(rockets); i++)
        effects_add(effects, (Effect){EFFECT_FIREWORK, rockets[i].role, rockets[i].at, 0.15,
                                      .age = -CALM_TICKS * (i + 1)});
}

static Vec spark_direction(const Effect *effect, int spark, double chance)
{
    const double golden_angle = 137.5; /* spreads any number of sparks evenly */
    const double fan_degrees = 160;
    if (!vec_is_zero(effect->direction))
        return vec_rotate(vec_unit(effect->direction),
                          angle_direction(fan_degrees * (chance - 0.5)));
    if (KINDS[effect->kind].shell > 0.75)
        return angle_direction(360.0 * spark / KINDS[effect->kind].sparks);
    return angle_direction(spark * golden_angle + 40 * chance);
}

/* `done` is the share of its time that has passed. */
static void draw_sparks(const Effect *effect, double done, Scene *scene)
{
    const double shell = KINDS[effect->kind].shell;
    const double left = 1 - done;
    const double reach =
        effect->radius * (1 - 0.65 * left * left); /* fast at first, then slowing */
    const Vec centre =
        vec_step(effect->at, vec(0, -effect->radius), KINDS[effect->kind].droop * done * done);
    /* The place seeds it, so each burst is its own, and the same in every frame. */
    Rng rng = {(uint64_t)(fabs(clamp(effect->at.x + effect->at.y / 7, -9, 9)) * 1e9)};
    for (int i = 0; i < KINDS[effect->kind].sparks; i++) {
        const Vec direction = spark_direction(effect, i, rng_between(&rng, 0, 1));
        const double share = rng_between(&rng, shell, 1);
        const double life = rng_between(&rng, greater(shell, 0.5), 1);
        const Role fire = done < 0.4 ? ROLE_FUEL : ROLE_WARNING;
        if (done < life)
            scene_add(scene, (Shape){SHAPE_SPARK,
                                     KINDS[effect->kind].flames && i % 4 > 1 ? fire : effect->role,
                                     vec_step(centre, direction, reach * share),
                                     .strength = lesser(1, 2 * left), .number = i,
                                     .ascii_char = left > 0.5 ? '+' : '\'',
                                     .marked = shell < 1 && i % 5 == 2 && done < 0.6 * life});
    }
}

static void draw_effect(const Effect *effect, Scene *scene)
{
    const int ticks = KINDS[effect->kind].ticks;
    const int flash_steps = 2 * ticks / 3 / FLASH_STEP_TICKS; /* the sparks outlast it */
    const int steps_left = flash_steps - effect->age / FLASH_STEP_TICKS;
    const double flash = flash_of(effect) * steps_left / flash_steps;
    const double done = (double)(effect->age - effect->age % SPARK_STEP_TICKS) / ticks;
    draw_sparks(effect, done, scene);
    if (effect->kind == EFFECT_EXPLOSION && 2 * effect->age < ticks) /* its shock wave */
        draw_sparks(&(Effect){EFFECT_PULSE, ROLE_PLAIN, effect->at, 1.3 * effect->radius}, 2 * done,
                    scene);
    if (flash > 0)
        scene_add(scene,
                  (Shape){SHAPE_FLASH, KINDS[effect->kind].flames ? ROLE_WARNING : effect->role,
                          effect->at, effect->radius, .strength = flash});
    if (effect->text[0])
        scene_label(scene, KINDS[effect->kind].flames ? ROLE_PLAIN : effect->role, effect->at,
                    effect->text);
    scene->bell = scene->bell || (KINDS[effect->kind].loud && effect->age < CALM_TICKS);
}

static void draw_trail(const Trail *trail, Scene *scene)
{
    const double longest_step = 0.05; /* a longer one has wrapped round the arena */
    for (int i = 0; i < trail->count; i++) {
        const Vec step = vec_sub(trail->points[int_min(i + 1, trail->count - 1)], trail->points[i]);
        scene_add(scene, (Shape){SHAPE_TRAIL, trail->role, trail->points[i],
                                 .along = vec_scale(step, vec_length(step) < longest_step),
                                 .strength = 1 - (double)i / EFFECTS_TRAIL_POINTS});
    }
}

void effects_draw(const Effects *effects, Scene *scene)
{
    for (int i = 0; i < EFFECTS_TRAILS; i++)
        draw_trail(&effects->trails[i], scene);
    for (int i = 0; i < effects->count; i++)
        if (effects->running[i].age >= 0)
            draw_effect(&effects->running[i], scene);
}
