/* The screen that shows a document's code, and offers it to the terminal's clipboard. The code's
 * rows hold nothing else, so that whole rows can be selected. */
#pragma once

#include "store/document.h"
#include "ui/screen.h"

Screen code_screen(App *app, const Document *document, Error *error);
