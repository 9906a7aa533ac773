/* What the host's screen and the guest's have in common: the same keys, and the same picture. */
#pragma once

#include "room/messages.h"
#include "ui/screen.h"

typedef struct {
    const LiveGame *live;
    const Lobby *lobby;
    int seat;
} RoomView;

/* The request that an event makes of the host, if it makes one. */
bool room_view_request(const App *app, RoomView room, const Event *event, Request *request);

/* Handles the keys for help and the menu. */
Transition room_view_common_key(App *app, RoomView room, const Event *event);

Request room_view_interruption(Interruption cause);

/* Draws the game into app->scene, with a banner on who is ready. */
void room_view_compose(App *app, RoomView room);
void room_view_draw(App *app, RoomView room, Canvas *canvas);
