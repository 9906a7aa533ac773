/* Finds the document that a word on the command line stands for: a code, a file, or the name of a
 * built-in map or mission. None of these functions validates it, and each leaves it empty on
 * failure. */
#pragma once

#include "store/document.h"

enum { DOCUMENT_MAX_MEBIBYTES = 1 }; /* of a file, which may be a whole mail with a code in it */

typedef enum { ORIGIN_CODE, ORIGIN_FILE, ORIGIN_BUILT_IN, ORIGIN_LIBRARY } DocumentOrigin;

bool document_load(Document *document, const char *word, Error *error);

/* Like document_load(), and also tells what the word was. A file with a code in it counts as a
 * code.
 */
bool document_find(Document *document, DocumentOrigin *origin, const char *word, Error *error);

/* Like document_find() for a code or a built-in name alone. It looks at no file. */
bool document_find_confined(Document *document, DocumentOrigin *origin, const char *word,
                            Error *error);

/* Whether the word stands for a file that exists. As with --level, a bare built-in name does not.
 */
bool document_word_is_file(const char *word);

/* Takes the text of a file, which ends with a zero byte. Its kind is that of its header, or else of
 * its extension, or else the kind as which it reads. */
bool document_of_file(Document *document, DocumentOrigin *origin, Source file, Error *error);

/* Returns the folder in data/ that holds the built-in files of the kind, or NULL. */
const char *document_folder(DocumentKind kind);

/* Returns a bit for each kind that has a built-in file of that name. An extension, as in
 * `slalom.arena`, picks one kind. */
unsigned document_built_in_kinds(const char *word);

/* Whether the first line of the text is the header `spaceballs-KIND VERSION`. */
bool document_has_header(Source file, const char *kind);
