/* The mode of the game screen for everybody in a room, whether they opened it, joined it or only
 * watch. */
#pragma once

#include "room/client.h"
#include "ui/screen.h"

typedef struct {
    bool from_menu;              /* when the room ends, go back; otherwise quit */
    char label[SCENE_TEXT_SIZE]; /* says which saved game this is, to a host who did not name it */
    char person[PLAYER_NAME_SIZE]; /* who plays a broadcast game, and is "you" only to themselves */
    const char *refusal, *ending; /* to say instead if it cannot be entered, or ends; may be NULL */
} RoomScreenOptions;

/* Takes over a client that has been let in, even if it fails. */
Screen room_screen(App *app, Client *client, const RoomScreenOptions *options, Error *error);
