/* Replaces database.c in a build without SQLite: no database opens. */
#include "arcade/database.h"

bool database_available(Error *error)
{
    return error_set(error, "the arcade needs SQLite, and this spaceballs was built without it; "
                            "install its headers (Debian: libsqlite3-dev), and build again with "
                            "-Darcade=enabled");
}

bool database_disk_is_full(void)
{
    return false;
}

bool database_open(Database *database, const char *path, DatabaseUse use, Error *error)
{
    (void)path, (void)use;
    *database = (Database){.error = error, .failed = true};
    return database_available(error);
}

bool database_is_damaged(const Database *database)
{
    (void)database;
    return false;
}

bool database_close(Database *database)
{
    return !database->failed;
}

bool database_fail(Database *database, const char *format, ...)
{
    (void)format;
    return !database->failed;
}

bool database_migrate(Database *database, const char *const *scripts)
{
    (void)scripts;
    return !database->failed;
}

int64_t database_run(Database *database, Statement statement)
{
    (void)database, (void)statement;
    return 0;
}

Rows database_select(Database *database, Statement statement)
{
    (void)statement;
    return (Rows){database};
}

bool rows_next(Rows *rows)
{
    return !rows->database->failed;
}

int64_t rows_number(const Rows *rows, int column)
{
    (void)rows, (void)column;
    return 0;
}

const char *rows_text(const Rows *rows, int column)
{
    (void)rows, (void)column;
    return "";
}

bool database_copy(Database *database, const char *path)
{
    (void)path;
    return !database->failed;
}
