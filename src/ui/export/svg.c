#include "ui/export/svg.h"

#include "engine/rng.h"
#include "text/hash.h"
#include "text/utf8.h"
#include "ui/export/sprites.h"
#include "ui/picture/backdrop.h"

#include <stdlib.h>
#include <string.h>

enum { FRAME_TICKS = 2, PIXELS_PER_COLUMN = 12, STARS = 70 };

/* These are in the picture's units. The arena's top left corner is the origin. */
enum {
    ARENA = SPRITES_ARENA,
    SIDE = 440, /* the room for a panel, with its margins */
    HEAD = 84,
    FOOT = 84,
    PAGE_WIDTH = ARENA + 2 * SIDE,
    PAGE_HEIGHT = HEAD + ARENA + FOOT,
    MARGIN = 36,
    FONT_SIZE = 30,
    COLUMN = 18, /* the width of a character, in most monospaced fonts */
    ROW = 42,
    NUMBER_SIZE = 104,
    HEADLINE_SIZE = 112,
    CARD_WIDTH = 580,
    CARD_HEIGHT = 760,
    CARD_TOP = 30,
    EMBLEM_SIZE = 230,
};

/* The classes of the style sheet. */
static const char STYLE[] =
    "text{font-family:ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace;white-space:pre}"
    ".m{text-anchor:middle}.e{text-anchor:end}.b{font-weight:bold}"
    ".l{fill:none;stroke-linecap:round}";

typedef struct {
    Theme theme;
    Buffer piece; /* a part of the page that comes and goes as one, while it is being written */
    Sprites sprites;
} Page;

typedef struct {
    int x, y; /* y is the baseline */
    const char *classes;
    int size; /* 0 for FONT_SIZE */
} TextPlace;

static unsigned ink(const Page *page, Role role)
{
    return sprites_color(&page->sprites, role);
}

/* Shows what has been written to the page's piece, in the next frame. */
static void place_piece(Page *page, Plane plane)
{
    const uint64_t sprite = hash_text(HASH_START, buffer_text(&page->piece));
    if (page->piece.size == 0)
        return;
    Buffer *out = animation_define(page->sprites.animation, sprite);
    if (out)
        buffer_put(out, page->piece.data);
    animation_place(page->sprites.animation, (Placement){sprite, plane});
    buffer_truncate(&page->piece, 0);
}

/* A ★ is always gold, as in a terminal. */
static void put_text(Page *page, TextPlace place, unsigned color, const char *text)
{
    Buffer *out = &page->piece;
    if (!text[strspn(text, " ")])
        return;
    buffer_printf(out, "<text x=\"%d\" y=\"%d\" fill=\"#%06x\"", place.x, place.y, color);
    if (place.classes)
        buffer_printf(out, " class=\"%s\"", place.classes);
    if (place.size > 0)
        buffer_printf(out, " font-size=\"%d\"", place.size);
    buffer_put(out, ">");
    for (; strncmp(text, "★", strlen("★")) == 0; text += strlen("★"))
        buffer_printf(out, "<tspan fill=\"#%06x\">★</tspan>", ink(page, ROLE_FUEL));
    sprites_write_escaped(text, out);
    buffer_put(out, "</text>");
}

static void put_caption(Page *page, TextPlace place, const Caption *caption)
{
    put_text(page, place, ink(page, caption->role), caption->text);
}

/* Writes the text in lines of that many columns, and returns their height. */
static int put_paragraph(Page *page, TextPlace place, int columns, const Caption *caption)
{
    const int top = place.y;
    for (const char *rest = caption->text; *rest; place.y += ROW) {
        const char *start = rest;
        char line[SCENE_TEXT_SIZE];
        const int width = canvas_line_length(start, columns, &rest);
        utf8_format(line, sizeof line, "%.*s", utf8_fit(start, width), start);
        put_text(page, place, ink(page, caption->role), line);
    }
    return place.y - top;
}

