/* Whether the terminal takes UTF-8. */
#pragma once

#include <stdbool.h>

/* What the environment says, whether or not this machine has such a locale. */
bool charset_wants_utf8(void);

/* Sets the locale for characters. True if curses can now write UTF-8. */
bool charset_choose(void);
