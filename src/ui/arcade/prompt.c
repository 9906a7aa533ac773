#include "ui/arcade/prompt.h"

#include "arcade/players.h"
#include "text/utf8.h"
#include "ui/picture/backdrop.h"
#include "ui/picture/hints.h"
#include "ui/picture/lettering.h"

#include <ctype.h>
#include <string.h>

enum { TEXT_WIDTH = 60, FIELD_WIDTH = PLAYER_NAME_LENGTH + 6, ROWS_UNDER_LOGO = 16 };

typedef struct {
    const Prompt *prompt;
    char word[PLAYER_NAME_LENGTH + 1];
    bool suggested; /* and not yet touched */
    Error fault;
} PromptScreen;

static void type(PromptScreen *screen, const Event *event)
{
    const bool allowed = players_allow_in_name(event->key);
    size_t length = screen->suggested && allowed ? 0 : strlen(screen->word);
    screen->fault.message[0] = '\0';
    if (event->key == KEY_RUBOUT)
        length -= length > 0;
    else if (allowed && length < PLAYER_NAME_LENGTH)
        screen->word[length++] =
            (char)(event->capital ? toupper((int)event->key) : (int)event->key);
    else if (event->key < KEY_ARROW_UP)
        error_set(&screen->fault, "only letters, digits, - and _ fit here, and %d at most",
                  PLAYER_NAME_LENGTH);
    screen->word[length] = '\0';
    screen->suggested = screen->suggested && !allowed && event->key != KEY_RUBOUT;
}

static Transition handle(void *self, App *app, const Event *event)
{
    PromptScreen *screen = self;
    const Prompt *prompt = screen->prompt;
    if (event->kind == EVENT_REPEAT && event->key == KEY_RUBOUT)
        type(screen, event);
    if (!event_is_key_down(event))
        return go(GO_NOWHERE);
    if (event->key == KEY_ESCAPE)
        return go(GO_BACK);
    if (event->key == KEY_RETURN)
        return prompt->accept(app, screen->word, &screen->fault);
    if (event->key == KEY_TAB && prompt->other) {
        const Screen other = prompt->other(app, &screen->fault);
        return other.self ? (Transition){GO_INSTEAD, other} : go(GO_NOWHERE);
    }
    type(screen, event);
    return go(GO_NOWHERE);
}

/* Each line in the middle, with a blank on either side to keep the stars off. Returns the rows. */
static int draw_centred(Canvas *canvas, int y, Pen ink, const char *text)
{
    const int width = int_min(TEXT_WIDTH, canvas->width - 2);
    int rows = 0;
    for (const char *rest = text; *rest; rows++) {
        char line[ERROR_SIZE];
        const char *start = rest;
        canvas_line_length(start, width, &rest);
        utf8_format(line, sizeof line, " %.*s ", (int)(rest - start) - (rest[-1] == ' '), start);
        canvas_centre(canvas, (Rect){0, y + rows, canvas->width, 1}, ink, line);
    }
    return rows;
}

static void draw_field(const PromptScreen *screen, Canvas *canvas, int y)
{
    const Rect box = {(canvas->width - FIELD_WIDTH) / 2, y, FIELD_WIDTH, 3};
    const Pen ink = {ROLE_ACCENT, screen->suggested ? STYLE_REVERSE : STYLE_BOLD};
    canvas_fill(canvas, box, canvas->look->palette.background);
    canvas_frame(canvas, box, ROLE_BLUE);
    const int length = canvas_text(canvas, box.x + 3, y + 1, FIELD_WIDTH, ink, screen->word);
    if (!screen->suggested)
        canvas_put(canvas, box.x + 3 + length, y + 1, (Pen){ROLE_PLAIN, STYLE_REVERSE}, ' ');
}

static void draw(void *self, App *app, Canvas *canvas)
{
    const PromptScreen *screen = self;
    const Prompt *prompt = screen->prompt;
    const int spare = canvas->height - ROWS_UNDER_LOGO;
    Error fault = screen->fault;
    Hints hints = {0};
    int y = int_max(0, spare) / 4;
    (void)app;
    backdrop_draw(canvas, (Rect){0, 0, canvas->width, canvas->height});
    y += lettering_draw_logo(canvas, (Rect){1, y, canvas->width - 2, spare - y});
    y += int_clamp(spare, 0, 2);
    y += draw_centred(canvas, y, bold(ROLE_PLAIN), prompt->question);
    draw_field(screen, canvas, y + (spare > 0));
    y += 3 + (spare > 0);
    fault.message[0] = (char)toupper((unsigned char)fault.message[0]);
    y += int_max(spare > 0, draw_centred(canvas, y, pen(ROLE_WARNING), fault.message));
    draw_centred(canvas, y + (spare > 0), pen(ROLE_FAINT), prompt->note);
    hints_add(&hints, "enter", prompt->verb);
    if (prompt->other)
        hints_add(&hints, "tab", prompt->other_label);
    hints_add(&hints, "esc", prompt->escape);
    canvas_fill(canvas, (Rect){0, canvas->height - 1, canvas->width, 1},
                canvas->look->palette.background);
    hints_draw_bar(canvas, (Rect){0, canvas->height - 1, canvas->width, 1}, &hints);
}

static const ScreenType PROMPT = {handle, draw};

Screen prompt_screen(const Prompt *prompt, const char *suggestion, Error *error)
{
    const Screen screen = screen_new(&PROMPT, sizeof(PromptScreen), error);
    PromptScreen *self = screen.self;
    if (self) {
        *self = (PromptScreen){prompt, .suggested = suggestion[0]};
        utf8_format(self->word, sizeof self->word, "%s", suggestion);
    }
    return screen;
}
