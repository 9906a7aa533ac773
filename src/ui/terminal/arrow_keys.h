/* The arrow keys of a terminal from before ANSI, which its description gives to the decoder. */
#pragma once

enum { ARROW_KEYS = 4 };

typedef struct {
    char bytes[ARROW_KEYS][3]; /* one or two each for up, down, right and left */
} ArrowKeys;
