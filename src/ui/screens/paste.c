#include "ui/screens/paste.h"

#include "store/code.h"
#include "text/utf8.h"
#include "ui/picture/hints.h"
#include "ui/screens/field.h"
#include "ui/screens/page.h"
#include "ui/screens/sharing.h"

#include <ctype.h>
#include <string.h>

enum { PAGE_COLUMNS = 72, PAGE_ROWS = 14, ROOMY_COLUMNS = 60, FIELD_ROWS = 3, KEY_CTRL_U = 21 };

/* Nobody types this many bytes of a code without a pause, so they were pasted. */
enum { MIN_PASTED_BYTES = 24 };

enum { MAX_TRIES = 16 };

/* A terminal may send a paste as plain keys. The text is read only after this long without a key,
 * and a round trip more, so that no word which follows the code reaches the game. */
#define QUIET_SECONDS 0.4

typedef struct {
    Buffer text;
    size_t unread; /* the offset of what has come since the text was last read */
    /* The offsets at which the player may have begun anew, the latest first. The rest are 0. */
    size_t tries[MAX_TRIES];
    double read_at; /* when to read the text; 0 if nothing has come */
    Error fault;    /* an empty message if there is none to show */
} Paste;

static void clear(Paste *paste)
{
    buffer_free(&paste->text);
    *paste = (Paste){0};
}

/* What comes after a pause may be a new try, or else the rest of a slow paste or the next page of a
 * long code. So the text is read from the start of each such part, and last from its own start. */
static bool find_code(Paste *paste, Document *document)
{
    const char *text = buffer_text(&paste->text);
    if (paste->unread > 0 && code_is_meant(text + paste->unread)) {
        memmove(paste->tries + 1, paste->tries, (MAX_TRIES - 1) * sizeof *paste->tries);
        paste->tries[0] = paste->unread;
    }
    for (int i = 0; i < MAX_TRIES && paste->tries[i] > 0; i++)
        if (paste->tries[i] < paste->text.size &&
            code_read(document, text + paste->tries[i], &paste->fault))
            return true;
    return code_read(document, text, &paste->fault);
}

/* Returns no screen unless a code is whole. */
static Screen read_text(Paste *paste, App *app)
{
    const char *part = buffer_text(&paste->text) + paste->unread;
    const bool finished = strlen(part) >= MIN_PASTED_BYTES || strchr(part, '\n');
    Document document = {0};
    Screen screen = {0};
    if (paste->text.size >= MAX_PASTE_BYTES) {
        clear(paste);
        error_set(&paste->fault, "that is too long to be a code");
    } else if (find_code(paste, &document)) {
        clear(paste);
        if (document_validate(&document, &paste->fault))
            screen = document_receive_screen(app, &document, &paste->fault);
        else
            error_prefix(&paste->fault, "the code is whole, but does not play");
    } else if (!finished) { /* a code that is being typed is not damaged yet */
        paste->fault.message[0] = '\0';
    }
    paste->unread = paste->text.size;
    paste->read_at = 0;
    app->needs_redraw = true;
    document_free(&document);
    return screen;
}

static void add_text(Paste *paste, const char *text)
{
    if (paste->text.size < MAX_PASTE_BYTES)
        buffer_put(&paste->text, text);
}

static Screen read_pasted(Paste *paste, App *app, const char *text)
{
    add_text(paste, text);
    add_text(paste, "\n");
    return read_text(paste, app);
}

static Transition play_instead(Screen game)
{
    return game.self ? (Transition){GO_INSTEAD, game} : go(GO_NOWHERE);
}

static Transition handle(void *self, App *app, const Event *event)
{
    Paste *paste = self;
    if (event->kind == EVENT_PASTE)
        return play_instead(read_pasted(paste, app, event->text));
    if (!event_is_key_down(event) && event->kind != EVENT_REPEAT)
        return go(GO_NOWHERE);
    if (event->key == KEY_ESCAPE)
        return go(GO_BACK);
    if (event->key == KEY_DELETE || event->key == KEY_CTRL_U) {
        clear(paste);
        return go(GO_NOWHERE);
    }
    if (event->key == KEY_RETURN || event->key == KEY_TAB)
        add_text(paste, "\n");
    else
        field_type(&paste->text, MAX_PASTE_BYTES, event);
    paste->unread = paste->unread < paste->text.size ? paste->unread : paste->text.size;
    paste->read_at = app->now + QUIET_SECONDS + app->round_trip;
    return go(GO_NOWHERE);
}

static Transition advance(void *self, App *app, bool on_top)
{
    Paste *paste = self;
    const bool due = on_top && paste->read_at > 0 && app->now >= paste->read_at;
    return due ? play_instead(read_text(paste, app)) : go(GO_NOWHERE);
}

static void add_polls(const void *self, PollSet *polls)
{
    const Paste *paste = self;
    if (paste->read_at > 0)
        poll_set_until(polls, paste->read_at);
}

static void draw(void *self, App *app, Canvas *canvas)
{
    const Paste *paste = self;
    const Rect area = page_frame(canvas, "Paste a code", PAGE_COLUMNS, PAGE_ROWS);
    const int top = area.y + (area.width >= ROOMY_COLUMNS);
    const int field_y =
        top + canvas_paragraph(canvas, (Rect){area.x, top, area.width, area.height},
                               pen(ROLE_PLAIN),
                               "Paste or type a friend's code. It plays as soon as it is whole.");
    Rect rest = {area.x, field_y + FIELD_ROWS, area.width};
    Error fault = paste->fault;
    Hints hints = {0};
    app->frees_mouse = true;
    rest.height = area.y + area.height - rest.y;
    field_draw(canvas, (Rect){area.x, field_y, area.width, FIELD_ROWS}, buffer_text(&paste->text));
    if (fault.message[0] && paste->read_at == 0) {
        fault.message[0] = (char)toupper((unsigned char)fault.message[0]);
        const int rows = canvas_paragraph(canvas, rest, pen(ROLE_WARNING), fault.message);
        canvas_paragraph(canvas, (Rect){rest.x, rest.y + rows, rest.width, rest.height - rows},
                         pen(ROLE_FAINT),
                         paste->text.size > 0 ? "Paste it again, or the rest of it." : "");
    } else {
        canvas_paragraph(canvas, rest, pen(ROLE_FAINT),
                         "Line breaks, and words around the code, do no harm. Most terminals paste "
                         "with Ctrl-Shift-V or Cmd-V.");
    }
    hints_add(&hints, "esc", "back");
    hints_add(&hints, "delete", "start again");
    hints_draw_bar(canvas, (Rect){area.x, area.y + area.height, area.width, 1}, &hints);
}

static void close_paste(void *self, App *app, bool last)
{
    (void)app, (void)last;
    clear(self);
}

Screen paste_screen(Error *error)
{
    static const ScreenType type = {handle, draw, advance, .add_polls = add_polls,
                                    .close = close_paste};
    return screen_new(&type, sizeof(Paste), error);
}

Transition paste_event(App *app, const Event *event)
{
    Error error;
    if (event->kind != EVENT_PASTE)
        return go(GO_UNHANDLED);
    Screen screen = paste_screen(&error);
    const Screen game = screen.self ? read_pasted(screen.self, app, event->text) : screen;
    if (game.self) {
        screen_close(screen, app, false);
        screen = game;
    }
    return go_into(app, screen, &error);
}
