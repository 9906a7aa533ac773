/* Linked in the place of src/games/registry.c. */
#include "games/registry.h"

#include "games/asteroids/asteroids.h"
#include "games/bounce/bounce.h"
#include "games/duel/duel.h"
#include "games/melee/melee.h"
#include "growth/sprint.h"

const Game *const GAMES[MAX_GAMES + 1] = {&DUEL_GAME, &ASTEROIDS_GAME, &BOUNCE_GAME, &MELEE_GAME,
                                          &SPRINT_GAME};
