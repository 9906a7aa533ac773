/* What `replay` puts on the screen: the viewer for one replay, and the show for anything more. */
#pragma once

#include "cli/options.h"
#include "ui/screen.h"

/* The operands are replays, results files and reports' folders. All are read before the show
 * starts, and each one that does not read is named. */
Screen show_open(App *app, const Arguments *arguments, Error *error);
