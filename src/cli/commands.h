/* The table of commands, which drives running them, checking their options, and --help. */
#pragma once

#include "cli/options.h"
#include "text/error.h"

/* The options that every command takes. */
#define UNIVERSAL_OPTIONS (WITH(HELP) | WITH(VERSION))

/* The options of every command that opens a screen. */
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

/* Returns NULL if no command has that name. */
const Subcommand *commands_find(const char *name);

/* From argv to a command: finds it, checks that its options and operands suit it, and runs it. */

bool dispatch_command(int argc, char **argv, Error *error);
