#include "ui/picture/lettering.h"

#include "games/assets.h"
#include "text/utf8.h"
#include "ui/picture/blocks.h"

#include <string.h>

static const char NAME[] = "SPACEBALLS";

/* How pixels map to the quadrants of cells. */
typedef struct {
    int across, down; /* quadrants to a pixel */
} Scale;

static const char *art(const char *name)
{
    return assets_at("art", assets_find("art", name))->text;
}

static const char *next_line(const char *line)
{
    return line + strcspn(line, "\n") + 1;
}

/* Appends `count` columns of a drawing to the lettering, starting at column `first`. */
static void copy_columns(Lettering *lettering, const char *line, int first, int count)
{
    count = int_min(count, LETTERING_MAX_WIDTH - lettering->width);
    int y = 0;
    for (; *line && y < LETTERING_MAX_HEIGHT; line = next_line(line), y++)
        for (int x = 0; x < int_min(count, (int)strcspn(line, "\n") - first); x++)
            lettering->pixels[y][lettering->width + x] = line[first + x] == '#';
    lettering->height = y;
    lettering->width += count;
}

/* The font's first line has each letter's name above its first column, and ends with a mark. */
Lettering lettering_of(const char *text)
{
    const int space_width = 2;
    const char *names = art("letters");
    const char *rows = next_line(names);
    Lettering lettering = {0};
    while (*text) {
        const uint32_t code = utf8_next(&text);
        const int name = code == U'★' ? '*' : (int)lesser(code, 127);
        const char *found = name > ' ' ? memchr(names, name, (size_t)(rows - names)) : NULL;
        if (found)
            copy_columns(&lettering, rows, (int)(found - names), 1 + (int)strspn(found + 1, " "));
        else
            lettering.width = int_min(lettering.width + space_width, LETTERING_MAX_WIDTH);
    }
    lettering.width = int_max(0, lettering.width - 1); /* drops the gap after the last letter */
    return lettering;
}

bool lettering_has(const Lettering *lettering, int x, int y)
{
    return x >= 0 && y >= 0 && x < lettering->width && y < lettering->height &&
           lettering->pixels[y][x];
}

static int columns_of(const Lettering *lettering, Scale scale)
{
    return (lettering->width * scale.across + 1) / 2;
}

static unsigned quadrants_at(const Lettering *lettering, Scale scale, int column, int row)
{
    unsigned quadrants = 0;
    for (int i = 0; i < 4; i++) {
        const int y = 2 * row + i / 2;
        const int x = 2 * column + i % 2;
        if (lettering_has(lettering, x / scale.across, y / scale.down))
            quadrants |= 1U << i;
    }
    return quadrants;
}

bool lettering_draw(Canvas *canvas, Rect area, Role role, const char *text, bool centred)
{
    const Lettering lettering = lettering_of(text);
    const Scale scale = {lettering.width <= area.width ? 2 : 1, 1};
    const int columns = columns_of(&lettering, scale);
    if (canvas->look->charset != CHARSET_ALL || columns > area.width ||
        area.height < LETTERING_ROWS)
        return false;
    for (int y = 0; y < LETTERING_ROWS; y++) {
        for (int x = 0; x < columns; x++) {
            Cell *cell =
                canvas_at(canvas, area.x + centred * (area.width - columns) / 2 + x, area.y + y);
            if (cell)
                blocks_put(cell, blocks_of_quadrants(quadrants_at(&lettering, scale, x, y)),
                           palette_ink(&canvas->look->palette, cell->back, role, 1));
        }
    }
    return true;
}

/* The logo's colour runs from red through yellow to blue, letter by letter, and is brighter at the
 * top. `across` and `down` are from 0 to 1. */
static Color logo_color(const Palette *palette, double across, double down)
{
    static const Role stops[] = {ROLE_RED, ROLE_WARNING, ROLE_FUEL, ROLE_ACCENT, ROLE_BLUE};
    const int letters = COUNT_OF(NAME) - 1;
    const double place = floor(across * letters) / (letters - 1) * (COUNT_OF(stops) - 1);
    const int below = int_min((int)place, COUNT_OF(stops) - 2);
    if (!(palette->background & COLOR_DIRECT))
        return palette_ink(palette, palette->background, stops[(int)(place + 0.5)], 1);
    const Rgb hue = rgb_mix(palette->theme.roles[stops[below]].painted,
                            palette->theme.roles[stops[below + 1]].painted, place - below);
    return COLOR_DIRECT |
           (down < 0.3 ? rgb_mix(hue, 0xffffff, 0.3 - down) : rgb_mix(hue, 0, 0.55 * (down - 0.3)));
}

static int draw_logo_in_blocks(Canvas *canvas, Rect area, const Lettering *logo, Scale scale)
{
    const int columns = columns_of(logo, scale);
    const int rows = (logo->height * scale.down + 1) / 2;
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            const double pixel = (2.0 * x + 1) / scale.across;
            const double across = clamp((pixel + 2) / (logo->width + 4), 0, 0.99);
            Cell *cell = canvas_at(canvas, area.x + (area.width - columns) / 2 + x, area.y + y);
            if (cell)
                blocks_put(cell, blocks_of_quadrants(quadrants_at(logo, scale, x, y)),
                           logo_color(&canvas->look->palette, across, (double)y / rows));
        }
    }
    return rows;
}

/* Draws one character for every two by two pixels, and returns the rows that the logo takes. */
static int draw_logo_in_ascii(Canvas *canvas, Rect area, const Lettering *logo)
{
    const int left = area.x + (area.width - logo->width / 2) / 2;
    for (int y = 0; y < logo->height; y += 2)
        for (int x = 0; x < logo->width; x += 2)
            if (lettering_has(logo, x, y))
                canvas_put(canvas, left + x / 2, area.y + y / 2,
                           pen(2 * x < logo->width ? ROLE_RED : ROLE_BLUE), '#');
    return logo->height / 2;
}

int lettering_draw_logo(Canvas *canvas, Rect area)
{
    const Lettering name = lettering_of(NAME);
    const char *drawing = art("logo");
    Lettering logo = {0};
    copy_columns(&logo, drawing, 0, (int)strcspn(drawing, "\n"));
    const struct {
        const Lettering *lettering;
        Scale scale;
    } sizes[] = {{&logo, {2, 2}}, {&logo, {1, 1}}, {&name, {2, 1}}};
    for (int i = 0; canvas->look->charset == CHARSET_ALL && i < COUNT_OF(sizes); i++)
        if (columns_of(sizes[i].lettering, sizes[i].scale) <= area.width &&
            sizes[i].lettering->height * sizes[i].scale.down <= 2 * area.height)
            return draw_logo_in_blocks(canvas, area, sizes[i].lettering, sizes[i].scale);
    if (logo.width < 2 * area.width && logo.height <= 2 * area.height)
        return draw_logo_in_ascii(canvas, area, &logo);
    canvas_centre(canvas, area, bold(ROLE_PLAIN), "S P A C E B A L L S");
    return 1;
}
