/* The `arcade` command: a visit, or with an action after the folder, the operator's tools. sshd
 * runs it with no action, whatever command a visitor asks for. */
#pragma once

#include "cli/options.h"

typedef struct {
    const char *name;
    const char *operands; /* as the help shows them */
    int least, most;
    const char *about;
    /* The folder is the first of the arguments' words, and the action the second. */
    bool (*run)(const Arguments *arguments, Error *error);
} ArcadeAction;

enum { ARCADE_ACTIONS_MAX = 12 };

/* Ends with {0}. */
extern const ArcadeAction ARCADE_ACTIONS[ARCADE_ACTIONS_MAX];

bool arcade_command(const Arguments *arguments, Error *error);
