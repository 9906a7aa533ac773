/* The ways to duel another person. */
#pragma once

#include "ui/app.h"

/* The setup's map must outlive the screen. */
void friends_open(App *app, Setup setup);
