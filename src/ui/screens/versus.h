/* What the host's screen and the guest's have in common: the same keys, and the same picture. */
#pragma once

#include "link/wire.h"
#include "ui/app.h"

typedef struct {
    Table *table;
    const Lobby *lobby;
    int seat;
} Versus;

/* The request that an event makes of the host, if it makes one. */
bool versus_request(const App *app, Versus versus, const Event *event, Request *request);

/* Handles the keys for help and the menu. */
bool versus_common_key(App *app, const void *screen, const Game *game, const Event *event);

Request versus_interruption(Interruption cause);

/* Draws the game into app->scene, with a banner on who is ready. */
void versus_compose(App *app, Versus versus);
void versus_draw(App *app, Versus versus, Canvas *canvas);
