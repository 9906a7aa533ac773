/* The course of a voyage: a draft before each wave, a route before each sector, and the end. */
#pragma once

#include "games/asteroids/state.h"
#include "games/setup.h"

/* In a crew, whoever has not chosen by then takes the card that they point at. */
enum { CREW_CHOICE_TICKS = 3000 };

/* Sets out, with the setup's ship, difficulty and day. The ships must be on the field. */
void voyage_start(Asteroids *field, const Setup *setup);

/* Fits out a ship that has been added to the crew. It catches up at the next draft. */
void voyage_welcome(Asteroids *field, int seat);

/* Returns the number of cards that the seat has to choose among now, which may be 0. */
int voyage_card_count(const Asteroids *field, int seat);

/* Plays a tick in which the crew is choosing. */
void voyage_choose(Asteroids *field, const Command *commands);

/* Ends a tick of flight: sends enemies, and ends the wave or the voyage. */
void voyage_advance(Asteroids *field);
