#include "arcade/limits.h"

#include "os/atomic_file.h"
#include "store/settings.h"

#include <stdio.h>
#include <string.h>

#define LAST_GOOD_FILE LIMITS_FILE ".last-good"

enum { MAX_VALUE = 100000000, MAX_IDLE_SECONDS = 86400, MAX_LOG_MEGABYTES = 1000 };
enum { MAX_FILM_SECONDS = 3600 };

/* Reading the valid lines of a file takes a time that grows with the square of its length. */
enum { MAX_SALVAGED_BYTES = 8192 };

const Limits LIMITS_DEFAULT = {.visitors = 120,
                               .sessions_per_key = 3,
                               .sessions_per_address = 40,
                               .accounts_per_hour = 200,
                               .accounts_per_address = 40,
                               .player_megabytes = 50,
                               .total_megabytes = 2000,
                               .log_megabytes = 10,
                               .backup_days = 7,
                               .idle_seconds = 300,
                               .fps = 30,
                               .width = 240,
                               .height = 80,
                               .levels = 1000,
                               .levels_per_player = 20,
                               .levels_per_day = 5,
                               .level_bytes = 8000,
                               .film_seconds = 300};

#define LIMIT(keyword, member, low, high) \
    SCHEMA_LINE(keyword, (const Field[]){INT_FIELD(keyword, Limits, member, low, high), {0}})

static const Field WINDOW_FIELDS[] = {
    INT_FIELD("the columns", Limits, width, 80, 1000),
    INT_FIELD("the rows", Limits, height, 24, 500),
    {0},
};

static const Field INVITATION_FIELDS[] = {SWITCH_FIELD("invitation-only", Limits, invitation_only),
                                          {0}};
static const Field RESERVED_FIELDS[] = {TEXT_FIELD("the name", ReservedName, name), {0}};

static const SchemaLine SCHEMA[] = {
    LIMIT("visitors", visitors, 0, LIMITS_MAX_VISITORS),
    LIMIT("sessions-per-key", sessions_per_key, 1, LIMITS_MAX_VISITORS),
    LIMIT("sessions-per-address", sessions_per_address, 1, LIMITS_MAX_VISITORS),
    LIMIT("accounts-per-hour", accounts_per_hour, 0, MAX_VALUE),
    LIMIT("accounts-per-address", accounts_per_address, 0, MAX_VALUE),
    SCHEMA_LINE("invitation-only", INVITATION_FIELDS),
    LIMIT("player-megabytes", player_megabytes, 1, MAX_VALUE),
    LIMIT("total-megabytes", total_megabytes, 1, MAX_VALUE),
    LIMIT("log-megabytes", log_megabytes, 0, MAX_LOG_MEGABYTES),
    LIMIT("backup-days", backup_days, 0, MAX_VALUE),
    LIMIT("idle-seconds", idle_seconds, 1, MAX_IDLE_SECONDS),
    LIMIT("fps", fps, 1, SETTINGS_MAX_FPS),
    SCHEMA_LINE("window", WINDOW_FIELDS),
    LIMIT("levels", levels, 0, LIMITS_MAX_LEVELS),
    LIMIT("levels-per-player", levels_per_player, 0, LIMITS_MAX_LEVELS),
    LIMIT("levels-per-day", levels_per_day, 0, LIMITS_MAX_LEVELS),
    LIMIT("level-bytes", level_bytes, 0, LIMITS_MEGABYTE),
    LIMIT("film-seconds", film_seconds, 0, MAX_FILM_SECONDS),
    SCHEMA_LIST("reserved", RESERVED_FIELDS, Limits, reserved, reserved_count),
    {0},
};

bool limits_read(Limits *limits, Source source, Error *error)
{
    Reader reader;
    *limits = LIMITS_DEFAULT;
    reader_start_typed(&reader, source, error);
    return reader_header(&reader, "limits", LIMITS_FORMAT_VERSION, false) &&
           schema_read_typed(SCHEMA, limits, &reader);
}

static void read_valid_lines(Limits *limits, const Buffer *text)
{
    Buffer valid = {0};
    Error ignored;
    Limits trial;
    *limits = LIMITS_DEFAULT;
    for (const char *line = buffer_text(text); *line && line < text->data + MAX_SALVAGED_BYTES;) {
        const size_t before = valid.size;
        const size_t length = strcspn(line, "\r\n");
        buffer_add(&valid, line, length + (line[length] != '\0'));
        if (limits_read(&trial, file_source(LIMITS_FILE, &valid), &ignored))
            *limits = trial;
        else if (!valid.failed)
            valid.size = before;
        line += length + (line[length] != '\0');
    }
    buffer_free(&valid);
}

static bool read_file(Limits *limits, const char *path, Buffer *text, Error *error)
{
    return file_read_up_to(path, 1, text, error) &&
           limits_read(limits, file_source(path, text), error);
}

bool limits_load(Limits *limits, Error *error)
{
    Buffer text = {0};
    Buffer last_good = {0};
    Error ignored;
    *limits = LIMITS_DEFAULT;
    const bool valid = !file_exists(LIMITS_FILE) || read_file(limits, LIMITS_FILE, &text, error);
    if (!valid && !read_file(limits, LAST_GOOD_FILE, &last_good, &ignored))
        read_valid_lines(limits, &text);
    buffer_free(&text);
    buffer_free(&last_good);
    return valid;
}

bool limits_load_and_remember(Limits *limits, Error *error)
{
    Buffer text = {0};
    Buffer remembered = {0};
    Error ignored; /* on a full disk, the limits of before stay the last good ones */
    if (!limits_load(limits, error))
        return false;
    limits_write(limits, &text);
    file_read(LAST_GOOD_FILE, &remembered, &ignored);
    if (!file_exists(LIMITS_FILE))
        remove(LAST_GOOD_FILE);
    else if (strcmp(buffer_text(&text), buffer_text(&remembered)) != 0)
        atomic_file_write(LAST_GOOD_FILE, &text, &ignored);
    buffer_free(&text);
    buffer_free(&remembered);
    return true;
}

void limits_write(const Limits *limits, Buffer *out)
{
    buffer_printf(out, "spaceballs-limits %d\n", LIMITS_FORMAT_VERSION);
    schema_write_typed(SCHEMA, limits, out);
}
