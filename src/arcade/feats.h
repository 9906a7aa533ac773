/* See arcade/boards.h. */
#pragma once

#include "arcade/boards.h"
