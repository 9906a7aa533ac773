/* The texts from which the compressor learns our formats before it meets a document. */
#pragma once

#include "store/document.h"

/* A list of texts for each kind, which ends with NULL. */
extern const char *const *const PRIMERS[DOCUMENT_KIND_COUNT];
