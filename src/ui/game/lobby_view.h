/* Draws a room between rounds: the players or their standings, the choices, and how to join. */
#pragma once

#include "room/frame.h"
#include "ui/app.h"
#include "ui/screens/list.h"

/* Fills the list with the lobby's choices, and keeps the selection where it was. */
void lobby_view_fill(List *list, const RoomCopy *room);

/* `label` says which saved game this is; it may be empty. */
void lobby_view_draw(App *app, Canvas *canvas, const RoomCopy *room, List *list, const char *label);

/* Says who is being waited for, or who is ready; empty if there is nothing to say. */
Caption lobby_view_waiting(const RoomCopy *room);

/* Returns the label of the action that makes the player ready, such as "I am ready". */
const char *lobby_view_ready_label(const RoomCopy *room);

/* Appends the shell command with which a friend on this machine joins the room. */
void lobby_view_put_invitation(const App *app, const char *code, Buffer *out);
