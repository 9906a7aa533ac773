/* The `arcade` command. With only a folder it serves one visitor, which is how sshd runs it.
 * With an action after the folder it is the operator's tool. */
#pragma once

#include "cli/options.h"

/* The places of the command's operands in `Arguments.words`. */
enum {
    ARCADE_WORD_FOLDER,
    ARCADE_WORD_ACTION,
    ARCADE_WORD_FIRST_OPERAND,
    ARCADE_WORD_SECOND_OPERAND
};

typedef struct {
    const char *name;
    const char *operands; /* as the help shows them */
    int min_operands, max_operands;
    const char *about;
    bool (*run)(const Arguments *arguments, Error *error);
} ArcadeAction;

enum { MAX_ARCADE_ACTIONS = 12 };

/* Ends with {0}. */
extern const ArcadeAction ARCADE_ACTIONS[MAX_ARCADE_ACTIONS];

/* Returns NULL if no action has that name. */
const ArcadeAction *arcade_find_action(const char *name);

bool arcade_command(const Arguments *arguments, Error *error);
