/* See store/keymap.h. */
#pragma once

#include "store/keymap.h"