/* Begins a rectangle with round corners, which the caller gives its paint and its end. */
static void begin_box(Page *page, Rect box, int corner)
{
    buffer_printf(&page->piece, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"%d\"",
                  box.x, box.y, box.width, box.height, corner);
}

static void put_bar(Page *page, Rect box, Role role)
{
    begin_box(page, box, 4);
    buffer_printf(&page->piece, " fill=\"#%06x\"/>", ink(page, role));
}

static void put_plate(Page *page, Rect box, Role role, int border)
{
    begin_box(page, box, 18);
    buffer_printf(&page->piece,
                  " fill=\"#%06x\" fill-opacity=\".9\" stroke=\"#%06x\" stroke-width=\"%d\"/>",
                  (unsigned)page->theme.background, ink(page, role), border);
}

static int put_number(Page *page, Rect row, const PanelLine *line)
{
    const int baseline = row.y + ROW + NUMBER_SIZE * 8 / 10;
    char digits[SCENE_WORD_SIZE];
    utf8_format(digits, sizeof digits, "%d", line->number);
    const int length = utf8_width(digits);
    const int size = int_min(NUMBER_SIZE, row.width * FONT_SIZE / (length * COLUMN));
    put_text(page, (TextPlace){row.x, row.y + FONT_SIZE}, ink(page, ROLE_FAINT), line->name);
    put_text(page, (TextPlace){row.x, baseline, "b", size}, ink(page, line->caption.role), digits);
    put_text(page,
             (TextPlace){row.x + (length * size / FONT_SIZE + 1) * COLUMN, baseline - size / 4},
             ink(page, ROLE_FUEL), line->caption.text);
    return ROW + NUMBER_SIZE;
}

/* Writes a line of a panel at the top of `row`, and returns its height. */
static int put_line(Page *page, Rect row, const PanelLine *line, bool heading)
{
    const int name_columns = 6;
    TextPlace place = {row.x, row.y + FONT_SIZE, heading ? "b" : NULL};
    Caption caption = line->caption;
    if (line->kind == LINE_NUMBER)
        return put_number(page, row, line);
    if (line->kind == LINE_PROSE)
        return put_paragraph(page, place, row.width / COLUMN, &caption);
    if (line->kind == LINE_METER) { /* in steps, since each length is a piece of its own */
        const int steps = (int)lround(clamp(line->share, 0, 1) * 20);
        put_bar(page, (Rect){row.x, row.y + 19, row.width, 2}, ROLE_FAINT);
        put_bar(page, (Rect){row.x, row.y + 14, row.width * steps / 20, 12}, caption.role);
        return ROW;
    }
    if (line->kind == LINE_LEGEND) {
        sprites_write_figure(&page->sprites, line->name, caption.role,
                             vec(row.x + 1.3 * COLUMN, row.y + 20), ROW, &page->piece);
        place.x += 4 * COLUMN;
    } else if (line->name) {
        put_text(page, place, ink(page, ROLE_FAINT), line->name);
        place.x += (1 + int_max(name_columns, utf8_width(line->name))) * COLUMN;
    }
    caption.text[utf8_fit(caption.text, (row.x + row.width - place.x) / COLUMN)] = '\0';
    if (line->kind != LINE_ALERT) {
        put_caption(page, place, &caption);
        return caption.text[0] || line->name ? ROW : ROW / 2;
    }
    put_bar(page, (Rect){row.x, row.y + 2, (utf8_width(caption.text) + 1) * COLUMN, ROW - 6},
            caption.role);
    put_text(page, (TextPlace){row.x + COLUMN / 2, place.y, "b"}, page->theme.background,
             caption.text);
    return ROW;
}

