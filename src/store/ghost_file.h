/* The ghost of a best run is kept as its replay, which is checked as it is read. */
#pragma once

#include "play/session.h"
#include "store/save_folder.h"

/* Makes the folder. */
bool ghost_file_path(const Paths *paths, int date, char out[FILE_PATH_SIZE], Error *error);

/* Leaves the ghost with no ticks unless the file is a whole run from the same start. */
void ghost_file_load(Ghost *ghost, const char *path, const Session *start);
