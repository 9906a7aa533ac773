/* The screen of a map's settings, such as gravity, beside a picture that shows what they do. */
#pragma once

#include "ui/editor/map_cursor.h"
#include "ui/screen.h"

/* The cursor must outlive the screen. Each change is one step of undo. */
Screen map_settings_screen(MapCursor *cursor, Error *error);
