/* The screen of a game at this keyboard, which people play or watch pilots play; and the saving
 * that it shares with a room's screen. */
#pragma once

#include "store/autosave.h"
#include "ui/screen.h"

typedef struct {
    bool paused;
    const char *record; /* see AutosaveOptions */
    const char *origin;
    AutosaveScope scope;
} PlayOptions;

/* Takes over the session, even if it fails. */
Screen play_screen(App *app, Session *session, PlayOptions options, Error *error);

/* Starts a new game, and goes into its screen. */
Transition play_start(App *app, const Setup *setup);

/* For any screen that has a game: the options of its autosave, and the answer to its save key. */
AutosaveOptions play_autosave_options(App *app, PlayOptions options);
void play_export(App *app, const Session *session);
