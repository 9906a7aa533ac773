/* The screen of who is in an arcade, from which they are watched and challenged. */
#pragma once

#include "ui/screen.h"

/* `duel` is what two at this keyboard would play. */
Screen visitor_list_screen(const Setup *duel, Error *error);
