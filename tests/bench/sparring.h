/* Opponents against which the built-in pilots are measured. */
#pragma once

#include "games/game.h"
#include "support/careful.h"

/* Opponents of different styles, for ace. Ends with NULL. */
extern const BuiltinPilot *const SPARRING_PARTNERS[];

/* A model of a person who steers by hand, with the guard and the aim assist. It uses eight
 * directions and reacts in 0.25 s; its speed, from timid to bold, depends on the seed. */
extern const BuiltinPilot SPARRING_HAND;

/* Taps the target key whenever that is not flying the ball, at four keys a second. */
extern const BuiltinPilot SPARRING_TAB;

/* The careful person of support/careful.h, with the guard and the aim assist. */
extern const BuiltinPilot SPARRING_CAREFUL;

/* Gives a lesson to the SPARRING_CAREFUL whose memory this is. */
void sparring_teach(void *memory, Lesson lesson);
