/* Picks the description that curses works from, and says what the terminal can do. */
#pragma once

#include "os/capture.h"
#include "text/error.h"
#include "ui/picture/palette.h"
#include "ui/terminal/arrow_keys.h"

typedef struct {
    bool unicode;         /* the locale is UTF-8 */
    bool wide;            /* characters of ambiguous width have been seen to take two cells */
    bool basic;           /* a console or a real terminal: no braille, and no extensions */
    bool ansi;            /* it moves its cursor with ESC [, so it can be asked questions */
    ArrowKeys arrows;     /* if it does not */
    ColorDepth claimed;   /* by TERM and COLORTERM */
    ColorDepth described; /* the most that curses can now send */
} TerminalFeatures;

/* curses' SCREEN, writing to the capture, with at least the depth that is `wanted` if the terminal
 * is ANSI. Fills in all features but `unicode` and `wide`. */
struct screen *terminfo_open(const Capture *capture, ColorDepth wanted, TerminalFeatures *features,
                             Error *error);
