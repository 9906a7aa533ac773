/* The one poll loop: keys, pilots, sockets, signals and the next frame. It sleeps when nothing
 * moves. */
#pragma once

#include "ui/screen_stack.h"

/* Runs the screens on the terminal until they have all closed, and restores the terminal.
 * Fails if there is no usable terminal, or if the app does. */
bool loop_run(ScreenStack *stack, Error *error);
