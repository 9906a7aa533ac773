/* How a list shows a document: what the player has achieved in it, and a preview. */
#pragma once

#include "store/library.h"
#include "ui/screens/menu_view.h"

typedef struct {
    bool reads;
    bool mastered; /* par, every star, or the score to beat has been reached */
    bool solved;   /* it is a level of the player's own, and holds a solution that works */
    int par, best; /* of a level; `best` is 0 until it has a score */
    char brief[SCENE_TEXT_SIZE]; /* a few words, for the right of a row */
    char about[ERROR_SIZE];      /* a sentence, or why the document does not read */
} DocumentRecord;

/* `scores` may be NULL. Stars come from the app's progress. */
void document_record(DocumentRecord *record, const App *app, const Scores *scores,
                     const Document *document);

/* Loads the item into `document`, and calls document_record(). */
void document_record_of_item(DocumentRecord *record, const App *app, const Scores *scores,
                             const LibraryItem *item, Document *document);

/* Shows the start of the document's game under its name, which must outlive the preview. A document
 * that does not read has an empty preview. */
void document_preview(MenuPreview *preview, const App *app, const Document *document);
