/* A copy of an arcade that is itself an arcade, made while people play. */
#pragma once

#include "text/error.h"

/* The database is copied as it was at one moment. Then come the folders of the players in it, each
 * of whose files is whole. The new folder gets its name only when it has everything. */
bool backup_make(const char *path, Error *error);
