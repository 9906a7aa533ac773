/* The screen of whoever hosts a room. */
#pragma once

#include "ui/screens/play.h"

/* Takes over the session, even if it fails. The host takes the first seat that a person has, and
 * the guest the other. In a kiosk it waits for any visitor, and has no code. */
Screen host_screen(App *app, Session *session, PlayOptions options, Error *error);
