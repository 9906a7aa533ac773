/* The editor of levels and arenas. */
#pragma once

#include "store/document.h"
#include "ui/screen.h"

/* Edits the file at `path`, and keeps every change there. If there is no such file, it is made from
 * `start`, whose text is empty for a blank map. With no `path`, nothing is stored. */
Screen editor_screen(App *app, const Document *start, const char *path, Error *error);

/* For the command line: takes the kind from the file's extension. `built_in` names the map that a
 * new file starts from, or is NULL. */
Screen editor_file_screen(App *app, const char *path, const char *built_in, Error *error);
