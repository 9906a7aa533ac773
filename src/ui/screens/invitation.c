#include "ui/screens/invitation.h"

#include "os/account.h"
#include "os/socket.h"
#include "text/utf8.h"

void invitation_command(const App *app, const char *code, Buffer *out)
{
    if (socket_chosen_folder()) {
        buffer_put(out, "SPACEBALLS_SOCKET_DIR=");
        buffer_shell(out, socket_chosen_folder());
        buffer_put(out, " ");
    }
    buffer_shell(out, app->program[0] ? app->program : "spaceballs");
    buffer_printf(out, " join %s", code);
}

void invitation_draw(const App *app, Canvas *canvas, Rect area, const char *code)
{
    const Rect below = {area.x, area.y + 1, area.width, area.height - 1};
    Buffer command = {0};
    Buffer text = {0};
    invitation_command(app, code, &command);
    const bool fits = utf8_length(buffer_text(&command)) <= area.width;
    buffer_printf(&text, "spaceballs join %s", code);
    canvas_centre(canvas, (Rect){area.x, area.y, area.width, 1}, bold(ROLE_FUEL),
                  buffer_text(fits ? &command : &text));
    buffer_clear(&text);
    buffer_printf(&text, "from elsewhere, put `ssh -t %s` before it", account_machine());
    if (!fits && below.height > 1)
        canvas_paragraph(canvas, below, pen(ROLE_FAINT), buffer_text(&command));
    else if (below.height > 0 && utf8_length(buffer_text(&text)) <= area.width)
        canvas_centre(canvas, below, pen(ROLE_FAINT), buffer_text(&text));
    buffer_free(&command);
    buffer_free(&text);
}
