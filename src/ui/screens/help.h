/* The help screens: how to play, with the keys as they are bound. */
#pragma once

#include "ui/screen.h"

Screen help_for_menus(const App *app, Error *error);

Screen help_for_show(const App *app, Error *error);

Screen help_for_editor(const App *app, const GameMaps *maps, Error *error);

/* Lists the keys of the `local` seats, which are played from this keyboard, and the first
 * `watch_actions` of WATCH_ACTIONS. In a mission, the page begins with the briefing. */
Screen help_for_game(const App *app, const Session *session, SeatSet local, int watch_actions,
                     Error *error);

/* Gives the key hints the words that they have in a voyage, if the session is one. */
void help_reword_hints(const Session *session, Hints *hints);

enum { HELP_TEXT_SIZE = 1024 };

/* Copies a mission's text, and replaces each {action} by the name of that action's key. */
void help_name_keys(const App *app, const Game *game, const char *text, char out[HELP_TEXT_SIZE]);
