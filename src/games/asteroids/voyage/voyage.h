/* The course of a voyage: a draft before each wave, a route before each sector, and the end. */
#pragma once

#include "games/asteroids/state.h"
#include "games/setup.h"

/* In a crew, whoever has not chosen by then takes the card that they point at. */
enum { CREW_CHOICE_TICKS = 3000 };

/* Sets out, with the setup's ship, difficulty and day. The ships must be on the field. */
void voyage_start(Asteroids *field, const Setup *setup);

enum { USUAL_SECTOR = -1, USUAL_HULL = 0 };

/* How a mission's voyage stands as it begins. */
typedef struct {
    int ship_type;
    int sector; /* an index into SECTOR_TYPES, or USUAL_SECTOR for the one that the seed gives */
    int hull;   /* USUAL_HULL for what the ship and its upgrades give */
    int drafts; /* the cards to take before the wave */
    UpgradeSet upgrades;
} VoyageOutset;

/* Starts a voyage at the field's wave, as if it had been flown so far. The caller may then place
 * things, and must call voyage_release() to begin. */
void voyage_start_midway(Asteroids *field, const VoyageOutset *outset);
void voyage_release(Asteroids *field);

/* Fits out a ship that has been added to the crew. It catches up at the next draft. */
void voyage_welcome(Asteroids *field, int seat);

/* Returns the number of cards that the seat has to choose among now, which may be 0. */
int voyage_card_count(const Asteroids *field, int seat);

/* Plays a tick in which the crew is choosing. */
void voyage_choose(Asteroids *field, const Command *commands);

/* Ends a tick of flight: sends enemies, and ends the wave or the voyage. */
void voyage_advance(Asteroids *field);
