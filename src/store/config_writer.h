/* Changing the settings file. It belongs to the user, so a change touches one line and keeps the
 * rest. Changes are written in the background, and those that come meanwhile are written together.
 */
#pragma once

#include "os/background.h"
#include "store/settings.h"

/* Which lines are to be written. Starts as {0}. */
typedef struct {
    bool settings[SETTING_COUNT];
    bool forget_bindings; /* every `bind` line goes first */
    bool bindings[KEYMAP_CAPACITY];
} ConfigChanges;

/* Starts as {0}. */
typedef struct {
    ConfigChanges waiting; /* the owner's to add to */
    Background background;
} ConfigWriter;

/* Does it here and now. It leaves a file that it cannot read untouched, and fails. */
bool config_write(const char *path, const Settings *settings, const ConfigChanges *changes,
                  Error *error);

/* Starts to write whatever is waiting. */
void config_writer_flush(ConfigWriter *writer, const char *path, const Settings *settings);
