/* The mode of the game screen for everybody in a room, whether they opened it, joined it or only
 * watch. */
#pragma once

#include "room/client.h"
#include "ui/screen.h"

typedef struct {
    bool from_menu;                /* when the room ends, go back; otherwise quit */
    char label[SCENE_TEXT_SIZE];   /* describes the save that `--from latest` picked */
    char person[PLAYER_NAME_SIZE]; /* the name of a broadcast game's player, to replace "you" */
    const char *refusal, *ending;  /* messages for a failed entry and for the end; may be NULL */
} RoomScreenOptions;

/* Takes over an admitted client, even if it fails. */
Screen room_screen(App *app, Client *client, const RoomScreenOptions *options, Error *error);