/* A minor line that is left out keeps its room, so that the others stay where they are. */
static void place_panel(Page *page, Rect area, const Panel *panel, bool at_rest)
{
    const int bottom = area.y + area.height;
    for (int i = 0; i < panel->count && area.y + ROW <= bottom; i++) {
        const int height = put_line(page, area, &panel->lines[i], i == 0);
        area.y += panel->lines[i].kind == LINE_TEXT ? ROW : height;
        if (panel->lines[i].minor && !at_rest)
            buffer_truncate(&page->piece, 0);
        place_piece(page, PLANE_PAGE);
    }
    const int footer_rows = 1 + (utf8_width(panel->footer.text) > area.width / COLUMN);
    if (area.y + footer_rows * ROW <= bottom)
        put_paragraph(page, (TextPlace){area.x, bottom - (footer_rows - 1) * ROW - 8},
                      area.width / COLUMN, &panel->footer);
    place_piece(page, PLANE_PAGE);
}

/* A result lies at the end of the arena that is further from what happened. */
static void place_banner(Page *page, const Scene *scene)
{
    const int headline_height = scene->headline[0] ? HEADLINE_SIZE + 8 : 0;
    char headline[SCENE_TEXT_SIZE] = "";
    int width = utf8_width(scene->headline) * COLUMN * HEADLINE_SIZE / FONT_SIZE;
    for (const char *c = scene->headline; *c; c++) /* large letters have a star for an asterisk */
        utf8_append(headline, sizeof headline, *c == '*' ? "★" : "%c", *c);
    for (int i = 0; i < scene->banner_count; i++)
        width = int_max(width, utf8_width(scene->banner[i].text) * COLUMN);
    Rect box = {.width = width + 3 * MARGIN,
                .height = scene->banner_count * ROW + headline_height + 44};
    const int inset = scene->headline[0] ? int_max(0, ARENA - 2 * box.height) / 4 : MARGIN;
    box.x = (ARENA - box.width) / 2;
    box.y = scene->focus.y > 0.5 ? ARENA - inset - box.height : inset;
    put_plate(page, box, scene->banner[0].role, 3);
    put_text(page, (TextPlace){ARENA / 2, box.y + ROW + headline_height, "m b", HEADLINE_SIZE},
             ink(page, scene->banner[0].role), headline);
    for (int i = 0; i < scene->banner_count; i++)
        put_caption(page,
                    (TextPlace){ARENA / 2,
                                box.y + 12 + (i + 1) * ROW + (i > 0 ? headline_height : 0),
                                i > 0 ? "m" : "m b"},
                    &scene->banner[i]);
    place_piece(page, PLANE_BANNER);
}

static void place_frame(Page *page, const Scene *scene)
{
    static const char *const strokes[] = {
        [EDGES_PLAIN] = "stroke-width=\"3\"",
        [EDGES_OPEN] = "stroke-width=\"3\" stroke-dasharray=\"8 14\"",
        [EDGES_WALLS] = "stroke-width=\"10\"",
        [EDGES_MIRRORS] = "stroke-width=\"12\" stroke-dasharray=\"60 4\" stroke-opacity=\".7\"",
    };
    const Role place = backdrop_role(scene);
    begin_box(page, rect_grown((Rect){0, 0, ARENA, ARENA}, 2), 8);
    buffer_printf(&page->piece, " fill=\"#%06x\" fill-opacity=\"%s\" stroke=\"#%06x\" %s/>",
                  ink(page, place), place == ROLE_FAINT ? "0" : ".05",
                  ink(page, scene->frame == ROLE_FAINT ? place : scene->frame),
                  strokes[scene->edges]);
    place_piece(page, PLANE_PAGE);
}

static void put_card(Page *page, Rect box, const Card *card)
{
    const int middle = box.x + box.width / 2;
    const int bottom = box.y + box.height - 2 * ROW;
    Rect row = {box.x + MARGIN, box.y + EMBLEM_SIZE + 2 * ROW, box.width - 2 * MARGIN};
    put_plate(page, box, card->name.role, 2);
    put_caption(page, (TextPlace){middle, box.y + ROW + 4, "m"}, &card->kind);
    sprites_write_figure(&page->sprites, card->emblem, card->name.role,
                         vec(middle, box.y + 40 + EMBLEM_SIZE / 2.0), EMBLEM_SIZE, &page->piece);
    put_caption(page, (TextPlace){middle, row.y - 24, "m b", 40}, &card->name);
    for (int i = 0; i < card->text.count && row.y <= bottom; i++)
        row.y += put_line(page, row, &card->text.lines[i], false);
    put_caption(page, (TextPlace){middle, box.y + box.height - 24, "m b"}, &card->text.footer);
}

