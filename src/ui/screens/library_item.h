/* The screen of one thing in the library: play it, edit it, share it, rename it or delete it. */
#pragma once

#include "store/library.h"
#include "ui/screen.h"

/* The layout of the workshop's lists, which have a preview at their side. */
enum { WORKSHOP_LIST_WIDTH = 38, WORKSHOP_SIDE_WIDTH = 44 };

Screen library_item_screen(const LibraryItem *item, Error *error);

/* Shows the code of a document that plays, and else says what is wrong with it. */
Transition library_item_share(App *app, const Document *document);

/* Plays the file as it is now, and reads it again at a restart, or says why it does not play. */
Transition library_item_play(App *app, const LibraryItem *item);

/* Returns the editor of a new map of the player's own, which starts as `start`, and fills in `item`
 * if the map gets a file. Where nothing is stored, the map lasts as long as the editor. */
Screen library_item_create(App *app, const Document *start, LibraryItem *item, Error *error);
