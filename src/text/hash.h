/* The one hash, for telling states, games and files apart. It is not cryptographic. Replays and
 * results files store its values, so it must never change. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define HASH_START UINT64_C(0xcbf29ce484222325)

/* FNV-1a over 64-bit words, with a shift so that the high bits affect the low ones. */
static inline uint64_t hash_word(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x100000001b3U;
    return hash ^ (hash >> 29);
}

/* The count goes in too, so that "ab" and then "c" differs from "a" and then "bc". */
static inline uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = hash_word(hash, (unsigned char)bytes[i]);
    return hash_word(hash, count);
}

/* The terminator goes in too. */
static inline uint64_t hash_text(uint64_t hash, const char *text)
{
    for (; *text; text++)
        hash = hash_word(hash, (unsigned char)*text);
    return hash_word(hash, 0);
}
