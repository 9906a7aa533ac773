/* The ways into a room. Each screen waits to be let in, and then gives way to the room's own. If it
 * is not, it goes back if it was opened `from_menu`, and otherwise fails the program. */
#pragma once

#include "room/room_process.h"
#include "ui/screens/room.h"

/* With an empty code, for this account's newest room that has a seat. */
Screen joining_screen(App *app, JoinCode code, bool watch, bool from_menu, Error *error);

/* At a socket of this account's. */
Screen joining_socket_screen(App *app, int socket, bool watch, const RoomScreenOptions *options,
                             Error *error);

/* Starts a room, and enters it. Closes the session. Of `shared`, it fills in the paths and the
 * guard. */
Screen joining_host_screen(App *app, Session *session, SharedOptions shared,
                           const RoomScreenOptions *options, Error *error);

/* The same from the menu, for a new game. */
Screen joining_new_room_screen(App *app, Setup setup, Error *error);

/* For a kiosk: joins the visitor who is waiting, or else opens a room with this setup. */
Screen joining_visitor_screen(const Setup *setup, Error *error);
