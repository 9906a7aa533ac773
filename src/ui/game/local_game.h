/* The mode of the game screen for a game in this process, which people play or watch pilots play.
 * A plain game, a mission and a daily differ only in their setup and their listeners. */
#pragma once

#include "games/daily.h"
#include "store/autosave.h"
#include "ui/screen.h"

/* A resumed game opens paused. It takes over the session, even if it fails. */
Screen local_game_screen(App *app, Session *session, AutosaveOptions options, Error *error);

/* Starts a new game, and goes into its screen. */
Transition local_game_start(App *app, const Setup *setup);

/* Starts the campaign's mission at `*index`. That moves on as the player does, and so must outlive
 * the screen. */
Screen mission_screen(App *app, int *index, Error *error);

/* Starts a mission that a player has written, whose stars are kept under its content. */
Screen mission_file_screen(App *app, Source file, Error *error);

/* Starts the score challenge that the file holds. */
Screen score_challenge_screen(App *app, Source file, Error *error);

/* Has a game that was started from the level, arena or mission at `path` read that file again at
 * each restart. The screen must be a local game's, or one that has failed, and is returned. This
 * does nothing away from home, or for a save or a challenge. */
Screen local_game_follow_file(Screen screen, const char *path);

Screen daily_screen(App *app, DailyId id, Error *error);
