#include "ui/screens/field.h"

#include "text/utf8.h"

#include <string.h>

enum { MAX_SHOWN_BYTES = 256 };

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static void add_character(Buffer *text, size_t max_bytes, uint32_t code)
{
    char character[UTF8_MAX_BYTES + 1];
    if (code >= KEY_ARROW_UP || !utf8_printable(code))
        return;
    utf8_encode(code, character);
    if (text->size + strlen(character) <= max_bytes)
        buffer_put(text, character);
}

void field_type(Buffer *text, size_t max_bytes, const Event *event)
{
    size_t size = text->size;
    for (const char *pasted = event->text; event->kind == EVENT_PASTE && *pasted;)
        add_character(text, max_bytes, utf8_next(&pasted));
    if (!event_is_key_down(event) && event->kind != EVENT_REPEAT)
        return;
    if (event->key == KEY_RUBOUT && size > 0) {
        while (--size > 0 && continues_character(text->data[size]))
            continue;
        buffer_truncate(text, size);
    } else {
        add_character(text, max_bytes, event->capital ? event->key - 'a' + 'A' : event->key);
    }
}

void field_draw(Canvas *canvas, Rect box, const char *text)
{
    const size_t size = strlen(text);
    const int width = box.width - 5; /* the frame, a margin on each side, and the cursor */
    char end[MAX_SHOWN_BYTES + 1];
    memcpy(end, text + (size > MAX_SHOWN_BYTES ? size - MAX_SHOWN_BYTES : 0),
           (size > MAX_SHOWN_BYTES ? MAX_SHOWN_BYTES : size) + 1);
    for (char *space = end; (space = strpbrk(space, "\r\n\t"));)
        *space = ' ';
    char printable[sizeof end];
    const char *shown = printable;
    utf8_format(printable, sizeof printable, "%s", end);
    while (utf8_width(shown) > width)
        utf8_next(&shown);
    canvas_frame(canvas, box, ROLE_FAINT);
    const int used = canvas_text(canvas, box.x + 2, box.y + 1, width, bold(ROLE_ACCENT), shown);
    canvas_put(canvas, box.x + 2 + used, box.y + 1, (Pen){ROLE_PLAIN, STYLE_REVERSE}, ' ');
}
