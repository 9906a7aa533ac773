#include "ui/picture/log_pane.h"

#include "text/utf8.h"

/* The log has this many columns, or in a narrow window this share of them. */
enum { LOG_COLUMNS = 32, LOG_PERCENT = 42 };

enum { TICK_COLUMNS = 4, GUTTER_COLUMNS = TICK_COLUMNS + 2, HEADING_ROWS = 3, HINT_ROWS = 2 };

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

static int rows_for(const LogLine *line, Rect area)
{
    int rows = 1;
    for (const char *rest = next_row(line->text, area); *rest; rest = next_row(rest, area))
        rows++;
    return rows;
}

static void draw_text(Canvas *canvas, Rect area, int y, const char *text, Role role)
{
    for (; *text; text = next_row(text, area), y++)
        if (y >= area.y)
            canvas_text(canvas, area.x, y, area.width, pen(role), text);
}

/* The newest line is the lowest, and the lines of the current tick stand out. */
static void draw_lines(Canvas *canvas, Rect area, const Notes *notes, const Role *roles)
{
    const Rect text = {area.x + GUTTER_COLUMNS, area.y, area.width - GUTTER_COLUMNS, area.height};
    long first = notes->line_count;
    int rows = 0;
    while (first > 0 && first > notes->line_count - NOTES_LINES && rows < area.height)
        rows += rows_for(notes_line(notes, --first), text);
    for (int y = area.y + int_min(0, area.height - rows); first < notes->line_count; first++) {
        const LogLine *line = notes_line(notes, first);
        const bool current = first >= notes->first_line;
        char gutter[SCENE_WORD_SIZE];
        utf8_format(gutter, sizeof gutter, "%*d%s", TICK_COLUMNS, line->tick,
                    line->seat ? "○" : "●");
        if (y >= area.y)
            canvas_text(canvas, area.x, y, GUTTER_COLUMNS,
                        (Pen){roles[line->seat], current ? STYLE_BOLD : STYLE_NORMAL}, gutter);
        draw_text(canvas, text, y, line->text, current ? ROLE_PLAIN : ROLE_FAINT);
        y += rows_for(line, text);
    }
}

void log_pane_draw(Canvas *canvas, const Scene *scene, const LayoutHints *hints, const Notes *notes,
                   const Role *roles)
{
    const Rect arena = log_pane_arena(canvas->width, canvas->height, canvas->look->cell_aspect);
    const Rect game = game_area(canvas->width, canvas->height);
    const int x = game.x + game.width + 2;
    const int width = canvas->width - x;
    const Rect body = {x, HEADING_ROWS, width, canvas->height - HEADING_ROWS - HINT_ROWS};
    game_layout_draw_arena(canvas, arena, scene);
    game_layout_draw_bar(canvas, (Rect){game.x, arena.y + arena.height, game.width, 1}, scene,
                         &hints->bar);
    canvas_text(canvas, x, 0, width, bold(scene->left.brief.role), scene->left.brief.text);
    canvas_text(canvas, x, 1, width, bold(scene->right.brief.role), scene->right.brief.text);
    for (int column = x; column < canvas->width; column++) {
        canvas_put(canvas, column, body.y - 1, pen(ROLE_FAINT), U'─');
        canvas_put(canvas, column, body.y + body.height, pen(ROLE_FAINT), U'─');
    }
    if (notes && notes->line_count > 0 && width > GUTTER_COLUMNS)
        draw_lines(canvas, body, notes, roles);
    else
        canvas_paragraph(canvas, body, pen(ROLE_FAINT),
                         "What a pilot program writes to standard error shows here.");
    hints_draw_bar(canvas, (Rect){x, canvas->height - 1, width, 1}, &hints->left);
}
