/* The screen of one thing in the library: play it, edit it, share it, rename it or delete it. */
#pragma once

#include "store/library.h"
#include "ui/screen.h"

/* The layout of the workshop's lists, which have a preview at their side. */
enum { WORKSHOP_LIST_WIDTH = 38, WORKSHOP_SIDE_WIDTH = 44 };

Screen library_item_screen(const LibraryItem *item, Error *error);

/* Shows the code of a document that plays, and else says what is wrong with it. */
Transition library_item_share(App *app, const Document *document);

/* Opens the editor on a new map of the player's own, which starts as `start`. Where nothing is
 * stored, it lasts as long as the editor. */
Transition library_item_create(App *app, const Document *start);
