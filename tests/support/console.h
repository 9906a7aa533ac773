/* The app with no terminal: keys in, time passing, and the picture out as text. */
#pragma once

#include "ui/app.h"

App *console_open(int width, int height);
void console_close(App *app);

/* Starts a game on the app. `blue` is NULL for a game with one seat. */
void console_play(App *app, const Game *game, Setup setup, const char *red, const char *blue);

/* Taps keys, named as in the settings file and separated by spaces. */
void console_keys(App *app, const char *names);

/* Lets time pass, frame by frame. Returns whether the picture is still moving. */
bool console_wait(App *app, double seconds);

/* Lets time pass until the text shows, and fails the test if it has not after `seconds`. */
void console_await(App *app, const char *text, double seconds);

/* Moves a list's selection to the row that starts with the label. */
void console_select(App *app, const char *label);

/* Valid until the next call. */
const char *console_text(App *app);

/* Compares the picture with tests/screens/snapshots/NAME.txt, in braille and then in ASCII.
 * With UPDATE_SNAPSHOTS set, writes that file instead. */
void console_snapshot(App *app, const char *name);
