/* How the state of Asteroids is saved, checked and hashed. */
#pragma once

#include "text/schema.h"

extern const SchemaLine ASTEROIDS_SCHEMA[];
