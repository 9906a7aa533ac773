/* The commands, declared once. */
#pragma once

#include "cli/options.h"

#define SCREEN_OPTIONS                                                               \
    (WITH(ASCII) | WITH(NO_COLOR) | WITH(FPS) | WITH(NO_MOUSE) | WITH(LEGACY_KEYS) | \
     WITH(CONFIG) | WITH(KIOSK) | WITH(IDLE))

typedef struct Subcommand Subcommand;

struct Subcommand {
    const char *name;     /* empty for the menu */
    const char *operands; /* as the help shows them */
    int least, most;      /* operands */
    uint32_t options;
    const char *about;
    /* `arguments` holds the operands alone as its words. */
    bool (*run)(const Subcommand *command, const Arguments *arguments, Error *error);
};

/* Ends with {0}. */
extern const Subcommand COMMANDS[];

/* Parses the command line and carries it out. */
bool commands_run(int argc, char **argv, Error *error);
