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

/* Is called after each tick of a throw. Returns whether to play on. */
typedef bool (*ThrowWatcher)(void *context, const Bounce *bounce);

/* Both play a throw in a level to its end, and return the ticks that it took, which are at most
 * BOUNCE_MAX_THROW_TICKS. The watcher may be NULL. */
int throw_watch(Bounce *bounce, Vec velocity, ThrowWatcher watcher, void *context);
int throw_play(Bounce *bounce, Shot shot);

Landing throw_landing(const Bounce *bounce);

/* Returns one of the THROW_SLIPS throws that differ from `shot` by one tap of aim, of power, or of
 * both. */
Shot throw_slip(Shot shot, int slip);

/* Whether a slip takes the same fuel, unharmed, and leaves the ball about where it was meant to. */
bool throw_forgives(Landing meant, Landing slipped);
