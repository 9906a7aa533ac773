#include "os/network.h"

#include "text/number.h"
#include "text/util.h"

#include <arpa/inet.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

enum { ALL_BITS = NETWORK_BYTES * CHAR_BIT, HOUSEHOLD_BITS = 64, MAPPED_BITS = 96 };

static const Network ALL_OF_IPV4 = {{[10] = 0xff, [11] = 0xff}, MAPPED_BITS};

static Network cut_to(Network network, int bits)
{
    for (int i = 0; i < NETWORK_BYTES; i++)
        network.bytes[i] &= (unsigned char)(0xff00 >> int_clamp(bits - i * CHAR_BIT, 0, CHAR_BIT));
    network.bits = bits;
    return network;
}

bool network_parse(Network *network, const char *text)
{
    const char *slash = strchr(text, '/');
    const bool ipv4 = !strchr(text, ':');
    const int skipped_bits = ipv4 ? MAPPED_BITS : 0;
    const size_t length = strcspn(text, "/%"); /* % begins the name of an interface */
    char address[NETWORK_TEXT_SIZE];
    uint64_t bits = (uint64_t)(ALL_BITS - skipped_bits);
    const uint64_t max_bits = bits;
    *network = ALL_OF_IPV4;
    if (snprintf(address, sizeof address, "%.*s", (int)length, text) >= NETWORK_TEXT_SIZE ||
        inet_pton(ipv4 ? AF_INET : AF_INET6, address, network->bytes + skipped_bits / CHAR_BIT) !=
            1 ||
        (slash && (!number_parse_whole(slash + 1, &bits) || bits > max_bits)))
        return false;
    *network = cut_to(*network, skipped_bits + (int)bits);
    return true;
}

void network_format(const Network *network, char out[NETWORK_TEXT_SIZE])
{
    const int skipped_bits = network_contains(&ALL_OF_IPV4, network) ? MAPPED_BITS : 0;
    inet_ntop(skipped_bits ? AF_INET : AF_INET6, network->bytes + skipped_bits / CHAR_BIT, out,
              NETWORK_TEXT_SIZE);
    const size_t length = strlen(out);
    if (network->bits < ALL_BITS)
        snprintf(out + length, NETWORK_TEXT_SIZE - length, "/%d", network->bits - skipped_bits);
}

static bool begins_with(const Network *network, const Network *start)
{
    const Network cut = cut_to(*network, start->bits);
    return network->bits >= start->bits && memcmp(cut.bytes, start->bytes, NETWORK_BYTES) == 0;
}

bool network_contains(const Network *outer, const Network *inner)
{
    return begins_with(inner, outer) &&
           begins_with(inner, &ALL_OF_IPV4) == begins_with(outer, &ALL_OF_IPV4);
}

Network network_of_household(Network address)
{
    return network_contains(&ALL_OF_IPV4, &address) ? address : cut_to(address, HOUSEHOLD_BITS);
}
