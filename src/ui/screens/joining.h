/* The screen that waits for a seat in a room, and then gives way to the room's own. */
#pragma once

#include "room/join_code.h"
#include "ui/screen.h"

/* With no code, for a game of this account. If it gets no seat, it goes back if it was opened
 * `from_menu`, and otherwise fails the program. */
Screen joining_screen(App *app, const JoinCode *code, bool from_menu, Error *error);

/* For a kiosk: joins the visitor who is waiting, or else hosts this setup for the next. */
Screen joining_visitor_screen(const Setup *setup, Error *error);
