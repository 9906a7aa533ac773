/* See os/file.h. */
#pragma once

#include "os/file.h"
