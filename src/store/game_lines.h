/* The lines that saves, replays and a room's frames share: the header, commands, pilots' notes,
 * and the try at a mission or a daily. */
#pragma once

#include "play/attempt.h"

/* The format version of saves and replays. Raise it when the schema of any game's state or controls
 * gains a field, and name the new number in that field's `since`. */
enum { GAME_FORMAT_VERSION = 9 };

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

/* Moves to the next line if it has that keyword, and returns whether it has. */
bool game_line_follows(Reader *reader, const char *keyword);

/* Writes which mission or daily is being tried, and how far the try has come. */
void attempt_lines_write(const Attempt *attempt, Buffer *out);

/* Reads those lines into a zeroed `saved`, which gets no mission. It gets a date if they are of a
 * daily, a file's name if they are of a mission, and neither if there are no such lines. */
bool attempt_lines_read(Reader *reader, Attempt *saved);

/* Writes a `used` line if a count that commands do not show differs from `last`, and updates
 * `last`. Those are the counts of the guard, the target key and the keys. */
void used_line_write(const Attempt *attempt, PlayCounts *last, Buffer *out);
bool used_line_read(Reader *reader, PlayCounts *counts);

#define MISSION_FILE_END "end-of-mission"

/* Writes the mission's file, and then a line with MISSION_FILE_END. A daily has no file. */
void mission_file_write(const Attempt *attempt, Buffer *out);
