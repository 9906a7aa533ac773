/* Keeping a test's sockets apart from those of any real game on the machine. */
#pragma once

#include <stdbool.h>

/* Moves the test and its later children to a network of their own. A test that would otherwise
 * call at strangers' sockets must return if this fails, which is then reported as a skip. */
bool network_isolate(void);

/* A table that any account can read, such as "unix" or "tcp". Valid until the next call. */
const char *network_listing(const char *table);
