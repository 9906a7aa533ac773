/* What complete escape sequences mean, after xterm's ctlseqs and kitty's keyboard protocol. */
#pragma once

#include "ui/event.h"

/* CSI PARAMETERS FINAL. The terminal's answer about key holds sets `holds`, and is no event. */
bool sequence_csi(const char *parameters, char final, bool *holds, Event *event);

/* ESC O FINAL; KEY_NONE if unknown. */
Key sequence_ss3(char final);

/* A mouse report, with cells counted from 1. Only the left button makes events. */
bool sequence_mouse(int button, int x, int y, bool released, Event *event);
