/* See arcade/storage.h. */
#pragma once

#include "arcade/storage.h"
