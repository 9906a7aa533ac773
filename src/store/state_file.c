#include "store/state_file.h"

#include "os/atomic_file.h"
#include "text/number.h"
#include "text/utf8.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns the line at `*offset`, and moves past it. A zero byte ends a line too, because a crash
 * can leave a block of zeros in the middle of a file. */
static Source next_line(Source source, size_t *offset)
{
    Source line = {source.name, source.text + *offset};
    while (*offset + line.size < source.size && !strchr("\r\n", line.text[line.size]))
        line.size++;
    *offset += line.size + 1;
    return line;
}

/* The version in the first header, wherever in the text that stands; 1 if there is no header. */
static int stated_version(const StateFormat *format, Source source)
{
    char keyword[SCHEMA_TEXT_SIZE];
    utf8_format(keyword, sizeof keyword, "spaceballs-%s", format->name);
    for (size_t offset = 0; offset < source.size;) {
        Reader reader;
        Error ignored;
        int version;
        reader_start(&reader, next_line(source, &offset), &ignored);
        if (reader_next(&reader) && reader_is(&reader, keyword) && reader.count > 1 &&
            number_parse_int(reader.words[1], &version))
            return int_max(1, version);
    }
    return 1;
}

/* `lines` is scratch space for the format's struct. */
static void merge_readable_lines(const StateFormat *format, void *data, void *lines, Source source)
{
    const int version = stated_version(format, source);
    for (size_t offset = 0; offset < source.size;) {
        const Source line = next_line(source, &offset);
        Reader reader;
        Error ignored;
        for (const SchemaLine *schema_line = format->schema; schema_line->keyword; schema_line++)
            memset((char *)lines + schema_line->count_offset, 0, sizeof(int));
        reader_start(&reader, line, &ignored);
        reader.version = version;
        if (schema_read_typed(format->schema, lines, &reader) &&
            (!format->check || format->check(lines, line, &ignored)))
            format->merge(data, lines, &ignored);
    }
}

bool state_file_read(const StateFormat *format, void *data, Source source, Error *damage,
                     Error *error)
{
    Reader reader;
    Error fault;
    bool read = true;
    void *lines = calloc(1, format->size);
    damage->message[0] = '\0';
    if (!lines)
        return error_system(error, "%s", source.name);
    reader_start(&reader, source, &fault);
    if (reader_header(&reader, format->name, format->version, true) &&
        schema_read(format->schema, lines, &reader) && reader_expect_nothing(&reader) &&
        (!format->check || format->check(lines, source, &fault))) {
        read = format->merge(data, lines, error);
    } else if (stated_version(format, source) > format->version) {
        read = error_set(error, "%s", fault.message);
    } else {
        *damage = fault;
        merge_readable_lines(format, data, lines, source);
    }
    free(lines);
    return read;
}

/* Leaves the file's bytes in `text`. */
static bool load_path(const StateFormat *format, void *data, const char *path, Buffer *text,
                      Error *damage, Error *error)
{
    if (!file_read(path, text, error))
        return errno == ENOENT || errno == ENOTDIR;
    return state_file_read(format, data, file_source(path, text), damage, error);
}

bool state_file_load(const StateFormat *format, void *data, const Paths *paths, Error *damage,
                     Error *error)
{
    char path[FILE_PATH_SIZE];
    Buffer text = {0};
    damage->message[0] = '\0';
    const bool loaded = !paths_state(paths, format->name, path, error) ||
                        load_path(format, data, path, &text, damage, error);
    buffer_free(&text);
    return loaded;
}

/* Replaces a damaged file, having copied it to a name that is not in use. */
static bool replace_damaged(const char *path, const Buffer *old, const Buffer *text,
                            const Error *damage, Error *error)
{
    char copy[FILE_PATH_SIZE];
    int number = 0;
    do {
        if (!file_path(copy, error, "%s.damaged-%d", path, ++number))
            return false;
    } while (file_exists(copy));
    if (!atomic_file_write(copy, old, error))
        return false;
    if (!atomic_file_write(path, text, error)) {
        remove(copy); /* the damaged file is still in place, and the next try copies it again */
        return false;
    }
    error_set(error, "%s; any readable lines are kept, and the damaged file is set aside as %s",
              damage->message, strrchr(copy, '/') + 1);
    return true;
}

bool state_file_update(const StateFormat *format, void *data, const Paths *paths,
                       StateChange change, Error *error)
{
    char path[FILE_PATH_SIZE];
    Buffer old = {0};
    Buffer text = {0};
    Error damage = {0};
    int lock = paths_state(paths, format->name, path, error) ? atomic_file_lock(path, error) : -1;
    bool stored = lock >= 0 && load_path(format, data, path, &old, &damage, error);
    if (stored) {
        if (change.apply)
            change.apply(data, change.context);
        buffer_printf(&text, "spaceballs-%s %d\n", format->name, format->version);
        schema_write(format->schema, data, &text);
        error->message[0] = '\0';
        stored = damage.message[0] ? replace_damaged(path, &old, &text, &damage, error)
                                   : atomic_file_write(path, &text, error);
    }
    atomic_file_unlock(path, &lock);
    buffer_free(&old);
    buffer_free(&text);
    return stored;
}
