/* From argv to a command: finds it, checks that its options and operands suit it, and runs it. */
#pragma once

#include "text/error.h"

bool dispatch_command(int argc, char **argv, Error *error);
