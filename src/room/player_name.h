/* The names that people go by in a room. */
#pragma once

#include "text/error.h"

/* Twelve characters fit a panel beside a score. */
enum { PLAYER_NAME_LENGTH = 12, PLAYER_NAME_SIZE = 48 };

typedef struct {
    char text[PLAYER_NAME_SIZE];
    bool chosen; /* by the player; otherwise others on the same account may have it too */
} PlayerName;

/* Drops the spaces round it, and refuses what is empty, too long or not printable. */
bool player_name_parse(PlayerName *name, const char *text, Error *error);

/* As much of the text as makes a name, such as that of an account; "player" if none does. */
PlayerName player_name_default(const char *text);

/* For the second and later who want the same name, such as "ann 2". The first keeps it as it is. */
void player_name_number(const char *name, int number, char out[PLAYER_NAME_SIZE]);
