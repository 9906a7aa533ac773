/* Internet addresses, and ranges of them. Nothing here connects to anything. */
#pragma once

#include <stdbool.h>

enum { NETWORK_BYTES = 16, NETWORK_TEXT_SIZE = 48 };

/* The addresses that begin with the first `bits` bits. An IPv4 address is held as IPv6 maps it, so
 * both ways to write it give the same network. */
typedef struct {
    unsigned char bytes[NETWORK_BYTES];
    int bits;
} Network;

/* Reads one address, such as 203.0.113.7 or 2001:db8::1, or a range, such as 203.0.113.0/24. */
bool network_parse(Network *network, const char *text);

/* Writes the shortest form, which is the same for equal networks. */
void network_format(const Network *network, char out[NETWORK_TEXT_SIZE]);

/* No IPv6 network contains an IPv4 address. */
bool network_contains(const Network *outer, const Network *inner);

/* Returns the addresses that one household has: a single one in IPv4, and a whole /64 in IPv6. */
Network network_of_household(Network address);
