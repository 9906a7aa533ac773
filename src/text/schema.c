#include "text/schema.h"

#include "text/hash.h"

#include <assert.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>

/* Enums are read and written as ints. */
int schema_int_at(const char *place)
{
    int value;
    memcpy(&value, place, sizeof value);
    return value;
}

int schema_line_count(const SchemaLine *line, const void *data)
{
    if (!line->stride)
        return 1;
    const int count = schema_int_at((const char *)data + line->count_offset);
    assert(count >= 0 && count <= line->capacity);
    return count;
}

size_t schema_item_offset(const SchemaLine *line, int index)
{
    return line->offset + (size_t)index * line->stride;
}

const char *schema_choice_name(const Field *field, int value)
{
    const size_t step = field->row_size ? field->row_size : sizeof *field->choices;
    const char *name = NULL;
    memcpy(&name, (const char *)field->choices + (size_t)value * step, sizeof name);
    return name;
}

/* Clamps a value to its field's range. A state that was edited to the edge of a range can move
 * beyond it in play, and clamping loses less than writing a file that will not open. */
static double clamp_to_range(const Field *field, double value)
{
    if (value > field->high)
        return field->high;
    return value >= field->low ? value : field->low;
}

static void write_field(const Field *field, const void *place, Buffer *out)
{
    switch (field->type) {
    case FIELD_SWITCH:
        buffer_put(out, *(const bool *)place ? " on" : " off");
        break;
    case FIELD_INT:
        buffer_printf(out, " %d", (int)clamp_to_range(field, schema_int_at(place)));
        break;
    case FIELD_WHOLE:
        buffer_printf(out, " %" PRIu64, *(const uint64_t *)place);
        break;
    case FIELD_REAL:
        buffer_real(out, clamp_to_range(field, *(const double *)place));
        break;
    case FIELD_CHOICE:
        buffer_word(out, schema_choice_name(field, schema_int_at(place)));
        break;
    case FIELD_TEXT:
        buffer_word(out, place);
        break;
    }
}

void schema_write_typed(const SchemaLine *schema, const void *data, Buffer *out)
{
    for (const SchemaLine *line = schema; line && line->keyword; line++) {
        for (int i = 0; i < schema_line_count(line, data); i++) {
            const char *item = (const char *)data + schema_item_offset(line, i);
            buffer_put(out, line->keyword);
            for (const Field *field = line->fields; field->name; field++)
                write_field(field, item + field->offset, out);
            buffer_put(out, "\n");
        }
    }
}

void schema_write(const SchemaLine *schema, const void *data, Buffer *out)
{
    schema_write_typed(schema, data, out);
    buffer_put(out, "end\n");
}

static bool read_choice(const Field *field, int *place, Reader *reader, int index)
{
    const char *names[SCHEMA_MAX_CHOICES + 1] = {0};
    for (int i = 0; schema_choice_name(field, i); i++) {
        assert(i < SCHEMA_MAX_CHOICES);
        names[i] = schema_choice_name(field, i);
    }
    return reader_choice(reader, index, field->name, names, place);
}

static bool read_field(const Field *field, void *place, Reader *reader, int index)
{
    switch (field->type) {
    case FIELD_SWITCH:
        return reader_switch(reader, index, field->name, place);
    case FIELD_INT:
        return reader_int(reader, index, field->name, (int)field->low, (int)field->high, place);
    case FIELD_WHOLE:
        return reader_whole(reader, index, field->name, place);
    case FIELD_REAL:
        return reader_real(reader, index, field->name, field->low, field->high, place);
    case FIELD_CHOICE:
        return read_choice(field, place, reader, index);
    case FIELD_TEXT:
        reader_text(reader, index, place, SCHEMA_TEXT_SIZE);
        break;
    }
    return true;
}

static void set_older_value(const Field *field, void *place)
{
    switch (field->type) {
    case FIELD_SWITCH:
        *(bool *)place = field->older != 0;
        break;
    case FIELD_INT:
    case FIELD_CHOICE:
        memcpy(place, &(int){(int)field->older}, sizeof(int));
        break;
    case FIELD_WHOLE:
        *(uint64_t *)place = (uint64_t)field->older;
        break;
    case FIELD_REAL:
        *(double *)place = field->older;
        break;
    case FIELD_TEXT:
        *(char *)place = '\0';
        break;
    }
}

static void set_older_values(const Field *fields, char *item)
{
    for (const Field *field = fields; field->name; field++)
        set_older_value(field, item + field->offset);
}

static int values_in_version(const SchemaLine *line, int version)
{
    int count = 0;
    for (const Field *field = line->fields; field->name; field++) {
        assert(field == line->fields || field->since >= field[-1].since);
        count += field->since <= version;
    }
    return count;
}

