#include "os/library.h"

#include <dlfcn.h>
#include <string.h>

LibraryFunction library_function(const char *library, const char *name, Error *error)
{
    void *handle = dlopen(library, RTLD_LAZY);
    void *symbol = handle ? dlsym(handle, name) : NULL;
    LibraryFunction function = NULL;
    if (!symbol)
        error_set(error, "%s", dlerror());
    memcpy(&function, &symbol, sizeof function); /* ISO C has no cast for this */
    return function;
}
