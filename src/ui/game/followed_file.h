/* Reads a game's level, arena or mission again when the player restarts, so that its maker can keep
 * the game open beside a text editor. A file that no longer reads leaves the game as it was. */
#pragma once

#include "play/attempt.h"
#include "ui/game/game_screen.h"

/* Starts as {0}, which follows no file. */
typedef struct {
    App *app;
    uint64_t hash; /* of the bytes that are being played */
    char path[FILE_PATH_SIZE];
} FollowedFile;

/* Follows the file that the screen's game has just been started from, if that is an ordinary file
 * and the player is at home. For a level or an arena, this adds the listener that does the rest. */
void followed_file_open(FollowedFile *file, GameScreen *screen, const char *path);

/* For a mission that is about to be tried again: returns a try at the new text if the file has
 * changed and still reads, and otherwise NULL. */
Attempt *followed_file_new_attempt(FollowedFile *file);
