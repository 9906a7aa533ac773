/* Turns the terminal's bytes into events: keys and their releases, the mouse, pastes, and replies
 * to queries. It follows xterm's ctlseqs and kitty's keyboard protocol.
 *
 * Decoding is incremental, so a sequence may be split anywhere. Unknown sequences
 * are dropped whole. curses' own decoder is not used: it blocks, and lacks most of these. */
#pragma once

#include "ui/event.h"
#include "ui/terminfo.h"

enum { MAX_HELD_KEYS = 16, MAX_SEQUENCE_BYTES = 64 };

/* The state of the kitty keyboard protocol. */
typedef struct {
    bool reports_releases; /* the terminal has agreed to say when keys go up */
    struct {
        int physical_key; /* the terminal's number for the key; 0 if this entry is free */
        Key key, base;    /* as in the event of the press */
    } held[MAX_HELD_KEYS];
} Keyboard;

typedef enum {
    DECODER_GROUND, /* between sequences */
    DECODER_UTF8,
    DECODER_ESCAPE,
    DECODER_ESCAPE_OR_REPLY, /* a lone ESC has timed out, but it may be the start of a reply */
    DECODER_REPORTED_ESCAPE, /* ESC was reported as a key; the rest of a sequence may yet come */
    DECODER_CSI,
    DECODER_SS3,
    DECODER_X10_MOUSE,
    DECODER_SKIP_ONE,
    DECODER_STRING,     /* OSC, DCS and the like */
    DECODER_STRING_END, /* after an ESC in a string */
    DECODER_PASTE,
} DecoderState;

/* Starts as {0}. */
typedef struct {
    DecoderState state;
    Keyboard keyboard;
    ArrowKeys arrows; /* empty for an ANSI terminal */
    /* Seconds to wait for the rest of what may be a reply. The caller sets this after each read,
     * to 0 if no reply is on its way. */
    double reply_timeout;
    /* Whether such a reply may be a string, and so start with ESC P or ESC ]. The caller sets this
     * too. */
    bool strings_due;
    char reply[MAX_SEQUENCE_BYTES + 1]; /* the text of the last EVENT_FEATURE_REPLY */
    Buffer *paste; /* the caller's, for the text of a paste; with NULL, pastes are dropped */
    int length;
    char bytes[MAX_SEQUENCE_BYTES + 1]; /* the unfinished sequence, after its ESC or CSI */
} Decoder;

/* Returns true if the byte completes an event. */
bool decoder_feed(Decoder *decoder, unsigned char byte, Event *event);

/* Returns the seconds after the last byte at which to call decoder_expire(). Between sequences
 * that is INFINITY. */
double decoder_timeout(const Decoder *decoder);

/* Returns true if the byte shows that the ESC before it was the Escape key and no reply. The caller
 * then calls decoder_expire() before feeding the byte. */
bool decoder_expires_before(const Decoder *decoder, unsigned char byte);

/* Stops waiting for the rest of a sequence. Returns true if that makes an event of the
 * Escape key. */
bool decoder_expire(Decoder *decoder, Event *event);