/* The cards hide the arena's stars. */
static void place_cards(Page *page, const Scene *scene)
{
    const CardChoice *choice = &scene->choice;
    const int pitch = CARD_WIDTH + MARGIN;
    TextPlace remark = {ARENA / 2, CARD_TOP + CARD_HEIGHT + ROW + 16, "m"};
    begin_box(page, rect_grown((Rect){0, 0, ARENA, ARENA}, 2), 0);
    buffer_printf(&page->piece, " fill=\"#%06x\"/>", (unsigned)page->theme.background);
    for (int i = 0; i < choice->count; i++) {
        const Rect box = {(ARENA - choice->count * pitch + MARGIN) / 2 + i * pitch, CARD_TOP,
                          CARD_WIDTH, CARD_HEIGHT};
        put_card(page, box, &choice->cards[i]);
    }
    place_piece(page, PLANE_PAGE);
    const Card *pointed = &choice->cards[choice->pointed];
    begin_box(page,
              (Rect){(ARENA - choice->count * pitch + MARGIN) / 2 + choice->pointed * pitch,
                     CARD_TOP, CARD_WIDTH, CARD_HEIGHT},
              18);
    buffer_printf(&page->piece,
                  " fill=\"#%06x\" fill-opacity=\".1\" stroke=\"#%06x\" stroke-width=\"10\"/>",
                  ink(page, pointed->name.role), ink(page, pointed->name.role));
    for (int i = 0; i < choice->remark_count && remark.y < ARENA; i++)
        remark.y += put_paragraph(page, remark, PAGE_WIDTH / COLUMN - 4, &choice->remarks[i]);
    put_caption(page, (TextPlace){MARGIN - SIDE, -28}, &scene->left.brief);
    put_caption(page, (TextPlace){ARENA + SIDE - MARGIN, -28, "e"}, &scene->right.brief);
    place_piece(page, PLANE_BANNER);
}

static void place_scene(Page *page, const Scene *scene, const Effects *effects)
{
    const bool at_rest = scene->at_rest || scene->banner_count > 0;
    const int width = SIDE - 2 * MARGIN;
    put_caption(page, (TextPlace){ARENA / 2, -28, "m b", 34}, &scene->title);
    place_piece(page, PLANE_PAGE);
    if (scene->banner_count > 0)
        place_banner(page, scene);
    if (scene->choice.count > 0) {
        place_cards(page, scene);
        return;
    }
    place_frame(page, scene);
    place_panel(page, (Rect){MARGIN - SIDE, 0, width, ARENA}, &scene->left, at_rest);
    place_panel(page, (Rect){ARENA + MARGIN, 0, width, ARENA}, &scene->right, at_rest);
    sprites_place(&page->sprites, scene, effects);
}

static void put_space(Page *page)
{
    static const Vec middles[THEME_NEBULAE] = {{0.2, 0.25}, {0.85, 0.8}};
    Buffer *out = &page->piece;
    Rng rng = {1};
    for (int i = 0; i < THEME_NEBULAE; i++) {
        const unsigned color = page->theme.nebulae[i];
        buffer_printf(out,
                      "<radialGradient id=\"n%d\" cx=\"%g\" cy=\"%g\" r=\".75\">"
                      "<stop stop-color=\"#%06x\"/><stop offset=\"1\" stop-color=\"#%06x\" "
                      "stop-opacity=\"0\"/></radialGradient>\n",
                      i, middles[i].x, middles[i].y, color, color);
        begin_box(page, (Rect){0, 0, ARENA, ARENA}, 0);
        buffer_printf(out, " fill=\"url(#n%d)\"/>\n", i);
    }
    buffer_printf(out, "<path class=\"l\" stroke=\"#%06x\" stroke-width=\"3\" opacity=\".6\" d=\"",
                  ink(page, ROLE_FAINT));
    for (int i = 0; i < STARS; i++) {
        const Vec star = rng_point(&rng, 4, ARENA - 4);
        buffer_printf(out, "M%.0f %.0fh0", star.x, star.y);
    }
    buffer_put(out, "\"/>\n");
}

