/* Reading the settings file, and changing single lines of it. */
#pragma once

#include "os/background.h"
#include "store/settings.h"

enum { CONFIG_FORMAT_VERSION = 4 };

/* Reads the text over the default settings. On failure `settings` is unchanged. `warnings` may be
 * NULL. */
bool config_read(Settings *settings, Source source, Warnings *warnings, Error *error);

/* A missing file leaves the settings alone, unless it is `required`. */
bool config_load(Settings *settings, const char *path, bool required, Warnings *warnings,
                 Error *error);

/* The lines of the file that are to be written. Starts as {0}. */
typedef struct {
    bool settings[SETTING_COUNT];
    bool forget_bindings; /* every `bind` line is removed first */
    bool bindings[KEYMAP_CAPACITY];
} ConfigChanges;

/* Changes those lines and no others, because the file belongs to the user. It waits for the
 * folder's lock. If the file does not read, it is left untouched and the call fails. */
bool config_write(const char *path, const Settings *settings, const ConfigChanges *changes,
                  Error *error);

/* Calls config_write() in a background job, and again after a failure. Starts as {0}. */
typedef struct {
    ConfigChanges waiting;     /* the owner adds its changes here */
    ConfigChanges unconfirmed; /* handed to a job, and not yet known to be in the file */
    RetriedJob job;
} ConfigWriter;

/* Waits at most `seconds` for the running job, and then starts the next if one is needed. Returns
 * whether a job has just succeeded. `notice` gets a message for the player, or an empty one. */
bool config_writer_advance(ConfigWriter *writer, const char *path, const Settings *settings,
                           double now, double seconds, Error *notice);

/* Makes one last try, and waits about a second at most. `notice` is set as above. */
void config_writer_close(ConfigWriter *writer, const char *path, const Settings *settings,
                         Error *notice);
