#include "ui/picture/panel.h"

#include "text/utf8.h"
#include "ui/picture/lettering.h"

enum { NAME_COLUMNS = 6, METER_COLUMNS = 13, ROWS_FOR_GAPS = 17, ROWS_FOR_NUMBERS = 20 };

static void draw_text(Canvas *canvas, Rect line, const PanelLine *text, Style style)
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

/* Returns the rows that it takes. */
static int draw_number(Canvas *canvas, Rect line, const PanelLine *number, bool roomy)
{
    const Role role = number->caption.role;
    const Rect box = {line.x, line.y + 1, line.width, roomy ? LETTERING_ROWS : 0};
    PanelLine small = *number;
    scene_caption(&small.caption, role, "%d", number->number);
    if (!lettering_draw(canvas, box, role, small.caption.text, false)) {
        draw_text(canvas, line, &small, STYLE_NORMAL);
        return 1;
    }
    const int indent = lettering_of(small.caption.text).width + 2;
    canvas_text(canvas, line.x, line.y, line.width, pen(ROLE_FAINT), number->name);
    canvas_text(canvas, box.x + indent, box.y + 1, box.width - indent, pen(ROLE_FUEL),
                number->caption.text);
    return 1 + LETTERING_ROWS;
}

void panel_draw(Canvas *canvas, Rect area, const Panel *panel, const Hints *hints)
{
    const Caption *footer = &panel->footer;
    const int bottom = area.y + area.height;
    Rect row = {area.x, area.y, area.width, 1};
    for (const PanelLine *line = panel->lines; line < panel->lines + panel->count && row.y < bottom;
         line++) {
        if (line->kind == LINE_NUMBER) {
            row.y += draw_number(canvas, row, line, area.height >= ROWS_FOR_NUMBERS);
        } else if (line->kind == LINE_METER && area.height >= ROWS_FOR_GAPS) {
            draw_meter(canvas, row, line);
            row.y++;
        } else if (line->caption.text[0] || area.height >= ROWS_FOR_GAPS) {
            const Style usual = line == panel->lines ? STYLE_BOLD : STYLE_NORMAL;
            draw_text(canvas, row, line, line->kind == LINE_ALERT ? STYLE_REVERSE : usual);
            row.y++;
        }
    }
    /* A footer that is too long goes on in the row below, beside the frame's corner. */
    const int footer_rows = footer->text[0] ? 1 + (utf8_length(footer->text) > area.width) : 0;
    if (bottom - footer_rows >= row.y)
        canvas_paragraph(canvas, (Rect){area.x, bottom - footer_rows, area.width, footer_rows + 1},
                         pen(footer->role), footer->text);
    const int below = footer_rows + (footer_rows > 0 && area.height >= ROWS_FOR_NUMBERS);
    hints_draw_column(canvas, (Rect){area.x, row.y + 1, area.width, bottom - below - row.y - 1},
                      hints);
}
