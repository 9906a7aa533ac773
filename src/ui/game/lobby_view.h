/* A room between rounds: the players or their standings, the choices, and how to come in. */
#pragma once

#include "room/frame.h"
#include "ui/screens/list.h"

/* The `kind` of the list's first row. The others have their LobbyChoice. */
enum { LOBBY_ROW_READY = -1 };

/* Keeps the selection where it was. */
void lobby_view_fill(List *list, const RoomCopy *room);

/* `label` says which saved game this is; it may be empty. */
void lobby_view_draw(App *app, Canvas *canvas, const RoomCopy *room, List *list, const char *label);

/* What the viewer should know of the others' readiness; empty if there is nothing to tell. */
Caption lobby_view_waiting(const RoomCopy *room);

/* What the viewer agrees to by saying that they are ready. */
const char *lobby_view_agreement(const RoomCopy *room);
