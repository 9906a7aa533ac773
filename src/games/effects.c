#include "games/effects.h"

#include "engine/angle.h"
#include "engine/rng.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_TRAIL_AGE = 1000, /* a trail's age stops here, so that it cannot overflow */
    /* Sparks, the tails of trails and flashes change only in steps, which looks the same and sends
     * fewer bytes. A flash covers many cells, so its steps are the longest. */
    SPARK_STEP_TICKS = 10,
    TAIL_STEP_POINTS = 4,
    FLASH_STEP_TICKS = 20,
    /* The least time between flashes, so that nothing flashes or rings more than three times a
     * second. */
    MIN_FLASH_GAP_TICKS = 34,
};

static const struct {
    int ticks;
    int sparks;
    double inner_radius; /* the slowest spark's share of the radius: 1 makes a ring */
    double flash;        /* the flash's strength at the start, from 0 to 1 */
    double fall;         /* how far the sparks have fallen at the end, in radii */
    bool flames;         /* half of the sparks have the colours of fire */
    bool rings_bell;     /* the effect rings the terminal's bell */
} EFFECT_KINDS[] = {
    [EFFECT_PICKUP] = {60, 14, 0.35, 0.35, .rings_bell = true},
    [EFFECT_PULSE] = {60, 16, 1},
    [EFFECT_GRAZE] = {42, 6, 0.3},
    [EFFECT_DEBRIS] = {60, 16, 0.55, 0.8, .flames = true},
    [EFFECT_EXPLOSION] = {120, 44, 0.15, 1, .flames = true, .rings_bell = true},
    [EFFECT_CATCH] = {66, 36, 0.3, 0.8, .flames = true, .rings_bell = true},
    [EFFECT_FIREWORK] = {84, 24, 0.8, 0.35, 0.4, .rings_bell = true},
    [EFFECT_BUMP] = {30, 20, 1, 1},
    [EFFECT_WORD] = {70},
    [EFFECT_HARM] = {150, 12, 0.5, .rings_bell = true},
};

void effects_advance(Effects *effects)
{
    int kept = 0;
    for (int i = 0; i < EFFECTS_TRAILS; i++)
        effects->trails[i].age = int_min(effects->trails[i].age + 1, MAX_TRAIL_AGE);
    for (int i = 0; i < effects->count; i++)
        if (++effects->running[i].age < EFFECT_KINDS[effects->running[i].kind].ticks)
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
    return effect->no_flash ? 0 : EFFECT_KINDS[effect->kind].flash;
}

void effects_add(Effects *effects, Effect effect)
{
    for (const Effect *other = effects->running; other < effects->running + effects->count; other++)
        if (flash_of(other) > 0 && abs(other->age - effect.age) < MIN_FLASH_GAP_TICKS)
            effect.no_flash = true;
    if (effects->count == MAX_EFFECTS)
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
                                      .age = -MIN_FLASH_GAP_TICKS * (i + 1)});
}

static Vec spark_direction(const Effect *effect, int spark, double chance)
{
    const double golden_angle = 137.5; /* spreads any number of sparks evenly */
    const double fan_degrees = 160;
    if (!vec_is_zero(effect->direction))
        return vec_rotate(vec_unit(effect->direction),
                          angle_direction(fan_degrees * (chance - 0.5)));
    if (EFFECT_KINDS[effect->kind].inner_radius > 0.75)
        return angle_direction(360.0 * spark / EFFECT_KINDS[effect->kind].sparks);
    return angle_direction(spark * golden_angle + 40 * chance);
}

/* `done` is the share of the effect's duration that has passed. */
static void draw_sparks(const Effect *effect, double done, Scene *scene)
{
    const double inner_radius = EFFECT_KINDS[effect->kind].inner_radius;
    const double left = 1 - done;
    const double reach =
        effect->radius * (1 - 0.65 * left * left); /* fast at first, then slowing */
    const Vec centre = vec_step(effect->at, vec(0, -effect->radius),
                                EFFECT_KINDS[effect->kind].fall * done * done);
    /* The effect's position is the seed, so bursts differ from each other but not from frame to
     * frame. */
    Rng rng = {(uint64_t)(fabs(clamp(effect->at.x + effect->at.y / 7, -9, 9)) * 1e9)};
    for (int i = 0; i < EFFECT_KINDS[effect->kind].sparks; i++) {
        const Vec direction = spark_direction(effect, i, rng_between(&rng, 0, 1));
        const double share = rng_between(&rng, inner_radius, 1);
        const double life = rng_between(&rng, greater(inner_radius, 0.5), 1);
        const Role fire = done < 0.4 ? ROLE_FUEL : ROLE_WARNING;
        if (done < life)
            scene_add(scene,
                      (Shape){SHAPE_SPARK,
                              EFFECT_KINDS[effect->kind].flames && i % 4 > 1 ? fire : effect->role,
                              vec_step(centre, direction, reach * share),
                              .strength = lesser(1, 2 * left), .number = i,
                              .ascii_char = left > 0.5 ? '+' : '\'',
                              .large = inner_radius < 1 && i % 5 == 2 && done < 0.6 * life});
    }
}

static void draw_effect(const Effect *effect, Scene *scene)
{
    const int ticks = EFFECT_KINDS[effect->kind].ticks;
    /* The flash ends before the sparks do. */
    const int flash_steps = 2 * ticks / 3 / FLASH_STEP_TICKS;
    const int steps_left = flash_steps - effect->age / FLASH_STEP_TICKS;
    const double flash = flash_of(effect) * steps_left / flash_steps;
    const double done = (double)(effect->age - effect->age % SPARK_STEP_TICKS) / ticks;
    draw_sparks(effect, done, scene);
    if (effect->kind == EFFECT_EXPLOSION && 2 * effect->age < ticks) /* the shock wave */
        draw_sparks(&(Effect){EFFECT_PULSE, ROLE_PLAIN, effect->at, 1.3 * effect->radius}, 2 * done,
                    scene);
    if (flash > 0)
        scene_add(scene, (Shape){SHAPE_FLASH,
                                 EFFECT_KINDS[effect->kind].flames ? ROLE_WARNING : effect->role,
                                 effect->at, effect->radius, .strength = flash});
    if (effect->text[0])
        scene_label(scene, EFFECT_KINDS[effect->kind].flames ? ROLE_PLAIN : effect->role,
                    effect->at, effect->text);
    if (effect->kind == EFFECT_HARM)
        scene_caption(&scene->title, effect->role, "%s", effect->text);
    scene->bell =
        scene->bell || (EFFECT_KINDS[effect->kind].rings_bell && effect->age < MIN_FLASH_GAP_TICKS);
}

static void draw_trail(const Trail *trail, Scene *scene)
{
    const double max_step = 0.05; /* a longer step has wrapped round the arena, and is not drawn */
    for (int i = 0; i < trail->count; i++) {
        const Vec step = vec_sub(trail->points[int_min(i + 1, trail->count - 1)], trail->points[i]);
        scene_add(scene, (Shape){SHAPE_TRAIL, trail->role, trail->points[i],
                                 .along = vec_scale(step, vec_length(step) < max_step),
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
