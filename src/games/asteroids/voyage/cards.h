/* The choices of a voyage: the upgrades that a draft offers, and the routes to the next sector.
 * Each is a function of the seed and of the choices so far, so no state holds them. */
#pragma once

#include "games/asteroids/state.h"

/* A card of a draft is an index into UPGRADES, or this. */
enum { CARD_REPAIR = -1, REPAIR_HULL = 2 };

/* Fills in the three cards of the seat's next draft. The first draft has the roots of three
 * families. After that, the first card builds on a family that the ship has, and the last is a
 * repair if the ship has lost half of its hull. */
void cards_offer(const Asteroids *field, int seat, int cards[DRAFT_CARDS]);

/* Whether an upgrade may be offered to a ship that holds these. */
bool cards_may_offer(const Asteroids *field, UpgradeSet held, int upgrade);

/* Returns one of the held upgrades that the upgrade combines with, or -1. */
int cards_partner(UpgradeSet held, int upgrade);

/* Fills in the routes to the next sector. They differ in their prizes, and lead to bosses that the
 * voyage has not met. */
void cards_routes(const Asteroids *field, Leg routes[ROUTE_CARDS]);
