/* Shared libraries that are loaded only when they are needed, and then stay. */
#pragma once

#include "text/error.h"

/* A function's address, which the caller casts to the function's real type. */
typedef void (*LibraryFunction)(void);

/* Loads the library if need be, and returns the function of that name, or NULL on failure. */
LibraryFunction library_function(const char *library, const char *name, Error *error);
