#include "ui/picture/log_pane.h"

#include "text/utf8.h"
#include "ui/picture/banner.h"

/* The log has this many columns, or in a narrow window this share of them. */
enum { LOG_COLUMNS = 32, LOG_PERCENT = 42 };

enum { TICK_COLUMNS = 4, GUTTER_COLUMNS = TICK_COLUMNS + 2, HINT_ROWS = 2 };

/* The seats are listed in two columns, if each can be this wide and the window this high. */
enum { MIN_SEAT_COLUMNS = 12, MIN_ROWS_FOR_SEATS = 18 };

enum { ROW_TEXT_SIZE = NOTES_LINE_SIZE + SCENE_TEXT_SIZE, AUTHOR_COLUMNS = 10 };

/* Returns the area left of the log. It is sized for cells of the usual shape, so that no shape of
 * cell leaves text less room. */
static Rect game_area(int width, int height)
{
    const int log = int_min(LOG_COLUMNS, width * LOG_PERCENT / 100);
    const Rect area =
        game_layout_square((Rect){1, 1, width - log - 3, height - 2}, USUAL_CELL_ASPECT);
    return (Rect){1, 1, area.width, height - 2};
}

Rect log_pane_arena(int width, int height, double cell_aspect)
{
    return game_layout_square(game_area(width, height), cell_aspect);
}

/* A log is often columns of numbers, so a line wraps at the margin and not between words. */
static const char *next_row(const char *text, Rect area)
{
    return text + int_max(utf8_fit(text, area.width), *text != '\0');
}

static int rows_for(const char *text, Rect area)
{
    int rows = 1;
    for (const char *rest = next_row(text, area); *rest; rest = next_row(rest, area))
        rows++;
    return rows;
}

static void draw_text(Canvas *canvas, Rect area, int y, const char *text, Role role)
{
    for (; *text; text = next_row(text, area), y++)
        if (y >= area.y)
            canvas_text(canvas, area.x, y, area.width, pen(role), text);
}

/* Writes a line of the log as it shows, and returns false if it does not. Where the lines of a
 * crowd are mixed, colour alone would not tell them apart. */
static bool word_line(const LogPane *pane, const LogLine *line, char text[ROW_TEXT_SIZE])
{
    const char *name = pane->seats[line->seat].name;
    if (pane->followed == NO_SEAT && pane->seat_count > 1 && !pane->briefs_name_seats)
        utf8_format(text, ROW_TEXT_SIZE, "%.*s: %s", utf8_fit(name, AUTHOR_COLUMNS), name,
                    line->text);
    else
        utf8_format(text, ROW_TEXT_SIZE, "%s", line->text);
    return pane->followed == NO_SEAT || pane->followed == line->seat;
}

/* The newest line is the lowest, and the lines of the current tick stand out. Returns false if
 * there are no lines. */
static bool draw_lines(Canvas *canvas, Rect area, const LogPane *pane)
{
    const Notes *notes = pane->notes;
    char text[ROW_TEXT_SIZE];
    utf8_format(text, sizeof text, "%*d", TICK_COLUMNS, notes->tick);
    const int digits = utf8_width(text);
    const Rect margin = {area.x + digits + 2, area.y, area.width - digits - 2, area.height};
    long first = notes->line_count;
    int rows = 0;
    while (first > 0 && first > notes->line_count - NOTES_LINES && rows < area.height)
        if (word_line(pane, notes_line(notes, --first), text))
            rows += rows_for(text, margin);
    for (int y = area.y + int_min(0, area.height - rows); first < notes->line_count; first++) {
        const LogLine *line = notes_line(notes, first);
        const bool current = first >= notes->first_line;
        char gutter[SCENE_WORD_SIZE];
        if (!word_line(pane, line, text))
            continue;
        utf8_format(gutter, sizeof gutter, "%*d%s", digits, line->tick,
                    line->seat && pane->briefs_name_seats ? "○" : "●");
        if (y >= area.y)
            canvas_text(canvas, area.x, y, margin.x - area.x,
                        (Pen){pane->seats[line->seat].role, current ? STYLE_BOLD : STYLE_NORMAL},
                        gutter);
        draw_text(canvas, margin, y, text, current ? ROLE_PLAIN : ROLE_FAINT);
        y += rows_for(text, margin);
    }
    return rows > 0;
}

