#include "ui/picture/look.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

const Detail DETAILS[DETAIL_LEVELS] = {
    [DETAIL_FULL] =
        {.rich = true, .halos = true, .flashes = true, .stars = true, 1, 1, .shades = 4, .step = 1},
    [DETAIL_NO_HALOS] =
        {.rich = true, .flashes = true, .stars = true, 2, 0.75, .shades = 3, .step = 1},
    [DETAIL_COARSE] = {.rich = true, .stars = true, 3, 0.5, .shades = 3, .step = 2},
    [DETAIL_FLAT] = {.rich = true, .spark_gap = 0, 0.25, .shades = 1, .step = 2, .by_cells = true},
    [DETAIL_LEAN] = {.spark_gap = 2, 1, .step = 1},
    [DETAIL_BARE] = {.spark_gap = 0, 0.25, .step = 2, .by_cells = true},
};

Detail detail_coarsened(Detail detail, DetailLevel level)
{
    const Detail *most = &DETAILS[level];
    detail.halos = detail.halos && most->halos;
    detail.flashes = detail.flashes && most->flashes;
    if (detail.spark_gap > 0)
        detail.spark_gap = most->spark_gap > 0 ? int_max(detail.spark_gap, most->spark_gap) : 0;
    detail.trail = lesser(detail.trail, most->trail);
    detail.shades = int_min(detail.shades, most->shades);
    detail.step = int_max(detail.step, most->step);
    detail.by_cells = detail.by_cells || most->by_cells;
    return detail;
}

/* Needs at least DEPTH_256, and at that depth searches all the numbered colours. */
static Color nearest_color(const Palette *palette, Rgb rgb)
{
    assert(palette->depth >= DEPTH_256);
    if (rgb == THEME_NONE)
        return COLOR_DEFAULT;
    /* The lean look has no shading, so it saves the bytes of the longer RGB codes. */
    if (palette->depth == DEPTH_RGB && palette->rich)
        return COLOR_DIRECT | rgb;
    return COLOR_NUMBERED | (Color)rgb_nearest(rgb);
}

static Color own_color(const Palette *palette, const RoleColors *role)
{
    if (palette->depth >= DEPTH_256)
        return nearest_color(palette, role->own);
    if (palette->depth == DEPTH_NONE || role->basic == THEME_NONE)
        return COLOR_DEFAULT;
    return COLOR_NUMBERED | (Color)role->basic;
}

static bool is_grey(Rgb rgb)
{
    return rgb == (rgb & 0xff) * 0x010101;
}

static bool comes_out_grey(Rgb rgb)
{
    return is_grey(rgb_of_palette(rgb_nearest(rgb)));
}

/* Only RGB blends the theme's shades: among 256 colours the blends would have stray hues. */
static void set_shades(Palette *palette, Role which)
{
    const RoleColors *role = &palette->theme.roles[which];
    Color *shades = palette->shades[which];
    Color listed[THEME_MAX_SHADES] = {0};
    for (int i = role->shade_count - 1; i >= 0; i--) {
        /* Few of the 256 colours are dark, and a grey shadow would look like a missing piece. A
         * mine is meant to recede, and keeps its greys. */
        const bool greyed = which != ROLE_MINE && i < role->shade_count - 1 &&
                            comes_out_grey(role->shades[i]) &&
                            !comes_out_grey(role->shades[role->shade_count - 1]);
        listed[i] = greyed ? listed[i + 1] : nearest_color(palette, role->shades[i]);
    }
    for (int i = 0; i < PALETTE_SHADES; i++) {
        const double place = (double)(i * (role->shade_count - 1)) / (PALETTE_SHADES - 1);
        const int below = (int)place;
        const int above = int_min(below + 1, role->shade_count - 1);
        shades[i] = listed[(int)(place + 0.5)];
        if (palette->depth == DEPTH_RGB)
            shades[i] =
                COLOR_DIRECT | rgb_mix(role->shades[below], role->shades[above], place - below);
    }
}

