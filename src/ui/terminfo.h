/* Picks the terminfo description that curses works from, and says what the terminal can do. */
#pragma once

#include "os/capture.h"
#include "text/error.h"
#include "ui/picture/look.h"

enum { ARROW_KEYS = 4 };

/* The bytes that the arrow keys send on a terminal from before ANSI. */
typedef struct {
    char bytes[ARROW_KEYS][3]; /* strings of one or two bytes, for up, down, right and left */
} ArrowKeys;

typedef enum { MULTIPLEXER_NONE, MULTIPLEXER_TMUX, MULTIPLEXER_SCREEN } Multiplexer;

typedef struct {
    bool unicode;         /* the locale is UTF-8 */
    bool wide;            /* characters of ambiguous width have been seen to take two cells */
    bool basic;           /* a console or a real terminal: no braille, and no extensions */
    bool ansi;            /* the cursor moves with ESC [, so the terminal understands queries */
    ArrowKeys arrows;     /* the arrow keys of a terminal that is not ANSI */
    ColorDepth claimed;   /* the depth that TERM and COLORTERM promise */
    ColorDepth described; /* the most that curses can send with the description in use */
    bool depth_is_fixed;  /* curses refused the description that has more colours */
    Multiplexer multiplexer;
    bool
        multiplexer_is_here; /* it runs on this machine, so its own replies do not cross the link */

    /* These come from the terminal's replies. */
    bool offers_rgb;
    bool synchronizes; /* it can hold a frame back until all of it has come */
    SolidCells cells;  /* the finest that the terminal is known to draw without a font */
} TerminalFeatures;

/* Returns a curses SCREEN that writes to the capture. It has at least the `wanted` depth if the
 * terminal is ANSI and curses allows. Fills in the features that the environment and the
 * description tell. */
struct screen *terminfo_open(const Capture *capture, ColorDepth wanted, TerminalFeatures *features,
                             Error *error);
