/* The screen of whoever joins a room. */
#pragma once

#include "room/guest.h"
#include "ui/screen.h"

/* Takes over a guest that has joined, even if it fails. When the room ends, the screen goes back
 * if it was opened `from_menu`, and otherwise quits. */
Screen guest_screen(Guest *guest, bool from_menu, Error *error);
