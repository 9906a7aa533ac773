/* Tables that describe a struct as lines of text. One table drives saving, loading, range checks
 * and the state hash, so that the four cannot disagree, and none depends on the struct's layout.
 *
 * A table can grow. A field or a record that is added after a release ends with designators:
 *
 *     INT_FIELD("streak", Asteroids, streak, 0, 99, .since = 3, .older = 1, .hashed_from = 2)
 *
 * Files older than format 3 lack it and get the value 1. The hash of rules revision 1 leaves it
 * out, so that the replays of that revision still check; with no `hashed_from`, every hash does. */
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

/* One value on a line. Added ones go at the end of their line, in the order of their versions. */
typedef struct {
    const char *name; /* for messages */
    FieldType type;
    size_t offset;
    double low, high;
    const char *const *choices;
    int since;       /* the format version that brought it; 0 if it has always been there */
    int hashed_from; /* with `since`: the first rules revision whose hash covers it; 0 for none */
    double older;    /* its value in a file that lacks it; a text is empty there */
} Field;

/* One kind of line: it appears once, or once for each element of a counted array. */
typedef struct {
    const char *keyword;
    const Field *fields; /* ends with {0} */
    size_t offset;
    size_t stride; /* 0 for a line that appears once */
    size_t count_offset;
    int capacity;
    int since, hashed_from; /* as in a field; in older files a list is empty */
} Record;

/* A schema is an array of records that ends with {0}. NULL is the schema of no data.
 *
 * In each macro, `...` is the argument that its comment names, then any designators. */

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
#define VEC_FIELDS(name, Type, member, low, /* high */ ...) \
    {name, FIELD_REAL, offsetof(Type, member), low, __VA_ARGS__}, \
    {name, FIELD_REAL, offsetof(Type, member) + sizeof(double), low, __VA_ARGS__}

#define RECORD(keyword, /* fields */ ...) {keyword, __VA_ARGS__}
#define RECORD_AT(keyword, fields, Type, /* member */ ...) \
    FIELD_AT(keyword, fields, Type, __VA_ARGS__, )
#define RECORD_LIST(keyword, fields, Type, array, /* count */ ...) \
    {keyword, fields, offsetof(Type, array), sizeof *((Type *)0)->array, \
     .capacity = COUNT_OF(((Type *)0)->array), COUNTED_BY(Type, __VA_ARGS__, )}
#define COUNTED_BY(Type, count, ...) .count_offset = offsetof(Type, count), __VA_ARGS__
// clang-format on

/* Writes the newest format, and closes it with the line `end`. A value that is out of its range is
 * written as the nearest that is not, so whatever this writes can be read. */
void schema_write(const Record *schema, const void *data, Buffer *out);

/* Reads lines into zeroed data up to the line `end`, which it consumes. The file must have exactly
 * the records and fields of reader->version. */
bool schema_read(const Record *schema, void *data, Reader *reader);

/* Reads a file that people type, to its end. Records that are left out
 * keep their values, and what came after the file's version may be used or left out, since people
 * do not update headers. */
bool schema_read_typed(const Record *schema, void *data, Reader *reader);

/* Writes the lines alone, for schema_read_typed(). */
void schema_write_typed(const Record *schema, const void *data, Buffer *out);

/* For walking through data: the lines that a record has, where each is, and an int or an enum. */
int schema_line_count(const Record *record, const void *data);
size_t schema_item_offset(const Record *record, int index);
int schema_int_at(const char *place);

/* Of the fields that the rules revision covers. The same on every machine. */
uint64_t schema_hash(const Record *schema, const void *data, int revision);
