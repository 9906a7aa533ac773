/* The ways into a room. Each screen waits to be let in, and then gives way to the room's own. If it
 * is not, it goes back if it was opened `from_menu`, and otherwise fails the program. */
#pragma once

#include "room/room_process.h"
#include "ui/game/room.h"

/* With an empty code, for this account's newest room that has a seat. */
Screen joining_screen(App *app, JoinCode code, bool watch, bool from_menu, Error *error);

/* At a socket of this account's. */
Screen joining_socket_screen(App *app, int socket, bool watch, const RoomScreenOptions *options,
                             Error *error);

/* Starts a room, and enters it. Closes the session. Of `shared`, it fills in the paths and the
 * guard. */
Screen joining_host_screen(App *app, Session *session, SharedOptions shared,
                           const RoomScreenOptions *options, Error *error);

/* Starts a room with a new game, from the menu, and enters it. */
Screen joining_new_room_screen(App *app, Setup setup, Error *error);

/* Enters a room of that kind which has a free seat, or else starts one with these options. If they
 * have no paths, the paths and the guard are the app's. `ending` is said when the room ends.
 * `entered` may be NULL. */
Screen joining_match_screen(App *app, SharedOptions wanted, const char *ending,
                            void (*entered)(App *app, int socket), Error *error);