/* Returns the nearest of the 256 colours that is not a grey. */
static Color nearest_hue(Rgb rgb)
{
    int nearest = 0;
    int least = INT_MAX;
    for (int number = RGB_FIRST_FIXED; number < RGB_PALETTE_SIZE; number++) {
        const Rgb fixed = rgb_of_palette(number);
        int distance = 0;
        for (int shift = 0; shift < 24; shift += 8)
            distance += abs((int)(fixed >> shift & 0xff) - (int)(rgb >> shift & 0xff));
        if (!is_grey(fixed) && distance < least) {
            least = distance;
            nearest = number;
        }
    }
    return COLOR_NUMBERED | (Color)nearest;
}

/* Returns the one of the 256 colours that has the hue and is nearest to the background. The nearest
 * to a blend would seldom keep the hue, since so few of them are dark. */
static Color haze_of(const Palette *palette, Rgb hue)
{
    const Rgb most =
        (Rgb)int_max(int_max((int)(hue >> 16), (int)(hue >> 8 & 0xff)), (int)(hue & 0xff));
    Rgb haze = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const bool strong = 5 * (hue >> shift & 0xff) > 4 * most;
        haze |= (palette->on_light ? (strong ? 0xd7U : 0xafU) : (strong ? 0x5fU : 0)) << shift;
    }
    return nearest_color(palette,
                         is_grey(haze) ? rgb_mix(palette->theme.background, hue, 0.2) : haze);
}

void palette_set(Palette *palette, const Theme *theme, ColorDepth depth, bool rich)
{
    static const double shares[PALETTE_FADES] = {0.4, 0.68, 1};
    if (palette->depth == depth && palette->rich == rich &&
        memcmp(&palette->theme, theme, sizeof *theme) == 0)
        return;
    *palette = (Palette){*theme, depth, rich};
    for (int role = 0; role < ROLE_COUNT; role++) {
        palette->own[role] = own_color(palette, &theme->roles[role]);
        for (int i = 0; i < PALETTE_SHADES; i++)
            palette->shades[role][i] = palette->own[role];
        if (rich)
            set_shades(palette, (Role)role);
    }
    if (rich)
        palette->white = nearest_color(palette, 0xffffff);
    if (!rich || theme->background == THEME_NONE)
        return;
    palette->background = nearest_color(palette, theme->background);
    palette->on_light = (theme->background >> 8 & 0xff) > 0x80; /* green decides the lightness */
    /* A weaker tint would come out grey among 256 colours. */
    palette->tint = nearest_color(palette, rgb_mix(theme->background, theme->roles[ROLE_BLUE].own,
                                                   depth == DEPTH_RGB ? 0.35 : 0.6));
    palette->cloud = nearest_hue(theme->nebulae[0]);
    const Rgb danger = rgb_mix(theme->background, theme->roles[ROLE_RED].shades[1],
                               palette->on_light ? 0.25 : 0.33);
    palette->danger = depth == DEPTH_RGB ? COLOR_DIRECT | danger : nearest_hue(danger);
    for (int role = 0; role < ROLE_COUNT; role++) {
        const Rgb painted = theme->roles[role].painted;
        palette->hazes[role] = haze_of(palette, painted);
        for (int i = 0; i < PALETTE_FADES; i++)
            palette->fades[role][i] =
                nearest_color(palette, rgb_mix(theme->background, painted, shares[i]));
    }
}

Color palette_ink(const Palette *palette, Color back, Role role, double strength)
{
    if (back == COLOR_DEFAULT || palette->background == COLOR_DEFAULT)
        return palette->own[role];
    return palette->fades[role][int_clamp((int)(strength * PALETTE_FADES), 0, PALETTE_FADES - 1)];
}

Color palette_shade(const Palette *palette, Role role, double light)
{
    return palette->shades[role][(int)(clamp(light, 0, 1) * (PALETTE_SHADES - 1) + 0.5)];
}
