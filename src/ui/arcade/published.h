/* The screens of an arcade's published levels: the list, one level's choices, and the questions
 * before publishing and withdrawing. They need app->arcade. */
#pragma once

#include "store/document.h"
#include "ui/screen.h"

/* Goes into a screen that asks whether to publish the level, or into one that says why it cannot be
 * published. The level is copied. */
Transition published_offer(App *app, const Document *level);

Screen published_screen(App *app, Error *error);
