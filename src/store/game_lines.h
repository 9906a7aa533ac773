/* The lines that saves, replays and a room's frames share: the header, commands, and pilots'
 * notes. */
#pragma once

#include "play/session.h"

/* The format version of saves and replays. Raise it when the schema of any game's state or controls
 * gains a field, and name the new number in that field's `since`. */
enum { GAME_FORMAT_VERSION = 8 };

/* Writes the lines that come before a state: the game, its rules revision and the seat count. */
void game_header_write(const Session *session, Buffer *out);

/* Reads the header into a setup, which continues from the state that `reader` reads next. */
bool game_header_read(Reader *reader, Setup *setup);

/* Writes a `do` line for each seat whose latest command differs from `last`, and updates `last`. A
 * command stays in force until the seat's next `do` line. */
void command_lines_write(const Session *session, Command last[MAX_SEATS], Buffer *out);

/* Sets a seat's command from the reader's current line, which is a `do` line. */
bool command_lines_read(Reader *reader, Session *session);

/* Writes what pilot programs noted before the latest step, as `log` and `draw` lines. */
void note_lines_write(const Notes *notes, Buffer *out);

/* Adds the reader's current line, which is a `log` or `draw` line, to the session's notes. */
bool note_lines_read(Reader *reader, Session *session);
