/* The screen that takes a pasted or typed code, and plays it as soon as it is whole. */
#pragma once

#include "ui/screen.h"

Screen paste_screen(Error *error);

/* For a menu: plays the code in an EVENT_PASTE, or opens the paste screen to say what is wrong with
 * it. Returns GO_UNHANDLED for any other event. */
Transition paste_event(App *app, const Event *event);
