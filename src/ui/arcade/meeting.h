/* The ways in which an arcade's visitors meet: watching, a challenge, and the public melee. Each
 * goes into a screen, or stays and says why not. */
#pragma once

#include "arcade/visitors.h"
#include "ui/screen.h"

Transition meeting_watch(App *app, const Visitor *player);

/* Waits for the answer, and then gives way to the room. */
Transition meeting_challenge(App *app, const Visitor *opponent);

/* Opens the room, and calls the challenger into it. */
Transition meeting_accept(App *app, const Visitor *challenger);

/* Into the fullest that has a seat, or else a new one. */
Transition meeting_melee(App *app);
