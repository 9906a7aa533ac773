/* The title menu. */
#pragma once

#include "ui/app.h"

void menu_open(App *app);

/* Closes a screen and shows the menu, opening it if the program began with that screen. */
void menu_return(App *app, const void *screen);
