/* Saved games. A save is a session as text: the state, each seat with its memory, and any
 * mission or daily that is being tried, so that the game goes on exactly. */
#pragma once

#include "play/session.h"

void save_write(const Session *session, Buffer *out);

/* Opens the session, or leaves it zeroed. It also takes whatever a game can import.
 *
 * A save is data. It holds no shell command, so a seat that a program flew comes back with the
 * game's first built-in pilot in it and `replaces_program` set. A built-in pilot whose memory does
 * not read plans afresh; damage anywhere else is refused. */
bool save_read(Session *session, Source source, Error *error);

bool save_store(const Session *session, const char *path, Error *error);
bool save_load(Session *session, const char *path, Error *error);
bool save_is_valid(const char *path);
