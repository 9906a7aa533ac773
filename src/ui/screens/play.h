/* A game at this keyboard: played by one or two people, or watched. */
#pragma once

#include "store/autosave.h"
#include "ui/app.h"

typedef struct {
    bool paused;
    const char *record; /* see KeeperOptions */
    const char *origin;
} PlayOptions;

/* Takes over the session, even if it fails. */
bool play_open(App *app, Session *session, PlayOptions options, Error *error);

/* Starts a new game and opens it. A failure becomes a notice. */
void play_start(App *app, const Game *game, const Setup *setup, const Pilot *pilots);

/* For any screen that plays a game: opens its keeper, and answers its save key. */
bool play_open_autosave(App *app, Autosave *autosave, const Session *session, PlayOptions options,
                        Error *error);
void play_export(App *app, const Autosave *autosave, const Session *session);
