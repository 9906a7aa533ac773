/* What the wheel, PgUp, PgDn, Home and End mean in anything that scrolls. */
#pragma once

#include "ui/app.h"

/* How many rows down the event asks to go, in something `total` rows long of which `visible` show;
 * 0 if it asks for nothing. A key that the player has bound to something else is left to that. */
int scroll_rows(const App *app, const Event *event, int visible, int total);
