/* The picture of a game in a room, with a word on whom it waits for or who is flying. */
#pragma once

#include "room/frame.h"
#include "ui/screens/game_view.h"

GameView room_game_view(const RoomCopy *room);

/* `news`, unless it is empty, takes the place of the keys below the arena. */
void room_view_draw(App *app, Canvas *canvas, const RoomCopy *room, const char *news);

/* What the viewer should know of the others' readiness; empty if there is nothing to tell. */
Caption room_view_waiting(const RoomCopy *room);

/* What the viewer agrees to by saying that they are ready. */
const char *room_view_agreement(const RoomCopy *room);
