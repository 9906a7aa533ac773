/* Bytes to events: keys and their releases, the mouse and the terminal's replies.
 *
 * It is incremental, so a sequence may be split anywhere. Pasted text, and sequences that it does
 * not know, are dropped whole. curses' own decoding blocks, and knows only a part of these. */
#pragma once

#include "ui/terminal/arrow_keys.h"
#include "ui/terminal/sequence.h"

enum { DECODER_CAPACITY = 64 };

typedef enum {
    DECODER_GROUND,
    DECODER_UTF8,
    DECODER_ESCAPE,
    DECODER_LATE_ESCAPE, /* already reported as a key, but the rest of a sequence may yet come */
    DECODER_CSI,
    DECODER_SS3,
    DECODER_OLD_MOUSE,
    DECODER_SKIP_ONE,
    DECODER_STRING,
    DECODER_PASTE,
} DecoderState;

/* Starts as {0}. */
typedef struct {
    DecoderState state;
    Keyboard keyboard;
    ArrowKeys arrows; /* empty for an ANSI terminal */
    int length;
    char bytes[DECODER_CAPACITY + 1];
} Decoder;

/* True if the byte completes an event. */
bool decoder_feed(Decoder *decoder, unsigned char byte, Event *event);

/* The silence, in seconds, after which decoder_expire() is due; infinite between sequences. */
double decoder_timeout(const Decoder *decoder);

/* Gives up on an unfinished sequence. True if it was the Escape key. */
bool decoder_expire(Decoder *decoder, Event *event);