/* Writes what never changes, and a line that shows how far the film has come. */
static void put_surroundings(Page *page, const Film *film, const char *title)
{
    Buffer *out = &page->piece;
    buffer_printf(out, "<clipPath id=\"arena\"><rect width=\"%d\" height=\"%d\"/></clipPath>\n",
                  ARENA, ARENA);
    sprites_write_gradients(&page->sprites, out);
    begin_box(page, (Rect){-SIDE, -HEAD, PAGE_WIDTH, PAGE_HEIGHT}, 24);
    buffer_printf(out, " fill=\"#%06x\"/>\n", (unsigned)page->theme.background);
    if (!page->sprites.lean)
        put_space(page);
    put_text(page, (TextPlace){MARGIN - SIDE, ARENA + 60, "b", 26}, ink(page, ROLE_FAINT),
             "spaceballs");
    put_text(page, (TextPlace){ARENA / 2, ARENA + 60, "m", 26}, ink(page, ROLE_FAINT), title);
    buffer_printf(out,
                  "\n<rect y=\"%d\" height=\"4\" fill=\"#%06x\"><animate attributeName=\"width\" "
                  "values=\"0;%d\" begin=\"t.begin\" dur=\"%.7g\"/></rect>\n",
                  ARENA + 16, ink(page, ROLE_ACCENT), ARENA, (double)film->ticks * TICK_SECONDS);
}

static void write_document(Page *page, const Film *film, Buffer *out)
{
    const int width = film->app.width * PIXELS_PER_COLUMN;
    char title[SCENE_TEXT_SIZE];
    film_title(film, title);
    put_surroundings(page, film, title);
    buffer_printf(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
        "viewBox=\"%d %d %d %d\" role=\"img\" font-size=\"%d\" stroke-linejoin=\"round\">\n<title>",
        width, width * PAGE_HEIGHT / PAGE_WIDTH, -SIDE, -HEAD, PAGE_WIDTH, PAGE_HEIGHT, FONT_SIZE);
    sprites_write_escaped(title, out);
    buffer_printf(out, "</title>\n<style>%s</style>\n%s", STYLE, buffer_text(&page->piece));
    animation_write(page->sprites.animation, film->ticks, out);
    buffer_put(out, "</svg>\n");
    out->failed = out->failed || page->piece.failed;
}

/* A page may be of any colour, so a theme with no background gets the default one's. */
static Theme with_background(const Theme *theme)
{
    Theme painted = *theme;
    Theme usual;
    theme_reset(&usual);
    if (painted.background == THEME_NONE)
        painted.background = usual.background;
    return painted;
}

void svg_write(Film *film, bool lean, Buffer *out)
{
    Page *page = calloc(1, sizeof *page);
    Animation *animation = animation_new();
    out->failed = !page || !animation;
    if (page && animation) {
        page->theme = with_background(&film->app.theme);
        page->sprites.animation = animation;
        page->sprites.theme = &page->theme;
        page->sprites.lean = lean;
        for (long tick = 0; animation_size(animation) <= FILM_MAX_BYTES && film_show(film, tick);
             tick += FRAME_TICKS) {
            place_scene(page, &film->app.scene, &film->playback.live.effects);
            animation_end_frame(animation, tick);
        }
        write_document(page, film, out);
        buffer_free(&page->piece);
    }
    animation_free(animation);
    free(page);
}
