/* Reading the settings file; store/config_writer.h changes it. */
#pragma once

#include "store/config_bindings.h"
#include "store/settings.h"

enum { CONFIG_FORMAT_VERSION = 2 };

/* Starts from the defaults. On failure the settings stay as they were. `warnings` may be NULL. */
bool config_read(Settings *settings, Source source, Warnings *warnings, Error *error);

/* A missing file leaves the settings alone, unless it is `required`. */
bool config_load(Settings *settings, const char *path, bool required, Warnings *warnings,
                 Error *error);

/* Starts a reader that splits the file's lines as config_read() does. */
void config_start_reader(Reader *reader, Source source, Error *error);
