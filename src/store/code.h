/* A code is a document as one word of letters and digits, to paste into chat or mail.
 *
 *     SB  1  LLL  H  K  SSS  the name and the text, compressed  CCCCCC
 *
 * Every character is a digit of base 62, from 0-9, A-Z and a-z. After the prefix come the version,
 * the length L of the whole code, a check digit H for the code so far, the kind K, and the size S
 * that the rest expands to. The checksum C covers everything. A later version may change only what
 * lies between H and C, so that this one can tell a newer code from a damaged one. */
#pragma once

#include "store/document.h"

enum {
    CODE_VERSION = 1,
    CODE_MAX_LENGTH = 100000, /* in characters, without whatever was put between them */
    /* The limits on a document's text, in bytes. */
    CODE_MAX_SAVE = 128 * 1024,
    CODE_MAX_TEXT = 32 * 1024, /* for every other kind */
};

/* Appends the code, with no newline. Fails for a document beyond the limits, or one with control
 * characters other than tabs and line ends. */
bool code_write(const Document *document, Buffer *out, Error *error);

/* Reads the first code in the text. Words may come before and after it, and anything but ASCII
 * letters and digits may come within it. The document is left empty if this fails.
 *
 * This opens no file. The document's text is safe to print, but may not be valid for its kind. */
bool code_read(Document *document, const char *text, Error *error);

/* Whether the text holds something that looks like a code, damaged or not. */
bool code_is_meant(const char *text);

/* For tests and fuzzers: appends a code of any version, with any digits between H and C. Each byte
 * of `body` stands for its value modulo 62. */
void code_seal(int version, const Buffer *body, Buffer *out);
