/* Field tables. One table per struct drives saving, loading, range checks and the state hash, so
 * that the four cannot disagree, and none of them depends on the struct's layout. */
#pragma once

#include "text/buffer.h"
#include "text/reader.h"

enum { SCHEMA_TEXT_SIZE = 48, SCHEMA_MAX_RECORDS = 24 };

typedef enum {
    FIELD_SWITCH, /* bool, as on or off */
    FIELD_INT,
    FIELD_WHOLE,  /* uint64_t */
    FIELD_REAL,   /* double */
    FIELD_CHOICE, /* an enum, as one of `choices` */
    FIELD_TEXT,   /* char[SCHEMA_TEXT_SIZE] */
} FieldType;

typedef struct {
    const char *name;
    FieldType type;
    size_t offset;
    double low, high;
    const char *const *choices;
} Field;

/* One kind of line: it appears once, or once for each element of a counted array. */
typedef struct {
    const char *keyword;
    const Field *fields; /* ends with {0} */
    size_t offset;
    size_t stride; /* 0 for a line that appears once */
    size_t count_offset;
    int capacity;
} Record;

/* A schema is an array of records that ends with {0}. NULL is the schema of no data. */

// clang-format off
#define SWITCH_FIELD(name, Type, member) {name, FIELD_SWITCH, offsetof(Type, member), 0, 0, NULL}
#define WHOLE_FIELD(name, Type, member) {name, FIELD_WHOLE, offsetof(Type, member), 0, 0, NULL}
#define TEXT_FIELD(name, Type, member) {name, FIELD_TEXT, offsetof(Type, member), 0, 0, NULL}
#define INT_FIELD(name, Type, member, low, high) \
    {name, FIELD_INT, offsetof(Type, member), low, high, NULL}
#define REAL_FIELD(name, Type, member, low, high) \
    {name, FIELD_REAL, offsetof(Type, member), low, high, NULL}
#define CHOICE_FIELD(name, Type, member, choices) \
    {name, FIELD_CHOICE, offsetof(Type, member), 0, 0, choices}
#define VEC_FIELDS(name, Type, member, low, high) \
    {name, FIELD_REAL, offsetof(Type, member), low, high, NULL}, \
    {name, FIELD_REAL, offsetof(Type, member) + sizeof(double), low, high, NULL}

#define RECORD(keyword, fields) {keyword, fields, 0, 0, 0, 0}
#define RECORD_AT(keyword, fields, Type, member) {keyword, fields, offsetof(Type, member), 0, 0, 0}
#define RECORD_LIST(keyword, fields, Type, array, count) \
    {keyword, fields, offsetof(Type, array), sizeof *((Type *)0)->array, offsetof(Type, count), \
     COUNT_OF(((Type *)0)->array)}
// clang-format on

void schema_write(const Record *schema, const void *data, Buffer *out);

/* Reads lines into zeroed data up to the line `end`, which it consumes. Every record that is not
 * a list must be there. */
bool schema_read(const Record *schema, void *data, Reader *reader);

/* Reads a file that people type, to its end. Records that are left out keep their values. */
bool schema_read_typed(const Record *schema, void *data, Reader *reader);

/* Writes the lines alone, for schema_read_typed(). */
void schema_write_typed(const Record *schema, const void *data, Buffer *out);

uint64_t schema_hash(const Record *schema, const void *data);
