/* Compresses the short texts of our own formats into digits of base 62, for store/code.h.
 *
 * FROZEN: codes of version 1 were written by exactly this model, these constants and the primers of
 * store/primers.c, and would not read after any change to them. A better compressor needs a new
 * CODE_VERSION, with this one kept beside it. The `.code` files in tests/fixtures/ pin it. */
#pragma once

#include "text/buffer.h"

enum { COMPRESS_BASE = 62 };

/* In both functions a digit is a byte from 0 to COMPRESS_BASE - 1, and `primer` is a list of texts,
 * ending with NULL, from which the model learns before it meets the text itself. If memory runs
 * out, they set `failed` in the buffer that they append to. */

void compress_text(const char *const *primer, const Buffer *text, Buffer *digits);

/* Appends `size` bytes. Returns false if those take more or fewer digits than `count`. */
bool compress_expand(const char *const *primer, const char *digits, size_t count, size_t size,
                     Buffer *text);
