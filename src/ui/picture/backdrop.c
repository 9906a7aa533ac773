#include "ui/picture/backdrop.h"

#include "engine/angle.h"
#include "games/assets.h"
#include "text/choice.h"
#include "text/utf8.h"

#include <stdlib.h>
#include <string.h>

enum {
    CELLS_PER_STAR = 19,
    CELLS_PER_GALAXY_STAR = 11,
    CELLS_PER_MARK = 53,
    MAX_MARKS = 40, /* about; of those that are scattered */
    WIND_MARKS_ACROSS = 18,
    WIND_MARKS_DOWN = 6,
    /* Cells of one background can share a colour code, so more steps look smoother but
     * cost bytes. */
    NEBULA_STEPS = 7,
    HAZE_STEPS = 3,
    GLOW_STEPS = 16,
};

/* These are thicknesses of the galaxy: where its ragged edge ends, and where its core begins. */
#define GALAXY_FRINGE 0.3
#define GALAXY_CORE 0.7

#define HAZE_SHARE 0.11 /* how much of a role's colour the thickest haze has, in RGB */

static bool can_blend(const Look *look)
{
    return look->palette.background & COLOR_DIRECT;
}

static uint32_t hash_cell(int x, int y)
{
    uint32_t hash = (uint32_t)x * 0x9e3779b1U ^ (uint32_t)y * 0x85ebca77U;
    hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
    return hash ^ hash >> 13;
}

/* A hash of the cell's position decides whether it has a star. Stars thus never move, and are sent
 * only once. */
static void scatter_star(const Palette *palette, Cell *cell, int x, int y)
{
    const uint32_t hash = hash_cell(x, y);
    if (hash % CELLS_PER_STAR != 1)
        return;
    cell->code = (uint16_t)(0x2800 | 1U << (hash >> 8) % 8);
    cell->fore = palette_ink(palette, cell->back, ROLE_FAINT, (hash >> 12) % 8 / 11.0);
}

/* Returns a wave from -1 to 1, with a period of 1. Parabolas are as good as a sine here, and far
 * quicker. */
static double wave(double x)
{
    const double phase = 2 * (x + 8 - (int)(x + 8)) - 1;
    return 4 * phase * (1 - fabs(phase));
}

/* Returns the tint at a point of the unit square: from -NEBULA_STEPS for the first nebula's colour
 * to NEBULA_STEPS for the second's. */
static int nebula_at(double x, double y)
{
    const double warped = x * 0.55 + y * 0.5 + 0.09 * wave(y * 1.1 - x * 0.7 + 0.2);
    return (int)(NEBULA_STEPS * wave(warped - 0.02) * (0.72 + 0.3 * wave(x * 0.9 - y * 0.6 + 0.6)));
}

void backdrop_draw(Canvas *canvas, Rect area)
{
    const Look *look = canvas->look;
    const Theme *theme = &look->palette.theme;
    const bool clouds = look->detail.stars && can_blend(look);
    Color tints[2 * NEBULA_STEPS + 1];
    canvas_fill(canvas, area, look->palette.background);
    for (int i = -NEBULA_STEPS; clouds && i <= NEBULA_STEPS; i++)
        tints[i + NEBULA_STEPS] = COLOR_DIRECT | rgb_mix(theme->background, theme->nebulae[i > 0],
                                                         fabs((double)i) / NEBULA_STEPS);
    for (int y = 0; look->detail.stars && y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            Cell *cell = canvas_at(canvas, area.x + x, area.y + y);
            if (cell && clouds)
                cell->back = (tints[NEBULA_STEPS +
                                    nebula_at((double)x / area.width, (double)y / area.height)]) &
                             CELL_BACK;
            if (cell)
                scatter_star(&look->palette, cell, x, y);
        }
    }
}

/* Returns how thick the galaxy is at a point of the unit square: 1 along its middle, and below 0
 * outside it. */
static double galaxy_at(double x, double y)
{
    const double half_width = 0.27;
    return 1 - fabs(y - 0.78 + 0.6 * x + 0.05 * wave(1.3 * x + 0.4 * y)) / half_width;
}

static void add_galaxy(const Viewport *view)
{
    const Look *look = view->canvas->look;
    const Palette *palette = &look->palette;
    const Rect area = view->area;
    if (!view->wraps || !look->detail.stars || !palette->background)
        return;
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            const uint32_t hash = hash_cell(y, x);
            const double ragged = (hash & 0xff) / 255.0 * GALAXY_FRINGE;
            const double thickness = galaxy_at((double)x / area.width, (double)y / area.height);
            Cell *cell = canvas_at(view->canvas, area.x + x, area.y + y);
            const bool core = thickness > GALAXY_CORE && !can_blend(look);
            if (!cell || (cell->code != ' ' && !core) || thickness < ragged)
                continue;
            if (!core && (hash >> 8) % CELLS_PER_GALAXY_STAR == 0) {
                cell->code = U'·';
                cell->fore = palette_ink(palette, cell->back, ROLE_FAINT, 0.5 * thickness);
            } else if (!can_blend(look)) {
                cell->code = core ? U'▒' : U'░';
                cell->fore = palette->cloud;
            }
        }
    }
}

