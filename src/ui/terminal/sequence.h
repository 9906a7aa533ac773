/* What complete escape sequences mean, after xterm's ctlseqs and kitty's keyboard protocol. */
#pragma once

#include "ui/event.h"

enum { MAX_HELD_KEYS = 16 };

/* What one key report means to the next. Starts as {0}. */
typedef struct {
    bool holds; /* the terminal has agreed to report releases */
    struct {
        int place; /* the terminal's number for the physical key; 0 if the entry is free */
        Key key, base;
    } held[MAX_HELD_KEYS];
} Keyboard;

/* CSI PARAMETERS FINAL. The terminal's answer about key holds sets `holds`, and is no event. */
bool sequence_csi(const char *parameters, char final, Keyboard *keyboard, Event *event);

/* ESC O FINAL; KEY_NONE if unknown. */
Key sequence_ss3(char final);

/* A mouse report, with cells counted from 1. Only the left button and the wheel make events. */
bool sequence_mouse(int button, int x, int y, bool released, Event *event);
