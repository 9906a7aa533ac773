/* The settings screen, with every key binding. */
#pragma once

#include "ui/app.h"

void preferences_open(App *app);
