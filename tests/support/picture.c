#include "support/picture.h"

Canvas *picture_blank(int width, int height, bool ascii)
{
    static Canvas canvas;
    canvas_reset(&canvas, width, height);
    canvas.ascii = ascii;
    return &canvas;
}

const char *picture_text(const Canvas *canvas)
{
    static Buffer text;
    buffer_clear(&text);
    canvas_write(canvas, &text);
    return buffer_text(&text);
}
