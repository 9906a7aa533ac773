/* The settings file. It belongs to the user, so a change touches one line and keeps the rest. */
#pragma once

#include "store/settings.h"

enum { CONFIG_FORMAT_VERSION = 1 };

/* Starts from the defaults. On failure the settings stay as they were. */
bool config_read(Settings *settings, Source source, Error *error);

/* A missing file leaves the settings alone, unless it is `required`. */
bool config_load(Settings *settings, const char *path, bool required, Error *error);

/* Each leaves a file that it cannot read untouched, and fails. */
bool config_store_setting(const char *path, const Settings *settings, Setting setting,
                          Error *error);
bool config_store_binding(const char *path, const Binding *binding, Error *error);
bool config_forget_bindings(const char *path, Error *error);
