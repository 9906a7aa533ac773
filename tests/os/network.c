#include "os/network.h"

#include "engine/rng.h"
#include "support/test.h"
#include "text/utf8.h"

static const char *canonical(const char *text)
{
    static char out[NETWORK_TEXT_SIZE];
    Network network;
    if (!network_parse(&network, text))
        return "refused";
    network_format(&network, out);
    return out;
}

TEST(an_address_has_one_form_however_it_is_written)
{
    static const char *const cases[][2] = {
        {"203.0.113.7", "203.0.113.7"},
        {"::ffff:203.0.113.7", "203.0.113.7"},
        {"203.0.113.77/26", "203.0.113.64/26"},
        {"2001:DB8:0:0::1", "2001:db8::1"},
        {"fe80::1%eth0", "fe80::1"},
        {"2001:db8::1/32", "2001:db8::/32"},
        {"203.0.113", "refused"},
        {"203.0.113.7/33", "refused"},
        {"203.0.113.7/", "refused"},
        {"example.org", "refused"},
        {"", "refused"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        ck_assert_str_eq(canonical(cases[i][0]), cases[i][1]);
}

TEST(no_range_of_ipv6_holds_an_address_of_ipv4)
{
    Network range;
    Network address;
    ck_assert(network_parse(&range, "::1") && network_parse(&address, "198.51.100.9"));
    range = network_of_household(range);
    ck_assert(!network_contains(&range, &address));
    ck_assert(network_parse(&range, "0.0.0.0/0") && network_contains(&range, &address));
}

TEST(a_range_holds_exactly_the_addresses_that_share_its_first_bits)
{
    Rng rng = {1};
    for (int i = 0; i < 20000; i++) {
        const int bits = rng_below(&rng, 129);
        const int flipped = rng_below(&rng, 128);
        Network address = {.bits = 128};
        Network range;
        char text[2 * NETWORK_TEXT_SIZE];
        for (int byte = 0; byte < NETWORK_BYTES; byte++)
            address.bytes[byte] = (unsigned char)(1 + rng_below(&rng, 255));
        network_format(&address, text);
        utf8_append(text, sizeof text, "/%d", bits);
        REQUIRE(network_parse(&range, text) && network_contains(&range, &address), "%s", text);
        address.bytes[flipped / 8] ^= (unsigned char)(0x80 >> flipped % 8);
        REQUIRE(network_contains(&range, &address) == (flipped >= bits), "%s, bit %d", text,
                flipped);
    }
}
