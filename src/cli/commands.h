/* The table of commands, which drives running them, checking their options, --help and
 * completion. */
#pragma once

#include "cli/options.h"

/* The options that every command takes. */
#define UNIVERSAL_OPTIONS (WITH(HELP) | WITH(VERSION))

/* The options of every command that opens a screen. */
#define SCREEN_OPTIONS                                                                    \
    (WITH(LOOK) | WITH(COLORS) | WITH(THEME) | WITH(RATE) | WITH(PREDICT) | WITH(ASCII) | \
     WITH(NO_COLOR) | WITH(FPS) | WITH(NO_MOUSE) | WITH(LEGACY_KEYS) | WITH(CONFIG) |     \
     WITH(KIOSK) | WITH(IDLE))

typedef struct {
    const char *name;     /* empty for the menu */
    const char *operands; /* as the help shows them */
    int min, max;         /* the number of operands */
    OptionSet options;
    const char *about;
    /* `arguments->words` holds only the operands, without the command's name. */
    bool (*run)(const Arguments *arguments, Error *error);
} Subcommand;

enum { MAX_COMMANDS = 28 };

/* The first row is the menu's. The table ends with {0}. */
extern const Subcommand COMMANDS[MAX_COMMANDS];

/* Returns NULL if no command has that name. */
const Subcommand *commands_find(const char *name);

/* Finds the command that argv names, checks its options and operands, and runs it. */
bool commands_run(int argc, char **argv, Error *error);
