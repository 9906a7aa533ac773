/* Who has a right to which seat of a room. A seat belongs to an account and a name together. */
#pragma once

#include "room/lobby.h"

/* Somebody who asks for a seat, or who was given one. */
typedef struct {
    unsigned long account;
    PlayerName name; /* as they asked for it; empty for a seat whose owner a save names */
    bool guard, aim;
} Claim;

/* The seats that may be the newcomer's own. `claims` has one for each seat. */
SeatSet seating_own(const Lobby *lobby, const Claim *claims, const Claim *newcomer);

/* Those of them to which they would be coming back: all, if they have chosen their name. Otherwise
 * anybody on the account looks the same, so not one whose player is still there. */
SeatSet seating_returning(const Lobby *lobby, const Claim *claims, const Claim *newcomer);

/* Gives the player in that seat the name, with a number if another has it. */
void seating_name(Lobby *lobby, int seat, const char *name);
