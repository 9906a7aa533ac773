/* The `do` lines of a replay or a room's frame: a seat's command, which stands until its next. */
#pragma once

#include "play/session.h"

/* Writes those of the latest step that differ from `last`, and updates that. */
void command_lines_write(const Session *session, Command last[SEATS_MAX], Buffer *out);

/* Sets a seat's command from the reader's current line. */
bool command_lines_read(Reader *reader, Session *session);
