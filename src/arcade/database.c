#include "arcade/database.h"

#include "os/clock.h"
#include "os/descriptor.h"
#include "os/folder.h"
#include "os/library.h"
#include "text/utf8.h"

#include <errno.h>
#include <sqlite3.h>

#define RETRY_SECONDS 0.01

enum { MIN_FREE_BYTES = 256 * 1024 };

/* Some builds of SQLite overwrite whatever is deleted, so that deleting a replay takes as much room
 * in the write-ahead log as the replay had. FAST overwrites only in pages that are written anyway.
 */
static const char SETTINGS_SQL[] =
    "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST";

static const struct {
    int timeout_ms;
    const char *begin_sql;
} USES[] = {
    [DATABASE_QUICK_READ] = {50, "BEGIN"},
    [DATABASE_READ] = {5000, "BEGIN"},
    [DATABASE_QUICK_WRITE] = {2000, "BEGIN IMMEDIATE"},
    [DATABASE_WRITE] = {600000, "BEGIN IMMEDIATE"},
    [DATABASE_CREATE] = {0, "PRAGMA journal_mode = WAL; BEGIN IMMEDIATE"},
};

// clang-format off
#define CALLS(X) \
    X(backup_finish) X(backup_init) X(backup_step) X(bind_int64) X(bind_parameter_count) \
    X(bind_text) X(busy_timeout) X(close) X(column_int64) X(column_text) X(db_config) \
    X(errcode) X(errmsg) X(errstr) X(exec) X(finalize) X(next_stmt) X(open) X(open_v2) \
    X(prepare_v2) X(step)
// clang-format on

/* Unless the build is static, SQLite is loaded when an arcade first needs it. Linking it would cost
 * every game a quarter of a megabyte of memory, and keep it from starting on a server without. */
#ifdef SQLITE_LIBRARY
#define ADDRESS(name) library_function(SQLITE_LIBRARY, "sqlite3_" #name, error)
#else
#define ADDRESS(name) &sqlite3_##name
#endif

#define DECLARE(name) __typeof__(sqlite3_##name) *(name);
#define FIND(name) found = found && (sqlite.name = (__typeof__(sqlite.name))ADDRESS(name)) != NULL;

static struct {
    CALLS(DECLARE)
} sqlite;

bool database_available(Error *error)
{
    static bool found;
    if (!found) {
        found = true;
        CALLS(FIND)
    }
    return found || error_prefix(error, "the arcade needs SQLite, which is not installed");
}

