/* A fingerprint tells whether a pilot is still the program that played a stored game. It leaves out
 * the pilot's name and where its files lie, so it is the same after a move, and on another machine.
 */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t hash;
    double changed_at; /* the clock_date() of the latest change to any of its files; 0 for none */
} Fingerprint;

/* Covers a shell command's words, the files that they name, and the programs and source files
 * beside those that they name in turn. A file that the program finds in another way is missed. */
Fingerprint fingerprint_of_command(const char *command);

/* Hashes a pilot's text without the folders of the paths in it. This is all that can be compared of
 * a pilot that was stored without a fingerprint. */
uint64_t fingerprint_of_text(const char *text);
