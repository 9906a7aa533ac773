#include "store/rgb.h"

#include "text/choice.h"
#include "text/number.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_GREY = 232, CUBE_SIDE = 6 };

static int channel(Rgb rgb, int shift)
{
    return (int)(rgb >> shift & 0xff);
}

bool rgb_parse(const char *text, Rgb *rgb)
{
    const bool hash = *text == '#';
    const char *digits = text + (choice_same_start(text, "0x", 2) ? 2 : hash);
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    const Rgb value = (Rgb)strtoul(digits, NULL, 16);
    int number = 0;
    if (digits[length])
        return false;
    if (length == 6)
        *rgb = value;
    else if (length == 3 && hash)
        *rgb = ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11;
    else if (number_parse_int(text, &number) && number >= RGB_FIRST_FIXED &&
             number < RGB_PALETTE_SIZE)
        *rgb = rgb_of_palette(number);
    else
        return false;
    return true;
}

Rgb rgb_of_palette(int number)
{
    static const Rgb levels[CUBE_SIDE] = {0, 95, 135, 175, 215, 255};
    const int cube = number - RGB_FIRST_FIXED;
    assert(number >= RGB_FIRST_FIXED && number < RGB_PALETTE_SIZE);
    if (number >= FIRST_GREY)
        return (Rgb)(8 + 10 * (number - FIRST_GREY)) * 0x010101;
    return levels[cube / CUBE_SIDE / CUBE_SIDE] << 16 | levels[cube / CUBE_SIDE % CUBE_SIDE] << 8 |
           levels[cube % CUBE_SIDE];
}

/* A lightness, and a point on a plane of hues that has grey at its origin. */
typedef struct {
    double light, x, y;
} Appearance;

static Appearance appearance(Rgb rgb)
{
    const double red = channel(rgb, 16);
    const double green = channel(rgb, 8);
    const double blue = channel(rgb, 0);
    return (Appearance){0.3 * red + 0.55 * green + 0.15 * blue, red - (green + blue) / 2,
                        0.87 * (green - blue)};
}

int rgb_nearest(Rgb rgb)
{
    /* The palette has few dark colours. A grey passes for one of them, and another hue does not. */
    const double light_weight = 3;
    const double hue_weight = 2;
    const Appearance wanted = appearance(rgb);
    const double chroma = wanted.x * wanted.x + wanted.y * wanted.y + 1;
    double least = INFINITY;
    int nearest = 0;
    for (int number = RGB_FIRST_FIXED; number < RGB_PALETTE_SIZE; number++) {
        const Appearance found = appearance(rgb_of_palette(number));
        const Appearance off = {found.light - wanted.light, found.x - wanted.x, found.y - wanted.y};
        const double turn = wanted.x * found.y - wanted.y * found.x;
        const double distance = light_weight * off.light * off.light + off.x * off.x +
                                off.y * off.y + hue_weight * turn * turn / chroma;
        if (distance < least) {
            least = distance;
            nearest = number;
        }
    }
    return nearest;
}

Rgb rgb_mix(Rgb from, Rgb to, double share)
{
    Rgb mixed = 0;
    for (int shift = 0; shift <= 16; shift += 8)
        mixed |= (Rgb)(channel(from, shift) * (1 - share) + channel(to, shift) * share + 0.5)
                 << shift;
    return mixed;
}
