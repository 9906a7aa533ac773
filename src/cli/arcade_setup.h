/* Prints, as a shell script for root, the account and the sshd_config lines of an arcade. */
#pragma once

#include "cli/options.h"

bool arcade_setup_print(const Arguments *arguments, Error *error);
