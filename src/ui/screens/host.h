/* The screen of whoever hosts a game for two. */
#pragma once

#include "ui/screens/play.h"

/* Takes over the session, even if it fails. The host takes the first seat that a person has, and
 * the guest the other. In a kiosk it waits at the arcade's door, and has no code. */
bool hosting_open(App *app, Session *session, PlayOptions options, Error *error);
