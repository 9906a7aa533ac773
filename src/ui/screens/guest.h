/* The screen of whoever joins a game for two. */
#pragma once

#include "room/guest.h"
#include "ui/app.h"

/* Takes over a guest that has joined. */
void visiting_open(App *app, Guest *guest);
