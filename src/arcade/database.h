/* The program's only interface to SQLite. A connection holds one transaction from opening to
 * closing, and lasts for one piece of work. So no connection crosses a fork, and an idle visitor
 * holds no lock. After a failure every call does nothing and closing rolls back, so a caller checks
 * once, at the end. */
#pragma once

#include "text/error.h"

#include <stddef.h>
#include <stdint.h>

#define DATABASE_DISK_FULL "the arcade's disk is full"

typedef enum {
    DATABASE_QUICK_READ,  /* times out after 50 ms, so that a screen never stalls */
    DATABASE_READ,        /* times out after 5 s */
    DATABASE_QUICK_WRITE, /* times out after 2 s, for a person who waits in a menu */
    DATABASE_WRITE,       /* times out after 10 minutes, for background jobs and the operator */
    DATABASE_CREATE,
} DatabaseUse;

typedef struct {
    struct sqlite3 *connection;
    Error *error;
    bool failed;
    int status;    /* SQLite's, of the latest call up to the first failure */
    bool has_turn; /* the disk is full, so connections take turns */
    int turn;      /* the descriptor of the lock by which they do */
} Database;

/* What is bound to a parameter: a text, or else a number. */
typedef struct {
    const char *text;
    int64_t number;
} SqlValue;

enum { STATEMENT_MAX_VALUES = 10 };

typedef struct {
    const char *sql;
    SqlValue values[STATEMENT_MAX_VALUES];
} Statement;

/* Only a literal can be the SQL, so no other text can become part of it. */
#define SQL(...) ((Statement){"" __VA_ARGS__})

static inline SqlValue sql_text(const char *text)
{
    return (SqlValue){text};
}

static inline SqlValue sql_number(int64_t number)
{
    return (SqlValue){NULL, number};
}

typedef struct {
    Database *database;
    struct sqlite3_stmt *statement;
} Rows;

/* Whether the working folder's disk has too little room left for the database to work. */
bool database_disk_is_full(void);

/* Fails, and says what to install, in a build or on a machine without SQLite. */
bool database_available(Error *error);

/* Close the database even if this fails. `error` gets the first failure of this or any later call.
 */
bool database_open(Database *database, const char *path, DatabaseUse use, Error *error);

/* Whether SQLite has failed because the file is no sound database. */
bool database_is_damaged(const Database *database);

/* Commits, unless something has failed. Once it returns true, what was written is on the disk. */
bool database_close(Database *database);

/* Fails the transaction with that message, unless it has failed already. Returns false. */
bool database_fail(Database *database, const char *format, ...) PRINTF_LIKE(2, 3);

/* Runs the scripts that have not yet been run on the file, all or none. The file's version is the
 * number of scripts that have been; a file of a newer version is refused. The list ends with NULL.
 */
bool database_migrate(Database *database, const char *const *scripts);

/* Returns the first value of the first row, or 0 if there is none. */
int64_t database_run(Database *database, Statement statement);

/* The statement's texts must last until the rows have been read. */
Rows database_select(Database *database, Statement statement);
bool rows_next(Rows *rows);
int64_t rows_number(const Rows *rows, int column);

/* Never NULL. Valid until the next row. */
const char *rows_text(const Rows *rows, int column);

/* Writes a new database file with everything that this transaction sees. */
bool database_copy(Database *database, const char *path);
