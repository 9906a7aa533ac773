/* The `arcade` command. With only a folder it serves one visitor, which is how sshd runs it.
 * With an action after the folder it is the operator's tool. */
#pragma once

#include "cli/options.h"

/* What an action does about a fault of the arcade's that is not its own business: a mistake in the
 * limits, or no room left. */
typedef enum {
    FAULTS_WARNED_OF,
    FAULTS_IGNORED,
    FAULTS_FAIL_ON_LIMITS, /* it warns, and a mistake in the limits makes it fail afterwards */
} FaultHandling;

typedef struct {
    const char *name;
    const char *operands; /* as the help shows them */
    int min_operands, max_operands;
    const char *about;
    bool (*run)(const Arguments *arguments, Error *error);
    FaultHandling faults;
    bool has_json;
} ArcadeAction;

enum { MAX_ARCADE_ACTIONS = 20 };

/* Ends with {0}. */
extern const ArcadeAction ARCADE_ACTIONS[MAX_ARCADE_ACTIONS];

/* Returns NULL if no action has that name. */
const ArcadeAction *arcade_find_action(const char *name);

bool arcade_command(const Arguments *arguments, Error *error);
