/* Whole throws in Bounce, and what makes one fair to ask of a person. */
#pragma once

#include "games/bounce/rules.h"

enum { THROW_SLIPS = 8 };

/* The outcome of a throw. */
typedef struct {
    uint64_t taken;
    Vec place;
    bool cleared, put_back;
} Landing;

/* Plays a throw to its end, and returns the ticks that it took. */
int throw_play(Bounce *bounce, Shot shot);

Landing throw_landing(const Bounce *bounce);

/* Returns one of the THROW_SLIPS throws that differ from `shot` by one tap of aim, of power, or of
 * both. */
Shot throw_slip(Shot shot, int slip);

/* Whether a slip takes the same fuel, unharmed, and leaves the ball about where it was meant to. */
bool throw_forgives(Landing meant, Landing slipped);
