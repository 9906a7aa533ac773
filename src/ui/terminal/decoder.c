#include "ui/terminal/decoder.h"

#include "text/utf8.h"
#include "ui/terminal/key_places.h"

#include <math.h>
#include <string.h>

enum { BELL = 7, OLD_MOUSE_BYTES = 3, OLD_MOUSE_OFFSET = 32 };

#define ESCAPE_SECONDS 0.15  /* until a lone ESC is the key: shorter splits arrows on slow links */
#define SEQUENCE_SECONDS 1.5 /* until an unfinished sequence is dropped */

static bool enter(Decoder *decoder, DecoderState state)
{
    decoder->state = state;
    decoder->length = 0;
    decoder->bytes[0] = '\0';
    return false;
}

static void keep(Decoder *decoder, unsigned char byte)
{
    if (decoder->length < DECODER_CAPACITY) {
        decoder->bytes[decoder->length++] = (char)byte;
        decoder->bytes[decoder->length] = '\0';
    }
}

static bool tap(Decoder *decoder, Key key, Event *event)
{
    enter(decoder, DECODER_GROUND);
    *event = (Event){EVENT_TAP, key, key_places_find(key)};
    return key != KEY_NONE;
}

static bool feed_ground(Decoder *decoder, unsigned char byte, Event *event)
{
    if (byte == KEY_ESCAPE)
        return enter(decoder, DECODER_ESCAPE);
    if (byte == '\n')
        return tap(decoder, KEY_RETURN, event);
    if (byte == '\b')
        return tap(decoder, KEY_RUBOUT, event);
    if (byte < 0x80) {
        const bool tapped = tap(decoder, key_of_character(byte), event);
        event->capital = event->key != byte;
        return tapped;
    }
    enter(decoder, byte >= 0xc0 ? DECODER_UTF8 : DECODER_GROUND);
    keep(decoder, byte);
    return false;
}

static bool feed_utf8(Decoder *decoder, unsigned char byte, Event *event)
{
    if ((byte & 0xc0) != 0x80)
        return feed_ground(decoder, byte, event);
    keep(decoder, byte);
    const char *text = decoder->bytes;
    const uint32_t code = utf8_next(&text);
    if (code != UTF8_INVALID)
        return tap(decoder, code, event);
    return decoder->length == UTF8_MAX_BYTES && enter(decoder, DECODER_GROUND);
}

static bool feed_escape(Decoder *decoder, unsigned char byte, Event *event)
{
    if (byte == '[')
        return enter(decoder, DECODER_CSI);
    if (byte == 'O')
        return enter(decoder, DECODER_SS3);
    if (decoder->state == DECODER_ESCAPE && byte == KEY_ESCAPE) {
        *event = (Event){EVENT_TAP, KEY_ESCAPE};
        return true;
    }
    if (decoder->state == DECODER_ESCAPE && byte && strchr("]P_^X", byte))
        return enter(decoder, DECODER_STRING);
    return feed_ground(decoder, byte, event); /* Alt changes nothing */
}

static bool finish_csi(Decoder *decoder, char final, Event *event)
{
    const Decoder done = *decoder;
    enter(decoder, DECODER_GROUND);
    if (done.length == 0 && final == 'M')
        return enter(decoder, DECODER_OLD_MOUSE);
    if (done.length == 0 && final == '[') /* a function key on the Linux console */
        return enter(decoder, DECODER_SKIP_ONE);
    if (final == '~' && strcmp(done.bytes, "200") == 0)
        return enter(decoder, DECODER_PASTE);
    return done.length < DECODER_CAPACITY &&
           sequence_csi(done.bytes, final, &decoder->keyboard, event);
}

