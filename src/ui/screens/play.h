/* The screen of a game at this keyboard, which people play or watch pilots play; and the saving
 * that it shares with the host's screen. */
#pragma once

#include "store/autosave.h"
#include "ui/screen.h"

typedef struct {
    bool paused;
    const char *record; /* see AutosaveOptions */
    const char *origin;
    const char
        *label; /* says which saved game this is, to a host who did not name it; may be NULL */
} PlayOptions;

/* Takes over the session, even if it fails. */
Screen play_screen(App *app, Session *session, PlayOptions options, Error *error);

/* Starts a new game, and goes into its screen. */
Transition play_start(App *app, const Setup *setup);

/* For any screen that runs a game: opens its autosave, and answers its save key. */
bool play_open_autosave(App *app, Autosave *autosave, const Session *session, PlayOptions options,
                        Error *error);
void play_export(App *app, const Autosave *autosave, const Session *session);