/* Lists the seats with their points, in two columns. Returns the rows that they take. */
static int draw_seats(Canvas *canvas, Rect area, const LogPane *pane)
{
    const int rows = (pane->seat_count + 1) / 2;
    const int width = area.width / 2;
    for (int i = 0; i < pane->seat_count; i++) {
        const LogSeat *seat = &pane->seats[i];
        char text[SCENE_TEXT_SIZE];
        if (seat->gone)
            utf8_format(text, sizeof text, "out %s", seat->name);
        else
            utf8_format(text, sizeof text, "%3d %s", seat->points, seat->name);
        canvas_text(canvas, area.x + i / rows * width, area.y + i % rows, width - 1,
                    (Pen){seat->role, i == pane->followed ? STYLE_REVERSE : STYLE_NORMAL}, text);
    }
    return rows;
}

/* Draws how the game stands, and returns the rows that this takes. */
static int draw_heading(Canvas *canvas, Rect area, const Scene *scene, const LogPane *pane)
{
    const Caption *left = &scene->left.brief;
    const Caption *right = &scene->right.brief;
    canvas_text(canvas, area.x, area.y, area.width, bold(left->role), left->text);
    if (pane->seat_count > 1 && !pane->briefs_name_seats && area.width >= 2 * MIN_SEAT_COLUMNS &&
        area.height >= MIN_ROWS_FOR_SEATS)
        return 1 + draw_seats(canvas, (Rect){area.x, area.y + 1, area.width}, pane);
    canvas_text(canvas, area.x, area.y + 1, area.width, bold(right->role), right->text);
    return 2;
}

/* Draws the rules above and below the log. The upper one says whose log it is. */
static void draw_rules(Canvas *canvas, Rect body, const LogPane *pane)
{
    const Rect above = {body.x, body.y - 1, body.width, 1};
    for (int x = body.x; x < body.x + body.width; x++) {
        canvas_put(canvas, x, above.y, pen(ROLE_FAINT), U'─');
        canvas_put(canvas, x, body.y + body.height, pen(ROLE_FAINT), U'─');
    }
    if (pane->followed != NO_SEAT)
        canvas_title(canvas, above, bold(pane->seats[pane->followed].role),
                     pane->seats[pane->followed].name);
    else if (!pane->briefs_name_seats)
        canvas_title(canvas, above, bold(ROLE_PLAIN), "all pilots");
}

/* A banner that is wider than the arena would run into the log, and so is wrapped. */
static void draw_arena(Canvas *canvas, Rect arena, const Scene *scene)
{
    if (scene->banner_count == 0 || banner_suits_panel(scene, arena.width)) {
        game_layout_draw_arena(canvas, arena, scene);
        return;
    }
    const int rows = int_min(banner_rows_in_panel(scene, arena.width), arena.height);
    game_layout_draw_bare_arena(canvas, arena, scene);
    banner_draw_in_panel(canvas, (Rect){arena.x, arena.y, arena.width, rows}, scene);
}

void log_pane_draw(Canvas *canvas, const Scene *scene, const LayoutHints *hints,
                   const LogPane *pane)
{
    const Rect arena = log_pane_arena(canvas->width, canvas->height, canvas->look->cell_aspect);
    const Rect game = game_area(canvas->width, canvas->height);
    const int x = game.x + game.width + 2;
    const int width = canvas->width - x;
    draw_arena(canvas, arena, scene);
    game_layout_draw_bar(canvas, (Rect){game.x, arena.y + arena.height, game.width, 1}, scene,
                         &hints->bar);
    const int top = 1 + draw_heading(canvas, (Rect){x, 0, width, canvas->height}, scene, pane);
    const Rect body = {x, top, width, canvas->height - top - HINT_ROWS};
    draw_rules(canvas, body, pane);
    if (!pane->notes || width <= GUTTER_COLUMNS || !draw_lines(canvas, body, pane))
        canvas_paragraph(canvas, body, pen(ROLE_FAINT),
                         "What a pilot program writes to standard error shows here.");
    hints_draw_bar(canvas, (Rect){x, canvas->height - 1, width, 1}, &hints->left);
}
