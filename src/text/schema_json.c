#include "text/schema_json.h"

#include <inttypes.h>
#include <string.h>

static void write_key(const char *name, Buffer *out)
{
    /* Fields are named for messages; these go by the names that a match's JSON gives them. */
    static const char *const short_names[][2] = {
        {"coordinates", "pos"}, {"velocities", "vel"}, {"speeds", "vel"}, {"accelerations", "acc"}};
    for (int i = 0; i < COUNT_OF(short_names); i++)
        if (strcmp(name, short_names[i][0]) == 0)
            name = short_names[i][1];
    buffer_put(out, "\"");
    for (; *name; name++)
        buffer_add(out, *name == ' ' || *name == '-' ? "_" : name, 1);
    buffer_put(out, "\":");
}

static void write_value(const Field *field, const void *place, Buffer *out)
{
    switch (field->type) {
    case FIELD_SWITCH:
        buffer_put(out, *(const bool *)place ? "true" : "false");
        break;
    case FIELD_INT:
        buffer_printf(out, "%d", schema_int_at(place));
        break;
    case FIELD_WHOLE:
        buffer_printf(out, "%" PRIu64, *(const uint64_t *)place);
        break;
    case FIELD_REAL:
        buffer_number(out, *(const double *)place);
        break;
    case FIELD_CHOICE:
        buffer_json(out, field->choices[schema_int_at(place)]);
        break;
    case FIELD_TEXT:
        buffer_json(out, place);
        break;
    }
}

static int namesakes(const Field *field)
{
    int count = 1;
    while (field[count].name && strcmp(field[count].name, field->name) == 0)
        count++;
    return count;
}

static void write_namesakes(const Field *first, const char *item, Buffer *out)
{
    const int count = namesakes(first);
    for (int i = 0; i < count; i++) {
        if (count > 1)
            buffer_put(out, i ? "," : "[");
        write_value(&first[i], item + first[i].offset, out);
    }
    if (count > 1)
        buffer_put(out, "]");
}

static void write_line(const Field *fields, const char *item, Buffer *out)
{
    if (!fields[namesakes(fields)].name) {
        write_namesakes(fields, item, out);
        return;
    }
    for (const Field *field = fields; field->name; field += namesakes(field)) {
        buffer_put(out, field == fields ? "{" : ",");
        write_key(field->name, out);
        write_namesakes(field, item, out);
    }
    buffer_put(out, "}");
}

void schema_write_json(const Record *schema, const void *data, Buffer *out)
{
    for (const Record *record = schema; record->keyword; record++) {
        buffer_put(out, record == schema ? "{" : ",");
        write_key(record->keyword, out);
        buffer_put(out, record->stride ? "[" : "");
        for (int i = 0; i < schema_line_count(record, data); i++) {
            buffer_put(out, i ? "," : "");
            write_line(record->fields, (const char *)data + schema_item_offset(record, i), out);
        }
        buffer_put(out, record->stride ? "]" : "");
    }
    buffer_put(out, "}");
}
