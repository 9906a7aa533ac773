/* The names that people go by in a room. */
#pragma once

#include "text/error.h"

/* Twelve columns fit a panel beside a score. A name of wide characters is cut where it is drawn. */
enum { PLAYER_NAME_LENGTH = 12, PLAYER_NAME_SIZE = 48 };

typedef struct {
    char text[PLAYER_NAME_SIZE];
    bool chosen; /* the player picked it; if not, others on the account may share it */
} PlayerName;

/* Trims surrounding spaces, and refuses a name that is empty, too long or not printable. */
bool player_name_parse(PlayerName *name, const char *text, Error *error);

/* Makes a name from the start of the text, such as an account's name, or else "player". */
PlayerName player_name_default(const char *text);

/* Appends the number, as in "ann 2", and shortens the name to fit. Number 1 changes nothing. */
void player_name_number(const char *name, int number, char out[PLAYER_NAME_SIZE]);
