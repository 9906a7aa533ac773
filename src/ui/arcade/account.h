/* The screen of a visitor's account: its name, who may watch and challenge, its keys, its end. */
#pragma once

#include "ui/screen.h"

Screen account_screen(Error *error);
