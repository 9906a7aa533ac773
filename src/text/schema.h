/* A schema is a table that describes a struct as lines of text. One schema drives saving, loading,
 * range checks and the state hash, so the four cannot disagree, and none depends on the struct's
 * layout.
 *
 * A schema can grow. A field or a line that is added after a release ends with designators:
 *
 *     INT_FIELD("streak", Asteroids, streak, 0, 99, .since = 3, .older = 1, .hashed_from = 2)
 *
 * Files older than format 3 lack this field, and get the value 1. The hash of rules revision 1
 * leaves the field out, so that replays of that revision still check. With no `hashed_from`, every
 * hash leaves it out. */
#pragma once

#include "text/buffer.h"
#include "text/reader.h"

enum { SCHEMA_TEXT_SIZE = 48, SCHEMA_MAX_LINES = 24, SCHEMA_MAX_CHOICES = 64 };

typedef enum {
    FIELD_SWITCH, /* bool, as on or off */
    FIELD_INT,
    FIELD_WHOLE,  /* uint64_t */
    FIELD_REAL,   /* double */
    FIELD_CHOICE, /* an enum, as one of `choices` */
    FIELD_TEXT,   /* char[SCHEMA_TEXT_SIZE] */
} FieldType;

/* One value on a line. A new field goes at the end of its line, so fields are in the order of their
 * versions. */
typedef struct {
    const char *name; /* names the value in error messages */
    FieldType type;
    size_t offset;
    double low, high;
    const char *const *choices;
    int since; /* the format version that added the field; 0 if it has always been there */
    /* With `since`: the first rules revision whose hash covers the field; 0 for none. */
    int hashed_from;
    double older;    /* the value when a file lacks the field; a text field is empty then */
    size_t row_size; /* if not 0, the choices are the names of a table's rows of this size */
} Field;

/* One kind of line, which appears either once, or once for each element of a counted array. */
typedef struct {
    const char *keyword;
    const Field *fields; /* ends with {0} */
    size_t offset;
    size_t stride; /* the size of an array's element; 0 for a line that appears once */
    size_t count_offset;
    int capacity;
    int since, hashed_from; /* as in a Field; a list that an older file lacks is empty */
} SchemaLine;

/* A schema is an array of kinds of line that ends with {0}. NULL is the schema of no data. In each
 * macro, `...` is the argument that the comment before it names, followed by any designators. */

// clang-format off
#define FIELD_AT(name, type, Type, member, ...) {name, type, offsetof(Type, member), __VA_ARGS__}
#define SWITCH_FIELD(name, Type, /* member */ ...) FIELD_AT(name, FIELD_SWITCH, Type, __VA_ARGS__, )
#define WHOLE_FIELD(name, Type, /* member */ ...) FIELD_AT(name, FIELD_WHOLE, Type, __VA_ARGS__, )
#define TEXT_FIELD(name, Type, /* member */ ...) FIELD_AT(name, FIELD_TEXT, Type, __VA_ARGS__, )
#define INT_FIELD(name, Type, member, low, /* high */ ...) \
    FIELD_AT(name, FIELD_INT, Type, member, low, __VA_ARGS__)
#define REAL_FIELD(name, Type, member, low, /* high */ ...) \
    FIELD_AT(name, FIELD_REAL, Type, member, low, __VA_ARGS__)
#define CHOICE_FIELD(name, Type, member, /* choices */ ...) \
    FIELD_AT(name, FIELD_CHOICE, Type, member, 0, 0, __VA_ARGS__)
/* An index into a table whose rows have a `name`, and which ends with {0}. */
#define ROW_FIELD(name, Type, member, /* table */ ...) \
    FIELD_AT(name, FIELD_CHOICE, Type, member, 0, 0, ROW_NAMES(__VA_ARGS__, ))
#define ROW_NAMES(table, ...) &(table)[0].name, .row_size = sizeof *(table), __VA_ARGS__
#define VEC_FIELDS(name, Type, member, low, /* high */ ...) \
    {name, FIELD_REAL, offsetof(Type, member), low, __VA_ARGS__}, \
    {name, FIELD_REAL, offsetof(Type, member) + sizeof(double), low, __VA_ARGS__}

#define SCHEMA_LINE(keyword, /* fields */ ...) {keyword, __VA_ARGS__}
#define SCHEMA_LINE_AT(keyword, fields, Type, /* member */ ...) \
    FIELD_AT(keyword, fields, Type, __VA_ARGS__, )
#define SCHEMA_LIST(keyword, fields, Type, array, /* count */ ...) \
    {keyword, fields, offsetof(Type, array), sizeof *((Type *)0)->array, \
     .capacity = COUNT_OF(((Type *)0)->array), COUNTED_BY(Type, __VA_ARGS__, )}
#define COUNTED_BY(Type, count, ...) .count_offset = offsetof(Type, count), __VA_ARGS__
// clang-format on

/* Writes the data in the newest format, followed by the line `end`. A value out of its range is
 * clamped, so that whatever this function writes can be read. */
void schema_write(const SchemaLine *schema, const void *data, Buffer *out);

/* Reads lines into zeroed data, up to and including the line `end`. The file must have exactly the
 * lines and fields of reader->version. */
bool schema_read(const SchemaLine *schema, void *data, Reader *reader);

/* Reads a file that a person wrote, to its end. Lines that are left out keep their values. Lines
 * and fields newer than the file's version are optional, since people do not update headers. */
bool schema_read_typed(const SchemaLine *schema, void *data, Reader *reader);

/* Writes the lines without `end`, as schema_read_typed() expects them. */
void schema_write_typed(const SchemaLine *schema, const void *data, Buffer *out);

/* For code that walks through data. These return how many lines of one kind the data has, the
 * offset of the item that each line describes, and the int or enum stored at `place`. */
int schema_line_count(const SchemaLine *line, const void *data);
size_t schema_item_offset(const SchemaLine *line, int index);
int schema_int_at(const char *place);

/* Returns the name of a FIELD_CHOICE's value, or NULL for the value after the last. */
const char *schema_choice_name(const Field *field, int value);

/* Hashes the fields that the rules revision covers. The result is the same on every machine. */
uint64_t schema_hash(const SchemaLine *schema, const void *data, int revision);
