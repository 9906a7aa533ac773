#include "ui/picture/palette.h"

#include <assert.h>
#include <string.h>

Color palette_nearest(const Palette *palette, Rgb rgb)
{
    assert(palette->depth >= DEPTH_256);
    if (rgb == THEME_NONE)
        return COLOR_DEFAULT;
    /* The lean look has no use for the longer codes. */
    if (palette->depth == DEPTH_RGB && palette->rich)
        return COLOR_DIRECT | rgb;
    return COLOR_NUMBERED | (Color)rgb_nearest(rgb);
}

static Color own_color(const Palette *palette, const RoleColors *role)
{
    if (palette->depth >= DEPTH_256)
        return palette_nearest(palette, role->own);
    if (palette->depth == DEPTH_NONE || role->basic == THEME_NONE)
        return COLOR_DEFAULT;
    return COLOR_NUMBERED | (Color)role->basic;
}

static bool is_grey(Rgb rgb)
{
    const Rgb nearest = rgb_of_palette(rgb_nearest(rgb));
    return nearest == (nearest & 0xff) * 0x010101;
}

/* What lies between two shades of the theme would come out in stray hues among 256 colours. */
static void set_shades(Palette *palette, const RoleColors *role, Color *shades)
{
    Color listed[THEME_MAX_SHADES] = {0};
    for (int i = role->shade_count - 1; i >= 0; i--) {
        /* The palette has few dark colours, and a grey shadow would look like a chip. */
        const bool greyed = i < role->shade_count - 1 && is_grey(role->shades[i]) &&
                            !is_grey(role->shades[role->shade_count - 1]);
        listed[i] = greyed ? listed[i + 1] : palette_nearest(palette, role->shades[i]);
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

void palette_set(Palette *palette, const Theme *theme, ColorDepth depth, bool rich)
{
    static const double shares[PALETTE_FADES] = {0.4, 0.68, 1};
    if (palette->depth == depth && palette->rich == rich &&
        memcmp(&palette->theme, theme, sizeof *theme) == 0)
        return;
    *palette = (Palette){*theme, depth, rich};
    for (int role = 0; role < ROLE_COUNT; role++) {
        palette->own[role] = own_color(palette, &theme->roles[role]);
        if (rich)
            set_shades(palette, &theme->roles[role], palette->shades[role]);
    }
    if (!rich || theme->background == THEME_NONE)
        return;
    palette->background = palette_nearest(palette, theme->background);
    /* A weaker tint would come out grey among 256 colours. */
    palette->tint = palette_nearest(palette, rgb_mix(theme->background, theme->roles[ROLE_BLUE].own,
                                                     depth == DEPTH_RGB ? 0.35 : 0.6));
    for (int role = 0; role < ROLE_COUNT; role++)
        for (int i = 0; i < PALETTE_FADES; i++)
            palette->fades[role][i] = palette_nearest(
                palette, rgb_mix(theme->background, theme->roles[role].painted, shares[i]));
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
