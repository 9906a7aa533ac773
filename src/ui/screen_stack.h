/* The stack of open screens. The top one is shown and gets the keys. Only the stack opens and
 * closes screens. It touches no terminal: loop.c, or a test, gives it the events and the time. */
#pragma once

#include "ui/screen.h"

/* The deepest stack is the menu, two lists, a game and its help; one more is spare. */
enum { STACK_MAX_SCREENS = 10 };

typedef struct {
    double since, until;
    double turns_at; /* when the next part of a long notice is due; 0 if there is none */
} NoticeTimes;

/* Zero the stack and call app_init() on its app. The program ends when the stack is empty. */
typedef struct {
    App app;
    Screen screens[STACK_MAX_SCREENS];
    int depth;
    double last_input_at; /* in seconds, on the clock of App.now */
    bool capped;          /* the window is larger than the picture may be */
    NoticeTimes notice;   /* of the one that was drawn last */
} ScreenStack;

/* Opens the screen on top of the others. Returns false, and does nothing, if it has no `self`. */
bool stack_push(ScreenStack *stack, Screen screen);

/* Closes every screen. The app's `exit_messages` stay, for the caller to print and free. */
void stack_close(ScreenStack *stack);

void stack_resize(ScreenStack *stack, int width, int height);
void stack_interrupt(ScreenStack *stack, Interruption cause);
void stack_event(ScreenStack *stack, const Event *event);

/* Advances every screen to `now`. Returns whether the picture changes with time alone. */
bool stack_advance(ScreenStack *stack, double now);
void stack_add_polls(const ScreenStack *stack, PollSet *polls);
void stack_draw(ScreenStack *stack, Canvas *canvas);

/* Says whether the terminal has stopped answering. A new stall interrupts the screens. */
void stack_set_stalled(ScreenStack *stack, bool stalled);
