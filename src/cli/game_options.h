/* Sessions as the command line asks for them. */
#pragma once

#include "cli/options.h"
#include "play/session.h"
#include "ui/app.h"

/* Leaves nothing to close if it fails. */
bool launch_new(const App *app, const Game *game, const Arguments *arguments, Session *session,
                Error *error);

/* The path of the save that was shelved last. */
bool launch_latest_save(const App *app, char path[FILE_PATH_SIZE], Error *error);

/* Puts the pilots that --red and --blue name into a session that was loaded. */
bool launch_reseat(const App *app, Session *session, const Arguments *arguments, Error *error);
