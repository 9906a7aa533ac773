/* The `doctor` action checks an arcade's whole installation, and names a cure for each fault. It
 * mends nothing, and fails if anything needs the operator. */
#pragma once

#include "cli/options.h"

bool arcade_doctor(const Arguments *arguments, Error *error);
