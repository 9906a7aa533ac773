/* The code that lets a friend into a hosted game, and the socket that it leads to.
 *
 * Anyone can list sockets, so a socket is named only after one of a few hundred doors, chosen by
 * a hash of the code. That gives away 9 of the code's 40 bits; the rest can only be guessed at the
 * host, which answers a few thousand guesses a second. */
#pragma once

#include "text/error.h"

enum { CODE_DOORS = 512, CODE_ARCADE_DOOR = -1, CODE_SIZE = 10, CODE_DOOR_NAME_SIZE = 48 };

/* Such as "K7QF-2M9X". */
typedef struct {
    char text[CODE_SIZE];
} Code;

bool code_invent(Code *code, Error *error);

/* Takes any case, with or without the dash, and O, I and L for 0 and 1. */
bool code_parse(Code *code, const char *text, Error *error);

int code_door(const Code *code);

/* CODE_ARCADE_DOOR is where this account's kiosk visitors meet. */
void code_door_name(int door, char out[CODE_DOOR_NAME_SIZE]);
