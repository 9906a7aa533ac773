/* Whether the terminal takes UTF-8. */
#pragma once

#include <stdbool.h>

/* Sets the locale for characters. True if curses can now write UTF-8. */
bool charset_choose(void);
