/* The data of a schema as JSON, for other programs to read. */
#pragma once

#include "text/schema.h"

/* An object with a member for each record: an array for a list. A line is an object with a member
 * for each field, or just the value if it has one field; neighbours of one name are one field, and
 * make an array. */
void schema_write_json(const Record *schema, const void *data, Buffer *out);
