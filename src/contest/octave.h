/* Runs a contest team's Matlab files under GNU Octave, through data/octave/adapter.m. */
#pragma once

#include "text/buffer.h"
#include "text/error.h"

/* Fails, with what to do about it, if the folder holds no team or Octave is missing. */
bool octave_check(const char *folder, Error *error);

/* Writes the shell command that runs the team. The command makes files, so it must run in a
 * scratch folder. */
bool octave_command(const char *folder, Buffer *command, Error *error);
