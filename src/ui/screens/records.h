/* The page of stars, medals, the ladder and the boards. */
#pragma once

#include "ui/screen.h"

Screen records_screen(App *app, Error *error);
