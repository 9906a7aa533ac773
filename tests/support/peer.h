/* The far end of a host's socket, driven by hand so that both can live in one process. */
#pragma once

#include "room/joiner.h"

/* Connects to the code's socket, or the kiosk's for an empty code, and sends the text. */
int peer_call(const JoinCode *code, const char *text);

/* The same, with a proper greeting that offers `offered`. */
int peer_greet(const JoinCode *code, const char *offered);

/* False if the text did not all fit, or the host has hung up. */
bool peer_send(int fd, const char *text);

/* Reads the host's welcome, which must have been sent. */
Guest peer_sit(int fd);

/* The code on a host's screen. */
JoinCode peer_read_code(const char *screen);
