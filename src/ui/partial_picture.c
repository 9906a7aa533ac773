#include "ui/partial_picture.h"

#include "ui/picture/dots.h"

enum {
    OUTLINE_CELLS = 130,  /* the frame of an arena at 80x24, which takes about 700 bytes */
    CELLS_PER_LETTER = 2, /* words change colour often, so a letter costs as much as this many */
};

static PictureStage stage_of(const Cell *cell)
{
    const bool box_drawing = cell->code >= U'─' && cell->code <= U'╿';
    if (cell->layer >= LAYER_GUIDE)
        return PICTURE_THINGS;
    if (cell->layer != LAYER_EMPTY || cell->code == ' ')
        return PICTURE_WHOLE;
    if (box_drawing || cell->code == '|' || cell->code == '-' || cell->code == '+')
        return PICTURE_OUTLINE;
    return cell->code <= '~' ? PICTURE_WORDS : PICTURE_WHOLE;
}

void partial_picture_trim(Canvas *canvas, PictureStage stage)
{
    const int count = stage == PICTURE_WHOLE ? 0 : canvas->width * canvas->height;
    int lines = 0;
    for (int i = 0; i < count; i++)
        lines += stage_of(&canvas->cells[i]) == PICTURE_OUTLINE;
    int letters_left = lines < OUTLINE_CELLS / 2 ? (OUTLINE_CELLS - lines) / CELLS_PER_LETTER : 0;
    int lines_left = OUTLINE_CELLS;
    for (int i = 0; i < count; i++) {
        PictureStage due = stage_of(&canvas->cells[i]);
        if (due == PICTURE_OUTLINE && lines_left-- <= 0)
            due = PICTURE_THINGS;
        else if (due == PICTURE_WORDS && letters_left-- > 0)
            due = PICTURE_OUTLINE;
        if (due > stage)
            canvas->cells[i] = (Cell){.code = ' '};
    }
}

static bool is_crowd(const Cell *cell)
{
    return cell->layer == LAYER_SPARK || cell->layer == LAYER_BODY || cell->layer == LAYER_SOLID ||
           cell->layer == LAYER_GLYPH;
}

static bool is_urgent(const Cell *cell)
{
    return cell->layer == LAYER_WARNING || cell->layer == LAYER_LABEL || cell->layer >= LAYER_SHIP;
}

void partial_picture_hold_crowd(Canvas *canvas, const Canvas *before)
{
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        const Cell *old = &before->cells[i];
        Cell *cell = &canvas->cells[i];
        if ((is_crowd(old) || is_crowd(cell)) && !is_urgent(old) && !is_urgent(cell))
            *cell = *old;
    }
}

Urgency partial_picture_urgency(const Cell *cell, const Cell *old)
{
    if (cell->layer >= LAYER_WARNING && cell->code == '!' && cell->style == STYLE_REVERSE)
        return URGENCY_SIGN;
    if (cell->layer == LAYER_WARNING && cell->code != ' ')
        return URGENCY_WARNING;
    const bool moves = cell->layer == LAYER_SHIP || cell->layer == LAYER_SHOT ||
                       old->layer == LAYER_SHIP || old->layer == LAYER_SHOT;
    return moves ? URGENCY_MOTION : URGENCY_NONE;
}
