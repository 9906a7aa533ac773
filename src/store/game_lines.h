/* The lines that come before a state in a save or a replay: which game, which revision of its
 * rules, and how many seats. */
#pragma once

#include "play/session.h"

/* The format version of both kinds of file. Raise it when the schema of any game's state or
 * controls gains a field, and name the new number in that field's `since`. */
enum { GAME_FORMAT_VERSION = 6 };

void game_header_write(const Session *session, Buffer *out);

/* Makes a setup that goes on from the state which `reader` reads next. */
bool game_header_read(Reader *reader, Setup *setup);

/* The `do` lines of a replay or a room's frame: a seat's command, which stands until its next. */

/* Writes those of the latest step that differ from `last`, and updates that. */
void command_lines_write(const Session *session, Command last[MAX_SEATS], Buffer *out);

/* Sets a seat's command from the reader's current line. */
bool command_lines_read(Reader *reader, Session *session);

/* The `log` and `draw` lines of a replay: what pilot programs noted before a step. */

/* Writes those of the latest step. */
void note_lines_write(const Notes *notes, Buffer *out);

/* Adds the reader's current line, which is one of them, to the session's notes. */
bool note_lines_read(Reader *reader, Session *session);
