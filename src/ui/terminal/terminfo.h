/* A terminal description for servers that have none. */
#pragma once

#include "text/buffer.h"

extern const char TERMINFO_BUILT_IN_NAME[];

/* Writes a value for the TERMINFO variable that holds the whole description; see ncurses(3). */
void terminfo_built_in(Buffer *out);
