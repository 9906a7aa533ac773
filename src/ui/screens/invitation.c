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
    buffer_put(out, " join ");
    buffer_shell(out, code); /* it is the room's word */
}

void invitation_draw(const App *app, Canvas *canvas, Rect area, const char *code)
{
    Rect line = {area.x, area.y, area.width, 1};
    Buffer command = {0};
    char text[SCENE_TEXT_SIZE];
    invitation_command(app, code, &command);
    const bool fits = utf8_length(buffer_text(&command)) <= area.width;
    if (fits && area.height > 1) {
        canvas_centre(canvas, line, pen(ROLE_PLAIN), "To join, on this machine:");
        line.y++;
    }
    utf8_format(text, sizeof text, "spaceballs join %s", code);
    canvas_centre(canvas, line, bold(ROLE_FUEL), fits ? buffer_text(&command) : text);
    line.y++;
    utf8_format(text, sizeof text, "from elsewhere, put `ssh -t %s` before it", account_machine());
    if (!fits)
        canvas_paragraph(canvas, (Rect){line.x, line.y, line.width, area.height - 1},
                         pen(ROLE_FAINT), buffer_text(&command));
    else if (area.height > 1 && utf8_length(text) <= area.width)
        canvas_centre(canvas, line, pen(ROLE_FAINT), text);
    buffer_free(&command);
}
