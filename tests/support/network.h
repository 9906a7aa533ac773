/* Keeping a test's sockets apart from those of any real game on the machine. */
#pragma once

/* Moves the test and its later children to a network of their own, or else skips it, since it would
 * connect to strangers' sockets. */
void network_isolate(void);

/* A table that any account can read, such as "unix" or "tcp". Valid until the next call. */
const char *network_listing(const char *table);