/* The patterns of haze. */
typedef enum {
    HAZE_BAND,
    HAZE_STREAKS,
    HAZE_BARS,
    HAZE_FACETS,
    HAZE_PATCHES,
    HAZE_RING,
    HAZE_CORE,
    HAZE_LOBES,
    HAZE_CHECKS,
    HAZE_COURSES,
} Haze;

typedef struct {
    Role role;
    Haze haze;
    uint32_t mark;
    char ascii_mark;
    Dot grid;
} Scenery;

/* Copies the word after the space that `text` points at, and moves past it. */
static const char *next_word(const char **text, char word[SCENE_WORD_SIZE])
{
    const int length = (int)strcspn(*text + 1, " \n");
    utf8_format(word, SCENE_WORD_SIZE, "%.*s", length, *text + 1);
    *text += 1 + length;
    return word;
}

static bool find_scenery(const char *name, Scenery *scenery)
{
    static const char *const hazes[] = {"band", "streaks", "bars",   "facets",  "patches", "ring",
                                        "core", "lobes",   "checks", "courses", NULL};
    char word[SCENE_WORD_SIZE];
    if (!name)
        return false;
    const char *text = assets_at("art", assets_find("art", "backdrops"))->text;
    do {
        text = strstr(text, "\n= ");
        if (!text)
            return false;
        text += strlen("\n=");
    } while (strcmp(next_word(&text, word), name) != 0);
    scenery->role = (Role)int_max(choice_find(THEME_ROLE_NAMES, next_word(&text, word)), 0);
    scenery->haze = (Haze)int_max(choice_find(hazes, next_word(&text, word)), 0);
    scenery->mark = utf8_next(&(const char *){next_word(&text, word)});
    scenery->ascii_mark = next_word(&text, word)[0];
    scenery->grid.x = (int)strtol(next_word(&text, word), NULL, 10);
    scenery->grid.y = (int)strtol(next_word(&text, word), NULL, 10);
    return true;
}

Role backdrop_role(const Scene *scene)
{
    Scenery scenery;
    return find_scenery(scene->backdrop, &scenery) ? scenery.role : ROLE_FAINT;
}

/* Returns how thick the haze is at a point of the unit square, with y down: 1 at most, and below 0
 * where there is none. */
static double haze_at(Haze haze, Vec point, Vec wind)
{
    const Vec off = vec_sub(point, vec(0.5, 0.5));
    switch (haze) {
    case HAZE_STREAKS:
        return wave(3 * vec_dot(off, vec(wind.y, wind.x))) - 0.3;
    case HAZE_BARS: /* a vignette */
        return 7 * (greater(fabs(off.x), fabs(off.y)) - 0.38);
    case HAZE_FACETS:
        return wave(2.5 * (fabs(off.x) + fabs(off.y)) + 0.5) - 0.3;
    case HAZE_PATCHES:
        return wave(1.7 * point.x + 0.3 * wave(point.y)) * wave(1.9 * point.y + 0.2) - 0.15;
    case HAZE_RING:
        return 1 - fabs(vec_length(off) - 0.32) / 0.1;
    case HAZE_CORE:
        return 1.3 - vec_length(off) / 0.3;
    case HAZE_LOBES:
        return 1.2 - vec_length(vec(fabs(off.x) - 0.32, 0.7 * off.y)) / 0.2;
    case HAZE_CHECKS:
        return ((int)(point.x * 5.5) + (int)(point.y * 5.5)) % 2 - 0.6;
    case HAZE_COURSES:
        return (int)(hash_cell((int)(5.5 * point.x + (int)(11 * point.y) / 2.0),
                               (int)(11 * point.y)) %
                     3) -
               1.6;
    default:
        return galaxy_at(point.x, point.y);
    }
}

static void add_haze(const Look *look, Role role, double thickness, uint32_t hash, Cell *cell)
{
    const Palette *palette = &look->palette;
    const double share =
        HAZE_SHARE * floor(clamp(thickness + 0.25, 0, 1) * HAZE_STEPS) / HAZE_STEPS;
    if (can_blend(look)) {
        cell->back = (COLOR_DIRECT | rgb_mix(palette->theme.background,
                                             palette->theme.roles[role].painted, share)) &
                     CELL_BACK;
    } else if (thickness > (hash & 0xff) / 255.0 * GALAXY_FRINGE) {
        cell->code = U'░';
        cell->fore = palette->hazes[role];
    }
}

