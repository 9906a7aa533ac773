#include "ui/picture/pages.h"

#include "text/utf8.h"
#include "ui/picture/backdrop.h"
#include "ui/picture/figures.h"
#include "ui/picture/panel.h"

enum {
    MIN_CARD_WIDTH = 24,
    MAX_CARD_WIDTH = 38,
    CARD_HEIGHT = 16,
    MIN_EMBLEM_ROWS = 3,
    MAX_EMBLEM_ROWS = 5,
    NAME_ROWS = 2,  /* with the gap below it */
    HEAD_ROWS = 3,  /* the summaries, a gap and the question */
    PAGE_ROWS = 24, /* a taller window has the page in its middle */
    PAGE_WIDTH = 100,
    NOTE_NAME_COLUMNS = 14,
};

static void draw_name(Canvas *canvas, Rect line, const Card *card, bool pointed)
{
    const bool symbols = canvas->look->charset == CHARSET_ALL;
    const Pen ink = {card->name.role, pointed ? STYLE_REVERSE : STYLE_BOLD};
    canvas_strip(canvas, line, ink, card->name.text);
    if (!pointed || utf8_width(card->name.text) + 2 > line.width)
        return;
    const int margin = int_max((line.width - utf8_width(card->name.text)) / 2 - 2, 0);
    canvas_put(canvas, line.x + margin, line.y, ink, symbols ? U'►' : '>');
    canvas_put(canvas, line.x + int_min(margin + utf8_width(card->name.text) + 3, line.width - 1),
               line.y, ink, symbols ? U'◄' : '<');
}

static void draw_box(Canvas *canvas, Rect box, const Card *card, Role frame)
{
    const Caption *footer = &card->text.footer;
    canvas_frame(canvas, box, frame);
    canvas_title(canvas, box, pen(card->kind.role), card->kind.text);
    if (footer->text[0])
        canvas_title(canvas, (Rect){box.x, box.y + box.height - 1, box.width, 1},
                     bold(footer->role), footer->text);
}

/* Returns the rows that the longest of the cards' texts takes. */
static int text_rows(const Canvas *canvas, const CardChoice *choice, int width, PanelManner manner)
{
    int rows = 0;
    for (int i = 0; i < choice->count; i++)
        rows = int_max(rows, panel_rows(canvas->look, width, &choice->cards[i].text, manner));
    return rows;
}

/* Returns the rows that the cards take. Long texts lose their gaps, and then their emblems. */
static int draw_side_by_side(Canvas *canvas, Rect area, const CardChoice *choice)
{
    const int width = int_min(area.width / choice->count, MAX_CARD_WIDTH);
    const int gap =
        int_min((area.width - width * choice->count) / int_max(choice->count - 1, 1), 2);
    const int left = area.x + (area.width - (width + gap) * choice->count + gap) / 2;
    const int room = CARD_HEIGHT - 2 - NAME_ROWS;
    const bool has_gaps =
        room - text_rows(canvas, choice, width - 4, PANEL_PLAIN) > MIN_EMBLEM_ROWS;
    const PanelManner manner = has_gaps ? PANEL_PLAIN : PANEL_TIGHT;
    const int emblem_rows =
        int_clamp(room - text_rows(canvas, choice, width - 4, manner), 0, MAX_EMBLEM_ROWS);
    for (int i = 0; i < choice->count; i++) {
        const Card *card = &choice->cards[i];
        const Rect box = {left + i * (width + gap), area.y, width, CARD_HEIGHT};
        const Rect name = {box.x + 1, box.y + 1 + emblem_rows, width - 2, 1};
        draw_box(canvas, box, card, card->name.role);
        if (emblem_rows >= MIN_EMBLEM_ROWS)
            figures_draw_in(canvas, (Rect){name.x, box.y + 1, name.width, emblem_rows},
                            card->name.role, card->emblem);
        draw_name(canvas, name, card, i == choice->pointed);
        panel_draw(canvas, (Rect){box.x + 2, name.y + NAME_ROWS, width - 4, room - emblem_rows},
                   &card->text, manner);
    }
    return CARD_HEIGHT;
}

/* Draws the names as tabs, and the pointed card below them. Returns the rows that this takes. */
static int draw_as_tabs(Canvas *canvas, Rect area, const CardChoice *choice)
{
    const int width = area.width / choice->count;
    const int rows = text_rows(canvas, choice, area.width - 4, PANEL_TIGHT);
    const Rect box = {area.x, area.y + 1, area.width, int_min(rows + 2, area.height - 1)};
    const Card *card = &choice->cards[choice->pointed];
    for (int i = 0; i < choice->count; i++)
        draw_name(canvas, (Rect){area.x + i * width, area.y, width, 1}, &choice->cards[i],
                  i == choice->pointed);
    draw_box(canvas, box, card, ROLE_FAINT);
    panel_draw(canvas, (Rect){box.x + 2, box.y + 1, box.width - 4, box.height - 2}, &card->text,
               PANEL_TIGHT);
    return 1 + box.height;
}

