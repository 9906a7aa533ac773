/* The code that lets a friend into a hosted game, and the socket that it leads to.
 *
 * Anyone can list sockets, so a socket is named only after one of a few hundred numbers, chosen by
 * a hash of the code. That gives away 9 of the code's 40 bits; the rest can only be guessed at the
 * host, which answers a few thousand guesses a second. */
#pragma once

#include "text/error.h"

enum { JOIN_CODE_SOCKETS = 512, JOIN_CODE_SIZE = 10, SOCKET_NAME_SIZE = 48 };

/* Such as "K7QF-2M9X". */
typedef struct {
    char text[JOIN_CODE_SIZE];
} JoinCode;

bool join_code_generate(JoinCode *code, Error *error);

/* Accepts either case, with or without the dash. It reads O as 0, and I and L as 1. */
bool join_code_parse(JoinCode *code, const char *text, Error *error);

int join_code_socket(const JoinCode *code);

/* Socket numbers from JOIN_CODE_SOCKETS up belong to an arcade's visitors; no code leads to
 * them. */
void join_code_socket_name(int number, char out[SOCKET_NAME_SIZE]);
