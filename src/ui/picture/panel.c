#include "ui/picture/panel.h"

#include "text/utf8.h"
#include "ui/picture/figures.h"
#include "ui/picture/lettering.h"

enum {
    NAME_COLUMNS = 6, /* the least that a value's name takes, so that values line up */
    METER_COLUMNS = 13,
    ICON_COLUMNS = 3,
    MIN_ROWS_FOR_GAPS = 17, /* a panel with fewer rows leaves out its gaps and meters */
    MIN_PROSE_COLUMNS = 9,
    AMPLE_ROWS = 1000,
};

static void draw_panel_text(Canvas *canvas, Rect line, const PanelLine *text, Style style)
{
    int indent = 0;
    if (text->name)
        indent = 1 + int_max(NAME_COLUMNS, canvas_text(canvas, line.x, line.y, line.width,
                                                       pen(ROLE_FAINT), text->name));
    canvas_text(canvas, line.x + indent, line.y, line.width - indent,
                (Pen){text->caption.role, style}, text->caption.text);
}

static void draw_meter(Canvas *canvas, Rect line, const PanelLine *meter)
{
    const int columns = int_min(METER_COLUMNS, line.width);
    const int filled = (int)(meter->share * columns + 0.5);
    for (int x = 0; x < columns; x++)
        canvas_put(canvas, line.x + x, line.y, pen(x < filled ? meter->caption.role : ROLE_FAINT),
                   x < filled ? U'━' : U'─');
}

/* Draws a number, in large digits if `large` and they fit. Returns the rows that it takes. */
static int draw_number(Canvas *canvas, Rect line, const PanelLine *number, bool large)
{
    const Role role = number->caption.role;
    const Rect box = {line.x, line.y + 1, line.width, large ? LETTERING_ROWS : 0};
    const int columns = lettering_draw_number(canvas, box, role, number->number);
    if (columns == 0) {
        PanelLine small = *number;
        scene_caption(&small.caption, role, "%d", number->number);
        draw_panel_text(canvas, line, &small, STYLE_BOLD);
        return 1;
    }
    const int indent = columns + 2;
    canvas_text(canvas, line.x, line.y, line.width, pen(ROLE_FAINT), number->name);
    canvas_text(canvas, box.x + indent, box.y + 1, box.width - indent, pen(ROLE_FUEL),
                number->caption.text);
    return 1 + LETTERING_ROWS;
}

/* Draws the line at the top of `rest`, and returns the rows that it takes. */
static int draw_line(Canvas *canvas, Rect rest, const PanelLine *line, Style style,
                     int panel_height)
{
    const Caption *caption = &line->caption;
    if (line->kind == LINE_NUMBER)
        return draw_number(canvas, rest, line, panel_height >= MIN_ROWS_FOR_NUMBERS);
    if (line->kind == LINE_PROSE)
        return canvas_paragraph(canvas, rest, pen(caption->role), caption->text);
    if (!caption->text[0] && panel_height < MIN_ROWS_FOR_GAPS)
        return 0;
    if (line->kind == LINE_METER) {
        draw_meter(canvas, rest, line);
    } else if (line->kind == LINE_LEGEND) {
        figures_draw_in(canvas, (Rect){rest.x, rest.y, ICON_COLUMNS, 1}, caption->role, line->name);
        canvas_text(canvas, rest.x + ICON_COLUMNS + 1, rest.y, rest.width - ICON_COLUMNS - 1,
                    pen(caption->role), caption->text);
    } else {
        draw_panel_text(canvas, rest, line, line->kind == LINE_ALERT ? STYLE_REVERSE : style);
    }
    return 1;
}

Rect panel_draw(Canvas *canvas, Rect area, const Panel *panel, PanelManner manner)
{
    const int bottom = area.y + area.height;
    const bool plain = manner >= PANEL_PLAIN;
    const int height = manner == PANEL_PLAIN ? AMPLE_ROWS : plain ? 0 : area.height;
    Canvas nowhere = {canvas->look};
    int y = area.y;
    int end = area.y;
    for (int i = 0; i < panel->count && y < bottom; i++) {
        const PanelLine *line = &panel->lines[i];
        const bool shown = manner != PANEL_IN_PLAY || !line->minor;
        y += draw_line(shown ? canvas : &nowhere, (Rect){area.x, y, area.width, bottom - y}, line,
                       i > 0 || plain ? STYLE_NORMAL : STYLE_BOLD, height);
        if (line->kind != LINE_TEXT || line->caption.text[0])
            end = y;
    }
    return (Rect){area.x, end, area.width, bottom - end};
}

int panel_rows(const Look *look, int width, const Panel *panel, PanelManner manner)
{
    return panel_draw(&(Canvas){look}, (Rect){0, 0, width, AMPLE_ROWS}, panel, manner).y;
}

void panel_draw_briefs(Canvas *canvas, Rect line, const Scene *scene)
{
    const Caption *left = &scene->left.brief;
    const Caption *right = &scene->right.brief;
    const int used = canvas_text(canvas, line.x, line.y, line.width, pen(left->role), left->text);
    const int length = int_min(utf8_width(right->text), line.width - used - 1);
    const Caption *footer = &scene->left.footer;
    const Rect between = {line.x + used + 1, line.y, line.width - used - length - 2, 1};
    canvas_text(canvas, line.x + line.width - length, line.y, length, pen(right->role),
                right->text);
    if (utf8_width(footer->text) <= between.width)
        canvas_centre(canvas, between, pen(footer->role), footer->text);
}

/* Draws the paragraph at the top of the margin, and shortens that. Returns false if it does not
 * fit. */
static bool add_to_margin(Canvas *canvas, Rect *margin, const Caption *prose)
{
    const Pen ink = pen(prose->role);
    const int rows = canvas_paragraph(canvas, (Rect){.width = margin->width}, ink, prose->text);
    if (rows > margin->height || margin->width < MIN_PROSE_COLUMNS)
        return false;
    canvas_paragraph(canvas, *margin, ink, prose->text);
    margin->y += rows;
    margin->height -= rows;
    return true;
}

void panel_draw_prose(Canvas *canvas, Rect first, Rect second, const Scene *scene)
{
    for (int side = 0; side < 2; side++) {
        const Panel *panel = side ? &scene->right : &scene->left;
        for (const PanelLine *line = panel->lines; line < panel->lines + panel->count; line++)
            if (line->kind == LINE_PROSE && !add_to_margin(canvas, &first, &line->caption) &&
                add_to_margin(canvas, &second, &line->caption))
                first.height = 0;
    }
}
