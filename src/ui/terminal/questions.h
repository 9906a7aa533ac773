/* Asks a terminal what it can do, and reads its replies. Over SSH the environment says little, and
 * a terminal that does not reply loses nothing by it. */
#pragma once

#include "text/buffer.h"
#include "ui/terminfo.h"

/* Appends the questions. Some terminals print those that they do not know, so the questions must go
 * to the alternate screen, which must then be cleared. */
void questions_ask(const TerminalFeatures *features, bool about_rgb, Buffer *out);

/* Notes what the text of an EVENT_FEATURE_REPLY says. Any other text is ignored. */
void questions_read_reply(TerminalFeatures *features, const char *reply);
