/* See store/theme.h. */
#pragma once

#include "store/theme.h"
