/* See store/config.h. */
#pragma once

#include "store/config.h"
