/* The command that lets a friend into a room, as they must type it. */
#pragma once

#include "ui/app.h"

/* For a shell on this machine. */
void invitation_command(const App *app, const char *code, Buffer *out);

/* In one row or three: that command, and how to give it from another machine. */
void invitation_draw(const App *app, Canvas *canvas, Rect area, const char *code);
