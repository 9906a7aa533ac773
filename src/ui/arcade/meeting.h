/* How an arcade's visitors meet: the "Who is on" screen, from which they watch and challenge each
 * other, the duel that follows a challenge, and the public melee. */
#pragma once

#include "arcade/visitors.h"
#include "ui/screen.h"

/* The "Who is on" screen. `duel` is the setup for its row "Duel at this keyboard". */
Screen meeting_screen(const Setup *duel, Error *error);

/* Accepts a challenge: opens a room, enters it, and tells the challenger where it is. */
Transition meeting_accept(App *app, const Visitor *challenger);

/* Enters the fullest public melee that has a free seat, or else a new one. */
Transition meeting_melee(App *app);

/* Takes back the seat that the visit's `held_room` has kept. */
Screen meeting_return_screen(App *app, Error *error);