bool database_fail(Database *database, const char *format, ...)
{
    char message[ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    utf8_vformat(message, sizeof message, format, arguments);
    va_end(arguments);
    if (!database->failed)
        error_set(database->error, "%s", message);
    database->failed = true;
    return false;
}

bool database_disk_is_full(void)
{
    return folder_free_bytes(".") < MIN_FREE_BYTES;
}

static bool check(Database *database, int status)
{
    const bool disk = status == SQLITE_FULL || status == SQLITE_IOERR || status == SQLITE_CANTOPEN;
    if (!database->failed)
        database->status = status;
    if (status == SQLITE_BUSY)
        database_fail(database, "the arcade's database is busy; try again in a moment");
    else if (status == SQLITE_FULL || (disk && database_disk_is_full()))
        database_fail(database, DATABASE_DISK_FULL);
    else if (status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE)
        database_fail(database, "the arcade's database: %s",
                      status == SQLITE_ERROR ? sqlite.errmsg(database->connection)
                                             : sqlite.errstr(status));
    return !database->failed;
}

static bool run_script(Database *database, const char *sql)
{
    return !database->failed &&
           check(database, sqlite.exec(database->connection, sql, NULL, NULL, NULL));
}

static bool open_connection(Database *database, const char *path, DatabaseUse use, bool alone,
                            Error *error)
{
    const int flags = SQLITE_OPEN_READWRITE | (use == DATABASE_CREATE ? SQLITE_OPEN_CREATE : 0);
    *database = (Database){.error = error};
    database->failed = !database_available(error);
    if (database->failed ||
        !check(database, sqlite.open_v2(path, &database->connection, flags, NULL)))
        return false;
    sqlite.busy_timeout(database->connection, USES[use].timeout_ms);
    /* The last connection to close moves the log into the file, which waits for the disk. A quick
     * read skips that. */
    sqlite.db_config(database->connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE,
                     use == DATABASE_QUICK_READ, NULL);
    return (!alone || run_script(database, "PRAGMA locking_mode = EXCLUSIVE")) &&
           run_script(database, SETTINGS_SQL) && run_script(database, USES[use].begin_sql);
}

/* Returns the descriptor of a lock that is not one of SQLite's, or -1 if the time runs out. */
static int await_turn(const char *path, DatabaseUse use)
{
    const double deadline = clock_now() + USES[use].timeout_ms / 1000.0;
    int turn;
    while ((turn = folder_hold(path, HOLD_ALONE_IF_FREE)) < 0 && errno == EWOULDBLOCK &&
           clock_now() < deadline)
        clock_sleep(RETRY_SECONDS);
    return turn;
}

/* Connections share the write-ahead log's index through a file that is mapped into memory. A full
 * disk has no room for that file, or none for its holes, and touching one of those is a crash. A
 * connection that shuts out all others needs no such file. Those take turns, because two that began
 * at once would wait for each other. */
bool database_open(Database *database, const char *path, DatabaseUse use, Error *error)
{
    *database = (Database){.error = error};
    if (!database_disk_is_full() &&
        (open_connection(database, path, use, false, error) || database->status != SQLITE_IOERR))
        return !database->failed;
    database_close(database);
    const int turn = await_turn(path, use);
    if (turn < 0 && errno == EWOULDBLOCK) {
        *database = (Database){.error = error};
        return check(database, SQLITE_BUSY);
    }
    open_connection(database, path, use, true, error);
    database->has_turn = true;
    database->turn = turn;
    return !database->failed;
}

bool database_is_damaged(const Database *database)
{
    return database->status == SQLITE_CORRUPT || database->status == SQLITE_NOTADB;
}

static void finish_statements(Database *database)
{
    for (sqlite3_stmt *open; (open = sqlite.next_stmt(database->connection, NULL));)
        sqlite.finalize(open);
}

bool database_close(Database *database)
{
    if (!database->connection)
        return !database->failed;
    finish_statements(database);
    run_script(database, "COMMIT");
    sqlite.close(database->connection);
    database->connection = NULL;
    if (database->has_turn) /* only now, since closing the file drops SQLite's locks too */
        descriptor_close(&database->turn);
    return !database->failed;
}

static int64_t version_of(Database *database)
{
    return database_run(database, SQL("PRAGMA user_version"));
}

bool database_migrate(Database *database, const char *const *scripts)
{
    char mark[32];
    int64_t newest = 0;
    while (scripts[newest])
        newest++;
    int64_t version = version_of(database);
    /* The read transaction becomes a write, and meanwhile another process may have migrated the
     * file. */
    if (version < newest && run_script(database, "COMMIT; BEGIN IMMEDIATE"))
        version = version_of(database);
    if (version < 0 || version > newest)
        return database_fail(database,
                             "the arcade's database has version %ld, from a newer spaceballs; "
                             "expected at most %ld",
                             (long)version, (long)newest);
    for (; version < newest && run_script(database, scripts[version]); version++) {
        utf8_format(mark, sizeof mark, "PRAGMA user_version = %ld", (long)version + 1);
        run_script(database, mark);
    }
    return !database->failed;
}

Rows database_select(Database *database, Statement statement)
{
    Rows rows = {database};
    if (database->failed || !check(database, sqlite.prepare_v2(database->connection, statement.sql,
                                                               -1, &rows.statement, NULL)))
        return rows;
    const int count = int_min(sqlite.bind_parameter_count(rows.statement), STATEMENT_MAX_VALUES);
    for (int i = 0; i < count; i++) {
        const SqlValue *value = &statement.values[i];
        check(database,
              value->text ? sqlite.bind_text(rows.statement, i + 1, value->text, -1, SQLITE_STATIC)
                          : sqlite.bind_int64(rows.statement, i + 1, value->number));
    }
    return rows;
}

static void finish(Rows *rows)
{
    if (rows->statement)
        sqlite.finalize(rows->statement);
    rows->statement = NULL;
}

bool rows_next(Rows *rows)
{
    const bool open = rows->statement && !rows->database->failed;
    const int status = open ? sqlite.step(rows->statement) : SQLITE_DONE;
    if (check(rows->database, status) && status == SQLITE_ROW)
        return true;
    finish(rows);
    return false;
}

int64_t rows_number(const Rows *rows, int column)
{
    return sqlite.column_int64(rows->statement, column);
}

const char *rows_text(const Rows *rows, int column)
{
    const unsigned char *text = sqlite.column_text(rows->statement, column);
    return text ? (const char *)text : "";
}

int64_t database_run(Database *database, Statement statement)
{
    Rows rows = database_select(database, statement);
    const int64_t first = rows_next(&rows) ? rows_number(&rows, 0) : 0;
    while (rows_next(&rows)) {
    }
    return first;
}

bool database_copy(Database *database, const char *path)
{
    sqlite3 *copy = NULL;
    int status = database->failed ? SQLITE_ABORT : sqlite.open(path, &copy);
    if (status == SQLITE_OK) {
        sqlite3_backup *backup = sqlite.backup_init(copy, "main", database->connection, "main");
        status = backup ? sqlite.backup_step(backup, -1) : sqlite.errcode(copy);
        sqlite.backup_finish(backup);
    }
    sqlite.close(copy);
    if (status == SQLITE_FULL)
        return database_fail(database, "%s: there is no room for it on that disk", path);
    return status == SQLITE_DONE || database_fail(database, "%s: %s", path, sqlite.errstr(status));
}
