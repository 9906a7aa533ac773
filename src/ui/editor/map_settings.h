/* The screen of a map's settings, such as gravity, beside a picture that shows what they do. */
#pragma once

#include "ui/editor/drawing_board.h"
#include "ui/screen.h"

/* The board must outlive the screen. Each change is one step of undo. */
Screen map_settings_screen(DrawingBoard *board, Error *error);
