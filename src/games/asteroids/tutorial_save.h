/* Importing the save file of the Processing tutorial from which the classic rules come. */
#pragma once

#include "text/reader.h"

bool tutorial_import(void *state, Reader *reader);
