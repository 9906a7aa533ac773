/* The app with no terminal: keys in, time passing, and the picture out as text. */
#pragma once

#include "ui/screen_stack.h"

#define SELECTION_MARK "▸"

/* Unless this is 0, it is the time of day for this process, in seconds since 1970. */
extern double console_calendar;

ScreenStack *console_open(int width, int height);
void console_close(ScreenStack *stack);

void console_menu(ScreenStack *stack);

/* Starts a game on the app. `blue` is NULL for a game with one seat. */
void console_play(ScreenStack *stack, const Game *game, Setup setup, const char *red,
                  const char *blue);

/* Opens an app that stores its files at home, with the replay showing. */
ScreenStack *console_replay(const char *path, int width, int height);

/* Taps keys, named as in the settings file and separated by spaces. */
void console_keys(ScreenStack *stack, const char *names);

/* Lets time pass, frame by frame. Returns whether the picture is still moving. */
bool console_wait(ScreenStack *stack, double seconds);

/* Lets time pass until the text shows, and fails the test if it has not after `seconds`. */
void console_await(ScreenStack *stack, const char *text, double seconds);

/* Waits until the background processes that write files and boards have ended and the app has their
 * results. The app's clock stands still meanwhile, so the speed of the machine changes nothing. */
void console_await_jobs(ScreenStack *stack);

/* Whether the selected row in the text of a screen starts with the label. The row's indent, and a
 * number before its name, are ignored. */
bool console_is_selected(const char *screen, const char *label);

/* Moves a list's selection down to the row that starts with the label. */
void console_select(ScreenStack *stack, const char *label);

/* Selects the row that starts with the label, and presses Enter. */
void console_choose(ScreenStack *stack, const char *label);

/* Returns the cell at which the screen first shows the text, as a click there. */
Event console_find(ScreenStack *stack, const char *text);

/* Clicks on that cell. */
void console_click(ScreenStack *stack, const char *text);

/* Valid until the next call. */
const char *console_text(ScreenStack *stack);

/* Compares the picture with tests/screens/snapshots/NAME.txt, in braille and then in ASCII.
 * With UPDATE_SNAPSHOTS set, writes that file instead. */
void console_snapshot(ScreenStack *stack, const char *name);