static bool feed_sequence(Decoder *decoder, unsigned char byte, Event *event)
{
    if (byte < ' ' || byte > '~') /* cut off: Ctrl-C must still work */
        return feed_ground(decoder, byte, event);
    if (byte < '@') {
        keep(decoder, byte);
        return false;
    }
    if (decoder->state == DECODER_SS3)
        return tap(decoder, sequence_ss3((char)byte), event);
    return finish_csi(decoder, (char)byte, event);
}

static bool feed_old_mouse(Decoder *decoder, unsigned char byte, Event *event)
{
    keep(decoder, byte);
    if (decoder->length < OLD_MOUSE_BYTES)
        return false;
    int values[OLD_MOUSE_BYTES];
    for (int i = 0; i < OLD_MOUSE_BYTES; i++)
        values[i] = (unsigned char)decoder->bytes[i] - OLD_MOUSE_OFFSET;
    enter(decoder, DECODER_GROUND);
    const bool released = values[0] == 3;
    return sequence_mouse(released ? 0 : values[0], values[1], values[2], released, event);
}

static bool feed_paste(Decoder *decoder, unsigned char byte)
{
    static const char end[] = "\033[201~";
    if (byte == (unsigned char)end[decoder->length])
        decoder->length++;
    else
        decoder->length = byte == KEY_ESCAPE;
    return !end[decoder->length] && enter(decoder, DECODER_GROUND);
}

static bool feed_string(Decoder *decoder, unsigned char byte, Event *event)
{
    if (decoder->length > 0) /* after an ESC, which ends the string whatever follows */
        return byte == '\\' ? enter(decoder, DECODER_GROUND) : feed_escape(decoder, byte, event);
    if (byte == KEY_ESCAPE)
        keep(decoder, byte);
    else if (byte < ' ')
        return tap(decoder, byte == BELL ? KEY_NONE : byte, event);
    return false;
}

/* The arrow that this byte completes on a terminal from before ANSI, or KEY_NONE. */
static Key old_arrow(const Decoder *decoder, unsigned char byte)
{
    const char escaped[] = {KEY_ESCAPE, (char)byte, '\0'};
    const char *typed = decoder->state == DECODER_ESCAPE ? escaped : escaped + 1;
    for (int i = 0; byte && i < ARROW_KEYS; i++)
        if (strcmp(decoder->arrows.bytes[i], typed) == 0)
            return KEY_ARROW_UP + (Key)i;
    return KEY_NONE;
}

bool decoder_feed(Decoder *decoder, unsigned char byte, Event *event)
{
    const Key arrow = old_arrow(decoder, byte);
    if (arrow != KEY_NONE)
        return tap(decoder, arrow, event);
    switch (decoder->state) {
    case DECODER_GROUND:
        return feed_ground(decoder, byte, event);
    case DECODER_UTF8:
        return feed_utf8(decoder, byte, event);
    case DECODER_ESCAPE:
    case DECODER_LATE_ESCAPE:
        return feed_escape(decoder, byte, event);
    case DECODER_CSI:
    case DECODER_SS3:
        return feed_sequence(decoder, byte, event);
    case DECODER_OLD_MOUSE:
        return feed_old_mouse(decoder, byte, event);
    case DECODER_STRING:
        return feed_string(decoder, byte, event);
    case DECODER_PASTE:
        return feed_paste(decoder, byte);
    case DECODER_SKIP_ONE:
        break;
    }
    return enter(decoder, DECODER_GROUND);
}

double decoder_timeout(const Decoder *decoder)
{
    if (decoder->state == DECODER_GROUND || decoder->state == DECODER_LATE_ESCAPE)
        return INFINITY;
    return decoder->state == DECODER_ESCAPE ? ESCAPE_SECONDS : SEQUENCE_SECONDS;
}

bool decoder_expire(Decoder *decoder, Event *event)
{
    const bool escape = decoder->state == DECODER_ESCAPE;
    enter(decoder, escape ? DECODER_LATE_ESCAPE : DECODER_GROUND);
    *event = (Event){EVENT_TAP, KEY_ESCAPE};
    return escape;
}