static bool has_real_field(const SchemaLine *line)
{
    const Field *field = line->fields;
    while (field->name && field->type != FIELD_REAL)
        field++;
    return field->name != NULL;
}

/* Reads the current line into the data. `newest` is the latest format version whose fields the line
 * may hold, and `seen` counts the earlier lines of this kind. */
static bool read_values(const SchemaLine *line, void *data, Reader *reader, int newest, int seen)
{
    const int min_values = values_in_version(line, reader->version);
    const int max_values = values_in_version(line, newest);
    if (reader->typed && reader->count - 1 < min_values && !has_real_field(line))
        reader_split_at_commas(reader);
    const int values = reader->count - 1;
    if (values < min_values && reader->typed && !reader_check_commas(reader))
        return false;
    if (values < min_values || values > max_values)
        return reader_fail(reader, "`%s` has %d value%s; expected %d", line->keyword, values,
                           plural(values), int_clamp(values, min_values, max_values));
    if (seen >= int_max(1, line->capacity))
        return reader_fail(reader, "one `%s` too many; expected at most %d", line->keyword, seen);
    char *item = (char *)data + schema_item_offset(line, seen);
    for (int i = 0; i < values; i++)
        if (!read_field(&line->fields[i], item + line->fields[i].offset, reader, i + 1))
            return false;
    set_older_values(line->fields + values, item);
    if (line->stride)
        memcpy((char *)data + line->count_offset, &(int){seen + 1}, sizeof(int));
    return true;
}

static bool read_line(const SchemaLine *schema, void *data, Reader *reader, int newest, int *seen)
{
    const char *keywords[SCHEMA_MAX_LINES + 1] = {0};
    int known = 0;
    for (int i = 0; schema && schema[i].keyword; i++) {
        assert(i < SCHEMA_MAX_LINES);
        if (schema[i].since > newest)
            continue;
        if (reader_is(reader, schema[i].keyword))
            return read_values(&schema[i], data, reader, newest, seen[i]++);
        keywords[known++] = schema[i].keyword;
    }
    return reader_refuse(reader, "keyword", reader->words[0], keywords);
}

bool schema_read_typed(const SchemaLine *schema, void *data, Reader *reader)
{
    int seen[SCHEMA_MAX_LINES] = {0};
    while (reader_next(reader))
        read_line(schema, data, reader, INT_MAX, seen);
    return !reader->failed;
}

bool schema_read(const SchemaLine *schema, void *data, Reader *reader)
{
    int seen[SCHEMA_MAX_LINES] = {0};
    while (reader_next(reader) && !reader_is(reader, "end"))
        read_line(schema, data, reader, reader->version, seen);
    if (!reader_is(reader, "end"))
        return reader_fail(reader, "the file is cut short here; expected more, up to `end`");
    for (int i = 0; schema && schema[i].keyword; i++) {
        if (schema[i].stride || seen[i])
            continue;
        if (schema[i].since <= reader->version)
            return reader_fail(reader, "a line is missing; expected `%s`", schema[i].keyword);
        set_older_values(schema[i].fields, (char *)data + schema[i].offset);
    }
    return true;
}

static uint64_t hash_field(uint64_t hash, const Field *field, const char *place)
{
    uint64_t bits = 0;
    switch (field->type) {
    case FIELD_SWITCH:
        return hash_word(hash, *place != 0);
    case FIELD_INT:
    case FIELD_CHOICE:
        return hash_word(hash, (uint64_t)schema_int_at(place));
    case FIELD_WHOLE:
    case FIELD_REAL:
        memcpy(&bits, place, sizeof bits);
        return hash_word(hash, bits);
    case FIELD_TEXT:
        break;
    }
    return hash_text(hash, place);
}

static bool is_hashed(int since, int hashed_from, int revision)
{
    return since == 0 || (hashed_from > 0 && hashed_from <= revision);
}

uint64_t schema_hash(const SchemaLine *schema, const void *data, int revision)
{
    uint64_t hash = HASH_START;
    for (const SchemaLine *line = schema; line && line->keyword; line++) {
        if (!is_hashed(line->since, line->hashed_from, revision))
            continue;
        const int count = schema_line_count(line, data);
        hash = hash_word(hash, (uint64_t)count);
        for (int i = 0; i < count; i++) {
            const char *item = (const char *)data + schema_item_offset(line, i);
            for (const Field *field = line->fields; field->name; field++)
                if (is_hashed(field->since, field->hashed_from, revision))
                    hash = hash_field(hash, field, item + field->offset);
        }
    }
    return hash;
}