/* Draws as many whole remarks as fit, each centred. */
static void draw_remarks(Canvas *canvas, Rect area, const CardChoice *choice)
{
    for (int i = 0; i < choice->remark_count; i++) {
        const Caption *remark = &choice->remarks[i];
        const Pen ink = pen(remark->role);
        const int rows = canvas_paragraph(canvas, (Rect){.width = area.width}, ink, remark->text);
        if (rows > area.height)
            return;
        canvas_strip(canvas, (Rect){area.x, area.y, area.width, rows}, ink, remark->text);
        area.y += rows;
        area.height -= rows;
    }
}

void pages_draw_cards(Canvas *canvas, const Scene *scene, const Hints *hints)
{
    const CardChoice *choice = &scene->choice;
    Rect page = {0, 0, int_min(canvas->width, PAGE_WIDTH), int_min(canvas->height, PAGE_ROWS)};
    page.x = (canvas->width - page.width) / 2;
    page.y = (canvas->height - page.height) / 2;
    const bool roomy =
        page.width >= MIN_CARD_WIDTH * choice->count && page.height > HEAD_ROWS + CARD_HEIGHT + 1;
    const int head_rows = HEAD_ROWS - (page.height < PAGE_ROWS);
    const Rect body = {page.x, page.y + head_rows, page.width, page.height - head_rows - 1};
    const Rect bar = {page.x, page.y + page.height - 1, page.width, 1};
    canvas_fill(canvas, (Rect){0, 0, canvas->width, canvas->height},
                canvas->look->palette.background);
    panel_draw_briefs(canvas, (Rect){page.x + 1, page.y, page.width - 2, 1}, scene);
    canvas_centre(
        canvas,
        (Rect){page.x, page.y + head_rows - 1 - (roomy && head_rows == HEAD_ROWS), page.width, 1},
        bold(scene->title.role), scene->title.text);
    const int rows = (roomy ? draw_side_by_side : draw_as_tabs)(canvas, body, choice);
    draw_remarks(canvas, (Rect){body.x, body.y + rows, body.width, body.height - rows}, choice);
    if (scene->advice.text[0])
        canvas_centre(canvas, bar, pen(scene->advice.role), scene->advice.text);
    else
        hints_draw_bar(canvas, bar, hints);
    canvas->notice_area = (Rect){0, bar.y, canvas->width, canvas->height - bar.y};
}

/* Draws the notes, and returns the rows that they need. Unless `wraps`, each is cut to one row. */
static int lay_out_notes(Canvas *canvas, Rect area, const Scene *scene, bool wraps)
{
    int rows = 0;
    for (const Note *note = scene->notes; note < scene->notes + scene->note_count; note++) {
        const Rect rest = {area.x + NOTE_NAME_COLUMNS, area.y + rows,
                           area.width - NOTE_NAME_COLUMNS, area.height - rows};
        if (rest.height > 0)
            canvas_text(canvas, area.x, rest.y, NOTE_NAME_COLUMNS, bold(note->role), note->name);
        if (rest.height > 0 && !wraps)
            canvas_text(canvas, rest.x, rest.y, rest.width, pen(ROLE_PLAIN), note->text);
        rows += wraps ? canvas_paragraph(canvas, rest, pen(ROLE_PLAIN), note->text) : 1;
    }
    return rows;
}

void pages_draw_notes(Canvas *canvas, const Scene *scene)
{
    const int width = int_min(canvas->width, PAGE_WIDTH);
    const int wrapped = lay_out_notes(canvas, (Rect){.width = width}, scene, true);
    const bool wraps = wrapped < canvas->height;
    const int rows = int_min(1 + (wraps ? wrapped : scene->note_count), canvas->height);
    const Rect box = {(canvas->width - width) / 2,
                      scene->focus.y >= 0.5 ? canvas->height - rows : 0, width, rows};
    char title[SCENE_TEXT_SIZE] = "";
    for (int i = 0; i < scene->banner_count; i++)
        utf8_append(title, sizeof title, "%s%s", i ? " · " : "", scene->banner[i].text);
    canvas_fill(canvas, (Rect){0, box.y, canvas->width, rows}, COLOR_DEFAULT);
    canvas_strip(canvas, (Rect){box.x, box.y, width, 1},
                 (Pen){scene->banner[0].role, STYLE_REVERSE}, title);
    lay_out_notes(canvas, (Rect){box.x, box.y + 1, width, rows - 1}, scene, wraps);
}
