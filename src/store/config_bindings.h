/* The `bind` lines of the settings file. Any character can be a key, so punctuation needs care. */
#pragma once

#include "store/keymap.h"

#define CONFIG_BIND "bind"

/* Applies every such line that the reader has left. `warnings` must be empty, or NULL. */
bool config_bindings_read(Reader *reader, Keymap *keymap, Warnings *warnings);
