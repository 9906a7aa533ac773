/* The screens that enter a room. Each waits to be admitted, and is then replaced by the room's
 * screen. On a refusal it goes back if it was opened `from_menu`, and otherwise makes the program
 * fail. */
#pragma once

#include "room/room.h"
#include "ui/game/room.h"

/* Joins the room with that code or, if the code is empty, this account's newest room with a free
 * seat. */
Screen joining_screen(App *app, JoinCode code, bool watch, bool from_menu, Error *error);

/* Joins at a socket of this account, which needs no code. */
Screen joining_socket_screen(App *app, int socket, bool watch, const RoomScreenOptions *options,
                             Error *error);

/* Starts a room as room_start() does, and enters it. The paths and the guard in `shared` are
 * replaced by the app's. The session stays the caller's to close. */
Screen joining_host_screen(App *app, Session *session, SharedOptions shared,
                           const RoomScreenOptions *options, Error *error);

/* Enters the room that the matchmaker finds or starts for `wanted`. If `wanted` has no paths, the
 * paths and the guard are the app's. `ending` is the message for the room's end. `entered` is
 * called on admission, and may be NULL. */
Screen joining_match_screen(App *app, SharedOptions wanted, const char *ending,
                            void (*entered)(App *app, int socket), Error *error);

/* The event handler and the key hints of any screen that only waits: the menu key and the pause key
 * go back. A NULL `back_label` stands for the menu key's usual label. */
Transition joining_handle_waiting(void *self, App *app, const Event *event);
void joining_draw_keys(const App *app, Canvas *canvas, const char *back_label);
