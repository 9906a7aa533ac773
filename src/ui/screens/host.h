/* The screen of whoever hosts a room. */
#pragma once

#include "room/listener.h"
#include "ui/screens/play.h"

/* Takes over the session, even if it fails. The host takes the first seat that a person has, and
 * the guest the other. */
Screen host_screen(App *app, Session *session, PlayOptions options, Error *error);

/* Waits for any visitor of a kiosk, and has no code. Takes over the listener, even if it fails. */
Screen host_visitor_screen(App *app, const Setup *setup, Listener *listener, Error *error);
