/* Shared libraries that are loaded only when they are needed, and then stay. */
#pragma once

#include "text/error.h"

/* To be cast to its real type. */
typedef void (*LibraryFunction)(void);

/* Loads the library if it is not yet. NULL on failure. */
LibraryFunction library_function(const char *library, const char *name, Error *error);
