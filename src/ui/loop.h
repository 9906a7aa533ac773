/* The one poll loop: keys, pilots, sockets, signals and the next frame. The loop sleeps when
 * nothing moves. */
#pragma once

#include "ui/screen_stack.h"

/* Runs the screens on the terminal until they have all closed, and restores the terminal.
 * Fails if there is no usable terminal, or if a screen fails. */
bool loop_run(ScreenStack *stack, Error *error);
