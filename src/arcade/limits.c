#include "arcade/limits.h"

#include "os/file.h"
#include "store/settings.h"
#include "text/schema.h"

enum { MAX_VALUE = 100000000, MAX_IDLE_SECONDS = 86400 };

const Limits LIMITS_DEFAULT = {.visitors = 120,
                               .sessions_per_key = 3,
                               .accounts_per_hour = 200,
                               .player_megabytes = 50,
                               .total_megabytes = 2000,
                               .idle_seconds = 300,
                               .fps = 30,
                               .width = 240,
                               .height = 80};

#define LIMIT(keyword, member, low, high) \
    SCHEMA_LINE(keyword, (const Field[]){INT_FIELD(keyword, Limits, member, low, high), {0}})

static const Field WINDOW_FIELDS[] = {
    INT_FIELD("the columns", Limits, width, 80, 1000),
    INT_FIELD("the rows", Limits, height, 24, 500),
    {0},
};

static const SchemaLine SCHEMA[] = {
    LIMIT("visitors", visitors, 0, LIMITS_MAX_VISITORS),
    LIMIT("sessions-per-key", sessions_per_key, 1, LIMITS_MAX_VISITORS),
    LIMIT("accounts-per-hour", accounts_per_hour, 0, MAX_VALUE),
    LIMIT("player-megabytes", player_megabytes, 1, MAX_VALUE),
    LIMIT("total-megabytes", total_megabytes, 1, MAX_VALUE),
    LIMIT("idle-seconds", idle_seconds, 1, MAX_IDLE_SECONDS),
    LIMIT("fps", fps, 1, SETTINGS_MAX_FPS),
    SCHEMA_LINE("window", WINDOW_FIELDS),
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

bool limits_load(Limits *limits, Error *error)
{
    Buffer text = {0};
    const bool loaded = (!file_exists(LIMITS_FILE) || file_read(LIMITS_FILE, &text, error)) &&
                        limits_read(limits, file_source(LIMITS_FILE, &text), error);
    buffer_free(&text);
    return loaded;
}

void limits_write(const Limits *limits, Buffer *out)
{
    buffer_printf(out, "spaceballs-limits %d\n", LIMITS_FORMAT_VERSION);
    schema_write_typed(SCHEMA, limits, out);
}
