/* Any bytes, with silences anywhere, give sound events and leave the keyboard working. */
#include "ui/terminal/decoder.h"
#include "fuzz/exercise.h"
#include "ui/terminal/questions.h"

#include <string.h>

enum { SILENCE = 0xff }; /* no terminal sends this byte, so it also stands for a pause */

static void check_event(const Event *event)
{
    char name[KEY_NAME_SIZE];
    if (event->kind <= EVENT_RELEASE) {
        require(event->key != KEY_NONE && event->key <= KEY_DELETE);
        require(!key_name(event->key, name) || strlen(name) > 0);
    }
    require(event->x >= 0 && event->y >= 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    Decoder decoder = {0};
    TerminalFeatures features = {0};
    Event event;
    for (size_t i = 0; i < count; i++) {
        decoder.reply_timeout = i % 3 == 0 ? 5 : 0;
        decoder.strings_due = i < count / 2;
        if (decoder_expires_before(&decoder, bytes[i]))
            require(decoder_expire(&decoder, &event) && event.key == KEY_ESCAPE);
        if (decoder_feed(&decoder, bytes[i], &event))
            check_event(&event);
        questions_read_reply(&features, decoder.reply);
        require(features.cells <= CELLS_OCTANTS);
        if (bytes[i] == SILENCE && decoder_expire(&decoder, &event))
            check_event(&event);
        require(decoder.length >= 0 && decoder.length <= MAX_SEQUENCE_BYTES);
    }
    decoder.reply_timeout = 0;
    decoder_expire(&decoder, &event);
    require(decoder_feed(&decoder, 'q', &event) && event.key == 'q');
    return 0;
}
