#include "text/json.h"
#include "support/test.h"

#include <math.h>

static void assert_holds(Buffer *out, const char *expected)
{
    ck_assert_str_eq(buffer_text(out), expected);
    buffer_free(out);
}

TEST(strings_and_keys_are_plain_ascii)
{
    Buffer out = {0};
    json_string(&out, "a\"b\\c", "\n\x1b\x7f");
    assert_holds(&out, "\"a\\\"b\\\\c\":\"\\u000a\\u001b\\u007f\"");
    json_string(&out, NULL, "ü🚀\xff");
    assert_holds(&out, "\"\\u00fc\\ud83d\\ude80\\ufffd\"");
}

TEST(commas_go_between_values_but_not_between_documents)
{
    Buffer out = {0};
    json_begin_object(&out, NULL);
    json_begin_array(&out, "empty");
    json_end_array(&out);
    json_begin_array(&out, "list");
    json_string(&out, NULL, "[");
    json_null(&out, NULL);
    json_begin_object(&out, NULL);
    json_end_object(&out);
    json_end_array(&out);
    json_bool(&out, "last", true);
    json_end_object(&out);
    json_end_document(&out);
    json_int(&out, NULL, -1);
    assert_holds(&out, "{\"empty\":[],\"list\":[\"[\",null,{}],\"last\":true}\n-1");
}

TEST(an_integer_that_a_double_would_round_is_a_string)
{
    Buffer out = {0};
    json_uint(&out, NULL, JSON_MAX_SAFE_INTEGER);
    json_uint(&out, NULL, JSON_MAX_SAFE_INTEGER + 1);
    json_uint(&out, NULL, UINT64_MAX);
    assert_holds(&out, "9007199254740991,\"9007199254740992\",\"18446744073709551615\"");
    json_int(&out, NULL, -JSON_MAX_SAFE_INTEGER);
    json_int(&out, NULL, -JSON_MAX_SAFE_INTEGER - 1);
    json_int(&out, NULL, INT64_MAX);
    assert_holds(&out, "-9007199254740991,\"-9007199254740992\",\"9223372036854775807\"");
}

TEST(a_real_has_the_precision_asked_for_and_is_null_unless_finite)
{
    Buffer out = {0};
    json_double(&out, NULL, 0.1 + 0.2);
    json_fixed(&out, NULL, 2, 2);
    json_rounded(&out, NULL, 1.0 / 3, 3);
    json_double(&out, NULL, NAN);
    json_fixed(&out, NULL, INFINITY, 2);
    json_rounded(&out, NULL, -INFINITY, 3);
    assert_holds(&out, "0.30000000000000004,2.00,0.333,null,null,null");
}

TEST(an_array_from_a_buffer_that_ran_out_of_memory_fails_too)
{
    Buffer out = {0};
    json_array_from(&out, NULL, &(Buffer){.failed = true});
    ck_assert(out.failed);
    buffer_free(&out);
}

TEST(a_utf8_string_escapes_only_what_it_must)
{
    Buffer out = {0};
    json_utf8_string(&out, NULL, "é⣿\"\\\b\r\n\t\033\x7f\xc2\x9b\xff\xe2\x80\xa8");
    assert_holds(&out, "\"é⣿\\\"\\\\\\b\\r\\n\\u0009\\u001b\\u007f\\u009b\\ufffd\\u2028\"");
}
