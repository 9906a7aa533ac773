#include "ui/picture/lettering.h"

#include "games/assets.h"
#include "text/utf8.h"
#include "ui/picture/blocks.h"

#include <string.h>

static const char NAME[] = "SPACEBALLS";

/* More digits than these would run together as blocks, and are drawn in thin lines. */
enum { MAX_BLOCK_DIGITS = 3, THIN_COLUMNS = 3 };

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

static int rows_of(const Lettering *lettering, Scale scale)
{
    return (lettering->height * scale.down + 1) / 2;
}

/* Draws from the area's top left corner. A look without blocks needs a scale of whole cells. */
static void draw_scaled(Canvas *canvas, Rect area, Role role, const Lettering *lettering,
                        Scale scale)
{
    for (int y = 0; y < rows_of(lettering, scale); y++) {
        for (int x = 0; x < columns_of(lettering, scale); x++) {
            const unsigned quadrants = quadrants_at(lettering, scale, x, y);
            Cell *cell = canvas_at(canvas, area.x + x, area.y + y);
            if (cell && canvas->look->charset == CHARSET_ALL)
                blocks_put(cell, blocks_of_quadrants(quadrants),
                           palette_ink(&canvas->look->palette, cell->back, role, 1));
            else if (quadrants)
                canvas_put(canvas, area.x + x, area.y + y, pen(role), '#');
        }
    }
}

bool lettering_draw(Canvas *canvas, Rect area, Role role, const char *text, bool centred)
{
    const Lettering lettering = lettering_of(text);
    const Scale scale = {lettering.width <= area.width ? 2 : 1, 1};
    const int columns = columns_of(&lettering, scale);
    if (canvas->look->charset != CHARSET_ALL || columns > area.width ||
        area.height < LETTERING_ROWS)
        return false;
    area.x += centred * (area.width - columns) / 2;
    draw_scaled(canvas, area, role, &lettering, scale);
    return true;
}

/* Draws a digit in thin lines. A narrow one leaves out its middle column. */
static void draw_thin_digit(Canvas *canvas, Rect area, Role role, int digit)
{
    const char *line = art("digits");
    for (int y = 0; y < LETTERING_ROWS; y++, line = next_line(line)) {
        const char *rest = line + utf8_fit(line, digit * THIN_COLUMNS);
        for (int column = 0, x = area.x; column < THIN_COLUMNS; column++) {
            const uint32_t code = utf8_next(&rest);
            if (column != 1 || area.width == THIN_COLUMNS)
                canvas_put(canvas, x++, area.y + y, pen(role), code);
        }
    }
}

int lettering_draw_number(Canvas *canvas, Rect area, Role role, int number)
{
    char text[SCENE_WORD_SIZE];
    utf8_format(text, sizeof text, "%d", number);
    const int count = utf8_length(text);
    const int each = int_min(THIN_COLUMNS, area.width / count);
    if (count <= MAX_BLOCK_DIGITS)
        return lettering_draw(canvas, area, role, text, false) ? lettering_of(text).width : 0;
    if (canvas->look->charset != CHARSET_ALL || number < 0 || each < THIN_COLUMNS - 1 ||
        area.height < LETTERING_ROWS)
        return 0;
    for (int i = 0; i < count; i++)
        draw_thin_digit(canvas, (Rect){area.x + i * each, area.y, each}, role, text[i] - '0');
    return count * each;
}

void lettering_draw_digit(Canvas *canvas, Rect area, Role role, int digit)
{
    const Lettering lettering = lettering_of((char[]){(char)('0' + digit % 10), '\0'});
    int size = int_min(area.width / lettering.width,
                       2 * int_min(area.height, DIGIT_MAX_ROWS) / lettering.height);
    size -= canvas->look->charset == CHARSET_ALL ? 0 : size % 2;
    const Scale scale = {2 * size, size};
    area.x += (area.width - columns_of(&lettering, scale)) / 2;
    area.y += (area.height - rows_of(&lettering, scale)) / 2;
    draw_scaled(canvas, area, role, &lettering, scale);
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
    const int rows = rows_of(logo, scale);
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
