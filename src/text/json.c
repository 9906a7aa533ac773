#include "text/json.h"

#include "text/utf8.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Writes the comma and the key that go before a value. No value ends with an opening bracket or a
 * newline, so after those bytes the value is the first of its object, array or line. */
static void begin_value(Buffer *out, const char *key)
{
    if (out->size > 0 && !strchr("{[\n", out->data[out->size - 1]))
        buffer_put(out, ",");
    if (key) {
        buffer_json(out, key);
        buffer_put(out, ":");
    }
}

void json_begin_object(Buffer *out, const char *key)
{
    begin_value(out, key);
    buffer_put(out, "{");
}

void json_end_object(Buffer *out)
{
    buffer_put(out, "}");
}

void json_begin_array(Buffer *out, const char *key)
{
    begin_value(out, key);
    buffer_put(out, "[");
}

void json_end_array(Buffer *out)
{
    buffer_put(out, "]");
}

void json_end_document(Buffer *out)
{
    buffer_put(out, "\n");
}

void json_null(Buffer *out, const char *key)
{
    begin_value(out, key);
    buffer_put(out, "null");
}

void json_bool(Buffer *out, const char *key, bool value)
{
    begin_value(out, key);
    buffer_put(out, value ? "true" : "false");
}

void json_string(Buffer *out, const char *key, const char *text)
{
    begin_value(out, key);
    buffer_json(out, text);
}

void json_utf8_string(Buffer *out, const char *key, const char *text)
{
    static const char escaped[] = "\"\\\b\n\r";
    begin_value(out, key);
    buffer_put(out, "\"");
    while (*text) {
        const char *start = text;
        const char *special = strchr(escaped, *text);
        const uint32_t code = utf8_next(&text);
        if (special)
            buffer_printf(out, "\\%c", "\"\\bnr"[special - escaped]);
        else if (utf8_printable(code))
            buffer_add(out, start, (size_t)(text - start));
        else
            buffer_printf(out, "\\u%04x", (unsigned)code);
    }
    buffer_put(out, "\"");
}

void json_int(Buffer *out, const char *key, int64_t value)
{
    const bool safe = value >= -JSON_MAX_SAFE_INTEGER && value <= JSON_MAX_SAFE_INTEGER;
    begin_value(out, key);
    buffer_printf(out, safe ? "%" PRId64 : "\"%" PRId64 "\"", value);
}

void json_uint(Buffer *out, const char *key, uint64_t value)
{
    begin_value(out, key);
    buffer_printf(out, value <= JSON_MAX_SAFE_INTEGER ? "%" PRIu64 : "\"%" PRIu64 "\"", value);
}

/* Returns false, having written null, if the value is not finite. */
static bool begin_number(Buffer *out, const char *key, double value)
{
    if (!isfinite(value)) {
        json_null(out, key);
        return false;
    }
    begin_value(out, key);
    return true;
}

void json_double(Buffer *out, const char *key, double value)
{
    if (begin_number(out, key, value))
        buffer_number(out, value);
}

void json_fixed(Buffer *out, const char *key, double value, int decimals)
{
    if (begin_number(out, key, value))
        buffer_printf(out, "%.*f", decimals, value);
}

void json_rounded(Buffer *out, const char *key, double value, int significant_digits)
{
    if (begin_number(out, key, value))
        buffer_printf(out, "%.*g", significant_digits, value);
}

void json_array_from(Buffer *out, const char *key, const Buffer *elements)
{
    json_begin_array(out, key);
    buffer_put(out, buffer_text(elements));
    json_end_array(out);
    out->failed = out->failed || elements->failed;
}
