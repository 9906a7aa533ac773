/* Any text is read as a code or refused, any digits behind a sound checksum are expanded or
 * refused, and any text that makes a code comes back from it. The input's length picks which is
 * tried. */
#include "store/code.h"

#include "fuzz/exercise.h"
#include "store/compress.h"

#include <string.h>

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
    if (body->size >= 2) {
        body->data[0] = (char)((uint8_t)body->data[0] % (DOCUMENT_KIND_COUNT + 1));
        body->data[1] = body->data[1] == '!' ? COMPRESS_BASE - 1 : 0;
    }
    code_seal(CODE_VERSION, body, &code);
    read_text(&code);
    buffer_free(&code);
}

static void send_and_receive(const Buffer *text)
{
    const Document sent = {(DocumentKind)(text->size % DOCUMENT_KIND_COUNT), "fuzz", *text};
    Document received;
    Buffer code = {0};
    Error error;
    if (code_write(&sent, &code, &error)) {
        require(code_read(&received, code.data, &error) && received.kind == sent.kind &&
                strcmp(buffer_text(&received.text), buffer_text(text)) == 0);
        document_free(&received);
    }
    buffer_free(&code);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    Buffer input = {0};
    buffer_add(&input, (const char *)bytes, count);
    if (count % 3 == 0)
        read_text(&input);
    else if (count % 3 == 1)
        read_sealed(&input);
    else
        send_and_receive(&input);
    buffer_free(&input);
    return 0;
}
