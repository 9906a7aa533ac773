/* The arcade's database, and its schema.
 *
 * All of arcade/ works in the arcade's own folder, which the process has entered. So no message to
 * a visitor names a path on the server, and a socket's path is short wherever the folder is. */
#pragma once

#include "arcade/database.h"

#define TABLES_FILE "arcade.db"

/* The news of a published level is this and the level's name, by which it is deleted again. */
#define TABLES_LEVEL_NEWS "published "

/* A script for each version of the schema. Released ones never change. Ends with NULL. */
extern const char *const TABLES_MIGRATIONS[];

/* Makes a new database file. No other process may do so at the same time. */
bool tables_create(Error *error);

/* Reads the whole file, and fails unless it is a sound database of an arcade. `damaged` tells a
 * fault of the file from one such as its permissions. */
bool tables_check(const char *path, bool *damaged, Error *error);

/* A reader must ask this before it uses one of the tables that the first writer adds. */
bool tables_has(Database *database, const char *table);

/* Opens the database; if there is no file, it opens empty tables in memory. Close it even after a
 * failure. */
bool tables_open(Database *database, DatabaseUse use, Error *error);

/* Opens empty tables in memory, for an arcade whose folder does not exist. */
bool tables_open_empty(Database *database, Error *error);

/* The present time as the tables store it: seconds since 1970. */
SqlValue tables_now(void);
