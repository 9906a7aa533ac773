/* The lines that come before a state in a save or a replay: which game, which revision of its
 * rules, and how many seats. */
#pragma once

#include "play/session.h"

/* The format version of both kinds of file. Raise it when the schema of any game's state or
 * controls gains a field, and name the new number in that field's `since`. */
enum { GAME_FORMAT_VERSION = 5 };

void game_header_write(const Session *session, Buffer *out);

/* Makes a setup that goes on from the state which `reader` reads next. */
bool game_header_read(Reader *reader, Setup *setup);
