/* Whole throws in Bounce, and what makes one fair to ask of a person. */
#pragma once

#include "games/bounce/rules.h"

enum { THROW_SLIPS = 8 };

/* What is left when a throw is over. */
typedef struct {
    uint64_t taken;
    Vec place;
    bool cleared, put_back;
} Landing;

/* Returns the ticks that it took. */
int throw_play(Bounce *bounce, Shot shot);

Landing throw_landing(const Bounce *bounce);

/* Each of the throws that are one tap of aim, of power, or of both away. */
Shot throw_slip(Shot shot, int slip);

/* Whether a slip takes the same fuel, unharmed, and leaves the ball about where it was meant to. */
bool throw_forgives(Landing meant, Landing slipped);
