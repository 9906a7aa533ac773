/* The screen of an arcade's boards, a section at a time, with the leaders of one beside them. */
#pragma once

#include "ui/screen.h"

Screen board_list_screen(Error *error);
