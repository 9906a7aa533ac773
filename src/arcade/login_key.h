/* See arcade/players.h. */
#pragma once

#include "arcade/players.h"
