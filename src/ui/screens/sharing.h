/* What players pass to each other: playing a document, and receiving one. */
#pragma once

#include "store/document.h"
#include "ui/screens/code_screen.h"

/* Plays a document of any kind. A save counts as somebody else's, and so earns nothing. */
Screen document_play_screen(App *app, const Document *document, Error *error);

/* Like document_play_screen(), but also keeps the document if things are stored here: a save among
 * the saves, and any other in the library. If it cannot be kept, a notice says so. */
Screen document_receive_screen(App *app, const Document *document, Error *error);

/* Returns the setup in which a player plays the game on that map, which may be NULL. */
Setup sharing_setup(const App *app, const Game *game, const Source *map);
