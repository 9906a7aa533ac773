/* The screen that plays a replay, with pause, single steps, speed, seeking and saving. */
#pragma once

#include "ui/screen.h"

/* A replay that goes wrong part of the way through is shown up to there, with a warning. */
Screen replay_viewer_screen(App *app, const char *path, Error *error);

/* The same for one that is in no file, of the player with that seat and name. Takes over the text.
 */
Screen replay_viewer_text_screen(App *app, Buffer *text, int seat, const char *name, Error *error);
