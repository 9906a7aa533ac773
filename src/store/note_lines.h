/* The `log` and `draw` lines of a replay: what pilot programs noted before a step. */
#pragma once

#include "play/session.h"

/* Writes those of the latest step. */
void note_lines_write(const Notes *notes, Buffer *out);

/* Adds the reader's current line, which is one of them, to the session's notes. */
bool note_lines_read(Reader *reader, Session *session);
