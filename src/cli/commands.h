/* The table of commands, which drives running them, checking their options, and --help. */
#pragma once

#include "cli/options.h"

#define SCREEN_OPTIONS                                                                     \
    (WITH(LOOK) | WITH(COLORS) | WITH(THEME) | WITH(RATE) | WITH(ASCII) | WITH(NO_COLOR) | \
     WITH(FPS) | WITH(NO_MOUSE) | WITH(LEGACY_KEYS) | WITH(CONFIG) | WITH(KIOSK) | WITH(IDLE))

typedef struct {
    const char *name;     /* empty for the menu */
    const char *operands; /* as the help shows them */
    int min, max;         /* operands */
    OptionSet options;
    const char *about;
    /* `arguments` holds the operands alone as its words. */
    bool (*run)(const Arguments *arguments, Error *error);
} Subcommand;

enum { COMMANDS_MAX = 24 };

/* The menu comes first; ends with {0}. */
extern const Subcommand COMMANDS[COMMANDS_MAX];
