/* Any text is read as a code or refused, any digits behind a sound checksum are expanded or
 * refused, and any text comes back from its digits. The input's length picks which is tried. */
#include "store/code.h"

#include "fuzz/exercise.h"
#include "store/compress.h"

#include <string.h>

/* Learning a primer takes a hundred times as long as the rest, so most inputs go without one. */
enum { SEALED_EVERY = 32, MAX_COMPRESSED = 200 };
static const char *const NO_PRIMER[] = {NULL};

static void read_text(const Buffer *text)
{
    Document document;
    Error error;
    if (code_read(&document, buffer_text(text), &error))
        require(code_is_meant(buffer_text(text)) && document_check_plain(&document, &error) &&
                document.text.size <= CODE_MAX_SAVE);
    else
        require(document.text.size == 0 && error.message[0]);
    document_free(&document);
}

/* Gives the kind one of its own values or the next, and claims either a size beyond every limit or
 * one that is quick to expand. */
static void read_sealed(Buffer *body)
{
    Buffer code = {0};
    if (body->size >= 3) {
        body->data[0] = (char)((uint8_t)body->data[0] % (DOCUMENT_KIND_COUNT + 1));
        body->data[1] = body->data[1] == '!' ? COMPRESS_BASE - 1 : 0;
        body->data[2] &= 3;
    }
    code_seal(CODE_VERSION, body, &code);
    read_text(&code);
    buffer_free(&code);
}

static void compress_and_expand(const Buffer *text)
{
    Buffer digits = {0}, expanded = {0};
    compress_text(NO_PRIMER, text, &digits);
    require(compress_expand(NO_PRIMER, digits.data, digits.size, text->size, &expanded) &&
            memcmp(buffer_text(&expanded), buffer_text(text), text->size) == 0);
    buffer_free(&digits);
    buffer_free(&expanded);
}

static void expand_anything(Buffer *digits)
{
    Buffer text = {0};
    const size_t size = (uint8_t)buffer_text(digits)[0];
    for (size_t i = 0; i < digits->size; i++)
        digits->data[i] = (char)((uint8_t)digits->data[i] % COMPRESS_BASE);
    const bool expanded = compress_expand(NO_PRIMER, digits->data, digits->size, size, &text);
    require(text.size <= size && (!expanded || text.size == size));
    buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    Buffer input = {0};
    buffer_add(&input, (const char *)bytes, count);
    if (count % SEALED_EVERY == SEALED_EVERY - 1)
        read_sealed(&input);
    else if (count % 3 == 0 || count > MAX_COMPRESSED)
        read_text(&input);
    else if (count % 3 == 1)
        expand_anything(&input);
    else
        compress_and_expand(&input);
    buffer_free(&input);
    return 0;
}
