/* The only input to a tick. Assists act before it, so a replay holds exactly what was applied. */
#pragma once

#include "engine/vec.h"

enum {
    BUTTON_AGAIN = 1,      /* once the game is over: start the next one */
    BUTTON_RESIGN = 2,     /* the seat's pilot is gone */
    BUTTON_FIRST_FREE = 4, /* a game numbers its own buttons from here */
    BUTTON_ALL = 0xffff,
};

typedef struct {
    Vec thrust;  /* a direction; a game may give it another meaning */
    double turn; /* -1 is clockwise at the full rate, 1 anticlockwise */
    int buttons;
} Command;
