/* The mode of the game screen that plays a replay, with seeking in both directions. */
#pragma once

#include "ui/game/replay_overview.h"
#include "ui/screen.h"

/* A replay that goes wrong part of the way through is shown up to there, with a warning. */
Screen replay_viewer_screen(App *app, const char *path, Error *error);

/* Shows a replay that is in no file, and gives `name` to the player in that seat. It takes over the
 * text. */
Screen replay_viewer_text_screen(App *app, const char *source_name, Buffer *text, int seat,
                                 const char *name, Error *error);

/* Plays a game of a show under its title, with the overview's names and from its start, and with
 * the pilots' logs and drawings hidden. A lone pilot's name is the title. The text, the title and
 * the overview must outlive the screen. */
Screen replay_viewer_show_screen(App *app, Source text, const char *title,
                                 const ReplayOverview *overview, Error *error);

typedef enum { VIEWER_PLAYING, VIEWER_PAUSED, VIEWER_AT_END } ViewerState;

/* A show's viewer is at its end once it has played the ticks that are worth watching, and any slow
 * motion. */
ViewerState replay_viewer_state(Screen screen);