/* Returns whether the cell has a mark. Every other row of a grid is shifted by half a step. */
static bool has_mark(Rect area, Dot grid, int x, int y)
{
    if (grid.x <= 0 || grid.y <= 0)
        return hash_cell(x + 1, y) %
                   (uint32_t)int_max(CELLS_PER_MARK, area.width * area.height / MAX_MARKS) ==
               0;
    return y % grid.y == grid.y / 2 - 1 && (x + y / grid.y * grid.x / 2) % grid.x == grid.x / 4;
}

/* A wind's marks are arrows. ASCII has no slanted ones, and takes two characters. */
static void add_mark(const Viewport *view, const Scenery *scenery, Vec wind, int x, int y)
{
    static const char *const ascii_arrows[] = {"->", "^>", "^", "<^", "<-", "<v", "v", "v>"};
    const Look *look = view->canvas->look;
    const bool blows = !vec_is_zero(wind);
    const char *ascii = blows ? ascii_arrows[angle_octant(wind)] : (char[]){scenery->ascii_mark, 0};
    const uint32_t mark = blows ? utf8_next(&(const char *){scene_arrow(wind)}) : scenery->mark;
    for (int i = 0; i < (look->charset == CHARSET_ALL ? 1 : (int)strlen(ascii)); i++)
        dots_glyph(&(Brush){view, LAYER_EMPTY,
                            look->palette.background ? scenery->role : ROLE_FAINT, blows ? 0.5 : 0,
                            ascii[i]},
                   (Dot){(x + i) * DOTS_ACROSS, y * DOTS_DOWN}, mark, STYLE_NORMAL);
}

void backdrop_add_scenery(const Viewport *view, const Scene *scene)
{
    const Look *look = view->canvas->look;
    const Rect area = view->area;
    const Vec wind = vec_unit(scene->wind);
    Scenery scenery;
    if (!find_scenery(scene->backdrop, &scenery)) {
        add_galaxy(view);
        return;
    }
    if (!vec_is_zero(wind))
        scenery.grid = (Dot){WIND_MARKS_ACROSS, WIND_MARKS_DOWN};
    for (int y = 0; y < area.height; y++) {
        for (int x = 0; x < area.width; x++) {
            const Vec point = {(x + 0.5) / area.width, (y + 0.5) / area.height};
            Cell *cell = canvas_at(view->canvas, area.x + x, area.y + y);
            if (cell && look->detail.stars && look->palette.background)
                add_haze(look, scenery.role, haze_at(scenery.haze, point, wind), hash_cell(y, x),
                         cell);
            if (has_mark(area, scenery.grid, x, y))
                add_mark(view, &scenery, wind, x, y);
        }
    }
}

static bool is_fire(const Shape *shape)
{
    return shape->kind == SHAPE_FLASH && shape->role == ROLE_WARNING;
}

/* `near` runs from 0 at the edge of the glow to 1 at its centre, where fire is yellow. */
static void light_cell(const Look *look, const Shape *shape, double near, Cell *cell)
{
    const Theme *theme = &look->palette.theme;
    const bool fire = is_fire(shape);
    const double share =
        floor(shape->strength * near * (fire ? sqrt(near) : near) * GLOW_STEPS + 0.5) / GLOW_STEPS;
    const Rgb color = rgb_mix(theme->roles[shape->role].painted, theme->roles[ROLE_FUEL].painted,
                              fire * share * share * share);
    if (can_blend(look) && share > 0) {
        cell->back = (COLOR_DIRECT | rgb_mix(cell->back & COLOR_VALUE, color, share)) & CELL_BACK;
    } else if (share > 0.2) { /* without RGB, a shade character mixes the two colours */
        cell->code = share > 0.6 ? U'▓' : share > 0.35 ? U'▒' : U'░';
        cell->fore = palette_ink(&look->palette, cell->back, shape->role, 1);
        cell->layer = LAYER_SPARK;
    }
}

void backdrop_glow(const Viewport *view, const Shape *shape)
{
    const Look *look = view->canvas->look;
    const double radius = clamp(shape->radius, 0, 1);
    /* The reach is in cells. The glow is centred on a cell, so it changes only when its source
     * enters another cell. */
    const Vec reach = {radius * view->area.width, radius * view->area.height};
    const Dot centre = dots_at(dots_place(view, shape, 1));
    /* A glow of a single row would look like a bar. */
    if (!(can_blend(look) || is_fire(shape)) || reach.y < 1.2)
        return;
    for (int y = -(int)reach.y; y <= (int)reach.y; y++) {
        for (int x = -(int)reach.x; x <= (int)reach.x; x++) {
            Cell *cell =
                dots_cell(view, (Dot){centre.x + x * DOTS_ACROSS, centre.y + y * DOTS_DOWN});
            if (cell)
                light_cell(look, shape, 1 - lesser(1, vec_length(vec(x / reach.x, y / reach.y))),
                           cell);
        }
    }
}
