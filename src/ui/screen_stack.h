/* The open screens, of which the top one is shown and gets the keys. It alone opens and closes
 * them. It touches no terminal: loop.c brings it events and the time, and so can a test. */
#pragma once

#include "ui/screen.h"

/* The deepest way is from the menu through two lists, and a game, to its help. */
enum { STACK_MAX_SCREENS = 6 };

/* Starts zeroed, with app_init() called on its app. The program ends when it is empty. */
typedef struct {
    App app;
    Screen screens[STACK_MAX_SCREENS];
    int depth;
    double last_input_at; /* the time of the last key */
    bool capped;          /* the window is larger than the picture may be */
} ScreenStack;

/* False, and does nothing, if making the screen had failed. */
bool stack_push(ScreenStack *stack, Screen screen);

/* Closes every screen. The app's `exit_messages` stay, for the caller to print and free. */
void stack_close(ScreenStack *stack);

void stack_resize(ScreenStack *stack, int width, int height);
void stack_interrupt(ScreenStack *stack, Interruption cause);
void stack_event(ScreenStack *stack, const Event *event);

/* Returns whether the picture moves with time. */
bool stack_advance(ScreenStack *stack, double now);
void stack_add_polls(const ScreenStack *stack, PollSet *polls);
void stack_draw(ScreenStack *stack, Canvas *canvas);
