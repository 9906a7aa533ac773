#include "support/picture.h"

Look picture_look;

static Canvas *blank(int width, int height, Charset charset, ColorDepth depth, DetailLevel level)
{
    static Canvas canvas = {&picture_look};
    Theme theme;
    theme_reset(&theme);
    picture_look = (Look){charset, DETAILS[level], true, USUAL_CELL_ASPECT};
    palette_set(&picture_look.palette, &theme, depth, DETAILS[level].rich);
    canvas_reset(&canvas, width, height);
    return &canvas;
}

Canvas *picture_blank(int width, int height, bool ascii)
{
    return blank(width, height, ascii ? CHARSET_ASCII : CHARSET_ALL, DEPTH_256, DETAIL_LEAN);
}

Canvas *picture_in_color(int width, int height, ColorDepth depth, DetailLevel level)
{
    return blank(width, height, CHARSET_ALL, depth, level);
}

const char *picture_text(const Canvas *canvas)
{
    static Buffer text;
    buffer_clear(&text);
    canvas_write(canvas, &text);
    return buffer_text(&text);
}

static double luminance(Rgb color)
{
    static const double weights[] = {0.0722, 0.7152, 0.2126};
    double sum = 0;
    for (int i = 0; i < COUNT_OF(weights); i++, color >>= 8) {
        const double level = (color & 0xff) / 255.0;
        sum += weights[i] * (level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4));
    }
    return sum;
}

double picture_contrast(Rgb a, Rgb b)
{
    return (fmax(luminance(a), luminance(b)) + 0.05) / (fmin(luminance(a), luminance(b)) + 0.05);
}
