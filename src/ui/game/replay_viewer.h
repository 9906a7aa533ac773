/* The mode of the game screen that plays a replay, with seeking in both directions. */
#pragma once

#include "ui/screen.h"

/* A replay that goes wrong part of the way through is shown up to there, with a warning. */
Screen replay_viewer_screen(App *app, const char *path, Error *error);

/* Shows a replay that is in no file, and gives `name` to the player in that seat. It takes over the
 * text. */
Screen replay_viewer_text_screen(App *app, const char *source_name, Buffer *text, int seat,
                                 const char *name, Error *error);
